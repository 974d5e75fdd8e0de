// Cheap proofs that two parts are apart.
#include "collide/boxes.h"
#include "collide/gjk.h"

/// True if boxes along the same axes, with these gaps along each, are more than `distance` apart.
static inline bool gaps_exceed(Vec3 gaps, double distance)
{
    Vec3 twice = vadd(gaps, vabs(gaps));
    return vdot(twice, twice) > 4 * distance * distance;
}

static bool boxes_separated(Vec3 a, Vec3 b, const Placement *b_in_a, double distance, double rounding)
{
    if (gaps_exceed(box_face_gaps(a, b, b_in_a), distance)) return true;
    Placement a_in_b = placement_inverse(b_in_a);
    if (gaps_exceed(box_face_gaps(b, a, &a_in_b), distance)) return true;
    double excess = 0;
    UNROLLED (int j = 0; j < 3; j++) {
        Vec3 squares, gaps = vsub(box_edge_gaps(a, b, b_in_a, j, &squares), vec(rounding, rounding, rounding));
        excess = greater(excess, vmost(vmadd(vmul(gaps, vabs(gaps)), squares, -distance * distance)));
    }
    return excess > 0;
}

static bool above_plane(const Solid *plane, const Solid *b, double distance)
{
    const Part *part = b->part;
    Vec3 shift = vsub(b->pos, plane->pos), up = mat_unapply(&b->rot, plane->rot.y);
    double room = vdot(plane->rot.y, shift) - distance - 1e-14 * (vmost(vabs(shift)) + part->bounding_radius);
    if (part_is_box(part)) return room > vdot(vabs(up), box_half(part->hull));
    if (room + vdot(up, part->centre) > part->bounding_radius) return true;
    return room + vdot(up, part->points[part_support(part, vneg(up), -1)]) > part->radius;
}

static inline Vec3 solid_centre(const Solid *solid)
{
    return vzero(solid->part->centre) ? solid->pos : solid_to_world(solid, solid->part->centre);
}

bool separated_by(const Solid *a, const Solid *b, double distance)
{
    if (a->part->form < b->part->form) {
        const Solid *swap = a;
        a = b;
        b = swap;
    }
    const Part *first = a->part, *second = b->part;
    if (first->form == FORM_PLANE) return above_plane(a, b, distance);

    Vec3 across = vsub(solid_centre(b), solid_centre(a));
    double reach = first->bounding_radius + second->bounding_radius + distance, rounding = 1e-14 * reach;
    if (vdot(across, across) > square(reach + rounding)) return true;
    if (first->form == FORM_POINT) return false;
    if (!first->hull) return separation_between(a, b).distance > distance + rounding;

    double cores = distance + second->radius + rounding;
    if (first->hull->is_box && second->form == FORM_POINT)
        return gaps_exceed(vsub(vabs(solid_from_world(a, b->pos)), box_half(first->hull)), cores);
    Placement b_in_a = placement_between(a, b);
    if (first->hull->is_box && part_is_box(second))
        return boxes_separated(box_half(first->hull), box_half(second->hull), &b_in_a, cores, rounding);
    return gjk_separated(first, second, &b_in_a, cores);
}
