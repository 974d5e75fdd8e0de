#include "collide/shape_types.h"

#include <stdlib.h>

const ShapeType *const shape_types[SHAPE_KINDS] = {
    [SHAPE_GROUND] = &ground_type,   [SHAPE_SPHERE] = &sphere_type, [SHAPE_BOX] = &box_type,
    [SHAPE_CAPSULE] = &capsule_type, [SHAPE_HULL] = &hull_type,     [SHAPE_RING] = &ring_type,
    [SHAPE_TERRAIN] = &terrain_type,
};

Mesh *mesh_create(void)
{
    Mesh *mesh = calloc(1, sizeof *mesh);
    if (mesh) mesh->references = 1;
    return mesh;
}

void shape_retain(const Shape *shape)
{
    if (shape->mesh) shape->mesh->references++;
}

void shape_release(Shape *shape)
{
    if (shape->mesh && --shape->mesh->references == 0) {
        hull_free(&shape->mesh->hull);
        free(shape->mesh->terrain.heights);
        free(shape->mesh);
    }
    shape->mesh = NULL;
}

void finish_fixed(Shape *shape, Bounds bounds, double inner_radius)
{
    shape->bounds = bounds;
    shape->bounding_radius = vlength(vmax(vabs(bounds.low), vabs(bounds.high)));
    shape->inner_radius = inner_radius;
}

bool shape_finish(Shape *shape)
{
    return shape_types[shape->kind]->finish(shape);
}

Inertia shape_inertia(const Shape *shape)
{
    const ShapeType *type = shape_types[shape->kind];
    return type->inertia ? type->inertia(shape) : (Inertia){{1, 1, 1}, QUAT_IDENTITY};
}

Bounds shape_bounds(const Shape *shape, Quat rot)
{
    if (shape->kind == SHAPE_SPHERE) return shape->bounds;
    Mat3 m = quat_matrix(rot), sizes = {vabs(m.x), vabs(m.y), vabs(m.z)};
    return bounds_around(mat_apply(&m, bounds_centre(shape->bounds)),
                         mat_apply(&sizes, vscale(bounds_size(shape->bounds), 0.5)));
}

void part_set_segment(Part *part, Vec3 from, Vec3 to, double radius)
{
    part->form = FORM_SEGMENT;
    part->count = 2;
    part->ends[0] = from;
    part->ends[1] = to;
    part->radius = radius;
    part->centre = vlerp(from, to, 0.5);
    part->bounding_radius = vdistance(from, to) / 2 + radius;
}

void part_set_hull(Part *part, const Hull *hull)
{
    part->form = FORM_HULL;
    part->hull = hull;
    part->count = hull->point_count;
    part->points = hull->points;
}

void shape_part(const Shape *shape, const Shape *other, int index, Part *part)
{
    part->form = FORM_POINT;
    part->is_box = false;
    part->count = 1;
    part->points = part->ends;
    part->hull = NULL;
    part->radius = part->ring = 0;
    part->centre = part->ends[0] = part->ends[1] = VEC_ZERO;
    part->bounding_radius = shape->bounding_radius;
    part->inner_radius = shape->inner_radius;
    shape_types[shape->kind]->part(shape, other, index, part);
}
