// Keeps a script from starting programs, loading native code, and touching files that are not its own. It changes
// the global tables only; the library has its own copies, and asks system.permit about any file that a script names.
#pragma once

#include <lua.h>

/// system.guard(folder): from now on, only that folder and the working directory are open to scripts.
int system_guard(lua_State *L);

/// system.permit(what, file): raises an error if the guard is up and keeps scripts from that file.
int system_permit(lua_State *L);

/// Limits the global `debug` table to a script's own functions and tables.
void guard_debug(lua_State *L);

/// Replaces a function in a global table, or in _G, by a closure over it and its full name.
void wrap_global(lua_State *L, const char *table, const char *name, lua_CFunction wrapper);

/// For such a wrapper: carries on with the function that it replaced.
int call_wrapped(lua_State *L);

/// For such a wrapper: raises an error that says what only --trust allows.
int refuse_wrapped(lua_State *L, const char *deed);
