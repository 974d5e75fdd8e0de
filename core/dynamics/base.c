#include "dynamics/base.h"

#include "dynamics/contact.h"
#include "dynamics/loads.h"

#define SQUEEZING 4 // times the weight of the rest

static bool is_foot_on_base(const Island *island, int k)
{
    return island_is_inner(island, k) && island_end(island, k, 0)->is_base != island_end(island, k, 1)->is_base;
}

/// True if the bodies that are marked may be closing on the rest, of that mass, as the jaws of a vice do.
static bool may_squeeze(const Island *island, double rest)
{
    double load = 0;
    for (int k = 0; k < island->ties.count; k++)
        if (!island->ties.items[k].is_joint && is_foot_on_base(island, k))
            load += contact_load(&island_link(island, k)->contact);
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++)
        if (step->is_base && vlength(vel_aboard(island, step)) > STANDING) return true;
    return load > SQUEEZING * rest * vlength(island->model->settings.medium.gravity);
}

/// Marks the bodies that lean on outsiders, or with none of those the heaviest. False if they are no base.
static bool mark_base(Island *island)
{
    FOR_EACH_OUTER_TIE (k, island)
        if (own_end(island, k)->mass <= UNEVEN * island->lightest) return false;
    FOR_EACH_OUTER_TIE (k, island) own_end(island, k)->is_base = true;
    StepState *first = island->states.items, *end = first + island->bodies.count;
    double rest = 0, least = INFINITY;
    int count = 0;
    for (StepState *step = first; step < end; step++) {
        step->is_base |= island->outer.count == 0 && step->mass == island->heaviest && count == 0;
        if (step->is_base)
            least = lesser(step->mass, least), island->base = (int)(step - first), count++;
        else
            rest += step->mass;
    }
    if (least > rest && (count == 1 || !may_squeeze(island, rest))) {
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
        feet += is_foot_on_base(island, k);
        island->inner -= island_is_inner(island, k) && !island_is_aloft(island, k);
    }
    if (carries_rest(island->most_links, feet)) island->carrier = hub;
}
