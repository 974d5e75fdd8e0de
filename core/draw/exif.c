#include "draw/exif.h"

#include "draw/image.h"

#include <string.h>

#define ORIENTATION_TAG 0x112
#define ENTRY_SIZE 12

typedef struct Bytes {
    const uint8_t *first;
    size_t size;
    bool little_endian;
} Bytes;

/// 0 if it lies outside them.
static size_t number_at(Bytes bytes, size_t at, size_t length)
{
    size_t value = 0;
    for (size_t i = 0; at <= bytes.size && length <= bytes.size - at && i < length; i++)
        value = value << 8 | bytes.first[at + (bytes.little_endian ? length - 1 - i : i)];
    return value;
}

static unsigned from_tiff(const uint8_t *first, size_t size)
{
    static const unsigned orientations[] = {0,
                                            0,
                                            MIRROR_X,
                                            MIRROR_X | MIRROR_Y,
                                            MIRROR_Y,
                                            SWAP_AXES,
                                            SWAP_AXES | MIRROR_X,
                                            SWAP_AXES | MIRROR_X | MIRROR_Y,
                                            SWAP_AXES | MIRROR_Y};
    Bytes tiff = {first, size, size > 0 && first[0] == 'I'};
    size_t directory = number_at(tiff, 4, 4);
    for (size_t i = 0; i < number_at(tiff, directory, 2); i++) {
        size_t entry = directory + 2 + ENTRY_SIZE * i, value = number_at(tiff, entry + 8, 2);
        if (number_at(tiff, entry, 2) == ORIENTATION_TAG && value <= 8) return orientations[value];
    }
    return 0;
}

unsigned exif_orientation(const uint8_t *bytes, size_t size)
{
    Bytes file = {bytes, size};
    bool is_jpeg = number_at(file, 0, 2) == 0xFFD8, is_png = number_at(file, 0, 4) == 0x89504E47;
    for (size_t at = 2, length; is_jpeg && number_at(file, at, 1) == 0xFF && number_at(file, at, 2) != 0xFFDA;
         at += 2 + length) {
        length = number_at(file, at + 2, 2);
        if (length < 2 || length > size - at - 2) break;
        if (bytes[at + 1] == 0xE1 && length > 8 && memcmp(bytes + at + 4, "Exif", 5) == 0)
            return from_tiff(bytes + at + 10, length - 8);
    }
    for (size_t at = 8, length; is_png && size >= at + 12; at += 12 + length) {
        length = number_at(file, at, 4);
        if (length > size - at - 12) break;
        if (memcmp(bytes + at + 4, "eXIf", 4) == 0) return from_tiff(bytes + at + 8, length);
    }
    return 0;
}
