// libFuzzer's way into the readers, which are Lua. Each step from one line to another counts as coverage.
#include "bind/module.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t steps[1 << 16];

static void count_step(lua_State *L, lua_Debug *frame)
{
    static unsigned last;
    lua_getinfo(L, "S", frame);
    unsigned here = ((unsigned)frame->srclen * 1021 + (unsigned)frame->currentline) * 2654435761U >> 16;
    steps[here ^ last]++;
    last = here >> 1;
}

static void insist(lua_State *L, int status)
{
    if (status == LUA_OK) return;
    fprintf(stderr, "%s\n", lua_tostring(L, -1));
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static lua_State *L;
    if (!L) {
        L = luaL_newstate();
        luaL_openlibs(L);
        luaL_requiref(L, "lob", luaopen_lob, false);
        insist(L, luaL_dofile(L, "tests/fuzz/targets.lua"));
        lua_getfield(L, -1, getenv("LOB_FUZZ"));
        lua_sethook(L, count_step, LUA_MASKLINE, 0);
    }
    lua_pushvalue(L, -1);
    lua_pushlstring(L, (const char *)bytes, size);
    insist(L, lua_pcall(L, 1, 0, 0));
    return 0;
}
