#include "dynamics/varying_forces.h"

#include "model/forces.h"

#define LOOK_AHEAD 1.13 // of dt: a whole step, but no round number of cycles
#define NEARBY 0.125    // of the way that the body goes in that time
#define MOST_STEPS 64   // in each dt
#define SLIGHT 0.01     // m/s²: how a smaller force changes does not matter
#define ROUNDING 1e-12  // of a position or a velocity

// Radians in a step.
#define SWING_ANGLE 0.05 // whose errors add up from cycle to cycle
#define CHANGE_ANGLE 0.1
#define STABLE_ANGLE 1.0

/// The rates, in rad/s, at which a body's force varies.
typedef struct Variation {
    double swing;   ///< With its place, as a spring's does, or across its velocity, as lift does.
    double damping; ///< With its velocity.
    double bend;    ///< Unevenly along its way, as a wave does, or by a jump.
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
static double bend_rate(const Vec3 samples[4], double seconds)
{
    double size = 0, bend = 0;
    for (int i = 0; i < 4; i++) size = greater(vlength(samples[i]), size);
    for (int i = 1; i < 3; i++) bend = greater(vdistance(samples[i], vlerp(samples[i - 1], samples[i + 1], 0.5)), bend);
    int same = 0;
    while (same < 3 && vzero(vsub(samples[same + 1], samples[0]))) same++;
    return lesser(sqrt(2 * bend / (size + SLIGHT)), CHANGE_ANGLE / same) * 3 / seconds;
}

/// The force is likely to be stiffest in the direction in which it is changing, so its place is moved on along that.
static bool probe(const ForceModel *forces, double now, const State *state, double seconds, Variation *variation)
{
    Vec3 pos = state->pos, vel = state->vel, ahead[4], hastened, moved;
    if (!sample(forces, now, pos, vel, ahead)) return false;
    Vec3 kick = vscale(vzero(ahead[0]) ? forces->accel : ahead[0], seconds),
         move = vscale(vmadd(vel, kick, 0.5), seconds);
    if (!sample(forces, now, pos, vadd(vel, kick), &hastened)) return false;
    variation->damping = slope(vsub(hastened, ahead[0]), kick, vel);
    variation->swing = slope(vreject(vsub(hastened, ahead[0]), vunit(kick)), kick, vel);
    for (int i = 3; i > 0; i--) {
        if (!sample(forces, now + seconds * i / 3, vmadd(pos, move, i / 3.0), vel, &ahead[i])) return false;
        if (vzero(vsub(ahead[3], ahead[0]))) return true;
    }
    variation->bend = bend_rate(ahead, seconds);
    Vec3 way = vunit(vsub(ahead[3], ahead[0])), nudge = vscale(way, copysign(NEARBY * vlength(move), vdot(way, move)));
    if (!sample(forces, now, vadd(pos, nudge), vel, &moved)) return false;
    variation->swing = greater(sqrt(slope(vsub(moved, ahead[0]), nudge, pos)), variation->swing);
    return true;
}

static bool probe_body(const Model *model, const StepState *step, Variation *variation)
{
    Turn turn;
    turn_steady(&turn, model->clock.time, step->start.rot, VEC_ZERO);
    Pull pull = {model, step->body, &turn};
    ForceModel forces = body_force_model(&pull, step->start.spin);
    return !force_model_is_sampled(&forces) ||
           probe(&forces, model->clock.time, &step->start, LOOK_AHEAD * model->settings.dt, variation);
}

// Each body's rate counts by its mass, since its links hand its force on to the rest. But it may be loose, so a quiet
// island also follows each roughly, and a busy one keeps each stable.
bool measure_varying_forces(Island *island)
{
    island->force_limit = INFINITY;
    if (!island->calls_lua && island->model->attractors.count == 0) return true;
    double mean_square = 0, most = 0; // steps a second
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        Variation own = {0};
        if (!step->is_steady && !probe_body(island->model, step, &own)) return false;
        mean_square += square(greater(own.swing / SWING_ANGLE, own.bend / CHANGE_ANGLE)) * step->mass / island->mass;
        most = greater(greater(own.swing, own.damping) / (island->budget.busy ? STABLE_ANGLE : CHANGE_ANGLE), most);
    }
    island->force_limit = greater(1 / greater(sqrt(mean_square), most), island->model->settings.dt / MOST_STEPS);
    return true;
}
