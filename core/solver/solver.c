#include "solver/solver.h"

#include "solver/cascade.h"
#include "solver/footing.h"
#include "solver/gauss_seidel.h"
#include "solver/locale.h"
#include "solver/newton.h"
#include "solver/serial.h"
#include "solver/skeleton.h"

#include <string.h>

#define FINISHING_ITERATIONS 6 // after admm.h or skeleton.h
#define TRIAL_ITERATIONS 12    // before Newton's method is given its turn
#define SPELL_GROWTH 3         // times as many in each retrial
#define SPOILT 2               // times the residual
#define CONFIRMED 40           // tolerances
#define LONGEST_SPELL 400
#define NEAR_ENOUGH 1e4 // tolerances: a residual that is not worth another retrial

bool solver_begin(Solver *solver, int bodies, int constraints)
{
    solver->is_packed = solver->is_expanded = solver->is_analysed = false;
    solver->failed = !array_resize(&solver->bodies, bodies + 1) || !array_resize(&solver->constraints, constraints);
    static const SolverBody immovable;
    if (!solver->failed) solver->bodies.items[0] = immovable;
    return !solver->failed;
}

void solver_free(Solver *solver)
{
    array_free(&solver->bodies);
    array_free(&solver->constraints);
    array_free(&solver->rows);
    cones_free(&solver->cones);
    gauss_seidel_free(solver);
    newton_free(solver);
    cascade_free(solver);
    subproblem_free(&solver->skeleton);
    subproblem_free(&solver->locale);
}

void solver_set_body(Solver *solver, int slot, const Inertia *inertia, double mass, const State *state)
{
    SolverBody *body = &solver->bodies.items[slot];
    double root = sqrt(mass);
    Vec3 turn;
    body->mass = mass;
    body->height = vdot(state->pos, solver->up);
    body->linear = 1 / root;
    if (is_unturning(inertia)) {
        body->angular = (Mat3){0};
        turn = VEC_ZERO;
    } else if (solver->planar) {
        double moment = sqrt(mass * apply_inertia(inertia, state->rot, vec(0, 0, 1)).z);
        body->angular = (Mat3){.z = {0, 0, 1 / moment}};
        turn = vec(0, 0, state->spin.z * moment);
    } else if (is_isotropic(inertia)) {
        double moment = sqrt(mass * inertia->moments.x), per = 1 / moment;
        body->angular = (Mat3){{per, 0, 0}, {0, per, 0}, {0, 0, per}};
        turn = vscale(state->spin, moment);
    } else {
        Mat3 axes = quat_matrix(principal_axes(inertia, state->rot));
        Vec3 moments = vscale(vec(sqrt(inertia->moments.x), sqrt(inertia->moments.y), sqrt(inertia->moments.z)), root);
        body->angular =
            (Mat3){vscale(axes.x, 1 / moments.x), vscale(axes.y, 1 / moments.y), vscale(axes.z, 1 / moments.z)};
        turn = vmul(moments, mat_unapply(&axes, state->spin));
    }
    Vec3 travel = vscale(vec(state->vel.x, state->vel.y, solver->planar ? 0 : state->vel.z), root);
    store6(body->free, travel, turn);
    store6(body->y, travel, turn);
}

// Σ λ·speed is the work at the final velocities, and that is too much by the impulses' own energy.
double solver_work(const Solver *solver)
{
    double sum = 0;
    FOR_EACH_CONSTRAINT (constraint, solver) {
        for (int end = 0; end < 2; end++) {
            State state = solver_get_end(solver, constraint, end);
            for (int k = 0; k < constraint->count; k++) {
                const Row *row = &solver->rows.items[constraint->first + k];
                Jacobian whole = jacobian_times(&row->jacobian, row->impulse, row->friction,
                                                vscale(row->rolling, constraint->radius));
                sum += jacobian_speed(&whole, end, &state);
            }
        }
    }
    for (int i = 1; i < solver->bodies.count; i++)
        for (int k = 0; k < 6; k++) sum -= square(solver->bodies.items[i].y[k] - solver->bodies.items[i].free[k]) / 2;
    return sum;
}

void solver_apply_impulses(const Solver *solver)
{
    SolverBody *bodies = solver->bodies.items;
    for (int s = 1; s < solver->bodies.count; s++) memcpy(bodies[s].y, bodies[s].free, sizeof(Six));
    FOR_EACH_CONSTRAINT (own, solver)
        for (const Row *row = solver->rows.items + own->first; row < solver->rows.items + own->first + own->count;
             row++)
            for (int end = 0; end < 2 && row->impulse != 0; end++)
                solver_add_impulses(solver, own, row, impulses_of(row), end, 1, bodies[own->slots[end]].y);
}

double solver_mass(const Solver *solver)
{
    double mass = 0;
    for (int s = 1; s < solver->bodies.count; s++) mass += solver->bodies.items[s].mass;
    return solver->burden > 0 ? lesser(mass, solver->burden) : mass;
}

bool solver_has_guess(const Solver *solver)
{
    FOR_EACH_CONSTRAINT (constraint, solver)
        if (!constraint_is_unloaded(solver, constraint)) return true;
    return false;
}

typedef void (*Iteration)(Solver *solver, int iterations, double tolerance, Outcome *outcome);

static bool is_unsolved(const Solver *solver, double tolerance, const Outcome *outcome)
{
    return outcome->residual > tolerance && !outcome->direct_solved && !solver->failed;
}

/// The pass is undone if it leaves a residual above `worst`.
static void try_pass(Solver *solver, Iteration iterate, double tolerance, bool afresh, double worst, Outcome *outcome)
{
    if (!cascade_solve(solver, tolerance, afresh, outcome)) return;
    iterate(solver, TRIAL_ITERATIONS, tolerance, outcome);
    if (outcome->residual > worst) {
        cascade_undo(solver);
        iterate(solver, 1, tolerance, outcome);
    }
    outcome->direct_solved = outcome->residual <= tolerance;
}

/// It holds each body by its supports alone, which is far from the truth if they slide under the load above. With no
/// guess there is no such load, so a structure that has just begun to slide as one is solved from nothing.
static void try_cascade(Solver *solver, Iteration iterate, Effort effort, Outcome *outcome)
{
    bool has_old_guess = effort.direct_first && solver_has_guess(solver);
    try_pass(solver, iterate, effort.tolerance, false, SPOILT * outcome->residual, outcome);
    if (has_old_guess && outcome->residual > effort.tolerance)
        try_pass(solver, iterate, effort.tolerance, true, effort.tolerance, outcome);
}

/// Where several faces slip at once, the interior-point method is slow to settle which way, and often never does.
static void retry(Solver *solver, Iteration iterate, Effort effort, Outcome *outcome)
{
    effort.guesses_only = true;
    for (int spell = SPELL_GROWTH * TRIAL_ITERATIONS; is_unsolved(solver, effort.tolerance, outcome);
         spell *= SPELL_GROWTH) {
        newton_solve(solver, effort, outcome);
        if (spell > LONGEST_SPELL || !is_unsolved(solver, NEAR_ENOUGH * effort.tolerance, outcome)) return;
        iterate(solver, spell, effort.tolerance, outcome);
    }
}

/// An iteration keeps what a local solve left out from drifting, and shows if any of that was beyond its limits.
static void try_newton(Solver *solver, Iteration iterate, Effort effort, Outcome *outcome)
{
    if (!effort.impartial && locale_may_help(solver) && locale_solve(solver, effort, outcome)) {
        Outcome check = {0};
        if (outcome->direct_solved) iterate(solver, 1, INFINITY, &check);
        if (check.residual <= CONFIRMED * effort.tolerance) return;
        outcome->residual = check.residual, outcome->direct_solved = false;
    }
    newton_solve(solver, effort, outcome);
}

Outcome solver_solve(Solver *solver, Effort effort)
{
    Outcome outcome = {.residual = INFINITY};
    Iteration iterate = suits_serial(solver) ? gauss_seidel_serial : gauss_seidel;
    if ((effort.direct > 0 || effort.admm > 0) && !solver->failed) {
        if (effort.may_stand && footing_solve(solver, effort.tolerance, &outcome)) return outcome;
        if (!effort.direct_first) iterate(solver, TRIAL_ITERATIONS, effort.tolerance, &outcome);
        if (effort.cascades && effort.direct > 0 && outcome.residual > effort.tolerance)
            try_cascade(solver, iterate, effort, &outcome);
        if (effort.retries && effort.direct > 0) retry(solver, iterate, effort, &outcome);
        if (is_unsolved(solver, greater(effort.tolerance, effort.useless), &outcome))
            try_newton(solver, iterate, effort, &outcome);
    }
    if (is_unsolved(solver, effort.tolerance, &outcome))
        iterate(solver, outcome.took_admm ? FINISHING_ITERATIONS : effort.iterations, effort.tolerance, &outcome);
    if (effort.has_skeleton && !outcome.direct_solved && !outcome.took_admm && !solver->failed) {
        skeleton_solve(solver, effort.tolerance);
        iterate(solver, FINISHING_ITERATIONS, effort.tolerance, &outcome);
        skeleton_solve(solver, effort.tolerance);
    }
    return outcome;
}
