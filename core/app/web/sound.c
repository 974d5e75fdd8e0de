// The page plays sounds, and decodes WAV files for itself.
#include "app/gfx.h"
#include "app/samples.h"
#include "platform/web/page.h"

#include <string.h>

/// gfx.decode_sound(bytes of a WAV file): those bytes, or nothing if they begin like something else.
static int gfx_decode_sound(lua_State *L)
{
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    lua_settop(L, 1);
    return size > 44 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0;
}

/// gfx.play(samples or a file's bytes, volume)
static int gfx_play(lua_State *L)
{
    double volume = clamp(luaL_checknumber(L, 2), 0, 1);
    const Samples *samples = luaL_testudata(L, 1, SAMPLES);
    if (samples)
        page_play(samples->values, samples->count * (int)sizeof(float), SAMPLE_RATE, volume);
    else
        page_play(luaL_checkstring(L, 1), (int)lua_rawlen(L, 1), 0, volume);
    lua_pushboolean(L, true);
    return 1;
}

void open_sounds(lua_State *L)
{
    luaL_setfuncs(L, (const luaL_Reg[]){{"decode_sound", gfx_decode_sound}, {"play", gfx_play}, {NULL, NULL}}, 0);
}
