// Reads OBJ and STL files.
#pragma once

#include "math/array.h"
#include "math/vec3.h"

#include <lua.h>

/// Each face is its count of corners, and then their indexes from 0.
typedef struct Surfaces {
    ARRAY(Vec3) points;
    ARRAY(int) faces;
} Surfaces;

/// Pushes empty ones, which Lua frees.
Surfaces *push_surfaces(lua_State *L);

/// These raise an error if the mesh grows too large.
void surfaces_add_point(lua_State *L, Surfaces *surfaces, Vec3 point);
void surfaces_add_number(lua_State *L, Surfaces *surfaces, int number);

/// Adds what is in a file, whose name ends with its format. Raises an error if it is damaged.
void read_mesh_file(lua_State *L, const char *name, const char *bytes, size_t size, Surfaces *surfaces);
