#include "dynamics/riders.h"

#include "dynamics/contact.h"
#include "dynamics/loads.h"

#define GLIDING 0.1 // of its speed: the most that a glider rises or falls at, or that its bed moves at
#define NEAR 0.5    // inner radii

/// True if that end of tie `k` is heavy or glides, and lies on a block that may be one of a surface: it is level, or
/// was laid at rest.
static bool rides(const Island *island, int k, int end, Vec3 up)
{
    const StepState *rider = island_end(island, k, end), *bed = island_end(island, k, !end);
    if (bed->shape == SHAPE_SPHERE || island->ties.items[k].ends[!end] == island->carrier) return false;
    bool is_heavy = rider->mass == island->heaviest && has_hammer(island);
    Vec3 vel = vel_aboard(island, rider), bed_vel = vel_aboard(island, bed);
    double squared = vdot(vel, vel), slight = square(GLIDING) * squared;
    if (!is_heavy && (squared < square(SLOW) || vdot(bed_vel, bed_vel) + square(bed->swing) > slight)) return false;
    const Body *body = model_body(island->model, rider->body);
    if (body->last_event == island->model->clock.time && body->launched < body->last_event) return false; // just struck
    Vec3 normal = normal_from(island_link(island, k), bed->body);
    return vdot(normal, up) > (bed->flung ? SAME_WAY : UNDERFOOT) &&
           square(vdot(vel, normal)) < (is_heavy ? square(LEANING) : slight);
}

/// Nesterov's method would overshoot it.
static bool is_taking_blow(const Island *island)
{
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (!tie->is_joint && tie->gap < TOUCHING * tie->size && island_link(island, k)->contact.approach > LEANING)
            return true;
    }
    return false;
}

double rider_weight(const Island *island, Vec3 up)
{
    double weight = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (tie->is_joint || tie->gap > NEAR * tie->size || !island_is_inner(island, k)) continue;
        for (int end = 0; end < 2; end++)
            if (rides(island, k, end, up))
                weight = greater(island_end(island, k, end)->mass / island_end(island, k, !end)->mass, weight);
    }
    return weight > 0 && !is_taking_blow(island) ? lesser(weight, LOPSIDED) : 0;
}
