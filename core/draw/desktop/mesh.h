// Turns marks into triangles whose edges fade out over one pixel, which antialiases them on any renderer.
#pragma once

#include "draw/list.h"

#include <SDL.h>

typedef struct Triangles {
    ARRAY(SDL_Vertex) vertices;
    ARRAY(int) indices;
    double scale;   ///< Pixels in a point.
    double feather; ///< The width of the fade, in points.
    bool hasty;     ///< Small discs have no fade.
} Triangles;

/// Adds a line, a polygon or a disc.
void triangles_add(Triangles *mesh, const Mark *mark, const Point *points);

SDL_Color sdl_color(Color color);
