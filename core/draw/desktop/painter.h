// The SDL2 back end: paints a draw list, in the window or into an image.
#pragma once

#include "draw/desktop/font.h"
#include "draw/desktop/mesh.h"

/// A texture made for some text or an image, kept while it goes on being used.
typedef struct Sprite {
    char *text;
    Image *image;
    int pixels, baseline, width, height;
    bool bold, used;
    SDL_Texture *texture;
} Sprite;

typedef struct Painter {
    SDL_Renderer *renderer;
    Fonts *fonts;
    Triangles mesh;
    ARRAY(Sprite) sprites;
    SDL_Texture *backdrop;
    unsigned backdrop_serial; ///< Of the list that was painted on that; 0 for none.
    double backdrop_scale;
    SDL_Rect backdrop_ink; ///< The rest is clear, and need not be copied.
    bool live;             ///< It paints a window, so in a busy picture speed matters more than smooth edges.
} Painter;

/// `scale` is pixels in a point.
void painter_paint(Painter *painter, const DrawList *list, double scale);

/// Frees what the painter made; the renderer and the fonts are not its own.
void painter_free(Painter *painter);
