// Many throws that differ in a few numbers, flown on all cores. Each throw is a row, and only its end is kept.
#pragma once

#include "aim/flight_def.h"
#include "math/spread.h"

#include <stddef.h>

#define SWEEP_MOST_VARIED 40
#define SWEEP_MOST_ROWS 50000000

typedef struct Throw {
    FlightDef def;
    Launch launch;
} Throw;

/// One number that differs from row to row.
typedef struct Varied {
    Spread spread;
    ptrdiff_t offset; ///< Of that number in a Throw.
    double sign;      ///< What the spread's value is multiplied by on its way there.
    double *column;   ///< Receives the spread's value in each row.
} Varied;

enum {
    SWEEP_RANGE,
    SWEEP_DURATION,
    SWEEP_HEIGHT,
    SWEEP_X,
    SWEEP_Z,
    SWEEP_LANDING_SPEED,
    SWEEP_LANDING_ANGLE,
    SWEEP_RESULTS
};

/// The caller owns the columns, each of which has `rows` values.
typedef struct ParameterSweep {
    Throw base;
    Varied varied[SWEEP_MOST_VARIED]; ///< The slowest first.
    int varied_count;
    int64_t rows;
    double *results[SWEEP_RESULTS]; ///< NaN for a throw that never lands.
} ParameterSweep;

/// Gives each combination of the spans `repeats` rows. Returns how many that makes, and sets `rows` unless it is more
/// than SWEEP_MOST_ROWS.
double parameter_sweep_lay_out(ParameterSweep *sweep, double repeats);

/// Fills the columns, on that many threads or with 0 on every core; on the caller's alone if there is a function to
/// ask. Calls `proceed` now and then from the caller's thread, and gives STATUS_CALLBACK_FAILED if that returns false.
Status parameter_sweep_run(const ParameterSweep *sweep, int threads, bool (*proceed)(void *context), void *context);
