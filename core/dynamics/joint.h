// What every kind of joint has.
#pragma once

#include "model/link.h"
#include "solver/solver.h"

#define MOST_JOINT_STEPS 256 // in each dt

#define ALL_IT_CAN (1 - 1e-6) // of the most that a motor or a winch gives

typedef struct JointDef {
    JointKind kind;
    int bodies[2];   ///< NONE for a fixed point.
    Vec3 anchors[2]; ///< In the world.
    Vec3 axis;       ///< What it turns about.
    Vec3 along;      ///< What it slides along.
    JointTraits traits;
} JointDef;

/// One end of a link. Slot 0 stands for all that impulses can't move.
typedef struct Side {
    int slot;
    State state;
    double time; ///< s
    bool planar; ///< The world is.
} Side;

/// The speed at which b's material at `on_b` leaves a's at `on_a` along `way`.
static inline Jacobian jacobian_along(const Side *a, Vec3 on_a, const Side *b, Vec3 on_b, Vec3 way)
{
    return (Jacobian){way, {vsub(on_a, a->state.pos), vsub(on_b, b->state.pos)}};
}

/// One way in which a joint can be wrong.
typedef struct ConstraintRow {
    Jacobian jacobian;
    double error;   ///< m
    bool one_sided; ///< Only a negative error is wrong.
} ConstraintRow;

/// All that differs from one kind of joint to another.
typedef struct JointType {
    bool ends_collide;
    /// Fills in the anchors and whatever else a script left out, which is NaN. Until then the anchors are those that it
    /// gave, and `places` are where each end is: a body's centre, a fixed point, or NaN for the world itself.
    void (*place)(const Model *model, JointDef *def, const Vec3 places[2]);
    /// Returns how many there are. NULL for a joint that pulls but constrains nothing.
    int (*rows)(const Joint *joint, const Side sides[2], ConstraintRow rows[JOINT_ROWS]);
    /// The row along which its motor drives. NULL if it has none.
    Jacobian (*drive)(const Joint *joint, const Side sides[2]);
    /// The row along which its spring pulls, and how many metres that is stretched. NULL if it has none.
    Jacobian (*spring)(const Joint *joint, const Side sides[2], double *stretch);
    /// How fast, in rad/s, it swings or rings.
    double (*swing_rate)(const Model *model, const Link *link, const Side sides[2]);
    /// The greatest cosine between `way` and how it lets a point at `place` move. NULL for a rope, a spring and a weld.
    double (*freedom)(const Joint *joint, const Side sides[2], Vec3 place, Vec3 way);
    bool swings; ///< Its anchors are never farther apart than its length, and its bodies can turn about them.
} JointType;

extern const JointType rod_type, rope_type, spring_type, hinge_type, weld_type, ball_joint_type, slider_type,
    wheel_type;

/// By JointKind.
extern const JointType *const joint_types[JOINT_KINDS];

/// Which of the joint's rows is the limit that its motor drives toward, or holds it at; or NONE.
int joint_stop_ahead(const Joint *joint, const Jacobian *drive, const ConstraintRow *rows, int count);

static inline bool is_unbreakable_weld(const Joint *joint)
{
    return joint->kind == JOINT_WELD && joint->traits.strength < 0;
}

static inline bool motor_is_unlimited(const Joint *joint)
{
    return joint->traits.torque >= UNLIMITED_TORQUE;
}

/// Along one of its rows.
static inline double joint_speed(const Jacobian *row, const Side sides[2])
{
    return jacobian_speed(row, 0, &sides[0].state) + jacobian_speed(row, 1, &sides[1].state);
}

static inline bool joint_is_rigid(const Joint *joint)
{
    return joint_types[joint->kind]->rows;
}
static inline int joint_rows(const Joint *joint, const Side sides[2], ConstraintRow rows[JOINT_ROWS])
{
    return joint_is_rigid(joint) ? joint_types[joint->kind]->rows(joint, sides, rows) : 0;
}
static inline Jacobian joint_drive(const Joint *joint, const Side sides[2])
{
    return joint_types[joint->kind]->drive(joint, sides);
}

/// The present state of each end.
void joint_sides(const Model *model, const Link *link, Side sides[2]);

static inline Vec3 joint_anchor(const Joint *joint, const Side sides[2], int end)
{
    return vadd(sides[end].state.pos, rotate(sides[end].state.rot, joint->anchors[end]));
}

/// Radians that the second body has turned about the axis, relative to the first; from -π to π.
double joint_angle(const Joint *joint, const Side sides[2]);

/// The same, with whole turns counted.
double joint_turned(const Joint *joint, const Side sides[2]);

/// Metres that the second anchor has slid from the first.
double joint_offset(const Joint *joint, const Side sides[2]);

/// Metres, at that time, for one that is reeled in or out.
double joint_length(const Joint *joint, const Side sides[2]);

/// How fast, in m/s, it is being taken in at that time.
double joint_reeling(const Joint *joint, double time);

/// Brings its length and its count of turns up to date.
void joint_note(Joint *joint, const Side sides[2]);

/// In metres: what a motor's speed is multiplied by, and its torque divided by, to be those of its row.
static inline double joint_lever(const Joint *joint)
{
    return joint->kind == JOINT_SLIDER ? 1 : joint->size;
}

/// The same, for the centre of a body that it swings on a longer arm.
static inline double joint_arm(const Joint *joint, const Side sides[2])
{
    double arm = joint_lever(joint);
    for (int end = 0; end < 2 && joint->kind != JOINT_SLIDER; end++)
        if (sides[end].slot) arm = greater(vlength(joint->anchors[end]), arm);
    return arm;
}

/// True for a wheel that its suspension presses on the ground. That takes the spring's force, so the wheel's lightness
/// calls for no short steps.
bool joint_is_grounded(const Model *model, const Link *link, const Side sides[2]);

/// How fast, in rad/s, its spring rings.
double joint_ring_rate(const Model *model, const Link *link, const Side sides[2]);

/// The longest step, in seconds, that follows the joint to the promised accuracy.
double joint_step_limit(const Model *model, Link *link, const Side sides[2]);

/// The same, where it need only hold together. A taut chain gets `caution` times as many steps.
double joint_rough_limit(const Model *model, Link *link, const Side sides[2], double caution);

/// The error, in metres, within which a joint counts as taut or at its limit.
double joint_slop(const Joint *joint);

#define OPEN_JOINT 100 // slops: a joint that is farther out than this begins to show

bool joint_is_open(const Joint *joint, const Side sides[2]);

/// Links that are pulled straight between fixed ends could bear their `weight`, in newtons, only with an endless pull.
/// Drawing them up would add energy for ever. So a joint that has borne many times that may stay a little stretched.
void joint_allow_stretch(Joint *joint, const Side sides[2], double weight);

/// The part of a row's error that is to be mended.
static inline double joint_wrong(const Joint *joint, double error)
{
    return error - clamp(error, -joint->stretch, joint->stretch);
}

/// The faster of its bodies' spins, in rad/s. That of a body held at its centre counts by `centred_share`.
double joint_turn_rate(const Model *model, const Link *link, const Side sides[2], double centred_share);
