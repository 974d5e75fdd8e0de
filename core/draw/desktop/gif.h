// Animated GIFs, through giflib.
#pragma once

#include "draw/image.h"

typedef struct Gif Gif;

/// An animation that loops. NULL on failure.
Gif *gif_begin(FILE *out, int width, int height);

/// Takes over `frame`, which must have the animation's size. Only the part that changed is stored.
bool gif_add(Gif *gif, Image *frame, int hundredths);

/// Ends the animation and frees `gif`; the file stays open.
bool gif_end(Gif *gif);
