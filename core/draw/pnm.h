// Netpbm's PGM and PPM files, at any depth. stb_image overruns on 16 bits, and takes any other white for 255.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Pnm {
    const uint8_t *at, *end;
    int width, height, white;
    bool coloured, plain; ///< A plain file has its samples in decimal.
} Pnm;

/// Reads the header. False if it is not one.
bool pnm_open(Pnm *pnm, const uint8_t *bytes, size_t size);

/// Fills in red, green, blue and alpha for each pixel. False if the samples run out, or one is above white.
bool pnm_read(Pnm *pnm, uint16_t *samples);
