// Unguarded, `debug` could reach the library's own `io`, or make C take one kind of value for another.
#include "app/guard.h"

#include "bind/errors.h"
#include "math/array.h"

#include <string.h>

#define DEED "look inside the library or C"

static bool is_scripts(const lua_Debug *function)
{
    return strcmp(function->what, "C") != 0 && !is_library(function->source);
}

static bool is_own_function(lua_State *L, int index)
{
    lua_Debug function;
    if (!lua_isfunction(L, index)) return false;
    lua_pushvalue(L, index);
    return lua_getinfo(L, ">S", &function) && is_scripts(&function);
}

static int refuse(lua_State *L)
{
    return refuse_wrapped(L, DEED);
}

static int on_function(lua_State *L)
{
    bool foreign = !is_own_function(L, 1) || (lua_isfunction(L, 3) && lua_gettop(L) > 3 && !is_own_function(L, 3));
    return foreign ? refuse(L) : call_wrapped(L);
}

/// Only named variables: the rest of a frame holds what the virtual machine trusts.
static int on_local(lua_State *L)
{
    int first = lua_isthread(L, 1) ? 2 : 1;
    lua_State *thread = first == 2 ? lua_tothread(L, 1) : L;
    lua_Debug frame;
    if (lua_isfunction(L, first) || !lua_getstack(thread, (int)luaL_checkinteger(L, first), &frame))
        return call_wrapped(L);
    int number = (int)luaL_checkinteger(L, first + 1);
    if (!lua_getinfo(thread, "S", &frame) || !is_scripts(&frame) || !lua_checkstack(thread, 1)) return refuse(L);
    const char *name = lua_getlocal(thread, &frame, number);
    if (name) lua_pop(thread, 1);
    if (!name || *name != '(' || number < 0) return call_wrapped(L);
    if (lua_gettop(L) > first + 1) return refuse(L);
    lua_pushstring(L, name);
    return 1;
}

static int on_table(lua_State *L)
{
    return lua_istable(L, 1) ? call_wrapped(L) : refuse(L);
}

static int get_info(lua_State *L)
{
    int count = call_wrapped(L);
    if (!lua_istable(L, -1)) return count;
    bool own = lua_getfield(L, -1, "func") == LUA_TNIL || is_own_function(L, -1);
    lua_pop(L, 1);
    if (own) return count;
    lua_pushnil(L);
    lua_setfield(L, -2, "func");
    return count;
}

void guard_debug(lua_State *L)
{
    static const luaL_Reg wrappers[] = {
        {"getinfo", get_info},       {"getlocal", on_local},      {"setlocal", on_local},
        {"getupvalue", on_function}, {"setupvalue", on_function}, {"upvaluejoin", on_function},
        {"getmetatable", on_table},  {"setmetatable", on_table},  {"getregistry", refuse},
        {"getuservalue", refuse},    {"setuservalue", refuse},    {"sethook", refuse},
        {"debug", refuse},           {"upvalueid", on_function}};
    for (int i = 0; i < COUNT_OF(wrappers); i++) wrap_global(L, "debug", wrappers[i].name, wrappers[i].func);
}
