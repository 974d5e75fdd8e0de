#include "dynamics/necks.h"

#define OPPOSED 0.5     // a cosine
#define NEAR_WALL 0.25  // inner radii
#define FELT 0.05       // inner radii
#define MOST_SUNK 0.005 // inner radii

// Angles between two walls, in radians.
#define PARALLEL 1e-4
#define SLIGHT_TAPER 0.35

static bool is_by_wall(const Tie *tie)
{
    return !tie->is_joint && !tie->brushes && tie->points > 0 && tie->gap < NEAR_WALL * tie->size;
}

static StepState *own_end(const Island *island, int k)
{
    return island_end(island, k, !outer_end(island, k));
}

/// Out of the wall.
static Vec3 wall_normal(const Island *island, int k, int i)
{
    return vscale(island_link(island, k)->contact.manifold.points[i].normal, outer_end(island, k) ? -1 : 1);
}

/// The walls of a press close in, so only those that keep their distance count.
static bool is_opposed(const Island *island, int k, int other)
{
    const StepState *walls[] = {island_end(island, k, outer_end(island, k)),
                                island_end(island, other, outer_end(island, other))};
    return (walls[0]->body == walls[1]->body || !(walls[0]->moves || walls[1]->moves)) &&
           vdot(wall_normal(island, k, 0), wall_normal(island, other, 0)) < -OPPOSED;
}

void necks_find(Island *island)
{
    island->has_neck = false;
    if (!island->budget.busy) return;
    if (island->states.count < island->bodies.count + 2 && !island->has_parts) return; // one convex wall
    FOR_EACH_OUTER_TIE (k, island) own_end(island, k)->last_wall = NONE, own_end(island, k)->in_neck = false;
    FOR_EACH_OUTER_TIE (k, island) {
        Tie *tie = &island->ties.items[k];
        if (!is_by_wall(tie)) continue;
        StepState *step = own_end(island, k);
        tie->wall_before = step->last_wall;
        step->last_wall = k;
        for (int other = tie->wall_before; other != NONE && !step->in_neck;
             other = island->ties.items[other].wall_before)
            island->has_neck |= step->in_neck = is_opposed(island, k, other);
    }
}

static bool is_pressed_on_wall(const Island *island, int k)
{
    const Contact *contact = &island_link(island, k)->contact;
    return contact->radii[!outer_end(island, k)] > 0 && contact->points[0].load > 0;
}

bool necks_are_wedged(const Island *island)
{
    if (!island->has_neck) return false;
    FOR_EACH_OUTER_TIE (k, island) {
        const Tie *ties = island->ties.items;
        if (!own_end(island, k)->in_neck || !is_by_wall(&ties[k]) || !is_pressed_on_wall(island, k)) continue;
        for (int other = ties[k].wall_before; other != NONE; other = ties[other].wall_before) {
            double taper = vlength(vadd(wall_normal(island, k, 0), wall_normal(island, other, 0)));
            if (taper > PARALLEL && taper < SLIGHT_TAPER && is_pressed_on_wall(island, other)) return true;
        }
    }
    return false;
}

/// True if that took much off its move.
static bool stop_in_neck(const Island *island, int k)
{
    const Contact *contact = &island_link(island, k)->contact;
    StepState *step = own_end(island, k);
    const StepState *wall = island_end(island, k, outer_end(island, k));
    if (contact->radii[!outer_end(island, k)] == 0 || contact->waived) return false;
    Vec3 wanted = step->end.pos;
    Quat turn = wall->moves ? quat_mul(wall->end.rot, quat_inverse(wall->start.rot)) : QUAT_IDENTITY;
    Vec3 kept =
        wall->moves ? vadd(wall->end.pos, rotate(turn, vsub(step->start.pos, wall->start.pos))) : step->start.pos;
    for (int i = 0; i < contact->manifold.count; i++) {
        Vec3 normal = wall_normal(island, k, i);
        double closing = -vdot(vsub(step->end.pos, kept), rotate(turn, normal));
        double lead = vdot(contact->lead, contact->manifold.points[i].normal);
        double room = greater(contact->manifold.points[i].distance + lead + MOST_SUNK * contact->size, 0);
        if (closing > room) step->end.pos = vlerp(kept, step->end.pos, room / closing);
    }
    return vdistance(wanted, step->end.pos) > FELT * contact->size;
}

bool necks_stop(const Island *island)
{
    if (!island->has_neck) return false;
    bool is_felt = false;
    FOR_EACH_OUTER_TIE (k, island)
        if (own_end(island, k)->in_neck && is_by_wall(&island->ties.items[k])) is_felt |= stop_in_neck(island, k);
    return is_felt;
}
