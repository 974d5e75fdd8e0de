#include "draw/image_file.h"

#include "draw/exif.h"
#include "draw/pnm.h"
#include "platform/process.h"

#include <errno.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define MOST_BYTES (1 << 30)
#define PNG_MARK "\x89PNG\r\n\x1a\n"

static const char *const damaged = "it is damaged or cut short", *const no_memory = "there is not enough memory";

typedef struct Source {
    uint8_t *bytes;
    size_t size, at;
    bool ran_out; ///< The decoder wanted more than there is, and would have made it up.
    int width, height, white;
} Source;

static bool begins(const Source *source, const char *mark)
{
    return source->size >= strlen(mark) && memcmp(source->bytes, mark, strlen(mark)) == 0;
}

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/// stb_image ignores the checksums. Only those of the critical chunks count, as in libpng.
static bool png_is_sound(const Source *source)
{
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
    for (size_t at = strlen(PNG_MARK); source->size - at >= 12;) {
        const uint8_t *chunk = source->bytes + at;
        size_t length = big_endian(chunk);
        if (length > source->size - at - 12) return false;
        uint32_t sum = UINT32_MAX;
        for (size_t i = 4; i < length + 8; i++) sum = sum >> 8 ^ table[(sum ^ chunk[i]) & 255];
        if (!(chunk[4] & 32) && ~sum != big_endian(chunk + 8 + length)) return false;
        if (memcmp(chunk + 4, "IEND", 4) == 0) return true;
        at += length + 12;
    }
    return false;
}

/// Reads of STB_BUFFER bytes fill its buffer, and may come short; any other is for bytes that it needs.
#define STB_BUFFER 128

static int read_some(void *context, char *into, int wanted)
{
    Source *source = context;
    size_t count = source->size - source->at < (size_t)wanted ? source->size - source->at : (size_t)wanted;
    memcpy(into, source->bytes + source->at, count);
    source->at += count;
    source->ran_out |= count < (size_t)wanted && (count == 0 || wanted != STB_BUFFER);
    return (int)count;
}

static void skip_some(void *context, int count)
{
    Source *source = context;
    source->at = count >= 0 && (size_t)count < source->size - source->at ? source->at + (size_t)count : source->size;
}

static int is_at_end(void *context)
{
    return ((const Source *)context)->at == ((const Source *)context)->size;
}

typedef struct Header {
    int width, height, white;
} Header;

static bool measure_with_stb(void *context, void *result)
{
    const Source *source = context;
    Header *header = result;
    int channels;
    header->white = stbi_is_16_bit_from_memory(source->bytes, (int)source->size) ? UINT16_MAX : UINT8_MAX;
    return stbi_info_from_memory(source->bytes, (int)source->size, &header->width, &header->height, &channels);
}

static size_t sample_bytes(const Source *source)
{
    return (size_t)source->width * (size_t)source->height * 4 * (source->white == UINT8_MAX ? 1 : 2);
}

static bool decode_with_stb(void *context, void *result)
{
    static const stbi_io_callbacks reading = {read_some, skip_some, is_at_end};
    Source *source = context;
    int width, height, channels;
    void *samples = source->white == UINT8_MAX
                        ? (void *)stbi_load_from_callbacks(&reading, source, &width, &height, &channels, 4)
                        : (void *)stbi_load_16_from_callbacks(&reading, source, &width, &height, &channels, 4);
    bool whole = samples && !source->ran_out && width == source->width && height == source->height;
    if (whole) memcpy(result, samples, sample_bytes(source));
    stbi_image_free(samples);
    return whole;
}

static bool keep_depth(Image *image, const uint16_t *samples, int white)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    image->white = white;
    if (white != UINT8_MAX && !(image->levels = calloc(count, sizeof *image->levels))) return false;
    for (size_t i = 0; i < 4 * count; i++) {
        image->pixels[i] = (uint8_t)((samples[i] * UINT8_MAX + white / 2) / white);
        if (image->levels && i % 4 < 3) image->levels[i / 4] += samples[i];
    }
    return true;
}

/// NULL if all went well.
static const char *fill(Image *image, Source *source, Pnm *pnm)
{
    if (!pnm && source->white == UINT8_MAX)
        return process_apart(decode_with_stb, source, image->pixels, sample_bytes(source)) ? NULL : damaged;
    uint16_t *samples = calloc((size_t)image->width * (size_t)image->height, 4 * sizeof *samples);
    if (!samples) return no_memory;
    bool read = pnm ? pnm_read(pnm, samples) : process_apart(decode_with_stb, source, samples, sample_bytes(source));
    const char *problem = !read ? damaged : keep_depth(image, samples, source->white) ? NULL : no_memory;
    free(samples);
    return problem;
}

/// A TGA file has no mark of its own, and stb_image takes much else for one.
static Image *decode(Source *source, bool is_tga, const char **problem)
{
    Pnm pnm;
    bool is_pnm = pnm_open(&pnm, source->bytes, source->size), is_png = begins(source, PNG_MARK);
    *problem = "it is damaged, or not a PNG, JPEG, BMP, GIF, PGM, PPM or TGA file";
    bool has_mark = is_png || begins(source, "\xFF\xD8") || begins(source, "BM") || begins(source, "GIF8");
    if (!is_pnm && !has_mark && !(is_tga && source->size > 1 && source->bytes[1] < 2)) return NULL;
    Header header = is_pnm ? (Header){pnm.width, pnm.height, pnm.white} : (Header){0};
    if (!is_pnm && !process_apart(measure_with_stb, source, &header, sizeof header)) return NULL;
    if (begins(source, "BM") && header.height < 0 && header.height > -MOST_BYTES) header.height *= -1; // top row first
    *problem = damaged;
    if (header.width < 1 || header.height < 1 || (is_png && !png_is_sound(source))) return NULL;
    *problem = "it is more than 8192 pixels wide or high";
    if (header.width > IMAGE_MAX_SIDE || header.height > IMAGE_MAX_SIDE) return NULL;
    source->width = header.width, source->height = header.height, source->white = header.white;
    Image *image = image_create(header.width, header.height);
    *problem = image ? fill(image, source, is_pnm ? &pnm : NULL) : no_memory;
    if (*problem) image_release(image);
    return *problem ? NULL : image;
}

static const char *read_whole(FILE *in, Source *source)
{
    long size = fgetc(in) == EOF || fseek(in, 0, SEEK_END) != 0 ? -1 : ftell(in);
    if (size < 0 || fseek(in, 0, SEEK_SET) != 0) return feof(in) ? "it is empty" : strerror(errno);
    if (size > MOST_BYTES) return "it is larger than 1 GB";
    source->bytes = malloc((size_t)size + 1);
    if (source->bytes) source->size = fread(source->bytes, 1, (size_t)size, in);
    return source->bytes ? NULL : no_memory;
}

Image *image_load(const char *file, const char **problem)
{
    FILE *in = fopen(file, "rb");
    Source source = {0};
    *problem = in ? read_whole(in, &source) : strerror(errno);
    if (in) fclose(in);
    const char *ending = strrchr(file, '.');
    Image *image =
        source.bytes ? decode(&source, ending && (strcmp(ending, ".tga") == 0 || strcmp(ending, ".TGA") == 0), problem)
                     : NULL;
    unsigned orientation = image ? exif_orientation(source.bytes, source.size) : 0;
    free(source.bytes);
    if (orientation == 0) return image;
    Image *upright = image_part(image, (Crop){0, 0, image->width, image->height}, orientation);
    image_release(image);
    if (!upright) *problem = no_memory;
    return upright;
}
