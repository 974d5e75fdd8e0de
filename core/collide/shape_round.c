// Spheres and capsules.
#include "collide/shape_types.h"

static bool finish_round(Shape *shape, double length)
{
    double r = shape->radius;
    shape->bounding_radius = r + length / 2;
    shape->inner_radius = r;
    shape->area = PI * r * (r + length / 2);
    shape->bounds = bounds_around(VEC_ZERO, vec(shape->bounding_radius, r, r));
    return true;
}

/// A cylinder and two half balls, weighted by volume.
static Inertia round_inertia(const Shape *shape, double length)
{
    double r = shape->radius, tube = length / (length + 4 * r / 3), caps = 1 - tube;
    double along = tube * r * r / 2 + caps * r * r * (shape->hollow ? 2.0 / 3 : 0.4);
    double across =
        tube * (r * r / 4 + length * length / 12) + caps * (0.4 * r * r + length * length / 4 + 3 * length * r / 8);
    return (Inertia){length > 0 ? vec(along, across, across) : vec(along, along, along), QUAT_IDENTITY};
}

static bool finish_sphere(Shape *shape)
{
    return finish_round(shape, 0);
}

static Inertia sphere_inertia(const Shape *shape)
{
    return round_inertia(shape, 0);
}

static void sphere_part(const Shape *shape, UNUSED const Shape *other, UNUSED int index, Part *part)
{
    part->radius = shape->radius;
}

static bool finish_capsule(Shape *shape)
{
    return finish_round(shape, shape->length);
}

static Inertia capsule_inertia(const Shape *shape)
{
    return round_inertia(shape, shape->length);
}

static void capsule_part(const Shape *shape, UNUSED const Shape *other, UNUSED int index, Part *part)
{
    part_set_segment(part, vec(-shape->length / 2, 0, 0), vec(shape->length / 2, 0, 0), shape->radius);
}

static double round_volume(const Shape *shape)
{
    return PI * square(shape->radius) * (4 * shape->radius / 3 + (shape->kind == SHAPE_CAPSULE ? shape->length : 0));
}

const ShapeType sphere_type = {
    .finish = finish_sphere, .inertia = sphere_inertia, .volume = round_volume, .part = sphere_part};
const ShapeType capsule_type = {
    .finish = finish_capsule, .inertia = capsule_inertia, .volume = round_volume, .part = capsule_part};
