// The separating axes of two boxes, three at a time.
#pragma once

#include "collide/box_pair.h"
#include "collide/features.h"
#include "math/triples.h"

/// A box's axes, and its centre, in the axes of another.
typedef struct View {
    Lanes turn[3], shift;
} View;

INLINE View view_of(const Solid *b, const Solid *from, const Lanes rows[3])
{
    return (View){{blend(rows, b->rot.x), blend(rows, b->rot.y), blend(rows, b->rot.z)},
                  blend(rows, vsub(b->pos, from->pos))};
}

INLINE View view_back(const View *view)
{
    const Lanes *turn = view->turn;
    Lanes even = __builtin_shufflevector(turn[0], turn[1], 0, 4, 2, 6),
          odd = __builtin_shufflevector(turn[0], turn[1], 1, 5, 3, 7),
          last_even = __builtin_shufflevector(turn[2], turn[2], 0, 4, 2, 6),
          last_odd = __builtin_shufflevector(turn[2], turn[2], 1, 5, 3, 7);
    View back = {{__builtin_shufflevector(even, last_even, 0, 1, 4, 5),
                  __builtin_shufflevector(odd, last_odd, 0, 1, 4, 5),
                  __builtin_shufflevector(even, last_even, 2, 3, 6, 7)}};
    back.shift = -blend(back.turn, vec_of(view->shift));
    return back;
}

/// The gaps along the axes of `a`, from which `b` is seen.
INLINE Lanes face_gaps(const Solid *a, const Solid *b, const View *view)
{
    const Lanes sizes[] = {size(view->turn[0]), size(view->turn[1]), size(view->turn[2])};
    return size(view->shift) - lanes_of(box_half(a->part)) - blend(sizes, box_half(b->part));
}

/// The gaps along the cross products of each axis of `a` with axis `j` of `b`. Those products are not unit vectors:
/// each gap is too small by a factor of the length, whose square is given in `squares`.
INLINE Lanes edge_gaps(const Solid *a, const Solid *b, const View *view, int j, Lanes *squares)
{
    Lanes axis = view->turn[j], half = lanes_of(box_half(a->part)), one = next(axis), two = previous(axis);
    Lanes of_a = next(half) * size(two) + previous(half) * size(one);
    Lanes of_b = size(view->turn[(j + 2) % 3]) * vaxis(box_half(b->part), (j + 1) % 3) +
                 size(view->turn[(j + 1) % 3]) * vaxis(box_half(b->part), (j + 2) % 3);
    *squares = one * one + two * two;
    return size(one * previous(view->shift) - two * next(view->shift)) - of_b - of_a;
}

/// The ends of the edge along `axis` that is farthest along `way`.
static inline Edge box_edge(int axis, Vec3 way)
{
    int corner = octant_of(way);
    return (Edge){corner & ~(1 << axis), corner | 1 << axis};
}

/// Widens `best` to the gap across axis `i` of a and axis `j` of b. Nearly parallel edges give an unreliable axis, so
/// the gap along it is measured in full.
INLINE bool widen_across_boxes(const Part *a, const Part *b, const View *view, int i, int j, EdgeGap *best)
{
    static const Lanes units[] = {{1}, {0, 1}, {0, 0, 1}};
    Lanes across = cross(units[i], view->turn[j]);
    across /= vlength(vec_of(across));
    double centres = vdot(vec_of(across), vec_of(view->shift));
    Vec3 axis = vec_of(across * copysign(1, centres)), in_b = vec_of(blend(view_back(view).turn, axis));
    double sizes = vdot(vabs(axis), box_half(a)) + vdot(vabs(in_b), box_half(b)), apart = fabs(centres) - sizes;
    if (apart <= best->apart + 4e-16 * sizes) return false;
    *best = (EdgeGap){box_edge(i, axis), box_edge(j, vneg(in_b)), axis, apart};
    return true;
}

/// Bit 4·j + i is set if the gap across those axes may be the widest of all, and wider than `bar`.
INLINE unsigned widest_edges(const Solid *a, const Solid *b, const View *view, double bar)
{
    double rounding = 1e-15 * (vmost(box_half(a->part)) + vmost(box_half(b->part)));
    Lanes gaps[3], squares[3];
    Mask wider[3];
    unsigned bits = 0;
    UNROLLED (int j = 0; j < 3; j++) { // signed squares keep the order of the gaps, and need no roots
        gaps[j] = edge_gaps(a, b, view, j, &squares[j]) + rounding;
        wider[j] = (gaps[j] * size(gaps[j]) > bar * fabs(bar) * squares[j]) & (squares[j] > 1e-14);
        bits |= (LANES_BITS(wider[j]) & 7) << 4 * j;
    }
    if (!(bits & (bits - 1))) return bits;
    Lanes sure = all(-INFINITY);
    UNROLLED (int j = 0; j < 3; j++) {
        Lanes per_length = 1 / root(squares[j]);
        sure = most(choose(wider[j], (gaps[j] - 4 * rounding) * per_length, all(-INFINITY)), sure);
        gaps[j] *= per_length;
    }
    double widest = vmost(vec_of(sure));
    widest -= 1e-14 * fabs(widest);
    UNROLLED (int j = 0; j < 3; j++) bits &= ~(LANES_BITS(gaps[j] < widest) << 4 * j);
    return bits;
}

/// From the widest face of box `a`, given the gaps along its axes.
INLINE Separation from_box_face(const Solid *a, const Solid *b, Lanes shift, Lanes gaps)
{
    int face = box_best_face(vec_of(gaps), vec_of(shift));
    Vec3 normal = box_normal(&a->rot, face), down = vneg(mat_unapply(&b->rot, normal));
    Vec3 deepest = solid_to_world(b, b->part->points[octant_of(down)]);
    Separation gap = separation_along(a, b, normal, vmost(vec_of(gaps)), deepest, NEAR_FACE_OF_A);
    gap.face = face;
    return gap;
}

LANES_TARGET static Separation separate_boxes(const Solid *a, const Solid *b, double tie)
{
    Lanes rows[3];
    find_rows(&a->rot, rows);
    View view = view_of(b, a, rows), back = view_back(&view);
    Lanes gaps_a = face_gaps(a, b, &view), gaps_b = face_gaps(b, a, &back);
    double from_a = vmost(vec_of(gaps_a)), from_b = vmost(vec_of(gaps_b));
    EdgeGap best = {.apart = greater(from_a, from_b) + tie};
    bool found = false;
    for (unsigned left = widest_edges(a, b, &view, best.apart); left; left &= left - 1)
        found |= widen_across_boxes(a->part, b->part, &view, __builtin_ctz(left) % 4, __builtin_ctz(left) / 4, &best);
    if (found) return separation_from_edges(a, b, &best);
    if (from_b > from_a + tie) return separation_flip(from_box_face(b, a, back.shift, gaps_b));
    return from_box_face(a, b, view.shift, gaps_a);
}

LANES_TARGET static double least_box_distance(const Solid *a, const Solid *b, double enough, double rounding)
{
    Lanes rows[3];
    find_rows(&a->rot, rows);
    View view = view_of(b, a, rows), back = view_back(&view);
    double widest =
        greater(squared_distance(vec_of(face_gaps(a, b, &view))), squared_distance(vec_of(face_gaps(b, a, &back))));
    if (widest > square(enough)) return sqrt(widest);
    Lanes across = all(widest);
    UNROLLED (int j = 0; j < 3; j++) {
        Lanes squares, gaps = edge_gaps(a, b, &view, j, &squares) - rounding;
        across = most(gaps * size(gaps) / squares, across);
    }
    return sqrt(vmost(vec_of(across)));
}

/// `approach` is in the axes of `a`.
INLINE Mask faces_pass(const Solid *a, const Solid *b, const View *view, double depth, Lanes approach, double fastest)
{
    Lanes gaps = face_gaps(a, b, view) + depth, speeds = choose(view->shift < 0, -approach, approach);
    return (gaps >= 0) & ((speeds <= fastest) | (gaps >= size(view->shift)));
}

LANES_TARGET static bool boxes_may_pass(const Solid *a, const Solid *b, double depth, const Vec3 *approach,
                                        double fastest)
{
    Lanes rows[3];
    find_rows(&a->rot, rows);
    View view = view_of(b, a, rows), back = view_back(&view);
    Lanes own = blend(rows, *approach), its = -blend(back.turn, vec_of(own));
    Mask passes = faces_pass(a, b, &view, depth, own, fastest) | faces_pass(b, a, &back, depth, its, fastest);
    return LANES_BITS(passes) & 7;
}
