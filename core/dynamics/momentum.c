#include "dynamics/momentum.h"

#include "dynamics/whole.h"

#define SLIDING 0.99 // of the most that friction can give

/// True if nothing outside it gives it any torque but through its bodies' own forces.
static bool is_adrift(const Island *island)
{
    return island->inner == island->ties.count && !island_has_applied_force(island);
}

Vec3 adrift_angular_momentum(const Island *island)
{
    return is_adrift(island) ? whole_of(island, false).momentum : VEC_ZERO;
}

/// The solver's floats would keep momentum only to their own precision, so the velocities are summed afresh. Returns
/// the momentum that is left in the ballast.
static Vec3 sum_impulses(Island *island)
{
    double seconds = island_seconds(island);
    for (int k = 0; k < island->states.count; k++) island->states.items[k].impulse = VEC_ZERO;
    for (int k = 0; k < island->ties.count; k++) {
        Vec3 impulse = island->ties.items[k].impulse;
        StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
        a->impulse = vsub(a->impulse, impulse);
        b->impulse = vadd(b->impulse, impulse);
    }
    Vec3 left = VEC_ZERO;
    if (island->ballast.count > 0 || is_adrift(island)) mark_pressed(island);
    for (StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        Vec3 vel = vmadd(vmadd(step->start.vel, step->accel, seconds), step->impulse, 1 / step->mass);
        if (island->model->settings.planar) vel.z = 0;
        if (step->ballasted && step->pressed)
            left = vmadd(left, vsub(vel, step->end.vel), step->mass);
        else
            step->end.vel = vel;
    }
    return left;
}

/// What the island presses on holds it back; and in every way, wherever friction grips.
static Hindrance find_hindrance(const Island *island)
{
    Hindrance hindrance = {0};
    for (int k = 0; k < island->ties.count && hindrance.count < 3; k++) {
        if (island_is_inner(island, k)) continue;
        if (island->ties.items[k].is_joint) return (Hindrance){3};
        const Contact *contact = &island_link(island, k)->contact;
        for (int i = 0; i < contact->manifold.count; i++) {
            const ContactPoint *point = &contact->points[i];
            if (vlength(point->friction) < SLIDING * contact->friction * point->load) return (Hindrance){3};
            if (point->load > 0) hindrance_add(&hindrance, contact->manifold.points[i].normal);
        }
    }
    return hindrance;
}

/// Shares it out as if it had acted through the step. What an outsider would have taken anyway is left out.
static void give_back(Island *island, Vec3 momentum)
{
    Hindrance hindrance = find_hindrance(island);
    if (hindrance.count == 3) return;
    Vec3 change = vdiv(unhindered(&hindrance, momentum), whole_of(island, true).mass);
    for (StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++)
        if (step->pressed) step->end.vel = vadd(step->end.vel, change);
}

/// A turn of the whole changes no contact's speed.
static void restore_angular(Island *island, Vec3 momentum)
{
    Whole pressed = whole_of(island, true);
    if (pressed.mass == 0) return;
    Vec3 spin = whole_spin(island, &pressed, vsub(momentum, whole_of(island, false).momentum));
    for (StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        if (!step->pressed) continue;
        step->end.vel = vadd(step->end.vel, vcross(spin, vsub(step->end.pos, pressed.pos)));
        if (!is_unturning(&step->inertia)) step->end.spin = vadd(step->end.spin, spin);
    }
}

void keep_momentum(Island *island, Vec3 angular)
{
    Vec3 left = sum_impulses(island);
    if (!vzero(left)) give_back(island, left);
    if (is_adrift(island)) restore_angular(island, angular);
}
