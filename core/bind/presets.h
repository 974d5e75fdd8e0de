// lob.presets, and the curves and functions that drag and lift may follow.
#pragma once

#include "bind/types.h"
#include "flight/force_model.h"

extern const char *const coefficient_names[COEFFICIENTS + 1]; ///< Ends with NULL.

/// Fills in a preset's values, if the options at `index` name one, and sets what drag and lift follow. Call it before
/// reading the rest.
void read_preset(lua_State *L, int index, const char *what, Projectile *projectile, bool *hollow);

/// Pushes the drag or lift of the options at `index`, or else of their preset, and returns its type. Never raises.
int push_coefficient(lua_State *L, int index, Coefficient which);

/// The same, from their preset alone.
int push_preset_coefficient(lua_State *L, int index, Coefficient which);

/// As call_force, for a coefficient's function.
bool call_coefficient(lua_State *L, Coefficient which, double airspeed, double ratio, double *value);

void open_presets(lua_State *L);
