// The points of one part that lie over a face of another.
#pragma once

#include "collide/boxes.h"
#include "collide/manifold.h"

/// A face of `owner`, or its plane, and the part that meets it.
typedef struct FaceContact {
    const Solid *owner, *other;
    int face;
    bool flip;      ///< The owner is the manifold's b.
    double slop;    ///< m
    double spacing; ///< m: a point this near to one that the manifold has, across the normal, is left out
} FaceContact;

/// Adds the points to the manifold, and shortens its `lasts` to how long they stay over the face.
void clip_to_face(const FaceContact *contact, Manifold *manifold);

/// Of the faces at the hull's farthest corner along `way`, the one that faces most that way. `way` is in its axes.
static inline int facing(const Hull *hull, Vec3 way)
{
    return hull->is_box ? box_best_face(vabs(way), way) : hull_facing(hull, way);
}
