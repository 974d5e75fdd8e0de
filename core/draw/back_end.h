// What turns a draw list into pixels: SDL2 on the desktop, and a 2D canvas in a browser.
#pragma once

#include "draw/list.h"

#define FONT_FAMILIES "Inter,Noto Sans,DejaVu Sans,sans-serif"

typedef struct Fonts Fonts;

/// NULL if there are no fonts or no memory.
Fonts *fonts_open(void);
void fonts_close(Fonts *fonts);

/// In the same units as `size`.
double fonts_measure(Fonts *fonts, const char *text, double size, bool bold);

/// The list as an image, `scale` pixels to the point. NULL if memory runs out.
Image *paint_image(const DrawList *list, Fonts *fonts, double scale, int supersampling);
