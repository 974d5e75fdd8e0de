#include "world/island_step.h"

#include "dynamics/calm.h"
#include "dynamics/sleep.h"
#include "dynamics/step.h"
#include "dynamics/update_contacts.h"
#include "world/find_pairs.h"
#include "world/island_batch.h"
#include "world/island_pool.h"
#include "world/plan.h"

#define THREAD_LINKS 8

void step_commit(World *world, Island *island)
{
    step_set_motions(island);
    for (int k = 0; k < island->bodies.count; k++) {
        island_body(island, k)->stamp++;
        island_body(island, k)->unpaired = true;
        island_body(island, k)->disturbed = false;
        plan_record(world, island->bodies.items[k]);
    }
}

void step_look_ahead(World *world, Island *island)
{
    int first = island->bodies.items[0];
    bool joined = false, alone = is_calm(island) && !has_moving_neighbours(world, first, island->calm.bounds);
    for (int k = 0; k < island->bodies.count; k++) {
        if (alone)
            skip_pairs(world, island->bodies.items[k]);
        else if (is_crowd(island) && isfinite(island->end))
            joined |= find_pairs_in_crowd(world, island->bodies.items[k]);
        else
            find_pairs(world, island->bodies.items[k]);
    }
    // With new contacts, the step is taken again from its start, and in full.
    if (joined) island_body(island, 0)->restless = world->model.clock.time;
    if (isfinite(island->end))
        world_schedule(world, JOB_STEP, joined ? world->model.clock.time : island->end, first, first, 0);
}

/// Steps the gathered island, or leaves it to the batch if it is big enough to be worth a thread. Gives it back.
static Status step_gathered(World *world, Island *island)
{
    if (!island_hold(world, island))
        island->status = STATUS_NO_MEMORY;
    else if (comes_to_rest(island))
        island->end = INFINITY;
    else if (calms_down(island) || (island->links.count >= THREAD_LINKS && !calls_lua(island)))
        return island_batch_join(world, island);
    else
        step_work(island);
    Status status = island->status;
    if (status == STATUS_OK) {
        step_commit(world, island);
        step_look_ahead(world, island);
    }
    island_give_back(world, island);
    return status;
}

/// Each body left held either goes free or steps with those it is still tied to.
static Status step_group(World *world)
{
    for (int k = 0; k < world->group.count; k++) {
        int index = world->group.items[k];
        if (world_body(world, index)->regime != REGIME_HELD || world_body(world, index)->slot ||
            world_body(world, index)->calm)
            continue;
        if (!body_needs_steps(world, index)) {
            body_hold(world, index);
            continue;
        }
        Island *island = island_take(world);
        if (!island) return STATUS_NO_MEMORY;
        island_gather(island, index, false);
        Status status = step_gathered(world, island);
        if (status != STATUS_OK) return status;
    }
    return STATUS_OK;
}

Status step_island(World *world, int index)
{
    Island *island = island_take(world);
    if (!island) return STATUS_NO_MEMORY;
    island_gather(island, index, false);
    if (!island_hold(world, island) || !world_check(world, array_resize(&world->group, island->bodies.count))) {
        island_give_back(world, island);
        return STATUS_NO_MEMORY;
    }
    for (int k = 0; k < island->bodies.count; k++) {
        world->group.items[k] = island->bodies.items[k];
        island_body(island, k)->unpaired = true;
    }
    bool stale = is_disturbed(island);
    for (int k = 0; k < island->links.count; k++)
        stale |= island_link(island, k)->kind == LINK_CONTACT && island_link(island, k)->contact.stale;
    if (stale) update_contacts(island, AT_START, 0);
    bool whole = !end_parted_contacts(island) && body_needs_steps(world, index);
    if (!whole) island_give_back(world, island);
    Status status = whole ? step_gathered(world, island) : step_group(world);
    for (int k = 0; k < world->group.count && status != STATUS_OK; k++)
        if (!world_body(world, world->group.items[k])->slot) body_hold(world, world->group.items[k]);
    return status;
}
