#include "solver/skeleton.h"

#include "solver/newton.h"

#include <stdlib.h>
#include <string.h>

#define DIRECT 400 // as in Effort
#define FILL 100

struct Skeleton {
    Solver part;
    ARRAY(int) slots; ///< In the part, for each slot of the whole; or 0.
};

void skeleton_free(Solver *solver)
{
    if (!solver->skeleton) return;
    solver_free(&solver->skeleton->part);
    array_free(&solver->skeleton->slots);
    free(solver->skeleton);
    solver->skeleton = NULL;
}

/// False if memory runs out.
static bool take_joint(Skeleton *skeleton, const Solver *whole, const Constraint *joint)
{
    Solver *part = &skeleton->part;
    Constraint own = *joint;
    own.first = part->rows.count;
    for (int end = 0; end < 2; end++) own.slots[end] = skeleton->slots.items[joint->slots[end]];
    if (!array_push(&part->constraints, own) || !array_resize(&part->rows, own.first + own.count)) return false;
    for (int k = 0; k < own.count; k++) {
        const Row *row = &whole->rows.items[joint->first + k];
        part->rows.items[own.first + k] = *row;
        for (int end = 0; end < 2; end++) {
            Six g;
            solver_gradient(part, own.slots[end], &row->jacobian, end, g);
            add6(part->bodies.items[own.slots[end]].free, g, -row->impulse);
        }
    }
    return true;
}

/// The bodies keep their order, which is what makes a chain quick to factor. False if memory runs out.
static bool take_part(Skeleton *skeleton, const Solver *whole)
{
    Solver *part = &skeleton->part;
    const Constraint *constraints = whole->constraints.items;
    if (!solver_begin(part, 0, 0) || !array_resize(&skeleton->slots, whole->bodies.count)) return false;
    part->planar = whole->planar, part->width = whole->width, part->threads = 1, part->rows.count = 0;
    int *slots = memset(skeleton->slots.items, 0, (size_t)whole->bodies.count * sizeof *slots);
    for (int i = 0; i < whole->constraints.count; i++)
        for (int end = 0; end < 2 && constraints[i].is_joint; end++) slots[constraints[i].slots[end]] = 1;
    slots[0] = 0;
    for (int s = 1; s < whole->bodies.count; s++) {
        if (!slots[s]) continue;
        SolverBody body = whole->bodies.items[s];
        memcpy(body.free, body.y, sizeof body.free);
        slots[s] = part->bodies.count;
        if (!array_push(&part->bodies, body)) return false;
    }
    for (int i = 0; i < whole->constraints.count; i++)
        if (constraints[i].is_joint && !take_joint(skeleton, whole, &constraints[i])) return false;
    return true;
}

static void hand_back(const Skeleton *skeleton, Solver *whole)
{
    const Row *found = skeleton->part.rows.items;
    for (int i = 0; i < whole->constraints.count; i++) {
        const Constraint *constraint = &whole->constraints.items[i];
        for (int k = 0; constraint->is_joint && k < constraint->count; k++)
            whole->rows.items[constraint->first + k].impulse = found++->impulse;
    }
    for (int s = 1; s < whole->bodies.count; s++)
        if (skeleton->slots.items[s])
            memcpy(whole->bodies.items[s].y, skeleton->part.bodies.items[skeleton->slots.items[s]].y, sizeof(Six));
}

void skeleton_solve(Solver *solver, double tolerance)
{
    if (!solver->skeleton) solver->skeleton = calloc(1, sizeof(Skeleton));
    Skeleton *skeleton = solver->skeleton;
    solver->failed |= !skeleton || !take_part(skeleton, solver);
    if (!skeleton || solver->failed) return;
    Outcome outcome = {0};
    newton_solve(&skeleton->part,
                 (Effort){tolerance, .direct = DIRECT, .fill = FILL, .reorders = true, .guesses_only = true}, &outcome);
    solver->failed |= skeleton->part.failed;
    if (outcome.direct_solved) hand_back(skeleton, solver);
}
