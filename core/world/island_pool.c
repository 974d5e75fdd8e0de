#include "world/island_pool.h"

#include "dynamics/calm.h"
#include "world/body.h"

#define BODY_EFFORT 8 // simple jobs that cost as much as a body's step

static bool grow(World *world)
{
    int id = world->islands.count;
    Island *island = array_reserve(&world->islands, id + 1) && array_reserve(&world->vacant, id + 1)
                         ? calloc(1, sizeof *island)
                         : NULL;
    if (!island) return false;
    island->id = id;
    world->islands.items[world->islands.count++] = island;
    world->vacant.items[world->vacant.count++] = id;
    return true;
}

Island *island_take(World *world)
{
    if (!world_check(world, world->vacant.count > 0 || grow(world))) return NULL;
    Island *island = world->islands.items[world->vacant.items[--world->vacant.count]];
    island->model = &world->model;
    island->status = STATUS_OK;
    return island;
}

bool island_hold(World *world, Island *island)
{
    world->effort += (int64_t)BODY_EFFORT * island->bodies.count;
    for (int k = 0; k < island->bodies.count; k++)
        if (island_body(island, k)->regime != REGIME_HELD) body_sync(world, island->bodies.items[k]);
    return world_check(world, island_board(island));
}

void island_give_back(World *world, Island *island)
{
    for (int k = 0; k < island->bodies.count; k++) world_body(world, island->bodies.items[k])->calm = 0;
    if (!is_calm(island)) island_release(island);
    island->bodies.count = island->links.count = island->calm.anchors.count = 0;
    island->due = false;
    world_check(world, !island->failed && array_push(&world->vacant, island->id));
}

void island_pool_free(World *world)
{
    for (int i = 0; i < world->islands.count; i++) {
        if (world->islands.items[i]) island_free(world->islands.items[i]);
        free(world->islands.items[i]);
    }
    array_free(&world->islands);
    array_free(&world->vacant);
}

bool island_pool_own(World *copy)
{
    bool owned = array_own(&copy->islands);
    for (int i = 0; i < copy->islands.count; i++) {
        Island *island = malloc(sizeof *island);
        if (island) *island = *copy->islands.items[i];
        copy->islands.items[i] = island;
        owned &= island && island_own(island);
    }
    return array_own(&copy->vacant) && owned;
}
