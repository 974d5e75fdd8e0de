// Boxes and the tiles of polygons are prisms along their z axes. Where those axes are the world's, as in a planar
// world, no two edges part a pair better than some face does, and each face need only be tried against an outline.
#pragma once

#include "collide/features.h"

static inline bool is_upright(const Solid *solid)
{
    return solid->part->form == FORM_HULL && solid->part->half_depth > 0 && solid->rot.z.x == 0 && solid->rot.z.y == 0;
}

static inline bool are_upright_prisms(const Solid *a, const Solid *b)
{
    return is_upright(a) && is_upright(b);
}

/// Of the widest faces of `owner`, the first.
FaceGap widest_prism_face(const Solid *owner, const Solid *other);

/// As least_distance, but that it may be too much by rounding.
double least_prism_distance(const Solid *a, const Solid *b, double enough);
