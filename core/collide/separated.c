// Cheap proofs that two parts are apart.
#include "collide/boxes.h"
#include "collide/gjk.h"

/// Of boxes along the same axes, with these gaps along each: the square of their distance.
static inline double squared_distance(Vec3 gaps)
{
    Vec3 twice = vadd(gaps, vabs(gaps));
    return vdot(twice, twice) / 4;
}

static double between_boxes(Vec3 a, Vec3 b, const Placement *b_in_a, double enough, double rounding)
{
    double most = squared_distance(box_face_gaps(a, b, b_in_a));
    if (most > square(enough)) return sqrt(most);
    Placement a_in_b = placement_inverse(b_in_a);
    most = greater(squared_distance(box_face_gaps(b, a, &a_in_b)), most);
    if (most > square(enough)) return sqrt(most);
    UNROLLED (int j = 0; j < 3; j++) {
        Vec3 squares, gaps = vsub(box_edge_gaps(a, b, b_in_a, j, &squares), vec(rounding, rounding, rounding));
        UNROLLED (int i = 0; i < 3; i++) {
            double gap = vaxis(gaps, i), length = vaxis(squares, i);
            if (gap * fabs(gap) > most * length) most = square(gap) / length;
        }
    }
    return sqrt(most);
}

static double above_plane(const Solid *plane, const Solid *b, double enough)
{
    const Part *part = b->part;
    Vec3 shift = vsub(b->pos, plane->pos), up = mat_unapply(&b->rot, plane->rot.y);
    double height = vdot(plane->rot.y, shift) - 1e-14 * (vmost(vabs(shift)) + part->bounding_radius);
    if (part->is_box) return height - vdot(vabs(up), box_half(part));
    double rough = height + vdot(up, part->centre) - part->bounding_radius;
    return rough > enough ? rough : height + vdot(up, part_farthest(part, vneg(up))) - part->radius;
}

double least_distance(const Solid *a, const Solid *b, double enough)
{
    if (a->part->form < b->part->form) {
        const Solid *swap = a;
        a = b;
        b = swap;
    }
    const Part *first = a->part, *second = b->part;
    if (first->form == FORM_PLANE) return above_plane(a, b, enough);

    double radii = first->bounding_radius + second->bounding_radius, rounding = 1e-14 * (radii + enough);
    double rough = vdistance(solid_centre(b), solid_centre(a)) - radii - rounding;
    if (rough > enough || first->form == FORM_POINT) return rough;
    if (!first->hull) return separation_between(a, b).distance - rounding;

    double spare = second->radius + rounding;
    if (first->is_box && second->form == FORM_POINT)
        return sqrt(squared_distance(vsub(vabs(solid_from_world(a, b->pos)), box_half(first)))) - spare;
    Placement b_in_a = placement_between(a, b);
    if (first->is_box && second->is_box)
        return between_boxes(box_half(first), box_half(second), &b_in_a, enough + spare, rounding) - spare;
    return gjk_separated(first, second, &b_in_a, enough + spare + rounding) ? enough + rounding : rough;
}
