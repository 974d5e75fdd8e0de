// The option reader, for options that the Lua half of the library declares.
#include "bind/options.h"

#define MOST_CHOICES 64

/// A rule is {type, min =, max =, choices =}, or just the type's name. Its strings must stay reachable.
static Option read_rule(lua_State *L, int index, const char *key, const char **choices)
{
    static const char *const types[] = {"number", "unset",   "integer",  "boolean", "choice",      "vector",
                                        "size",   "gravity", "spin",     "force",   "rotation",    "color",
                                        "string", "table",   "function", "any",     "coefficient", NULL};
    Option option = {.key = key, .offset = IN_LUA, ANY_SIGN, .choices = choices};
    int top = lua_gettop(L), count = 0;
    bool full = lua_istable(L, index);
    if (full) lua_rawgeti(L, index, 1);
    option.type = (OptionType)luaL_checkoption(L, full ? -1 : index, NULL, types);
    if (full && option_fetch(L, index, "min") == LUA_TNUMBER) option.min = lua_tonumber(L, -1);
    if (full && option_fetch(L, index, "max") == LUA_TNUMBER) option.max = lua_tonumber(L, -1);
    if (full && option_fetch(L, index, "choices") == LUA_TTABLE)
        for (; count < MOST_CHOICES && lua_rawgeti(L, -1, count + 1) == LUA_TSTRING; lua_pop(L, 1))
            choices[count++] = lua_tostring(L, -1);
    choices[count] = NULL;
    if (option.type == OPTION_INTEGER) {
        option.min = greater(option.min, -2e9);
        option.max = lesser(option.max, 2e9);
    }
    lua_settop(L, top);
    return option;
}

/// Checks the value at `index` and pushes it in its usual form: a lob.vec, a lob.rot, a colour's number.
static void push_checked(lua_State *L, int index, const char *what, const char *key, int rule)
{
    const char *choices[MOST_CHOICES + 1];
    Option option = read_rule(L, rule, key, choices);
    union {
        Quat rotation;
        unsigned color;
        int whole;
    } value = {0};
    option.offset = 0;
    option_store(L, index, what, &option, &value);
    if (option.type == OPTION_COLOR)
        lua_pushinteger(L, value.color);
    else if (option.type == OPTION_INTEGER)
        lua_pushinteger(L, value.whole);
    else if (option.type >= OPTION_VECTOR && option.type <= OPTION_ROTATION && !lua_isfunction(L, index))
        option_push(L, &option, &value);
    else
        lua_pushvalue(L, index);
}

static int core_check(lua_State *L)
{
    lua_settop(L, 4);
    push_checked(L, 3, luaL_checkstring(L, 1), luaL_checkstring(L, 2), 4);
    return 1;
}

/// The schema is a list of {key, rule}. Returns a fresh table of the checked values.
static int core_options(lua_State *L)
{
    const char *what = luaL_checkstring(L, 1);
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 3);
    Option keys[MOST_CHOICES + 1] = {0};
    int count = 0;
    for (; count < MOST_CHOICES && lua_rawgeti(L, 3, count + 1) == LUA_TTABLE && lua_rawgeti(L, -1, 1) == LUA_TSTRING;
         lua_settop(L, 3))
        keys[count++] = (Option){.key = lua_tostring(L, -1), .type = OPTION_ANY, .offset = IN_LUA};
    lua_settop(L, 3);
    options_read(L, 2, what, (OptionGroup[]){{keys, NULL}, {0}});
    lua_newtable(L);
    for (int i = 0; i < count; i++, lua_settop(L, 4)) {
        if (option_fetch(L, 2, keys[i].key) == LUA_TNIL) continue;
        lua_rawgeti(L, 3, i + 1);
        lua_rawgeti(L, 6, 2);
        push_checked(L, 5, what, keys[i].key, 7);
        lua_setfield(L, 4, keys[i].key);
    }
    return 1;
}

const luaL_Reg option_functions[] = {{"options", core_options}, {"check", core_check}, {NULL, NULL}};
