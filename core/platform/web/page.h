// Calls to the JavaScript round the program, which is web/src/worker/host.ts. Colours are 0xRRGGBBAA, places are in
// points, and text is UTF-8.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Sends JSON to the page.
void page_post(const char *json);

/// Begins a picture, with `scale` pixels to the point. With 0, it is the window's, and fills that.
void page_begin(double width, double height, unsigned background, double scale);

/// Ends the picture. The window's goes to the page, and any other is copied to `pixels`, which has that size.
void page_end(uint8_t *pixels, int width, int height);

/// `points` has x and y for each.
void page_line(const double *points, int count, unsigned color, double width, int dash);
void page_polygon(const double *points, int count, unsigned color);
void page_disc(double x, double y, double radius, unsigned color);
void page_text(const char *text, double x, double y, double size, bool bold, unsigned color);

/// `corners` are the top left, top right and bottom left. Images with one serial number have the same pixels.
void page_image(const double *corners, const uint8_t *pixels, int width, int height, unsigned serial, bool blocky);

/// What follows shows only between a top left and a bottom right corner.
void page_clip(const double *corners);

/// Turns to the backdrop. True unless it still has the picture with that serial number, and so needs no marks.
bool page_begin_backdrop(double width, double height, unsigned serial);

/// Turns back, and shows the backdrop with these corners, as an image.
void page_end_backdrop(const double *corners);

double page_measure(const char *text, double size, bool bold);

/// As text_convert.
size_t page_decode(const char *encoding, const char *bytes, size_t size, char *text);

/// Plays mono floats at `rate` a second or, if that is 0, a WAV file.
void page_play(const void *sound, int bytes, int rate, double volume);
