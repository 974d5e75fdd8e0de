#include "dynamics/step_motion.h"

#include "dynamics/jolts.h"
#include "dynamics/sleep.h"
#include "dynamics/steady.h"
#include "dynamics/whole.h"

#define SWING_TURN 0.25 // rad in a step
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
    if (turn->own_axes && !island->model->settings.planar) { // a tumbling body turns by 2·atan(spin·h/2)
        double angle = vlength(step->rate) * seconds / 2;
        half = unrotate(step->start.rot, vscale(step->rate, angle > 0 ? tan(angle) / angle : 1));
        first = unrotate(step->start.rot, first);
    }
    Vec3 off = vsub(half, vmadd(first, turn->spin_change, seconds / 2));
    if (vdot(off, off) <= square(square(SWING_TURN) / 4) * vdot(first, first)) turn->spin_bow = vscale(off, per_bow);
}

/// What the accelerations of a step's two halves have in common, by van Albada's limiter: their mean if they agree, and
/// the lesser if a jolt is in the other. A step that is cut short would lose the energy of any that its path lacked.
static Vec3 common_accel(Vec3 first, Vec3 second)
{
    double a = vdot(first, first), b = vdot(second, second);
    return a + b > 0 ? vlerp(first, second, a / (a + b)) : VEC_ZERO;
}

/// The same for the spin, as a share of its change.
static float common_share(const StepState *step)
{
    Vec3 first = vsub(step->rate, step->start.spin), second = vsub(step->end.spin, step->rate);
    double agreed = 2 * vdot(first, second);
    return agreed > 0 ? (float)(agreed / (vdot(first, first) + vdot(second, second))) : 0;
}

/// Where a body may have been jolted, a parabola could bulge into whatever did it. So its path is straight unless it
/// went much as it would in flight.
static Vec3 flight_accel(const StepState *step, Vec3 mean, Vec3 accel, double seconds)
{
    bool flew = vlength(accel) <= 1.5 * vlength(step->accel) &&
                vdistance(mean, vlerp(step->start.vel, step->end.vel, 0.5)) <= 0.05 * vlength(accel) * seconds;
    return flew ? accel : VEC_ZERO;
}

void step_set_motion(const Island *island, int k)
{
    const StepState *step = &island->states.items[k];
    Body *body = island_body(island, k);
    double now = island->model->clock.time, seconds = island_seconds(island);
    Vec3 mean = vdiv(vsub(step->end.pos, step->start.pos), seconds),
         accel = vdiv(vsub(step->end.vel, step->start.vel), seconds);
    Vec3 curve = island->may_be_jolted
                     ? flight_accel(step, mean, accel, seconds)
                     : vscale(common_accel(vsub(mean, step->start.vel), vsub(step->end.vel, mean)), 2 / seconds);
    Piece *piece = &body->motion.piece;
    piece_quadratic(piece, now, step->start.pos, vmadd(mean, curve, -seconds / 2), curve);
    piece->span = seconds;
    piece->stepped = true;
    piece->c[3] = step->start.vel;
    piece->c[4] = accel;
    piece->c[5] = VEC_ZERO;
    turn_stepped(&body->motion.turn, &body->inertia, now, seconds, &step->start, &step->end, step->rate);
    if (!island->may_be_jolted) body->motion.turn.felt = common_share(step);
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
    bool are_shared;
} Setting;

static void set_motions(void *context, int64_t first, int64_t end)
{
    const Setting *setting = context;
    const Island *island = setting->island;
    for (int k = (int)first; k < end; k++) {
        prefetch_body(island, k, FETCH_TRAITS | FETCH_SHAPE | FETCH_MOTION | FETCH_SHIVER);
        if (setting->has_jolts) jolt_bring_forward(island, k, setting->are_shared);
        step_set_motion(island, k);
        if (island->budget.busy)
            bow_wobble(island_body(island, k), &island->states.items[k]);
        else if (island->joints > 0 || !island->may_be_jolted)
            bow_velocities(island, &island->states.items[k], &island_body(island, k)->motion);
        sleep_track(island, k);
        island_body(island, k)->budget = island->budget;
        island_body(island, k)->surplus = (float)(-island->stray.credit / island->bodies.count);
        island_body(island, k)->supported = island->states.items[k].supported;
    }
}

bool step_set_motions(Island *island)
{
    bool are_shared = island->budget.busy && jolts_are_shared(island);
    island->may_creep = overlaps_are_slight(island);
    sleep_count_trial(island);
    bool has_jolts = island->budget.busy && !jolts_balance(island, are_shared);
    island_for_each(island, island->bodies.count, set_motions, &(Setting){island, has_jolts, are_shared});
    int skips = steps_to_skip(island);
    for (int k = 0; skips > 0 && k < island->bodies.count; k++) island_body(island, k)->skips = (unsigned char)skips;
    return has_jolts || (island->budget.busy && !is_anchored(island));
}
