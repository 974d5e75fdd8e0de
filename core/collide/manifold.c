#include "collide/manifold.h"

#include "collide/box_pair.h"
#include "collide/cylinder.h"
#include "collide/features.h"
#include "collide/seam.h"

#include <string.h>

#define ALIGNED 0.9     // the cosine within which a face backs up a contact between edges
#define OVER_FACE 0.999 // that within which an edge bears as its face would
#define RIM 0.7         // and that with a sheet's normal below which a contact is with its rim
#define NEARER 1e-6     // rad: a tilt that chooses between level corners
// Tilts a direction by more than rounding does, so that the same one of several level corners is always the farthest.
#define TIE_BREAK ((Vec3){1e-13, 1.7e-13, 2.9e-13})

double manifold_closing(const Solid *a, const Solid *b, const Manifold *manifold, double margin)
{
    double fastest = -INFINITY;
    for (int i = 0; i < manifold->count; i++)
        if (manifold->points[i].distance <= manifold->distance + margin)
            fastest = greater(fastest, closing_speed(a, b, &manifold->points[i]));
    return fastest;
}

Vec3 manifold_middle(const Manifold *manifold, double margin)
{
    Vec3 sum = VEC_ZERO;
    double count = 0;
    for (const ManifoldPoint *gap = manifold->points; gap < manifold->points + manifold->count; gap++) {
        double counts = gap->distance <= manifold->distance + margin;
        sum = vmadd(sum, gap->point, counts);
        count += counts;
    }
    return vdiv(sum, count);
}

static void add_point(Manifold *manifold, Separation gap)
{
    if (manifold->count == MANIFOLD_POINTS) return;
    manifold_set(manifold, manifold->count++, &gap);
    manifold->distance = lesser(manifold->distance, gap.distance);
}

void manifold_remove(Manifold *manifold, int i)
{
    size_t later = (size_t)(--manifold->count - i);
    memmove(manifold->points + i, manifold->points + i + 1, later * sizeof *manifold->points);
    memmove(manifold->lines + i, manifold->lines + i + 1, later * sizeof *manifold->lines);
    manifold->distance = INFINITY;
    for (int k = 0; k < manifold->count; k++)
        manifold->distance = lesser(manifold->points[k].distance, manifold->distance);
}

/// Adds a point that backs up the first, unless one is already within `spacing` of it.
static void add_distinct(Manifold *manifold, Separation gap, double spacing)
{
    for (int i = 0; i < manifold->count; i++) {
        Vec3 across = vreject(vsub(gap.point, manifold->points[i].point), gap.normal);
        if (vdot(across, across) <= spacing * spacing) return;
    }
    add_point(manifold, gap);
}

/// The face of `solid` that faces most along `way`, and the cosine between them, which is -1 if it has no faces.
static inline int aligned_face(const Solid *solid, Vec3 way, double *cosine)
{
    const Hull *hull = solid->part->hull;
    *cosine = -1;
    if (solid->part->form == FORM_CYLINDER) {
        double along = vdot(cylinder_of(solid).axis, way);
        *cosine = fabs(along);
        return along < 0;
    }
    if (!hull) return 0;
    Vec3 own = mat_unapply(&solid->rot, way);
    int face = facing(solid->part, own);
    *cosine = solid->part->is_box ? vmost(vabs(own)) : vdot(hull->faces[face].normal, own);
    return face;
}

/// Where edges cross at a shallow tilt, the rest of the nearer face is about to land too.
static void back_up_with_face(const Solid *a, const Solid *b, const Separation *gap, double slop, Manifold *manifold)
{
    double cosine_a, cosine_b;
    int face_a = aligned_face(a, gap->normal, &cosine_a), face_b = aligned_face(b, vneg(gap->normal), &cosine_b);
    double spacing =
        0.05 * lesser(a->part->inner_radius, b->part->inner_radius) + (a->part->radius + b->part->radius) / 2;
    if (cosine_a >= greater(cosine_b, ALIGNED))
        clip_to_face(&(FaceContact){a, b, face_a, false, slop, spacing}, manifold);
    else if (cosine_b >= ALIGNED)
        clip_to_face(&(FaceContact){b, a, face_b, true, slop, spacing}, manifold);
}

/// Of the edges at the hull's farthest corner along `way`, finds the one that a capsule lies along. False for none, or
/// if it lies as on a face: that edge may be an inner one, and its far points would push the capsule aside.
static bool find_edge_along(const Solid *solid, Vec3 way, const Vec3 core[2], Vec3 ends[2])
{
    const Hull *hull = solid->part->hull;
    const Edge *best = NULL;
    double squareness;
    aligned_face(solid, way, &squareness);
    if (squareness > OVER_FACE) return false;
    Vec3 aside = vunit(vsub(vlerp(core[0], core[1], 0.5), solid_centre(solid)));
    int corner = solid_support(solid, vmadd(way, aside, NEARER));
    Vec3 axis = mat_unapply(&solid->rot, vunit(vsub(core[1], core[0])));
    double most = ALIGNED;
    for (const Edge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++) {
        if (edge->tail != corner && edge->head != corner) continue;
        double cosine = fabs(vdot(axis, vunit(vsub(hull->points[edge->head], hull->points[edge->tail]))));
        if (cosine > most) most = cosine, best = edge;
    }
    if (best) edge_in_world(solid, best, ends);
    return best;
}

/// A capsule that lies along another, or along an edge, touches at both ends of their overlap.
static void back_up_with_ends(const Solid *a, const Solid *b, Vec3 normal, Manifold *manifold)
{
    const Solid *solids[] = {a, b};
    Vec3 ends[2][2];
    for (int i = 0; i < 4; i++)
        if (!solids[i / 2]->part->hull)
            ends[i / 2][i % 2] = solid_to_world(solids[i / 2], solids[i / 2]->part->ends[i % 2]);
    for (int i = 0; i < 2; i++)
        if (solids[i]->part->hull && !find_edge_along(solids[i], i ? vneg(normal) : normal, ends[!i], ends[i])) return;
    for (int i = 0; i < 4; i++) {
        const Solid *long_one = solids[i / 2], *other = solids[1 - i / 2];
        Vec3 from = ends[i / 2][0], axis = vsub(ends[i / 2][1], from), tip = ends[1 - i / 2][i % 2];
        double length = vdot(axis, axis), along = length > 0 ? clamp(vdot(vsub(tip, from), axis) / length, 0, 1) : 0;
        Vec3 foot = vmadd(from, axis, along), across = vsub(tip, foot), way = i / 2 ? vneg(normal) : normal;
        double rise = vdot(across, way);
        if (rise * fabs(rise) < square(ALIGNED) * vdot(across, across)) continue;
        Separation gap = separation_across(long_one, foot, other, tip, way);
        if (along > 0 && along < 1) gap.line_a = vunit(axis);
        double radius = other->part->hull ? long_one->part->radius : other->part->radius;
        add_distinct(manifold, i / 2 ? separation_flip(gap) : gap, 0.1 * radius);
    }
}

/// So does a cylinder that lies along an edge, or along another.
static void back_up_along_side(const Solid *a, const Solid *b, Vec3 normal, Manifold *manifold)
{
    bool flip = a->part->form != FORM_CYLINDER;
    Separation gaps[2];
    int count = flip ? gaps_along_cylinder(b, a, vneg(normal), gaps) : gaps_along_cylinder(a, b, normal, gaps);
    double spacing = 0.1 * lesser(a->part->inner_radius, b->part->inner_radius);
    for (int i = 0; i < count; i++) add_distinct(manifold, flip ? separation_flip(gaps[i]) : gaps[i], spacing);
}

/// A ball too big for a ring settles on all of it; three points stand for that.
static void back_up_round_ring(const Solid *ring, const Solid *ball, bool flip, Manifold *manifold)
{
    Vec3 own = solid_from_world(ring, ball->pos), outward = vunit_or(vec(own.x, 0, own.z), vec(1, 0, 0));
    for (int third = 1; third <= 2; third++) {
        Vec3 on_ring = solid_to_world(ring, rotate(quat_about(VEC_UP, 120 * third), vscale(outward, ring->part->ring)));
        Separation gap = separation_across(ring, on_ring, ball, ball->pos, ring->rot.y);
        add_point(manifold, flip ? separation_flip(gap) : gap);
    }
}

/// How long a contact at a point or an edge keeps its direction, if the manifold is timed.
static inline double rounding_time(const Solid *a, const Solid *b, const Separation *gap, const Manifold *manifold)
{
    if (!manifold->is_timed) return INFINITY;
    double own = rolling_radius(a, gap->normal), its = rolling_radius(b, gap->normal);
    double size = own + its > 0 ? own + its : lesser(a->part->bounding_radius, b->part->bounding_radius);
    Vec3 on_a = vmadd(gap->point, gap->normal, -own), on_b = vmadd(gap->point, gap->normal, its);
    Vec3 drift = vsub(solid_velocity(b, on_b), solid_velocity(a, on_a));
    return 0.05 * (size + greater(0, gap->distance)) / vlength(vreject(drift, gap->normal));
}

/// True if the gap alone is the manifold: for a ball, unless it is over a hull's face or on a ring.
static inline bool is_lone_point(const Solid *a, const Solid *b, const Separation *gap)
{
    if (a->part->form != FORM_POINT && b->part->form != FORM_POINT) return false;
    Form other = a->part->form == FORM_POINT ? b->part->form : a->part->form;
    return other == FORM_PLANE || (gap->nearest == NEAR_LINES && other != FORM_RING);
}

static inline void set_lone_point(Manifold *manifold, Separation gap, double lasts)
{
    manifold->count = 1;
    manifold_set(manifold, 0, &gap);
    manifold->distance = gap.distance;
    manifold->lasts = lesser(lasts, INFINITY); // never NaN
}

static void find_points(const Solid *a, const Solid *b, const Separation *gap, double slop, Manifold *manifold)
{
    manifold->count = 0;
    manifold->distance = manifold->lasts = INFINITY;
    Form least = a->part->form < b->part->form ? a->part->form : b->part->form;
    if (gap->nearest == NEAR_FACE_OF_A) clip_to_face(&(FaceContact){a, b, gap->face, false, slop, slop / 16}, manifold);
    if (gap->nearest == NEAR_FACE_OF_B) clip_to_face(&(FaceContact){b, a, gap->face, true, slop, slop / 16}, manifold);
    if (manifold->count == 0 || (manifold->distance > gap->distance + slop && gap->distance < slop)) {
        Separation witness = *gap;
        if (gap->nearest != NEAR_LINES && least >= FORM_HULL) { // the deepest corner of a big hull may be far away
            const Solid *small = a->part->bounding_radius < b->part->bounding_radius ? a : b,
                        *deep = gap->nearest == NEAR_FACE_OF_A ? b : a;
            if (deep->part->form == FORM_CYLINDER && rolling_radius(deep, gap->normal) > 0) small = deep;
            Vec3 way = small == a ? gap->normal : vneg(gap->normal);
            Vec3 own = vsub(mat_unapply(&small->rot, way), TIE_BREAK);
            Vec3 corner = solid_to_world(small, part_farthest(small->part, own));
            witness.point = vmadd(corner, way, gap->distance / 2);
        }
        add_point(manifold, witness);
        manifold->lasts = lesser(manifold->lasts, rounding_time(a, b, &witness, manifold));
    }
    if (gap->nearest != NEAR_LINES) return;
    bool has_cylinder = a->part->form == FORM_CYLINDER || b->part->form == FORM_CYLINDER;
    if (has_cylinder) back_up_along_side(a, b, gap->normal, manifold);
    if (a->part->form == FORM_RING)
        back_up_round_ring(a, b, false, manifold);
    else if (b->part->form == FORM_RING)
        back_up_round_ring(b, a, true, manifold);
    else if (a->part->hull || b->part->hull || has_cylinder)
        back_up_with_face(a, b, gap, slop, manifold);
    if (least == FORM_SEGMENT && (a->part->form == b->part->form || a->part->hull || b->part->hull))
        back_up_with_ends(a, b, gap->normal, manifold);
}

void manifold_from_separation(const Solid *a, const Solid *b, const Separation *gap, double slop, Manifold *manifold)
{
    if (!is_lone_point(a, b, gap)) {
        find_points(a, b, gap, slop, manifold);
        return;
    }
    set_lone_point(manifold, *gap, gap->nearest == NEAR_LINES ? rounding_time(a, b, gap, manifold) : INFINITY);
}

// The commonest pairs in a heap have short cuts, which give what the general path would. Each needs its ball or box to
// be thicker than the slop. With `flip`, the first solid is the manifold's b.

static void box_on_plane(const Solid *plane, const Solid *box, bool flip, Manifold *manifold)
{
    Vec3 up = plane->rot.y, own = mat_unapply(&box->rot, up), normal = flip ? vneg(up) : up;
    const int *corners = box_faces[facing(box->part, vneg(own))];
    double height = vdot(up, vsub(box->pos, plane->pos)), least = INFINITY;
    Nearest nearest = flip ? NEAR_FACE_OF_B : NEAR_FACE_OF_A;
    UNROLLED (int k = 0; k < 4; k++) {
        Vec3 corner = box->part->points[corners[k]];
        double distance = height + vdot(own, corner);
        Vec3 point = vmadd(solid_to_world(box, corner), up, -distance / 2);
        manifold->points[k] = (ManifoldPoint){distance, normal, point, nearest};
        least = lesser(least, distance);
    }
    manifold->count = 4;
    manifold->distance = least;
    manifold->lasts = INFINITY;
}

/// False, with nothing done, if the ball's centre is not straight over a face: only then can there be a seam.
static bool ball_over_box(const Solid *box, const Solid *ball, bool flip, Manifold *manifold)
{
    Vec3 own = solid_from_world(box, ball->pos), half = box_half(box->part), gaps = vsub(vabs(own), half);
    if ((gaps.x > 0) + (gaps.y > 0) + (gaps.z > 0) != 1) return false;
    Separation gap = box_face_to_ball(box, ball, own, gaps);
    set_lone_point(manifold, flip ? separation_flip(gap) : gap, INFINITY);
    if (!manifold->is_timed) return true;
    Vec3 drift = mat_unapply(&box->rot, vsub(ball->vel, solid_velocity(box, ball->pos)));
    double spare = overrun(box, ball);
    UNROLLED (int i = 0; i < 3; i++) {
        double time = time_within(vaxis(half, i) + spare, vaxis(own, i), vaxis(drift, i));
        manifold->lasts = lesser(vaxis(gaps, i) > 0 ? INFINITY : time, manifold->lasts);
    }
    return true;
}

static inline bool took_short_cut(const Solid *a, const Solid *b, double slop, Manifold *manifold)
{
    bool flip = a->part->form < b->part->form;
    const Solid *first = flip ? b : a, *second = flip ? a : b;
    if (first->part->form == FORM_POINT) {
        Separation gap = across_points(a, a->pos, b, b->pos, VEC_UP);
        set_lone_point(manifold, gap, rounding_time(a, b, &gap, manifold));
        return true;
    }
    if (second->part->inner_radius <= slop) return false;
    if (first->part->form == FORM_PLANE && second->part->is_box) {
        box_on_plane(first, second, flip, manifold);
        return true;
    }
    return second->part->form == FORM_POINT && first->part->is_box && ball_over_box(first, second, flip, manifold);
}

/// The gap from the face of `large` that the centre of `small` is highest above.
static Separation from_side_of_centre(const Solid *large, const Solid *small)
{
    const Hull *hull = large->part->hull;
    Vec3 centre = solid_from_world(large, solid_centre(small));
    int best = 0;
    for (int f = 1; f < hull->face_count; f++)
        if (height_above(&hull->faces[f], centre) > height_above(&hull->faces[best], centre)) best = f;
    return separation_from_face(large, best, small);
}

/// For a long end that has swung through a thin wall, the shortest way out is onward. It must go back.
static Separation keep_to_own_side(const Solid *a, const Solid *b, Separation gap)
{
    bool flip = a->part->bounding_radius < b->part->bounding_radius;
    const Solid *large = flip ? b : a, *small = flip ? a : b;
    Vec3 across = vsub(solid_centre(b), solid_centre(a));
    if (!large->part->hull || small->part->form == FORM_RING || vdot(gap.normal, across) >= 0) return gap;
    gap = from_side_of_centre(large, small);
    return flip ? separation_flip(gap) : gap;
}

/// A sheet's rim is no wall to what is level with its broad side. With `flip`, the sheet is the gap's b.
static Separation keep_off_rim(const Solid *sheet, const Solid *other, bool flip, double slop, Separation gap)
{
    if (gap.distance > slop && other->part->hull) return gap; // its witness would be a corner of the sheet
    int face = vdot(sheet->part->hull->faces[0].normal,
                    vsub(solid_from_world(sheet, solid_centre(other)), sheet->part->centre)) < 0;
    if (fabs(vdot(mat_apply(&sheet->rot, sheet->part->hull->faces[face].normal), gap.normal)) > RIM) return gap;
    Separation broad = separation_from_face(sheet, face, other);
    if (broad.distance < lesser(gap.distance, 0) - slop) return gap;
    return flip ? separation_flip(broad) : broad;
}

void manifold_sliding(const Solid *a, const Solid *b, double slop, double seconds, Manifold *manifold)
{
    if (took_short_cut(a, b, slop, manifold)) return;
    Separation gap = separation_favouring_faces(a, b, slop / 8);
    if (gap.distance < -slop && !are_boxes(a, b)) gap = keep_to_own_side(a, b, gap);
    bool nears = isinf(seconds) || gap.distance <= slop;
    if (a->part->is_sheet && nears) gap = keep_off_rim(a, b, false, slop, gap);
    if (b->part->is_sheet && nears) gap = keep_off_rim(b, a, true, slop, gap);
    manifold_from_separation(a, b, &gap, slop, manifold);
    bool has_faces = a->part->hull || b->part->hull || a->part->form == FORM_CYLINDER || b->part->form == FORM_CYLINDER;
    if (has_faces && a->part->form != FORM_PLANE && b->part->form != FORM_PLANE)
        cross_seam(a, b, slop, seconds, manifold);
}

static inline Vec3 turned(const Move *move, Vec3 way)
{
    return move->turns ? mat_apply(&move->turn, way) : way;
}

static inline Vec3 moved(const Move *move, Vec3 point)
{
    return vadd(move->to, turned(move, vsub(point, move->from)));
}

double manifold_gap_after(const Manifold *manifold, int i, const double radii[2], const Move moves[2])
{
    const ManifoldPoint *gap = &manifold->points[i];
    const Move *a = &moves[0], *b = &moves[1];
    Vec3 on_a = moved(a, vmadd(gap->point, gap->normal, -(radii[0] + gap->distance / 2)));
    Vec3 on_b = moved(b, vmadd(gap->point, gap->normal, radii[1] + gap->distance / 2));
    Vec3 across = vsub(on_b, on_a), normal;
    if (gap->nearest != NEAR_LINES) {
        normal = turned(gap->nearest == NEAR_FACE_OF_A ? a : b, gap->normal);
    } else {
        Vec3 line_a = gap->has_lines ? turned(a, manifold->lines[i][0]) : VEC_ZERO,
             line_b = gap->has_lines ? turned(b, manifold->lines[i][1]) : VEC_ZERO,
             square_to_both = vcross(line_a, line_b);
        normal = vlength(square_to_both) > 0.1 ? square_to_both : vreject(across, vzero(line_a) ? line_b : line_a);
        normal = vunit(vdot(normal, gap->normal) < 0 ? vneg(normal) : normal);
        if (vdot(normal, gap->normal) < 0.9) normal = gap->normal;
    }
    return vdot(normal, across) - radii[0] - radii[1];
}
