#include "world/island_step.h"

#include "dynamics/budget.h"
#include "dynamics/sleep.h"
#include "dynamics/step.h"
#include "dynamics/update_contacts.h"
#include "world/find_pairs.h"
#include "world/island_pool.h"
#include "world/plan.h"

// An island with a number of links in this range waits to share the threads with others. A smaller one is not worth
// the wait, and a larger one can use them all itself.
#define FEWEST_BATCHED 8
#define MOST_BATCHED 400

void step_commit(World *world, Island *island)
{
    if (island->status == STATUS_OK && isfinite(island->end)) step_set_motions(island);
    for (int k = 0; k < island->bodies.count; k++) {
        Body *body = island_body(island, k);
        if (island->status != STATUS_OK) {
            body_hold(world, island->bodies.items[k]);
            continue;
        }
        body->stamp++;
        body->unpaired = true;
        body->disturbed = false;
        plan_record(world, island->bodies.items[k]);
    }
}

static double next_poll(const Model *model)
{
    return (floor(model->clock.time / model->settings.dt + 1e-6) + 1) * model->settings.dt;
}

void step_look_ahead(World *world, Island *island)
{
    for (int k = 0; k < island->bodies.count && island->status == STATUS_OK; k++) {
        int index = island->bodies.items[k];
        const Traits *traits = &island_body(island, k)->traits;
        find_pairs(world, index);
        if (k == 0 && isfinite(island->end)) world_schedule(world, JOB_STEP, island->end, index, index, 0);
        if (isinf(island->end) && (traits->force_function || traits->thrust_function))
            world_schedule(world, JOB_POLL, world->model.clock.time, index, index, 0);
    }
    island_give_back(world, island);
}

Status poll_sleeper(World *world, int index)
{
    double next = after(world->model.clock.time, next_poll(&world->model));
    bool broken = true;
    Status status = sleep_is_broken(&world->model, index, next, &broken);
    if (broken)
        body_hold(world, index);
    else
        world_schedule(world, JOB_POLL, next, index, index, 0);
    return status;
}

/// Takes over an island that is held.
static Status step_held(World *world, Island *island)
{
    if (comes_to_rest(island)) {
        island->end = INFINITY;
        if (!sleep_begin(island)) island->status = STATUS_CALLBACK_FAILED;
    } else if (island->ties.count >= FEWEST_BATCHED && island->ties.count <= MOST_BATCHED && !island->calls_lua &&
               world_check(world, array_push(&world->batch, island))) {
        return STATUS_OK;
    } else {
        step_work(island);
    }
    Status status = island->status;
    step_commit(world, island);
    step_look_ahead(world, island);
    return status;
}

/// The held island of body `index`, or NULL if memory runs out.
static Island *hold_island_of(World *world, int index)
{
    Island *island = island_take(world);
    if (!island) return NULL;
    island_gather(island, index);
    if (!island_hold(world, island)) {
        island_give_back(world, island);
        return NULL;
    }
    budget_gather(island);
    return island;
}

/// Each body left held either goes free or steps with those it is still tied to.
static Status step_group(World *world)
{
    Status status = STATUS_OK;
    for (int k = 0; k < world->group.count; k++) {
        int index = world->group.items[k];
        if (world_body(world, index)->regime != REGIME_HELD || world_body(world, index)->slot) continue;
        if (status != STATUS_OK || !body_needs_steps(world, index)) {
            body_hold(world, index);
            continue;
        }
        Island *island = hold_island_of(world, index);
        status = island ? step_held(world, island) : STATUS_NO_MEMORY;
    }
    return status;
}

Status step_island(World *world, int index)
{
    Island *island = hold_island_of(world, index);
    if (!island) return STATUS_NO_MEMORY;
    for (int k = 0; k < island->bodies.count; k++) {
        island_body(island, k)->unpaired = true;
        island_body(island, k)->budget = island->budget;
    }
    refresh_contacts(island, false);
    if (!end_parted_contacts(island) && body_needs_steps(world, index)) return step_held(world, island);
    bool listed = world_check(world, array_resize(&world->group, island->bodies.count));
    for (int k = 0; listed && k < island->bodies.count; k++) world->group.items[k] = island->bodies.items[k];
    island_give_back(world, island);
    return listed ? step_group(world) : STATUS_NO_MEMORY;
}
