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

/// How far a contact may run past the place where its features change.
static inline double overrun(const Solid *a, const Solid *b)
{
    double round = b->part->radius + b->part->ring;
    return round > 0 ? 0.02 * round : 0.1 * lesser(a->part->bounding_radius, b->part->bounding_radius);
}

/// How long, in seconds, a coordinate that is now `at` and changes at `speed` stays between -`half` and `half`.
static inline double time_within(double half, double at, double speed)
{
    return (half - copysign(1, speed) * at) / fabs(speed);
}

/// Of the faces at the hull's farthest corner along `way`, the one that faces most that way. `way` is in its axes.
static inline int facing(const Part *part, Vec3 way)
{
    return part->is_box ? box_best_face(vabs(way), way) : hull_facing(part->hull, way);
}
