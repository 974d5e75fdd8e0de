#include "solver/cascade.h"

#include <stdlib.h>
#include <string.h>

#define MAIN 0.9         // of the greatest such cosine under a body: a support with less is only a prop
#define FINER 16         // times the tolerance, to which each body is held: errors add up with height
#define FEWEST_STACKED 4 // with fewer, Newton's method is as quick
#define MOST_SMOOTH 8    // supports
#define OWN_ITERATIONS 24
#define OWN_DIRECT 200
#define OWN_COST 8 // iterations that cost as much as setting a body's supports before the solver

/// A body, in its place from the ground up.
typedef struct Storey {
    double height;
    int slot;
} Storey;

typedef struct Load {
    int first_support; ///< A constraint, or -1.
    bool propped;      ///< It can't do without its props.
    double lift;       ///< The greatest cosine of its supports with `up`.
    State target;      ///< The velocities that it is to have.
    double y[6];       ///< With the impulses so far.
} Load;

struct Cascade {
    Solver *whole;
    Solver part; ///< For one body on its supports.
    ARRAY(Storey) storeys;
    ARRAY(Load) loads; ///< By slot.
    ARRAY(int) next_support;
    ARRAY(Impulses) changes; ///< By row.
    ARRAY(Impulses) guess;   ///< What the rows had before.
    Effort each;             ///< For one body.
    double work;             ///< In iterations of one row.
};

void cascade_free(Solver *solver)
{
    Cascade *cascade = solver->cascade;
    if (!cascade) return;
    solver_free(&cascade->part);
    array_free(&cascade->storeys);
    array_free(&cascade->loads);
    array_free(&cascade->next_support);
    array_free(&cascade->changes);
    array_free(&cascade->guess);
    free(cascade);
    solver->cascade = NULL;
}

static void set_impulses(Row *row, Impulses impulses)
{
    row->impulse = impulses.own, row->friction = impulses.friction, row->rolling = impulses.rolling;
}

static int compare_storeys(const void *first, const void *second)
{
    const Storey *a = first, *b = second;
    return a->height != b->height ? (a->height > b->height) - (a->height < b->height) : a->slot - b->slot;
}

/// The slot of the body that the constraint supports, or 0.
static int supported_by(const Solver *solver, const Constraint *constraint)
{
    const int *slots = constraint->slots;
    if (constraint->count == 0 || constraint->is_joint) return 0;
    if (!slots[0] || !slots[1]) return slots[0] + slots[1];
    double rise = solver->bodies.items[slots[1]].height - solver->bodies.items[slots[0]].height;
    double lift = lift_of(solver, constraint);
    return fabs(lift) > SUPPORTING && rise * lift > 0 ? slots[rise > 0] : 0;
}

/// True if many of the bodies stand on each other's faces; or touch in any way, with no guess yet at what holds them
/// up.
static bool is_stack(const Solver *solver)
{
    int stacked = 0, inner = 0;
    FOR_EACH_CONSTRAINT (own, solver) {
        if (!own->slots[0] || !own->slots[1]) continue;
        inner++;
        stacked += own->count > 1 && supported_by(solver, own);
    }
    int count = solver_has_guess(solver) ? stacked : inner;
    return count >= FEWEST_STACKED && 2 * count >= solver->bodies.count;
}

/// Sorts the bodies, lists their supports, and sets each y by the rows' impulses. False if memory runs out.
static bool survey(Cascade *cascade, bool afresh)
{
    Solver *solver = cascade->whole;
    int bodies = solver->bodies.count;
    if (!array_resize(&cascade->storeys, bodies - 1) || !array_resize(&cascade->loads, bodies) ||
        !array_resize(&cascade->next_support, solver->constraints.count) ||
        !array_resize(&cascade->changes, solver->rows.count) || !array_resize(&cascade->guess, solver->rows.count))
        return false;
    Load *loads = cascade->loads.items;
    for (int s = 0; s < bodies; s++) {
        SolverBody *body = &solver->bodies.items[s];
        memcpy(body->y, body->free, sizeof body->y);
        loads[s].first_support = -1, loads[s].propped = false, loads[s].lift = 0;
        if (s > 0) cascade->storeys.items[s - 1] = (Storey){body->height, s};
    }
    qsort(cascade->storeys.items, (size_t)cascade->storeys.count, sizeof(Storey), compare_storeys);
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        Load *load = &loads[supported_by(solver, constraint)];
        cascade->next_support.items[i] = load->first_support;
        load->first_support = i;
        load->lift = greater(fabs(lift_of(solver, constraint)), load->lift);
        for (int k = constraint->first; k < constraint->first + constraint->count; k++) {
            Row *row = &solver->rows.items[k];
            cascade->guess.items[k] = impulses_of(row);
            cascade->changes.items[k] = (Impulses){0};
            if (afresh) set_impulses(row, (Impulses){0});
            for (int end = 0; end < 2; end++)
                solver_add_impulses(solver, constraint, row, impulses_of(row), end, 1,
                                    solver->bodies.items[constraint->slots[end]].y);
        }
    }
    for (int s = 0; s < bodies; s++) memcpy(loads[s].y, solver->bodies.items[s].y, sizeof loads->y);
    return true;
}

#define FOR_EACH_SUPPORT(i, cascade, slot)                                                                             \
    for (int i = (cascade)->loads.items[slot].first_support; i >= 0; i = (cascade)->next_support.items[i])

/// A neighbour on a slope is lower down, but is not leant on without need: it may be able to bear nothing.
static bool is_spare(const Cascade *cascade, int slot, const Constraint *support)
{
    const Load *load = &cascade->loads.items[slot];
    return !load->propped && support->slots[0] && support->slots[1] &&
           fabs(lift_of(cascade->whole, support)) < MAIN * load->lift &&
           constraint_is_unloaded(cascade->whole, support);
}

/// Friction that is not needed would add up from course to course, and push the lowest apart. So a body that has borne
/// nothing yet is tried without it first.
static Outcome solve_part(Solver *part, Effort effort)
{
    double frictions[MOST_SMOOTH];
    int count = part->constraints.count;
    if (count < 2 || count > MOST_SMOOTH || solver_has_guess(part)) return solver_solve(part, effort);
    for (int i = 0; i < count; i++)
        frictions[i] = part->constraints.items[i].friction, part->constraints.items[i].friction = 0;
    Outcome smooth = solver_solve(part, effort);
    for (int i = 0; i < count; i++) part->constraints.items[i].friction = frictions[i];
    State found;
    solver_get_body(part, 1, &found);
    if (vmost(vabs(found.vel)) + vmost(vabs(found.spin)) <= FINER * effort.tolerance) return smooth;
    if (part->failed || !solver_begin(part, 1, count)) return smooth;
    Outcome outcome = solver_solve(part, effort);
    outcome.direct += smooth.direct + smooth.iterations;
    return outcome;
}

/// Solves for one body, with each of its supports moving at its target. False if memory runs out.
static bool solve_body(Cascade *cascade, int slot)
{
    const Solver *whole = cascade->whole;
    Solver *part = &cascade->part;
    if (!solver_begin(part, 1, 0)) return false;
    SolverBody *body = &part->bodies.items[1];
    *body = whole->bodies.items[slot];
    memcpy(body->free, cascade->loads.items[slot].y, sizeof body->free);
    part->rows.count = 0;
    FOR_EACH_SUPPORT (i, cascade, slot) {
        const Constraint *support = &whole->constraints.items[i];
        if (is_spare(cascade, slot, support)) continue;
        Constraint own = *support;
        int end = own.slots[1] == slot, lower = own.slots[!end];
        own.slots[end] = 1, own.slots[!end] = 0;
        own.first = part->rows.count;
        if (lower) own.mover = &cascade->loads.items[lower].target;
        if (!array_push(&part->constraints, own) || !array_resize(&part->rows, own.first + own.count)) return false;
        for (int k = 0; k < own.count; k++) {
            const Row *row = &whole->rows.items[support->first + k];
            part->rows.items[own.first + k] = *row;
            solver_add_impulses(whole, support, row, impulses_of(row), end, -1, body->free);
        }
    }
    Outcome outcome = solve_part(part, cascade->each);
    cascade->work += (OWN_COST + outcome.iterations + outcome.direct) * part->rows.count;
    return !part->failed;
}

/// True if what was found takes the body into one of its spare supports.
static bool needs_props(const Cascade *cascade, int slot, double tolerance)
{
    const Solver *whole = cascade->whole;
    State found;
    solver_get_body(&cascade->part, 1, &found);
    FOR_EACH_SUPPORT (i, cascade, slot) {
        const Constraint *support = &whole->constraints.items[i];
        if (!is_spare(cascade, slot, support)) continue;
        int end = support->slots[1] == slot;
        const State *lower = &cascade->loads.items[support->slots[!end]].target;
        for (int k = support->first; k < support->first + support->count; k++) {
            const Row *row = &whole->rows.items[k];
            double speed = jacobian_speed(&row->jacobian, end, &found) + jacobian_speed(&row->jacobian, !end, lower);
            if (speed + row->offset < -tolerance) return true;
        }
    }
    return false;
}

/// The same with as few supports as will do.
static bool hold(Cascade *cascade, int slot, double tolerance)
{
    if (!solve_body(cascade, slot)) return false;
    if (!needs_props(cascade, slot, tolerance)) return true;
    cascade->loads.items[slot].propped = true;
    return solve_body(cascade, slot);
}

/// Takes what `hold` found.
static void hand_down(Cascade *cascade, int slot)
{
    const Solver *whole = cascade->whole;
    const Row *found = cascade->part.rows.items;
    FOR_EACH_SUPPORT (i, cascade, slot) {
        const Constraint *support = &whole->constraints.items[i];
        if (is_spare(cascade, slot, support)) continue;
        for (int k = support->first; k < support->first + support->count; k++, found++) {
            const Row *row = &whole->rows.items[k];
            Impulses change = cascade->changes.items[k] =
                (Impulses){found->impulse - row->impulse, vsub(found->friction, row->friction),
                           vsub(found->rolling, row->rolling)};
            for (int end = 0; end < 2; end++)
                solver_add_impulses(whole, support, row, change, end, 1, cascade->loads.items[support->slots[end]].y);
        }
    }
}

/// The answer has the least |y|²/2 + Σ impulse·offset of all impulses within their limits, if nothing slides. This is
/// the share of the changes that makes that least.
static double best_share(const Cascade *cascade)
{
    const Solver *solver = cascade->whole;
    double slope = 0, curve = 0;
    for (int s = 1; s < solver->bodies.count; s++) {
        double change[6];
        for (int k = 0; k < 6; k++) change[k] = cascade->loads.items[s].y[k] - solver->bodies.items[s].y[k];
        slope += dot6(solver->bodies.items[s].y, change);
        curve += dot6(change, change);
    }
    FOR_EACH_CONSTRAINT (constraint, solver) {
        for (int k = constraint->first; k < constraint->first + constraint->count; k++) {
            const Row *row = &solver->rows.items[k];
            Impulses change = cascade->changes.items[k];
            slope += change.own * row->offset + vdot(change.friction, row->drift);
            if (!constraint->mover) continue;
            Jacobian whole =
                jacobian_times(&row->jacobian, change.own, change.friction, vscale(change.rolling, constraint->radius));
            slope += jacobian_speed(&whole, constraint->slots[0] != 0, constraint->mover);
        }
    }
    return curve > 0 ? clamp(-slope / curve, 0, 1) : 0;
}

/// True if the body lies only on others that stay still and have yet to bear it. It is then taken to stay still too.
static bool is_newly_set_down(const Cascade *cascade, int slot, double tolerance)
{
    const Solver *whole = cascade->whole;
    FOR_EACH_SUPPORT (i, cascade, slot) {
        const Constraint *support = &whole->constraints.items[i];
        int lower = support->slots[0] + support->slots[1] - slot;
        const State *target = &cascade->loads.items[lower].target;
        if (!lower || vmost(vabs(target->vel)) + vmost(vabs(target->spin)) > tolerance) return false;
        for (int k = support->first; k < support->first + support->count; k++) {
            const Row *row = &whole->rows.items[k];
            if (row->impulse != 0 || row->offset != 0 || !vzero(row->drift)) return false;
        }
    }
    return cascade->loads.items[slot].first_support >= 0;
}

static bool pass(Cascade *cascade, double tolerance)
{
    const Storey *storeys = cascade->storeys.items;
    for (int n = 0; n < cascade->storeys.count; n++) {
        State *target = &cascade->loads.items[storeys[n].slot].target;
        target->vel = target->spin = VEC_ZERO;
        if (is_newly_set_down(cascade, storeys[n].slot, tolerance)) continue;
        if (!hold(cascade, storeys[n].slot, tolerance)) return false;
        solver_get_body(&cascade->part, 1, target);
    }
    for (int n = cascade->storeys.count - 1; n >= 0; n--) {
        if (!hold(cascade, storeys[n].slot, tolerance)) return false;
        hand_down(cascade, storeys[n].slot);
    }
    return true;
}

bool cascade_solve(Solver *solver, double tolerance, bool afresh, Outcome *outcome)
{
    if (solver->failed || !is_stack(solver)) return false;
    if (!solver->cascade) solver->cascade = calloc(1, sizeof(Cascade));
    Cascade *cascade = solver->cascade;
    if (cascade) {
        cascade->whole = solver;
        cascade->each = (Effort){tolerance / FINER,    OWN_ITERATIONS,    OWN_DIRECT,          1e9,
                                 .guesses_only = true, .may_stand = true, .direct_first = true};
        cascade->work = 0;
        cascade->part.planar = solver->planar, cascade->part.width = solver->width, cascade->part.threads = 1;
    }
    solver->failed |= !cascade || !survey(cascade, afresh) || !pass(cascade, tolerance);
    if (!cascade || solver->failed) return false;
    double share = best_share(cascade), rows = 1;
    FOR_EACH_CONSTRAINT (constraint, solver) {
        rows += constraint->count;
        for (int k = constraint->first; k < constraint->first + constraint->count; k++) {
            Row *row = &solver->rows.items[k];
            Impulses change = cascade->changes.items[k];
            row->impulse += share * change.own;
            row->friction = vmadd(row->friction, change.friction, share);
            row->rolling = vmadd(row->rolling, change.rolling, share);
        }
    }
    outcome->direct += cascade->work / rows;
    return true;
}

void cascade_undo(const Solver *solver)
{
    FOR_EACH_CONSTRAINT (constraint, solver) {
        for (int k = constraint->first; k < constraint->first + constraint->count; k++)
            set_impulses(&solver->rows.items[k], solver->cascade->guess.items[k]);
    }
}
