#include "solver/point_joints.h"

#include "solver/skeleton.h"

bool point_joints_begin(const PointSolver *points, double tolerance)
{
    return points->joints.count == 0 ||
           skeleton_take(points->solver, points->joints.items, points->joints.count, tolerance);
}

/// Adds that many times what the joints last gave their bodies.
static void add_changes(const PointSolver *points, double times)
{
    const Subproblem *skeleton = points->solver->skeleton;
    double turning = times / sqrt(points->mass);
    for (int s = 1; s < skeleton->members.count; s++) {
        const SolverBody *body = &skeleton->part.bodies.items[s];
        PointBody *own = &points->bodies.items[skeleton->members.items[s]];
        UNROLLED (int k = 0; k < 3; k++) {
            own->vel[k] += (float)((body->y[k] - body->free[k]) * times * body->linear);
            own->turn[k] += (float)((body->y[3 + k] - body->free[3 + k]) * turning);
        }
    }
}

void point_joints_hold(const PointSolver *points)
{
    if (points->joints.count == 0) return;
    const Subproblem *skeleton = points->solver->skeleton;
    double root_mass = sqrt(points->mass);
    for (int s = 1; s < skeleton->members.count; s++) {
        SolverBody *body = &skeleton->part.bodies.items[s];
        const PointBody *own = &points->bodies.items[skeleton->members.items[s]];
        store6(body->free, vdiv(from_floats(own->vel), body->linear), vscale(from_floats(own->turn), root_mass));
    }
    skeleton_hold(points->solver);
    add_changes(points, 1);
}

void point_joints_let_go(const PointSolver *points)
{
    if (points->joints.count > 0) add_changes(points, -1);
}

void point_joints_take_out(const PointSolver *points, int slot, Six change)
{
    const Subproblem *skeleton = points->solver->skeleton;
    if (points->joints.count == 0 || !skeleton->slots.items[slot]) return;
    const SolverBody *body = &skeleton->part.bodies.items[skeleton->slots.items[slot]];
    for (int i = 0; i < 6; i++) change[i] -= body->y[i] - body->free[i];
}
