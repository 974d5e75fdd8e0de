#include "bind/types.h"

#include <stdlib.h>
#include <string.h>

static const char *noun_of(const char *type)
{
    const char *dot = strchr(type, '.');
    return dot ? dot + 1 : type;
}

void *check_self(lua_State *L, int index, const char *type, const char *what)
{
    void *self = luaL_testudata(L, index, type);
    if (!self)
        fail(L, what, "needs a %s, got %s; a method is called with a colon, as in %s:%s(...)", noun_of(type),
             describe(L, index), noun_of(type), what);
    return self;
}

void define_type(lua_State *L, const char *type, const luaL_Reg *metamethods, const luaL_Reg *methods)
{
    int core = lua_gettop(L);
    luaL_newmetatable(L, type);
    lua_pushstring(L, type);
    lua_setfield(L, -2, "__metatable");
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    lua_pushfstring(L, "%s_methods", noun_of(type));
    lua_pushvalue(L, -2);
    lua_rawset(L, core);
    luaL_setfuncs(L, metamethods, 1);
    lua_settop(L, core);
}

bool push_method(lua_State *L)
{
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

int index_methods(lua_State *L)
{
    return push_method(L);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void fail_field(lua_State *L, const char *what, const char *const *fields, const OptionGroup *groups)
{
    const char *methods[64];
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, lua_upvalueindex(1)); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING && count < sizeof methods / sizeof *methods)
            methods[count++] = lua_tostring(L, -2);
    qsort(methods, count, sizeof *methods, compare_names);
    lua_newtable(L);
    options_list(L, groups);
    for (; *fields; fields++) list_append(L, *fields);
    for (size_t i = 0; i < count; i++) list_append(L, methods[i]);
    if (lua_islightuserdata(L, 2)) lua_error(L); // core_members is asking for the list itself
    fail_unknown(L, what, "field", 2, -1);
}

const Option *check_field(lua_State *L, const char *what, const char *const *fields, const OptionGroup *groups,
                          void **base)
{
    void *unused;
    const Option *option =
        option_find(groups, lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL, base ? base : &unused);
    if (!option) fail_field(L, what, fields, groups);
    return option;
}

static int index_with_no_key(lua_State *L)
{
    lua_pushlightuserdata(L, NULL);
    lua_gettable(L, 1);
    return 0;
}

int core_members(lua_State *L)
{
    lua_pushcfunction(L, index_with_no_key);
    lua_pushvalue(L, 1);
    if (lua_pcall(L, 1, 0, 0) == LUA_OK || !lua_istable(L, -1)) lua_newtable(L);
    return 1;
}

void *push_holder(lua_State *L, size_t size, const char *type, lua_CFunction collect)
{
    if (luaL_getmetatable(L, type) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_createtable(L, 0, 1);
        lua_pushcfunction(L, collect);
        lua_setfield(L, -2, "__gc");
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, type);
    }
    void *room = memset(lua_newuserdatauv(L, size, 0), 0, size);
    lua_insert(L, -2);
    lua_setmetatable(L, -2);
    return room;
}

void push_copy(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    int count = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) count++;
    lua_createtable(L, 0, count);
    for (lua_pushnil(L); lua_next(L, index);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
}

int refuse_assignment(lua_State *L)
{
    const char *noun = luaL_getmetafield(L, 1, "__name") == LUA_TSTRING ? noun_of(lua_tostring(L, -1)) : "value";
    fail(L, noun, "%s can't be assigned, because a %s never changes%s", describe(L, 2), noun,
         strcmp(noun, "vector") == 0 ? ": make a new one, as in v:with{y = 0}" : "");
}
