// Reading pictures. A file that is cut short or damaged is refused.
#pragma once

#include "draw/image.h"

/// Reads PNG, JPEG, BMP, GIF, PNM or TGA. On failure returns NULL and says why in `problem`.
Image *image_load(const char *file, const char **problem);
