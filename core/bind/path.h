// Paths as Lua sees them.
#pragma once

#include "bind/types.h"
#include "flight/path.h"

typedef struct LuaPath {
    Path path;
    double duration; ///< s: as it was asked for, where end - start would round
} LuaPath;

/// A path's user values.
enum { PATH_HITS = 1, PATH_OPTIONS };

/// Pushes an empty path, which Lua frees.
LuaPath *push_path(lua_State *L);

/// Tells the collector of memory that a userdata holds outside Lua, so that big garbage is not left for long.
void note_weight(lua_State *L, size_t bytes);

/// Sets the duration of a path that has just been filled in.
void finish_path(lua_State *L, LuaPath *self, double duration);

LuaPath *check_path(lua_State *L, int index, const char *what);

void open_paths(lua_State *L);
