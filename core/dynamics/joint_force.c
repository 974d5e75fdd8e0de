#include "dynamics/joint_force.h"

#define SMOOTH 0.2 // of a force: one that changes by more within a step is not followed through it

Vec3 joint_spring_force(const Joint *joint, const Side sides[2])
{
    if (!joint_types[joint->kind]->spring) return VEC_ZERO;
    double stretch;
    Jacobian line = joint_types[joint->kind]->spring(joint, sides, &stretch);
    double speed = joint_speed(&line, sides);
    return vscale(line.way, -(joint->traits.stiffness * stretch + joint->traits.damping * speed));
}

/// A rod's or a rope's force turns with it.
static Vec3 turned_to_line(const Joint *joint, const Side sides[2], Vec3 force)
{
    if (joint->kind != JOINT_ROD && joint->kind != JOINT_ROPE) return force;
    Vec3 line = vunit(vsub(joint_anchor(joint, sides, 0), joint_anchor(joint, sides, 1)));
    return vscale(line, copysign(vlength(force), vdot(force, line)));
}

static bool is_jerk(Vec3 from, Vec3 to)
{
    return vdistance(from, to) > SMOOTH * vlength(to);
}

// A step gives the mean force, which is that at its middle. The step before shows how that is changing.
Vec3 joint_held_force(const Model *model, const Link *link, const Side sides[2])
{
    const Joint *joint = &link->joint;
    int index = link->bodies[is_dynamic(model, link->bodies[1])];
    const Body *body = index == NONE ? NULL : model_body(model, index);
    if (!body || body->regime != REGIME_STEPPED || is_jerk(joint->forces[0], joint->forces[1]))
        return turned_to_line(joint, sides, joint->forces[1]);
    Vec3 mean = turned_to_line(joint, sides, vlerp(joint->forces[0], joint->forces[1], 0.5)),
         earlier = turned_to_line(joint, sides, joint->earlier_force);
    double middle = body->motion.piece.start + body->motion.piece.span / 2;
    if (vdistance(mean, earlier) > SMOOTH * vlength(joint->forces[1]) || middle <= joint->earlier_time) return mean;
    return vlerp(mean, earlier, clamp((middle - model->clock.time) / (middle - joint->earlier_time), -1, 1));
}

/// Those of the `dt` that is now under way.
static Blows *present_blows(const Model *model, Joint *joint)
{
    Blows *blows = &joint->blows;
    double until = next_grid_time(model);
    if (until != blows->until) *blows = (Blows){.until = until, .last = blows->last};
    return blows;
}

void joint_add_blow(const Model *model, Joint *joint, Vec3 impulse)
{
    Blows *blows = present_blows(model, joint);
    blows->impulse = vadd(blows->impulse, impulse);
    blows->any |= !vzero(impulse);
}

void joint_add_step(const Model *model, Joint *joint, double end, bool jolts)
{
    Blows *blows = present_blows(model, joint);
    Vec3 first = joint->forces[0], last = joint->forces[1];
    double now = model->clock.time, elapsed = now - (blows->until - model->settings.dt);
    blows->impulse = vmadd(blows->impulse, vsub(blows->last, blows->steady), greater(blows->step_end - now, 0));
    blows->impulse = vmadd(blows->impulse, vsub(blows->last, last), elapsed);
    blows->impulse = vmadd(blows->impulse, vsub(first, last), (end - now) / 2);
    blows->any |= is_jerk(first, last) || (elapsed > ON_GRID * model->settings.dt && is_jerk(blows->last, first));
    blows->last = last;
    blows->steady = jolts ? weaker(first, last) : vlerp(first, last, 0.5);
    blows->step_end = end;
}

Vec3 joint_force(const Model *model, const Link *link, const Side sides[2])
{
    const Blows *blows = &link->joint.blows;
    double dt = model->settings.dt;
    bool is_struck = blows->any && model->clock.time <= blows->until + ON_GRID * dt;
    return vadd(is_struck ? vmadd(blows->last, blows->impulse, 1 / dt) : joint_held_force(model, link, sides),
                joint_spring_force(&link->joint, sides));
}
