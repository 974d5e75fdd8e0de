#include "dynamics/sleep.h"

#include "dynamics/calm.h"

#define STILL_SPEED 5e-4 // m/s; ten times that in a crowd
#define STILL_TIME 0.3   // s

bool is_disturbed(const World *world)
{
    for (int k = 0; k < world->island.bodies.count; k++)
        if (island_body(world, k)->disturbed) return true;
    return false;
}

bool calls_lua(const World *world)
{
    for (int k = 0; k < world->island.bodies.count; k++)
        if (island_body(world, k)->traits.force_function || island_body(world, k)->traits.thrust_function) return true;
    return false;
}

bool is_driven(const World *world)
{
    for (int k = 0; k < world->island.bodies.count; k++)
        if (island_body(world, k)->applied.until > world->clock.time) return true;
    for (int k = 0; k < world->island.links.count; k++) {
        Side sides[2];
        island_sides(world, island_link(world, k), AT_START, 0, sides);
        for (int end = 0; end < 2; end++)
            if (!sides[end].slot && !(vzero(sides[end].state.vel) && vzero(sides[end].state.spin))) return true;
    }
    return calls_lua(world);
}

double still_speed(const World *world)
{
    return STILL_SPEED * (is_crowd(world) ? 10 : 1);
}

bool calms_down(World *world)
{
    double since = -INFINITY, now = world->clock.time;
    bool rested = !world->settings.sleep;
    for (int k = 0; k < world->island.bodies.count; k++) {
        since = greater(since, island_body(world, k)->still_since);
        rested &= island_body(world, k)->rested;
    }
    return now - since > 1.5 * world->settings.dt && (rested || (is_crowd(world) && now - since < STILL_TIME)) &&
           !is_disturbed(world) && !is_driven(world) &&
           calm_begin(world, since, rested ? INFINITY : since + STILL_TIME);
}

bool comes_to_rest(World *world)
{
    bool announced = true;
    for (int k = 0; k < world->island.bodies.count; k++) {
        if (world->clock.time - island_body(world, k)->still_since < STILL_TIME) return false;
        announced &= island_body(world, k)->rested;
    }
    for (int k = 0; k < world->island.bodies.count && !announced; k++) {
        int index = world->island.bodies.items[k];
        if (!island_body(world, k)->rested) world_notify(world, EVENT_REST, index, index);
        island_body(world, k)->rested = true;
    }
    return world->settings.sleep && !is_driven(world);
}
