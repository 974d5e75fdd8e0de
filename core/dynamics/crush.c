#include "dynamics/crush.h"

#include "dynamics/joint_force.h"

#define LEVERAGE 8 // a mover pushes with no more than this times what would carry the whole island along
#define SQUIRT 6   // times the mover's speed: the most that a crush gives a body

// Times a mover's limit: the most that a motor gives. It eases off once a busy heap is giving way, or it would go
// through.
#define JAMMED 16
#define YIELDING 0.4
#define LEAST_TOW 1 // m/s: a kinematic body that stands still holds as firmly as if it went at this
#define CRUSHED 0.1 // inner radii of overlap

static double carrying_speed(const Island *island, double speed)
{
    return fabs(speed) + vlength(island->gravity) * island->model->settings.dt;
}

// The island's own motion, at `own` m/s, may have to be turned round first.
static double pushing_limit(const Island *island, double speed, double own)
{
    return speed == 0 ? INFINITY : island->mass * (LEVERAGE * carrying_speed(island, speed) + 2 * own);
}

double mover_limit(const Island *island, double speed)
{
    return island->may_be_crushed ? pushing_limit(island, speed, island->speed) : INFINITY;
}

/// In N·s: what its bodies' own forces and its springs give in `dt`, whichever way each acts.
static double own_impulses(const Island *island)
{
    double forces = 0;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++)
        forces += step->mass * vlength(step->accel);
    FOR_EACH_JOINT (k, island) {
        const Joint *joint = &island_link(island, k)->joint;
        if (!joint_types[joint->kind]->spring) continue;
        Side sides[2];
        island_sides(island, k, AT_START, sides);
        forces += vlength(joint_spring_force(joint, sides));
    }
    return forces * island->model->settings.dt;
}

double towing_speed(const Island *island, int64_t k)
{
    if (island->outer.count < 2 || island_is_inner(island, k)) return 0;
    int end = outer_end(island, k), tug = island_end(island, k, end)->body;
    if (tug == NONE || model_body(island->model, tug)->traits.kind != KIND_KINEMATIC) return 0;
    Side sides[2];
    island_sides(island, k, AT_START, sides);
    const Joint *joint = &island_link(island, k)->joint;
    if (!island->may_be_crushed && !joint_is_open(joint, sides)) return 0;
    Vec3 anchor = joint_anchor(joint, sides, end);
    return greater(vlength(state_velocity_at(&sides[end].state, anchor)), LEAST_TOW);
}

void crush_weigh(Island *island)
{
    bool may_jam = false;
    FOR_EACH_JOINT (k, island) {
        const Joint *joint = &island_link(island, k)->joint;
        may_jam |= motor_is_unlimited(joint) || joint->traits.reel != 0 || towing_speed(island, k) > 0;
    }
    island->own_impulses = may_jam ? own_impulses(island) : 0;
}

// Motors that fight could speed the island up without end, if its speed gave them more force without end.
double jam_limit(const Island *island, double speed)
{
    double own = lesser(island->speed, LEVERAGE * carrying_speed(island, speed));
    return (island->most_squash > CRUSHED ? YIELDING : JAMMED) *
           (pushing_limit(island, speed, own) + island->own_impulses);
}

/// The speed of the fastest surface in outer contact `k`, as seen while moving at `frame`.
static double surface_speed(const Island *island, int k, Vec3 frame)
{
    const Contact *contact = &island_link(island, k)->contact;
    const StepState *mover = island_end(island, k, outer_end(island, k));
    if (!mover->moves) return vlength(frame);
    double arm = 0;
    for (int i = 0; i < contact->manifold.count; i++)
        arm = greater(arm, vdistance(contact->manifold.points[i].point, mover->start.pos));
    return vdistance(mover->start.vel, frame) + vlength(mover->start.spin) * (arm + contact->size);
}

Vec3 support_velocity(const Island *island)
{
    if (!island->has_movers) return VEC_ZERO;
    Vec3 vel = VEC_ZERO;
    double most = 0;
    FOR_EACH_OUTER_TIE (k, island) {
        const StepState *support = island_end(island, k, outer_end(island, k));
        double impulse = island->ties.items[k].is_joint ? INFINITY : vlength(island->ties.items[k].impulse);
        if (impulse > most) most = impulse, vel = vzero(support->start.spin) ? support->start.vel : VEC_ZERO;
    }
    return vel;
}

double most_mover_work(const Island *island, Vec3 frame)
{
    if (!island->has_movers) return 0;
    double work = 0;
    FOR_EACH_OUTER_TIE (k, island) {
        const State *outsider = &island_end(island, k, outer_end(island, k))->start;
        if (!island->ties.items[k].is_joint)
            work += vlength(island_link(island, k)->contact.impulse) * surface_speed(island, k, frame);
        else if (!vzero(vsub(outsider->vel, frame)) || !vzero(outsider->spin))
            return INFINITY;
    }
    return work;
}

/// What a static or kinematic body gave the island through outer tie `k`.
static Vec3 outside_impulse(const Island *island, int k)
{
    const Tie *tie = &island->ties.items[k];
    if (tie->is_joint) return VEC_ZERO;
    return island_slot(island, k, 1) ? tie->impulse : vneg(tie->impulse);
}

/// The speed of the fastest surface that crushed the island, or 0. In a crush, other outsiders push back.
static double crushing_speed(const Island *island)
{
    double fastest = 0, pushing = 0;
    Vec3 way = VEC_ZERO;
    FOR_EACH_OUTER_TIE (k, island) {
        double speed = island->ties.items[k].is_joint ? 0 : surface_speed(island, k, VEC_ZERO);
        double impulse = vlength(island->ties.items[k].impulse);
        if (speed == 0 || impulse == 0) continue;
        fastest = greater(fastest, speed);
        if (impulse > pushing) pushing = impulse, way = vunit(outside_impulse(island, k));
    }
    double along = 0, against = 0;
    FOR_EACH_OUTER_TIE (k, island) {
        double impulse = vdot(outside_impulse(island, k), way);
        *(impulse > 0 ? &along : &against) += fabs(impulse);
    }
    return lesser(along, against) > island->mass * carrying_speed(island, fastest) ? fastest : 0;
}

/// The speed of a machine that a motor with no limit drives into walls, or 0.
static double jamming_speed(const Island *island)
{
    double fastest = 0, reactions = 0, dt = island->model->settings.dt;
    FOR_EACH_JOINT (k, island) {
        const Joint *joint = &island_link(island, k)->joint;
        double speed = fabs(joint->traits.motor) * joint_lever(joint);
        bool strains = greater(vlength(joint->forces[0]), vlength(joint->forces[1])) * dt >
                       island->mass * carrying_speed(island, speed);
        if (motor_is_unlimited(joint) && strains) fastest = greater(speed, fastest);
    }
    if (fastest == 0) return 0;
    for (int k = 0; k < island->bodies.count; k++) {
        const StepState *step = &island->states.items[k];
        if (step->is_jointed)
            fastest = greater(top_speed(island_body(island, k), step->start.vel, step->start.spin), fastest);
    }
    Vec3 borne = VEC_ZERO; // by joints, whose reactions are to a throw unless they cancel
    FOR_EACH_OUTER_TIE (k, island) {
        const Tie *tie = &island->ties.items[k];
        Vec3 impulse =
            tie->is_joint ? vscale(island_link(island, k)->joint.forces[1], island_seconds(island)) : tie->impulse;
        reactions += vlength(impulse);
        if (tie->is_joint) borne = vmadd(borne, impulse, outer_end(island, k) ? -1 : 1);
    }
    reactions -= vlength(borne);
    double usual = island->mass * carrying_speed(island, fastest) + own_impulses(island);
    return reactions / island_seconds(island) > usual / dt ? fastest : 0;
}

void limit_crushed_speeds(Island *island)
{
    double crushing = island->may_be_crushed ? crushing_speed(island) : 0;
    island->budget.crushed = crushing > 0;
    crushing = greater(crushing, jamming_speed(island));
    for (int k = 0; crushing > 0 && k < island->bodies.count; k++) {
        StepState *step = &island->states.items[k];
        const Body *body = island_body(island, k);
        double own = top_speed(body, step->start.vel, step->start.spin) + vlength(step->accel) * island_seconds(island);
        double share =
            greater(own, SQUIRT * carrying_speed(island, crushing)) / top_speed(body, step->end.vel, step->end.spin);
        if (share >= 1) continue;
        step->end.vel = vscale(step->end.vel, share);
        step->end.spin = vscale(step->end.spin, share);
    }
}
