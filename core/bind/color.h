// Colours as scripts write them.
#pragma once

#include <lua.h>
#include <stdbool.h>

/// Reads a name, "#rgb", "#rrggbb", "#rrggbbaa" or {r, g, b, a} as 0xRRGGBBAA.
bool to_color(lua_State *L, int index, unsigned *color);
