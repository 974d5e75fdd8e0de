#include "app/samples.h"

#include "app/gfx.h"

Samples *push_samples(lua_State *L, int count)
{
    Samples *self = lua_newuserdatauv(L, sizeof *self + (size_t)count * sizeof(float), 0);
    self->count = count;
    luaL_newmetatable(L, SAMPLES);
    lua_setmetatable(L, -2);
    return self;
}

/// gfx.tone(hertz, seconds): a struck note.
static int gfx_tone(lua_State *L)
{
    double pitch = luaL_checknumber(L, 1);
    Samples *self = push_samples(L, (int)(clamp(luaL_checknumber(L, 2), 0.001, 10) * SAMPLE_RATE));
    for (int i = 0; i < self->count; i++)
        self->values[i] = (float)(0.4 * sin(2 * PI * pitch * i / SAMPLE_RATE) * lesser(i / 100.0, 1) *
                                  pow(1 - (double)i / self->count, 3));
    return 1;
}

void open_tones(lua_State *L)
{
    luaL_setfuncs(L, (const luaL_Reg[]){{"tone", gfx_tone}, {NULL, NULL}}, 0);
}
