#include "dynamics/jolts.h"

#include "dynamics/budget.h"
#include "dynamics/hindrance.h"
#include "dynamics/loads.h"

/// The velocity at the end, but for the speed that the body's own forces gave it or took from it on the way.
static Vec3 vel_before_falling(const StepState *step, double seconds)
{
    double pull = vlength(step->accel), fall = vdot(step->end.vel, step->accel) / pull;
    if (!(fabs(fall) > 0)) return step->end.vel;
    double before = sqrt(greater(square(fall) - 2 * vdot(step->accel, vsub(step->end.pos, step->start.pos)), 0));
    double most = lesser(seconds, fabs(fall) / pull);
    return vmadd(step->end.vel, step->accel, clamp((copysign(before, fall) - fall) / pull, -most, most));
}

static bool is_jolted(const Island *island, int k)
{
    const StepState *step = &island->states.items[k];
    return step->pressed && jolt_of(island, k) > JOLT * vlength(step->accel) * island_seconds(island);
}

bool jolts_are_shared(const Island *island)
{
    for (int k = 0; (island->joints > 0 || is_lopsided(island) || is_file(island)) && k < island->bodies.count; k++)
        if (is_jolted(island, k)) return true;
    return false;
}

static bool counts_as_jolted(const Island *island, int k, bool are_shared)
{
    return are_shared ? island->states.items[k].pressed : is_jolted(island, k);
}

/// What bringing its jolt forward adds to the velocity of body `k` at the start.
static Vec3 jolt_velocity(const Island *island, int k, bool are_shared)
{
    const StepState *step = &island->states.items[k];
    return counts_as_jolted(island, k, are_shared)
               ? vsub(vel_before_falling(step, island_seconds(island)), step->start.vel)
               : VEC_ZERO;
}

/// The part of that along `way`, or 0 if it is the other way.
static double jolt_along(const Island *island, int k, bool are_shared, Vec3 way)
{
    return greater(vdot(jolt_velocity(island, k, are_shared), way), 0);
}

void jolt_bring_forward(const Island *island, int k, bool are_shared)
{
    StepState *step = &island->states.items[k];
    const Body *body = island_body(island, k);
    if (!counts_as_jolted(island, k, are_shared)) return;
    step->start.vel = vel_before_falling(step, island_seconds(island));
    step->start.spin = is_isotropic(&body->inertia) ? step->end.spin
                                                    : rotate(step->start.rot, unrotate(step->end.rot, step->end.spin));
}

/// A joint to an outsider takes up momentum too, and other joints may lead to that. Then only the bodies that touch are
/// jolted, and what joints give them is left spread through the step.
static void mark_sharers(const Island *island)
{
    bool anchored = is_anchored(island);
    for (int k = 0; k < island->bodies.count; k++)
        island->states.items[k].shares = !anchored && island->states.items[k].pressed;
    for (int k = 0; anchored && k < island->ties.count; k++)
        if (!island->ties.items[k].is_joint && !vzero(island->ties.items[k].impulse))
            island_end(island, k, 0)->shares = island_end(island, k, 1)->shares = true;
}

/// Loose rollers under a carrier move at half its speed, so they can't pay as the rest do, and are left unjolted. True
/// if there are any.
static bool spare_rollers(const Island *island)
{
    bool any = false;
    FOR_EACH_OUTER_TIE (k, island) {
        if (island->carrier == NONE || !own_end(island, k)->rolls_free) continue;
        own_end(island, k)->shares = false;
        any = true;
    }
    return any;
}

/// The share of the outsiders' impulse, `whole`, that came with jolts of that momentum. Friction that slides goes by
/// the push on its face, whereas that on a wheel follows the speed.
static double rubbing_in_jolts(const Hindrance *hindrance, Traction traction, Vec3 whole, Vec3 momentum)
{
    Vec3 along = vscale(unhindered(hindrance, (Screw){whole}).linear, hindrance->whole.mass);
    Vec3 gauge = traction == TRACTION_ROLLS ? along : vsub(whole, along);
    return vzero(gauge) ? 0 : clamp(vdot(momentum, gauge) / vdot(gauge, gauge), 0, 1);
}

bool jolts_balance(const Island *island, bool are_shared)
{
    Hindrance hindrance = {{island->mass, island->model->settings.planar}};
    Traction traction = traction_of(island);
    if (traction == TRACTION_HOLDS || hinder_by_contacts(&hindrance, island)) return false;
    StepState *states = island->states.items;
    Vec3 momentum = VEC_ZERO;
    double mass = 0, stakes = 0;
    mark_sharers(island);
    bool is_on_rollers = traction == TRACTION_ROLLS && spare_rollers(island);
    for (int k = 0; k < island->bodies.count; k++) {
        if (!states[k].shares) continue;
        momentum = vmadd(momentum, jolt_velocity(island, k, are_shared), states[k].mass);
        mass += states[k].mass;
    }
    Vec3 rubbing = vzero(momentum) || is_on_rollers ? VEC_ZERO : rubbing_impulse(island);
    double rubbed = rubbing_in_jolts(&hindrance, traction, rubbing, momentum);
    momentum = vmadd(momentum, rubbing, -rubbed);
    Vec3 gained = unhindered(&hindrance, (Screw){momentum}).linear;
    hinder_by_joints(&hindrance, island);
    // What an anchor gave is paid back by those that had it, or a lift's stop would fling its load.
    Vec3 common = unhindered(&hindrance, (Screw){momentum}).linear, given = vsub(gained, common), way = vunit(given);
    for (int k = 0; k < island->bodies.count && !vzero(given); k++)
        if (states[k].shares) stakes += states[k].mass * jolt_along(island, k, are_shared, way);
    for (int k = 0; k < island->bodies.count; k++) {
        if (!states[k].shares) continue;
        double stake = stakes > 0 ? jolt_along(island, k, are_shared, way) / stakes : 0;
        Vec3 spin = states[k].start.spin;
        jolt_bring_forward(island, k, are_shared);
        if (traction == TRACTION_ROLLS && is_wheel(island_body(island, k))) // its spin comes from that friction
            states[k].start.spin = vlerp(spin, states[k].start.spin, rubbed);
        states[k].start.vel =
            vmadd(vmadd(states[k].start.vel, common, -island->mass / mass), given, -island->mass * stake);
    }
    return true;
}
