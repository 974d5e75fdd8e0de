// Boxes and convex hulls.
#include "collide/shape_types.h"

#include <stdlib.h>

static bool finish_box(Shape *shape)
{
    Vec3 size = shape->size, half = vscale(size, 0.5);
    Mesh *mesh = mesh_create();
    if (!mesh || !hull_box(&mesh->hull, half)) {
        free(mesh);
        return false;
    }
    shape_release(shape);
    shape->mesh = mesh;
    shape->bounding_radius = vlength(half);
    shape->inner_radius = vleast(half);
    shape->area = (size.x * size.y + size.y * size.z + size.z * size.x) / 2;
    shape->bounds = bounds_around(VEC_ZERO, half);
    return true;
}

static bool finish_hull(Shape *shape)
{
    const Hull *hull = &shape->mesh->hull;
    shape->area = hull_mass(hull).area / 4;
    shape->bounding_radius = 0;
    shape->inner_radius = INFINITY;
    shape->bounds = bounds_of_points(hull->points, hull->point_count);
    for (int i = 0; i < hull->point_count; i++)
        shape->bounding_radius = greater(shape->bounding_radius, vlength(hull->points[i]));
    for (int f = 0; f < hull->face_count; f++) shape->inner_radius = lesser(shape->inner_radius, hull->faces[f].offset);
    return true;
}

HullResult shape_convex_hull(Shape *shape, const Vec3 *points, int count, Vec3 *centre)
{
    shape->mesh = mesh_create();
    HullResult result = shape->mesh ? convex_hull(&shape->mesh->hull, points, count) : HULL_NO_MEMORY;
    if (result == HULL_OK) {
        *centre = hull_mass(&shape->mesh->hull).centre;
        hull_shift(&shape->mesh->hull, vneg(*centre));
        shape_finish(shape);
        if (!(shape->inner_radius > 1e-7 * shape->bounding_radius)) result = HULL_FLAT;
    }
    if (result != HULL_OK) shape_release(shape);
    return result;
}

static Inertia box_inertia(const Shape *shape)
{
    Vec3 squares = vmul(shape->size, shape->size);
    return (Inertia){vdiv(vec(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y), 12), QUAT_IDENTITY};
}

static Inertia hull_inertia(const Shape *shape)
{
    HullMass mass = hull_mass(&shape->mesh->hull);
    return inertia_from_spread(&mass.spread);
}

static double hull_volume(const Shape *shape)
{
    return hull_mass(&shape->mesh->hull).volume;
}

static void hull_part(const Shape *shape, UNUSED const Shape *other, UNUSED int index, Part *part)
{
    part_set_hull(part, &shape->mesh->hull);
}

static void box_part(const Shape *shape, UNUSED const Shape *other, UNUSED int index, Part *part)
{
    part->form = FORM_HULL;
    part->is_box = true;
    part->hull = &shape->mesh->hull;
    part->count = 8;
    Vec3 half = vscale(shape->size, 0.5);
    part->half_depth = half.z;
    UNROLLED (int i = 0; i < 8; i++) part->ends[i] = box_corner(half, i);
}

const ShapeType box_type = {.finish = finish_box, .inertia = box_inertia, .volume = hull_volume, .part = box_part};
const ShapeType hull_type = {.finish = finish_hull, .inertia = hull_inertia, .volume = hull_volume, .part = hull_part};
