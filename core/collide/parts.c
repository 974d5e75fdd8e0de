#include "collide/parts.h"

#include "collide/mesh.h"

#define FEW_PARTS 4   // no more than this are tried over the whole time, wherever they are
#define MOST_TURN 0.3 // rad, beyond which a turning box is taken as the ball round it

static double far_corner(Bounds bounds)
{
    return vlength(vmax(vabs(bounds.low), vabs(bounds.high)));
}

static Bounds turned_bounds(Bounds bounds, Quat rot)
{
    return shape_bounds(&(Shape){.kind = SHAPE_BOX, .bounds = bounds}, rot);
}

static inline bool turns_flat(MovingShape moving)
{
    return turn_is_flat(&moving.motion->turn);
}

static double turn_between(MovingShape moving, double from, double to)
{
    double speed = moving.shape->kind == SHAPE_SPHERE ? 0 : turn_speed(&moving.motion->turn);
    return speed > 0 ? speed * (to - from) : 0;
}

static Quat pose_at(const Motion *motion, double time)
{
    Vec3 rate;
    return turn_pose(&motion->turn, time - motion->turn.start, &rate);
}

/// Holds the centre of `b`, measured from that of `a`. An endless span is one in which both are at rest.
static Bounds relative_path(const Piece *a, const Piece *b, double from, double to)
{
    double span = isinf(to) ? 0 : to - from, at_a = from - a->start, at_b = from - b->start;
    if (a->degree == 2 && vzero(a->c[1]) && vzero(a->c[2]))
        return bounds_sum(piece_bounds(b, at_b, at_b + span), bounds_around(vneg(a->c[0]), VEC_ZERO));
    Piece piece;
    piece_quadratic(&piece, 0, vsub(piece_position(b, at_b), piece_position(a, at_a)),
                    vsub(piece_slope(b, at_b), piece_slope(a, at_a)),
                    vsub(piece_acceleration(b, at_b), piece_acceleration(a, at_a)));
    double jerk = piece_jerk_bound(a, at_a + span) + piece_jerk_bound(b, at_b + span);
    return bounds_grow(piece_bounds(&piece, 0, span), jerk * span * span * span / 6);
}

/// How `other` moves through a span, in the axes that `owner` has at its start.
typedef struct Passage {
    MovingShape owner, other;
    Bounds centre;                    ///< Holds the other's.
    Quat rot;                         ///< The other's, at the start.
    double nearest, farthest, travel; ///< m: of their centres
    double turn, its_turn;            ///< rad: the owner's and the other's
    double margin;                    ///< m
} Passage;

/// False if the two certainly stay more than `margin` apart.
static bool find_passage(Passage *passage, MovingShape owner, MovingShape other, double from, double to, double margin)
{
    Bounds path = relative_path(&owner.motion->piece, &other.motion->piece, from, to);
    double nearest = vlength(vmax(vmax(path.low, vneg(path.high)), VEC_ZERO));
    if (other.shape->kind != SHAPE_GROUND &&
        nearest > other.shape->bounding_radius + owner.shape->bounding_radius + margin)
        return false;
    Quat back = quat_inverse(pose_at(owner.motion, from));
    *passage = (Passage){owner,
                         other,
                         turned_bounds(path, back),
                         quat_mul(back, pose_at(other.motion, from)),
                         nearest,
                         far_corner(path),
                         vmost(bounds_size(path)),
                         turn_between(owner, from, to),
                         turn_between(other, from, to),
                         margin};
    return true;
}

/// Where something of the other's goes, in the axes of the owner.
typedef struct Reach {
    Bounds region; ///< Empty if it is certainly clear.
    double travel; ///< m
} Reach;

/// `own` is in the other's axes.
static Reach reach_of(const Passage *passage, Bounds own)
{
    const Shape *owner = passage->owner.shape, *other = passage->other.shape;
    double size = lesser(far_corner(own), other->bounding_radius), margin = passage->margin;
    if (other->kind == SHAPE_GROUND) return (Reach){owner->bounds, 0};
    if (passage->nearest > size + owner->bounding_radius + margin) return (Reach){BOUNDS_EMPTY, 0};
    double swing = passage->its_turn * (turns_flat(passage->other) ? lesser(flat_corner(own), size) : size);
    Bounds body = other->kind == SHAPE_SPHERE || swing > MOST_TURN * size
                      ? bounds_grow((Bounds){0}, size)
                      : bounds_grow(turned_bounds(own, passage->rot), swing);
    double arm = lesser(passage->farthest + size, shape_lever(owner, turns_flat(passage->owner)) + margin);
    return (Reach){bounds_grow(bounds_sum(passage->centre, body), margin + lesser(passage->turn, 2) * arm),
                   passage->travel + (isinf(passage->turn) ? 0 : passage->turn * arm)};
}

typedef struct Span {
    const PartSearch *search;
    MovingShape leader, follower;
    double from, to;
    int follower_part;      ///< Negative if it is whole.
    const Passage *passage; ///< Of the follower past the leader.
} Span;

static void visit_leader(void *context, int index)
{
    const Span *span = context;
    PartId id = span->follower_part < 0 ? index : part_pair(index, span->follower_part);
    span->search->visit(span->search->context, id, span->from, span->to);
}

static void visit_near(Span *span, MovingShape owner, Bounds region, PartVisitor visit)
{
    if (bounds_overlap(region, owner.shape->bounds))
        shape_types[owner.shape->kind]->visit_parts(owner.shape, region, visit, span);
}

static Bounds part_bounds(const Part *part)
{
    if (part->form != FORM_HULL) return bounds_grow(bounds_around(part->centre, VEC_ZERO), part->bounding_radius);
    return bounds_grow(bounds_of_points(part->points, part->count), part->radius + 1e-12 * part->bounding_radius);
}

static void visit_follower(void *context, int index)
{
    Span *span = context;
    Part part;
    shape_part(span->follower.shape, span->leader.shape, part_pair(0, index), &part);
    Bounds own = part_bounds(&part);
    span->follower_part = index;
    visit_near(span, span->leader, reach_of(span->passage, own).region, visit_leader);
}

/// Halves the time until the follower passes over only a few of the leader's parts.
static void search_span(Span span)
{
    const PartSearch *search = span.search;
    if (search->enough && *search->enough < span.from) return;
    const Shape *leader = span.leader.shape, *follower = span.follower.shape;
    Passage passage, back;
    if (!find_passage(&passage, span.leader, span.follower, span.from, span.to, search->margin)) return;
    span.passage = &passage;
    Reach reach = reach_of(&passage, follower->bounds);
    if (!shape_reaches(leader, reach.region)) return;
    double middle = span.from + (span.to - span.from) / 2;
    if (shape_part_count(leader, follower) > FEW_PARTS && middle > span.from && middle < span.to &&
        reach.travel > 3 * (shape_types[leader->kind]->grain(leader) + follower->bounding_radius)) {
        search_span((Span){search, span.leader, span.follower, span.from, middle, -1});
        search_span((Span){search, span.leader, span.follower, middle, span.to, -1});
    } else if (shape_is_compound(follower, leader)) {
        if (find_passage(&back, span.follower, span.leader, span.from, span.to, search->margin))
            visit_near(&span, span.follower, reach_of(&back, leader->bounds).region, visit_follower);
    } else {
        visit_near(&span, span.leader, reach.region, visit_leader);
    }
}

void search_parts(const PartSearch *search, double from, double to)
{
    const Shape *a = search->a.shape, *b = search->b.shape;
    if (shapes_meet_whole(a, b)) {
        search->visit(search->context, 0, from, to);
        return;
    }
    bool a_leads = shape_is_compound(a, b) && (!shape_is_compound(b, a) || shape_leads(a, b));
    search_span((Span){search, a_leads ? search->a : search->b, a_leads ? search->b : search->a, from, to, -1});
}

void search_still_parts(const Shape *a, const Shape *b, const State states[2], double margin, PartsVisitor *visit,
                        void *context)
{
    Motion still[2];
    for (int end = 0; end < 2; end++) motion_coast(&still[end], 0, &(State){states[end].pos, states[end].rot});
    search_parts(&(PartSearch){{a, &still[0]}, {b, &still[1]}, margin, visit, context}, 0, 0);
}
