#include "dynamics/energy_clamp.h"

static bool is_powered(const Island *island)
{
    for (int k = 0; k < island->bodies.count; k++)
        if (island_body(island, k)->applied.until > island->model->clock.time) return true;
    for (int k = 0; k < island->links.count; k++) {
        const Link *link = island_link(island, k);
        if (link->kind == LINK_JOINT && (!joint_is_rigid(&link->joint) || link->joint.traits.motor != 0)) return true;
        for (int end = 0; end < 2; end++) {
            const Body *body = link->bodies[end] == NONE ? NULL : model_body(island->model, link->bodies[end]);
            if (body && !body->slot && !(vzero(body->motion.piece.c[1]) && vzero(body->motion.turn.rate))) return true;
        }
    }
    return false;
}

double energy_gain(const Island *island, double seconds)
{
    double before = 0, after = 0, work = 0, kicks = 0, pushes = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        const StepState *step = &island->states.items[k];
        const Body *body = island_body(island, k);
        before += kinetic_energy(body, &step->start);
        after += kinetic_energy(body, &step->end);
        work += body->traits.projectile.mass * vdot(step->accel, step->half.vel) * seconds;
        pushes += body->traits.projectile.mass * vlength(step->accel) * seconds;
        kicks += body->traits.projectile.mass * square(vlength(step->accel) * seconds);
    }
    bool jointed = false, touching = false;
    for (int k = 0; k < island->links.count; k++) {
        const Link *link = island_link(island, k);
        if (link->kind == LINK_JOINT)
            jointed = true;
        else
            touching |= !vzero(link->contact.impulse);
    }
    // A swing's energy ripples a little from step to step, and trimming the ripple would damp it.
    double gain = after - before - work - (jointed ? 1e-4 * after + 0.01 * (fabs(work) + kicks) : 0);
    // The work is known only as well as the speeds are, and trimming that doubt would hold back a slow slide.
    if (island->solver.many) gain -= pushes * CROWD_TOLERANCE;
    return touching && gain > 1e-12 * after && after > 0 && !is_powered(island) ? lesser(gain / after, 1) : 0;
}

static bool is_anchored(const Island *island)
{
    for (int k = 0; k < island->links.count; k++)
        if (!is_dynamic(island->model, island_link(island, k)->bodies[0]) ||
            !is_dynamic(island->model, island_link(island, k)->bodies[1]))
            return true;
    return false;
}

/// The motion of one rigid body with the bodies' momentum and angular momentum.
static State common_motion(const Island *island)
{
    State common = {0};
    double mass = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        double own = island_body(island, k)->traits.projectile.mass;
        mass += own;
        common.pos = vlerp(common.pos, island->states.items[k].end.pos, own / mass);
        common.vel = vlerp(common.vel, island->states.items[k].end.vel, own / mass);
    }
    Vec3 momentum = VEC_ZERO, columns[3] = {{0}};
    for (int k = 0; k < island->bodies.count; k++) {
        const Body *body = island_body(island, k);
        const State *state = &island->states.items[k].end;
        Vec3 arm = vsub(state->pos, common.pos);
        momentum =
            vmadd(momentum, vadd(apply_inertia(&body->inertia, state->rot, state->spin), vcross(arm, state->vel)),
                  body->traits.projectile.mass);
        for (int axis = 0; axis < 3; axis++) {
            Vec3 unit = vec(axis == 0, axis == 1, axis == 2);
            columns[axis] = vmadd(columns[axis],
                                  vadd(apply_inertia(&body->inertia, state->rot, unit), vcross(arm, vcross(unit, arm))),
                                  body->traits.projectile.mass);
        }
    }
    if (island->model->settings.planar)
        common.spin.z = momentum.z / columns[2].z;
    else if (!mat_solve(&(Mat3){columns[0], columns[1], columns[2]}, momentum, &common.spin))
        common.spin = VEC_ZERO;
    return common;
}

static Vec3 carried(const State *common, Vec3 pos)
{
    return vadd(common->vel, vcross(common->spin, vsub(pos, common->pos)));
}

void energy_clamp(Island *island, double gain)
{
    State common = is_anchored(island) ? (State){0} : common_motion(island);
    double whole = 0, spare = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        const State *state = &island->states.items[k].end;
        whole += kinetic_energy(island_body(island, k), state);
        spare += kinetic_energy(island_body(island, k),
                                &(State){state->pos, state->rot, vsub(state->vel, carried(&common, state->pos)),
                                         vsub(state->spin, common.spin)});
    }
    double kept = spare > gain * whole ? sqrt(1 - gain * whole / spare) : 0;
    for (int k = 0; k < island->bodies.count; k++) {
        State *state = &island->states.items[k].end;
        state->vel = vlerp(carried(&common, state->pos), state->vel, kept);
        state->spin = vlerp(common.spin, state->spin, kept);
    }
}
