#include "world/island_step.h"

#include "dynamics/budget.h"
#include "dynamics/sleep.h"
#include "dynamics/step.h"
#include "dynamics/update_contacts.h"
#include "world/find_pairs.h"
#include "world/island_pool.h"
#include "world/joint.h"
#include "world/plan.h"
#include "world/publish.h"

// An island with a number of links in this range waits to share the threads with others. A smaller one is not worth
// the wait, and a larger one can use them all itself.
#define FEWEST_BATCHED 8
#define MOST_BATCHED 400

static void commit_range(void *context, int64_t first, int64_t end)
{
    const WorldIsland *at = context;
    for (int64_t k = first; k < end; k++) {
        Body *body = island_body(at->island, k);
        prefetch_body(at->island, k, FETCH_TRAITS);
        body->stamp++;
        withdraw(at->world, body);
        body->disturbed = false;
        plan_record(at->world, at->island->bodies.items[k]);
    }
}

Status step_commit(World *world, Island *island)
{
    if (island->status != STATUS_OK) {
        for (int k = 0; k < island->bodies.count; k++) body_hold(world, island->bodies.items[k]);
        joints_break(world, island);
        return island->status == STATUS_NO_ANSWER ? STATUS_OK : island->status;
    }
    island_for_each(island, island->bodies.count, commit_range, &(WorldIsland){world, island});
    return STATUS_OK;
}

static void leave_asleep(World *world, Island *island)
{
    for (int k = 0; k < island->bodies.count; k++) {
        int index = island->bodies.items[k];
        const Traits *traits = &island_body(island, k)->traits;
        find_pairs(world, index);
        if (traits->force_function || traits->thrust_function)
            world_schedule(world, JOB_POLL, world->model.clock.time, index, index, 0);
    }
    island_give_back(world, island);
}

void step_look_ahead(World *world, Island *const *islands, int count)
{
    Island *all = islands[0];
    if (all->status != STATUS_OK) island_release(all);
    for (int i = 0; i < count; i++) {
        Island *island = islands[i];
        int bodies = island->status == STATUS_OK ? island->bodies.count : 0;
        if (bodies > 0)
            world_schedule(world, JOB_STEP, island->end, island->bodies.items[0], island->bodies.items[0], 0);
        if (island == all) continue;
        island_release(island);
        for (int k = 0; k < bodies; k++) island_add_body(all, island->bodies.items[k]);
        island_give_back(world, island);
    }
    find_island_pairs(world, all);
    island_give_back(world, all);
}

Status poll_sleeper(World *world, int index)
{
    double next = after(world->model.clock.time, next_grid_time(&world->model));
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
    Status status = step_commit(world, island);
    if (island->status == STATUS_OK && isinf(island->end))
        leave_asleep(world, island);
    else
        step_look_ahead(world, &island, 1);
    return status;
}

/// Lists bodies to be moved on by themselves.
static bool add_to_group(World *world, const int *bodies, int count)
{
    if (!world_check(world, array_reserve(&world->group, world->group.count + count))) return false;
    for (int k = 0; k < count; k++) world->group.items[world->group.count++] = bodies[k];
    return true;
}

static void share_budget(void *context, int64_t first, int64_t end)
{
    const Island *island = context;
    for (int64_t k = first; k < end; k++) island_body(island, k)->budget = island->budget;
}

/// Moves on the island of body `index`. Whatever comes loose from it joins the group.
static Status step_part(World *world, int index)
{
    Island *island = island_take(world);
    if (!island) return STATUS_NO_MEMORY;
    island_gather(island, index);
    if (island->ties.count > MOST_BATCHED) island = island_rehouse(world, island);
    for (int k = 0; k < island->loose.count; k++) { // a step that was cut short is void for all who shared it
        const Body *body = world_body(world, island->loose.items[k]);
        if (body->regime == REGIME_STEPPED && body->window_end > world->model.clock.time && !body->slot)
            body_hold(world, island->loose.items[k]);
    }
    bool ready = add_to_group(world, island->loose.items, island->loose.count) && island_hold(world, island);
    if (ready && body_needs_steps(world, index)) {
        budget_judge(island);
        island_for_each(island, island->bodies.count, share_budget, island);
        refresh_contacts(island, false);
        bool may_part = !island->budget.busy && (island->disturbed || island->has_stale);
        if (!may_part || !end_parted_contacts(island)) return step_held(world, island);
        ready = add_to_group(world, island->bodies.items, island->bodies.count);
    } else if (ready) {
        body_hold(world, index);
    }
    island_give_back(world, island);
    return ready ? STATUS_OK : STATUS_NO_MEMORY;
}

Status step_island(World *world, int index)
{
    world->group.count = 0;
    Status status = step_part(world, index);
    for (int k = 0; k < world->group.count; k++) {
        const Body *body = world_body(world, index = world->group.items[k]);
        bool waits = body->regime == REGIME_HELD ||
                     (body->regime == REGIME_STEPPED && body->window_end <= world->model.clock.time);
        if (!waits || body->slot) continue;
        if (status == STATUS_OK)
            status = step_part(world, index);
        else
            body_hold(world, index);
    }
    return status;
}
