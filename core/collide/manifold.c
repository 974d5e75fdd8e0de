#include "collide/manifold.h"

#define MOST_CORNERS (2 * HULL_MAX_POINTS)
#define ALIGNED 0.9 // the cosine within which a face backs up a contact between edges

typedef struct Polygon {
    int count;
    Vec3 points[MOST_CORNERS];
} Polygon;

double closing_speed(const Solid *a, const Solid *b, const Separation *point)
{
    return vdot(point->normal, vsub(solid_velocity(a, point->point), solid_velocity(b, point->point)));
}

double manifold_closing(const Solid *a, const Solid *b, const Manifold *manifold, double margin)
{
    double fastest = -INFINITY;
    for (int i = 0; i < manifold->count; i++)
        if (manifold->points[i].distance <= manifold->distance + margin)
            fastest = greater(fastest, closing_speed(a, b, &manifold->points[i]));
    return fastest;
}

static void add_point(Manifold *manifold, Separation gap)
{
    if (manifold->count == MANIFOLD_POINTS) return;
    manifold->points[manifold->count++] = gap;
    manifold->distance = lesser(manifold->distance, gap.distance);
}

/// Adds a point that backs up the first, unless one is already within `spacing` of it.
static void add_distinct(Manifold *manifold, Separation gap, double spacing)
{
    for (int i = 0; i < manifold->count; i++)
        if (vlength(vreject(vsub(gap.point, manifold->points[i].point), gap.normal)) <= spacing) return;
    add_point(manifold, gap);
}

static bool face_has_corner(const Hull *hull, const Face *face, int point)
{
    for (int k = 0; k < face->count; k++)
        if (hull->corners[face->first + k] == point) return true;
    return false;
}

/// Of the faces at the hull's farthest corner along `way`, the one that faces most that way.
static int facing(const Solid *solid, Vec3 way, double *cosine)
{
    const Hull *hull = solid->part->hull;
    Vec3 own = mat_unapply(&solid->rot, way);
    int corner = solid_support(solid, way), best = 0;
    *cosine = -INFINITY;
    for (int f = 0; f < hull->face_count; f++) {
        double alignment = vdot(hull->faces[f].normal, own);
        if (alignment > *cosine && face_has_corner(hull, &hull->faces[f], corner)) {
            *cosine = alignment;
            best = f;
        }
    }
    return best;
}

/// The side of `b` that meets a face with this normal, in the axes of `a`.
static void incident_side(const Solid *a, const Solid *b, Vec3 normal, Polygon *side)
{
    const Hull *hull = b->part->hull;
    double cosine;
    const Face *face = hull ? &hull->faces[facing(b, vneg(normal), &cosine)] : NULL;
    side->count = face ? face->count : b->part->count;
    for (int k = 0; k < side->count; k++)
        side->points[k] =
            solid_from_world(a, solid_to_world(b, face ? hull_corner(hull, face, k) : b->part->points[k]));
}

/// Keeps what is inside the plane, or no more than `slack` outside it.
static void clip(const Polygon *in, Vec3 origin, Vec3 outward, double slack, Polygon *out)
{
    out->count = 0;
    for (int k = 0; k < in->count && out->count < MOST_CORNERS - 1; k++) {
        Vec3 here = in->points[k], next = in->points[(k + 1) % in->count];
        double depth = vdot(outward, vsub(here, origin)), next_depth = vdot(outward, vsub(next, origin));
        if (depth <= slack) out->points[out->count++] = here;
        bool is_return = in->count == 2 && k == 1; // a segment has one side, not two
        if ((depth <= slack) != (next_depth <= slack) && lesser(depth, next_depth) < 0 && !is_return)
            out->points[out->count++] = vlerp(here, next, depth / (depth - next_depth));
    }
}

/// Moves to the front the deepest point and then, each time, the one farthest from those already there.
static void thin_out(Polygon *polygon, Vec3 normal, int keep)
{
    if (polygon->count <= keep) return;
    for (int chosen = 0; chosen < keep; chosen++) {
        int best = chosen;
        double best_score = -INFINITY;
        for (int k = chosen; k < polygon->count; k++) {
            double score = chosen == 0 ? -vdot(normal, polygon->points[k]) : INFINITY;
            for (int i = 0; i < chosen; i++) score = lesser(score, vdistance(polygon->points[k], polygon->points[i]));
            if (score > best_score) {
                best_score = score;
                best = k;
            }
        }
        Vec3 swap = polygon->points[chosen];
        polygon->points[chosen] = polygon->points[best];
        polygon->points[best] = swap;
    }
    polygon->count = keep;
}

/// How far a contact may run past the place where its features change.
static double overrun(const Solid *a, const Solid *b)
{
    return b->part->form == FORM_POINT ? 0.02 * b->part->radius
                                       : 0.1 * lesser(a->part->bounding_radius, b->part->bounding_radius);
}

/// Cuts `side` to the face, and returns how long its points stay over it.
static double clip_to_face(const Solid *a, const Face *face, const Solid *b, double slop, Polygon *side)
{
    const Hull *hull = a->part->hull;
    Vec3 outward[HULL_MAX_POINTS];
    Polygon other, *in = side, *out = &other;
    for (int k = 0; k < face->count; k++) {
        outward[k] = vunit(vcross(vsub(hull_corner(hull, face, k + 1), hull_corner(hull, face, k)), face->normal));
        clip(in, hull_corner(hull, face, k), outward[k], slop / 16, out);
        Polygon *swap = in;
        in = out;
        out = swap;
    }
    side->count = in->count;
    double lasts = INFINITY, spare = overrun(a, b);
    for (int i = 0; i < side->count; i++) {
        Vec3 own = side->points[i] = in->points[i], point = solid_to_world(a, own);
        Vec3 drift = mat_unapply(&a->rot, vsub(solid_velocity(b, point), solid_velocity(a, point)));
        for (int k = 0; k < face->count; k++) {
            double room = spare + vdot(outward[k], vsub(hull_corner(hull, face, k), own)),
                   speed = vdot(outward[k], drift);
            if (speed * lasts > room) lasts = room / speed;
        }
    }
    return lasts;
}

/// Adds the points of `b` that lie over face `index` of `a`. With `flip`, a and b are the manifold's b and a.
static void add_face(const Solid *a, int index, const Solid *b, bool flip, double slop, double spacing,
                     Manifold *manifold)
{
    const Face face = a->part->hull ? a->part->hull->faces[index] : (Face){.normal = VEC_UP};
    Vec3 normal = mat_apply(&a->rot, face.normal);
    Polygon side;
    incident_side(a, b, normal, &side);
    if (a->part->hull) manifold->lasts = lesser(manifold->lasts, clip_to_face(a, &face, b, slop, &side));
    thin_out(&side, face.normal, MANIFOLD_POINTS - 1);
    for (int k = 0; k < side.count; k++) {
        double distance = vdot(face.normal, side.points[k]) - face.offset - b->part->radius;
        Vec3 point = vmadd(solid_to_world(a, side.points[k]), normal, -(b->part->radius + distance / 2));
        Separation gap = {
            .distance = distance, .normal = normal, .point = point, .nearest = NEAR_FACE_OF_A, .face = index};
        add_distinct(manifold, flip ? separation_flip(gap) : gap, spacing);
    }
}

/// Where edges cross at a shallow tilt, the rest of the nearer face is about to land too.
static void back_up_with_face(const Solid *a, const Solid *b, const Separation *gap, double slop, Manifold *manifold)
{
    double cosine_a = -1, cosine_b = -1;
    int face_a = a->part->hull ? facing(a, gap->normal, &cosine_a) : 0;
    int face_b = b->part->hull ? facing(b, vneg(gap->normal), &cosine_b) : 0;
    double spacing =
        0.05 * lesser(a->part->inner_radius, b->part->inner_radius) + (a->part->radius + b->part->radius) / 2;
    if (cosine_a >= greater(cosine_b, ALIGNED))
        add_face(a, face_a, b, false, slop, spacing, manifold);
    else if (cosine_b >= ALIGNED)
        add_face(b, face_b, a, true, slop, spacing, manifold);
}

/// Capsules that lie along each other touch at both ends of their overlap.
static void back_up_with_ends(const Solid *a, const Solid *b, Vec3 normal, Manifold *manifold)
{
    const Solid *solids[] = {a, b};
    for (int i = 0; i < 4; i++) {
        const Solid *long_one = solids[i / 2], *other = solids[1 - i / 2];
        Part tip;
        shape_part(&(Shape){.kind = SHAPE_SPHERE, .radius = other->part->radius}, NULL, 0, &tip);
        Solid end = {.part = &tip, .pos = solid_to_world(other, other->part->ends[i % 2]), .rot = MAT_IDENTITY};
        Separation gap = i / 2 ? separation_between(&end, long_one) : separation_between(long_one, &end);
        if (vdot(gap.normal, normal) > ALIGNED) add_distinct(manifold, gap, 0.1 * tip.radius);
    }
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

/// How long a contact at a point or an edge keeps its direction.
static double rounding_time(const Solid *a, const Solid *b, const Separation *gap)
{
    double radii = a->part->radius + b->part->radius,
           size = radii > 0 ? radii : lesser(a->part->bounding_radius, b->part->bounding_radius);
    Vec3 on_a = vmadd(gap->point, gap->normal, -a->part->radius),
         on_b = vmadd(gap->point, gap->normal, b->part->radius);
    Vec3 drift = vsub(solid_velocity(b, on_b), solid_velocity(a, on_a));
    return 0.05 * (size + greater(0, gap->distance)) / vlength(vreject(drift, gap->normal));
}

void manifold_from_separation(const Solid *a, const Solid *b, const Separation *gap, double slop, Manifold *manifold)
{
    manifold->count = 0;
    manifold->distance = manifold->lasts = INFINITY;
    Form least = a->part->form < b->part->form ? a->part->form : b->part->form;
    if (gap->nearest == NEAR_FACE_OF_A) add_face(a, gap->face, b, false, slop, slop / 16, manifold);
    if (gap->nearest == NEAR_FACE_OF_B) add_face(b, gap->face, a, true, slop, slop / 16, manifold);
    if (manifold->count == 0 || (manifold->distance > gap->distance + slop && gap->distance < slop)) {
        Separation witness = *gap;
        if (gap->nearest != NEAR_LINES && least == FORM_HULL) { // the deepest corner of a big hull may be far away
            const Solid *small = a->part->bounding_radius < b->part->bounding_radius ? a : b;
            Vec3 way = small == a ? gap->normal : vneg(gap->normal);
            Vec3 corner = solid_to_world(small, small->part->points[solid_support(small, way)]);
            witness.point = vmadd(corner, way, gap->distance / 2);
        }
        add_point(manifold, witness);
        manifold->lasts = lesser(manifold->lasts, rounding_time(a, b, &witness));
    }
    if (gap->nearest != NEAR_LINES) return;
    if (a->part->form == FORM_RING)
        back_up_round_ring(a, b, false, manifold);
    else if (b->part->form == FORM_RING)
        back_up_round_ring(b, a, true, manifold);
    else if (least == FORM_POINT)
        return;
    else if (a->part->hull || b->part->hull)
        back_up_with_face(a, b, gap, slop, manifold);
    else
        back_up_with_ends(a, b, gap->normal, manifold);
}

void manifold_sliding(const Solid *a, const Solid *b, double slop, Manifold *manifold)
{
    Separation gap = separation_favouring_faces(a, b, slop / 8);
    manifold_from_separation(a, b, &gap, slop, manifold);
    if (a->part->form == FORM_PLANE || b->part->form == FORM_PLANE) return;

    const Separation *nearest = manifold->points;
    for (int i = 1; i < manifold->count; i++)
        if (manifold->points[i].distance < nearest->distance) nearest = &manifold->points[i];
    Vec3 approach = vsub(solid_velocity(a, nearest->point), solid_velocity(b, nearest->point));
    double closing = vdot(approach, nearest->normal), gentlest = closing - 1e-6 * vlength(approach);
    if (closing <= 1e-6) return;

    bool changed = false;
    for (int side = 0; side < 2; side++) {
        const Solid *owner = side ? b : a, *other = side ? a : b;
        for (int f = 0; owner->part->hull && f < owner->part->hull->face_count; f++) {
            double speed = (side ? -1 : 1) * vdot(approach, mat_apply(&owner->rot, owner->part->hull->faces[f].normal));
            if (speed >= gentlest || speed > closing / 2) continue;
            Separation candidate = separation_from_face(owner, f, other);
            if (candidate.distance < -slop) continue;
            gap = side ? separation_flip(candidate) : candidate;
            gentlest = speed;
            changed = true;
        }
    }
    if (changed) manifold_from_separation(a, b, &gap, slop, manifold);
}
