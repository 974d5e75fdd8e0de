#include "dynamics/sleep.h"

#include "dynamics/calm.h"

#define STILL_SPEED 5e-4 // m/s; ten times that in a crowd
#define STILL_TIME 0.3   // s

bool is_disturbed(const Island *island)
{
    for (int k = 0; k < island->bodies.count; k++)
        if (island_body(island, k)->disturbed) return true;
    return false;
}

bool calls_lua(const Island *island)
{
    for (int k = 0; k < island->bodies.count; k++)
        if (island_body(island, k)->traits.force_function || island_body(island, k)->traits.thrust_function)
            return true;
    return false;
}

bool is_driven(const Island *island)
{
    for (int k = 0; k < island->bodies.count; k++)
        if (island_body(island, k)->applied.until > island->model->clock.time) return true;
    for (int k = 0; k < island->links.count; k++) {
        Side sides[2];
        island_sides(island, island_link(island, k), AT_START, 0, sides);
        for (int end = 0; end < 2; end++)
            if (!sides[end].slot && !(vzero(sides[end].state.vel) && vzero(sides[end].state.spin))) return true;
    }
    return calls_lua(island);
}

double still_speed(const Island *island)
{
    return STILL_SPEED * (is_crowd(island) ? 10 : 1);
}

bool calms_down(Island *island)
{
    double since = -INFINITY, now = island->model->clock.time;
    bool rested = !island->model->settings.sleep;
    for (int k = 0; k < island->bodies.count; k++) {
        since = greater(since, island_body(island, k)->still_since);
        rested &= island_body(island, k)->rested;
    }
    return now - since > 1.5 * island->model->settings.dt &&
           (rested || (is_crowd(island) && now - since < STILL_TIME)) && !is_disturbed(island) && !is_driven(island) &&
           calm_begin(island, since, rested ? INFINITY : since + STILL_TIME);
}

bool comes_to_rest(Island *island)
{
    bool announced = true;
    for (int k = 0; k < island->bodies.count; k++) {
        if (island->model->clock.time - island_body(island, k)->still_since < STILL_TIME) return false;
        announced &= island_body(island, k)->rested;
    }
    for (int k = 0; k < island->bodies.count && !announced; k++) {
        int index = island->bodies.items[k];
        if (!island_body(island, k)->rested) model_notify(island->model, EVENT_REST, index, index);
        island_body(island, k)->rested = true;
    }
    return island->model->settings.sleep && !is_driven(island);
}
