#include "dynamics/ballast.h"

#include "dynamics/bearers.h"
#include "dynamics/loads.h"
#include "solver/point_joints.h"

#define HOLDING 0.1       // m/s: the least impulse in a step, for each kg, that a load puts on one of its points
#define BORNE 8           // times its mass: so much ballast a body can do without
#define MOST 0.1          // of the heaviest mass
#define MOST_LAG 0.04     // of a bearer's own weight: the force of its ballast's last change
#define SLOW_TO_DROP 0.75 // of the lag in the round before: a bearer that is held leaves less

// A lag that is not worth another round, and its bounds.
#define FINE 0.002     // of the body's change of speed in the step
#define LEAST_LAG 1e-6 // m/s
#define SETTLED 1e-4   // m/s

#define FOR_EACH_BALLAST(each, island)                                                                                 \
    for (Ballast *each = (island)->ballast.items; each < (island)->ballast.items + (island)->ballast.count; each++)

/// In kg: about the most that bears on any light body. A heavy one that is only their neighbour or their floor does
/// not.
static double find_pressing(const Island *island)
{
    double most = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Constraint *constraint = &island->solver.constraints.items[k];
        if (LOPSIDED * lighter_mass(island, k) >= island->heaviest) continue;
        for (int i = 0; i < constraint->count; i++)
            most = greater(island->points.rows.items[constraint->first + i].impulse, most);
    }
    return lesser(most * island->points.mass / HOLDING, island->heaviest);
}

/// Sums the impulses that are guessed for each body, as its `impulse`, and their sizes, as its `squeeze`. An overlap
/// counts as what would lift the heaviest load out of it.
static void sum_guesses(Island *island)
{
    double pressing = find_pressing(island);
    for (int k = 0; k < island->states.count; k++)
        island->states.items[k].impulse = VEC_ZERO, island->states.items[k].squeeze = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Constraint *constraint = &island->solver.constraints.items[k];
        StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
        for (int i = 0; i < constraint->count; i++) {
            const PointRow *row = &island->points.rows.items[constraint->first + i];
            double impulse = row->impulse * island->points.mass + pressing * greater(-row->move_offset, 0);
            a->squeeze += impulse, b->squeeze += impulse;
            a->impulse = vmadd(a->impulse, from_floats(row->normal), -impulse);
            b->impulse = vmadd(b->impulse, from_floats(row->normal), impulse);
        }
    }
}

/// Makes its mass `bulk` times as great, with ballast that goes as the body did before its own forces acted.
static void load_body(Island *island, int k, double bulk, bool may_slip)
{
    SolverBody *body = &island->solver.bodies.items[k + 1];
    Ballast ballast = {k + 1, may_slip, 1 - 1 / bulk};
    double root = sqrt(bulk), kick[6];
    Vec3 fall = vscale(island->states.items[k].accel, island_seconds(island) / body->linear);
    store6(kick, vec(fall.x, fall.y, island->solver.planar ? 0 : fall.z), VEC_ZERO);
    for (int i = 0; i < 6; i++) {
        ballast.own[i] = body->free[i] / root;
        ballast.start[i] = root * (body->y[i] - kick[i]);
        body->free[i] = ballast.own[i] + ballast.share * ballast.start[i];
    }
    body->mass *= bulk;
    body->linear /= root;
    body->angular = (Mat3){vdiv(body->angular.x, root), vdiv(body->angular.y, root), vdiv(body->angular.z, root)};
    island->states.items[k].ballasted = island_check(island, array_push(&island->ballast, ballast));
}

static void load_bearers(Island *island)
{
    StepState *states = island->states.items;
    bearers_weigh(island);
    for (int k = 0; k < island->bodies.count; k++)
        if (states[k].borne > 0 && !states[k].spared)
            load_body(island, k, states[k].borne / states[k].mass, !bearer_has_grip(island, &states[k]));
}

static void load_squeezed(Island *island)
{
    sum_guesses(island);
    for (int k = 0; k < island->bodies.count; k++) {
        const StepState *step = &island->states.items[k];
        double squeeze = step->squeeze - vlength(step->impulse); // what cancels out
        double bulk = lesser(1 + squeeze / (SQUEEZE_GIVE * step->mass) - BORNE, MOST * island->heaviest / step->mass);
        if (bulk > 1 && !step->ballasted) load_body(island, k, bulk, false);
    }
}

void ballast_load(Island *island)
{
    FOR_EACH_BALLAST (ballast, island) island->states.items[ballast->slot - 1].ballasted = false;
    island->ballast.count = 0;
    if (island->has_broad_body && !is_tower(island)) load_bearers(island); // a tower stalls, and is solved directly
    if (is_lopsided(island) && !is_cheap_to_factor(island)) load_squeezed(island);
}

/// In N·m·s: what changes a solver's body by that much.
static Vec3 angular_impulse(const SolverBody *body, const Six change)
{
    const Vec3 axes[] = {body->angular.x, body->angular.y, body->angular.z};
    Vec3 sum = VEC_ZERO;
    for (int i = 0; i < 3; i++)
        if (!vzero(axes[i])) sum = vmadd(sum, axes[i], change[3 + i] / vdot(axes[i], axes[i]));
    return sum;
}

bool ballast_follow(Island *island)
{
    bool is_unsettled = false;
    FOR_EACH_BALLAST (ballast, island) {
        SolverBody *body = &island->solver.bodies.items[ballast->slot];
        ballast->earlier_lag = ballast->lag;
        ballast->lag = 0;
        Six kept;
        double change = 0;
        for (int i = 0; i < 6; i++) {
            double free = ballast->own[i] + ballast->share * body->y[i];
            ballast->lag = greater(fabs(free - body->free[i]) * body->linear, ballast->lag);
            change = greater(fabs(body->y[i] - ballast->start[i]) * body->linear, change);
            body->free[i] = free;
            kept[i] = body->y[i] - free;
        }
        point_joints_take_out(&island->points, ballast->slot, kept);
        ballast->kept = angular_impulse(body, kept);
        is_unsettled |= ballast->lag > clamp(FINE * change, LEAST_LAG, SETTLED);
    }
    return is_unsettled;
}

Vec3 ballast_angular_momentum(const Island *island)
{
    const PointSolver *points = &island->points;
    Vec3 given = VEC_ZERO;
    FOR_EACH_CONSTRAINT (constraint, &island->solver)
        for (int end = 0; end < 2; end++) {
            if (!constraint->slots[end] || !island->states.items[constraint->slots[end] - 1].ballasted) continue;
            for (int i = constraint->first; i < constraint->first + constraint->count; i++) {
                const PointRow *row = &points->rows.items[i];
                Vec3 impulse = vmadd(from_floats(row->friction), from_floats(row->normal), row->impulse);
                Vec3 moment = vcross(from_floats(end ? row->arm_b : row->arm_a), impulse);
                if (constraint->rolling > 0)
                    moment = vmadd(moment, from_floats(points->extras.items[i].rolling), constraint->radius);
                given = vmadd(given, moment, end ? points->mass : -points->mass);
            }
        }
    FOR_EACH_BALLAST (ballast, island) given = vsub(given, ballast->kept);
    return given;
}

void ballast_turn_to_move(const Island *island)
{
    FOR_EACH_BALLAST (ballast, island) {
        SolverBody *body = &island->solver.bodies.items[ballast->slot];
        for (int i = 0; i < 6; i++)
            body->free[i] -= ballast->share * island->points.left_out * (body->y[i] - ballast->start[i]);
    }
}

static bool lags(const Island *island, const Ballast *ballast)
{
    double fall = vlength(island->gravity) * island_seconds(island);
    double slight = MOST_LAG * (1 - ballast->share) * fall + SETTLED;
    return ballast->may_slip && ballast->lag > greater(SLOW_TO_DROP * ballast->earlier_lag, slight);
}

bool ballast_holds_back(const Island *island)
{
    if (island->carrier == NONE && !is_cheap_to_factor(island)) return false;
    FOR_EACH_BALLAST (ballast, island)
        if (lags(island, ballast)) return true;
    return false;
}

bool ballast_spare(const Island *island)
{
    FOR_EACH_BALLAST (ballast, island) {
        if (!lags(island, ballast)) continue;
        if (UNEVEN * (1 - ballast->share) < 1) return false;
        island->states.items[ballast->slot - 1].spared = true;
    }
    return island->stir >= LEANING;
}
