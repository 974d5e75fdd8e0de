#include "dynamics/loads.h"

#define RAMMING 2 // times the lightest mass

/// True if one body outweighs the rest, taking each at the median mass, and is uneven against that.
static bool is_outweighed(const Island *island)
{
    int light = 0;
    double most = island->heaviest / greater(island->bodies.count, UNEVEN);
    for (int k = 0; k < island->bodies.count; k++) light += island->states.items[k].mass < most;
    return 2 * light >= island->bodies.count;
}

static bool is_worth_solving(const Island *island)
{
    bool busy = island->budget.busy, violent = busy && island->stir > LEANING;
    if (island->joints > 0 && !is_jointed_heap(island)) return true;
    if (is_cheap_to_factor(island)) return !violent || is_outweighed(island);
    return !busy && is_outweighed(island);
}

bool is_sprung(const Model *model, int body)
{
    if (model_body(model, body)->joint_count == 0) return false;
    FOR_EACH_LINK (link, model, body)
        if (link->kind == LINK_JOINT && joint_types[link->joint.kind]->spring) return true;
    return false;
}

/// True for a light tray on springs, or a cart that is light or has light wheels. The whole load is then the heavy
/// body, and ballast is no help.
static bool is_overladen(const Island *island)
{
    if (island->carrier == NONE || island->outer.count == 0) return false;
    const StepState *carrier = &island->states.items[island->carrier];
    double feet = 0;
    FOR_EACH_OUTER_TIE (k, island) {
        const StepState *foot = own_end(island, k);
        bool may_be_wheel = foot != carrier && !island->ties.items[k].is_joint;
        if (may_be_wheel ? is_loose(model_body(island->model, foot->body)) : !is_sprung(island->model, foot->body))
            return false;
        feet += lighter_mass(island, k);
    }
    return island->mass > UNEVEN * lesser(carrier->mass, feet) && island_is_broad(island, carrier);
}

bool is_rammed(const Island *island)
{
    bool is_worth_it =
        island->budget.busy ? is_slender(island) || island->ties.count <= QUIET_ITERATIONS : is_cheap_to_factor(island);
    if (island->inner == 0 || island->joints > 0 || !is_worth_it) return false;
    for (int k = 0; k < island->bodies.count; k++)
        if (island->states.items[k].mass > RAMMING * island->lightest &&
            island_body(island, k)->launched == island->model->clock.time)
            return true;
    return false;
}

void loads_weigh(Island *island)
{
    island->loaded = is_overladen(island) || (is_lopsided(island) && is_worth_solving(island));
}
