#include "world/plan.h"

#include "dynamics/contact.h"
#include "dynamics/sleep.h"
#include "model/link.h"
#include "world/feelers.h"
#include "world/find_pairs.h"
#include "world/pair_test.h"
#include "world/probe.h"

// Boxes that overlap the one that a body sweeps through its window. A search costs about as much as fifty of them.
#define ROOMY 20
#define CROWDED 64

#define JOSTLED_WINDOW 0.02 // s

bool body_needs_steps(const World *world, int index)
{
    AppliedForce applied = applied_to(world_body(world, index));
    return body_is_bound(&world->model, index) ||
           (is_dynamic(&world->model, index) && applied.until > world->model.clock.time && !vzero(applied.torque));
}

void plan_record(World *world, int index)
{
    Body *body = world_body(world, index);
    double seconds = world->recording == NONE    ? greater(body->traits.trail, world->memory)
                     : world->recording == index ? INFINITY
                                                 : 0;
    if (seconds > 0 && body->traits.kind != KIND_STATIC)
        world_check(world, body_keep_trail(body) &&
                               trail_record(body->trail, &body->motion, world->model.clock.time, seconds));
}

typedef struct Room {
    const World *world;
    int body;
    bool taken;
} Room;

static bool is_obstacle(void *context, int other)
{
    const Room *room = context;
    return !room->taken && other != room->body && !is_sensed(room->world, room->body, other) &&
           may_meet(room->world, room->body, other);
}

static void take_room(void *context, UNUSED const Proximity *near)
{
    ((Room *)context)->taken = true;
}

/// Turns `state` to point along its velocity. False, with nothing changed, if that would put it into something.
static bool align(const World *world, int index, State *state)
{
    const Body *body = world_body(world, index);
    State aligned = {state->pos, aligned_with(state->rot, state->vel), state->vel};
    Room room = {world, index};
    bool jumps = vdistance(rotate(aligned.rot, vec(1, 0, 0)), rotate(state->rot, vec(1, 0, 0))) > 1e-9;
    if (jumps && body->collider.shape.kind != SHAPE_SPHERE)
        probe_world(world,
                    &(Probe){&body->collider.shape, aligned, pair_slop(body, body), is_obstacle, take_room, &room});
    if (!room.taken) *state = aligned;
    return !room.taken;
}

/// Starts a new turn, a new piece or both, from the body's present state.
static Status fly(World *world, int index, bool new_turn, bool new_piece)
{
    Body *body = world_body(world, index);
    double now = world->model.clock.time;
    State state = body_state(&world->model, index);
    Turn *turn = &body->motion.turn;
    bool aligns = body_aligns(body), aligned = aligns && align(world, index, &state);
    if (aligned && !body->tumble && !(body->tumble = malloc(sizeof(Tumble)))) return STATUS_NO_MEMORY;
    new_turn |= aligns;
    if (new_turn && (world->model.settings.planar || vzero(state.spin) || is_isotropic(&body->inertia))) {
        turn_slowing(turn, now, state.rot, state.spin, spin_damping_of(body));
    } else if (new_turn) {
        if (!body->tumble && !(body->tumble = malloc(sizeof(Tumble)))) return STATUS_NO_MEMORY;
        turn_freely(turn, body->tumble, &body->inertia, now, state.rot, state.spin, spin_damping_of(body));
    }

    if (aligns && !aligned)
        turn->span = lesser(turn->span, after(now, now + world->model.settings.dt) - now); // to try again
    // Thrust and lift follow the rotation, so their piece ends with the turn.
    const Traits *traits = &body->traits;
    bool coupled = traits->thrust_function || !vzero(traits->thrust) || traits->projectile.lift != 0 ||
                   traits->projectile.curves[COEFFICIENT_DRAG] || traits->projectile.curves[COEFFICIENT_LIFT];
    if (!new_piece && !coupled && !aligned) return STATUS_OK;
    double longest = coupled ? turn->start + turn->span - now : INFINITY;
    if (applied_to(body).until > now) longest = lesser(longest, applied_to(body).until - now);
    if (isfinite(longest))
        body->step_control.next =
            body->step_control.next > 0 ? lesser(body->step_control.next, longest) : lesser(longest, 0.1);
    Pull pull = {&world->model, index, turn, aligned};
    ForceModel forces = body_force_model(&pull, state.spin);
    Piece piece;
    Status status = force_model_piece(&forces, &body->step_control, now, state.pos, state.vel, &piece);
    piece.span = lesser(piece.span, longest);
    if (status == STATUS_OK) body->motion.piece = piece;
    if (status == STATUS_OK && aligned) turn_along(turn, body->tumble, &piece, state.rot);
    return status;
}

void plan_apex(World *world, int index)
{
    Body *body = world_body(world, index);
    if (!((world->model.watch | body->watch) & 1U << EVENT_APEX) || body->apex_stamp == body->stamp || !body->alive ||
        body->regime != REGIME_FREE || body->traits.kind != KIND_DYNAMIC || isinf(body->window_end))
        return;
    body->apex_stamp = body->stamp;
    const Piece *piece = &body->motion.piece;
    Vec3 up = vunit_or(vneg(world->model.settings.medium.gravity), VEC_UP);
    double t = piece_peak(piece, up, world->model.clock.time - piece->start, body->window_end - piece->start);
    // A peak within rounding of the start is a body let go, not one that rose.
    if (isfinite(t) && (t > 1e-9 || piece->start > body->last_event))
        world_schedule(world, JOB_APEX, piece->start + t, index, index, 0);
}

void plan_renewal(World *world, int index)
{
    const Body *body = world_body(world, index);
    if (body->alive && body->regime == REGIME_FREE && !body->traits.is_feeler && isfinite(body->window_end))
        world_schedule(world, JOB_RENEW, body->window_end, index, index, 0);
}

void plan_expect_impact(Body *body, double seconds)
{
    body->window = lesser(body->window, greater(2 * seconds, JOSTLED_WINDOW));
}

/// Chooses how far ahead to look, and looks. The window shrinks in a crowd and grows in the open.
static void open_window(World *world, int index)
{
    Body *body = world_body(world, index);
    const Piece *piece = &body->motion.piece;
    double now = world->model.clock.time, speed = vlength(piece_slope(piece, now - piece->start));
    bool at_rest = piece->degree == 2 && vzero(piece->c[1]) && vzero(piece->c[2]);
    body->regime = REGIME_FREE;
    body->stamp++;
    body->window_end = lesser(piece->start + piece->span, body->motion.turn.start + body->motion.turn.span);
    if (!at_rest) body->window_end = lesser(body->window_end, now + greater(body->window, 1e-12 * now));
    body->window_end = after(now, body->window_end);

    Outlook outlook = find_pairs(world, index);
    int neighbours = outlook.neighbours;
    if (neighbours <= ROOMY)
        body->window = lesser(2 * body->window, 64);
    else if (neighbours > CROWDED && speed * body->window > 8 * body->collider.shape.bounding_radius)
        body->window /= 2;
    else if (neighbours > CROWDED)
        body->window = lesser(body->window, 0.1);
    if (!outlook.lands) plan_renewal(world, index);
    plan_apex(world, index);
}

Status plan_body(World *world, int index)
{
    if (world_body(world, index)->traits.is_feeler) {
        feeler_plan(world, index);
        return STATUS_OK;
    }
    if (body_needs_steps(world, index)) {
        find_pairs(world, index);
        world_schedule(world, JOB_STEP, world->model.clock.time, index, index, 0);
        return STATUS_OK;
    }
    Status status = is_dynamic(&world->model, index) ? fly(world, index, true, true) : STATUS_OK;
    if (status != STATUS_OK) return status;
    world_body(world, index)->rested = false;
    world_body(world, index)->surplus = 0;
    plan_record(world, index);
    open_window(world, index);
    return STATUS_OK;
}

Status plan_renew(World *world, int index)
{
    const Motion *motion = &world_body(world, index)->motion;
    double now = world->model.clock.time;
    bool new_turn = now >= motion->turn.start + motion->turn.span,
         new_piece = now >= motion->piece.start + motion->piece.span;
    if (new_turn || new_piece) {
        Status status = fly(world, index, new_turn, new_piece);
        if (status != STATUS_OK) {
            body_hold(world, index);
            return status;
        }
        plan_record(world, index);
    }
    open_window(world, index);
    return STATUS_OK;
}

Status plan_poll(World *world, int index)
{
    double next = after(world->model.clock.time, next_grid_time(&world->model));
    bool broken = true;
    Status status = sleep_is_broken(&world->model, index, next, &broken);
    if (broken)
        body_hold(world, index);
    else
        world_schedule(world, JOB_POLL, next, index, index, 0);
    return status;
}
