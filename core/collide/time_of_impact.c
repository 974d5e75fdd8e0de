// Conservative advancement to second order. A plane that separates the parts now is carried along with one of
// them; the other's distance from it is bounded below by a parabola, and time advances to that parabola's root.
// With no rotation and no air the parabola is exact, so a face is reached in one advance and a graze is never missed.
#include "collide/time_of_impact.h"

#include "collide/cylinder.h"
#include "collide/seam.h"
#include "math/roots.h"

#include <float.h>

// Of the allowance, where nothing turns: a body that is put down near a seam must land before it.
#define STRAIGHT_GRAZE 1e-4
#define FLUSH 4             // times the rounding in a gap
#define DOUBTFUL_ANGLE 1e-5 // rad: where places are in doubt, a path that closes no more steeply runs alongside
#define MOST_ADVANCES 200
#define ENDLESS_TURN 2  // rad: how far ahead a body that turns in place for ever is followed at a time
#define MOST_OF_GAP 0.9 // the share of a gap that an advance must close for no better one to be sought

static const Touch never = {INFINITY, 0, true};

typedef struct Mover {
    const Motion *motion;
    Solid solid;
    Vec3 accel;
    double omega;  ///< rad/s: bounds the rate of turning; 0 for a ball, whose turning changes nothing
    double wobble; ///< 1/s²: bounds the acceleration of a point 1 m from the centre
    bool flat;     ///< See spins_flat.
} Mover;

/// Times in a pair are seconds after `from`, so that they keep their precision late in a run.
typedef struct Pair {
    Mover a, b;
    double from, length;
    double placed; ///< s: the time at which the movers are; NaN at first
    double jerk;   ///< m/s³
    double level;  ///< m: the gap whose crossing is being refined
} Pair;

static void mover_place(Mover *mover, double from, double t)
{
    const Piece *piece = &mover->motion->piece;
    double along = from - piece->start + t;
    mover->solid.pos = piece_position(piece, along);
    mover->solid.vel = piece_slope(piece, along);
    mover->accel = piece_acceleration(piece, along);
    if (mover->omega > 0)
        mover->solid.rot =
            quat_matrix(turn_pose(&mover->motion->turn, from - mover->motion->turn.start + t, &mover->solid.spin));
}

static bool is_on_axis(const Part *cylinder, Vec3 spin)
{
    Vec3 way = vunit(spin);
    return vlength(vcross(way, cylinder->ends[0])) + vlength(vcross(way, cylinder->ends[1])) <=
           1e-14 * cylinder->inner_radius;
}

/// True for a cylinder that turns about its own axis, which changes nothing.
static bool only_rolls(const Part *part, const Turn *turn)
{
    if (part->form != FORM_CYLINDER || turn_is_series(turn)) return false;
    return is_on_axis(part, unrotate(turn->rot, turn->rate)) &&
           (turn->felt == 0 || is_on_axis(part, unrotate(turn->rot, turn_accel(turn))));
}

static void mover_start(Mover *mover, const Part *part, const Motion *motion)
{
    bool ball = part->form == FORM_POINT;
    mover->motion = motion;
    mover->omega = ball || only_rolls(part, &motion->turn) ? 0 : turn_speed(&motion->turn);
    mover->flat = mover->omega > 0 && turn_is_flat(&motion->turn);
    mover->solid.part = part;
    mover->solid.spin = VEC_ZERO;
    mover->solid.rot = ball || mover->omega > 0 ? MAT_IDENTITY : quat_matrix(motion->turn.rot);
    mover->wobble = square(mover->omega) * (motion->turn.kind == TURN_TUMBLE    ? 1.6
                                            : motion->turn.kind == TURN_ALIGNED ? 2
                                                                                : 1);
    if (motion->turn.kind == TURN_SLOWING || motion->turn.kind == TURN_TUMBLE)
        mover->wobble += mover->omega * motion->turn.damping;
    if (mover->omega > 0 && motion->turn.felt > 0)
        mover->wobble += turn_quickening(&motion->turn) * (1 + mover->omega * motion->turn.span / 2);
}

static void pair_start(Pair *pair, const ImpactQuery *query, const Part *a, const Part *b, double from, double to)
{
    mover_start(&pair->a, a, query->a.motion);
    mover_start(&pair->b, b, query->b.motion);
    pair->from = from;
    pair->length = to - from;
    pair->level = 0;
    pair->placed = NAN;
    const Piece *first = &query->a.motion->piece, *second = &query->b.motion->piece;
    pair->jerk = piece_jerk_bound(first, to - first->start) + piece_jerk_bound(second, to - second->start);
}

static void pair_move(Pair *pair, double t)
{
    if (t == pair->placed) return;
    mover_place(&pair->a, pair->from, t);
    mover_place(&pair->b, pair->from, t);
    pair->placed = t;
}

static Separation pair_place(Pair *pair, double t)
{
    pair_move(pair, t);
    return separation_between(&pair->a.solid, &pair->b.solid);
}

static double gap_at(void *context, double t)
{
    Pair *pair = context;
    return pair_place(pair, t).distance - pair->level;
}

static double turning_reach(const Mover *mover)
{
    return mover->omega > 0 ? part_lever(mover->solid.part, mover->flat) : 0;
}

/// No less than as much of a vector as the mover's turning acts on.
static inline double turned_length(const Mover *mover, Vec3 vector)
{
    return mover->flat ? vflat(vector) : vlength(vector);
}

/// No less than the speed of any point of one part relative to the other.
static double relative_speed(const Pair *pair)
{
    return vdistance(pair->a.solid.vel, pair->b.solid.vel) + pair->a.omega * turning_reach(&pair->a) +
           pair->b.omega * turning_reach(&pair->b);
}

/// A gap smaller than this is rounding, in the positions or in the clock.
static double noise(const Pair *pair, double t)
{
    const Solid *a = &pair->a.solid, *b = &pair->b.solid;
    double sizes =
        (a->part->form == FORM_PLANE ? 0 : part_arm(a->part)) + (b->part->form == FORM_PLANE ? 0 : part_arm(b->part));
    return 1e-12 * lesser(a->part->bounding_radius, b->part->bounding_radius) +
           4 * DBL_EPSILON *
               (vmost(vabs(a->pos)) + vmost(vabs(b->pos)) + sizes + relative_speed(pair) * (pair->from + t));
}

double graze_allowance(const Part *a, const Part *b)
{
    return clamp(1e-5 * lesser(a->inner_radius, b->inner_radius), 1e-10, 1e-6);
}

/// How far time may advance: until the gap may reach its floor, or may be an allowance below it.
typedef struct Advance {
    double strict, loose;
} Advance;

static void limit(Advance *advance, double gap, double rate, double curve, double allowance)
{
    advance->strict = lesser(advance->strict, first_descent(greater(gap, 0), rate, curve));
    advance->loose = lesser(advance->loose, first_descent(greater(gap, 0) + allowance, rate, curve));
}

static Advance better(Advance a, Advance b)
{
    return (Advance){greater(a.strict, b.strict), greater(a.loose, b.loose)};
}

/// A plane that is carried along with `owner`, and the part that must stay beyond it.
typedef struct Barrier {
    const Mover *owner, *other;
    Vec3 normal;
    double offset;  ///< m, from the owner's centre
    double horizon; ///< s: how long the bounds hold
    double pull;    ///< m/s²: bounds the relative acceleration of the centres, if the owner turns
    double curve;   ///< m/s²: no more than the part of that acceleration along the normal
} Barrier;

/// How fast, in m/s², the gap to a point may bend down as the barrier turns. The point is `reach` from the owner's
/// centre, moves at `speed` relative to that, and is accelerated by up to `swing` as its own part turns.
static inline double barrier_swerve(const Barrier *barrier, double reach, double speed, double swing)
{
    double fastest = speed + (barrier->pull + swing) * barrier->horizon;
    return barrier->owner->wobble * (reach + fastest * barrier->horizon) + 2 * barrier->owner->omega * fastest;
}

/// gap + rate·t + bend·t²/2
typedef struct Parabola {
    double gap, rate, bend;
} Parabola;

// For a point at d from the owner's centre, s = n·d and s'' = n''·d + 2·n'·d' + n·d''.
/// A lower bound on the gap to a point at `arm` from the other's centre.
static inline Parabola gap_to_point(const Barrier *barrier, Vec3 arm)
{
    const Solid *a = &barrier->owner->solid, *b = &barrier->other->solid;
    Vec3 n = barrier->normal, d = vsub(vadd(b->pos, arm), a->pos), v = vsub(vadd(b->vel, vcross(b->spin, arm)), a->vel);
    double rate = vdot(n, v), bend = barrier->curve,
           swing = barrier->other->omega > 0 ? barrier->other->wobble * turned_length(barrier->other, arm) : 0;
    if (barrier->owner->omega > 0) {
        rate += vdot(vcross(a->spin, n), d);
        bend -= barrier_swerve(barrier, turned_length(barrier->owner, d), vlength(v), swing);
    }
    return (Parabola){vdot(n, d) - barrier->offset, rate, bend - swing};
}

static inline void limit_by_ball(Advance *advance, const Barrier *barrier, Vec3 arm, double radius, double allowance)
{
    Parabola bound = gap_to_point(barrier, arm);
    limit(advance, bound.gap - radius, bound.rate, bound.bend, allowance);
}

// A rim reaches r·|u| toward the barrier, with u = n × axis. To second order, |u + u'·t| is no more than |u| + |u'|·t,
// nor than (|u + u'·t|² + |u|²) / 2|u|; the first suits a cylinder that stands, and the second one that lies.
static Advance limit_by_rims(const Barrier *barrier, double allowance)
{
    const Mover *owner = barrier->owner, *other = barrier->other;
    const Solid *b = &other->solid;
    Cylinder cylinder = cylinder_of(b);
    Vec3 n = barrier->normal, u = vcross(n, cylinder.axis);
    Vec3 change = vadd(vcross(vcross(owner->solid.spin, n), cylinder.axis), vcross(n, vcross(b->spin, cylinder.axis)));
    double r = cylinder.radius, sine = vlength(u),
           wobble = owner->wobble + other->wobble + 2 * owner->omega * other->omega;
    Advance standing = {barrier->horizon, barrier->horizon}, lying = sine > 1e-9 ? standing : (Advance){0, 0};
    for (int end = 0; end < 2; end++) {
        Parabola bound = gap_to_point(barrier, mat_apply(&b->rot, b->part->ends[end]));
        limit(&standing, bound.gap - r * sine, bound.rate - r * vlength(change), bound.bend - r * wobble, allowance);
        if (sine > 1e-9)
            limit(&lying, bound.gap - r * sine, bound.rate - r * vdot(u, change) / sine,
                  bound.bend - r * (wobble + vdot(change, change) / sine), allowance);
    }
    return better(standing, lying);
}

/// Limits `advance` by each corner of the other's hull. Most are passed over, by a cruder bound that needs no roots.
static void limit_by_corners(Advance *advance, const Barrier *barrier, double allowance)
{
    const Mover *other = barrier->other;
    const Solid *a = &barrier->owner->solid, *b = &other->solid;
    Vec3 n = barrier->normal, d = vsub(b->pos, a->pos), v = vsub(b->vel, a->vel), turning = vcross(a->spin, n);
    Vec3 gap_slope = mat_unapply(&b->rot, n), rate_slope = mat_unapply(&b->rot, vadd(turning, vcross(n, b->spin)));
    double arm = part_lever(b->part, other->flat && (barrier->owner->flat || barrier->owner->omega == 0));
    double gap = vdot(n, d) - barrier->offset, rate = vdot(n, v) + vdot(turning, d), swing = other->wobble * arm;
    double bend = lesser(barrier->curve - swing, 0);
    if (barrier->owner->omega > 0)
        bend -= barrier_swerve(barrier, vlength(d) + arm, vlength(v) + other->omega * arm, swing);

    const Vec3 *points = b->part->points;
    int deepest = part_support(b->part, vneg(gap_slope), -1);
    limit_by_ball(advance, barrier, mat_apply(&b->rot, points[deepest]), 0, allowance);
    for (int i = 0; i < b->part->count; i++) {
        double t = advance->loose, now = gap + vdot(gap_slope, points[i]);
        if (now + (rate + vdot(rate_slope, points[i]) + bend * t / 2) * t > 0 && now >= 0) continue;
        if (i != deepest) limit_by_ball(advance, barrier, mat_apply(&b->rot, points[i]), 0, allowance);
    }
}

static Advance behind_plane(const Pair *pair, const Mover *owner, const Mover *other, Vec3 n, double floor, double left,
                            double allowance)
{
    const Solid *a = &owner->solid, *b = &other->solid;
    double horizon = owner->omega > 0 ? lesser(left, 0.5 / owner->omega) : left;
    Vec3 accel = vsub(other->accel, owner->accel);
    double extent =
        a->part->count > 1 ? vdot(n, mat_apply(&a->rot, part_farthest(a->part, mat_unapply(&a->rot, n)))) : 0;
    double drift = pair->jerk > 0 ? pair->jerk * horizon : 0, pull = owner->omega > 0 ? vlength(accel) + drift : 0;
    double curve = vdot(n, accel) - drift - (owner->omega > 0 ? pull * owner->omega * horizon : 0);
    Barrier barrier = {owner, other, n, extent + a->part->radius + floor, horizon, pull, curve};

    // From afar, a turning part is better treated as the ball round it.
    Advance by_centre = {0, 0}, by_points = {horizon, horizon};
    if (other->omega > 0 && vdot(n, vsub(b->pos, a->pos)) - barrier.offset > part_arm(b->part)) {
        by_centre = by_points;
        limit_by_ball(&by_centre, &barrier, VEC_ZERO, part_arm(b->part), 0);
        if (by_centre.strict >= horizon) return by_centre;
    }
    if (b->part->hull)
        limit_by_corners(&by_points, &barrier, allowance);
    else if (b->part->form == FORM_CYLINDER)
        by_points = limit_by_rims(&barrier, allowance);
    else
        for (int i = 0; i < b->part->count; i++)
            limit_by_ball(&by_points, &barrier, mat_apply(&b->rot, b->part->points[i]), b->part->radius, allowance);
    return better(by_points, by_centre);
}

/// The hull has an edge along `line` that is its farthest along `way`, which is square to the line. Sets `arm` to lead
/// from the centre to the point of that line nearest `near`. Returns the least of -way·r / |r × line|, for r from the
/// edge to any other corner: how far `way` may stray before the edge stops being farthest.
static double edge_leeway(const Solid *solid, Vec3 line, Vec3 way, Vec3 near, Vec3 *arm)
{
    const Part *part = solid->part;
    Vec3 along = mat_unapply(&solid->rot, line), own = mat_unapply(&solid->rot, way);
    Vec3 end = part->points[part_support(part, own, -1)];
    *arm = mat_apply(&solid->rot, vmadd(end, along, vdot(along, vsub(solid_from_world(solid, near), end))));
    double least = 1, on_line = square(1e-14 * part->bounding_radius);
    for (int i = 0; i < part->count; i++) {
        Vec3 r = vsub(part->points[i], end), off = vcross(r, along);
        if (vdot(off, off) > on_line) least = lesser(least, square(vdot(own, r)) / vdot(off, off));
    }
    return sqrt(least);
}

// Where two turning hulls are nearest at crossed edges, each edge tilts through any plane that the other carries, and
// such a plane allows only short advances. So this follows N = u × w, for the edges' directions u and w. With d from
// one edge to the other, their gap is no less than N·d / |N| while both edges stay farthest along N.
static Advance between_edges(const Pair *pair, const Separation *gap, double left, double allowance)
{
    const Mover *first = &pair->a, *second = &pair->b;
    const Solid *a = &first->solid, *b = &second->solid;
    Vec3 u = gap->line_a, w = gap->line_b, arm_a, arm_b;
    if (vdot(vcross(u, w), gap->normal) < 0) u = vneg(u);
    Vec3 n = vcross(u, w), turning = vadd(vcross(vcross(a->spin, u), w), vcross(u, vcross(b->spin, w)));
    double sine = vlength(n), omega = first->omega + second->omega;
    double leeway = lesser(edge_leeway(a, u, n, gap->point, &arm_a), edge_leeway(b, w, vneg(n), gap->point, &arm_b));
    double horizon = lesser(left, lesser(leeway, sine / 2) / omega), drift = pair->jerk * horizon;

    Vec3 d = vsub(vadd(b->pos, arm_b), vadd(a->pos, arm_a)), accel = vsub(second->accel, first->accel);
    Vec3 v = vsub(vadd(b->vel, vcross(b->spin, arm_b)), vadd(a->vel, vcross(a->spin, arm_a)));
    double swing = first->wobble * vlength(arm_a) + second->wobble * vlength(arm_b) + drift, pull = vlength(accel);
    double speed = vlength(v) + (pull + swing) * horizon, stray = omega * horizon;
    double wobble = first->wobble + second->wobble + 2 * first->omega * second->omega;
    double bend = vdot(n, accel) - stray * pull - (sine + stray) * swing - 2 * omega * speed -
                  wobble * (vlength(d) + speed * horizon);
    double floor = lesser(gap->distance, 0), room = vdot(n, d) - floor * sine, spare = allowance * sine / 2;
    if (!(room > -spare)) return (Advance){0, 0};
    Advance advance = {horizon, horizon};
    limit(&advance, room, vdot(turning, d) + vdot(n, v) + floor * omega, bend, spare + lesser(room, 0));
    return advance;
}

// A ring is not convex. With D the distance from its core, of radius R, and ρ that from its axis,
// D²(p + δ) >= D² + 2·D·n·δ - (R/ρ)·|δ|².
static Advance beside_ring(const Pair *pair, const Mover *ring, const Mover *ball, Vec3 n, double gap, double left,
                           double allowance)
{
    const Part *part = ring->solid.part;
    double radii = part->radius + ball->solid.part->radius, core = gap + radii, speed = vlength(ball->solid.vel);
    double horizon = lesser(left, first_descent(core, -speed, -vlength(ball->accel)));
    if (isinf(horizon)) return (Advance){INFINITY, INFINITY};
    double drift = pair->jerk * horizon, fastest = speed + (vlength(ball->accel) + drift) * horizon;
    double rho = vground(solid_from_world(&ring->solid, ball->solid.pos));
    Advance curved = {horizon, horizon}, straight = curved;
    limit(&straight, gap, -speed, -vlength(ball->accel) - drift, allowance);
    if (!(rho * core > 0)) return straight;
    limit(&curved, gap * (core + radii) / (2 * core), vdot(n, ball->solid.vel),
          vdot(n, ball->accel) - drift - part->ring * square(fastest) / (rho * core), allowance);
    return better(curved, straight);
}

static Advance safe_advance(const Pair *pair, const Separation *gap, double left, double allowance)
{
    const Mover *a = &pair->a, *b = &pair->b;
    Vec3 n = gap->normal;
    if (a->solid.part->form < b->solid.part->form) {
        a = &pair->b;
        b = &pair->a;
        n = vneg(n);
    }
    if (a->solid.part->form == FORM_RING) return beside_ring(pair, a, b, n, greater(gap->distance, 0), left, allowance);
    double floor = lesser(gap->distance, 0);
    if (a->solid.part->form == FORM_PLANE || (a->omega == 0 && b->omega == 0))
        return behind_plane(pair, a, b, n, floor, left, allowance);
    if (b->solid.part->hull && gap->nearest == NEAR_FACE_OF_B) { // a face's own plane is the likelier to be enough
        a = &pair->b;
        b = &pair->a;
        n = vneg(gap->normal);
    }
    // Each bound is safe alone, so the first to close most of the gap will do.
    double closing =
        vdot(gap->normal, vsub(solid_velocity(&pair->a.solid, gap->point), solid_velocity(&pair->b.solid, gap->point)));
    double enough = gap->distance > 0 && closing > 0 ? lesser(left, MOST_OF_GAP * gap->distance / closing) : left;
    Advance advance = {0, 0};
    if (a->solid.part->hull && b->solid.part->hull && gap->nearest == NEAR_LINES)
        advance = between_edges(pair, gap, left, allowance);
    if (advance.strict < enough) advance = better(advance, behind_plane(pair, a, b, n, floor, left, allowance));
    if (advance.strict < enough) advance = better(advance, behind_plane(pair, b, a, vneg(n), floor, left, allowance));
    return advance;
}

/// True if the parts are too far apart for their movement to bring them together. Far cheaper than their gap.
static bool stay_apart(Pair *pair)
{
    const Mover *a = &pair->a, *b = &pair->b;
    if ((a->solid.part->count == 1 && b->solid.part->count == 1) || isinf(pair->length)) return false;
    if (b->solid.part->form == FORM_PLANE) {
        a = &pair->b;
        b = &pair->a;
    }
    pair_move(pair, 0);
    double t = pair->length,
           margin = (a->omega * turning_reach(a) + b->omega * turning_reach(b) + pair->jerk * t * t / 6) * t;
    // Seen from a, the centre of b keeps within `sag` of the chord of its parabola, so b is tried at the chord's
    // middle.
    Vec3 accel = vsub(b->accel, a->accel), sag = vscale(accel, t * t / 8);
    Vec3 half = vscale(vmadd(vsub(b->solid.vel, a->solid.vel), accel, t / 2), t / 2);
    Solid middle = b->solid;
    middle.pos = vadd(middle.pos, half);
    if (a->solid.part->form == FORM_PLANE)
        margin += fabs(vdot(a->solid.rot.y, half)) + greater(vdot(a->solid.rot.y, sag), 0);
    else
        margin += vlength(half) + vlength(sag);
    return separated_by(&a->solid, &middle, (1 + 1e-9) * margin + 4 * noise(pair, t));
}

/// When the balls round the parts may first touch. Far cheaper than a gap between hulls.
static double clear_until(Pair *pair)
{
    const Mover *a = &pair->a, *b = &pair->b;
    if (!a->solid.part->hull && !b->solid.part->hull) return 0;
    if (a->solid.part->form == FORM_PLANE || b->solid.part->form == FORM_PLANE) return 0;
    if ((a->omega > 0 && !vzero(a->solid.part->centre)) || (b->omega > 0 && !vzero(b->solid.part->centre))) return 0;
    pair_move(pair, 0);
    Vec3 across = vsub(solid_centre(&b->solid), solid_centre(&a->solid)), n = vunit(across);
    double gap = vlength(across) - 1.001 * (a->solid.part->bounding_radius + b->solid.part->bounding_radius);
    if (gap <= 0) return 0;
    double drift = pair->jerk > 0 ? pair->jerk * pair->length : 0;
    return first_descent(gap, vdot(n, vsub(b->solid.vel, a->solid.vel)), vdot(n, vsub(b->accel, a->accel)) - drift);
}

/// The parts were touching at `last` and have sunk by `sunk`. If they hopped in between, the landing; else `last`.
static double landing(Pair *pair, double last, Sample sunk, double tolerance)
{
    for (int i = 0; i < 16; i++) {
        Sample middle = {(last + sunk.x) / 2, gap_at(pair, (last + sunk.x) / 2)};
        if (middle.value > tolerance) return find_root(gap_at, pair, middle, sunk, tolerance);
        sunk = middle;
    }
    return last;
}

static double least_closing(const Pair *pair, const ImpactQuery *query)
{
    return query->closing + (query->doubt > 0 ? DOUBTFUL_ANGLE : 1e-13) * relative_speed(pair);
}

/// True if parts that touch and close will get no deeper than rounding, as when one falls past the corner of a tile
/// that it is flush with. Rounding would otherwise decide whether that is a hit. But a stepped body must be told of all
/// that it touches, since that may be the next tile of its floor.
static bool is_flush(const Pair *pair, const ImpactQuery *query, double closing, double tolerance, Separation *gap)
{
    const Solid *a = &pair->a.solid, *b = &pair->b.solid;
    bool is_stepped = pair->a.motion->piece.stepped || pair->b.motion->piece.stepped;
    if (query->closing < 0 || (is_stepped && query->doubt == 0)) return false;
    double depth = greater(FLUSH * tolerance, query->doubt);
    return (gap->nearest == NEAR_LINES && skims_past(a, b, depth, gap->normal, closing)) ||
           slips_past(a, b, depth, least_closing(pair, query), gap);
}

static Touch touch_parts(Pair *pair, const ImpactQuery *query)
{
    if (stay_apart(pair)) return never;
    double allowance = graze_allowance(pair->a.solid.part, pair->b.solid.part), t = clear_until(pair);
    bool turning = pair->a.omega > 0 || pair->b.omega > 0, was_parting = false;
    allowance = greater(turning ? allowance : allowance * STRAIGHT_GRAZE, 8 * query->doubt);
    Sample last = {0, NAN};
    double far_enough = isinf(pair->length) ? ENDLESS_TURN / (pair->a.omega + pair->b.omega) : INFINITY;
    for (int i = 0; i < MOST_ADVANCES && last.x < far_enough; i++) {
        if (t > pair->length || isinf(t)) return never;
        Separation gap = pair_place(pair, t);
        double tolerance = noise(pair, t);
        bool touching = gap.distance <= tolerance;
        if (touching) {
            Sample here = {t, gap.distance};
            if (last.value > tolerance && here.value < -tolerance)
                return (Touch){pair->from + find_root(gap_at, pair, last, here, tolerance), 0, true};
            if (last.value <= tolerance && here.value < lesser(last.value, 0) - greater(allowance / 4, 2 * tolerance))
                return (Touch){pair->from + (was_parting ? landing(pair, last.x, here, tolerance) : last.x), 0, true};
            Manifold manifold;
            manifold.is_timed = false;
            if (pair->b.solid.part->bounding_radius == 0)
                gap = separation_facing_ray(&pair->a.solid, &pair->b.solid, gap, 4 * tolerance);
            manifold_from_separation(&pair->a.solid, &pair->b.solid, &gap, query->slop, &manifold);
            double closing = manifold_closing(&pair->a.solid, &pair->b.solid, &manifold, tolerance);
            if (gap.distance < -query->slop / 4 - tolerance ||
                (closing > least_closing(pair, query) && !is_flush(pair, query, closing, tolerance, &gap)))
                return (Touch){pair->from + t, 0, true};
            was_parting = closing < -1e-6;
        }
        double left = pair->length - t;
        if (left <= 0) return never;
        Advance advance = safe_advance(pair, &gap, left, greater(allowance, 8 * tolerance));
        if (advance.strict >= left) return never;
        bool converging = !turning || gap.distance < last.value / 16;
        bool strict = advance.strict >= advance.loose / 2 || (!touching && converging && i < 60);
        last = (Sample){t, gap.distance};
        t = lesser(t + (strict ? advance.strict : advance.loose), pair->length);
    }
    return (Touch){after(pair->from, pair->from + last.x), 0, false};
}

typedef struct Search {
    const ImpactQuery *query;
    Touch first;
} Search;

static void try_part(void *context, PartId index, double from, double to)
{
    Search *search = context;
    const ImpactQuery *query = search->query;
    if (search->first.time < from || (query->skip && query->skip(query->context, index))) return;
    Part a, b;
    shape_part(query->a.shape, query->b.shape, index, &a);
    shape_part(query->b.shape, query->a.shape, index, &b);
    Pair pair;
    pair_start(&pair, query, &a, &b, from, lesser(to, search->first.time));
    Touch touch = touch_parts(&pair, query);
    if (touch.time < search->first.time) search->first = (Touch){touch.time, index, touch.certain};
}

/// A ball on a parabola, clear of a plane or leaving it, meets it at the root of a quadratic. NaN for any other pair.
static double time_ball_to_plane(const ImpactQuery *query, MovingShape ball, MovingShape plane)
{
    const Piece *piece = &ball.motion->piece;
    if (ball.shape->kind != SHAPE_SPHERE || plane.shape->kind != SHAPE_GROUND || piece->degree != 2) return NAN;
    if (query->skip && query->skip(query->context, 0)) return INFINITY;
    double t = query->from - piece->start;
    Vec3 normal = rotate(plane.motion->turn.rot, VEC_UP), vel = vmadd(piece->c[1], piece->c[2], 2 * t);
    Vec3 offset = vsub(vmadd(piece->c[0], vmadd(piece->c[1], piece->c[2], t), t), plane.motion->piece.c[0]);
    double gap = vdot(normal, offset) - ball.shape->radius, rate = vdot(normal, vel);
    if (gap < query->slop + 1e-13 * vmost(vabs(offset)) && !(rate > 1e-3 && gap > -query->slop / 4)) return NAN;
    return query->from + first_descent(greater(gap, 0), rate, 2 * vdot(normal, piece->c[2]));
}

Touch time_of_impact(const ImpactQuery *query)
{
    bool swap = query->a.shape->kind == SHAPE_GROUND;
    double time = time_ball_to_plane(query, swap ? query->b : query->a, swap ? query->a : query->b);
    if (!isnan(time)) return time <= query->to ? (Touch){time, 0, true} : never;
    Search search = {query, never};
    if (shapes_meet_whole(query->a.shape, query->b.shape))
        try_part(&search, 0, query->from, query->to);
    else
        search_parts(&(PartSearch){query->a, query->b, query->slop, try_part, &search, &search.first.time}, query->from,
                     query->to);
    return search.first;
}

Touch time_of_parting(const ImpactQuery *query, PartId part)
{
    Part a, b;
    shape_part(query->a.shape, query->b.shape, part, &a);
    shape_part(query->b.shape, query->a.shape, part, &b);
    Pair pair;
    pair_start(&pair, query, &a, &b, query->from, query->to);
    Sample last = {0, NAN};
    double t = 0;
    for (int i = 0; i < MOST_ADVANCES; i++) {
        Sample here = {t, gap_at(&pair, t)};
        double tolerance = noise(&pair, t);
        if (here.value > 4 * tolerance) {
            // Shapes that only grazed must be seen clear of each other, or they would enter again at once.
            pair.level = last.value < -tolerance ? 0 : 3 * tolerance;
            last.value -= pair.level;
            here.value -= pair.level;
            if (last.value < 0) t = find_root(gap_at, &pair, last, here, tolerance / 4);
            return (Touch){pair.from + t, part, true};
        }
        double pull = vdistance(pair.a.accel, pair.b.accel) + (pair.jerk > 0 ? pair.jerk * pair.length : 0);
        double step = first_descent(greater(-here.value, 0.01 * lesser(a.inner_radius, b.inner_radius)),
                                    -relative_speed(&pair), -pull);
        if (t >= pair.length || isinf(step)) return never;
        last = here;
        t = lesser(t + step, pair.length);
    }
    return (Touch){after(pair.from, pair.from + last.x), part, false};
}
