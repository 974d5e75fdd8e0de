#include "dynamics/varying_forces.h"

#include "model/forces.h"

#define PROBE_AHEAD 1.13 // of dt: a whole step, but no round number of cycles
#define AHEAD_STEPS 12   // the same, in short steps
#define NEARBY 0.125     // of the way that the body goes in that time
#define HARD_KICK 8      // times what it gains in that time, so that dry friction does not pass for a stiff damper
#define MOST_STEPS 64    // in each dt
#define SLIGHT 0.01      // m/s²: how a smaller force changes does not matter
#define ABRUPT 30        // times as much bend at one sample as at the next
#define ROUNDING 1e-12   // of a position or a velocity

// Radians in a step.
#define CHANGE_ANGLE 0.1
#define STABLE_ANGLE 1.0

// The share of its pace that an island forgets in a step.
#define FORGETTING 5e-5 // for each body and link
#define MOST_FORGOTTEN 0.02

/// When the force is sampled, as shares of the time ahead. A wave could keep time with even ones.
static const double shares[] = {0, 0.07, 0.45, 1};
enum { SAMPLES = COUNT_OF(shares), LAST = SAMPLES - 1 };

/// The rates, in rad/s, at which a body's force varies.
typedef struct Variation {
    double swing;   ///< With its place, as a spring's does, or across its velocity, as lift does.
    double damping; ///< With its velocity.
    double bend;    ///< Unevenly along its way, as a wave does.
    bool jumps;     ///< It bends at one place only.
} Variation;

/// What its forces give it, less the part that never changes.
static bool sample(const ForceModel *forces, double time, Vec3 pos, Vec3 vel, Vec3 *accel)
{
    if (!force_model_accel(forces, time, pos, vel, accel)) return false;
    *accel = vsub(*accel, forces->accel);
    return true;
}

/// `change` for each unit of a move from `at`.
static double slope(Vec3 change, Vec3 move, Vec3 at)
{
    return vlength(move) > ROUNDING * vlength(at) ? vlength(change) / vlength(move) : 0;
}

/// It takes four samples to show a bend at any phase of a wave. One step may go as far as they stay the same.
static void measure_bend(const Vec3 samples[SAMPLES], double seconds, Variation *variation)
{
    Vec3 slopes[LAST];
    double size = vlength(samples[LAST]), same = 0, most = 0, least = INFINITY;
    for (int i = 0; i < LAST; i++) {
        size = greater(vlength(samples[i]), size);
        slopes[i] = vdiv(vsub(samples[i + 1], samples[i]), shares[i + 1] - shares[i]);
        if (vzero(slopes[i]) && same == shares[i]) same = shares[i + 1];
        if (i == 0) continue;
        double bend = 2 * vdistance(slopes[i], slopes[i - 1]) / (shares[i + 1] - shares[i - 1]);
        most = greater(bend, most), least = lesser(bend, least);
    }
    variation->bend = lesser(sqrt(most / (size + SLIGHT)), CHANGE_ANGLE / same) / seconds;
    variation->jumps = same > 0 || most > ABRUPT * least;
}

/// The force is likely to be stiffest in the direction in which it is changing, so its place is moved on along that.
static bool probe(const ForceModel *forces, double now, const State *state, double seconds, Variation *variation)
{
    Vec3 pos = state->pos, vel = state->vel, ahead[SAMPLES], hastened, moved;
    if (!sample(forces, now, pos, vel, ahead)) return false;
    Vec3 kick = vscale(vzero(ahead[0]) ? forces->accel : ahead[0], seconds),
         move = vscale(vmadd(vel, kick, 0.5), seconds);
    kick = vscale(kick, HARD_KICK);
    if (!sample(forces, now, pos, vadd(vel, kick), &hastened)) return false;
    variation->damping = slope(vsub(hastened, ahead[0]), kick, vel);
    variation->swing = slope(vreject(vsub(hastened, ahead[0]), vunit(kick)), kick, vel);
    for (int i = LAST; i > 0; i--) {
        if (!sample(forces, now + seconds * shares[i], vmadd(pos, move, shares[i]), vel, &ahead[i])) return false;
        if (vzero(vsub(ahead[LAST], ahead[0]))) return true;
    }
    measure_bend(ahead, seconds, variation);
    Vec3 way = vunit(vsub(ahead[LAST], ahead[0])),
         nudge = vscale(way, copysign(NEARBY * vlength(move), vdot(way, move)));
    if (!sample(forces, now, vadd(pos, nudge), vel, &moved)) return false;
    variation->swing = greater(sqrt(slope(vsub(moved, ahead[0]), nudge, pos)), variation->swing);
    return true;
}

/// The body may never reach the states that are probed, so a function that fails at one has done nothing wrong.
static Variation probe_body(const Model *model, const StepState *step, double seconds)
{
    Turn turn;
    turn_steady(&turn, model->clock.time, step->start.rot, VEC_ZERO);
    Pull pull = {model, step->body, &turn};
    ForceModel forces = body_force_model(&pull, step->start.spin);
    Variation variation = {0};
    if (force_model_is_sampled(&forces) && !probe(&forces, model->clock.time, &step->start, seconds, &variation))
        model->hooks.excuse(model->hooks.context);
    return variation;
}

/// In steps a second. A body that a script has just changed starts afresh.
static double remembered_pace(const Island *island)
{
    double pace = 0;
    for (int k = 0; k < island->bodies.count; k++)
        if (island_body(island, k)->launched < island->model->clock.time)
            pace = greater(island_body(island, k)->force_pace, pace);
    return pace * (1 - lesser(FORGETTING * (island->bodies.count + island->ties.count), MOST_FORGOTTEN));
}

/// What the forces call for, in steps a second.
typedef struct Paces {
    double now;
    double lasting; ///< Without the jumps.
} Paces;

/// Each body's rate counts by its mass, since its links hand its force on to the rest. But it may be loose, so a quiet
/// island also follows each roughly, and a busy one keeps each stable.
static Paces probe_island(const Island *island, double seconds)
{
    double squares = 0, lasting_squares = 0, most = 0;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        if (step->is_steady) continue;
        Variation own = probe_body(island->model, step, seconds);
        double share = square(greater(own.swing / SWING_ANGLE, own.bend / CHANGE_ANGLE)) * step->mass / island->mass;
        squares += share;
        lasting_squares += own.jumps ? 0 : share;
        most = greater(greater(own.swing, own.damping) / (island->budget.busy ? STABLE_ANGLE : CHANGE_ANGLE), most);
    }
    return (Paces){greater(sqrt(squares), most), sqrt(lasting_squares)};
}

// A probe over many steps may have missed how fast the force really is, so it is made again over fewer.
void measure_varying_forces(Island *island)
{
    island->force_limit = INFINITY;
    if (!island->calls_lua && island->model->attractors.count == 0) return;
    double dt = island->model->settings.dt, pace = remembered_pace(island), seconds;
    Paces paces;
    do {
        seconds = lesser(PROBE_AHEAD * dt, AHEAD_STEPS / pace);
        paces = probe_island(island, seconds);
        pace = lesser(greater(paces.lasting, pace), MOST_STEPS / dt);
    } while (pace * seconds > 1.5 * AHEAD_STEPS);
    for (int k = 0; k < island->bodies.count; k++) island_body(island, k)->force_pace = (float)pace;
    island->force_limit = greater(1 / greater(paces.now, pace), dt / MOST_STEPS);
}
