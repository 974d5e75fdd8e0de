// Starts Lua, and hands the command line to the Lua half of the program.
#include "app/gfx.h"
#include "app/host.h"
#include "app/watchdog.h"
#include "bind/module.h"

#include <lualib.h>

static int run(lua_State *L)
{
    int count = (int)lua_tointeger(L, 1);
    char **words = lua_touserdata(L, 2);
    luaL_openlibs(L);
    watchdog_follow_coroutines(L);
    luaL_requiref(L, "lob", luaopen_lob, false);
    luaL_requiref(L, "lob.system", open_host, false);
    luaL_requiref(L, "lob.gfx", open_gfx, false);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "lob.cli.main");
    lua_call(L, 1, 1);
    lua_newtable(L);
    for (int i = 1; i < count; i++) list_append(L, words[i]);
    lua_call(L, 1, 1);
    return 1;
}

int main(int count, char **words)
{
    lua_State *L = watchdog_state();
    if (!L) {
        fputs("lob: not enough memory\n", stderr);
        return 1;
    }
    lua_pushcfunction(L, run);
    lua_pushinteger(L, count);
    lua_pushlightuserdata(L, words);
    int status = 1;
    if (lua_pcall(L, 2, 1, 0) == LUA_OK)
        status = (int)lua_tointeger(L, -1);
    else
        fprintf(stderr, "lob: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "unknown error");
    watchdog_close(L);
    return fflush(stdout) == 0 ? status : 1;
}
