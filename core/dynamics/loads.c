#include "dynamics/loads.h"

#include "dynamics/budget.h"

#define BULKY 100     // links
#define SQUARELY 0.99 // a cosine

bool is_landing(const Island *island)
{
    for (int k = 0; k < island->ties.count; k++)
        if (island->ties.items[k].struck &&
            fabs(vdot(island_link(island, k)->contact.manifold.points[0].normal, island->solver.up)) > SQUARELY)
            return true;
    return false;
}

/// True if one body outweighs the heap, taking each of its bodies at the median mass, and is lying on it or coming down
/// on it rather than ploughing through.
static bool is_weighed_down(const Island *island)
{
    int light = 0;
    bool lies = false;
    double most = island->heaviest / greater(island->bodies.count, LOPSIDED);
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        light += step->mass < most;
        lies |= step->mass == island->heaviest && vlength(step->start.vel) < LEANING;
    }
    return 2 * light >= island->bodies.count && (lies || is_landing(island));
}

static bool is_worth_solving(const Island *island)
{
    bool cheap = island->ties.count <= BULKY || is_slender(island);
    return island->budget.busy ? cheap && island->stir < LEANING : cheap || is_weighed_down(island);
}

void loads_weigh(Island *island)
{
    island->loaded = is_lopsided(island) && (island->joints > 0 || is_worth_solving(island));
}
