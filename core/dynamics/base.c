#include "dynamics/base.h"

#include "dynamics/loads.h"

static bool may_be_base(const Island *island, const StepState *step)
{
    return step->mass > UNEVEN * island->lightest;
}

/// Marks the bodies that lean on outsiders, or with none of those the heaviest. False if they are no base.
static bool mark_base(Island *island)
{
    StepState *first = island->states.items, *end = first + island->bodies.count;
    FOR_EACH_OUTER_TIE (k, island)
        if (!may_be_base(island, own_end(island, k))) return false;
    FOR_EACH_OUTER_TIE (k, island) own_end(island, k)->is_base = true;
    double rest = 0, least = INFINITY;
    for (StepState *step = first; step < end; step++) {
        step->is_base |= island->outer.count == 0 && step->mass == island->heaviest && isinf(least);
        if (step->is_base)
            least = lesser(step->mass, least), island->base = (int)(step - first);
        else
            rest += step->mass;
    }
    if (least > rest) {
        island->burden = rest;
        return true;
    }
    for (StepState *step = first; step < end; step++) step->is_base = false;
    island->base = NONE;
    return false;
}

void base_find(Island *island)
{
    island->burden = island->mass;
    island->base = NONE;
    if (island->ties.count <= QUIET_ITERATIONS || !is_uneven(island) || !mark_base(island)) return;
    int hub = 0;
    island->heaviest = 0;
    island->most_links = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        if (island->states.items[k].is_base) continue;
        island->heaviest = greater(island->states.items[k].mass, island->heaviest);
        if (island_body(island, k)->link_count > island->most_links)
            island->most_links = island_body(island, hub = k)->link_count;
    }
    int feet = 0;
    for (int k = 0; k < island->ties.count; k++) {
        feet += island_end(island, k, 0)->is_base != island_end(island, k, 1)->is_base && island_is_inner(island, k);
        island->inner -= island_is_inner(island, k) && !island_is_aloft(island, k);
    }
    if (carries_rest(island->most_links, feet)) island->carrier = hub;
}
