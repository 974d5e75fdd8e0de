#include "world/island_pool.h"

Island *island_enter(World *world, Island *island)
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
    return world_check(world, island) ? island_enter(world, island) : NULL;
}

static void destroy(Island *island)
{
    island_free(island);
    free(island);
}

void island_give_back(World *world, Island *island)
{
    island_release(island);
    if (!world_check(world, !island->failed && array_push(&world->islands, island))) destroy(island);
}

void island_pool_free(World *world)
{
    for (int i = 0; i < world->islands.count; i++) destroy(world->islands.items[i]);
    array_free(&world->islands);
}
