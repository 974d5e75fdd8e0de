#include "dynamics/platforms.h"

#include "dynamics/budget.h"

#define BRIEF_SLIP 0.04 // m/s: friction usually stops less within half a step

/// In m/s: how much the platform's turning changes the velocity of a body that it carries through the step.
static Vec3 turning_of(const Island *island, const State *platform, int k)
{
    return vscale(vcross(platform->spin, vsub(island->states.items[k].start.vel, platform->vel)),
                  island_seconds(island));
}

static bool keeps_pace(const Island *island, const State *platform, int k)
{
    const State *start = &island->states.items[k].start;
    State end;
    solver_get_body(&island->solver, k + 1, &end);
    Vec3 pace = state_velocity_at(platform, start->pos);
    return vdistance(start->vel, pace) < BRIEF_SLIP &&
           vdistance(end.vel, vadd(pace, turning_of(island, platform, k))) < STANDING;
}

bool platform_carries(const Island *island)
{
    if (!island->has_movers) return false;
    const StepState *mover = island->states.items + island->bodies.count;
    while (!mover->moves) mover++;
    for (int k = 0; k < island->bodies.count; k++)
        if (!keeps_pace(island, &mover->start, k)) return false;
    for (int k = 0; k < island->bodies.count; k++) {
        SolverBody *body = &island->solver.bodies.items[k + 1];
        Vec3 bend = vscale(turning_of(island, &mover->start, k), -0.5 / body->linear);
        UNROLLED (int axis = 0; axis < 3; axis++) body->free[axis] += vaxis(bend, axis);
    }
    return true;
}
