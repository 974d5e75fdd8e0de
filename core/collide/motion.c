#include "collide/motion.h"

#include "math/rough.h"

#include <string.h>

#define STEP_TERMS 6    // that a stepped piece uses
#define ACCEL_TERM 11   // after those and the state at its end
#define TOLERANCE 1e-14 // relative, for each piece of a tumble
#define SLOWEST 1e-3    // m/s: a slower body has no direction to align with
#define WIDEST_TURN 0.5 // rad in one piece; with |dω/dt| <= ω²/√3 the spin then grows by less than half

void turn_slowing(Turn *turn, double time, Quat rot, Vec3 spin, double damping)
{
    turn_steady(turn, time, rot, spin);
    turn->damping = damping;
    if (damping > 0 && !vzero(spin)) turn->kind = TURN_SLOWING;
}

void motion_coast(Motion *motion, double time, const State *state)
{
    piece_quadratic(&motion->piece, time, state->pos, state->vel, VEC_ZERO);
    turn_steady(&motion->turn, time, state->rot, state->spin);
}

static Vec3 other_two(Vec3 a, Vec3 b)
{
    return vec(a.y * b.z, a.z * b.x, a.x * b.y);
}

static double series_span(const Tumble *series, double speed, double span)
{
    for (int n = TUMBLE_ORDER - 1; n <= TUMBLE_ORDER; n++) {
        double size = vlength(series->spins[n]) / speed + vlength(series->rots[n].v) + fabs(series->rots[n].w);
        span = lesser(span, rough_exp((rough_log(TOLERANCE) - rough_log(size)) / n));
    }
    return span;
}

void turn_freely(Turn *turn, Tumble *room, const Inertia *inertia, double time, Quat rot, Vec3 spin, double damping)
{
    turn_slowing(turn, time, rot, spin, damping);
    Quat *q = room->rots;
    Vec3 *w = room->spins, k = euler_coefficients(inertia);
    q[0] = quat_mul(rot, inertia->axes);
    w[0] = unrotate(q[0], spin);
    double speed = vlength(spin);
    if (vlength(vmul(k, other_two(w[0], w[0]))) <= 1e-15 * speed * speed || speed < 1e-14 * damping) return;

    for (int n = 0; n < TUMBLE_ORDER; n++) { // dq/dt = q·ω/2
        Vec3 product = VEC_ZERO;
        Quat sum = {0};
        for (int j = 0; j <= n; j++) {
            product = vadd(product, other_two(w[j], w[n - j]));
            Quat term = quat_mul(q[j], (Quat){w[n - j], 0});
            sum = (Quat){vadd(sum.v, term.v), sum.w + term.w};
        }
        w[n + 1] = vdiv(vmadd(vmul(k, product), w[n], -damping), n + 1);
        q[n + 1] = (Quat){vdiv(sum.v, 2 * (n + 1)), sum.w / (2 * (n + 1))};
    }
    double span = series_span(room, speed, WIDEST_TURN / speed);
    turn->kind = TURN_TUMBLE;
    turn->tumble = room;
    room->axes = inertia->axes;
    turn->span = after(time, time + span) - time;
}

Quat aligned_with(Quat rot, Vec3 vel)
{
    return vlength(vel) < SLOWEST ? rot : quat_unit(quat_mul(quat_between(rotate(rot, vec(1, 0, 0)), vunit(vel)), rot));
}

// ω = v × v' / (v·v), and dq/dt = ω·q/2.
void turn_along(Turn *turn, Tumble *room, const Piece *piece, Quat rot)
{
    turn_steady(turn, piece->start, rot, VEC_ZERO);
    double speed = vlength(piece->c[1]), pull = 2 * vlength(piece->c[2]), squares[TUMBLE_ORDER + 1];
    if (piece->degree == 2 && pull == 0) return;
    double span = lesser(lesser(piece->span, 1), greater(speed, SLOWEST) / (2 * pull));
    Vec3 v[TUMBLE_ORDER + 2], *w = room->spins;
    Quat *q = room->rots;
    for (int n = 0; n <= TUMBLE_ORDER + 1; n++) v[n] = n < piece->degree ? vscale(piece->c[n + 1], n + 1) : VEC_ZERO;
    q[0] = rot;
    for (int n = 0; n <= TUMBLE_ORDER && speed >= SLOWEST; n++) {
        Vec3 top = VEC_ZERO;
        squares[n] = 0;
        for (int j = 0; j <= n; j++) {
            squares[n] += vdot(v[j], v[n - j]);
            top = vmadd(top, vcross(v[j], v[n - j + 1]), n - j + 1);
        }
        for (int j = 1; j <= n; j++) top = vmadd(top, w[n - j], -squares[j]);
        w[n] = vdiv(top, squares[0]);
        Quat sum = {0};
        for (int j = 0; j <= n; j++) {
            Quat term = quat_mul((Quat){w[n - j], 0}, q[j]);
            sum = (Quat){vadd(sum.v, term.v), sum.w + term.w};
        }
        if (n < TUMBLE_ORDER) q[n + 1] = (Quat){vdiv(sum.v, 2 * (n + 1)), sum.w / (2 * (n + 1))};
    }
    if (speed >= SLOWEST) {
        span = series_span(room, 1 / span, span);
        turn->kind = TURN_ALIGNED;
        turn->tumble = room;
        turn->spin = turn->rate = w[0];
    }
    turn->span = after(piece->start, piece->start + span) - piece->start;
}

void turn_stepped(Turn *turn, const Inertia *inertia, double time, double span, const State *from, const State *to,
                  Vec3 rate)
{
    turn_steady(turn, time, from->rot, from->spin);
    turn->kind = TURN_STEPPED;
    turn->span = span;
    turn->rate = rate;
    turn->own_axes = !is_isotropic(inertia);
    Vec3 change = turn->own_axes ? vsub(unrotate(to->rot, to->spin), unrotate(from->rot, from->spin))
                                 : vsub(to->spin, from->spin);
    turn->spin_change = vdiv(change, span);
    turn->spin_bow = VEC_ZERO;
}

/// The steady turn, and then a lag that is nil at both ends of the step.
static Quat quickening_pose(const Turn *turn, double t, Vec3 *rate)
{
    Vec3 accel = turn_accel(turn);
    Quat lag = quat_from_turn(vscale(accel, t * (t - turn->span) / 2));
    *rate = vmadd(rotate(lag, turn->rate), accel, t - turn->span / 2);
    return t == 0 ? turn->rot : quat_tidy(quat_mul(lag, quat_mul(quat_from_turn(vscale(turn->rate, t)), turn->rot)));
}

Quat turn_pose(const Turn *turn, double t, Vec3 *rate)
{
    if (turn->felt > 0) return quickening_pose(turn, t, rate);
    *rate = turn->rate;
    if (t == 0 || (vzero(turn->rate) && turn->kind != TURN_ALIGNED)) return turn->rot;
    if (turn->kind == TURN_SLOWING) {
        *rate = vscale(turn->rate, exp(-turn->damping * t));
        t = -expm1(-turn->damping * t) / turn->damping;
    }
    if (!turn_is_series(turn)) return quat_tidy(quat_mul(quat_from_turn(vscale(turn->rate, t)), turn->rot));
    Quat q = turn->tumble->rots[TUMBLE_ORDER];
    Vec3 w = turn->tumble->spins[TUMBLE_ORDER];
    for (int n = TUMBLE_ORDER - 1; n >= 0; n--) {
        q = (Quat){vmadd(turn->tumble->rots[n].v, q.v, t), turn->tumble->rots[n].w + q.w * t};
        w = vmadd(turn->tumble->spins[n], w, t);
    }
    q = quat_unit(q);
    *rate = turn->kind == TURN_ALIGNED ? w : rotate(q, w);
    return turn->kind == TURN_ALIGNED ? q : quat_mul(q, quat_inverse(turn->tumble->axes));
}

/// No less than the rate of turning, nor than the root of how fast that changes.
static double aligned_speed(const Turn *turn)
{
    double speed = 0, change = 0;
    for (int n = TUMBLE_ORDER; n >= 0; n--) {
        change = change * turn->span + speed;
        speed = speed * turn->span + vlength(turn->tumble->spins[n]);
    }
    return greater(speed, sqrt(change));
}

double turn_speed(const Turn *turn)
{
    if (turn->kind == TURN_ALIGNED) return aligned_speed(turn);
    double speed = vlength(turn->rate);
    if (turn->felt > 0) return speed + turn_quickening(turn) * turn->span / 2;
    return turn->kind == TURN_TUMBLE ? speed / (1 - lesser(speed * turn->span, WIDEST_TURN) / sqrt(3)) : speed;
}

void motion_keep_end(Motion *motion, const State *end, Vec3 accel)
{
    _Static_assert(sizeof *end <= sizeof(Vec3) * (ACCEL_TERM - STEP_TERMS), "a step has room to spare");
    memcpy(&motion->piece.c[STEP_TERMS], end, sizeof *end);
    motion->piece.c[ACCEL_TERM] = accel;
}

Vec3 motion_last_accel(const Motion *motion)
{
    return motion->piece.c[ACCEL_TERM];
}

State motion_state(const Motion *motion, double time)
{
    const Turn *turn = &motion->turn;
    double t = time - motion->piece.start, turned = time - turn->start;
    State state;
    if (turn->kind == TURN_STEPPED && t == turn->span) {
        memcpy(&state, &motion->piece.c[STEP_TERMS], sizeof state);
        return state;
    }
    if (t == 0 && turned == 0 && turn->kind == TURN_STEADY)
        return (State){motion->piece.c[0], turn->rot, motion->piece.c[1], turn->spin};
    state.pos = piece_position(&motion->piece, t);
    state.vel = piece_velocity(&motion->piece, t);
    state.rot = turn_pose(turn, turned, &state.spin);
    if (turn->kind != TURN_STEPPED) return state;
    Vec3 change = vmadd(turn->spin_change, turn->spin_bow, turn->span - turned);
    if (turn->own_axes && turned != 0)
        state.spin = rotate(state.rot, vmadd(unrotate(turn->rot, turn->spin), change, turned));
    else
        state.spin = vmadd(turn->spin, change, turned);
    return state;
}

Bounds motion_bounds(const Motion *motion, const Shape *shape, double from, double to)
{
    double start = motion->piece.start;
    Bounds centres = piece_bounds(&motion->piece, from - start, (isinf(to) ? from : to) - start);
    if (shape->kind == SHAPE_SPHERE) return bounds_grow(centres, shape->bounding_radius);
    double speed = turn_speed(&motion->turn), angle = speed > 0 ? speed * (to - from) : 0;
    double lever = shape_lever(shape, angle > 0 && turn_is_flat(&motion->turn));
    if (angle > 0.3) {
        double depth = lever < shape->bounding_radius ? greater(-shape->bounds.low.z, shape->bounds.high.z) : lever;
        return bounds_sum(centres, bounds_around(VEC_ZERO, vec(lever, lever, depth)));
    }
    Vec3 rate;
    Bounds own = shape_bounds(shape, turn_pose(&motion->turn, from - motion->turn.start, &rate));
    return bounds_sum(centres, bounds_grow(own, angle * lever));
}
