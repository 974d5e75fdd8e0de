#include "bind/profile.h"

#include <lauxlib.h>

static const char key; // in the registry, by its address

static const char *const phase_names[PHASES] = {"flight", "pairs", "impacts", "islands", "contacts",
                                                "rows",   "solve", "move",    "script"};
static const char *const tally_names[TALLIES] = {"jobs",       "impacts",           "detours",    "quiet steps",
                                                 "busy steps", "steps taken again", "body steps", "solves",
                                                 "rows",       "row iterations",    "factorings"};

Profile *running_profile(lua_State *L)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &key);
    Profile *profile = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return profile;
}

/// Appends {name, the value on top of the stack} to the list under it.
static void append_entry(lua_State *L, const char *name)
{
    lua_createtable(L, 2, 0);
    lua_insert(L, -2);
    lua_rawseti(L, -2, 2);
    lua_pushstring(L, name);
    lua_rawseti(L, -2, 1);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/// core.profile(): starts profiling, if need be. Returns lists of {name, seconds} and of {name, count} so far.
static int core_profile(lua_State *L)
{
    Profile *profile = running_profile(L);
    if (!profile) {
        profile = lua_newuserdatauv(L, sizeof *profile, 0);
        *profile = (Profile){0};
        lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
    }
    profile_enter(profile, PHASE_OUTSIDE);
    lua_newtable(L);
    for (int i = 0; i < PHASES; i++) {
        lua_pushnumber(L, profile->seconds[i]);
        append_entry(L, phase_names[i]);
    }
    lua_newtable(L);
    for (int i = 0; i < TALLIES; i++) {
        lua_pushinteger(L, profile->tallies[i]);
        append_entry(L, tally_names[i]);
    }
    return 2;
}

void open_profile(lua_State *L)
{
    luaL_setfuncs(L, (const luaL_Reg[]){{"profile", core_profile}, {NULL, NULL}}, 0);
}
