#include "dynamics/base.h"

#include "dynamics/loads.h"

static int find_base(const Island *island)
{
    if (!is_uneven(island) || 2 * island->heaviest < island->mass) return NONE;
    int base = 0;
    while (island->states.items[base].mass < island->heaviest) base++;
    FOR_EACH_OUTER_TIE (k, island)
        if (own_end(island, k) != &island->states.items[base]) return NONE;
    return base;
}

void base_find(Island *island)
{
    island->burden = island->mass;
    if ((island->base = find_base(island)) == NONE) return;
    int hub = 0, feet = 0;
    island->burden = island->heaviest = 0;
    island->most_links = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        if (k == island->base) continue;
        island->burden += island->states.items[k].mass;
        island->heaviest = greater(island->states.items[k].mass, island->heaviest);
        if (island_body(island, k)->link_count > island->most_links)
            island->most_links = island_body(island, hub = k)->link_count;
    }
    for (int k = 0; k < island->ties.count; k++) feet += island_is_inner(island, k) && !island_is_aloft(island, k);
    island->inner -= feet;
    if (carries_rest(island->most_links, feet)) island->carrier = hub;
}
