// Runs a module of the Lua half as the whole program of a Lua state.
#pragma once

#include <lua.h>
#include <stdbool.h>

/// The name that this process was started by.
extern const char *program_name;

/// Opens the libraries in a new state, and calls the function that `module` returns with a list of the words. Leaves
/// its result on the stack or, returning false, its error.
bool program_run(lua_State *L, const char *module, const char *const *words, int count);

/// Compiles the Lua half once and for all, using `L` as scratch space, so that later states start sooner.
void program_precompile(lua_State *L);
