// Questions put to a world: what a ray meets, what is in a place, what a body touches, what a blast reaches.
#pragma once

#include "world/world.h"

typedef struct RayHit {
    int body; ///< NONE if it met nothing.
    Vec3 point, normal;
    double distance; ///< m
    int face;
} RayHit;

/// Bodies that a query passes over.
typedef struct Ignored {
    const int *tags, *bodies;
    int tag_count, body_count;
    bool moving; ///< Also all that are not static.
} Ignored;

/// `way` has unit length. Sensors, attached bodies and any body that the ray starts inside are passed through.
RayHit world_raycast(const World *world, Vec3 from, Vec3 way, double reach, Ignored ignored);

/// The distance from a body's centre out to its surface along `axis`, a unit vector in its own axes; 0 if there is
/// none.
double body_extent(const World *world, int body, Vec3 axis);

typedef ARRAY(int) BodyList;

/// Lists the bodies that reach into a shape, in no fixed order. False if memory runs out.
bool world_overlap(const World *world, const Shape *shape, const State *place, Ignored ignored, BodyList *found);

/// Where a body touches another.
typedef struct Touchpoint {
    int other;
    Vec3 point, normal; ///< The normal is out of `other`.
    Vec3 force;         ///< N, on the body
    double weight;      ///< How many points were averaged.
} Touchpoint;

typedef ARRAY(Touchpoint) Touchpoints;

/// One for each body that it touches now, and each way in which that faces it. False if memory runs out.
bool body_touchpoints(const World *world, int body, Touchpoints *found);

typedef struct Blast {
    Vec3 pos;
    double radius, impulse; ///< m, N·s
    int by_surface;         ///< It is measured to a body's nearest point, rather than its centre.
} Blast;

/// The impulse that a blast gives a body, and where: away from `pos`, fading to nothing at `radius`. Zero if it is
/// sheltered.
Vec3 blast_impulse(const World *world, int body, const Blast *blast, Vec3 *at);
