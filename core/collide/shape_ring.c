// Hoops.
#include "collide/shape_types.h"

#define RING_PARTS 64      // against anything but a sphere, a ring is a polygon of capsules
#define HOOP_RADIUS 0.2386 // m: a basketball hoop, to the middle of its tube

static bool finish_ring(Shape *shape)
{
    double outer = shape->radius + shape->tube;
    finish_fixed(shape, bounds_around(VEC_ZERO, vec(outer, shape->tube, outer)), shape->tube);
    shape->area = PI * PI * shape->radius * shape->tube;
    return true;
}

static Inertia ring_inertia(const Shape *shape)
{
    double along = square(shape->radius) + 0.75 * square(shape->tube), across = along / 2 + square(shape->tube) / 4;
    return (Inertia){{across, along, across}, QUAT_IDENTITY};
}

static double ring_volume(const Shape *shape)
{
    return 2 * PI * PI * shape->radius * square(shape->tube);
}

static bool is_polygon_to(const Shape *other)
{
    return other->kind != SHAPE_SPHERE;
}

static int count_sides(UNUSED const Shape *shape, const Shape *other)
{
    return is_polygon_to(other) ? RING_PARTS : 1;
}

static Vec3 ring_point(const Shape *shape, int index)
{
    return vscale(direction(0, index * 360.0 / RING_PARTS), shape->radius);
}

static void ring_part(const Shape *shape, const Shape *other, int index, Part *part)
{
    if (is_polygon_to(other)) {
        part_set_segment(part, ring_point(shape, index), ring_point(shape, index + 1), shape->tube);
        return;
    }
    part->form = FORM_RING;
    part->ring = shape->radius;
    part->radius = shape->tube;
}

static double side_length(const Shape *shape)
{
    return 2 * PI * shape->radius / RING_PARTS;
}

static void visit_sides(const Shape *shape, Bounds region, PartVisitor visit, void *context)
{
    for (int i = 0; i < RING_PARTS; i++)
        if (bounds_overlap(
                region, bounds_grow(bounds_around(ring_point(shape, i), VEC_ZERO), shape->tube + side_length(shape))))
            visit(context, i);
}

const ShapeType ring_type = {.always_static = true,
                             .default_radius = HOOP_RADIUS,
                             .finish = finish_ring,
                             .inertia = ring_inertia,
                             .volume = ring_volume,
                             .part = ring_part,
                             .part_count = count_sides,
                             .visit_parts = visit_sides,
                             .grain = side_length};
