#include "dynamics/columns.h"

#include "dynamics/budget.h"

#define SQUARELY 0.5 // inner radii: one body stands on another if it is no farther than this above it, or aside
#define FIRMNESS 1.3 // the longest step, over √(size/g), for a column as tall as one size; measured on walls of cubes

/// Bodies of many parts have many contacts with each other.
static bool is_first_of_pair(const Island *island, int k)
{
    const Link *link = island_link(island, k);
    return !island->ties.items[k].is_part ||
           link == link_find(island->model, LINK_CONTACT, link->bodies[0], link->bodies[1], NONE);
}

bool has_tall_columns(const Island *island)
{
    if (island->stir >= LEANING || island->ties.count <= QUIET_ITERATIONS) return false;
    Vec3 gravity = island->model->settings.medium.gravity, up = vunit(vneg(gravity));
    double low = INFINITY, high = -INFINITY, sizes = 0;
    int count = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (tie->points < 2 || tie->gap > SQUARELY * tie->size || !island_is_inner(island, k)) continue;
        Vec3 a = island_end(island, k, 0)->start.pos, b = island_end(island, k, 1)->start.pos;
        Vec3 aside = vreject(vsub(a, b), up);
        if (vdot(aside, aside) > square(SQUARELY * tie->size) || !is_first_of_pair(island, k)) continue;
        low = lesser(low, lesser(vdot(a, up), vdot(b, up)));
        high = greater(high, greater(vdot(a, up), vdot(b, up)));
        sizes += tie->size;
        count++;
    }
    double size = sizes / count;
    return 2 * count >= island->bodies.count &&
           FIRMNESS * sqrt(size / vlength(gravity)) * size < (high - low) * island->model->settings.dt;
}
