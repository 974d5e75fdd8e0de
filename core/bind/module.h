// The library's entry point, and the Lua files that are built into it.
#pragma once

#include <lua.h>
#include <stddef.h>

typedef struct BuiltInFile {
    const char *name; ///< A module's name, or an example's path; NULL ends a list.
    const unsigned char *text;
    size_t size;
} BuiltInFile;

/// Generated from scripts/ and examples/.
extern const BuiltInFile built_in_scripts[], built_in_examples[], built_in_types[], built_in_engine_files[];

/// Pushes the `lob` table. `scripts` is built_in_scripts, or the same compiled, and must outlive the state.
int open_library(lua_State *L, const BuiltInFile *scripts);

/// What `require "lob"` runs.
__attribute__((visibility("default"))) int luaopen_lob(lua_State *L);
