#include "draw/image.h"

#include <stb_image_write.h>
#include <stdlib.h>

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
