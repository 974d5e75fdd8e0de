#include "collide/shape_types.h"

const ShapeType *const shape_types[SHAPE_KINDS] = {
    [SHAPE_GROUND] = &ground_type,   [SHAPE_SPHERE] = &sphere_type,     [SHAPE_BOX] = &box_type,
    [SHAPE_CAPSULE] = &capsule_type, [SHAPE_HULL] = &hull_type,         [SHAPE_RING] = &ring_type,
    [SHAPE_TERRAIN] = &terrain_type, [SHAPE_CYLINDER] = &cylinder_type, [SHAPE_POLYGON] = &polygon_type,
    [SHAPE_CHAIN] = &chain_type,     [SHAPE_MESH] = &mesh_type,         [SHAPE_COMPOUND] = &compound_type,
};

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

double shape_volume(const Shape *shape)
{
    return shape_types[shape->kind]->volume ? shape_types[shape->kind]->volume(shape) : 0;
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

void slab_build(Slab *slab, const Vec3 *outline, int count, double half)
{
    hull_slab(&slab->prism, outline, count, half);
    double farthest = 0;
    slab->centre = VEC_ZERO;
    for (int i = 0; i < count; i++) slab->centre = vmadd(slab->centre, outline[i], 1.0 / count);
    for (int i = 0; i < count; i++)
        farthest = greater(farthest, vdot(vsub(outline[i], slab->centre), vsub(outline[i], slab->centre)));
    slab->bounding_radius = (1 + 1e-12) * sqrt(farthest + square(half));
}

void part_set_slab(Part *part, const Slab *slab)
{
    part_set_hull(part, &slab->prism.hull);
    part->centre = slab->centre;
    part->bounding_radius = slab->bounding_radius;
}

static int rank_of(const Shape *shape)
{
    return shape->kind == SHAPE_TERRAIN ? 3 : shape->kind == SHAPE_RING ? 2 : shape->kind != SHAPE_COMPOUND;
}

bool shape_leads(const Shape *shape, const Shape *other)
{
    if (rank_of(shape) != rank_of(other)) return rank_of(shape) > rank_of(other);
    return shape->mesh && shape->mesh->serial < other->mesh->serial;
}

int shape_part_index(const Shape *shape, const Shape *other, PartId id)
{
    if (id == 0 || !shape_is_compound(shape, other)) return 0;
    if (!shape_is_compound(other, shape)) return (int)id;
    return (int)(shape_leads(shape, other) ? id >> FOLLOWER_BITS : id & ((1 << FOLLOWER_BITS) - 1));
}

inline void shape_part_at(const Shape *shape, const Shape *other, int index, Part *part)
{
    part->form = FORM_POINT;
    part->is_box = part->is_sheet = false;
    part->count = 1;
    part->points = part->ends;
    part->hull = NULL;
    part->block = NULL;
    part->radius = part->ring = part->half_depth = 0;
    part->centre = part->ends[0] = part->ends[1] = VEC_ZERO;
    part->bounding_radius = shape->bounding_radius;
    part->inner_radius = shape->inner_radius;
    shape_types[shape->kind]->part(shape, other, index, part);
}

void shape_part(const Shape *shape, const Shape *other, PartId id, Part *part)
{
    shape_part_at(shape, other, shape_part_index(shape, other, id), part);
}

double part_core_radius(const Part *part)
{
    if (!part->hull || part->is_box) return part->inner_radius;
    return -height_above_hull(part->hull, part->centre);
}

Vec3 shape_centre(Shape *shape)
{
    Vec3 centre = VEC_ZERO;
    Shape old = *shape;
    if (!shape_types[shape->kind]->centre) return centre;
    if (shape_types[shape->kind]->centre(shape, &old, &centre) == MESH_OK) shape_finish(shape);
    shape_release(&old);
    return centre;
}
