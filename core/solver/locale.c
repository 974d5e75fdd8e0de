#include "solver/locale.h"

#include "math/disjoint_sets.h"
#include "solver/newton.h"
#include "solver/subproblem.h"

#define FEWEST_BODIES 3
#define MOST_SHARE 0.7 // of the bodies
#define PRESSED 1e-3   // m/s: what a load must give the lighter body, to count
#define LEVERAGE 10    // times its centre's: about the most that an impulse changes the speed of a body's corner

/// In m/s: how far its rows are from being either still, or unloaded and not closing.
static double unrest(const Solver *solver, const Constraint *constraint)
{
    const State ends[] = {solver_get_end(solver, constraint, 0), solver_get_end(solver, constraint, 1)};
    Vec3 spin = vsub(ends[1].spin, ends[0].spin);
    const SolverBody *bodies = solver->bodies.items;
    double most = 0, give = LEVERAGE *
                            (square(bodies[constraint->slots[0]].linear) + square(bodies[constraint->slots[1]].linear));
    for (int k = constraint->first; k < constraint->first + constraint->count; k++) {
        const Row *row = &solver->rows.items[k];
        const Jacobian *own = &row->jacobian;
        Vec3 vel = vsub(vadd(ends[1].vel, vcross(ends[1].spin, own->arms[1])),
                        vadd(ends[0].vel, vcross(ends[0].spin, own->arms[0])));
        double speed = vdot(vel, own->way) + vdot(spin, own->twist) + row->offset;
        most = greater(-speed, most);
        double slip = constraint->friction > 0 ? vlength(vreject(vadd(vel, row->drift), own->way)) : 0;
        double motion = greater(greater(speed, slip), vlength(spin) * constraint->radius);
        most = greater(lesser((row->impulse - row->low) * give, motion), most);
    }
    return most;
}

static bool is_inner(const Constraint *constraint)
{
    return constraint->slots[0] && constraint->slots[1] && constraint->count > 0;
}

static bool is_pressed(const Solver *solver, const Constraint *constraint)
{
    double load = 0;
    for (int k = constraint->first; k < constraint->first + constraint->count; k++)
        load += solver->rows.items[k].impulse;
    return load > PRESSED * lesser(solver->bodies.items[constraint->slots[0]].mass,
                                   solver->bodies.items[constraint->slots[1]].mass);
}

/// A change in a body's load goes on through these, so they are never cut.
static bool binds(const Solver *solver, const Constraint *constraint)
{
    return is_inner(constraint) &&
           (constraint->is_joint || fabs(lift_of(solver, constraint)) > SUPPORTING || is_pressed(solver, constraint));
}

bool locale_may_help(const Solver *whole)
{
    if (whole->bodies.count <= FEWEST_BODIES) return false;
    FOR_EACH_CONSTRAINT (own, whole)
        if (is_inner(own) && !binds(whole, own)) return true;
    return false;
}

/// Sets, for each body, the one that stands for all that are bound to it.
static void find_groups(const Solver *whole, int *groups)
{
    sets_begin(groups, whole->bodies.count);
    FOR_EACH_CONSTRAINT (own, whole)
        if (binds(whole, own)) sets_join(groups, own->slots);
    for (int s = 0; s < whole->bodies.count; s++) groups[s] = sets_root(groups, s);
}

/// Chooses the groups that have errors, and those up to `margin` contacts from them. Returns how many bodies they have,
/// and sets `rest` to the largest error of all the others.
static int choose_bodies(const Subproblem *sub, const Solver *whole, int margin, double tolerance, double *rest)
{
    int *groups = sub->members.items, *rings = sub->slots.items, count = 0;
    find_groups(whole, groups);
    *rest = 0;
    FOR_EACH_CONSTRAINT (own, whole) {
        double error = unrest(whole, own);
        if (error > tolerance)
            rings[groups[own->slots[0]]] = rings[groups[own->slots[1]]] = 1;
        else
            *rest = greater(error, *rest);
    }
    for (int ring = 1; ring <= margin; ring++)
        FOR_EACH_CONSTRAINT (own, whole)
            for (int end = 0; end < 2 && is_inner(own); end++)
                if (rings[groups[own->slots[end]]] == ring && !rings[groups[own->slots[!end]]])
                    rings[groups[own->slots[!end]]] = ring + 1;
    for (int s = 1; s < whole->bodies.count; s++) count += (rings[s] = rings[groups[s]]) > 0;
    return count;
}

static int ends_left_out(const Subproblem *sub, const Constraint *constraint)
{
    const int *slots = constraint->slots;
    return (slots[0] && !sub->slots.items[slots[0]]) + (slots[1] && !sub->slots.items[slots[1]]);
}

/// Adds its work to the outcome, and returns its own.
static Outcome solve_part(Subproblem *sub, Solver *whole, Effort effort, Outcome *outcome)
{
    Outcome own = {outcome->residual, outcome->iterations};
    double rows = 1, own_rows = 1;
    subproblem_take_bodies(sub, whole);
    FOR_EACH_CONSTRAINT (constraint, whole) {
        rows += constraint->count;
        if (ends_left_out(sub, constraint) > 0) continue;
        own_rows += constraint->count;
        subproblem_add(sub, whole, *constraint);
    }
    if (whole->failed) return own;
    subproblem_hold_rest(sub);
    newton_solve(&sub->part, effort, &own);
    if (own.direct_solved) subproblem_give_back(sub, whole);
    whole->failed |= sub->part.failed;
    outcome->factorings += own.factorings;
    outcome->direct += own.direct * own_rows / rows;
    outcome->took_admm = own.took_admm;
    return own;
}

static bool disturbs_rest(const Subproblem *sub, const Solver *whole, double tolerance)
{
    FOR_EACH_CONSTRAINT (edge, whole)
        if (is_inner(edge) && ends_left_out(sub, edge) == 1 && unrest(whole, edge) > tolerance) return true;
    return false;
}

bool locale_solve(Solver *whole, Effort effort, Outcome *outcome)
{
    solver_apply_impulses(whole);
    static const int margins[] = {0, 0, 3, 15}; // the second try takes in only what the first disturbed
    for (const int *margin = margins; margin < margins + COUNT_OF(margins); margin++) {
        Subproblem *sub = subproblem_begin(&whole->locale, whole);
        if (!sub || !array_reserve(&sub->members, whole->bodies.count)) return false;
        double rest;
        int count = choose_bodies(sub, whole, *margin, effort.tolerance, &rest);
        if (count > MOST_SHARE * whole->bodies.count) return false;
        Outcome own = count > 0 ? solve_part(sub, whole, effort, outcome) : (Outcome){.direct_solved = true};
        if (!own.direct_solved) return true; // the whole would do no better
        if (disturbs_rest(sub, whole, greater(effort.tolerance, own.residual))) continue;
        outcome->residual = greater(own.residual, rest);
        return outcome->direct_solved = true;
    }
    return false;
}
