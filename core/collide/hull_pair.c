// The gap between two hulls, by separating axes: the normals of their faces, and the cross products of their edges.
#include "collide/features.h"
#include "collide/gjk.h"

/// A face, and how far outside it all of the other hull is.
typedef struct FaceGap {
    int face;
    double apart; ///< m
} FaceGap;

/// Two edges, and the gap along the axis square to both, which is in a's axes.
typedef struct EdgeGap {
    Edge of_a, of_b;
    Vec3 normal;
    double apart; ///< m
} EdgeGap;

static Separation from_edges(const Solid *a, const Solid *b, const EdgeGap *gap)
{
    Vec3 q[2];
    edge_in_world(b, &gap->of_b, q);
    return separation_across_edges(a, &gap->of_a, b, q, gap->normal, gap->apart);
}

/// The ends of the edge along `axis` that is farthest along `way`.
static Edge box_edge(int axis, Vec3 way)
{
    int corner = octant_of(way);
    return (Edge){corner & ~(1 << axis), corner | 1 << axis};
}

/// Widens `best` to the gap across axis `i` of a and axis `j` of b. Nearly parallel edges give an unreliable axis, so
/// the gap along it is measured in full.
static bool widen_across_boxes(const Part *a, const Part *b, const Placement *b_in_a, int i, int j, EdgeGap *best)
{
    Vec3 axis = vunit(vcross(vec(i == 0, i == 1, i == 2), box_axis(&b_in_a->turn, j)));
    double centres = vdot(axis, b_in_a->shift);
    axis = vscale(axis, copysign(1, centres));
    Vec3 in_b = mat_unapply(&b_in_a->turn, axis);
    double sizes = vdot(vabs(axis), box_half(a)) + vdot(vabs(in_b), box_half(b)), apart = fabs(centres) - sizes;
    if (apart <= best->apart + 4e-16 * sizes) return false;
    *best = (EdgeGap){box_edge(i, axis), box_edge(j, vneg(in_b)), axis, apart};
    return true;
}

/// From the widest face of box `a`, given the gaps along its axes.
static inline Separation from_box_face(const Solid *a, const Solid *b, const Placement *b_in_a, Vec3 gaps)
{
    int face = box_best_face(gaps, b_in_a->shift);
    Vec3 normal = box_normal(&a->rot, face), down = vneg(mat_unapply(&b->rot, normal));
    Vec3 deepest = solid_to_world(b, b->part->points[octant_of(down)]);
    Separation gap = separation_along(a, b, normal, vmost(gaps), deepest, NEAR_FACE_OF_A);
    gap.face = face;
    return gap;
}

static Separation between_boxes(const Solid *a, const Solid *b, double tie)
{
    const Part *first = a->part, *second = b->part;
    Placement b_in_a = placement_between(a, b), a_in_b = placement_inverse(&b_in_a);
    Vec3 half_a = box_half(first), half_b = box_half(second);
    Vec3 gaps_a = box_face_gaps(half_a, half_b, &b_in_a), gaps_b = box_face_gaps(half_b, half_a, &a_in_b);
    double bar = greater(vmost(gaps_a), vmost(gaps_b)) + tie, rounding = 1e-15 * (vmost(half_a) + vmost(half_b));

    // Signed squares keep the order of the gaps, and need no roots.
    unsigned wider = 0;
    UNROLLED (int j = 0; j < 3; j++) {
        Vec3 squares, gaps = box_edge_gaps(half_a, half_b, &b_in_a, j, &squares);
        UNROLLED (int i = 0; i < 3; i++) {
            double gap = vaxis(gaps, i) + rounding, length = vaxis(squares, i);
            if (gap * fabs(gap) > bar * fabs(bar) * length && length > 1e-14) wider |= 1U << (3 * j + i);
        }
    }
    if (wider) {
        EdgeGap best = {.apart = bar};
        bool found = false;
        for (; wider; wider &= wider - 1)
            found |=
                widen_across_boxes(first, second, &b_in_a, __builtin_ctz(wider) % 3, __builtin_ctz(wider) / 3, &best);
        if (found) return from_edges(a, b, &best);
    }
    if (vmost(gaps_b) > vmost(gaps_a) + tie) return separation_flip(from_box_face(b, a, &a_in_b, gaps_b));
    return from_box_face(a, b, &b_in_a, gaps_a);
}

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
    if (found) return from_edges(a, b, &best);
    if (from_b.apart > from_a.apart + tie) return separation_flip(separation_from_face(b, from_b.face, a));
    return separation_from_face(a, from_a.face, b);
}

// Faces win ties, and a's faces before b's, so that rounding does not flip the choice.
Separation separation_of_hulls(const Solid *a, const Solid *b, double tie)
{
    tie = greater(tie, 1e-13 * lesser(a->part->bounding_radius, b->part->bounding_radius));
    return a->part->is_box && b->part->is_box ? between_boxes(a, b, tie) : between_any_hulls(a, b, tie);
}
