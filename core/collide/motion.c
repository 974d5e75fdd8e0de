#include "collide/motion.h"

#include "math/rough.h"

#include <string.h>

#define STEP_TERMS 6    // that a stepped piece uses
#define TOLERANCE 1e-14 // relative, for each piece of a tumble
#define WIDEST_TURN 0.5 // rad in one piece; with |dω/dt| <= ω²/√3 the spin then grows by less than half

void turn_steady(Turn *turn, double time, Quat rot, Vec3 spin)
{
    turn->kind = TURN_STEADY;
    turn->start = time;
    turn->span = INFINITY;
    turn->rot = rot;
    turn->spin = turn->rate = spin;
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

void turn_freely(Turn *turn, Tumble *room, const Inertia *inertia, double time, Quat rot, Vec3 spin)
{
    turn_steady(turn, time, rot, spin);
    Quat *q = room->rots;
    Vec3 *w = room->spins, k = euler_coefficients(inertia);
    q[0] = quat_mul(rot, inertia->axes);
    w[0] = unrotate(q[0], spin);
    double speed = vlength(spin);
    if (vlength(vmul(k, other_two(w[0], w[0]))) <= 1e-15 * speed * speed) return;

    for (int n = 0; n < TUMBLE_ORDER; n++) { // dq/dt = q·ω/2
        Vec3 product = VEC_ZERO;
        Quat sum = {0};
        for (int j = 0; j <= n; j++) {
            product = vadd(product, other_two(w[j], w[n - j]));
            Quat term = quat_mul(q[j], (Quat){w[n - j], 0});
            sum = (Quat){vadd(sum.v, term.v), sum.w + term.w};
        }
        w[n + 1] = vdiv(vmul(k, product), n + 1);
        q[n + 1] = (Quat){vdiv(sum.v, 2 * (n + 1)), sum.w / (2 * (n + 1))};
    }
    double span = WIDEST_TURN / speed;
    for (int n = TUMBLE_ORDER - 1; n <= TUMBLE_ORDER; n++)
        span = lesser(
            span,
            rough_exp((rough_log(TOLERANCE) - rough_log(vlength(w[n]) / speed + vlength(q[n].v) + fabs(q[n].w))) / n));
    turn->kind = TURN_TUMBLE;
    turn->tumble = room;
    room->axes = inertia->axes;
    turn->span = after(time, time + span) - time;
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

Quat turn_pose(const Turn *turn, double t, Vec3 *rate)
{
    *rate = turn->rate;
    if (t == 0 || vzero(turn->rate)) return turn->rot;
    if (turn->kind != TURN_TUMBLE) return quat_unit(quat_mul(quat_from_turn(vscale(turn->rate, t)), turn->rot));
    Quat q = turn->tumble->rots[TUMBLE_ORDER];
    Vec3 w = turn->tumble->spins[TUMBLE_ORDER];
    for (int n = TUMBLE_ORDER - 1; n >= 0; n--) {
        q = (Quat){vmadd(turn->tumble->rots[n].v, q.v, t), turn->tumble->rots[n].w + q.w * t};
        w = vmadd(turn->tumble->spins[n], w, t);
    }
    q = quat_unit(q);
    *rate = rotate(q, w);
    return quat_mul(q, quat_inverse(turn->tumble->axes));
}

double turn_speed(const Turn *turn)
{
    double speed = vlength(turn->rate);
    return turn->kind == TURN_TUMBLE ? speed / (1 - lesser(speed * turn->span, WIDEST_TURN) / sqrt(3)) : speed;
}

void motion_keep_end(Motion *motion, const State *end)
{
    _Static_assert(sizeof *end <= sizeof(Vec3) * (PIECE_DEGREE + 1 - STEP_TERMS), "a step has room to spare");
    memcpy(&motion->piece.c[STEP_TERMS], end, sizeof *end);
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
    if (angle > 0.3) return bounds_grow(centres, shape->bounding_radius);
    Vec3 rate;
    Bounds own = shape_bounds(shape, turn_pose(&motion->turn, from - motion->turn.start, &rate));
    return bounds_sum(centres, bounds_grow(own, angle * shape->bounding_radius));
}
