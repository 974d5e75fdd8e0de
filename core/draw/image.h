// Pictures in memory, and the PNG files that they go to.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define IMAGE_MAX_SIDE 8192

typedef struct Image {
    int references;
    int width, height;
    unsigned serial;  ///< Tells it from any earlier image at the same address.
    uint32_t *levels; ///< Each pixel's red, green and blue added up, if its file's white is not 255. Else NULL.
    int white;        ///< In that file.
    uint8_t pixels[]; ///< Red, green, blue and alpha, row by row from the top.
} Image;

/// Transparent, with one reference. NULL if memory runs out.
Image *image_create(int width, int height);
void image_release(Image *image);

/// Hands the PNG's bytes to `write`.
bool image_encode(const Image *image, void (*write)(void *context, void *bytes, int count), void *context);

bool image_write_png(const Image *image, FILE *out);

/// Averages blocks of `factor` by `factor` pixels. NULL if memory runs out.
Image *image_shrink(const Image *image, int factor);
