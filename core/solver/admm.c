#include "solver/admm.h"

#include <string.h>

#define JOINT_STIFFNESS 1e4 // of the total mass
#define HELD_STIFFNESS 0.3  // of the geometric mean of that and the mean mass
#define OVERDONE 1.5
#define OVERTIME 10

void admm_free(Admm *admm)
{
    array_free(&admm->stiffnesses);
    array_free(&admm->slacks);
    array_free(&admm->y);
}

static void factor(Admm *admm, const Solver *solver, Cholesky *matrix)
{
    const Cones *rows = &solver->cones;
    double mass = solver_mass(solver);
    double held = HELD_STIFFNESS * mass / sqrt(solver->bodies.count - 1);
    Coupling coupling;
    int constraint = -1;
    cholesky_reset(matrix);
    FOR_EACH_CONE (cone, rows) {
        double stiffness = cone->mass == 0      ? 0
                           : is_two_sided(cone) ? JOINT_STIFFNESS * mass * cone->heft
                                                : greater(cone->held * held, cone->mass);
        admm->stiffnesses.items[cone - rows->cones.items] = stiffness;
        if (cone->constraint != constraint) coupling = cholesky_coupling(matrix, cone->slots);
        constraint = cone->constraint;
        for (int i = cone->first; i < cone->first + cone->count; i++) {
            const Axis *axis = &rows->axes.items[i];
            if (!axis->is_idle) coupling_add(&coupling, axis->g, stiffness);
            admm->slacks.items[i] = cone->held ? 0 : axis->speed;
        }
    }
    cholesky_factor(matrix);
}

/// Sets the velocities at which the impulses, and springs that draw each speed toward its slack, are in balance.
static void balance(Admm *admm, const Solver *solver, const Cholesky *matrix)
{
    const Cones *rows = &solver->cones;
    Six *y = admm->y.items;
    for (int s = 0; s < solver->bodies.count; s++) memcpy(y[s], solver->bodies.items[s].free, sizeof *y);
    FOR_EACH_CONE (cone, rows) {
        double stiffness = admm->stiffnesses.items[cone - rows->cones.items];
        for (int i = cone->first; i < cone->first + cone->count; i++) {
            const Axis *axis = &rows->axes.items[i];
            if (axis->is_idle) continue;
            double impulse = axis->impulse + stiffness * (admm->slacks.items[i] - axis->bias);
            UNROLLED (int end = 0; end < 2; end++) add6(y[cone->slots[end]], axis->g[end], impulse);
        }
    }
    cholesky_solve(matrix, y);
}

/// Gives a cone the impulses that its springs bear, as far as its limits allow. Returns the largest change, in m/s.
static double limit(Admm *admm, const Cones *rows, const Cone *cone)
{
    Axis *axes = rows->axes.items + cone->first;
    double *slacks = admm->slacks.items + cone->first, stiffness = admm->stiffnesses.items[cone - rows->cones.items];
    double overdone = is_two_sided(cone) ? 1 : OVERDONE, wanted[3], squares = 0, change = 0;
    for (int i = 0; i < cone->count; i++) {
        axes[i].speed = axes[i].is_idle ? 0 : slacks[i] + overdone * (axis_speed(&axes[i], admm->y.items) - slacks[i]);
        squares += square(wanted[i] = axes[i].impulse - stiffness * axes[i].speed);
    }
    double radius = cone->coefficient * rows->axes.items[cone->normal].impulse;
    double scale = cone->count > 1 && squares > square(radius) ? radius / sqrt(squares) : 1;
    for (int i = 0; i < cone->count; i++) {
        double impulse = cone->count == 1 ? clamp(wanted[i], cone->low, cone->high) : wanted[i] * scale;
        double slack = (impulse - wanted[i]) / stiffness;
        change = greater(greater(fabs(slack - axes[i].speed), fabs(slack - slacks[i])), change);
        slacks[i] = slack, axes[i].impulse = impulse;
    }
    return change;
}

double admm_solve(Admm *admm, Solver *solver, Cholesky *matrix, Effort effort, Outcome *outcome)
{
    const Cones *rows = &solver->cones;
    solver->failed |= !array_resize(&admm->stiffnesses, rows->cones.count) ||
                      !array_resize(&admm->slacks, rows->axes.count) || !array_resize(&admm->y, solver->bodies.count);
    if (solver->failed) return INFINITY;
    factor(admm, solver, matrix);
    outcome->factorings++;
    double change = INFINITY;
    for (int done = 0; change > effort.tolerance; done++, outcome->iterations++) {
        if (done >= (change > effort.passable ? OVERTIME : 1) * effort.admm) break;
        balance(admm, solver, matrix);
        change = 0;
        FOR_EACH_CONE (cone, rows)
            if (cone->mass > 0) change = greater(limit(admm, rows, cone), change);
    }
    return change;
}
