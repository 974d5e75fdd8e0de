#include "dynamics/ballast.h"

#include "dynamics/loads.h"

#define GIVE 0.5          // m/s: the impulse that squeezes a body in a step, for each kg of its ballast
#define BORNE 8           // times its mass: so much ballast a body can do without
#define MOST 0.1          // of the heaviest mass
#define MOST_LAG 0.004    // of what gravity gives in a step
#define SLOW_TO_DROP 0.75 // of the lag in the round before: a load that holds the pallet leaves less

/// Sums the impulses that are guessed for each body, as its `impulse`, and their sizes, as its `squeeze`. An overlap
/// counts as what would lift the heaviest body out of it.
static void sum_guesses(Island *island)
{
    for (int k = 0; k < island->states.count; k++)
        island->states.items[k].impulse = VEC_ZERO, island->states.items[k].squeeze = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Constraint *constraint = &island->solver.constraints.items[k];
        StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
        for (int i = 0; i < constraint->count; i++) {
            const PointRow *row = &island->points.rows.items[constraint->first + i];
            double impulse = row->impulse * island->points.mass + island->heaviest * greater(-row->move_offset, 0);
            a->squeeze += impulse, b->squeeze += impulse;
            a->impulse = vmadd(a->impulse, from_floats(row->normal), -impulse);
            b->impulse = vmadd(b->impulse, from_floats(row->normal), impulse);
        }
    }
}

/// Makes its mass `bulk` times as great, with ballast that goes as the body did before its own forces acted.
static void load_body(Island *island, int k, double bulk)
{
    SolverBody *body = &island->solver.bodies.items[k + 1];
    Ballast ballast = {k + 1, 1 - 1 / bulk};
    double root = sqrt(bulk), kick[6];
    Vec3 fall = vscale(island->states.items[k].accel, island_seconds(island) / body->linear);
    store6(kick, vec(fall.x, fall.y, island->solver.planar ? 0 : fall.z), VEC_ZERO);
    for (int i = 0; i < 6; i++) {
        ballast.own[i] = body->free[i] / root;
        ballast.start[i] = root * (body->free[i] - kick[i]);
        body->free[i] = ballast.own[i] + ballast.share * ballast.start[i];
    }
    body->mass *= bulk;
    body->linear /= root;
    body->angular = (Mat3){vdiv(body->angular.x, root), vdiv(body->angular.y, root), vdiv(body->angular.z, root)};
    island->states.items[k].ballasted = island_check(island, array_push(&island->ballast, ballast));
}

/// True if the bodies' own forces press the island onto anything. Ballast would only hold back one that is lifting off.
static bool is_pressed_down(const Island *island)
{
    Vec3 weight = VEC_ZERO;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++)
        weight = vmadd(weight, step->accel, step->mass);
    FOR_EACH_OUTER_TIE (k, island) {
        if (island->ties.items[k].is_joint) return true;
        double along = vdot(weight, island_link(island, k)->contact.manifold.points[0].normal);
        if (outer_end(island, k) ? along > 0 : along < 0) return true;
    }
    return false;
}

void ballast_load(Island *island)
{
    if (island->pallet != NONE && !is_pressed_down(island)) island->pallet = NONE;
    int pallet = island->pallet;
    if (pallet != NONE) load_body(island, pallet, island->mass / island->states.items[pallet].mass);
    if (!is_lopsided(island) || is_cheap_to_factor(island)) return;
    sum_guesses(island);
    for (int k = 0; k < island->bodies.count; k++) {
        const StepState *step = &island->states.items[k];
        double squeeze = step->squeeze - vlength(step->impulse); // what cancels out
        double bulk = lesser(1 + squeeze / (GIVE * step->mass) - BORNE, MOST * island->heaviest / step->mass);
        if (bulk > 1 && k != pallet) load_body(island, k, bulk);
    }
}

double ballast_follow(Island *island)
{
    double most = 0;
    for (Ballast *ballast = island->ballast.items; ballast < island->ballast.items + island->ballast.count; ballast++) {
        SolverBody *body = &island->solver.bodies.items[ballast->slot];
        ballast->earlier_lag = ballast->lag;
        ballast->lag = 0;
        for (int i = 0; i < 6; i++) {
            double free = ballast->own[i] + ballast->share * body->y[i];
            ballast->lag = greater(fabs(free - body->free[i]) * body->linear, ballast->lag);
            body->free[i] = free;
        }
        most = greater(ballast->lag, most);
    }
    return most;
}

void ballast_turn_to_move(const Island *island)
{
    for (const Ballast *ballast = island->ballast.items; ballast < island->ballast.items + island->ballast.count;
         ballast++) {
        SolverBody *body = &island->solver.bodies.items[ballast->slot];
        for (int i = 0; i < 6; i++)
            body->free[i] -= ballast->share * island->points.left_out * (body->y[i] - ballast->start[i]);
    }
}

bool ballast_holds_pallet_back(const Island *island)
{
    if (island->pallet == NONE) return false;
    const Ballast *ballast = island->ballast.items;
    double fall = vlength(island->model->settings.medium.gravity) * island_seconds(island);
    return ballast->lag > greater(SLOW_TO_DROP * ballast->earlier_lag, MOST_LAG * fall + BALLAST_SETTLED);
}

bool ballast_can_be_spared(Island *island)
{
    if (!ballast_holds_pallet_back(island) || island->stir < LEANING ||
        island->mass > UNEVEN * island->states.items[island->pallet].mass)
        return false;
    island->states.items[island->pallet].ballasted = false;
    island->pallet = NONE;
    return true;
}
