// What a body meets others with.
#pragma once

#include "collide/material.h"
#include "collide/shape.h"
#include "flight/force_model.h"

#define MOST_IGNORED 8

/// How a pair's bounce and friction come from its two materials. Of its two rules, the later is used.
typedef enum Combine { COMBINE_MIN, COMBINE_AVERAGE, COMBINE_MULTIPLY, COMBINE_MAX } Combine;

/// What few bodies have, and so is kept apart from them. Its vectors are in the body's axes.
typedef struct Surface {
    Vec3 one_way; ///< The side on which it stops things; zero for every side.
    Vec3 vel;     ///< m/s, as a belt has
    double kick;  ///< m/s
    Spinning spinning;
    Combine combine;
    bool sticky;
} Surface;

static inline bool surface_is_plain(const Surface *surface)
{
    return vzero(surface->one_way) && vzero(surface->vel) && surface->kick == 0 && surface->combine == COMBINE_MIN &&
           !surface->sticky && !spins_at_launch(&surface->spinning) && surface->spinning.damping == 0;
}

/// Decides which pairs meet.
typedef struct Filter {
    bool sensor;               ///< It reports what enters it, and stops nothing.
    int tag;                   ///< 0 for none.
    int ignored[MOST_IGNORED]; ///< Tags that it passes through, then zeros.
} Filter;

/// The shape is centred on its body, in the body's axes.
typedef struct Collider {
    Material material;
    Filter filter;
    Shape shape;
} Collider;
