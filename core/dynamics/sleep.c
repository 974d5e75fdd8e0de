#include "dynamics/sleep.h"

#include "dynamics/budget.h"
#include "dynamics/integrate.h"
#include "dynamics/surfaces.h"

#define STILL_TIME 0.3      // s
#define STILL_SPEED 5e-4    // m/s
#define STILL_CHANGE 3e-5   // m/s, in that time
#define STILL_ACCEL 1e-6    // m/s²: the same, for a change that is steady
#define STEADY 0.25         // of the mean acceleration: the most that the present one then differs by
#define SLIGHT_SQUASH 0.008 // inner radii: a heap need not stay awake to creep out of less
#define TRIAL 2             // multiples of dt, so that a whole one passes
#define SHIVER_TIME 0.1     // s: from one end of a shiver to the other, at most
#define SHIVER_SHARE 0.01   // of its bounding radius
#define SHIVER_SPEED 0.02   // m/s
// What the solver leaves unsolved shows as a tremor, which is no sign of motion.
#define TREMOR 50        // times the residual
#define BUSY_TREMOR 3e-4 // m/s: a few iterations leave slow ripples that the residual does not show
#define MOST_TREMOR 5e-3 // m/s

// Concave pieces can be wedged in each other and take minutes to creep out, so they go by their whole size.
bool overlaps_are_slight(const Island *island)
{
    if (is_machine(island)) return false;
    for (int k = 0; island->most_squash >= SLIGHT_SQUASH && k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        double size = tie->is_part && island_is_inner(island, k) ? island_link(island, k)->contact.reach : 0;
        if (-tie->gap >= SLIGHT_SQUASH * greater(size, tie->size)) return false;
    }
    return true;
}

/// A coin that lies on two points of its rim rocks with nothing to damp it, too little to see. That is no
/// reason to keep it awake, or a heap that it is in.
static bool shivers(const Island *island, const StepState *step, Body *body)
{
    Shiver *shiver = &body->shiver;
    double seconds = island_seconds(island), lever = body->collider.shape.bounding_radius;
    Vec3 moved =
        vadd(from_floats(shiver->moved), vmadd(vsub(step->end.pos, step->start.pos), step->rate, lever * seconds));
    bool turns_back = vdot(step->end.vel, from_floats(body->stillness.vel)) +
                          square(lever) * vdot(step->end.spin, from_floats(body->stillness.spin)) <
                      0;
    put_floats(shiver->moved, moved);
    shiver->left = (float)(turns_back ? SHIVER_TIME : shiver->left - seconds);
    return island->joints == 0 && shiver->left > 0 &&
           vlength(moved) <= lesser(STILL_SPEED * STILL_TIME, SHIVER_SHARE * lever);
}

/// A slight push shows as an acceleration that has lasted, which neither a tremor nor a slight swing has. But the
/// bodies of a busy heap creep like that, so there it counts only if it moves the whole.
static bool keeps_still(const Island *island, const StepState *step, const Body *body, double tremor)
{
    double seconds = island_seconds(island), lasted = island->end - body->stillness.since;
    Vec3 mean = vdiv(vsub(step->end.pos, step->start.pos), seconds);
    if (!island->may_creep && top_speed(body, mean, step->rate) > STILL_SPEED + tremor) return false;
    Vec3 vel = vsub(step->end.vel, from_floats(body->stillness.vel)),
         spin = vsub(step->end.spin, from_floats(body->stillness.spin));
    double change = top_speed(body, vel, spin);
    if (change > STILL_CHANGE + tremor) return false;
    bool creeps = island->budget.busy && vlength(island->vel) < change / 2;
    return creeps || lasted < STILL_TIME || change <= STILL_ACCEL * lasted ||
           top_speed(body, vmadd(vel, vsub(step->start.vel, step->end.vel), lasted / seconds),
                     vmadd(spin, vsub(step->start.spin, step->end.spin), lasted / seconds)) > STEADY * change;
}

void sleep_track(const Island *island, int k)
{
    const StepState *step = &island->states.items[k];
    Body *body = island_body(island, k);
    double tremor = clamp(TREMOR * island->residual, island->budget.busy ? BUSY_TREMOR : 0, MOST_TREMOR);
    bool is_slow = false, in_place = false;
    if (vmost(vabs(step->end.vel)) <= SHIVER_SPEED) {
        double speed = top_speed(body, step->end.vel, step->end.spin);
        is_slow = speed <= STILL_SPEED + tremor;
        in_place = shivers(island, step, body) && speed <= SHIVER_SPEED;
        if (is_slow && keeps_still(island, step, body, tremor)) return;
        if (!in_place) put_floats(body->shiver.moved, VEC_ZERO);
    }
    body->rested &= is_slow || in_place;
    if (!in_place) body->stillness.since = island->end;
    put_floats(body->stillness.vel, step->end.vel);
    put_floats(body->stillness.spin, step->end.spin);
}

bool has_running_motor(const Island *island)
{
    FOR_EACH_JOINT (k, island) {
        const Joint *joint = &island_link(island, k)->joint;
        if (!joint->slips && joint_reeling(joint, island->model->clock.time) != 0) return true;
        if (joint->traits.motor == 0 || joint->traits.torque == 0) continue;
        Side sides[2];
        island_sides(island, k, AT_START, sides);
        Jacobian drive = joint_drive(joint, sides);
        double speed = joint_speed(&drive, sides);
        if (speed / (joint->traits.motor * joint_lever(joint)) > 0.5) return true;
    }
    return false;
}

static bool rides_belt(const Island *island)
{
    FOR_EACH_OUTER_TIE (k, island) {
        if (island->ties.items[k].is_joint || !island_link(island, k)->contact.is_belt) continue;
        const Body *belt = model_body(island->model, island_end(island, k, outer_end(island, k))->body);
        if (is_belt(belt) && 2 * island->speed > vlength(belt->surface->vel)) return true;
    }
    return false;
}

bool is_driven(const Island *island)
{
    return island->has_movers || island_has_applied_force(island) || rides_belt(island);
}

static bool has_been_still(const Island *island, double since)
{
    return island->model->clock.time - since >= STILL_TIME;
}

static void announce_rest(Island *island)
{
    bool runs = has_running_motor(island);
    for (int k = 0; k < island->bodies.count; k++) {
        Body *body = island_body(island, k);
        if (body->rested || !has_been_still(island, body->stillness.since) || (runs && body->joint_count > 0)) continue;
        model_notify(island->model, EVENT_REST, island->bodies.items[k], island->bodies.items[k]);
        body->rested = true;
    }
}

static bool is_left_alone(const Island *island)
{
    return !has_running_motor(island) && !is_driven(island);
}

void sleep_count_trial(Island *island)
{
    if (island->speed > SHIVER_SPEED || island->last_still >= island->model->clock.time || !is_left_alone(island))
        island->budget.trial = TRIAL;
    else if (island->budget.trial > 0 &&
             island->end >= next_grid_time(island->model) - ON_GRID * island->model->settings.dt)
        island->budget.trial--;
}

static bool may_sleep(const Island *island)
{
    return has_been_still(island, island->last_still) && island->model->settings.sleep && island->budget.trial == 0 &&
           is_left_alone(island);
}

bool is_coming_to_rest(const Island *island)
{
    return has_been_still(island, island->first_still) || may_sleep(island);
}

/// True if a force function would wake it again at once, having lost what little speed it had.
static bool is_about_to_be_woken(const Island *island)
{
    const Model *model = island->model;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        if (!asks_hooks(&model_body(model, step->body)->traits)) continue;
        State still = {step->start.pos, step->start.rot};
        Vec3 now, next;
        if (!own_accel(model, step->body, model->clock.time, &still, &now) ||
            !own_accel(model, step->body, next_grid_time(model), &still, &next)) {
            model->hooks.excuse(model->hooks.context); // the step will meet the same error, if it is real
            return true;
        }
        if (!vzero(vsub(next, now))) return true;
    }
    return false;
}

bool comes_to_rest(Island *island)
{
    if (has_been_still(island, island->first_still)) announce_rest(island);
    return may_sleep(island) && !(island->calls_lua && is_about_to_be_woken(island));
}

bool sleep_begin(Island *island)
{
    double now = island->model->clock.time;
    for (int k = 0; k < island->bodies.count; k++) {
        StepState *step = &island->states.items[k];
        step->end = (State){step->start.pos, step->start.rot};
        if (!own_accel(island->model, step->body, now, &step->end, &step->accel)) return false;
    }
    for (int k = 0; k < island->bodies.count; k++) {
        Body *body = island_body(island, k);
        motion_coast(&body->motion, now, &island->states.items[k].end);
        body->regime = REGIME_ASLEEP;
        body->window_end = INFINITY;
        body->stillness.accel = island->states.items[k].accel;
        body->budget = budget_asleep(island);
        body->surplus = 0;
    }
    return true;
}

Status sleep_is_broken(const Model *model, int body, double time, bool *broken)
{
    State state = body_state(model, body);
    Vec3 accel;
    if (!own_accel(model, body, time, &state, &accel)) return STATUS_CALLBACK_FAILED;
    *broken = !vzero(vsub(accel, model_body(model, body)->stillness.accel));
    return STATUS_OK;
}

double steps_until_rest(const Island *island)
{
    double since = -INFINITY;
    bool rested = true;
    for (int k = 0; k < island->bodies.count; k++) {
        since = greater(island_body(island, k)->stillness.since, since);
        rested &= island_body(island, k)->rested;
    }
    if (rested || since == island->end) return INFINITY;
    return greater(floor((since + STILL_TIME - island->end) / island->model->settings.dt), 0);
}
