#include "dynamics/heap_joints.h"

#include "dynamics/integrate.h"
#include "dynamics/joint_force.h"
#include "dynamics/joint_step.h"
#include "dynamics/push_out.h"
#include "dynamics/rows.h"
#include "solver/skeleton.h"

#define CLOSING_ROUNDS 2

void heap_joints_place(const Island *island, double seconds)
{
    FOR_EACH_JOINT (k, island)
        for (int end = 0; end < 2; end++) {
            StepState *step = island_end(island, k, end);
            step->half.pos = vmadd(step->start.pos, step->start.vel, seconds);
            step->half.rot = quat_mul(quat_from_turn(vscale(step->start.spin, seconds)), step->start.rot);
        }
}

/// A row turns as far again by the end, and its speed is to be zero there.
static void add_joint(const Island *island, int k, Constraint *constraint)
{
    Joint *joint = &island_link(island, k)->joint;
    double seconds = island_seconds(island);
    Side start[2], middle[2];
    island_sides(island, k, AT_START, start);
    island_sides(island, k, AT_HALF, middle);
    joint_begin_step(island, k, start);
    ConstraintRow now[JOINT_ROWS], rows[JOINT_ROWS];
    int count = joint_rows(joint, start, now);
    joint_rows(joint, middle, rows);
    for (int i = 0; i < count; i++) rows[i].error = now[i].error;
    describe_constraint(island, k, AT_START, constraint);
    joint_add_rows(island, k, start, rows, count, seconds, true, constraint);
    for (int i = 0; i < count; i++) {
        Row *row = &island->solver.rows.items[joint->rows[i]];
        bool is_slack = now[i].one_sided && now[i].error > joint_slop(joint);
        row->offset += is_slack ? joint_closing(island, joint, i, now[i].error) / seconds
                                : joint_speed(&rows[i].jacobian, start) - joint_speed(&now[i].jacobian, start);
    }
}

bool heap_joints_add(Island *island)
{
    Solver *solver = &island->solver;
    PointSolver *points = &island->points;
    if (!island_check(island, array_resize(&points->joints, island->joints) &&
                                  array_resize(&solver->rows, island->joints * (JOINT_ROWS + 1))))
        return false;
    Constraint *constraint = points->joints.items;
    int rows = 0;
    FOR_EACH_JOINT (k, island) {
        *constraint = (Constraint){.first = rows};
        add_joint(island, k, constraint);
        rows += constraint++->count;
    }
    return true;
}

/// Each target is what is to be left of the error at the start.
static void aim_joint(const Island *island, int k)
{
    Joint *joint = &island_link(island, k)->joint;
    double seconds = island_seconds(island), reeling = joint_reeling(joint, island->model->clock.time);
    Side start[2];
    ConstraintRow now[JOINT_ROWS];
    island_sides(island, k, AT_START, start);
    for (int i = 0, count = joint_rows(joint, start, now); i < count; i++) {
        double error = now[i].error, most = JOINT_EASING * seconds;
        double mended = now[i].one_sided && error > 0 ? joint_closing(island, joint, i, error)
                                                      : clamp(joint_wrong(joint, error), -most, most);
        joint->targets[i] = error - mended;
        island->solver.rows.items[joint->rows[i]].offset = mended / seconds - reeling;
    }
    for (int i = 0; i <= JOINT_ROWS; i++) {
        if (joint->rows[i] == NONE) continue;
        Row *row = &island->solver.rows.items[joint->rows[i]];
        double share = 1 - island->points.left_out;
        row->low *= share, row->high *= share;
        row->impulse = clamp(row->impulse * (1 - island->points.withdrawn), row->low, row->high);
    }
}

double heap_joints_jerked_share(const Island *island)
{
    double jerked = 0, given = 0;
    FOR_EACH_OUTER_TIE (k, island) {
        if (!island->ties.items[k].is_joint || !island_end(island, k, outer_end(island, k))->moves) continue;
        const Joint *joint = &island_link(island, k)->joint;
        Side start[2];
        ConstraintRow rows[JOINT_ROWS];
        island_sides(island, k, AT_START, start);
        for (int i = 0, count = joint_rows(joint, start, rows); i < count; i++)
            jerked -= island->solver.rows.items[joint->rows[i]].impulse *
                      (joint_speed(&rows[i].jacobian, start) - joint_reeling(joint, start->time));
    }
    for (int k = 1; jerked != 0 && k <= island->bodies.count; k++) {
        const SolverBody *body = &island->solver.bodies.items[k];
        for (int i = 0; i < 6; i++) given += square(body->y[i] - body->free[i]);
    }
    return given > 0 ? clamp(jerked / given, -1, 1) : 0;
}

void heap_joints_turn_to_move(const Island *island)
{
    double seconds = island_seconds(island);
    FOR_EACH_JOINT (k, island) {
        Joint *joint = &island_link(island, k)->joint;
        joint_take_forces(island, k, seconds);
        Vec3 mean = joint->forces[1];
        island->ties.items[k].impulse = vmadd(island->ties.items[k].impulse, mean, seconds);
        joint->forces[1] = weaker(joint->earlier_force, mean); // any more was a jolt, and came at the start
        joint->forces[0] = vlerp(joint->forces[1], mean, 2);
        aim_joint(island, k);
    }
}

static void move_again(const Island *island, int slot)
{
    StepState *step = &island->states.items[slot - 1];
    State end = step->end;
    solver_get_body(&island->solver, slot, &step->half);
    drift_body(island, slot - 1);
    step->end.vel = end.vel, step->end.spin = end.spin;
}

bool heap_joints_close(Island *island)
{
    for (int rounds = 0; rounds < CLOSING_ROUNDS; rounds++) {
        bool is_open = false;
        FOR_EACH_JOINT (k, island) is_open |= joint_bend(island, k);
        if (!is_open) return true;
        const Subproblem *skeleton = skeleton_solve_again(&island->solver);
        for (int i = 1; i < skeleton->members.count; i++) move_again(island, skeleton->members.items[i]);
    }
    return !has_open_joint(island);
}
