#include "dynamics/necks.h"

#include "dynamics/guides.h"

#define OPPOSED 0.5     // a cosine
#define NEAR_WALL 0.25  // inner radii
#define CENTRAL 0.05    // inner radii
#define MOST_SUNK 0.005 // inner radii, in both walls together
#define TOGETHER 1e-6   // m/s

#define FOR_EACH_FLANK(each, island)                                                                                   \
    for (const Flank *each = (island)->flanks.items; each < (island)->flanks.items + (island)->flanks.count; each++)

static bool may_flank(const Body *body, const Body *wall)
{
    return is_loose(body) && shape_is_round(&body->collider.shape) &&
           (!is_loose(wall) || shape_is_compound(&wall->collider.shape, &body->collider.shape));
}

bool may_meet_in_neck(const Body *a, const Body *b)
{
    return may_flank(a, b) || may_flank(b, a);
}

/// Of a flank: the end that is the wall, and the body beside it.
static const StepState *wall_of(const Island *island, const Flank *flank)
{
    return island_end(island, flank->tie, flank->wall);
}
static StepState *body_of(const Island *island, const Flank *flank)
{
    return island_end(island, flank->tie, !flank->wall);
}

/// Out of the wall.
static Vec3 wall_normal(const Island *island, const Flank *flank, int i)
{
    return vscale(island_link(island, flank->tie)->contact.manifold.points[i].normal, flank->wall ? -1 : 1);
}

/// True if the wall can't give way while that other body stays put.
static bool is_locked(const Island *island, const Flank *flank, int other)
{
    const StepState *wall = wall_of(island, flank);
    const ManifoldPoint *gap = island_link(island, flank->tie)->contact.manifold.points;
    return !wall->moves && guides_lock(island->model, (int[]){wall->body, other}, gap);
}

/// True for a wall whose turning moves no surface.
static bool is_roller(const Island *island, const Flank *flank)
{
    const Contact *contact = &island_link(island, flank->tie)->contact;
    return contact->is_whole && contact->radii[flank->wall] > 0;
}

/// True if no force moves either wall, and a script moves them as one.
static bool are_driven_together(const Island *island, const Flank *a, const Flank *b)
{
    if (is_dynamic(island->model, wall_of(island, a)->body) || is_dynamic(island->model, wall_of(island, b)->body))
        return false;
    const State *first = &wall_of(island, a)->start, *second = &wall_of(island, b)->start;
    Vec3 parting = vsub(second->vel, first->vel);
    if (is_roller(island, a) && is_roller(island, b) && vlength(parting) < TOGETHER) return true;
    return vdistance(first->spin, second->spin) * body_of(island, a)->inner_radius < TOGETHER &&
           vdistance(parting, vcross(first->spin, vsub(second->pos, first->pos))) < TOGETHER;
}

/// The walls of a press close in, and the fingers of a grab part, so only those that keep their distance count.
static bool are_opposed(const Island *island, const Flank *a, const Flank *b)
{
    if (vdot(wall_normal(island, a, 0), wall_normal(island, b, 0)) > -OPPOSED) return false;
    const StepState *first = wall_of(island, a), *second = wall_of(island, b);
    return first->body == second->body || are_driven_together(island, a, b) ||
           (is_locked(island, a, NONE) && is_locked(island, b, NONE)) ||
           (is_locked(island, a, second->body) && is_locked(island, b, first->body));
}

static void add_flank(Island *island, int k, int wall)
{
    const Tie *tie = &island->ties.items[k];
    StepState *step = island_end(island, k, !wall);
    if (tie->is_joint || tie->brushes || tie->points == 0 || tie->gap > NEAR_WALL * step->inner_radius) return;
    Flank flank = {k, step->last_flank, wall};
    if (!island_check(island, array_push(&island->flanks, flank))) return;
    step->last_flank = island->flanks.count;
    for (int at = flank.before; at && !step->in_neck; at = island->flanks.items[at - 1].before)
        island->has_neck |= step->in_neck = are_opposed(island, &flank, &island->flanks.items[at - 1]);
}

static void add_inner_flanks(Island *island)
{
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        for (int wall = 0; wall < 2 && island_is_inner(island, k); wall++)
            if (island_end(island, k, !wall)->rolls_free && (tie->is_part || island_end(island, k, wall)->is_jointed))
                add_flank(island, k, wall);
    }
}

void necks_find(Island *island)
{
    FOR_EACH_FLANK (flank, island) body_of(island, flank)->last_flank = 0, body_of(island, flank)->in_neck = false;
    island->flanks.count = 0;
    island->has_neck = false;
    bool may_be_inner = island->joints > 0 || island->has_parts;
    if (!island->budget.busy || (!may_be_inner && island->states.count < island->bodies.count + 2)) return;
    FOR_EACH_OUTER_TIE (k, island) add_flank(island, k, outer_end(island, k));
    if (may_be_inner) add_inner_flanks(island);
}

/// True for a ball or a disc, whose turning opens and closes no gap.
static bool bears_on_centre(const Island *island, const Flank *flank)
{
    const Contact *contact = &island_link(island, flank->tie)->contact;
    Vec3 arm = vsub(manifold_middle(&contact->manifold, INFINITY),
                    vadd(body_of(island, flank)->start.pos, flank->wall ? contact->lead : VEC_ZERO));
    return contact->radii[!flank->wall] > 0 &&
           vlength(vcross(arm, wall_normal(island, flank, 0))) < CENTRAL * body_of(island, flank)->inner_radius;
}

/// How a body's move goes toward one wall of its neck.
typedef struct Closing {
    Vec3 kept;         ///< m: where it would be, had it kept its place on the wall
    double room, used; ///< m, at the point that is left with least
} Closing;

static Closing closing_on(const Island *island, const Flank *flank)
{
    const Contact *contact = &island_link(island, flank->tie)->contact;
    const StepState *step = body_of(island, flank), *wall = wall_of(island, flank);
    const State *from = &wall->start, *to = wall->moves || island_is_inner(island, flank->tie) ? &wall->end : from;
    Quat turn = is_roller(island, flank) || to == from ? QUAT_IDENTITY : quat_mul(to->rot, quat_inverse(from->rot));
    Closing worst = {vadd(to->pos, rotate(turn, vsub(step->start.pos, from->pos))), INFINITY};
    for (int i = 0; i < contact->manifold.count; i++) {
        const ManifoldPoint *gap = &contact->manifold.points[i];
        double used = -vdot(vsub(step->end.pos, worst.kept), rotate(turn, wall_normal(island, flank, i)));
        double room = gap->distance + vdot(contact->lead, gap->normal);
        if (room - used < worst.room - worst.used) worst.room = room, worst.used = used;
    }
    return worst;
}

static bool can_stop(const Island *island, const Flank *flank)
{
    return !island_link(island, flank->tie)->contact.waived && bears_on_centre(island, flank);
}

/// Only the two gaps together count, since a ball that rolls round one wall cuts across that one's tangent. True if
/// this took more off its move than it may sink.
static bool stop_between(const Island *island, const Flank *a, const Flank *b)
{
    StepState *step = body_of(island, a);
    Closing first = closing_on(island, a), second = closing_on(island, b);
    double room = greater(first.room + second.room + MOST_SUNK * step->inner_radius, 0),
           used = first.used + second.used;
    if (used <= room) return false;
    Vec3 wanted = step->end.pos;
    step->end.pos = vlerp(vlerp(first.kept, second.kept, 0.5), wanted, room / used);
    return vdistance(wanted, step->end.pos) > MOST_SUNK * step->inner_radius;
}

bool necks_stop(const Island *island)
{
    if (!island->has_neck) return false;
    bool is_felt = false;
    FOR_EACH_FLANK (flank, island) {
        if (!body_of(island, flank)->in_neck || !can_stop(island, flank)) continue;
        for (int at = flank->before; at; at = island->flanks.items[at - 1].before) {
            const Flank *other = &island->flanks.items[at - 1];
            if (can_stop(island, other) && are_opposed(island, flank, other))
                is_felt |= stop_between(island, flank, other);
        }
    }
    return is_felt;
}
