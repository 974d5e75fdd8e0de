// lob.vec, lob.direction and lob.rot.
#pragma once

#include "bind/types.h"
#include "math/bounds.h"
#include "math/state.h"

void push_vector(lua_State *L, Vec3 value);
void push_rotation(lua_State *L, Quat value);

/// Pushes its position, velocity, rotation and spin, and returns 4.
int push_state(lua_State *L, const State *state);

/// Pushes the low and the high corner, or nothing if the bounds are empty. Returns how many values that is.
int push_bounds(lua_State *L, Bounds bounds);

/// Reads a lob.vec, {1, 2}, {1, 2, 3} or {x = 1, y = 2}. A missing z leaves `value->z` as it was.
bool to_vector(lua_State *L, int index, Vec3 *value);

/// Reads a lob.rot, or a number of degrees about z.
bool to_rotation(lua_State *L, int index, Quat *value);

/// Sets a field of the table on top of the stack.
void set_vector(lua_State *L, const char *key, Vec3 value);
void set_number(lua_State *L, const char *key, double value);

/// These add to the table on top of the stack.
void open_vectors(lua_State *L);
void open_rotations(lua_State *L);
