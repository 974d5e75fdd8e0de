// Which way up a photo is meant to be seen.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// The reorientation of image_part that a JPEG or PNG file's Exif tag asks for; 0 if it has none.
unsigned exif_orientation(const uint8_t *bytes, size_t size);
