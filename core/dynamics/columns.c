#include "dynamics/columns.h"

#include "dynamics/contact.h"
#include "dynamics/riders.h"

#include <string.h>

#define SQUARELY 0.5     // inner radii: one body stands on another if it is no farther than this above it, or aside
#define BEARING 0.1      // a slope: a body that is no higher than its neighbour stands beside it
#define FLUSH 0.05       // inner radii: a face lies flat if its gaps differ by less
#define BONDED 1.2       // supports for each body
#define SWEPT 0.5        // m/s: a blow that would give all the bodies this speed leaves nothing standing
#define NOTABLE 0.1      // of the bodies: a structure that is a smaller part of a heap is not worth slowing it all
#define SHORT 2          // bodies: a column of no more is stiff enough
#define RIDER_SWAY 0.015 // for each course, under a body's own mass
#define GREENHILL 7.84   // a column buckles under its own weight when weight·height²/stiffness is more

/// Bodies of many parts have many contacts with each other.
static bool is_first_of_pair(const Island *island, int k)
{
    const Link *link = island_link(island, k);
    return !island->ties.items[k].is_part ||
           link == link_find(island->model, LINK_CONTACT, link->bodies[0], link->bodies[1], NONE);
}

/// `rise` is the height of one body, in metres, and `moment` its moment of inertia.
static double column_sway(const Island *island, double mass, double height, double rise, double moment)
{
    return vlength(island->gravity) * mass * square(height * island->pace) / (GREENHILL * rise * moment);
}

/// In kg·m², about the level axis that it has least about.
static double weakest_moment(const Island *island, const StepState *step, Vec3 up)
{
    const Inertia *inertia = &step->inertia;
    Vec3 axis = island->model->settings.planar ? vec(0, 0, 1) : up;
    double own = vdot(axis, apply_inertia(inertia, step->start.rot, axis)), least = vleast(inertia->moments);
    double lesser_two = inertia->moments.x + inertia->moments.y + inertia->moments.z - vmost(inertia->moments);
    return step->mass * (island->model->settings.planar ? own : greater(lesser_two - own, least));
}

static bool is_flush(const Contact *contact)
{
    const Manifold *manifold = &contact->manifold;
    double widest = manifold->distance;
    for (int i = 0; i < manifold->count; i++) widest = greater(manifold->points[i].distance, widest);
    return widest - manifold->distance < FLUSH * contact->size;
}

/// True if the tie's bodies are slow, and one lies on the other: squarely, flat on a level face, or on any face
/// that it was laid on, as in an arch.
static bool is_stacked(const Island *island, int k, Vec3 up)
{
    const Tie *tie = &island->ties.items[k];
    if (tie->points < 2 || tie->gap > SQUARELY * tie->size || !island_is_aloft(island, k)) return false;
    const StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
    const Vec3 vels[] = {vel_aboard(island, a), vel_aboard(island, b)};
    double squared = greater(vdot(vels[0], vels[0]), vdot(vels[1], vels[1]));
    if (island->stir >= LEANING && squared >= square(LEANING)) return false;
    Vec3 across = vsub(a->start.pos, b->start.pos);
    double rise = square(vdot(across, up)), aside = vdot(across, across) - rise;
    if (aside <= square(SQUARELY * tie->size)) return is_first_of_pair(island, k);
    const Contact *contact = &island_link(island, k)->contact;
    bool bears = rise > square(BEARING) * aside &&
                 (!(a->flung || b->flung) || fabs(vdot(contact->manifold.points[0].normal, up)) > SAME_WAY);
    return bears && is_flush(contact) && is_first_of_pair(island, k);
}

static Storey *clear_storeys(const Island *island)
{
    return memset(island->storeys.items, 0, (size_t)island->storeys.count * sizeof(Storey));
}

/// The bodies that are stacked on others.
typedef struct Stack {
    int bodies, flung, pairs;
    double mass;      ///< kg
    double low, high; ///< m: of their centres, and those of their supports
    double rises;     ///< m: summed over the pairs
} Stack;

/// Leaves each storey's `touches` as the number of its supports.
static Stack find_stack(const Island *island, Vec3 up)
{
    Storey *storeys = clear_storeys(island);
    Stack stack = {.low = INFINITY, .high = -INFINITY};
    for (int k = 0; k < island->ties.count; k++) {
        if (!is_stacked(island, k, up)) continue;
        const StepState *ends[] = {island_end(island, k, 0), island_end(island, k, 1)};
        const double heights[] = {vdot(ends[0]->start.pos, up), vdot(ends[1]->start.pos, up)};
        int upper = heights[1] > heights[0];
        stack.low = lesser(stack.low, heights[!upper]);
        stack.high = greater(stack.high, heights[upper]);
        stack.rises += heights[upper] - heights[!upper];
        stack.pairs++;
        if (storeys[island->ties.items[k].ends[upper]].touches++ > 0) continue;
        stack.bodies++;
        stack.flung += ends[upper]->flung;
        stack.mass += ends[upper]->mass;
    }
    return stack;
}

/// It would sink into what is springy, and catch on the next body.
static double rider_sway(double weight, double courses)
{
    return weight > 0 ? NOTABLE_SWAY + RIDER_SWAY * weight * courses : 0;
}

/// 0 unless much of the island is stacked. What is bonded, or was gently laid, may stand on while things fly about it,
/// whereas other columns among fast bodies are still being poured. Sets `built`.
static double stack_sway(Island *island, double rider, Vec3 up)
{
    if (island->blocks < TALL || island->inner < TALL) return 0;
    if (rider == 0 && island->stir >= LEANING && vlength(island->vel) >= SWEPT) return 0;
    Stack stack = find_stack(island, up);
    bool most = 2 * stack.bodies >= island->bodies.count;
    int laid = stack.bodies - stack.flung;
    bool gentle = laid > stack.flung;
    bool notable = gentle && laid >= TALL && laid >= NOTABLE * island->bodies.count;
    if (!most && !notable && 2 * stack.mass < island->burden) return 0;
    island->built = gentle || stack.pairs > BONDED * stack.bodies;
    if (!island->built && (!most || island->stir >= LEANING)) return 0;
    double rise = stack.rises / stack.pairs, height = stack.high - stack.low + rise, moments = 0;
    for (int k = 0; k < island->bodies.count; k++)
        if (island->storeys.items[k].touches > 0) moments += weakest_moment(island, &island->states.items[k], up);
    double sway = column_sway(island, stack.mass * height / rise, height, rise, moments);
    return greater(rider_sway(gentle ? rider : 0, height / rise), sway);
}

/// Takes off the bodies that touch only one other, one after another. Returns the one that had the most above it.
static int take_down_columns(const Island *island, Storey *storeys)
{
    int foot = 0;
    for (int top = 0; top < island->bodies.count; top++)
        for (int k = top; k < island->bodies.count && storeys[k].touches == 1; k = storeys[k].neighbours) {
            Storey *below = &storeys[storeys[k].neighbours];
            storeys[k].touches = 0;
            storeys[k].is_free = true;
            below->touches--;
            below->neighbours ^= k;
            if (storeys[k].above < below->above) continue;
            below->above = storeys[k].above + 1;
            below->next = k;
            if (below->above > storeys[foot].above) foot = storeys[k].neighbours;
        }
    return foot;
}

static double tallest_sway(const Island *island, const Storey *storeys, int foot, Vec3 up)
{
    int count = storeys[foot].above - 1, k = storeys[foot].next;
    const StepState *lowest = &island->states.items[k];
    double mass = lowest->mass, moments = 0;
    for (; storeys[k].above > 0; k = storeys[k].next) {
        mass += island->states.items[storeys[k].next].mass;
        moments += weakest_moment(island, &island->states.items[storeys[k].next], up);
    }
    double rise = vdot(vsub(island->states.items[k].start.pos, lowest->start.pos), up) / count;
    bool stands = rise > 0 && vdistance(vel_aboard(island, &island->states.items[k]), island->vel) < LEANING;
    return stands ? column_sway(island, mass, rise * (count + 1), rise, moments / count) : 0;
}

/// For a body that was gently stood on another, or under others, which they or its own narrow foot may tip. Its height
/// and its width are taken from its inertia.
static double foot_sway(const Island *island, int k, Vec3 up)
{
    const StepState *step = &island->states.items[k];
    const Storey *storey = &island->storeys.items[k];
    bool is_alone = storey->above == 0 && storey->neighbours >= island->bodies.count;
    if (!storey->is_free || step->flung || is_alone || step->shape == SHAPE_SPHERE || is_unturning(&step->inertia))
        return 0;
    Vec3 moments = step->inertia.moments;
    double spread =
        (moments.x + moments.y + moments.z) / 2 - vdot(up, apply_inertia(&step->inertia, step->start.rot, up));
    double rise = sqrt(12 * spread), weakest = weakest_moment(island, step, up),
           foot = 3 * (weakest - step->mass * spread);
    int count = storey->above + 1;
    return column_sway(island, count * step->mass, count * rise, rise, lesser(weakest, foot));
}

/// Of the tallest column that rises clear of the rest. Leaves the storeys as take_down_columns does.
static double free_sway(const Island *island, Vec3 up)
{
    Storey *storeys = clear_storeys(island);
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (!tie->is_joint && (tie->gap > TOUCHING * tie->size || !is_first_of_pair(island, k))) continue;
        for (int end = 0; end < 2; end++) {
            storeys[tie->ends[end]].touches++;
            storeys[tie->ends[end]].neighbours ^= tie->ends[!end];
        }
    }
    int foot = take_down_columns(island, storeys);
    return storeys[foot].above > SHORT ? tallest_sway(island, storeys, foot, up) : 0;
}

void columns_measure(Island *island)
{
    if (island->blocks == 0 || island->inner == 0 ||
        !island_check(island, array_resize(&island->storeys, island->states.count)))
        return;
    Vec3 up = vneg(island->down);
    double rider = rider_weight(island, up), stack = stack_sway(island, rider, up), column = free_sway(island, up),
           foot = rider_sway(rider, 1);
    for (int k = 0; k < island->bodies.count; k++) foot = greater(foot_sway(island, k, up), foot);
    island->built |= foot > NOTABLE_SWAY;
    island->sway = greater(greater(stack, column), foot);
}
