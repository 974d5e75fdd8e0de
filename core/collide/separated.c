// Cheap proofs that two parts are apart.
#include "collide/box_pair.h"
#include "collide/cylinder.h"
#include "collide/gjk.h"
#include "collide/prism_pair.h"

static double above_plane(const Solid *plane, const Solid *b, double enough)
{
    const Part *part = b->part;
    Vec3 shift = vsub(b->pos, plane->pos), up = mat_unapply(&b->rot, plane->rot.y);
    double height = vdot(plane->rot.y, shift) - 1e-14 * (vmost(vabs(shift)) + part->bounding_radius);
    if (part->is_box) return height - vdot(vabs(up), box_half(part));
    double rough = height + vdot(up, part->centre) - part->bounding_radius;
    return rough > enough ? rough : height + vdot(up, part_farthest(part, vneg(up))) - part->radius;
}

double least_distance(const Solid *a, const Solid *b, double useless, double enough)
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
    if (first->form == FORM_CYLINDER && second->form == FORM_CYLINDER)
        return greater(least_between_cylinders(a, b, enough + rounding) - rounding, rough);
    if (!first->hull) return separation_between(a, b).distance - rounding;

    double spare = second->radius + rounding;
    if (first->is_box && second->form == FORM_POINT)
        return sqrt(squared_distance(vsub(vabs(solid_from_world(a, b->pos)), box_half(first)))) - spare;
    BoxPair boxes;
    if (as_boxes(a, b, &boxes))
        return box_kernels()->least_distance(boxes.a, boxes.b, enough + spare, rounding) - spare;
    if (are_upright_prisms(a, b)) return greater(least_prism_distance(a, b, enough + spare) - spare, rough);
    Placement b_in_a = placement_between(a, b);
    double cores =
        gjk_least_distance(first, second, &b_in_a, useless + spare + rounding, enough + spare + 2 * rounding);
    return greater(cores - spare, rough);
}
