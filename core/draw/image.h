// Pictures in memory, and the PNG files that they go to.
#pragma once

#include "math/vec3.h"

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
    bool blocky;      ///< Its pixels are drawn as squares, not blended.
    _Alignas(8) uint8_t pixels[]; ///< Red, green, blue and alpha, row by row from the top.
} Image;

/// Transparent, with one reference. NULL if memory runs out.
Image *image_create(int width, int height);
void image_release(Image *image);

/// Hands the PNG's bytes to `write`.
bool image_encode(const Image *image, void (*write)(void *context, void *bytes, int count), void *context);

bool image_write_png(const Image *image, FILE *out);

/// Bits of a reorientation. The axes are swapped first.
enum { MIRROR_X = 1, MIRROR_Y = 2, SWAP_AXES = 4 };

typedef struct Crop {
    int x, y, width, height; ///< Pixels, from the top left.
} Crop;

/// A region that is inside it, reoriented. NULL if memory runs out.
Image *image_part(const Image *image, Crop region, unsigned orientation);

/// That crop of a picture in which it lies with its top left, top right and bottom left at these pixels. NULL if memory
/// runs out.
Image *image_warp(const Image *image, const Vec3 corners[3], Crop crop);

/// Lays `part` over it, with its top left at x and y, and what falls outside left out.
void image_lay(Image *image, const Image *part, int x, int y, double opacity);

/// Averages blocks of `factor` by `factor` pixels. NULL if memory runs out.
Image *image_shrink(const Image *image, int factor);
