#include "dynamics/island.h"
#include "world/plan.h"

#include <string.h>

#define FIRST_WINDOW 0.5 // s

BodyDef default_body(ShapeKind kind)
{
    bool fixed = kind == SHAPE_GROUND || kind == SHAPE_RING || kind == SHAPE_TERRAIN;
    return (BodyDef){
        .shape = {.kind = kind, .size = {1, 1, 1}, .length = 1, .tube = 0.01},
        .traits = {.kind = fixed ? KIND_STATIC : KIND_DYNAMIC,
                   .projectile = default_projectile(),
                   .bounce = -1,
                   .friction = -1,
                   .gravity_scale = 1,
                   .trail = 20},
        .state = {.rot = QUAT_IDENTITY},
    };
}

/// Makes `state` the body's, less whatever its kind or a planar world rules out.
static void set_state(World *world, Body *body, State state)
{
    if (body->traits.kind == KIND_STATIC) state.vel = state.spin = VEC_ZERO;
    if (world->settings.planar) state.vel.z = state.spin.x = state.spin.y = 0;
    motion_coast(&body->motion, world->clock.time, &state);
}

void body_sync(World *world, int index)
{
    Body *body = world_body(world, index);
    if (body->calm) island_vacate(world, body->calm - 1);
    body->disturbed |= body->regime != REGIME_STEPPED || body->window_end != world->clock.time;
    set_state(world, body, motion_state(&body->motion, world->clock.time));
    body->regime = REGIME_HELD;
    body->window_end = world->clock.time;
    body->stamp++;
}

void body_hold(World *world, int index)
{
    Body *body = world_body(world, index);
    if (body->regime == REGIME_ATTACHED) return;
    body_sync(world, index);
    for (int i = 0; body->shape.kind == SHAPE_GROUND && i < world->bodies.count; i++) plan_renewal(world, i);
    body->disturbed = body->unpaired = true;
    body->still_since = world->clock.time;
    body->skips = 0;
    body->window = lesser(body->window, FIRST_WINDOW);
    if (!body->listed) body->listed = world_check(world, array_push(&world->unplanned, index));
}

/// For a change that a script makes: whatever leans on the body must notice too.
static void disturb(World *world, int index)
{
    body_hold(world, index);
    world_body(world, index)->last_event = world->clock.time;
    FOR_EACH_LINK (link, world, index) {
        int other = link_other(link, index);
        if (link->kind != LINK_OVERLAP && is_dynamic(world, other)) body_hold(world, other);
        if (link->kind == LINK_CONTACT) link->contact.aged = true;
    }
}

/// Removes the body's links of the kinds whose bits are set.
static void unlink_body(World *world, int index, unsigned kinds)
{
    for (int id = world_body(world, index)->first_link; id != NONE;) {
        const Link *link = world_link(world, id);
        int next = link_next(link, index);
        if (kinds & 1U << link->kind) link_remove(world, id);
        id = next;
    }
}

static void leave_broad_phase(World *world, int index)
{
    tree_remove(&world->tree, index);
    for (int i = 0; i < world->grounds.count; i++)
        if (world->grounds.items[i] == index) world->grounds.items[i] = world->grounds.items[--world->grounds.count];
}

int body_create(World *world, const BodyDef *def)
{
    if (!array_reserve(&world->unplanned, world->unplanned.count + 1)) return NONE;
    if (def->shape.kind == SHAPE_GROUND && !array_reserve(&world->grounds, world->grounds.count + 1)) return NONE;
    int index = world->free_body;
    if (index == NONE) {
        if (!array_resize(&world->tracks, world->bodies.count + 1) ||
            !array_push(&world->bodies, (Body){.first_link = NONE}))
            return NONE;
        index = world->bodies.count - 1;
    }
    Body *body = world_body(world, index);
    world->free_body = body->first_link;
    *body = (Body){.alive = true,
                   .listed = body->listed,
                   .generation = ++world->generations,
                   .stamp = body->stamp,
                   .first_link = NONE,
                   .window = FIRST_WINDOW,
                   .launched = world->clock.time,
                   .shape = def->shape,
                   .traits = def->traits,
                   .parent = NONE};
    if (def->shape.kind == SHAPE_GROUND) world->grounds.items[world->grounds.count++] = index;
    set_state(world, body, def->state);
    disturb(world, index);
    if (def->traits.kind == KIND_STATIC) plan_body(world, index); // now, rather than in every prediction
    return index;
}

void body_free(Body *body)
{
    shape_release(&body->shape);
    trail_free(&body->trail);
    free(body->tumble);
    body->tumble = NULL;
}

bool body_own(Body *copy)
{
    shape_retain(&copy->shape);
    copy->trail = (Trail){0};
    copy->tumble = NULL;
    if (copy->motion.turn.kind != TURN_TUMBLE) return true;
    copy->tumble = malloc(sizeof(Tumble));
    if (copy->tumble) *copy->tumble = *copy->motion.turn.tumble;
    copy->motion.turn.tumble = copy->tumble;
    return copy->tumble;
}

void body_remove(World *world, int index)
{
    for (int i = 0; world->attached > 0 && i < world->bodies.count; i++)
        if (world_body(world, i)->alive && world_body(world, i)->parent == index) body_detach(world, i);
    body_detach(world, index);
    disturb(world, index);
    unlink_body(world, index, ~0U);
    leave_broad_phase(world, index);
    Body *body = world_body(world, index);
    body_free(body);
    body->alive = false;
    body->generation = 0;
    body->first_link = world->free_body;
    world->free_body = index;
}

static State compose(const State *parent, Vec3 place, Quat turn)
{
    Vec3 arm = rotate(parent->rot, place);
    return (State){vadd(parent->pos, arm), quat_mul(parent->rot, turn), vadd(parent->vel, vcross(parent->spin, arm)),
                   parent->spin};
}

State body_state(const World *world, int index)
{
    const Body *body = world_body(world, index);
    if (body->parent == NONE) return motion_state(&body->motion, world->clock.time);
    Vec3 place = VEC_ZERO;
    Quat turn = QUAT_IDENTITY;
    for (; body->parent != NONE; body = world_body(world, body->parent)) {
        place = vadd(body->motion.piece.c[0], rotate(body->motion.turn.rot, place));
        turn = quat_mul(body->motion.turn.rot, turn);
    }
    State root = motion_state(&body->motion, world->clock.time);
    return compose(&root, place, turn);
}

static void seat(World *world, Body *body, const State *state)
{
    State parent = body_state(world, body->parent);
    State place = {.pos = unrotate(parent.rot, vsub(state->pos, parent.pos)),
                   .rot = quat_unit(quat_mul(quat_inverse(parent.rot), state->rot))};
    motion_coast(&body->motion, world->clock.time, &place);
}

void body_set_velocity(World *world, int index, const State *state)
{
    body_detach(world, index);
    disturb(world, index);
    State now = body_state(world, index);
    world_body(world, index)->launched = world->clock.time;
    set_state(world, world_body(world, index), (State){now.pos, now.rot, state->vel, state->spin});
}

void body_set_pose(World *world, int index, const State *state)
{
    Body *body = world_body(world, index);
    if (body->parent != NONE) {
        seat(world, body, state);
        return;
    }
    disturb(world, index);
    unlink_body(world, index, 1U << LINK_CONTACT);
    State now = body_state(world, index);
    if (!vzero(vsub(state->pos, now.pos))) {
        trail_clear(&body->trail);
        body->launched = world->clock.time;
    }
    set_state(world, body, (State){state->pos, state->rot, now.vel, now.spin});
}

void body_set_traits(World *world, int index, const Traits *traits)
{
    Body *body = world_body(world, index);
    disturb(world, index);
    const Traits *old = &body->traits;
    if (traits->kind != old->kind || traits->sensor != old->sensor || traits->tag != old->tag ||
        memcmp(traits->ignored, old->ignored, sizeof old->ignored) != 0)
        unlink_body(world, index, 1U << LINK_CONTACT | 1U << LINK_OVERLAP);
    body->traits = *traits;
    body->step_control = (StepControl){0};
    if (traits->trail == 0) trail_clear(&body->trail);
    body_hold(world, index);
}

void body_set_shape(World *world, int index, const Shape *shape)
{
    disturb(world, index);
    unlink_body(world, index, 1U << LINK_CONTACT);
    shape_release(&world_body(world, index)->shape);
    world_body(world, index)->shape = *shape;
}

void body_launch(World *world, int index, Vec3 vel)
{
    State state = body_state(world, index);
    state.vel = vel;
    body_set_velocity(world, index, &state);
}

static Vec3 spin_from(const World *world, const Body *body, Quat rot, Vec3 angular_impulse)
{
    Vec3 per_kg = vdiv(angular_impulse, body->traits.projectile.mass);
    if (!world->settings.planar) return apply_inverse_inertia(&body->shape, rot, per_kg);
    return vec(0, 0, per_kg.z / apply_inertia(&body->shape, rot, vec(0, 0, 1)).z);
}

void body_apply_impulse(World *world, int index, Vec3 impulse, Vec3 at)
{
    const Body *body = world_body(world, index);
    State state = body_state(world, index);
    state.vel = vadd(state.vel, vdiv(impulse, body->traits.projectile.mass));
    state.spin = vadd(state.spin, spin_from(world, body, state.rot, vcross(vsub(at, state.pos), impulse)));
    body_set_velocity(world, index, &state);
}

void body_apply_force(World *world, int index, Vec3 force, Vec3 at)
{
    body_detach(world, index);
    body_hold(world, index);
    // What is left of an earlier force is spread over the new dt, so its impulse stays the same.
    AppliedForce *applied = &world_body(world, index)->applied;
    double until = clock_add(world->clock, world->settings.dt).time;
    double left = applied->until == until ? 1 : greater(0, applied->until - world->clock.time) / world->settings.dt;
    Vec3 torque = vcross(vsub(at, body_state(world, index).pos), force);
    *applied = (AppliedForce){vmadd(force, applied->force, left), vmadd(torque, applied->torque, left), until};
}

bool body_rides_on(const World *world, int index, int ancestor)
{
    while (index != NONE && index != ancestor) index = world_body(world, index)->parent;
    return index == ancestor;
}

void body_attach(World *world, int index, int parent)
{
    body_detach(world, index);
    disturb(world, index);
    unlink_body(world, index, ~0U);
    leave_broad_phase(world, index);
    Body *body = world_body(world, index);
    State state = body_state(world, index);
    body->parent = parent;
    body->regime = REGIME_ATTACHED;
    world->attached++;
    trail_clear(&body->trail);
    seat(world, body, &state);
}

void body_detach(World *world, int index)
{
    Body *body = world_body(world, index);
    if (body->parent == NONE) return;
    set_state(world, body, body_state(world, index));
    body->parent = NONE;
    body->regime = REGIME_HELD;
    body->launched = world->clock.time;
    world->attached--;
    disturb(world, index);
}

Vec3 body_angular_momentum(const World *world, int index)
{
    const Body *body = world_body(world, index);
    State state = body_state(world, index);
    return vscale(apply_inertia(&body->shape, state.rot, state.spin), body->traits.projectile.mass);
}

double kinetic_energy(const Body *body, const State *state)
{
    return body->traits.projectile.mass *
           (vdot(state->vel, state->vel) + vdot(state->spin, apply_inertia(&body->shape, state->rot, state->spin))) / 2;
}

bool body_path(const World *world, int index, Path *path)
{
    const Body *body = world_body(world, index);
    double now = world->clock.time;
    if (!path_copy(path, &body->trail.path)) return false;
    if (path->entries.count == 0 || body->regime == REGIME_HELD) {
        State state = body_state(world, index);
        Piece piece;
        piece_quadratic(&piece, now, state.pos, state.vel, VEC_ZERO);
        if (!path_append(path, &piece)) return false;
    }
    path->start = (Clock){greater(path->entries.items[0].start, now - body->traits.trail), 0};
    path->end = now;
    return true;
}

int face_code(Quat rot, Vec3 normal)
{
    Vec3 own = unrotate(rot, normal);
    int best = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabs(vaxis(own, axis)) > fabs(vaxis(own, best)) + 1e-12) best = axis;
    return vaxis(own, best) < 0 ? -(best + 1) : best + 1;
}
