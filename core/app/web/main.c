// What the page's worker calls. There is no loop here: the program is started, and then called with each event.
#include "app/program.h"
#include "app/watchdog.h"
#include "bind/errors.h"
#include "bind/types.h"

#include <math.h>
#include <stdlib.h>

static lua_State *state;

static double complain(void)
{
    fprintf(stderr, "lob: %s\n", lua_isstring(state, -1) ? lua_tostring(state, -1) : "unknown error");
    return NAN;
}

/// Runs the module that is the first word, on the others. Returns its exit status; or -1 if it gave a function for
/// lob_call; or NaN if it failed.
double lob_start(const char *const *words, int count)
{
    if (!(state = watchdog_state())) return NAN;
    if (!program_run(state, words[0], words + 1, count - 1)) return complain();
    fflush(stdout);
    return lua_isfunction(state, -1) ? -1 : lua_tonumber(state, -1);
}

static int call(lua_State *L)
{
    const char *const *words = lua_touserdata(L, 2);
    int count = (int)lua_tointeger(L, 3);
    lua_settop(L, 1);
    lua_newtable(L);
    for (int i = 0; i < count; i++) list_append(L, words[i]);
    lua_call(L, 1, 1);
    return 1;
}

/// Calls that function with a list of the words. Returns its number, or NaN if it failed.
double lob_call(const char *const *words, int count)
{
    lua_settop(state, 1);
    lua_pushcfunction(state, call);
    lua_pushvalue(state, 1);
    lua_pushlightuserdata(state, (void *)words);
    lua_pushinteger(state, count);
    if (lua_pcall(state, 3, 1, 0) != LUA_OK) return complain();
    fflush(stdout);
    return lua_tonumber(state, -1);
}
