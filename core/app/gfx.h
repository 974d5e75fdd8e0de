// The module "lob.gfx": canvases, images and the window, for the Lua half of the program.
#pragma once

#include "bind/types.h"
#include "draw/back_end.h"
#include "draw/scene.h"

#define CANVAS "lob.canvas"

typedef struct Canvas {
    DrawList list;
    Camera camera;
    Fonts *fonts; ///< NULL once collected.
} Canvas;

Canvas *check_canvas(lua_State *L, int index);
Color read_color(lua_State *L, int index);

/// Reads a colour, a width and an optional "solid", "dashed" or "dotted", from `index` on.
Pen read_pen(lua_State *L, int index);

/// NULL if the value is not an image.
Image *to_image(lua_State *L, int index);

/// Paints the canvas at `index`, with the scale after it, and supersampled at most `finest` times.
Image *paint_canvas(lua_State *L, int index, int finest);

extern const luaL_Reg scene_methods[], file_methods[];

// These add to the table on top of the stack.
int gfx_keepsake(lua_State *L);

void open_canvases(lua_State *L);
void open_pictures(lua_State *L);
void open_tones(lua_State *L);

// So do these, which differ between the desktop and the browser.
void open_windows(lua_State *L);
void open_sounds(lua_State *L);
void open_movies(lua_State *L); ///< A browser has none.

int open_gfx(lua_State *L);
