// Cylinders, along z. A hollow one is weighted as a thin tube, and is closed to other bodies all the same.
#include "collide/shape_types.h"

static bool finish_cylinder(Shape *shape)
{
    double r = shape->radius, half = shape->length / 2;
    shape->bounding_radius = sqrt(r * r + half * half);
    shape->inner_radius = lesser(r, half);
    shape->area = PI * r * (r + shape->length) / 2;
    shape->bounds = bounds_around(VEC_ZERO, vec(r, r, half));
    return true;
}

static Inertia cylinder_inertia(const Shape *shape)
{
    double along = square(shape->radius) * (shape->hollow ? 1 : 0.5), across = along / 2 + square(shape->length) / 12;
    return (Inertia){{across, across, along}, QUAT_IDENTITY};
}

static double cylinder_volume(const Shape *shape)
{
    return PI * square(shape->radius) * shape->length;
}

static void cylinder_part(const Shape *shape, UNUSED const Shape *other, UNUSED int index, Part *part)
{
    part_set_segment(part, vec(0, 0, -shape->length / 2), vec(0, 0, shape->length / 2), 0);
    part->form = FORM_CYLINDER;
    part->ring = shape->radius;
    part->half_depth = shape->length / 2;
    part->bounding_radius = shape->bounding_radius;
}

const ShapeType cylinder_type = {
    .finish = finish_cylinder, .inertia = cylinder_inertia, .volume = cylinder_volume, .part = cylinder_part};
