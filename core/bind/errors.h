// Errors that name the script's line, as in "hoop.lua:7: sphere: radius must be above 0, got -1".
#pragma once

#include "math/status.h"

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

/// Begins the source name of every chunk of the Lua half of the library.
#define LIBRARY_MARK "=[lob] "

bool is_library(const char *source);

/// Writes "file:line: " for the innermost line that is the script's, or nothing.
void script_place(lua_State *L, char *place, size_t size);

/// Lua gives no line for a bad comparison or index within one of its own functions, such as table.sort. If such an
/// error is on top of L's stack, this puts before it the script's place in `thread`.
void place_error(lua_State *L, lua_State *thread);

/// For long work in C: lets a debug hook, such as a time limit's, have its say. False if that raised an error, which
/// is left on the stack.
bool let_hook_run(lua_State *L);

/// Raises "file:line: what: message" at the innermost line that is the script's rather than the library's.
_Noreturn void fail(lua_State *L, const char *what, const char *format, ...) __attribute__((format(printf, 3, 4)));

/// Raises the error for anything but STATUS_OK. A failed callback left its own on top of the stack.
void check_status(lua_State *L, const char *what, Status status);

/// A short account of the value at `index`, left on the stack.
const char *describe(lua_State *L, int index);

/// Raises an error for the unknown key at `index`, with the nearest of the keys in the list at `known`.
_Noreturn void fail_unknown(lua_State *L, const char *what, const char *noun, int index, int known);

/// core.fail(what, message), core.describe(value), core.unknown(what, noun, key, known) and core.public(function).
extern const luaL_Reg error_functions[];
