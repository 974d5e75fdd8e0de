#include "dynamics/frames.h"

/// The state that stands for the frame of state `k`.
static int frame_of(StepState *states, int k)
{
    while (states[k].frame != k) k = states[k].frame = states[states[k].frame].frame;
    return k;
}

/// False if no two bodies are in one frame.
static bool find_frames(const Island *island)
{
    StepState *states = island->states.items;
    bool any = false;
    for (int k = 0; k < island->states.count; k++) states[k].frame = k;
    FOR_EACH_JOINT (k, island) {
        if (!is_unbreakable_weld(&island_link(island, k)->joint) || !island_is_inner(island, k)) continue;
        const int *ends = island->ties.items[k].ends;
        int first = frame_of(states, ends[0]), second = frame_of(states, ends[1]);
        states[first].frame = second;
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
    StepState *states = island->states.items;
    int kept = 0, outer = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (!tie->is_joint && !tie->struck && frame_of(states, tie->ends[0]) == frame_of(states, tie->ends[1])) {
            lay_aside(island_link(island, k));
            continue;
        }
        if (!island_is_inner(island, k)) island->outer.items[outer++] = kept;
        island->ties.items[kept++] = *tie;
    }
    island->ties.count = kept;
}
