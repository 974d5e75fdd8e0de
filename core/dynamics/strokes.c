#include "dynamics/strokes.h"

#include "dynamics/budget.h"

#define START_TRAVEL 1  // inner radii that a motor may move a body by a sudden change of speed, in a step
#define START_STEPS 16  // the most in each dt
#define STOP_SHORT 0.85 // of the time until a stop: steps close in on it, since that may come sooner than it seems
#define STOP_STEPS 128  // the most in each dt

/// The other limits go by the speeds at the start, which say nothing of a motor that has just been switched on.
static double start_limit(const Island *island, int k, const Side sides[2])
{
    const Joint *joint = &island_link(island, k)->joint;
    if (!island->disturbed || joint->traits.torque == 0) return INFINITY;
    Jacobian drive = joint_drive(joint, sides);
    double arm = joint_arm(joint, sides), travel = START_TRAVEL * island->thinnest;
    double change = fabs(joint->traits.motor - joint_speed(&drive, sides) / joint_lever(joint)) * arm;
    double limit = greater(travel / change, sqrt(travel * island->mass * arm / joint->traits.torque));
    return greater(limit, island->model->settings.dt / START_STEPS);
}

/// For a one-sided row that closes at that speed.
static double stop_limit(const Island *island, const Joint *joint, const ConstraintRow *row, double speed)
{
    double dt = island->model->settings.dt, seconds = STOP_SHORT * row->error / speed;
    return row->error > joint_slop(joint) && seconds < dt ? greater(seconds, dt / STOP_STEPS) : INFINITY;
}

/// For the limit that a motor drives toward.
static double stroke_limit(const Island *island, int k, const Side sides[2])
{
    const Joint *joint = &island_link(island, k)->joint;
    if (joint->traits.motor == 0) return INFINITY;
    ConstraintRow rows[JOINT_ROWS];
    Jacobian drive = joint_drive(joint, sides);
    int stop = joint_stop_ahead(joint, &drive, rows, joint_rows(joint, sides, rows));
    if (stop == NONE) return INFINITY;
    double lever = joint_lever(joint),
           gain = joint->traits.torque / lever / lighter_mass(island, k) * island->model->settings.dt;
    return stop_limit(island, joint, &rows[stop],
                      lesser(fabs(joint->traits.motor) * lever, fabs(joint_speed(&drive, sides)) + gain));
}

/// For any that its bodies are running into. A limb reaches its limits all the time, so those on a turn count only if
/// there is a load to be thrown.
static double run_limit(const Island *island, const Joint *joint, const Side sides[2], bool has_load)
{
    bool has_stop = isfinite(joint->traits.min) || isfinite(joint->traits.max);
    if (joint->kind != JOINT_ROPE && !(has_stop && (has_load || joint->kind == JOINT_SLIDER))) return INFINITY;
    ConstraintRow rows[JOINT_ROWS];
    double limit = INFINITY;
    for (int i = 0, count = joint_rows(joint, sides, rows); i < count; i++) {
        double speed =
            rows[i].one_sided ? joint_reeling(joint, sides->time) - joint_speed(&rows[i].jacobian, sides) : 0;
        if (speed > SLOW) limit = lesser(stop_limit(island, joint, &rows[i], speed), limit);
    }
    return limit;
}

void strokes_limit(const Island *island, StepLimits *limits)
{
    if (island->joints == 0 || island->contacts == 0) return;
    bool has_load = false;
    for (int k = 0; k < island->bodies.count && !has_load; k++) has_load = !island->states.items[k].is_jointed;
    FOR_EACH_JOINT (k, island) {
        Side sides[2];
        island_sides(island, k, AT_START, sides);
        limits->needed = lesser(lesser(start_limit(island, k, sides), stroke_limit(island, k, sides)), limits->needed);
        const int *ends = island->ties.items[k].ends;
        bool stops_all = !island_is_inner(island, k) || ends[0] == island->carrier || ends[1] == island->carrier;
        double *limit = stops_all ? &limits->needed : &limits->wanted;
        if (stops_all || !island->budget.busy)
            *limit = lesser(run_limit(island, &island_link(island, k)->joint, sides, has_load), *limit);
    }
}
