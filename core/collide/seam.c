#include "collide/seam.h"

#include "collide/box_pair.h"
#include "collide/cylinder.h"
#include "collide/features.h"

#define LEVEL 0.02 // of the closing speed: a body that closes on a face no faster is sliding along it
#define ALIKE 1e-3 // rad: an approach is no gentler on one face than another, if its angles to them differ by less
#define SQUARE_ENOUGH 0.5 // the cosine below which two faces part a pair in different ways

/// A search for the face that a body, sliding over a seam, closes on most gently.
typedef struct Seam {
    double slop;     ///< m: the deepest that the body may be under such a face
    double fastest;  ///< m/s: the fastest that it may close on it
    double gentlest; ///< m/s: the speed to beat
    bool found;
    Separation gap;
} Seam;

static inline bool is_gentler(const Seam *seam, double speed)
{
    return speed < seam->gentlest && speed <= seam->fastest;
}

/// `speed` is how fast the parts close along the face's normal. With `flip`, the owner is the manifold's b.
static void try_face(Seam *seam, const Solid *owner, int face, const Solid *other, bool flip, double speed)
{
    Separation gap = separation_from_face(owner, face, other);
    if (gap.distance < -seam->slop) return;
    seam->gap = flip ? separation_flip(gap) : gap;
    seam->gentlest = speed;
    seam->found = true;
}

/// `approach` is the owner's velocity relative to the other, and `normal` points toward the other.
static void try_faces(Seam *seam, const Solid *owner, const Solid *other, bool flip, Vec3 approach, Vec3 normal)
{
    const Hull *hull = owner->part->hull;
    const Part *part = other->part;
    for (int f = 0; f < 2 && owner->part->form == FORM_CYLINDER; f++) {
        double speed = vdot(approach, mat_apply(&owner->rot, part_face(owner->part, f).normal));
        if (is_gentler(seam, speed)) try_face(seam, owner, f, other, flip, speed);
    }
    if (!hull) return;
    double floor = part->radius - seam->slop -
                   1e-12 * (owner->part->bounding_radius + part->bounding_radius + vmost(vabs(owner->pos)));
    if (owner->part->is_box && (part->form == FORM_POINT || part->is_box)) {
        Vec3 shift = solid_from_world(owner, other->pos),
             needed = vadd(box_half(owner->part), vec(floor, floor, floor));
        if (part->hull) {
            Placement placement = placement_between(owner, other);
            needed = vadd(needed, box_extent(box_half(part), &placement));
        }
        unsigned clear = 0;
        UNROLLED (int f = 0; f < 6; f++)
            clear |= (unsigned)((f & 1 ? -1 : 1) * vaxis(shift, f / 2) >= vaxis(needed, f / 2)) << f;
        for (; clear; clear &= clear - 1) {
            int f = __builtin_ctz(clear);
            double speed = vdot(approach, box_normal(&owner->rot, f));
            if (is_gentler(seam, speed)) try_face(seam, owner, f, other, flip, speed);
        }
        return;
    }
    // Any one point of the other that is too deep under a face rules that face out. Two are kept: the nearest to the
    // owner, and the one that ruled out the last face.
    Placement placement = placement_between(owner, other);
    int deepest = solid_support(other, vneg(normal));
    Vec3 nearest = placement_apply(&placement, part->points[deepest]), last = nearest,
         own = mat_unapply(&owner->rot, approach);
    for (int f = 0; f < hull->face_count; f++) {
        const Face *face = &hull->faces[f];
        if (f == 2 && owner->part->is_sheet) floor += 2 * seam->slop; // or a body could slip between two rims
        if (lesser(height_above(face, nearest), height_above(face, last)) < floor) continue;
        double speed = vdot(own, face->normal);
        if (!is_gentler(seam, speed)) continue;
        deepest = part_support(part, vneg(mat_unapply(&placement.turn, face->normal)), deepest);
        last = placement_apply(&placement, part->points[deepest]);
        if (height_above(face, last) >= floor) try_face(seam, owner, f, other, flip, speed);
    }
}

/// Tries the faces of both parts. `approach` is a's velocity relative to b, and `normal` points toward b.
static inline void search_seam(Seam *seam, const Solid *a, const Solid *b, Vec3 approach, Vec3 normal)
{
    BoxPair boxes;
    if (as_boxes(a, b, &boxes) &&
        !box_kernels()->may_pass(boxes.a, boxes.b, 1.01 * seam->slop, &approach, seam->fastest))
        return;
    try_faces(seam, a, b, false, approach, normal);
    try_faces(seam, b, a, true, vneg(approach), vneg(normal));
}

Vec3 surface_velocity(const Solid *solid, Vec3 point)
{
    const Part *part = solid->part;
    if (part->form == FORM_POINT) return solid->vel;
    if (part->form != FORM_SEGMENT && part->form != FORM_CYLINDER) return solid_velocity(solid, point);
    Vec3 end = solid_to_world(solid, part->ends[0]), axis = vunit(vsub(solid_to_world(solid, part->ends[1]), end));
    return vadd(solid_velocity(solid, end), vcross(vzero(axis) ? axis : vreject(solid->spin, axis), vsub(point, end)));
}

void cross_seam(const Solid *a, const Solid *b, double slop, double seconds, Manifold *manifold)
{
    const ManifoldPoint *nearest = manifold->points;
    bool is_over_edge = nearest->nearest == NEAR_LINES && nearest->distance <= manifold->distance + slop;
    while (!is_over_edge && nearest->distance > manifold->distance) nearest++;
    Vec3 point = is_over_edge ? nearest->point : manifold_middle(manifold, 1e-6 * slop);
    Vec3 approach = vsub(surface_velocity(a, point), surface_velocity(b, point));
    double closing = vdot(approach, nearest->normal);
    for (int i = 0; manifold->count == 2 && i < 2; i++) { // an edge that turns may close at one end only
        const ManifoldPoint *end = &manifold->points[i];
        Vec3 own = vsub(surface_velocity(a, end->point), surface_velocity(b, end->point));
        if (closing > 1e-6 || end->distance > slop || vdot(own, end->normal) <= 1e-6) continue;
        approach = own, closing = vdot(own, end->normal);
    }
    double too_fast = closing - greater(manifold->distance - slop, 0) / seconds;
    if (closing <= 1e-6 || too_fast <= 0) return;

    Seam seam;
    seam.slop = slop;
    seam.fastest = greater(too_fast / 2, LEVEL * closing);
    seam.gentlest = closing - (nearest->nearest == NEAR_LINES ? 1e-6 : ALIKE) * vlength(approach);
    seam.found = false;
    search_seam(&seam, a, b, approach, nearest->normal);
    if (seam.found) manifold_from_separation(a, b, &seam.gap, slop, manifold);
}

static bool has_sharp_edges(const Part *part)
{
    return part->hull || part->form == FORM_CYLINDER;
}

bool skims_past(const Solid *a, const Solid *b, double depth, Vec3 normal, double closing)
{
    double radius = rolling_radius(a, normal) + rolling_radius(b, normal);
    return radius > 0 && square(closing) * radius < 2 * depth * square(vdistance(a->vel, b->vel));
}

bool slips_past(const Solid *a, const Solid *b, double slop, double fastest, Separation *gap)
{
    if (!has_sharp_edges(a->part) || !has_sharp_edges(b->part)) return false;
    Seam seam = {slop, fastest, INFINITY};
    search_seam(&seam, a, b, vsub(surface_velocity(a, gap->point), surface_velocity(b, gap->point)), gap->normal);
    if (!seam.found || vdot(seam.gap.normal, gap->normal) > SQUARE_ENOUGH) return false;
    *gap = seam.gap;
    return true;
}

void take_gentlest_face(const Solid *a, const Solid *b, double slop, Manifold *manifold)
{
    if (a->part->form != FORM_HULL || b->part->form != FORM_HULL) return;
    Vec3 place = manifold_middle(manifold, slop), normal = manifold->points[0].normal,
         approach = vsub(solid_velocity(a, place), solid_velocity(b, place));
    Seam of_a = {slop, INFINITY, INFINITY}, of_b = of_a;
    try_faces(&of_a, a, b, false, approach, normal);
    try_faces(&of_b, b, a, true, vneg(approach), vneg(normal));
    const Seam *best = of_b.gentlest < of_a.gentlest ? &of_b : &of_a;
    if (!best->found) return;
    if (!vzero(vsub(best->gap.normal, normal))) manifold_from_separation(a, b, &best->gap, slop, manifold);
    double angle = vdistance(of_a.gap.normal, of_b.gap.normal);
    if (!(fabs(of_a.gentlest - of_b.gentlest) < ALIKE * angle * vlength(approach))) return;
    for (int i = 0; i < manifold->count; i++)
        manifold->points[i].normal = vunit(vadd(of_a.gap.normal, of_b.gap.normal));
}

double closing_past_corners(const Solid *a, const Solid *b, double slop, const Manifold *manifold, double closing)
{
    if (!has_sharp_edges(a->part) || !has_sharp_edges(b->part)) return INFINITY;
    Vec3 normal = manifold->points[0].normal;
    Seam seam;
    seam.slop = slop;
    seam.fastest = seam.gentlest = SQUARE_ENOUGH;
    seam.found = false;
    search_seam(&seam, a, b, normal, normal);
    if (!seam.found || seam.gap.distance > slop) return INFINITY;
    return lesser(closing_speed(a, b, &(ManifoldPoint){.normal = seam.gap.normal, manifold->points[0].point}), closing);
}
