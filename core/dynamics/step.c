#include "dynamics/step.h"

#include "dynamics/breaking.h"
#include "dynamics/budget.h"
#include "dynamics/columns.h"
#include "dynamics/contact.h"
#include "dynamics/crush.h"
#include "dynamics/energy_clamp.h"
#include "dynamics/loads.h"
#include "dynamics/moreau.h"
#include "dynamics/push_out.h"
#include "dynamics/rattle.h"
#include "dynamics/sleep.h"
#include "dynamics/steady.h"
#include "dynamics/step_size.h"
#include "dynamics/update_contacts.h"
#include "dynamics/warm_start.h"
#include "dynamics/whole.h"

#define MOST_SHORTENINGS 30 // for a turn that the step itself speeds up
#define MOST_RETRIES 4      // for sinking or gaining energy
#define JOLT 3              // times what a body's own forces give it
#define SWING_TURN 0.25     // rad in a step: a velocity that changes by less than this share may be swinging on a joint
#define WOBBLE 0.1          // rad in a step: in less, a wobble is nearly straight
#define SERIOUS_GAIN 1e-3   // of the kinetic energy

static double limit_for(const Island *island, StepLimits limits)
{
    return island->budget.busy ? limits.needed : lesser(limits.needed, limits.wanted);
}

static void choose_end(Island *island)
{
    StepLimits limits = step_limits(island, AT_START);
    double whole = step_end(island, limits.needed), end = step_end(island, lesser(limits.needed, limits.wanted));
    if (!island->budget.busy) end = step_end_at_landing(island, end);
    if (end < whole) budget_interrupt(island, 1);
    island_set_end(island, island->budget.busy ? whole : end);
    budget_count_step(island, limits.needed);
}

/// True if the step can be made no longer than `limit`, to be taken again.
static bool shorten(Island *island, double limit)
{
    double end = step_end(island, limit);
    if (end >= island->end) return false;
    island_set_end(island, end);
    budget_interrupt(island, 1);
    profile_count(island->profile, TALLY_RETRIES, 1);
    return true;
}

/// The move, in a step that the velocities it gives still allow.
static Status move(Island *island)
{
    for (int tries = 0;; tries++) {
        temper_warm_start(island);
        Status status = rattle_move(island);
        if (status != STATUS_OK || tries == MOST_SHORTENINGS) return status;
        double limit = limit_for(island, step_limits(island, AT_HALF));
        if (island_seconds(island) <= 2 * limit || !shorten(island, limit)) return STATUS_OK;
    }
}

static void clamp_energy(Island *island, double gain)
{
    if (gain > 0) energy_clamp(island, gain);
}

/// A quiet island takes its step again, shorter, if the bodies sink into each other or gain energy: STATUS_NO_ANSWER.
static Status try_rattle(Island *island, bool may_retry)
{
    Status status = move(island);
    if (status != STATUS_OK) return status;
    stop_at_walls(island);
    bool sank = advance_contacts(island) > 1;
    if (sank && may_retry && shorten(island, island_seconds(island) / 3)) return STATUS_NO_ANSWER;
    if ((status = rattle_land(island)) != STATUS_OK) return status;
    if (break_in_step(island)) return STATUS_NO_ANSWER;
    double gain = energy_gain(island);
    if (gain > SERIOUS_GAIN && island->speed > BOUNCE_SPEED && may_retry && shorten(island, island_seconds(island) / 3))
        return STATUS_NO_ANSWER;
    clamp_energy(island, gain);
    for (int k = 0; k < island->ties.count; k++)
        if (!island->ties.items[k].is_joint) finish_contact(island, k);
    return STATUS_OK;
}

static Status take_step(Island *island)
{
    budget_measure_stir(island);
    budget_measure_squash(island);
    if (!island->budget.busy) budget_count_squash(island);
    bool stands = !island->budget.busy && island->stir < STANDING;
    island->budget.stood = (island->budget.stood || stands) && island->inner >= TALL && is_slender(island);
    island->sways = island->budget.busy && has_tall_columns(island);
    choose_end(island);
    for (int tries = 0; !island->budget.busy || is_stubborn(island); tries++) {
        Status status = try_rattle(island, !island->budget.busy && tries < MOST_RETRIES);
        if (status != STATUS_NO_ANSWER || island->broke) return status;
        refresh_contacts(island, true);
        budget_judge(island);
        loads_weigh(island);
        if (island->budget.busy) choose_end(island);
    }
    temper_warm_start(island);
    Status status = moreau_step(island);
    if (status == STATUS_OK) clamp_energy(island, energy_gain(island));
    if (status != STATUS_NO_ANSWER) return status;
    island->stalled = island->loaded = true;
    refresh_contacts(island, true);
    return try_rattle(island, false);
}

/// Notes which bodies were borne up, and counts what would have interrupted a quiet step: landings, and overlaps.
/// Pushing one of those out at once would open the contacts round it, and shake them all.
static void take_stock(Island *island)
{
    int landings = 0;
    bool strained = false;
    mark_pressed(island);
    for (int k = 0; k < island->bodies.count; k++) island->states.items[k].supported = false;
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        landings += tie->lands;
        strained |= tie->strained;
        for (int end = 0; end < 2 && (tie->is_joint || !vzero(tie->impulse)); end++)
            island_end(island, k, end)->supported |= !tie->lands;
    }
    budget_interrupt(island, lesser(landings, 2));
    bool rocks = is_slender(island) && island->stir >= STANDING; // a column, which quiet steps settle sooner
    if (strained && island->budget.busy && !rocks) budget_interrupt(island, 1);
    if (is_poised(island)) budget_forget(island);
}

static bool is_on_grid(const Model *model)
{
    double steps = model->clock.time / model->settings.dt;
    return fabs(steps - round(steps)) < 1e-6;
}

void step_work(Island *island)
{
    Phase before = profile_enter(island->profile, PHASE_MOVE);
    if (island->disturbed && !is_on_grid(island->model)) budget_interrupt(island, 1);
    budget_judge(island);
    loads_weigh(island);
    if (island->disturbed && !island->budget.busy && (island->speed > 0 || island->has_movers)) {
        rattle_settle(island);
        refresh_contacts(island, true);
    }
    island->status = island->broke ? STATUS_NO_ANSWER : take_step(island);
    if (island->failed) island->status = STATUS_NO_MEMORY;
    if (island->status == STATUS_OK && island->has_movers) limit_crushed_speeds(island);
    if (island->status == STATUS_OK) take_stock(island);
    profile_count(island->profile, island->budget.busy ? TALLY_BUSY_STEPS : TALLY_QUIET_STEPS, 1);
    profile_count(island->profile, TALLY_BODY_STEPS, island->bodies.count);
    profile_enter(island->profile, before);
}

/// A straight blend from the first velocity to the last cuts the corner of a swing, and an impact within the step would
/// lose that energy for good. With v'' the velocity's second derivative, the truth at the middle of a step h is off the
/// blend by -v''·h²/8, and RATTLE's half-step velocity by -v''·h²/4.
static void bow_velocities(const Island *island, const StepState *step, Motion *motion)
{
    double seconds = island_seconds(island), per_bow = 2 / square(seconds);
    Vec3 bow = vscale(vsub(step->half.vel, vlerp(step->start.vel, step->end.vel, 0.5)), per_bow);
    motion->piece.c[4] = vmadd(motion->piece.c[4], bow, seconds);
    motion->piece.c[5] = vneg(bow);

    Turn *turn = &motion->turn;
    Vec3 half = step->half.spin, first = step->start.spin;
    if (turn->own_axes &&
        !island->model->settings.planar) { // a tumbling body turns by 2·atan(spin·h/2), and tan x ≈ x + x³/3
        half = unrotate(step->start.rot, vscale(step->rate, 1 + vdot(step->rate, step->rate) * square(seconds) / 12));
        first = unrotate(step->start.rot, first);
    }
    Vec3 off = vsub(half, vmadd(first, turn->spin_change, seconds / 2));
    if (vdot(off, off) <= square(square(SWING_TURN) / 4) * vdot(first, first)) turn->spin_bow = vscale(off, per_bow);
}

void step_set_motion(const Island *island, int k)
{
    const StepState *step = &island->states.items[k];
    Body *body = island_body(island, k);
    double now = island->model->clock.time, seconds = island_seconds(island);
    Vec3 mean = vdiv(vsub(step->end.pos, step->start.pos), seconds),
         accel = vdiv(vsub(step->end.vel, step->start.vel), seconds);
    // Through a jolt a parabola would bulge into whatever gave the jolt, so there the path is straight.
    double swing = body->joint_count > 0 && !island->budget.busy ? SWING_TURN * vlength(mean) / seconds : 0;
    bool smooth = vlength(accel) <= 1.5 * vlength(step->accel) + swing &&
                  vdistance(mean, vlerp(step->start.vel, step->end.vel, 0.5)) <= 0.05 * vlength(accel) * seconds;
    Piece *piece = &body->motion.piece;
    piece_quadratic(piece, now, step->start.pos, smooth ? vmadd(mean, accel, -seconds / 2) : mean,
                    smooth ? accel : VEC_ZERO);
    piece->span = seconds;
    piece->stepped = true;
    piece->c[3] = step->start.vel;
    piece->c[4] = accel;
    piece->c[5] = VEC_ZERO;
    turn_stepped(&body->motion.turn, &body->inertia, now, seconds, &step->start, &step->end, step->rate);
    motion_keep_end(&body->motion, &step->end);
    body->regime = REGIME_STEPPED;
    body->window_end = island->end;
    body->skips = 0;
}

/// The velocity at the end, but for the speed that the body's own forces gave it or took from it on the way.
static Vec3 vel_before_falling(const StepState *step, double seconds)
{
    double pull = vlength(step->accel), fall = vdot(step->end.vel, step->accel) / pull;
    if (!(fabs(fall) > 0)) return step->end.vel;
    double before = sqrt(greater(square(fall) - 2 * vdot(step->accel, vsub(step->end.pos, step->start.pos)), 0));
    double most = lesser(seconds, fabs(fall) / pull);
    return vmadd(step->end.vel, step->accel, clamp((copysign(before, fall) - fall) / pull, -most, most));
}

/// In a busy step nobody knows when the impacts came, so their change of velocity is put at its start. Then an impact
/// later in the step meets a body that has had them all.
static void bring_jolt_forward(const Island *island, int k)
{
    StepState *step = &island->states.items[k];
    const Body *body = island_body(island, k);
    double change = top_speed(body, vsub(step->end.vel, step->start.vel), vsub(step->end.spin, step->start.spin));
    // What is a jolt to a light body is a slight change to the heavy one that must pay for it.
    double slight = is_lopsided(island) ? 0 : JOLT * vlength(step->accel) * island_seconds(island);
    if (!step->pressed || change <= slight) return;
    step->start.vel = vel_before_falling(step, island_seconds(island));
    step->start.spin = is_isotropic(&body->inertia) ? step->end.spin
                                                    : rotate(step->start.rot, unrotate(step->end.rot, step->end.spin));
}

/// A straight blend of spins cuts the corner of a fast wobble, and its energy would dip. This bows it out.
static void bow_wobble(Body *body, const StepState *step)
{
    Turn *turn = &body->motion.turn;
    Vec3 change = vscale(turn->spin_change, turn->span);
    if (!turn->own_axes || vdot(turn->rate, turn->rate) * square(turn->span) < square(WOBBLE)) return;
    Vec3 first = unrotate(step->start.rot, step->start.spin), middle = vmadd(first, change, 0.5);
    double own = spin_energy(&body->inertia, QUAT_IDENTITY, middle),
           ends = lesser(spin_energy(&body->inertia, QUAT_IDENTITY, first),
                         spin_energy(&body->inertia, QUAT_IDENTITY, vadd(first, change)));
    if (ends > own && ends < 2 * own) turn->spin_bow = vscale(middle, (sqrt(ends / own) - 1) * 4 / square(turn->span));
}

static void set_motions(void *context, int64_t first, int64_t end)
{
    const Island *island = context;
    for (int k = (int)first; k < end; k++) {
        prefetch_body(island, k, FETCH_TRAITS | FETCH_SHAPE | FETCH_MOTION);
        if (island->budget.busy) bring_jolt_forward(island, k);
        step_set_motion(island, k);
        if (island->budget.busy)
            bow_wobble(island_body(island, k), &island->states.items[k]);
        else if (island->joints > 0)
            bow_velocities(island, &island->states.items[k], &island_body(island, k)->motion);
        sleep_track(island, k);
        island_body(island, k)->budget = island->budget;
        island_body(island, k)->surplus = 0;
        island_body(island, k)->supported = island->states.items[k].supported;
    }
}

void step_set_motions(Island *island)
{
    island_for_each(island, island->bodies.count, set_motions, island);
    int skips = steps_to_skip(island);
    for (int k = 0; skips > 0 && k < island->bodies.count; k++) island_body(island, k)->skips = (unsigned char)skips;
}
