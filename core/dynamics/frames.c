#include "dynamics/frames.h"

#include "math/disjoint_sets.h"

/// False if no two bodies are in one frame.
static bool find_frames(Island *island)
{
    if (!island_check(island, array_resize(&island->frames, island->states.count))) return false;
    sets_begin(island->frames.items, island->frames.count);
    bool any = false;
    FOR_EACH_JOINT (k, island) {
        if (!is_unbreakable_weld(&island_link(island, k)->joint) || !island_is_inner(island, k)) continue;
        sets_join(island->frames.items, island->ties.items[k].ends);
        any = true;
    }
    return any;
}

static void lay_aside(Link *link)
{
    link->gathered = false;
    link->contact.manifold.count = 0;
    link->contact.impulse = VEC_ZERO;
    link->contact.landed = false;
    link->contact.stale = true;
}

void frames_drop_contacts(Island *island)
{
    if (island->joints == 0 || island->joints == island->ties.count || !find_frames(island)) return;
    int *frames = island->frames.items;
    int kept = 0, outer = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (!tie->is_joint && !tie->struck && sets_root(frames, tie->ends[0]) == sets_root(frames, tie->ends[1])) {
            lay_aside(island_link(island, k));
            continue;
        }
        if (!island_is_inner(island, k)) island->outer.items[outer++] = kept;
        island->ties.items[kept++] = *tie;
    }
    island->ties.count = kept;
}
