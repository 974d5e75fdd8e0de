// What the surfaces of two bodies do where they meet.
#pragma once

#include "collide/distance.h"
#include "model/body.h"

#define USUAL_FRICTION 0.5

/// As pair_material, for any bodies.
Material combine_materials(const Body *a, const Body *b, PartId part);

static inline bool has_one_material(const Body *body)
{
    return !body->surface && body->collider.shape.kind != SHAPE_COMPOUND;
}

static inline double smaller_of_those_set(double a, double b, double otherwise)
{
    if (a < 0) return b < 0 ? otherwise : b;
    return b < 0 ? a : lesser(a, b);
}

/// With every value set.
static inline Material pair_material(const Body *a, const Body *b, PartId part)
{
    if (!has_one_material(a) || !has_one_material(b)) return combine_materials(a, b, part);
    const Material *first = &a->collider.material, *second = &b->collider.material;
    return (Material){smaller_of_those_set(first->bounce, second->bounce, 0),
                      smaller_of_those_set(first->friction, second->friction, USUAL_FRICTION),
                      greater(first->rolling, second->rolling)};
}

/// m/s, added to the speed at which they part.
static inline double pair_kick(const Body *a, const Body *b)
{
    return (a->surface ? a->surface->kick : 0) + (b->surface ? b->surface->kick : 0);
}

static inline bool pair_rebounds(const Body *a, const Body *b, PartId part)
{
    return pair_material(a, b, part).bounce > 0 || pair_kick(a, b) > 0;
}

static inline bool is_belt(const Body *body)
{
    return body->surface && !vzero(body->surface->vel);
}

/// What belts add to the velocity of b's surface, relative to a's, across `normal`.
Vec3 belt_slip(const Body *a, Quat rot_a, const Body *b, Quat rot_b, Vec3 normal);

/// True if a one-way body lets the other through. `normal` points from a toward b, and `depth` is their overlap in
/// units of the smaller one's inner radius.
bool lets_through(const Body *a, const Body *b, const Solid solids[2], Vec3 normal, double depth);

/// True if one body is one-way, and the other's foot is level with the face that it would land on. It then goes through
/// no side, since it may be about to slide on to that face.
bool is_level_with_ledge(const Body *a, const Body *b, const Solid solids[2], double slop);
