#include "dynamics/energy_clamp.h"

#include "dynamics/crush.h"
#include "dynamics/hindrance.h"
#include "dynamics/joint_force.h"
#include "dynamics/jolts.h"
#include "dynamics/rows.h"

#define IMPULSE_DOUBT 1e-4 // of the kinetic energy
#define JOINTS_DOUBT 1e-3  // of the kinetic energy: where only joints act, a smaller gain is taken for ripple
#define MOST_MOVE 4        // times the kinetic energy
#define MOVE_DOUBT 0.05    // m/s
#define WORK_DOUBT 2e-5    // m/s
#define BYSTANDING 0.2     // of the greatest jolt, and of a body's own energy
#define SPRING_RIPPLE 0.02 // of what a spring holds
#define SWING_RIPPLE 1e-4  // of the kinetic energy: a swing's ripples by this much, and trimming that would damp it

static bool gives_blows(const Joint *joint)
{
    return joint->traits.reel != 0 || (joint->traits.motor != 0 && motor_is_unlimited(joint));
}

bool has_powered_link(const Island *island)
{
    for (int k = 0; k < island->ties.count; k++) {
        const Link *link = island_link(island, k);
        if (link->kind == LINK_JOINT ? gives_blows(&link->joint) : link->contact.is_belt || link->contact.kick > 0)
            return true;
    }
    return false;
}

/// In joules.
static double spring_energy(const Island *island, int k, Moment moment)
{
    const Joint *joint = &island_link(island, k)->joint;
    Side sides[2];
    double stretch;
    island_sides(island, k, moment, sides);
    joint_types[joint->kind]->spring(joint, sides, &stretch);
    return joint->traits.stiffness * square(stretch) / 2;
}

/// The same: what it gave up. It may have taken less than it gained, since a very stiff one is softened.
static double most_spring_work(const Island *island, int k)
{
    if (!island_is_inner(island, k) && island_end(island, k, outer_end(island, k))->moves) return INFINITY;
    double before = spring_energy(island, k, AT_START), after = spring_energy(island, k, AT_END);
    return greater(before - after, 0) + SPRING_RIPPLE * greater(before, after);
}

/// In joules: the most that joint `k` can have added in the step.
static double most_joint_work(const Island *island, int k)
{
    const Joint *joint = &island_link(island, k)->joint;
    if (gives_blows(joint)) return INFINITY;
    return joint->traits.torque * fabs(joint->traits.motor) * island_seconds(island) +
           (joint_types[joint->kind]->spring ? most_spring_work(island, k) : 0);
}

/// The same for a bumper or a belt.
static double most_surface_work(const Island *island, int k)
{
    const Contact *contact = &island_link(island, k)->contact;
    if (contact->kick > 0) return INFINITY;
    return contact->is_belt ? vlength(contact->impulse) * vlength(slip_from_belts(island, k, VEC_ZERO)) : 0;
}

/// The same for the torque of `apply_force` on body `k`.
static double most_torque_work(const Island *island, int k)
{
    const StepState *step = &island->states.items[k];
    AppliedForce applied = applied_to(island_body(island, k));
    double spin = greater(vlength(step->half.spin), greater(vlength(step->start.spin), vlength(step->end.spin)));
    return applied.until > island->model->clock.time ? vlength(applied.torque) * spin * island_seconds(island) : 0;
}

/// Of everything but the bodies' own forces and kinematic bodies. It is infinite where no bound is known.
static double most_powered_work(const Island *island)
{
    double work = 0;
    for (int k = 0; k < island->bodies.count && !island->all_steady; k++) work += most_torque_work(island, k);
    for (int k = 0; k < island->ties.count && isfinite(work); k++)
        work += island->ties.items[k].is_joint ? most_joint_work(island, k) : most_surface_work(island, k);
    return work;
}

static bool is_pressed(const Island *island)
{
    for (int k = 0; k < island->ties.count; k++)
        if (!vzero(island->ties.items[k].impulse)) return true;
    return false;
}

/// A step's accounts, in joules but for `pushes`.
typedef struct Accounts {
    double before, after; ///< Kinetic.
    double surplus;
    double work, mean_work; ///< Of the bodies' own forces: along their moves, and at their mean velocities.
    double kicks;           ///< Twice what those forces would give bodies at rest, as far as anything did.
    double pushes;          ///< N·s, from those forces
    double ripple;          ///< The most by which their changing in the step can hide their work.
} Accounts;

static void join_accounts(void *total, const void *part)
{
    Accounts *all = total;
    const Accounts *some = part;
    *all = (Accounts){all->before + some->before, all->after + some->after,         all->surplus + some->surplus,
                      all->work + some->work,     all->mean_work + some->mean_work, all->kicks + some->kicks,
                      all->pushes + some->pushes, all->ripple + some->ripple};
}

/// An island, as seen while moving with its support.
typedef struct View {
    const Island *island;
    Vec3 frame; ///< m/s
} View;

static double energy_in(Vec3 frame, const StepState *step, const State *state)
{
    return step_energy(step, &(State){state->pos, state->rot, vsub(state->vel, frame), state->spin});
}

static void add_accounts(const void *context, int first, int end, void *total)
{
    const Island *island = ((const View *)context)->island;
    Vec3 frame = ((const View *)context)->frame;
    double seconds = island_seconds(island);
    for (int k = first; k < end; k++) {
        const StepState *step = &island->states.items[k];
        Vec3 impulse = vscale(step->accel, step->mass * seconds);
        double pushes = vlength(impulse);
        join_accounts(total,
                      &(Accounts){energy_in(frame, step, &step->start), energy_in(frame, step, &step->end),
                                  step->surplus, vdot(impulse, vsub(step->half.vel, frame)),
                                  vdot(impulse, vsub(vlerp(step->start.vel, step->end.vel, 0.5), frame)),
                                  pushes * lesser(pushes / step->mass, vdistance(step->start.vel, step->end.vel)),
                                  pushes, pushes * step->waver * seconds / 4});
    }
}

double energy_gain(const Island *island)
{
    Accounts sum = {0};
    View view = {island, support_velocity(island)};
    island_sum(island, island->bodies.count, &(Sum){add_accounts, join_accounts, &view, sizeof sum}, &sum);
    // The move includes being lifted out of overlaps, or in a quiet step out of the last one's errors.
    double lifting = island->budget.busy ? island->overlap / island_seconds(island) : WORK_DOUBT;
    double after = sum.after, work = clamp(sum.mean_work, sum.work, sum.work + sum.pushes * lifting);
    double gain = after - sum.before - work - sum.ripple - most_mover_work(island, view.frame) + sum.surplus;
    bool may_swing = island->joints > 0 || (island->carrier != NONE && !island->budget.busy);
    if (may_swing) gain -= SWING_RIPPLE * lesser(after, 2 * sum.before) + 0.01 * (fabs(work) + sum.kicks);
    // The work is known only as well as the speeds are, whose errors add up from link to link. Trimming that doubt
    // would hold back a slow slide, or a tower that has begun to lean.
    double doubt = lesser(island->residual * island->bodies.count, WORK_DOUBT);
    gain -= sum.pushes * doubt;
    if (gain > 1e-12 * after) gain -= most_powered_work(island);
    return gain > 1e-12 * after && after > 0 && (sum.surplus > 0 || is_pressed(island) || gain > JOINTS_DOUBT * after)
               ? lesser(gain / after, 1)
               : 0;
}

/// The share of a motion that is left when so many of its joules are taken.
static double share_left(double energy, double taken)
{
    return energy > taken ? sqrt(1 - taken / energy) : 0;
}

/// Friction does not hold a cart that only its wheels bear, and any spin taken from those would slow it. So they are
/// left out of the pressed bodies. False, with nothing done, for any other island.
static bool spare_wheels(const Island *island)
{
    if (island->carrier == NONE) return false;
    FOR_EACH_OUTER_TIE (k, island)
        if (!is_wheel(model_body(island->model, own_end(island, k)->body))) return false;
    FOR_EACH_OUTER_TIE (k, island) own_end(island, k)->pressed = false;
    return true;
}

/// A body that the step hardly changed, in speed, momentum or energy, had no part in the gain. It is left out of the
/// pressed ones.
static void spare_bystanders(const Island *island, Vec3 frame)
{
    StepState *states = island->states.items;
    double speed = 0, momentum = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        double jolt = states[k].pressed ? jolt_of(island, k) : 0;
        speed = greater(jolt, speed), momentum = greater(jolt * states[k].mass, momentum);
    }
    for (int k = 0; k < island->bodies.count; k++) {
        StepState *step = &states[k];
        step->pressed &= jolt_of(island, k) >= BYSTANDING * lesser(speed, momentum / step->mass) ||
                         energy_in(frame, step, &step->end) > (1 + BYSTANDING) * energy_in(frame, step, &step->start);
    }
}

/// It spares as much of the pressed bodies' common motion as outsiders did nothing to change. From the `drift` that is
/// left it takes no more momentum than they gave, since the island may be leaving them.
static void take_back(Island *island, double gain)
{
    bool is_held = !spare_wheels(island) && traction_of(island) != TRACTION_NONE;
    Hindrance hindrance = is_held ? (Hindrance){whole_of(island, true)} : hindrance_of(island);
    const Whole *whole = &hindrance.whole;
    Screw common = is_held ? (Screw){0} : unhindered(&hindrance, whole->momentum);
    Vec3 drift = vsub(whole_motion(whole, whole->momentum).linear, common.linear);
    common.linear = vadd(common.linear, drift);
    double excess = 0, inner = 0, drifting = whole->mass * vdot(drift, drift) / 2;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        const State *state = &step->end;
        excess += gain * step_energy(step, state);
        if (!step->pressed) continue;
        inner += step_energy(step, &(State){state->pos, state->rot,
                                            vsub(state->vel, whole_velocity(whole, common, state->pos)),
                                            vsub(state->spin, common.angular)});
    }
    double slowed = 1 - share_left(inner + drifting, excess), given = outer_impulses(island);
    if (slowed * whole->mass * vlength(drift) > given) slowed = given / (whole->mass * vlength(drift));
    double kept = share_left(inner, greater(excess - drifting * (1 - square(1 - slowed)), 0));
    for (StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        if (!step->pressed) continue;
        State *state = &step->end;
        state->vel = vmadd(vlerp(whole_velocity(whole, common, state->pos), state->vel, kept), drift, -slowed);
        state->spin = vlerp(common.angular, state->spin, kept);
    }
}

static void add_to_ends(const Island *island, Vec3 vel)
{
    for (int k = 0; k < island->bodies.count && !vzero(vel); k++)
        island->states.items[k].end.vel = vadd(island->states.items[k].end.vel, vel);
}

void energy_clamp(Island *island, double gain)
{
    Vec3 frame = support_velocity(island);
    sum_ties(island);
    spare_bystanders(island, frame);
    add_to_ends(island, vneg(frame));
    take_back(island, gain);
    add_to_ends(island, frame);
}

static double take_velocities(Island *island)
{
    double before = 0, halfway = 0, after = 0;
    for (int k = 0; k < island->bodies.count; k++) island->states.items[k].half = island->states.items[k].start;
    rows_take_velocities(island, AT_START);
    for (int k = 0; k < island->bodies.count; k++) {
        before += step_energy(&island->states.items[k], &island->states.items[k].half);
        after += step_energy(&island->states.items[k], &island->states.items[k].start);
    }
    if (after <= before * (1 + IMPULSE_DOUBT) || island->has_movers || has_powered_link(island)) return 1;
    for (int k = 0; k < island->bodies.count; k++) {
        const State *old = &island->states.items[k].half, *new = &island->states.items[k].start;
        State middle = {old->pos, old->rot, vlerp(old->vel, new->vel, 0.5), vlerp(old->spin, new->spin, 0.5)};
        halfway += step_energy(&island->states.items[k], &middle);
    }
    double curve = 2 * (before - 2 * halfway + after), share = clamp(1 - (after - before) / curve, 0, 1);
    for (StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        step->start.vel = vlerp(step->half.vel, step->start.vel, share);
        step->start.spin = vlerp(step->half.spin, step->start.spin, share);
    }
    return share;
}

double take_impulses(Island *island)
{
    double share = take_velocities(island);
    FOR_EACH_JOINT (k, island)
        joint_add_blow(island->model, &island_link(island, k)->joint, vscale(tie_impulse(island, k), share));
    return share;
}

void clamp_move(Island *island)
{
    double before = island->mass * square(MOVE_DOUBT), during = 0;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        before += step_energy(step, &step->start) +
                  step->mass * vdot(step->accel, step->accel) * square(island_seconds(island));
        during += step_energy(step, &step->half);
    }
    if (during <= MOST_MOVE * before || island->has_movers || has_powered_link(island) || most_powered_work(island) > 0)
        return;
    double kept = sqrt(MOST_MOVE * before / during);
    for (StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        step->half.vel = vscale(step->half.vel, kept);
        step->half.spin = vscale(step->half.spin, kept);
    }
}
