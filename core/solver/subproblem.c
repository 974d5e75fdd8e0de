#include "solver/subproblem.h"

#include <string.h>

Subproblem *subproblem_begin(Subproblem **kept, Solver *whole)
{
    Subproblem *sub = *kept = *kept ? *kept : calloc(1, sizeof(Subproblem));
    whole->failed |= !sub || !solver_begin(&sub->part, 0, 0) || !array_resize(&sub->slots, whole->bodies.count) ||
                     !array_resize(&sub->members, 1);
    if (!sub || whole->failed) return NULL;
    sub->part.up = whole->up, sub->part.burden = whole->burden, sub->part.planar = whole->planar;
    sub->part.width = whole->width, sub->part.threads = 1;
    memcpy(&sub->part.rows, &whole->rows, sizeof whole->rows);
    memset(sub->slots.items, 0, (size_t)sub->slots.count * sizeof(int));
    return sub;
}

void subproblem_take_bodies(Subproblem *sub, Solver *whole)
{
    sub->slots.items[0] = 0;
    for (int s = 1; s < whole->bodies.count; s++) {
        if (!sub->slots.items[s]) continue;
        sub->slots.items[s] = sub->part.bodies.count;
        whole->failed |= !array_push(&sub->part.bodies, whole->bodies.items[s]) || !array_push(&sub->members, s);
    }
}

void subproblem_add(Subproblem *sub, Solver *whole, Constraint constraint)
{
    for (int end = 0; end < 2; end++) constraint.slots[end] = sub->slots.items[constraint.slots[end]];
    whole->failed |= !array_push(&sub->part.constraints, constraint);
}

void subproblem_hold_rest(const Subproblem *sub)
{
    const Solver *part = &sub->part;
    SolverBody *bodies = part->bodies.items;
    for (int s = 1; s < part->bodies.count; s++) memcpy(bodies[s].free, bodies[s].y, sizeof(Six));
    FOR_EACH_CONSTRAINT (own, part) {
        for (const Row *row = part->rows.items + own->first; row < part->rows.items + own->first + own->count; row++)
            for (int end = 0; end < 2; end++)
                solver_add_impulses(part, own, row, impulses_of(row), end, -1, bodies[own->slots[end]].free);
    }
}

void subproblem_give_back(const Subproblem *sub, const Solver *whole)
{
    for (int s = 1; s < sub->members.count; s++)
        memcpy(whole->bodies.items[sub->members.items[s]].y, sub->part.bodies.items[s].y, sizeof(Six));
}

void subproblem_free(Subproblem **kept)
{
    Subproblem *sub = *kept;
    if (!sub) return;
    sub->part.rows.items = NULL;
    solver_free(&sub->part);
    array_free(&sub->members);
    array_free(&sub->slots);
    free(sub);
    *kept = NULL;
}
