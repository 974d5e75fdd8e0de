// Text in any language: the platform finds a font for each character, and SDL2_ttf shapes and draws it.
#pragma once

#include "draw/back_end.h"

#include <SDL.h>

/// White text on a clear surface, or NULL. `baseline` is in pixels from its top.
SDL_Surface *fonts_render(Fonts *fonts, const char *text, int pixels, bool bold, int *baseline);
