#include "solver/skeleton.h"

#include <stdlib.h>
#include <string.h>

#define FINER 100 // times the tolerance of the whole

// As in Effort.
#define ITERATIONS 12
#define DIRECT 400
#define FILL 100

void skeleton_free(Solver *whole)
{
    Skeleton *skeleton = whole->skeleton;
    if (!skeleton) return;
    skeleton->part.rows.items = NULL;
    solver_free(&skeleton->part);
    array_free(&skeleton->members);
    array_free(&skeleton->slots);
    free(skeleton);
    whole->skeleton = NULL;
}

/// The bodies keep their order, which is what makes a chain quick to factor. False if memory runs out.
static bool take_part(Skeleton *skeleton, const Solver *whole, const Constraint *constraints, int count)
{
    Solver *part = &skeleton->part;
    if (!solver_begin(part, 0, 0) || !array_resize(&skeleton->slots, whole->bodies.count) ||
        !array_resize(&skeleton->members, 1))
        return false;
    part->planar = whole->planar, part->width = whole->width, part->threads = 1;
    memcpy(&part->rows, &whole->rows, sizeof part->rows);
    int *slots = memset(skeleton->slots.items, 0, (size_t)whole->bodies.count * sizeof *slots);
    for (int i = 0; i < count; i++)
        for (int end = 0; end < 2 && constraints[i].is_joint; end++) slots[constraints[i].slots[end]] = 1;
    slots[0] = 0;
    for (int s = 1; s < whole->bodies.count; s++) {
        if (!slots[s]) continue;
        slots[s] = part->bodies.count;
        if (!array_push(&part->bodies, whole->bodies.items[s]) || !array_push(&skeleton->members, s)) return false;
    }
    for (int i = 0; i < count; i++) {
        Constraint own = constraints[i];
        for (int end = 0; end < 2; end++) own.slots[end] = slots[own.slots[end]];
        if (own.is_joint && !array_push(&part->constraints, own)) return false;
    }
    return true;
}

Skeleton *skeleton_take(Solver *whole, const Constraint *constraints, int count, double tolerance)
{
    if (!whole->skeleton) whole->skeleton = calloc(1, sizeof(Skeleton));
    whole->failed |= !whole->skeleton || !take_part(whole->skeleton, whole, constraints, count);
    if (whole->failed) return NULL;
    whole->skeleton->tolerance = tolerance / FINER;
    return whole->skeleton;
}

void skeleton_hold(Solver *whole)
{
    Skeleton *skeleton = whole->skeleton;
    solver_solve(&skeleton->part, (Effort){skeleton->tolerance, ITERATIONS, DIRECT, FILL, .reorders = true,
                                           .guesses_only = true, .direct_first = true});
    whole->failed |= skeleton->part.failed;
}

const Skeleton *skeleton_solve_again(Solver *whole)
{
    const Skeleton *skeleton = whole->skeleton;
    skeleton_hold(whole);
    for (int s = 1; s < skeleton->members.count; s++)
        memcpy(whole->bodies.items[skeleton->members.items[s]].y, skeleton->part.bodies.items[s].y, sizeof(Six));
    return skeleton;
}

/// Sets each body's `free` to its y, less what the joint gave it.
static void take_back(const Solver *part, const Constraint *joint)
{
    for (const Row *row = part->rows.items + joint->first; row < part->rows.items + joint->first + joint->count; row++)
        for (int end = 0; end < 2; end++) {
            Six g;
            solver_gradient(part, joint->slots[end], &row->jacobian, end, g);
            add6(part->bodies.items[joint->slots[end]].free, g, -row->impulse);
        }
}

void skeleton_solve(Solver *whole, double tolerance)
{
    const Skeleton *skeleton = skeleton_take(whole, whole->constraints.items, whole->constraints.count, tolerance);
    if (!skeleton) return;
    const Solver *part = &skeleton->part;
    for (int s = 1; s < part->bodies.count; s++)
        memcpy(part->bodies.items[s].free, part->bodies.items[s].y, sizeof(Six));
    for (int i = 0; i < part->constraints.count; i++) take_back(part, &part->constraints.items[i]);
    skeleton_solve_again(whole);
}
