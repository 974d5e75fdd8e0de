// What the userdata types share. A type is named "lob.noun".
#pragma once

#include "bind/options.h"

/// The userdata at `index`, or an error that suggests a colon if a method was called with a dot.
void *check_self(lua_State *L, int index, const char *type, const char *what);

/// With `core` on top of the stack, makes a sealed metatable. The methods go in core.noun_methods, where the Lua half
/// adds its own, and are the upvalue of each metamethod.
void define_type(lua_State *L, const char *type, const luaL_Reg *metamethods, const luaL_Reg *methods);

/// For an __index whose key is a method: pushes it and returns true.
bool push_method(lua_State *L);

/// Raises the error for an unknown field at 2, offering `fields`, the groups' keys and the methods.
_Noreturn void fail_field(lua_State *L, const char *what, const char *const *fields, const OptionGroup *groups);

/// The option that the key at 2 names, and its `base` unless that is NULL; or else fail_field.
const Option *check_field(lua_State *L, const char *what, const char *const *fields, const OptionGroup *groups,
                          void **base);

/// core.members(value): the names of a userdata's fields and methods.
int core_members(lua_State *L);

/// Pushes zeroed room for things that an error must not leak. `collect` frees them.
void *push_holder(lua_State *L, size_t size, const char *type, lua_CFunction collect);

/// Pushes a shallow copy of the table at `index`.
void push_copy(lua_State *L, int index);

/// A __newindex for types whose fields are read-only.
int refuse_assignment(lua_State *L);

/// An __index for types that have only methods.
int index_methods(lua_State *L);
