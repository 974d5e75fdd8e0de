#include "world/island_pool.h"

#include "world/body.h"

#define BODY_EFFORT 4 // simple jobs that cost as much as a body's step

static Island *make_ready(World *world, Island *island)
{
    island->model = &world->model;
    island->profile = world->model.hooks.profile;
    island->threads = world->model.settings.threads;
    island->status = STATUS_OK;
    return island;
}

Island *island_take(World *world)
{
    Island *island =
        world->islands.count > 0 ? world->islands.items[--world->islands.count] : calloc(1, sizeof *island);
    return world_check(world, island) ? make_ready(world, island) : NULL;
}

Island *island_rehouse(World *world, Island *island)
{
    Island **roomiest = world->islands.items;
    if (world->islands.count == 0 || (*roomiest)->states.capacity <= island->states.capacity || island->failed)
        return island;
    SWAP(island->bodies, (*roomiest)->bodies);
    SWAP(island->ties, (*roomiest)->ties);
    SWAP(island->loose, (*roomiest)->loose);
    SWAP(island, *roomiest);
    return make_ready(world, island);
}

static void hold_range(void *context, int64_t first, int64_t end)
{
    const WorldIsland *at = context;
    for (int64_t k = first; k < end; k++) {
        Body *body = island_body(at->island, k);
        prefetch_body(at->island, k, FETCH_TRAITS | FETCH_MOTION);
        if (body->regime != REGIME_HELD) body_sync(at->world, at->island->bodies.items[k]);
        body->unpaired = true;
    }
}

bool island_hold(World *world, Island *island)
{
    world->effort += (int64_t)BODY_EFFORT * island->bodies.count;
    island_for_each(island, island->bodies.count, hold_range, &(WorldIsland){world, island});
    return world_check(world, island_board(island));
}

static void destroy(Island *island)
{
    island_free(island);
    free(island);
}

void island_give_back(World *world, Island *island)
{
    island_release(island);
    if (!world_check(world, !island->failed && array_push(&world->islands, island)))
        destroy(island);
    else if (island->states.capacity > world->islands.items[0]->states.capacity) // the roomiest is taken last
        SWAP(world->islands.items[0], world->islands.items[world->islands.count - 1]);
}

void island_pool_free(World *world)
{
    for (int i = 0; i < world->islands.count; i++) destroy(world->islands.items[i]);
    array_free(&world->islands);
}
