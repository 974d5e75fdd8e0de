#include "dynamics/momentum.h"

#include "dynamics/ballast.h"
#include "dynamics/hindrance.h"

#define ROUNDING 1e-10 // of its speed: a correction this slight would only tip a straight column

/// True if nothing outside it gives it any torque but through its bodies' own forces.
static bool is_adrift(const Island *island)
{
    return island->outer.count == 0 && !island_has_applied_force(island);
}

Vec3 adrift_angular_momentum(const Island *island)
{
    return is_adrift(island) ? whole_of(island, false).momentum.angular : VEC_ZERO;
}

/// The solver's floats would keep momentum only to their own precision, so the velocities are summed afresh. Returns
/// the momentum that is left in the ballast, with its moment about the origin.
static Screw redo_velocities(Island *island)
{
    double seconds = island_seconds(island);
    Screw left = {0};
    for (StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        Vec3 vel = vmadd(vmadd(step->start.vel, step->accel, seconds), step->impulse, 1 / step->mass);
        if (island->model->settings.planar) vel.z = 0;
        if (step->ballasted && step->pressed) {
            Vec3 own = vscale(vsub(vel, step->end.vel), step->mass);
            left = (Screw){vadd(left.linear, own), vadd(left.angular, vcross(step->end.pos, own))};
        } else {
            step->end.vel = vel;
        }
    }
    return left;
}

/// Adds a motion of the whole to the pressed bodies, which changes no contact's speed among them.
static void add_motion(Island *island, const Whole *pressed, Screw motion)
{
    for (StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        if (!step->pressed) continue;
        step->end.vel = vadd(step->end.vel, whole_velocity(pressed, motion, step->end.pos));
        if (!is_unturning(&step->inertia)) step->end.spin = vadd(step->end.spin, motion.angular);
    }
}

static void restore_angular_momentum(Island *island, Vec3 angular)
{
    Whole pressed = whole_of(island, true);
    Screw lost = {.angular = vsub(angular, whole_of(island, false).momentum.angular)};
    Screw motion = whole_motion(&pressed, lost);
    if (vdot(lost.angular, motion.angular) > island->mass * square(ROUNDING * island->speed))
        add_motion(island, &pressed, motion);
}

void keep_momentum(Island *island, Vec3 angular)
{
    Screw lost = redo_velocities(island);
    if (island->ballast.count > 0 && traction_of(island) != TRACTION_HOLDS) {
        Hindrance hindrance = hindrance_of(island);
        lost.angular =
            vadd(vsub(lost.angular, vcross(hindrance.whole.pos, lost.linear)), ballast_angular_momentum(island));
        add_motion(island, &hindrance.whole, unhindered(&hindrance, lost));
    }
    if (is_adrift(island)) restore_angular_momentum(island, angular);
}

/// About the centre of mass: what the bodies began the step with, and what their own steady forces gave them.
static Vec3 angular_momentum_due(const Island *island)
{
    const StepState *first = island->states.items, *last = first + island->bodies.count;
    Vec3 centres[2] = {0}, due = VEC_ZERO;
    for (const StepState *step = first; step < last; step++) {
        centres[0] = vmadd(centres[0], step->start.pos, step->mass / island->mass);
        centres[1] = vmadd(centres[1], step->end.pos, step->mass / island->mass);
    }
    for (const StepState *step = first; step < last; step++) {
        Vec3 arm = vsub(step->start.pos, centres[0]), mean_arm = vlerp(arm, vsub(step->end.pos, centres[1]), 0.5);
        Vec3 own = vadd(apply_inertia(&step->inertia, step->start.rot, step->start.spin), vcross(arm, step->start.vel));
        due = vmadd(due, vmadd(own, vcross(mean_arm, step->accel), island_seconds(island)), step->mass);
    }
    return due;
}

void undo_jam_torque(Island *island)
{
    if (island->joints == 0 || island->contacts == 0 || !island->all_steady || outer_impulses(island) > 0) return;
    sum_ties(island);
    restore_angular_momentum(island, angular_momentum_due(island));
}
