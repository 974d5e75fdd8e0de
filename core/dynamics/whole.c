#include "dynamics/whole.h"

void sum_ties(Island *island)
{
    StepState *states = island->states.items;
    for (StepState *step = states; step < states + island->states.count; step++) {
        step->impulse = VEC_ZERO;
        step->pressed = step < states + island->bodies.count && step->surplus != 0;
        step->supported = false;
    }
    for (const Tie *tie = island->ties.items; tie < island->ties.items + island->ties.count; tie++) {
        bool bears = tie->is_joint | (tie->impulse.x != 0) | (tie->impulse.y != 0) | (tie->impulse.z != 0);
        UNROLLED (int end = 0; end < 2; end++) {
            StepState *step = &states[tie->ends[end]];
            step->impulse = end ? vadd(step->impulse, tie->impulse) : vsub(step->impulse, tie->impulse);
            step->pressed |= bears;
            step->supported |= bears & !tie->lands;
        }
    }
}

/// The angular momentum of a body at `arm` that goes at `vel` and turns at `spin`.
static Vec3 momentum_at(const StepState *step, Vec3 arm, Vec3 vel, Vec3 spin)
{
    return vscale(vadd(apply_inertia(&step->inertia, step->end.rot, spin), vcross(arm, vel)), step->mass);
}

Whole whole_of(const Island *island, bool only_pressed)
{
    Whole whole = {.planar = island->model->settings.planar};
    const StepState *end = island->states.items + island->bodies.count;
    Vec3 vel = VEC_ZERO, *columns[] = {&whole.inertia.x, &whole.inertia.y, &whole.inertia.z};
    for (const StepState *step = island->states.items; step < end; step++) {
        if (only_pressed && !step->pressed) continue;
        whole.mass += step->mass;
        whole.pos = vlerp(whole.pos, step->end.pos, step->mass / whole.mass);
        vel = vlerp(vel, step->end.vel, step->mass / whole.mass);
    }
    whole.momentum.linear = vscale(vel, whole.mass);
    for (const StepState *step = island->states.items; step < end; step++) {
        if (only_pressed && !step->pressed) continue;
        Vec3 arm = vsub(step->end.pos, whole.pos);
        whole.momentum.angular =
            vadd(whole.momentum.angular, momentum_at(step, arm, vsub(step->end.vel, vel), step->end.spin));
        for (int axis = 0; axis < 3 && only_pressed; axis++) {
            Vec3 unit = vec(axis == 0, axis == 1, axis == 2);
            *columns[axis] = vadd(*columns[axis], momentum_at(step, arm, vcross(unit, arm), unit));
        }
    }
    return whole;
}

Screw whole_motion(const Whole *whole, Screw impulse)
{
    Screw motion = {whole->mass > 0 ? vdiv(impulse.linear, whole->mass) : VEC_ZERO};
    if (whole->planar) {
        motion.linear.z = 0;
        motion.angular.z = whole->inertia.z.z > 0 ? impulse.angular.z / whole->inertia.z.z : 0;
    } else if (!mat_solve(&whole->inertia, impulse.angular, &motion.angular)) {
        motion.angular = VEC_ZERO;
    }
    return motion;
}

bool is_anchored(const Island *island)
{
    if (island->joints == 0) return false;
    FOR_EACH_OUTER_TIE (k, island)
        if (island->ties.items[k].is_joint) return true;
    return false;
}

double outer_impulses(const Island *island)
{
    if (is_anchored(island)) return INFINITY;
    double sum = 0;
    FOR_EACH_OUTER_TIE (k, island) sum += vlength(island->ties.items[k].impulse);
    return sum;
}
