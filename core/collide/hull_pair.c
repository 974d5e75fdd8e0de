// The gap between two hulls, by separating axes: the normals of their faces, and the cross products of their edges.
#include "collide/box_pair.h"
#include "collide/gjk.h"
#include "collide/prism_pair.h"

/// One hull's view of the other, in its own axes. No gap from a face or an edge is wider than that to any one point of
/// the other hull, a witness. So a witness near the contact rules out most faces and edges at a glance.
typedef struct View {
    const Hull *hull, *other;
    Placement placement;            ///< Of the other.
    double heights[HULL_MAX_FACES]; ///< m: of the witness above each face
    short deepest[HULL_MAX_FACES];  ///< The other's deepest point under each face, or -1 if it was not needed.
    int edge_count;
    short edges[HULL_MAX_EDGES]; ///< Those that are not ruled out.
} View;

static inline Vec3 other_point(const View *view, int index)
{
    return placement_apply(&view->placement, view->other->points[index]);
}

static FaceGap measure_face(View *view, int f, int hint)
{
    const Face *face = &view->hull->faces[f];
    view->deepest[f] = (short)hull_support(view->other, vneg(mat_unapply(&view->placement.turn, face->normal)), hint);
    return (FaceGap){f, height_above(face, other_point(view, view->deepest[f]))};
}

/// Of the widest faces, the first. If none is wider than `bar`, any face.
static FaceGap widest_face(View *view, Vec3 witness, double bar, double rounding)
{
    const Hull *hull = view->hull;
    int likeliest = 0;
    double highest = -INFINITY;
    for (int f = 0; f < hull->face_count; f++) {
        double height = view->heights[f] = height_above(&hull->faces[f], witness);
        view->deepest[f] = -1;
        likeliest = height > highest ? f : likeliest;
        highest = greater(height, highest);
    }
    FaceGap best = measure_face(view, likeliest, -1);
    bar = greater(bar, best.apart) - rounding;
    for (int f = 0; f < hull->face_count; f++) {
        if (view->heights[f] < bar || f == likeliest) continue;
        FaceGap gap = measure_face(view, f, view->deepest[best.face]);
        if (gap.apart > best.apart || (gap.apart == best.apart && f < best.face)) best = gap;
        bar = greater(bar, best.apart - rounding);
    }
    return best;
}

/// Whether a witness, at these heights above an edge's two faces, may be more than `bar` beyond the edge along some
/// axis between their normals. It is farthest along one of the normals, unless it lies in the wedge between them;
/// there it is within max(left, right) / cos(half the angle) of the edge.
static inline bool may_clear_edge(double left, double right, double cosine, double bar)
{
    double higher = greater(left, right);
    if (higher > bar) return true;
    return higher > 0 && left > cosine * right && right > cosine * left &&
           2 * higher * higher > bar * bar * (1 + cosine);
}

/// Lists the edges across which the gap may be wider than `bar`.
static void list_edges(View *view, double bar)
{
    const Hull *hull = view->hull;
    view->edge_count = 0;
    for (int e = 0; e < hull->edge_count; e++) {
        const int faces[] = {hull->edges[e].left, hull->edges[e].right};
        if (greater(view->heights[faces[0]], view->heights[faces[1]]) <= lesser(bar, 0)) continue;
        const Face *left = &hull->faces[faces[0]], *right = &hull->faces[faces[1]];
        double cosine = vdot(left->normal, right->normal);
        bool open = may_clear_edge(view->heights[faces[0]], view->heights[faces[1]], cosine, bar);
        for (int side = 0; side < 2 && open; side++) {
            if (view->deepest[faces[side]] < 0) continue;
            Vec3 witness = other_point(view, view->deepest[faces[side]]);
            open = may_clear_edge(height_above(left, witness), height_above(right, witness), cosine, bar);
        }
        if (open) view->edges[view->edge_count++] = (short)e;
    }
}

/// Two edges can only be nearest if the arcs between their faces' normals cross on the unit sphere (Gregorius).
/// `c` and `d` are the other hull's normals, reversed, and `other` is its edge.
static inline bool arcs_cross(Vec3 a, Vec3 b, Vec3 edge, Vec3 c, Vec3 d, Vec3 other)
{
    double ce = vdot(c, edge), de = vdot(d, edge);
    if (ce * de >= 0) return false;
    double ao = vdot(a, other), bo = vdot(b, other);
    return ao * bo < 0 && ce * bo > 0;
}

/// Widens `best` to the gap across edge `e` of the other hull and any listed edge of this one.
static bool widen_across(const View *view, const Edge *e, EdgeGap *best)
{
    const Hull *first = view->hull, *second = view->other;
    const Mat3 *turn = &view->placement.turn;
    Vec3 tail = other_point(view, e->tail),
         other = mat_apply(turn, vsub(second->points[e->head], second->points[e->tail]));
    Vec3 left = vneg(mat_apply(turn, second->faces[e->left].normal)),
         right = vneg(mat_apply(turn, second->faces[e->right].normal));
    bool found = false;
    for (int i = 0; i < view->edge_count; i++) {
        const Edge *d = &first->edges[view->edges[i]];
        Vec3 along = vsub(first->points[d->head], first->points[d->tail]);
        if (!arcs_cross(first->faces[d->left].normal, first->faces[d->right].normal, along, left, right, other))
            continue;
        Vec3 axis = edge_axis(first, d, other);
        if (vzero(axis) || vdot(axis, vsub(tail, first->points[d->tail])) <= best->apart) continue;
        // Nearly parallel edges give an unreliable axis, so the gap along it is measured in full.
        Vec3 on_b = other_point(view, hull_support(second, vneg(mat_unapply(turn, axis)), e->tail));
        double apart = vdot(axis, vsub(on_b, first->points[hull_support(first, axis, d->tail)]));
        if (apart <= best->apart) continue;
        *best = (EdgeGap){*d, *e, axis, apart};
        found = true;
    }
    return found;
}

static inline Separation from_wider_face(const Solid *a, FaceGap from_a, const Solid *b, FaceGap from_b, double tie)
{
    if (from_b.apart > from_a.apart + tie) return separation_flip(separation_from_face(b, from_b.face, a));
    return separation_from_face(a, from_a.face, b);
}

/// Not inlined, so that boxes do not pay for its stack frame.
__attribute__((noinline)) static Separation between_any_hulls(const Solid *a, const Solid *b, double tie)
{
    View of_a, of_b;
    of_a.hull = of_b.other = a->part->hull;
    of_b.hull = of_a.other = b->part->hull;
    of_a.placement = placement_between(a, b);
    of_b.placement = placement_inverse(&of_a.placement);
    Witnesses near = gjk_witnesses(a->part, b->part, &of_a.placement);
    double rounding = 1e-14 * (a->part->bounding_radius + b->part->bounding_radius + vmost(vabs(of_a.placement.shift)));
    FaceGap from_a = widest_face(&of_a, placement_apply(&of_a.placement, near.on_b), -INFINITY, rounding);
    FaceGap from_b = widest_face(&of_b, placement_apply(&of_b.placement, near.on_a), from_a.apart, rounding);

    EdgeGap best = {.apart = greater(from_a.apart, from_b.apart) + tie};
    list_edges(&of_a, best.apart);
    of_b.edge_count = 0;
    if (of_a.edge_count > 0) list_edges(&of_b, best.apart);
    bool found = false;
    for (int i = 0; i < of_b.edge_count; i++) found |= widen_across(&of_a, &of_b.hull->edges[of_b.edges[i]], &best);
    return found ? separation_from_edges(a, b, &best) : from_wider_face(a, from_a, b, from_b, tie);
}

/// Faces win ties, and a's faces before b's, so that rounding does not flip the choice.
static inline Separation from_larger_hull(const Solid *a, const Solid *b, double tie)
{
    tie = greater(tie, 1e-13 * b->part->bounding_radius);
    BoxPair boxes;
    if (as_boxes(a, b, &boxes)) return box_kernels()->separation(boxes.a, boxes.b, tie);
    if (are_upright_prisms(a, b)) return from_wider_face(a, widest_prism_face(a, b), b, widest_prism_face(b, a), tie);
    return between_any_hulls(a, b, tie);
}

// The points of a floor would run off a crate's face in a moment, whereas the crate's stay on the floor's.
Separation separation_of_hulls(const Solid *a, const Solid *b, double tie)
{
    if (a->part->bounding_radius < b->part->bounding_radius) return separation_flip(from_larger_hull(b, a, tie));
    return from_larger_hull(a, b, tie);
}
