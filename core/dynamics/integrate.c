#include "dynamics/integrate.h"

#include "dynamics/jolts.h"
#include "model/forces.h"

bool own_accel(const Model *model, int body, double time, const State *state, Vec3 *accel)
{
    if (steady_accel(model, body, accel)) return true;
    Turn turn;
    turn_steady(&turn, time, state->rot, VEC_ZERO);
    Pull pull = {model, body, &turn};
    ForceModel forces = body_force_model(&pull, state->spin);
    forces.since = time;
    return force_model_accel(&forces, time, state->pos, state->vel, accel);
}

typedef struct Kick {
    Island *island;
    _Atomic Status status;
} Kick;

/// Gives the body's state at that moment half a step of what its own forces are at `sample`.
static inline void kick_state(Kick *kick, StepState *step, Moment moment, const State *sample)
{
    const Island *island = kick->island;
    bool last = moment == AT_END;
    double seconds = island_seconds(island) / 2;
    State *state = step_state_at(step, moment);
    Vec3 accel = step->pull;
    if (!step->is_steady &&
        !own_accel(island->model, step->body, last ? island->end : island->model->clock.time, sample, &accel)) {
        kick->status = STATUS_CALLBACK_FAILED;
        return;
    }
    state->vel = vmadd(state->vel, accel, seconds);
    double slowing = step->is_steady ? 0 : spin_damping_of(model_body(island->model, step->body));
    if (slowing > 0) state->spin = vscale(state->spin, exp(-slowing * seconds));
    step->waver = last && !step->is_steady ? vdistance(step->accel, accel) : 0;
    step->accel = last ? vlerp(step->accel, accel, 0.5) : accel;
    if (!(vdot(state->vel, state->vel) + vdot(state->spin, state->spin) + vdot(state->pos, state->pos) < 1e60))
        kick->status = STATUS_DIVERGED;
}

static void kick_first(void *context, int64_t first, int64_t end)
{
    Kick *kick = context;
    for (int64_t k = first; k < end && kick->status == STATUS_OK; k++) {
        StepState *step = &kick->island->states.items[k];
        step->half = step->start;
        kick_state(kick, step, AT_HALF, &step->start);
    }
}

/// Heun's guess at the last velocity would let a force across it, such as lift, add energy, and a second guess would
/// take as much away. This sets it halfway between them. False if a function failed.
static bool refine_sample(const Island *island, const StepState *step, State *sample)
{
    const Traits *traits = &model_body(island->model, step->body)->traits;
    if (!asks_hooks(traits) && traits->projectile.lift == 0) return true;
    Vec3 accel;
    if (!own_accel(island->model, step->body, island->end, sample, &accel)) return false;
    sample->vel = vmadd(sample->vel, vsub(accel, step->accel), island_seconds(island) / 4);
    return true;
}

static void kick_last(void *context, int64_t first, int64_t end)
{
    Kick *kick = context;
    for (int64_t k = first; k < end && kick->status == STATUS_OK; k++) {
        StepState *step = &kick->island->states.items[k];
        State sample = step->end;
        sample.vel = vadd(sample.vel, vsub(step->half.vel, step->start.vel));
        if (!step->is_steady && !refine_sample(kick->island, step, &sample)) kick->status = STATUS_CALLBACK_FAILED;
        if (kick->status == STATUS_OK) kick_state(kick, step, AT_END, &sample);
    }
}

/// Where a body is likely to be at the end, once it has had its first kick. Its own forces alone would take a sled or a
/// parachute far from where its load lets it go, so one that is borne on goes on as in its last step.
static State foresee_end(const Island *island, const StepState *step)
{
    Vec3 accel = step->accel;
    if (step->supported && !step->disturbed) {
        Vec3 last = motion_last_accel(&model_body(island->model, step->body)->motion);
        bool was_jolt = vlength(last) > JOLT * (vlength(accel) + vlength(island->gravity));
        if (!was_jolt) accel = last;
    }
    double seconds = island_seconds(island);
    return (State){vmadd(step->start.pos, vmadd(step->start.vel, accel, seconds / 2), seconds), step->start.rot,
                   vmadd(step->start.vel, accel, seconds), step->half.spin};
}

static void kick_both(void *context, int64_t first, int64_t end)
{
    Kick *kick = context;
    for (int64_t k = first; k < end && kick->status == STATUS_OK; k++) {
        StepState *step = &kick->island->states.items[k];
        step->half = step->start;
        kick_state(kick, step, AT_HALF, &step->start);
        step->end = step->half;
        step->end.pos = vmadd(step->start.pos, step->half.vel, island_seconds(kick->island));
        if (step->is_steady) {
            kick_state(kick, step, AT_END, &step->end);
        } else if (kick->status == STATUS_OK) {
            State sample = foresee_end(kick->island, step);
            kick_state(kick, step, AT_END, &sample);
        }
    }
}

static Status kick_each(Island *island, RangeFunction work)
{
    Kick kick = {island, STATUS_OK};
    if (island->calls_lua)
        work(&kick, 0, island->bodies.count);
    else
        island_for_each(island, island->bodies.count, work, &kick);
    return kick.status;
}

Status kick_bodies(Island *island, Moment moment)
{
    return kick_each(island, moment == AT_END ? kick_last : kick_first);
}

Status kick_through(Island *island)
{
    return kick_each(island, kick_both);
}

/// How fast a spring is being stretched at the start of the step, or by Heun's estimate at its end. What the kick has
/// added so far must not count, since contacts may be about to take it away.
static double stretching(const Island *island, int k, const Jacobian *line, Moment moment)
{
    const Joint *joint = &island_link(island, k)->joint;
    Side sides[2];
    island_sides(island, k, AT_START, sides);
    double unused, speed = 0;
    Jacobian first = joint_types[joint->kind]->spring(joint, sides, &unused);
    for (int end = 0; end < 2; end++) {
        const StepState *step = island_end(island, k, end);
        double start = jacobian_speed(&first, end, &step->start);
        speed += moment == AT_END
                     ? jacobian_speed(&first, end, &step->half) + jacobian_speed(line, end, &step->half) - start
                     : start;
    }
    return speed;
}

/// It acts for that many half steps. The tie is left with what it would give in a whole one.
static void kick_spring(Island *island, int k, Moment moment, double halves)
{
    Solver *solver = &island->solver;
    const Joint *joint = &island_link(island, k)->joint;
    Side sides[2];
    island_sides(island, k, moment, sides);
    double stretch, g[2][6], give = 0, seconds = island_seconds(island) / 2;
    Jacobian line = joint_types[joint->kind]->spring(joint, sides, &stretch);
    for (int end = 0; end < 2; end++) {
        solver_gradient(solver, sides[end].slot, &line, end, g[end]);
        if (end == 0 || !joint_is_grounded(island->model, island_link(island, k), sides)) give += dot6(g[end], g[end]);
    }
    if (!(give > 1e-30)) return;
    // Any more than these would not be stable.
    double stiffness = lesser(joint->traits.stiffness, 1 / (give * square(4 * seconds))),
           damping = lesser(joint->traits.damping, 1 / (2 * give * seconds));
    double pull = stiffness * stretch + (damping > 0 ? damping * stretching(island, k, &line, moment) : 0);
    for (int end = 0; end < 2; end++)
        add6(solver->bodies.items[sides[end].slot].free, g[end], -pull * seconds * halves);
    island->ties.items[k].impulse = vscale(line.way, -2 * pull * seconds);
}

void kick_solver(Island *island, Moment moment, double halves)
{
    Solver *solver = &island->solver;
    double seconds = island_seconds(island) / 2;
    for (int k = 0; k < island->bodies.count && !island->all_steady; k++) {
        AppliedForce applied = applied_to(island_body(island, k));
        if (applied.until <= island->model->clock.time) continue;
        double g[6];
        solver_gradient(solver, k + 1, &(Jacobian){.twist = applied.torque}, 1, g);
        add6(solver->bodies.items[k + 1].free, g, seconds * halves);
    }
    FOR_EACH_JOINT (k, island)
        if (joint_types[island_link(island, k)->joint.kind]->spring) kick_spring(island, k, moment, halves);
}

/// atan(x)/x, from the square of x.
static double atan_share(double squared)
{
    if (squared > 1e-3) return atan(sqrt(squared)) / sqrt(squared);
    return 1 + squared * (-1.0 / 3 + squared * (1.0 / 5 + squared * (-1.0 / 7 + squared / 9)));
}

/// Sets the steady turn that stands for `seconds` of tumbling, and the end. It is the midpoint rule, which keeps the
/// momentum, and the energy as well as `tolerance` lets it.
static void tumble(const Inertia *inertia, StepState *step, double seconds, double tolerance)
{
    Quat principal = principal_axes(inertia, step->start.rot);
    Vec3 first = unrotate(principal, step->half.spin), middle = first, i = inertia->moments;
    Vec3 k = vscale(euler_coefficients(inertia), seconds / 2);
    tolerance *= vmost(vabs(first));
    for (int tries = 0; tries < 12; tries++) {
        Vec3 next = vadd(first, vmul(k, vec(middle.y * middle.z, middle.z * middle.x, middle.x * middle.y)));
        double change = vmost(vabs(vsub(next, middle)));
        middle = next;
        if (change <= tolerance) break;
    }
    Vec3 half = vscale(middle, seconds / 2);
    Quat turn = quat_unit((Quat){half, 1});
    Vec3 momentum = unrotate(turn, vmul(first, i));
    step->rate = vscale(rotate(principal, middle), atan_share(vdot(half, half)));
    principal = quat_tidy(quat_mul(principal, turn));
    step->end.rot = quat_mul(principal, quat_inverse(inertia->axes));
    step->end.spin = rotate(principal, vec(momentum.x / i.x, momentum.y / i.y, momentum.z / i.z));
}

void drift_body(const Island *island, int64_t k)
{
    StepState *step = &island->states.items[k];
    const Inertia *inertia = &step->inertia;
    double seconds = island_seconds(island);
    step->rate = step->half.spin;
    step->end = step->half;
    step->end.pos = vmadd(step->start.pos, step->half.vel, seconds);
    // A step in which a body turns too far to iterate is about to be taken again, shorter.
    if (!island->model->settings.planar && !is_isotropic(inertia) && vdot(step->rate, step->rate) * square(seconds) < 4)
        tumble(inertia, step, seconds, island->budget.busy ? 1e-5 : 1e-12);
    else
        step->end.rot = quat_tidy(quat_mul(quat_from_turn(vscale(step->rate, seconds)), step->start.rot));
}

static void drift_range(void *context, int64_t first, int64_t end)
{
    for (int64_t k = first; k < end; k++) drift_body(context, k);
}

void drift_bodies(Island *island)
{
    island_for_each(island, island->bodies.count, drift_range, island);
}
