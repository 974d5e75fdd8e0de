#include "bind/color.h"

#include "math/array.h"

#include <math.h>
#include <string.h>

static bool from_text(const char *text, unsigned *color)
{
    // Blue, orange, green, red, purple, sky and yellow are Okabe and Ito's set for colour-blind readers.
    static const struct {
        const char *name;
        unsigned color;
    } names[] = {{"blue", 0x0072B2FF},   {"orange", 0xE69F00FF}, {"green", 0x009E73FF}, {"red", 0xD55E00FF},
                 {"purple", 0xCC79A7FF}, {"sky", 0x56B4E9FF},    {"cyan", 0x56B4E9FF},  {"yellow", 0xF0E442FF},
                 {"pink", 0xF4A6C0FF},   {"brown", 0xA9784AFF},  {"black", 0x1B1F24FF}, {"white", 0xFFFFFFFF},
                 {"grey", 0x8C959FFF},   {"gray", 0x8C959FFF}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        *color = names[i].color;
        if (strcmp(text, names[i].name) == 0) return true;
    }
    if (text[0] != '#') return false;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[digits + 1] || (digits != 3 && digits != 6 && digits != 8)) return false;
    unsigned value = (unsigned)strtoul(text + 1, NULL, 16);
    if (digits == 3) value = ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
    *color = digits == 8 ? value : value << 8 | 0xFF;
    return true;
}

bool to_color(lua_State *L, int index, unsigned *color)
{
    if (lua_type(L, index) == LUA_TSTRING) return from_text(lua_tostring(L, index), color);
    if (!lua_istable(L, index) || lua_rawlen(L, index) > 4) return false;
    *color = 0;
    for (int i = 1; i <= 4; i++) {
        int type = lua_rawgeti(L, index, i);
        double value = type == LUA_TNUMBER ? lua_tonumber(L, -1) : type == LUA_TNIL && i == 4 ? 1 : NAN;
        lua_pop(L, 1);
        if (!(value >= 0 && value <= 1)) return false;
        *color = *color << 8 | (unsigned)lround(255 * value);
    }
    return true;
}
