#include "dynamics/detour.h"

#include "dynamics/budget.h"
#include "dynamics/loads.h"
#include "dynamics/necks.h"
#include "dynamics/push_out.h"
#include "dynamics/rows.h"
#include "dynamics/step_motion.h"
#include "dynamics/update_contacts.h"
#include "dynamics/walls.h"

#define MOST_TURN 1.0 // rad
#define SQUIRT 3      // times the fastest move: a body that is wedged goes no faster
#define WEDGED 0.3    // of the smaller inner radius
#define IN_NECK 0.02  // the same, for a ball that may be in a neck
#define ITERATIONS 12

/// What body `k` would have done but for the impact: its mean velocities as `half`, and its `end`.
static StepState former_plan(const Island *island, int k)
{
    const Body *body = island_body(island, k);
    const Piece *piece = &body->motion.piece;
    double now = island->model->clock.time, seconds = island_seconds(island);
    State state = motion_state(&body->motion, now);
    StepState plan = {state, state, state};
    if (body->regime == REGIME_STEPPED && body->window_end > now) {
        plan.end = motion_state(&body->motion, island->end);
        plan.half.spin = body->motion.turn.rate;
    } else {
        Vec3 accel = body->regime == REGIME_FREE ? piece_acceleration(piece, now - piece->start) : VEC_ZERO;
        plan.end.vel = vmadd(state.vel, accel, seconds);
        plan.end.pos = vmadd(state.pos, vmadd(state.vel, accel, seconds / 2), seconds);
    }
    plan.half.vel = vdiv(vsub(plan.end.pos, state.pos), seconds);
    return plan;
}

static void finish(Island *island, int k)
{
    StepState *step = &island->states.items[k], plan = former_plan(island, k);
    Body *body = island_body(island, k);
    step->end.vel = vadd(plan.end.vel, vsub(step->start.vel, plan.start.vel));
    step->end.spin = is_isotropic(&body->inertia) ? step->start.spin
                                                  : rotate(step->end.rot, unrotate(step->start.rot, step->start.spin));
    step->accel = vscale(island->model->settings.medium.gravity, body->traits.gravity_scale);
    body->surplus += kinetic_energy(body, &step->end) - kinetic_energy(body, &plan.end) -
                     (kinetic_energy(body, &step->start) - kinetic_energy(body, &plan.start)) -
                     body->traits.projectile.mass * vdot(step->accel, vsub(step->end.pos, plan.end.pos));
    Piece *piece = &body->motion.piece;
    Vec3 bow = body->regime == REGIME_STEPPED ? piece->c[5] : VEC_ZERO; // its partners' velocities keep theirs
    step_set_motion(island, k);
    piece->c[4] = vmadd(piece->c[4], bow, -island_seconds(island));
    piece->c[5] = bow;
    body->stillness.since = island->end;
    body->rested = false;
    budget_make_busy(island->model, body);
}

/// In m/s: of any point of the bodies or of what they lean on, were nothing in the way.
static double fastest_move(const Island *island)
{
    double fastest = 0;
    for (const StepState *step = island->states.items; step < island->states.items + island->states.count; step++)
        if (step->body != NONE)
            fastest =
                greater(top_speed(model_body(island->model, step->body), step->half.vel, step->half.spin), fastest);
    return fastest;
}

static Vec3 turn_of(const StepState *step)
{
    return quat_to_turn(quat_mul(step->end.rot, quat_inverse(step->start.rot)));
}

/// How far a body's move, with that `turn`, carries its material at `place`, to first order.
static Vec3 travel_at(const StepState *step, Vec3 turn, Vec3 place)
{
    return vadd(vsub(step->end.pos, step->start.pos), vcross(turn, vsub(place, step->start.pos)));
}

/// True if the moves take some pair deeper into each other than a step would leave them.
static bool is_wedged(const Island *island)
{
    for (int k = 0; k < island->ties.count; k++) {
        if (island->ties.items[k].is_joint) continue;
        const Contact *contact = &island_link(island, k)->contact;
        const StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
        Vec3 turn_a = turn_of(a), turn_b = turn_of(b);
        bool is_tight = may_meet_in_neck(model_body(island->model, a->body), model_body(island->model, b->body));
        double most = (is_tight ? IN_NECK : WEDGED) * contact->size;
        for (int i = 0; i < contact->manifold.count; i++) {
            const ManifoldPoint *gap = &contact->manifold.points[i];
            Vec3 closing = vsub(travel_at(a, turn_a, gap->point), travel_at(b, turn_b, gap->point));
            if (vdot(gap->normal, closing) - greater(gap->distance, 0) > most) return true;
        }
    }
    return false;
}

bool detour(Island *island)
{
    double seconds = island_seconds(island);
    refresh_contacts(island, true);
    for (int k = 0; k < island->bodies.count; k++) {
        StepState *step = &island->states.items[k], plan = former_plan(island, k);
        step->half.vel = vadd(plan.half.vel, vsub(step->start.vel, plan.start.vel));
        step->half.spin = vadd(plan.half.spin, vsub(step->start.spin, plan.start.spin));
    }
    island->speed = greater(island->speed, fastest_move(island));
    double fastest = SQUIRT * fastest_move(island);
    if (!rows_build(island, FOR_DETOUR)) return false;
    solver_solve(&island->solver, (Effort){1e-3 * island->speed, ITERATIONS});
    if (!island_check(island, !island->solver.failed)) return false;
    rows_take_velocities(island, AT_HALF);
    for (int k = 0; k < island->bodies.count; k++) {
        StepState *step = &island->states.items[k];
        double turn =
            island_body(island, k)->collider.shape.kind == SHAPE_SPHERE ? 0 : vlength(step->half.spin) * seconds;
        double share = turn > MOST_TURN ? MOST_TURN / turn : 1; // straight rows say nothing of a longer turn
        share = lesser(fastest / vlength(step->half.vel), share);
        step->rate = vscale(step->half.spin, share);
        step->end.pos = vmadd(step->start.pos, step->half.vel, share * seconds);
        step->end.rot = quat_unit(quat_mul(quat_from_turn(vscale(step->rate, seconds)), step->start.rot));
    }
    loads_weigh(island);
    close_joints(island);
    stop_at_walls(island);
    if (is_wedged(island) || has_open_joint(island)) return false;
    for (int k = 0; k < island->bodies.count; k++) finish(island, k);
    for (int k = 0; k < island->ties.count; k++)
        if (island_link(island, k)->kind == LINK_CONTACT) island_link(island, k)->contact.stale = true;
    profile_count(island->profile, TALLY_DETOURS, island->bodies.count);
    return true;
}
