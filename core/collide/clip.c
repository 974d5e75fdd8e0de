// Sutherland-Hodgman clipping. It works in the face's own axes: x and y lie in the face, and z is its normal.
#include "collide/clip.h"

#include "collide/box_pair.h"
#include "collide/cylinder.h"
#include "collide/lens.h"

#define END_SIDES 24 // of the polygon that stands for a cylinder's end, as a face
#define END_POINTS 6 // and as what meets a face, beside its deepest point
#define MOST_CORNERS (2 * HULL_MAX_POINTS)

/// A side of a face, whose inside has x·p.x + y·p.y <= offset.
typedef struct Side {
    double x, y, offset;
} Side;

typedef struct Polygon {
    int count;
    Vec3 *points;
} Polygon;

static inline double along_side(Side side, Vec3 point)
{
    return side.x * point.x + side.y * point.y;
}

/// Anticlockwise from the bottom, as a box's corners go.
static inline Side rectangle_side(int k, double offset)
{
    return (Side){(k == 1) - (k == 3), (k == 2) - (k == 0), offset};
}

/// The way to corner `k` of the polygon that stands for a cylinder's end.
static inline Vec3 end_corner(int k)
{
    static const double cosines[] = {
        1, 0.9659258262890683, 0.8660254037844386, 0.7071067811865476, 0.5, 0.25881904510252074, 0};
    _Static_assert(4 * (sizeof cosines / sizeof *cosines - 1) == END_SIDES, "they span a quarter turn");
    int quarter = END_SIDES / 4;
    Vec3 way = {cosines[k % quarter], cosines[quarter - k % quarter], 0};
    if (k / quarter % 2) way = vec(-way.y, way.x, 0);
    return k < 2 * quarter ? way : vneg(way);
}

static int end_outline(const Solid *solid, int index, Mat3 *axes, Side *sides)
{
    const Part *part = solid->part;
    Vec3 normal = part_face(part, index).normal, x = vperpendicular(normal), y = vcross(normal, x);
    *axes = (Mat3){mat_apply(&solid->rot, x), mat_apply(&solid->rot, y), mat_apply(&solid->rot, normal)};
    for (int k = 0; k < END_SIDES; k++) {
        Vec3 way = end_corner(k);
        double middle = way.x * vdot(part->centre, x) + way.y * vdot(part->centre, y);
        sides[k] = (Side){way.x, way.y, middle + part->ring * cos(PI / END_SIDES)};
    }
    return END_SIDES;
}

/// A cylinder that lies meets a face along a line. One that stands does so at points that are fixed on its rim, and at
/// the deepest. `down` is in its axes.
static int incident_cylinder(const Part *part, Vec3 down, Vec3 *points)
{
    Vec3 axis = part_axis(part), end = part->ends[vdot(axis, down) > 0], out = vsub(part_farthest(part, down), end);
    if (fabs(vdot(axis, down)) < SIDEWAYS) {
        for (int k = 0; k < 2; k++) points[k] = vadd(part->ends[k], out);
        return 2;
    }
    Vec3 x = vperpendicular(axis), y = vcross(axis, x);
    double place = END_POINTS * (1 + atan2(vdot(out, y), vdot(out, x)) / (2 * PI));
    int count = 0;
    for (int k = 0; k < END_POINTS; k++) {
        Vec3 way = end_corner(k * (END_SIDES / END_POINTS));
        points[count++] = vmadd(vmadd(end, x, part->ring * way.x), y, part->ring * way.y);
        if (k == (int)place % END_POINTS && vlength(vcross(axis, down)) > 1e-6) points[count++] = vadd(end, out);
    }
    return count;
}

/// Sets the face's axes, in the world, and its sides in the order of its corners. Returns how many sides it has.
static inline int face_outline(const Solid *solid, int index, Mat3 *axes, Side *sides)
{
    const Hull *hull = solid->part->hull;
    if (solid->part->is_box) {
        int x = box_face_axes[index][0], y = box_face_axes[index][1];
        const double halves[] = {box_half(solid->part).x, box_half(solid->part).y, box_half(solid->part).z};
        *axes = (Mat3){box_axis(&solid->rot, x), box_axis(&solid->rot, y), box_normal(&solid->rot, index)};
        UNROLLED (int k = 0; k < 4; k++) sides[k] = rectangle_side(k, halves[k & 1 ? x : y]);
        return 4;
    }
    if (solid->part->form == FORM_CYLINDER) return end_outline(solid, index, axes, sides);
    if (!hull) {
        *axes = (Mat3){solid->rot.z, solid->rot.x, solid->rot.y};
        return 0;
    }
    const Face *face = &hull->faces[index];
    Vec3 x = vperpendicular(face->normal), y = vcross(face->normal, x);
    *axes = (Mat3){mat_apply(&solid->rot, x), mat_apply(&solid->rot, y), mat_apply(&solid->rot, face->normal)};
    for (int k = 0; k < face->count; k++) {
        Vec3 corner = hull_corner(hull, face, k), run = vsub(hull_corner(hull, face, k + 1), corner);
        Vec3 outward = vunit(vec(vdot(run, y), -vdot(run, x), 0));
        sides[k] = (Side){outward.x, outward.y, outward.x * vdot(corner, x) + outward.y * vdot(corner, y)};
    }
    return face->count;
}

/// The side of `solid` that meets a face, which has these axes about `origin`. Returns how many corners it has.
static inline int incident_side(const Solid *solid, Vec3 origin, const Mat3 *axes, Vec3 *points)
{
    const Part *part = solid->part;
    Vec3 shift = mat_unapply(axes, vsub(solid->pos, origin));
    if (part->form == FORM_POINT) {
        points[0] = shift;
        return 1;
    }
    Placement placement = {
        {mat_unapply(axes, solid->rot.x), mat_unapply(axes, solid->rot.y), mat_unapply(axes, solid->rot.z)}, shift};
    Vec3 down = {-placement.turn.x.z, -placement.turn.y.z, -placement.turn.z.z};
    if (part->form == FORM_CYLINDER) {
        int count = incident_cylinder(part, down, points);
        for (int k = 0; k < count; k++) points[k] = placement_apply(&placement, points[k]);
        return count;
    }
    if (!part->hull) {
        for (int k = 0; k < part->count; k++) points[k] = placement_apply(&placement, part->points[k]);
        return part->count;
    }
    int index = facing(part, down);
    if (part->is_box) {
        UNROLLED (int k = 0; k < 4; k++) points[k] = placement_apply(&placement, part->points[box_faces[index][k]]);
        return 4;
    }
    const Face *face = &part->hull->faces[index];
    const int *corners = part->hull->corners + face->first;
    for (int k = 0; k < face->count; k++) points[k] = placement_apply(&placement, part->points[corners[k]]);
    return face->count;
}

/// How far a point is outside a side. With `is_square`, the side is a rectangle's, and one product is enough.
static inline double depth_of(Vec3 point, Side side, bool is_square)
{
    if (is_square) return (side.y == 0 ? side.x * point.x : side.y * point.y) - side.offset;
    return along_side(side, point) - side.offset;
}

/// Keeps what is inside the side, or no more than `slack` outside it. If that changes anything, the polygon moves
/// into `*spare`, and leaves its old room there.
__attribute__((always_inline)) static inline void clip(Polygon *polygon, Side side, bool is_square, double slack,
                                                       Vec3 **spare)
{
    Vec3 *in = polygon->points, *out = *spare;
    double farthest = -INFINITY;
    for (int k = 0; k < polygon->count; k++) farthest = greater(farthest, depth_of(in[k], side, is_square));
    if (farthest <= slack) return;

    int count = 0, crossings = polygon->count == 2 ? 1 : polygon->count; // a segment has one side, not two
    double depth = depth_of(in[0], side, is_square);
    for (int k = 0; k < polygon->count && count < MOST_CORNERS - 1; k++) {
        Vec3 here = in[k], next = in[k + 1 < polygon->count ? k + 1 : 0];
        double next_depth = depth_of(next, side, is_square);
        // Both points are written, and counted only if wanted: a branch here would be a guess.
        out[count] = here;
        count += depth <= slack;
        out[count] = vlerp(here, next, depth / (depth - next_depth));
        bool leaves = greater(depth, next_depth) > slack, enters = lesser(depth, next_depth) < 0;
        count += leaves & enters & (k < crossings);
        depth = next_depth;
    }
    *polygon = (Polygon){count, out};
    *spare = in;
}

/// A cylinder or a capsule that has just rolled off the face is held along its length, and not at one end. But one that
/// lies across a side ends there.
static double rolling_slack(Polygon polygon, Side side, double usual, double most)
{
    bool crosses = polygon.count == 2 && fabs(along_side(side, vsub(polygon.points[1], polygon.points[0]))) > most;
    return crosses ? usual : greater(usual, most);
}

/// How long, in seconds, the polygon's points on `b` stay over the face of `a`.
static inline double time_over_face(const Solid *a, const Solid *b, const Mat3 *axes, const Side *sides, int side_count,
                                    Polygon polygon)
{
    bool rolls = b->part->form == FORM_CYLINDER; // its points go with its centre, whatever its surface does
    Vec3 slide =
             mat_unapply(axes, vsub(rolls ? solid_velocity(b, solid_centre(b)) : solid_velocity(b, a->pos), a->vel)),
         spin = mat_unapply(axes, vsub(rolls ? VEC_ZERO : b->spin, a->spin));
    double spare = overrun(a, b), lasts = INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        Vec3 point = polygon.points[i], drift = vadd(slide, vcross(spin, point));
        if (a->part->is_box) {
            lasts = lesser(time_within(spare + sides[1].offset, point.x, drift.x), lasts);
            lasts = lesser(time_within(spare + sides[0].offset, point.y, drift.y), lasts);
            continue;
        }
        for (int k = 0; k < side_count; k++) {
            double room = spare + sides[k].offset - along_side(sides[k], point), speed = along_side(sides[k], drift);
            if (speed * lasts > room) lasts = room / speed;
        }
    }
    return lasts;
}

/// Moves to the front the deepest point and then, each time, the one farthest from those already there. The first wins
/// a tie, as between the corners of a regular polygon, so that rounding does not change the order. The second is
/// deep too, so that a face which pivots on an edge keeps both ends of that.
static void thin_out(Polygon *polygon, int keep, double slop)
{
    Vec3 *points = polygon->points;
    double scores[MOST_CORNERS];
    for (int chosen = 0; chosen < keep; chosen++) {
        int best = chosen;
        double best_score = -INFINITY, tie = chosen == 0 ? 1e-14 : 1e-9;
        for (int k = chosen; k < polygon->count; k++) {
            Vec3 across = vsub(points[k], points[chosen > 0 ? chosen - 1 : k]);
            scores[k] = chosen == 0 ? -points[k].z : lesser(vdot(across, across), chosen == 1 ? INFINITY : scores[k]);
            double score = scores[k] / (chosen == 1 ? greater((points[k].z - points[0].z) / slop, 1) : 1);
            best = score > best_score ? k : best;
            best_score = greater(score + tie * fabs(score), best_score);
        }
        Vec3 swap = points[chosen];
        points[chosen] = points[best];
        points[best] = swap;
        scores[best] = scores[chosen];
    }
    polygon->count = keep;
}

/// How far a face is from its solid's centre.
static inline double face_level(const Part *part, int face)
{
    return part->is_box ? vaxis(box_half(part), face / 2) : part_face(part, face).offset;
}

/// As lens_outline, in the face's axes; nothing unless both are cylinders.
static int shared_lens(const FaceContact *contact, const Mat3 *axes, Vec3 *points)
{
    const Solid *a = contact->owner, *b = contact->other;
    if (a->part->form != FORM_CYLINDER || b->part->form != FORM_CYLINDER) return 0;
    Cylinder lower = cylinder_of(a), upper = cylinder_of(b);
    Vec3 axis = mat_unapply(axes, upper.axis);
    Vec3 end = vmadd(mat_unapply(axes, vsub(upper.centre, a->pos)), axis, -copysign(upper.half, axis.z));
    return lens_outline((Disc){mat_unapply(axes, vsub(lower.centre, a->pos)), {0, 0, 1}, lower.radius},
                        (Disc){end, axis, upper.radius}, points);
}

/// Not inlined, so that boxes do not pay for its stack frame.
__attribute__((noinline)) static void clip_any(const FaceContact *contact, Manifold *manifold)
{
    const Solid *a = contact->owner, *b = contact->other;
    Mat3 axes;
    Side sides[HULL_MAX_POINTS];
    Vec3 rooms[2][MOST_CORNERS], *spare = rooms[1];
    int side_count = face_outline(a, contact->face, &axes, sides);
    int lens = shared_lens(contact, &axes, rooms[0]);
    Polygon polygon = {lens ? lens : incident_side(b, a->pos, &axes, rooms[0]), rooms[0]};
    double lift = b->part->radius, slack = contact->slop / 16;
    bool rolls = b->part->form == FORM_CYLINDER || b->part->form == FORM_SEGMENT;
    if (a->part->is_box && !rolls) {
        UNROLLED (int k = 0; k < 4; k++) clip(&polygon, rectangle_side(k, sides[k].offset), true, slack, &spare);
    } else if (!lens) {
        for (int k = 0; k < side_count; k++)
            clip(&polygon, sides[k], false, rolls ? rolling_slack(polygon, sides[k], slack, overrun(a, b)) : slack,
                 &spare);
    }
    if (manifold->is_timed && side_count > 0)
        manifold->lasts = lesser(manifold->lasts, time_over_face(a, b, &axes, sides, side_count, polygon));
    // A capsule that points at the face has both ends over one spot, and only the first would be kept.
    if (polygon.count == 2 && polygon.points[1].z < polygon.points[0].z - contact->slop)
        thin_out(&polygon, 2, contact->slop);
    // Two boxes keep their whole octagon, since a load on a corner that came and went would tip what it bore.
    int most = a->part->is_box && b->part->is_box ? MANIFOLD_POINTS - manifold->count : MANIFOLD_POINTS - 1;
    if (polygon.count > most) thin_out(&polygon, most, contact->slop / 16);

    Vec3 kept[MANIFOLD_POINTS], normal = contact->flip ? vneg(axes.z) : axes.z;
    int count = manifold->count;
    for (int i = 0; i < count; i++) kept[i] = mat_unapply(&axes, vsub(manifold->points[i].point, a->pos));
    double level = face_level(a->part, contact->face), least = manifold->distance;
    Nearest nearest = contact->flip ? NEAR_FACE_OF_B : NEAR_FACE_OF_A;
    for (int k = 0; k < polygon.count && count < MANIFOLD_POINTS; k++) {
        Vec3 own = kept[count] = polygon.points[k];
        double room = INFINITY, distance = own.z - level - lift;
        for (int i = 0; i < count; i++) room = lesser(room, square(own.x - kept[i].x) + square(own.y - kept[i].y));
        if (room <= square(contact->spacing)) continue;
        Vec3 point = vadd(a->pos, mat_apply(&axes, vec(own.x, own.y, level + distance / 2)));
        manifold->points[count++] = (ManifoldPoint){distance, normal, point, nearest};
        least = lesser(least, distance);
    }
    manifold->count = count;
    manifold->distance = least;
}

void clip_to_face(const FaceContact *contact, Manifold *manifold)
{
    BoxPair boxes;
    if (!as_boxes(contact->owner, contact->other, &boxes) || !box_kernels()->clip(contact, boxes.a, boxes.b, manifold))
        clip_any(contact, manifold);
}
