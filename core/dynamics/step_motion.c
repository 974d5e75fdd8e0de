#include "dynamics/step_motion.h"

#include "dynamics/jolts.h"
#include "dynamics/sleep.h"
#include "dynamics/steady.h"

#define SWING_TURN 0.25 // rad in a step: a velocity that changes by less than this share may be swinging on a joint
#define WOBBLE 0.1      // rad in a step: in less, a wobble is nearly straight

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
    motion_keep_end(&body->motion, &step->end, vmadd(step->accel, step->impulse, 1 / (step->mass * seconds)));
    body->regime = REGIME_STEPPED;
    body->window_end = island->end;
    body->skips = 0;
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

typedef struct Setting {
    const Island *island;
    bool has_jolts; ///< They are yet to be brought forward.
} Setting;

static void set_motions(void *context, int64_t first, int64_t end)
{
    const Setting *setting = context;
    const Island *island = setting->island;
    for (int k = (int)first; k < end; k++) {
        prefetch_body(island, k, FETCH_TRAITS | FETCH_SHAPE | FETCH_MOTION | FETCH_SHIVER);
        if (setting->has_jolts) jolt_bring_forward(island, k);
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
    island->may_creep = overlaps_are_slight(island);
    island_for_each(island, island->bodies.count, set_motions,
                    &(Setting){island, island->budget.busy && !jolts_balance(island)});
    int skips = steps_to_skip(island);
    for (int k = 0; skips > 0 && k < island->bodies.count; k++) island_body(island, k)->skips = (unsigned char)skips;
}
