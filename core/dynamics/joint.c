#include "dynamics/link.h"

#define STEP_ANGLE 0.03   // rad of swing, or of a spring's cycle: the error in phase is about its square over 24
#define PACE_MEMORY 100.0 // s

static void wake_ends(World *world, const Link *link)
{
    for (int end = 0; end < 2; end++)
        if (link->bodies[end] != NONE) body_hold(world, link->bodies[end]);
}

void joint_sides(const World *world, const Link *link, Side sides[2])
{
    for (int end = 0; end < 2; end++)
        sides[end] =
            (Side){0, link->bodies[end] == NONE ? (State){.rot = QUAT_IDENTITY} : body_state(world, link->bodies[end])};
}

int joint_create(World *world, const JointDef *def)
{
    if (def->kind == JOINT_HINGE && def->bodies[0] != NONE && def->bodies[1] != NONE) // hinged bodies don't collide
        for (const Link *contact; (contact = link_find(world, LINK_CONTACT, def->bodies[0], def->bodies[1], NONE));)
            link_remove(world, link_id(world, contact));
    Link *link = link_create(world, LINK_JOINT, def->bodies[0], def->bodies[1], 0);
    if (!link) return NONE;
    Joint *joint = &link->joint;
    *joint = (Joint){.kind = def->kind, .traits = def->traits, .size = INFINITY};
    Side sides[2];
    joint_sides(world, link, sides);
    for (int end = 0; end < 2; end++) {
        const State *state = &sides[end].state;
        joint->anchors[end] = unrotate(state->rot, vsub(def->anchors[end], state->pos));
        joint->axes[end] = unrotate(state->rot, def->axis);
        joint->marks[end] = unrotate(state->rot, vperpendicular(def->axis));
        if (def->bodies[end] != NONE)
            joint->size = lesser(joint->size, world_body(world, def->bodies[end])->shape.bounding_radius);
    }
    wake_ends(world, link);
    return link_id(world, link);
}

void joint_remove(World *world, int id)
{
    wake_ends(world, world_link(world, id));
    link_remove(world, id);
}

void joint_set_traits(World *world, int id, const JointTraits *traits)
{
    world_link(world, id)->joint.traits = *traits;
    wake_ends(world, world_link(world, id));
}

Vec3 joint_anchor(const Joint *joint, const Side sides[2], int end)
{
    return vadd(sides[end].state.pos, rotate(sides[end].state.rot, joint->anchors[end]));
}

double joint_angle(const Joint *joint, const Side sides[2])
{
    Vec3 from = rotate(sides[0].state.rot, joint->marks[0]), to = rotate(sides[1].state.rot, joint->marks[1]);
    return atan2(vdot(vcross(from, to), rotate(sides[0].state.rot, joint->axes[0])), vdot(from, to));
}

static Jacobian about(Vec3 axis, double size)
{
    return (Jacobian){VEC_ZERO, vscale(axis, size), vscale(axis, size)};
}

Jacobian joint_drive(const Joint *joint, const Side sides[2])
{
    if (joint->kind == JOINT_HINGE) return about(rotate(sides[0].state.rot, joint->axes[0]), joint->size);
    Vec3 a = joint_anchor(joint, sides, 0), b = joint_anchor(joint, sides, 1);
    return jacobian_along(&sides[0], a, &sides[1], b, vunit_or(vsub(b, a), vneg(VEC_UP)));
}

static int measure_hinge(const Joint *joint, const Side sides[2], ConstraintRow *constraints)
{
    Vec3 a = joint_anchor(joint, sides, 0), b = joint_anchor(joint, sides, 1);
    int count = 0;
    for (int k = 0; k < 3; k++)
        constraints[count++] = (ConstraintRow){jacobian_along(&sides[0], a, &sides[1], b, vec(k == 0, k == 1, k == 2)),
                                               vaxis(vsub(b, a), k), false};

    // The second axis stays square to two directions across the first: d(across·other)/dt = (other × across)·Δω.
    Vec3 axis = rotate(sides[0].state.rot, joint->axes[0]), other = rotate(sides[1].state.rot, joint->axes[1]);
    Vec3 mark = rotate(sides[0].state.rot, joint->marks[0]), across[] = {mark, vcross(axis, mark)};
    for (int k = 0; k < 2; k++)
        constraints[count++] =
            (ConstraintRow){about(vcross(other, across[k]), joint->size), joint->size * vdot(across[k], other), false};

    if (isinf(joint->traits.min) && isinf(joint->traits.max)) return count;
    double min = to_radians(greater(joint->traits.min, -180)), max = to_radians(lesser(joint->traits.max, 180));
    double middle = (min + max) / 2, angle = middle + remainder(joint_angle(joint, sides) - middle, 2 * PI);
    constraints[count++] = (ConstraintRow){about(axis, joint->size), joint->size * (angle - min), true};
    constraints[count++] = (ConstraintRow){about(axis, -joint->size), joint->size * (max - angle), true};
    return count;
}

int joint_rows(const Joint *joint, const Side sides[2], ConstraintRow constraints[JOINT_ROWS])
{
    if (joint->kind == JOINT_SPRING) return 0;
    if (joint->kind == JOINT_HINGE) return measure_hinge(joint, sides, constraints);
    Jacobian apart = joint_drive(joint, sides);
    double slack = joint->traits.length - vdistance(joint_anchor(joint, sides, 0), joint_anchor(joint, sides, 1));
    constraints[0] = (ConstraintRow){
        {vneg(apart.linear), vneg(apart.angular_a), vneg(apart.angular_b)}, slack, joint->kind == JOINT_ROPE};
    return 1;
}

static double needed_step(const World *world, const Link *link, const Side sides[2])
{
    const Joint *joint = &link->joint;
    double rate = 0, mobility = 0;
    Vec3 anchors[2], velocities[2];
    for (int end = 0; end < 2; end++) {
        const State *state = &sides[end].state;
        anchors[end] = joint_anchor(joint, sides, end);
        velocities[end] = vadd(state->vel, vcross(state->spin, vsub(anchors[end], state->pos)));
        if (link->bodies[end] == NONE) continue;
        const Body *body = world_body(world, link->bodies[end]);
        double arm = vlength(joint->anchors[end]);
        if (arm > 1e-9 * body->shape.bounding_radius)
            rate = greater(rate, vlength(state->spin));
        else if (joint->kind == JOINT_HINGE)
            rate = greater(rate, vlength(state->spin) / 8); // a wheel on its axle
        if (sides[end].slot) mobility += (1 + square(arm) / vleast(body->shape.inertia)) / body->traits.projectile.mass;
    }
    if (joint->kind == JOINT_HINGE) return STEP_ANGLE / rate;
    double reach = greater(joint->traits.length, vdistance(anchors[0], anchors[1])) + 0.01 * joint->size;
    rate = greater(rate, vdistance(velocities[0], velocities[1]) / reach);
    if (joint->kind == JOINT_SPRING)
        rate = greater(rate, lesser(sqrt(joint->traits.stiffness * mobility), 100 / world->settings.dt));
    return STEP_ANGLE / rate;
}

// Steps that change length with each swing would slowly drain it, so the pace of the fastest part is kept up.
double joint_step_limit(const World *world, Link *link, const Side sides[2])
{
    Joint *joint = &link->joint;
    double needed = needed_step(world, link, sides), now = world->clock.time;
    joint->pace =
        greater(joint->pace / (1 + (now - joint->paced) / PACE_MEMORY), lesser(1 / needed, 16 / world->settings.dt));
    joint->paced = now;
    return lesser(needed, 1 / joint->pace);
}
