#include "dynamics/columns.h"

#include "dynamics/budget.h"

#include <string.h>

#define SQUARELY 0.5   // inner radii: one body stands on another if it is no farther than this above it, or aside
#define TOUCHING 0.002 // inner radii
#define GREENHILL 7.84 // a column buckles under its own weight when weight·height²/stiffness is more

// A contact's stiffness against tilting, over its bodies' inertia/dt². These are measured on cubes.
#define LONE_FIRMNESS 24
#define WALL_FIRMNESS 1.5 // where columns rub on each other

/// Bodies of many parts have many contacts with each other.
static bool is_first_of_pair(const Island *island, int k)
{
    const Link *link = island_link(island, k);
    return !island->ties.items[k].is_part ||
           link == link_find(island->model, LINK_CONTACT, link->bodies[0], link->bodies[1], NONE);
}

bool has_tall_columns(const Island *island)
{
    if (island->stir >= LEANING || island->inner < TALL) return false;
    Vec3 gravity = island->model->settings.medium.gravity, up = vunit(vneg(gravity));
    double low = INFINITY, high = -INFINITY, rises = 0, give = 0;
    int count = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (tie->points < 2 || tie->gap > SQUARELY * tie->size || !island_is_inner(island, k)) continue;
        const StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
        Vec3 aside = vreject(vsub(a->start.pos, b->start.pos), up);
        if (vdot(aside, aside) > square(SQUARELY * tie->size) || !is_first_of_pair(island, k)) continue;
        double first = vdot(a->start.pos, up), second = vdot(b->start.pos, up);
        low = lesser(low, lesser(first, second));
        high = greater(high, greater(first, second));
        rises += fabs(first - second);
        give += 2 / (a->mass * vmost(a->inertia.moments) + b->mass * vmost(b->inertia.moments));
        count++;
    }
    if (2 * count < island->bodies.count) return false;
    double rise = rises / count, height = high - low + rise;
    double weight = vlength(gravity) * island->mass / island->bodies.count * height / rise;
    double firmness = is_dense(island) ? WALL_FIRMNESS : LONE_FIRMNESS;
    double stiffness = firmness * count / give * rise / square(island->model->settings.dt);
    return weight * square(height) > GREENHILL * stiffness;
}

// Bodies that touch only one other are taken off, one after another.
int free_column_height(Island *island)
{
    if (island->stir >= LEANING || !is_branched(island)) return 0;
    if (!island_check(island, array_resize(&island->storeys, island->states.count))) return 0;
    Storey *storeys = memset(island->storeys.items, 0, (size_t)island->states.count * sizeof *storeys);
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (!tie->is_joint && (tie->gap > TOUCHING * tie->size || !is_first_of_pair(island, k))) continue;
        for (int end = 0; end < 2; end++) {
            storeys[tie->ends[end]].touches++;
            storeys[tie->ends[end]].neighbours ^= tie->ends[!end];
        }
    }
    int tallest = 0;
    for (int top = 0; top < island->bodies.count; top++)
        for (int k = top; k < island->bodies.count && storeys[k].touches == 1; k = storeys[k].neighbours) {
            Storey *below = &storeys[storeys[k].neighbours];
            storeys[k].touches = 0;
            below->touches--;
            below->neighbours ^= k;
            if (storeys[k].above >= below->above) below->above = storeys[k].above + 1;
            if (below->above > tallest) tallest = below->above;
        }
    return tallest;
}
