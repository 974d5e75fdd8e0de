#include "dynamics/columns.h"

#include "dynamics/budget.h"

#include <string.h>

#define SQUARELY 0.5   // inner radii: one body stands on another if it is no farther than this above it, or aside
#define TOUCHING 0.002 // inner radii
#define GREENHILL 7.84 // a column buckles under its own weight when weight·height²/stiffness is more

// A contact's stiffness against tilting, over its bodies' inertia/dt². These are measured on cubes.
#define LONE_FIRMNESS 24
#define HEAP_FIRMNESS 16  // where one rises from a heap
#define WALL_FIRMNESS 1.5 // where columns rub on each other

/// Bodies of many parts have many contacts with each other.
static bool is_first_of_pair(const Island *island, int k)
{
    const Link *link = island_link(island, k);
    return !island->ties.items[k].is_part ||
           link == link_find(island->model, LINK_CONTACT, link->bodies[0], link->bodies[1], NONE);
}

/// `rise` is the height of one body, in metres, and `give` the inverse of its moment of inertia.
static bool would_buckle(const Island *island, double mass, double height, double rise, double give, double firmness)
{
    const Settings *settings = &island->model->settings;
    return vlength(settings->medium.gravity) * mass * square(height) * give * square(settings->dt) >
           GREENHILL * firmness * rise;
}

static double give_between(const StepState *a, const StepState *b)
{
    return 2 / (a->mass * vmost(a->inertia.moments) + b->mass * vmost(b->inertia.moments));
}

bool has_tall_columns(const Island *island)
{
    if (island->stir >= LEANING || island->inner < TALL) return false;
    Vec3 up = vunit(vneg(island->model->settings.medium.gravity));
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
        give += give_between(a, b);
        count++;
    }
    if (2 * count < island->bodies.count) return false;
    double rise = rises / count, height = high - low + rise;
    return would_buckle(island, island->mass / island->bodies.count * height / rise, height, rise, give / count,
                        is_dense(island) ? WALL_FIRMNESS : LONE_FIRMNESS);
}

/// Takes off the bodies that touch only one other, one after another. Returns the one that had the most above it.
static int take_down_columns(const Island *island, Storey *storeys)
{
    int foot = 0;
    for (int top = 0; top < island->bodies.count; top++)
        for (int k = top; k < island->bodies.count && storeys[k].touches == 1; k = storeys[k].neighbours) {
            Storey *below = &storeys[storeys[k].neighbours];
            storeys[k].touches = 0;
            below->touches--;
            below->neighbours ^= k;
            if (storeys[k].above < below->above) continue;
            below->above = storeys[k].above + 1;
            below->next = k;
            if (below->above > storeys[foot].above) foot = storeys[k].neighbours;
        }
    return foot;
}

static bool is_too_tall(const Island *island, const Storey *storeys, int foot)
{
    int count = storeys[foot].above - 1, k = storeys[foot].next;
    const StepState *lowest = &island->states.items[k];
    double mass = lowest->mass, give = 0;
    for (; storeys[k].above > 0; k = storeys[k].next) {
        mass += island->states.items[storeys[k].next].mass;
        give += give_between(&island->states.items[k], &island->states.items[storeys[k].next]);
    }
    Vec3 up = vunit(vneg(island->model->settings.medium.gravity));
    double rise = vdot(vsub(island->states.items[k].start.pos, lowest->start.pos), up) / count;
    bool stands = rise > 0 && vdistance(island->states.items[k].start.vel, island->vel) < LEANING;
    return stands && would_buckle(island, mass, rise * (count + 1), rise, give / count, HEAP_FIRMNESS);
}

FreeColumn find_free_column(Island *island)
{
    if (island->patches < TALL || !is_branched(island) ||
        !island_check(island, array_resize(&island->storeys, island->states.count)))
        return (FreeColumn){0};
    Storey *storeys = memset(island->storeys.items, 0, (size_t)island->states.count * sizeof *storeys);
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (!tie->is_joint && (tie->gap > TOUCHING * tie->size || !is_first_of_pair(island, k))) continue;
        for (int end = 0; end < 2; end++) {
            storeys[tie->ends[end]].touches++;
            storeys[tie->ends[end]].neighbours ^= tie->ends[!end];
        }
    }
    int foot = take_down_columns(island, storeys), height = storeys[foot].above;
    return (FreeColumn){height, height > TALL && is_too_tall(island, storeys, foot)};
}
