#include "solver/skeleton.h"

#define FINER 100 // times the tolerance of the whole

// As in Effort.
#define ITERATIONS 12
#define DIRECT 400
#define FILL 100

bool skeleton_take(Solver *whole, const Constraint *constraints, int count, double tolerance)
{
    Subproblem *skeleton = subproblem_begin(&whole->skeleton, whole);
    if (!skeleton) return false;
    skeleton->tolerance = tolerance / FINER;
    for (int i = 0; i < count; i++)
        for (int end = 0; end < 2 && constraints[i].is_joint; end++)
            skeleton->slots.items[constraints[i].slots[end]] = 1;
    subproblem_take_bodies(skeleton, whole);
    for (int i = 0; i < count; i++)
        if (constraints[i].is_joint) subproblem_add(skeleton, whole, constraints[i]);
    return !whole->failed;
}

void skeleton_hold(Solver *whole)
{
    Subproblem *skeleton = whole->skeleton;
    solver_solve(&skeleton->part, (Effort){skeleton->tolerance, ITERATIONS, DIRECT, FILL, .reorders = true,
                                           .guesses_only = true, .direct_first = true});
    whole->failed |= skeleton->part.failed;
}

const Subproblem *skeleton_solve_again(Solver *whole)
{
    skeleton_hold(whole);
    subproblem_give_back(whole->skeleton, whole);
    return whole->skeleton;
}

void skeleton_solve(Solver *whole, double tolerance)
{
    if (!skeleton_take(whole, whole->constraints.items, whole->constraints.count, tolerance)) return;
    subproblem_hold_rest(whole->skeleton);
    skeleton_solve_again(whole);
}
