// Where a rigid body is, and how it is turned, as functions of time.
#pragma once

#include "collide/shape.h"
#include "flight/piece.h"
#include "math/state.h"

#define TUMBLE_ORDER 13

typedef enum TurnKind {
    TURN_STEADY,  ///< At a constant spin.
    TURN_SLOWING, ///< About a fixed axis, with the spin dying away.
    TURN_TUMBLE,  ///< Free of torque, about no principal axis.
    TURN_ALIGNED, ///< With its x axis along its velocity.
    TURN_STEPPED, ///< Through one step of the contact solver.
} TurnKind;

/// The principal axes, and the series of their rotation and of the spin in them. An aligned turn has its spins in
/// the world's axes.
typedef struct Tumble {
    Quat axes;
    Quat rots[TUMBLE_ORDER + 1];
    Vec3 spins[TUMBLE_ORDER + 1];
} Tumble;

typedef struct Turn {
    unsigned char kind; ///< Its TurnKind.
    bool own_axes;      ///< Stepped: `spin_change` is in the body's axes, where a blend of spins can't gain energy.
    float felt;         ///< The share of `spin_change` by which the rotation itself speeds up; 0 unless stepped.
    double start, span; ///< s
    Quat rot;           ///< At the start.
    Vec3 spin;          ///< At the start.
    Vec3 rate;          ///< rad/s: how it really turns, unless tumbling; in a step, the mean
    union {
        Vec3 spin_change; ///< rad/s², if stepped
        double damping;   ///< 1/s, if slowing or tumbling
    };
    Vec3 spin_bow;        ///< rad/s³, if stepped: the spin is off a straight blend by this times t·(span - t)
    const Tumble *tumble; ///< If tumbling or aligned.
} Turn;

static inline bool turn_is_series(const Turn *turn)
{
    return turn->kind == TURN_TUMBLE || turn->kind == TURN_ALIGNED;
}

/// In rad/s² and the world's axes, for a turn that has `felt` some.
static inline Vec3 turn_accel(const Turn *turn)
{
    return vscale(turn->own_axes ? rotate(turn->rot, turn->spin_change) : turn->spin_change, turn->felt);
}

/// The size of that, for any turn.
static inline double turn_quickening(const Turn *turn)
{
    return turn->felt > 0 ? turn->felt * vlength(turn->spin_change) : 0;
}

/// See spins_flat.
static inline bool turn_is_flat(const Turn *turn)
{
    return !turn_is_series(turn) && spins_flat(turn->rot, turn->rate) &&
           (turn->felt == 0 || spins_flat(turn->rot, turn->spin_change));
}

typedef struct Motion {
    Piece piece;
    Turn turn;
} Motion;

/// Constant velocity and spin from `state`, which motion_state gives back bit for bit at `time`.
void motion_coast(Motion *motion, double time, const State *state);

static inline void turn_steady(Turn *turn, double time, Quat rot, Vec3 spin)
{
    turn->kind = TURN_STEADY;
    turn->felt = 0;
    turn->start = time;
    turn->span = INFINITY;
    turn->rot = rot;
    turn->spin = turn->rate = spin;
}

/// The spin is multiplied by exp(-damping·t).
void turn_slowing(Turn *turn, double time, Quat rot, Vec3 spin, double damping);

/// Rotation by Euler's equations, with no torque but the damping, for as long as the tolerance allows. `room` must
/// outlive the turn.
void turn_freely(Turn *turn, Tumble *room, const Inertia *inertia, double time, Quat rot, Vec3 spin, double damping);

/// `rot`, turned the shortest way to put its x axis along `vel`; or as it is, if that is too slow to point along.
Quat aligned_with(Quat rot, Vec3 vel);

/// Keeps the x axis along the piece's velocity, with no roll. `rot` has it so at the piece's start.
void turn_along(Turn *turn, Tumble *room, const Piece *piece, Quat rot);

/// From `from` to `to` in `span` seconds, turning steadily at `rate` until `felt` is set.
void turn_stepped(Turn *turn, const Inertia *inertia, double time, double span, const State *from, const State *to,
                  Vec3 rate);

/// For a step, whose piece and turn have been set: keeps the state at its end, which is asked for far more than any
/// other, and the mean acceleration, which the piece's velocity lacks if it was jolted.
void motion_keep_end(Motion *motion, const State *end, Vec3 accel);

/// For a motion that has coasted since the end of a step, which leaves this as it was: its mean acceleration in that.
Vec3 motion_last_accel(const Motion *motion);

/// The rotation `t` seconds after the turn's start, and how fast it is turning then.
Quat turn_pose(const Turn *turn, double t, Vec3 *rate);

/// No less than the rate of turning, in rad/s, throughout the turn.
double turn_speed(const Turn *turn);

State motion_state(const Motion *motion, double time);

/// Holds the shape from `from` to `to`; `to` may be infinite if the centre is at rest.
Bounds motion_bounds(const Motion *motion, const Shape *shape, double from, double to);
