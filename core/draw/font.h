// Text in any language: the platform finds a font for each character, and SDL2_ttf shapes and draws it.
#pragma once

#include <SDL.h>
#include <stdbool.h>

#define FONT_FAMILIES "Inter,Noto Sans,DejaVu Sans,sans-serif"

typedef struct Fonts Fonts;

/// NULL if there are no fonts or no memory.
Fonts *fonts_open(void);
void fonts_close(Fonts *fonts);

/// In the same units as `size`.
double fonts_measure(Fonts *fonts, const char *text, double size, bool bold);

/// White text on a clear surface, or NULL. `baseline` is in pixels from its top.
SDL_Surface *fonts_render(Fonts *fonts, const char *text, int pixels, bool bold, int *baseline);

/// The next character, and U+FFFD for a byte that is not UTF-8. Moves `text` on.
unsigned utf8_next(const char **text);
