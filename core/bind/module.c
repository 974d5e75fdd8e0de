#include "bind/module.h"

#include "bind/body.h"
#include "bind/experiment.h"
#include "bind/file.h"
#include "bind/flight.h"
#include "bind/measures.h"
#include "bind/path.h"
#include "bind/profile.h"
#include "bind/vector.h"

static int open_core(lua_State *L)
{
    lua_newtable(L);
    luaL_setfuncs(L, error_functions, 0);
    luaL_setfuncs(L, option_functions, 0);
    luaL_setfuncs(L, history_functions, 0);
    open_vectors(L);
    open_rotations(L);
    open_paths(L);
    open_flights(L);
    open_solver(L);
    open_worlds(L);
    open_running(L);
    open_profile(L);
    open_bodies(L);
    open_joints(L);
    open_attractors(L);
    open_snapshots(L);
    open_columns(L);
    luaL_setfuncs(L,
                  (const luaL_Reg[]){{"sweep", core_sweep},
                                     {"least_squares", core_least_squares},
                                     {"write", core_write},
                                     {"text", core_text},
                                     {"members", core_members},
                                     {NULL, NULL}},
                  0);
    return 1;
}

static int open_script(lua_State *L)
{
    const BuiltInFile *file = lua_touserdata(L, lua_upvalueindex(1));
    const char *source = lua_pushfstring(L, LIBRARY_MARK "%s", file->name);
    if (luaL_loadbufferx(L, (const char *)file->text, file->size, source, "bt") != LUA_OK) return lua_error(L);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 1);
    return 1;
}

int open_library(lua_State *L, const BuiltInFile *scripts)
{
    luaL_requiref(L, "lob.core", open_core, false);
    // The library keeps its own copy of the globals, since a script may well call something `table` or `type`.
    lua_pushglobaltable(L);
    push_copy(L, -1);
    const char *const libraries[] = {"coroutine", "io", "math", "os", "string", "table", "utf8"};
    for (int i = 0; i < COUNT_OF(libraries); i++, lua_pop(L, 1)) {
        if (lua_getfield(L, -1, libraries[i]) != LUA_TTABLE) continue;
        push_copy(L, -1);
        lua_setfield(L, -3, libraries[i]);
    }
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    for (const BuiltInFile *file = scripts; file->name; file++) {
        lua_pushlightuserdata(L, (void *)file);
        lua_pushvalue(L, -3);
        lua_pushcclosure(L, open_script, 2);
        lua_setfield(L, -2, file->name);
    }
    lua_getfield(L, -1, "lob.init");
    lua_call(L, 0, 1);
    return 1;
}

int luaopen_lob(lua_State *L)
{
    return open_library(L, built_in_scripts);
}
