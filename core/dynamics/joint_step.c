#include "dynamics/joint_step.h"

#include "dynamics/crush.h"
#include "dynamics/rows.h"

#define BEND 0.1 // of the slop: a curve that changes an error by less is not worth another round

void joint_begin_step(const Island *island, int64_t k, const Side sides[2])
{
    Joint *joint = &island_link(island, k)->joint;
    joint_note(joint, sides);
    joint_allow_stretch(joint, sides, island->burden * vlength(island->gravity));
}

static Row *add_row(const Island *island, Constraint *constraint, Joint *joint, int i, Jacobian jacobian, double acting)
{
    joint->rows[i] = constraint->first + constraint->count++;
    Row *row = &island->solver.rows.items[joint->rows[i]];
    *row = (Row){jacobian, .low = -INFINITY, .high = INFINITY, .impulse = joint->loads[i] * acting};
    return row;
}

/// In N·s, for each row. A running winch slips rather than give more than it can, and so does a tow that has jammed.
static double most_pull(const Island *island, int64_t k, double reeling, double acting)
{
    const Joint *joint = &island_link(island, k)->joint;
    if (reeling != 0)
        return joint->traits.pull < 0 ? jam_limit(island, joint->traits.reel) : joint->traits.pull * acting;
    double towing = towing_speed(island, k);
    return towing > 0 ? jam_limit(island, towing) : INFINITY;
}

/// In N·s along its row. Where no force has time to act, only a motor with no limit of its own gives any.
static double most_drive(const Island *island, const Joint *joint, const Side sides[2], double acting)
{
    double most = joint->traits.torque * acting / joint_lever(joint);
    if (!motor_is_unlimited(joint)) return most;
    double arm = joint_arm(joint, sides);
    double jam = jam_limit(island, joint->traits.motor * arm) * arm / joint_lever(joint);
    return lesser(acting > 0 ? most : INFINITY, island->ties.count > 1 ? jam : INFINITY);
}

/// In metres along its row, in the step.
static double motor_travel(const Island *island, const Joint *joint)
{
    return fabs(joint->traits.motor) * joint_lever(joint) * island_seconds(island);
}

void joint_add_rows(const Island *island, int64_t k, const Side sides[2], const ConstraintRow *rows, int count,
                    double acting, bool slack_too, Constraint *constraint)
{
    Joint *joint = &island_link(island, k)->joint;
    double reeling = joint_reeling(joint, sides->time), pull = most_pull(island, k, reeling, acting);
    constraint->is_joint = true;
    for (int i = 0; i <= JOINT_ROWS; i++) joint->rows[i] = NONE;
    for (int i = 0; i < count; i++) {
        if (!slack_too && rows[i].one_sided && rows[i].error > joint_slop(joint)) continue;
        Row *row = add_row(island, constraint, joint, i, rows[i].jacobian, acting);
        row->offset = -reeling;
        row->low = rows[i].one_sided ? 0 : -pull, row->high = pull;
        if (isfinite(pull)) row->impulse = clamp(row->impulse, row->low, row->high);
    }
    double most = most_drive(island, joint, sides, acting);
    if (most == 0) return;
    Jacobian drive = joint_drive(joint, sides);
    // A row of its own would only pull against that of a limit, so there the one does for both.
    int stop = joint_stop_ahead(joint, &drive, rows, count);
    double travel = slack_too ? motor_travel(island, joint) : 0;
    Row *row;
    if (stop != NONE && rows[stop].error <= travel + joint_slop(joint)) {
        row = &island->solver.rows.items[joint->rows[stop]];
    } else {
        row = add_row(island, constraint, joint, JOINT_ROWS, drive, acting);
        row->offset = -joint->traits.motor * joint_lever(joint);
        row->high = most;
    }
    row->low = -most;
    row->impulse = clamp(row->impulse, row->low, row->high);
}

double joint_closing(const Island *island, const Joint *joint, int i, double gap)
{
    bool is_driven = island->solver.rows.items[joint->rows[i]].low < 0;
    return clamp(gap, 0, is_driven ? motor_travel(island, joint) : INFINITY);
}

void joint_take_forces(const Island *island, int64_t k, double seconds)
{
    Joint *joint = &island_link(island, k)->joint;
    const Row *rows = island->solver.rows.items;
    Vec3 impulse = VEC_ZERO;
    for (int i = 0; i <= JOINT_ROWS; i++) {
        const Row *row = joint->rows[i] == NONE ? NULL : &rows[joint->rows[i]];
        if (!island->keeps_forces) joint->loads[i] = row ? row->impulse / seconds : 0;
        if (row) impulse = vmadd(impulse, row->jacobian.way, row->impulse);
    }
    joint->forces[0] = joint->forces[1];
    joint->forces[1] = vdiv(impulse, seconds);
    if (joint->traits.reel != 0 && joint->rows[0] != NONE)
        joint->slips |= fabs(rows[joint->rows[0]].impulse) >= ALL_IT_CAN * rows[joint->rows[0]].high;
}

bool joint_bend(const Island *island, int64_t k)
{
    const Joint *joint = &island_link(island, k)->joint;
    Side sides[2];
    ConstraintRow rows[JOINT_ROWS];
    island_sides(island, k, AT_END, sides);
    bool matters = false;
    for (int i = 0, count = joint_rows(joint, sides, rows); i < count; i++)
        matters |= bend_row(island, k, joint->rows[i], rows[i].error - joint->targets[i], BEND * joint_slop(joint));
    return matters;
}
