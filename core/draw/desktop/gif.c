#include "draw/desktop/gif.h"

#include <gif_lib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define BINS 32768 // five bits each of red, green and blue
#define CLEAR 255  // the index that leaves a pixel as it was

typedef struct Bin {
    unsigned count;
    GifColorType color; ///< The commonest, if there is a majority: flat colours then stay exact.
    int votes, index;
} Bin;

struct Gif {
    GifFileType *file;
    Image *previous;
    Bin bins[BINS], *order[BINS];
    GifPixelType line[IMAGE_MAX_SIDE];
};

typedef struct Region {
    int left, top, right, bottom;
} Region;

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
    return (int)fwrite(bytes, 1, (size_t)count, file->UserData);
}

Gif *gif_begin(FILE *out, int width, int height)
{
    Gif *gif = calloc(1, sizeof *gif);
    int error;
    if (gif) gif->file = EGifOpen(out, write_bytes, &error);
    if (gif && gif->file) {
        GifFileType *file = gif->file;
        EGifSetGifVersion(file, true);
        if (EGifPutScreenDesc(file, width, height, 8, 0, NULL) &&
            EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) && EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
            EGifPutExtensionBlock(file, 3, "\1\0\0") && EGifPutExtensionTrailer(file))
            return gif;
        EGifCloseFile(file, &error);
    }
    free(gif);
    return NULL;
}

static const uint8_t *pixel_at(const Image *image, int x, int y)
{
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

/// The bin of a pixel that differs from the last frame; else NULL.
static Bin *bin_at(Gif *gif, const Image *frame, int x, int y)
{
    const uint8_t *pixel = pixel_at(frame, x, y);
    if (gif->previous && memcmp(pixel, pixel_at(gif->previous, x, y), 3) == 0) return NULL;
    return &gif->bins[pixel[0] >> 3 << 10 | pixel[1] >> 3 << 5 | pixel[2] >> 3];
}

static Region count_changes(Gif *gif, const Image *frame)
{
    Region region = {INT_MAX, INT_MAX, 0, 0};
    memset(gif->bins, 0, sizeof gif->bins);
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            Bin *bin = bin_at(gif, frame, x, y);
            if (!bin) continue;
            bin->count++;
            if (bin->votes == 0) memcpy(&bin->color, pixel_at(frame, x, y), 3);
            bin->votes += memcmp(&bin->color, pixel_at(frame, x, y), 3) == 0 ? 1 : -1;
            region = (Region){x < region.left ? x : region.left, y < region.top ? y : region.top,
                              x >= region.right ? x + 1 : region.right, y + 1};
        }
    }
    return region.right ? region : (Region){0, 0, 1, 1};
}

static int commoner(const void *a, const void *b)
{
    const Bin *first = *(Bin *const *)a, *second = *(Bin *const *)b;
    return first->count != second->count ? (first->count < second->count) * 2 - 1 : (first > second) - (first < second);
}

/// A drawing has few colours, so the commonest make a better palette than any averaging would.
static void choose_palette(Gif *gif, GifColorType palette[256])
{
    int used = 0;
    for (int i = 0; i < BINS; i++)
        if (gif->bins[i].count) gif->order[used++] = &gif->bins[i];
    qsort(gif->order, (size_t)used, sizeof(Bin *), commoner);
    for (int i = 0; i < used; i++) {
        Bin *bin = gif->order[i];
        if (i < CLEAR) palette[bin->index = i] = bin->color;
        for (int k = 0, least = INT_MAX; i >= CLEAR && k < CLEAR; k++) {
            int distance = abs(palette[k].Red - bin->color.Red) + abs(palette[k].Green - bin->color.Green) +
                           abs(palette[k].Blue - bin->color.Blue);
            if (distance >= least) continue;
            least = distance;
            bin->index = k;
        }
    }
}

bool gif_add(Gif *gif, Image *frame, int hundredths)
{
    Region region = count_changes(gif, frame);
    GifColorType palette[256] = {{0}};
    choose_palette(gif, palette);
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, hundredths, CLEAR}, control);
    bool ok = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
              EGifPutImageDesc(gif->file, region.left, region.top, region.right - region.left,
                               region.bottom - region.top, false, &(ColorMapObject){256, 8, false, palette});
    for (int y = region.top; ok && y < region.bottom; y++) {
        for (int x = region.left; x < region.right; x++) {
            const Bin *bin = bin_at(gif, frame, x, y);
            gif->line[x - region.left] = (GifPixelType)(bin ? bin->index : CLEAR);
        }
        ok = EGifPutLine(gif->file, gif->line, region.right - region.left);
    }
    image_release(gif->previous);
    gif->previous = frame;
    return ok;
}

bool gif_end(Gif *gif)
{
    int error;
    bool ok = EGifCloseFile(gif->file, &error) == GIF_OK;
    image_release(gif->previous);
    free(gif);
    return ok;
}
