#include "dynamics/whole.h"

void mark_pressed(Island *island)
{
    for (int k = 0; k < island->bodies.count; k++)
        island->states.items[k].pressed = island->states.items[k].surplus != 0;
    for (int k = 0; k < island->ties.count; k++)
        if (island->ties.items[k].is_joint || !vzero(island->ties.items[k].impulse))
            island_end(island, k, 0)->pressed = island_end(island, k, 1)->pressed = true;
}

/// The angular momentum, for each kg, of a body at `arm` that goes at `vel` and turns at `spin`.
static Vec3 momentum_at(const StepState *step, Vec3 arm, Vec3 vel, Vec3 spin)
{
    return vadd(apply_inertia(&step->inertia, step->end.rot, spin), vcross(arm, vel));
}

Whole whole_of(const Island *island, bool only_pressed)
{
    Whole whole = {0};
    const StepState *end = island->states.items + island->bodies.count;
    for (const StepState *step = island->states.items; step < end; step++) {
        if (only_pressed && !step->pressed) continue;
        whole.mass += step->mass;
        whole.pos = vlerp(whole.pos, step->end.pos, step->mass / whole.mass);
        whole.vel = vlerp(whole.vel, step->end.vel, step->mass / whole.mass);
    }
    for (const StepState *step = island->states.items; step < end; step++) {
        if (only_pressed && !step->pressed) continue;
        Vec3 own = momentum_at(step, vsub(step->end.pos, whole.pos), vsub(step->end.vel, whole.vel), step->end.spin);
        whole.momentum = vmadd(whole.momentum, own, step->mass);
    }
    return whole;
}

Vec3 whole_spin(const Island *island, const Whole *whole, Vec3 momentum)
{
    Vec3 columns[3] = {{0}}, spin;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++)
        for (int axis = 0; axis < 3 && step->pressed; axis++) {
            Vec3 unit = vec(axis == 0, axis == 1, axis == 2), arm = vsub(step->end.pos, whole->pos);
            columns[axis] = vmadd(columns[axis], momentum_at(step, arm, vcross(unit, arm), unit), step->mass);
        }
    if (island->model->settings.planar) return vec(0, 0, whole->mass > 0 ? momentum.z / columns[2].z : 0);
    return mat_solve(&(Mat3){columns[0], columns[1], columns[2]}, momentum, &spin) ? spin : VEC_ZERO;
}

Vec3 unhindered(const Hindrance *hindrance, Vec3 move)
{
    if (hindrance->count == 3) return VEC_ZERO;
    for (int i = 0; i < hindrance->count; i++) move = vreject(move, hindrance->ways[i]);
    return move;
}

void hindrance_add(Hindrance *hindrance, Vec3 way)
{
    Vec3 rest = unhindered(hindrance, vunit(way));
    if (vlength(rest) > 1e-3) hindrance->ways[hindrance->count++] = vunit(rest);
}

Hindrance outside_contacts(const Island *island)
{
    Hindrance hindrance = {0};
    for (int k = 0; k < island->ties.count && island->inner < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (tie->is_joint || island_is_inner(island, k) || vzero(tie->impulse)) continue;
        if (island_link(island, k)->contact.friction > 0) return (Hindrance){3};
        hindrance_add(&hindrance, tie->impulse);
    }
    return hindrance;
}

bool is_anchored(const Island *island)
{
    for (int k = 0; island->joints > 0 && k < island->ties.count; k++)
        if (island->ties.items[k].is_joint && !island_is_inner(island, k)) return true;
    return false;
}
