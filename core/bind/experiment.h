// Columns of numbers, sweeps and least squares.
#pragma once

#include "bind/types.h"

#include <stdint.h>

/// Pushes a column, and returns its values to be filled in. NaN reads as nil.
double *push_column(lua_State *L, int64_t count);

void open_columns(lua_State *L);

/// core.sweep(options, spreads, count, seed, threads): a table of columns. `options` holds a plain value for each
/// varied key, and `spreads` lists {key, kind, a, b, count} with the slowest first.
int core_sweep(lua_State *L);

/// core.least_squares(residuals, guess, scales, count): the values, their covariance and the sum of squares.
int core_least_squares(lua_State *L);
