#include "draw/image.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

static size_t byte_count(int width, int height)
{
    return (size_t)width * (size_t)height * 4;
}

Image *image_create(int width, int height)
{
    static unsigned made;
    Image *image = calloc(1, sizeof *image + byte_count(width, height));
    if (image) *image = (Image){1, width, height, ++made};
    return image;
}

void image_release(Image *image)
{
    if (!image || --image->references > 0) return;
    free(image->levels);
    free(image);
}

bool image_encode(const Image *image, void (*write)(void *context, void *bytes, int count), void *context)
{
    return stbi_write_png_to_func(write, context, image->width, image->height, 4, image->pixels, 4 * image->width);
}

static void write_to_file(void *out, void *bytes, int count)
{
    fwrite(bytes, 1, (size_t)count, out);
}

bool image_write_png(const Image *image, FILE *out)
{
    return image_encode(image, write_to_file, out);
}

Image *image_part(const Image *image, Crop region, unsigned orientation)
{
    bool swaps = orientation & SWAP_AXES;
    Image *part = image_create(swaps ? region.height : region.width, swaps ? region.width : region.height);
    if (!part) return NULL;
    part->white = image->white;
    part->blocky = image->blocky;
    if (image->levels && !(part->levels = malloc(byte_count(part->width, part->height)))) {
        image_release(part);
        return NULL;
    }
    for (size_t i = 0; i < byte_count(part->width, part->height) / 4; i++) {
        int x = (int)(i % (size_t)part->width), y = (int)(i / (size_t)part->width);
        if (orientation & MIRROR_X) x = part->width - 1 - x;
        if (orientation & MIRROR_Y) y = part->height - 1 - y;
        size_t from =
            (size_t)(region.y + (swaps ? x : y)) * (size_t)image->width + (size_t)(region.x + (swaps ? y : x));
        memcpy(part->pixels + 4 * i, image->pixels + 4 * from, 4);
        if (image->levels) part->levels[i] = image->levels[from];
    }
    return part;
}

static const uint8_t *pixel_at(const Image *image, double x, double y)
{
    return image->pixels + byte_count(image->width, (int)clamp(y, 0, image->height - 1)) +
           byte_count((int)clamp(x, 0, image->width - 1), 1);
}

/// Blends the four pixels round a place, each as far as it is opaque.
static void sample(const Image *image, double x, double y, uint8_t *out)
{
    double left = floor(x - 0.5), top = floor(y - 0.5), across = x - 0.5 - left, down = y - 0.5 - top, sums[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, below = corner >> 1;
        const uint8_t *pixel = pixel_at(image, left + right, top + below);
        double weight = (right ? across : 1 - across) * (below ? down : 1 - down) * pixel[3];
        for (int i = 0; i < 4; i++) sums[i] += weight * (i < 3 ? pixel[i] : 1);
    }
    for (int i = 0; i < 4 && sums[3] > 0; i++) out[i] = (uint8_t)(sums[i] / (i < 3 ? sums[3] : 1) + 0.5);
}

Image *image_warp(const Image *image, const Vec3 corners[3], Crop crop)
{
    Image *warped = image_create(crop.width, crop.height);
    Vec3 across = vsub(corners[1], corners[0]), down = vsub(corners[2], corners[0]);
    double area = vcross(across, down).z;
    for (int row = 0; warped && area != 0 && row < crop.height; row++) {
        for (int column = 0; column < crop.width; column++) {
            Vec3 offset = vsub(vec(crop.x + column + 0.5, crop.y + row + 0.5, 0), corners[0]);
            double x = vcross(offset, down).z / area * image->width,
                   y = vcross(across, offset).z / area * image->height;
            if (!(x >= 0 && x < image->width && y >= 0 && y < image->height)) continue;
            uint8_t *out = warped->pixels + byte_count(crop.width, row) + byte_count(column, 1);
            if (image->blocky)
                memcpy(out, pixel_at(image, x, y), 4);
            else
                sample(image, x, y, out);
        }
    }
    return warped;
}

void image_lay(Image *image, const Image *part, int x, int y, double opacity)
{
    for (int row = y < 0 ? -y : 0; row < part->height && y + row < image->height; row++) {
        for (int column = x < 0 ? -x : 0; column < part->width && x + column < image->width; column++) {
            const uint8_t *over = part->pixels + byte_count(part->width, row) + byte_count(column, 1);
            uint8_t *under = image->pixels + byte_count(image->width, y + row) + byte_count(x + column, 1);
            double upper = opacity * over[3] / 255, lower = (1 - upper) * under[3] / 255;
            for (int i = 0; i < 3 && upper > 0; i++)
                under[i] = (uint8_t)((upper * over[i] + lower * under[i]) / (upper + lower) + 0.5);
            under[3] = (uint8_t)(255 * (upper + lower) + 0.5);
        }
    }
}

Image *image_shrink(const Image *image, int factor)
{
    Image *small = image_create(image->width / factor, image->height / factor);
    for (int y = 0; small && y < small->height; y++) {
        for (int i = 0; i < 4 * small->width; i++) {
            int sum = factor * factor / 2;
            for (int row = 0; row < factor; row++) {
                const uint8_t *block =
                    image->pixels + byte_count(image->width, y * factor + row) + byte_count(i / 4, factor) + i % 4;
                for (size_t column = 0; column < (size_t)factor; column++) sum += block[4 * column];
            }
            small->pixels[byte_count(small->width, y) + (size_t)i] = (uint8_t)(sum / (factor * factor));
        }
    }
    return small;
}
