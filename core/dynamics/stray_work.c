#include "dynamics/stray_work.h"

#define TOLERANCE 1e-4    // of the kinetic energy, in a step
#define LEAST_ENERGY 0.01 // J/kg: added to that, so that rounding does not set the pace of a linkage at rest
#define MOST_CREDIT 0.05  // of the kinetic energy

// Each row's speed is nil at the step's ends, so its mean through either half is half that at the middle.
static void add_joint(Island *island, int k, Moment moment)
{
    const Joint *joint = &island_link(island, k)->joint;
    State middle[2];
    for (int end = 0; end < 2; end++) {
        const StepState *step = island_end(island, k, end);
        middle[end].vel = step->half.vel;
        middle[end].spin = moment == AT_END ? step->end.spin : step->half.spin;
    }
    for (int i = 0; i < JOINT_ROWS; i++) {
        if (joint->rows[i] == NONE) continue;
        const Row *row = &island->solver.rows.items[joint->rows[i]];
        island->stray.may_snap |= row->low == 0 && row->impulse > 0;
        if (row->low == 0 && joint->loads[i] == 0) continue; // what a snap loses is real
        double speed = jacobian_speed(&row->jacobian, 0, &middle[0]) + jacobian_speed(&row->jacobian, 1, &middle[1]);
        island->stray.work += row->impulse * speed / 2;
    }
}

void stray_work_add(Island *island, Moment moment)
{
    if (moment == AT_HALF) island->stray = (Stray){0};
    FOR_EACH_JOINT (k, island) add_joint(island, k, moment);
}

/// In steps a second. The work grows as the cube of the step.
static double pace_needed(const Island *island, double kinetic)
{
    if (island->stray.may_snap || island->contacts > 0) return 0;
    double excess = fabs(island->stray.work) / (TOLERANCE * (kinetic + LEAST_ENERGY * island->burden));
    return lesser(pow(excess, 1.0 / 3) / island_seconds(island), MOST_JOINT_STEPS / island->model->settings.dt);
}

void stray_work_close(Island *island)
{
    if (island->joints == 0) return;
    double credit = 0, kinetic = 0, before = 0;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        credit -= lesser(step->surplus, 0);
        kinetic += step_energy(step, &step->end);
        before +=
            step_energy(step, &step->start) + step->mass * vdot(step->accel, step->half.vel) * island_seconds(island);
    }
    credit -= greater(island->stray.work, kinetic - before); // only what was really lost
    island->stray.credit = clamp(credit, 0, MOST_CREDIT * kinetic);
    double pace = pace_needed(island, kinetic);
    FOR_EACH_JOINT (k, island) {
        Joint *joint = &island_link(island, k)->joint;
        joint->peak_rate = greater(pace, joint->peak_rate);
    }
}
