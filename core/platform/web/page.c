#include "platform/web/page.h"

#include <emscripten.h>

// clang-format off
// Each function hands its arguments to the host's method of that name.
#define TO_HOST(result, name, parameters)                                                                              \
    EM_JS(result, page_##name, parameters, { return Module.host.name(...arguments); })
// clang-format on

TO_HOST(void, post, (const char *json))
TO_HOST(void, begin, (double width, double height, unsigned background, double scale))
TO_HOST(void, end, (uint8_t * pixels, int width, int height))
TO_HOST(void, line, (const double *points, int count, unsigned color, double width, int dash))
TO_HOST(void, polygon, (const double *points, int count, unsigned color))
TO_HOST(void, disc, (double x, double y, double radius, unsigned color))
TO_HOST(void, text, (const char *text, double x, double y, double size, bool bold, unsigned color))
TO_HOST(void, image,
        (const double *corners, const uint8_t *pixels, int width, int height, unsigned serial, bool blocky))
TO_HOST(bool, begin_backdrop, (double width, double height, unsigned serial))
TO_HOST(void, clip, (const double *corners))
TO_HOST(void, end_backdrop, (const double *corners))
TO_HOST(double, measure, (const char *text, double size, bool bold))
TO_HOST(size_t, decode, (const char *encoding, const char *bytes, size_t size, char *text))
TO_HOST(void, play, (const void *sound, int bytes, int rate, double volume))
