// Compounds: several shapes on one body. Each convex part of each is copied into the body's own axes.
#include "collide/shape_types.h"

/// Meets a member in its most general form.
static const Shape any_shape = {.kind = SHAPE_BOX};

static bool add_lump(Mesh *mesh, int index, const Part *part)
{
    const Member *member = &mesh->members.items[index];
    // A point would be at the body's centre, so a ball is a segment with no length.
    Lump lump = {index,
                 part->form == FORM_POINT ? FORM_SEGMENT : part->form,
                 .centre = vadd(member->pos, rotate(member->rot, part->centre)),
                 part->radius,
                 part->ring,
                 part->bounding_radius,
                 part->inner_radius};
    if (!array_reserve(&mesh->lumps, mesh->lumps.count + 1)) return false;
    if (part->hull && !hull_copy(&lump.hull, part->hull, member->pos, member->rot)) return false;
    Bounds bounds = bounds_of_points(lump.hull.points, lump.hull.point_count);
    for (int end = 0; end < 2 && !part->hull; end++) {
        lump.ends[end] = vadd(member->pos, rotate(member->rot, part->ends[end]));
        bounds = bounds_join(bounds, bounds_grow(bounds_around(lump.ends[end], VEC_ZERO), lump.radius + lump.ring));
    }
    mesh->lumps.items[mesh->lumps.count++] = lump;
    return mesh_add_part(mesh, bounds);
}

static bool add_member(Mesh *mesh, Member member)
{
    if (!array_push(&mesh->members, member)) return false;
    shape_retain(&member.shape);
    for (int i = 0; i < shape_part_count(&member.shape, &any_shape); i++) {
        Part part;
        shape_part(&member.shape, &any_shape, i, &part);
        if (!add_lump(mesh, mesh->members.count - 1, &part)) return false;
    }
    return true;
}

MeshResult shape_compound(Shape *shape, const Member *members, int count, Vec3 origin, int most_parts)
{
    double mass = 0;
    for (int i = 0; i < count; i++) mass += members[i].mass;
    shape->mesh = mesh_create();
    bool made = shape->mesh;
    for (int i = 0; made && i < count && shape->mesh->part_count <= most_parts; i++) {
        Member member = members[i];
        member.pos = vsub(member.pos, origin);
        member.mass /= mass;
        made = add_member(shape->mesh, member);
    }
    return mesh_outcome(shape, made, most_parts);
}

#define FOR_EACH_MEMBER(member, shape)                                                                                 \
    for (const Member *member = (shape)->mesh->members.items;                                                          \
         member < (shape)->mesh->members.items + (shape)->mesh->members.count; member++)

static bool finish_compound(Shape *shape)
{
    double thinnest = INFINITY, farthest = 0;
    shape->area = 0;
    FOR_EACH_MEMBER (member, shape) {
        thinnest = lesser(thinnest, member->shape.inner_radius);
        farthest = greater(farthest, vlength(member->pos) + member->shape.bounding_radius);
        shape->area += member->shape.area;
    }
    finish_fixed(shape, shape->mesh->bounds, thinnest);
    shape->bounding_radius = lesser(shape->bounding_radius, farthest);
    return true;
}

static MeshResult centre_compound(Shape *shape, const Shape *old, Vec3 *centre)
{
    *centre = VEC_ZERO;
    FOR_EACH_MEMBER (member, old) *centre = vmadd(*centre, member->pos, member->mass);
    return shape_compound(shape, old->mesh->members.items, old->mesh->members.count, *centre, MOST_LUMPS);
}

static double compound_volume(const Shape *shape)
{
    double volume = 0;
    FOR_EACH_MEMBER (member, shape) volume += shape_volume(&member->shape);
    return volume;
}

// Along a principal axis, the spread is half the sum of the moments less that axis's own.
static Inertia compound_inertia(const Shape *shape)
{
    Mat3 spread = {0};
    FOR_EACH_MEMBER (member, shape) {
        Inertia own = shape_inertia(&member->shape);
        Mat3 axes = quat_matrix(quat_mul(member->rot, own.axes));
        double half = (own.moments.x + own.moments.y + own.moments.z) / 2;
        mat_add_outer(&spread, member->pos, member->mass);
        mat_add_outer(&spread, axes.x, member->mass * (half - own.moments.x));
        mat_add_outer(&spread, axes.y, member->mass * (half - own.moments.y));
        mat_add_outer(&spread, axes.z, member->mass * (half - own.moments.z));
    }
    return inertia_from_spread(&spread);
}

static void lump_part(const Shape *shape, UNUSED const Shape *other, int index, Part *part)
{
    const Lump *lump = &shape->mesh->lumps.items[index];
    if (lump->form == FORM_HULL)
        part_set_hull(part, &lump->hull);
    else
        part_set_segment(part, lump->ends[0], lump->ends[1], lump->radius);
    const Member *member = &shape->mesh->members.items[lump->member];
    if (member->shape.kind == SHAPE_BOX) part->block = member;
    part->form = lump->form;
    part->ring = lump->ring;
    part->centre = lump->centre;
    part->bounding_radius = lump->bounding_radius;
    part->inner_radius = lump->inner_radius;
}

const Member *shape_member(const Shape *shape, const Shape *other, PartId id)
{
    if (shape->kind != SHAPE_COMPOUND) return NULL;
    return &shape->mesh->members.items[shape->mesh->lumps.items[shape_part_index(shape, other, id)].member];
}

const ShapeType compound_type = {.finish = finish_compound,
                                 .inertia = compound_inertia,
                                 .volume = compound_volume,
                                 .centre = centre_compound,
                                 .part = lump_part,
                                 PARTS_IN_TREE};
