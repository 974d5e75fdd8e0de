#include "dynamics/reshaping.h"
#include "model/cadence.h"
#include "model/link.h"
#include "world/feelers.h"
#include "world/overlaps.h"
#include "world/plan.h"
#include "world/sticking.h"

#include <float.h>
#include <string.h>

#define RING_TUBE 0.01   // m
#define NUDGE 0.5        // of the inner radius
#define FIRST_WINDOW 0.5 // s: after a script has changed a body, which it may soon do again
#define HELD_WINDOW 2.0  // s: the most after anything else has

BodyDef default_body(ShapeKind kind)
{
    const ShapeType *type = shape_types[kind];
    Projectile projectile = default_projectile();
    if (type->default_radius > 0) projectile.radius = type->default_radius;
    return (BodyDef){
        .collider = {.shape = {.kind = kind, .size = {1, 1, 1}, .length = kind == SHAPE_RING ? RING_TUBE : 1},
                     .material = {.bounce = -1, .friction = -1}},
        .traits = {.kind = type->always_static || !type->inertia ? KIND_STATIC : KIND_DYNAMIC,
                   .projectile = projectile,
                   .gravity_scale = 1,
                   .trail = USUAL_TRAIL},
        .state = {.rot = QUAT_IDENTITY},
    };
}

/// Makes `state` the body's, less whatever its kind or a planar world rules out.
static void set_state(World *world, Body *body, State state)
{
    if (body->traits.kind == KIND_STATIC) state.vel = state.spin = VEC_ZERO;
    if (body->traits.fixed_rotation) state.spin = VEC_ZERO;
    if (world->model.settings.planar) state.vel.z = state.spin.x = state.spin.y = 0;
    motion_coast(&body->motion, world->model.clock.time, &state);
}

void body_sync(World *world, int index)
{
    Body *body = world_body(world, index);
    body->disturbed |= body->regime != REGIME_STEPPED || body->window_end != world->model.clock.time;
    set_state(world, body, motion_state(&body->motion, world->model.clock.time));
    body->regime = REGIME_HELD;
    body->window_end = world->model.clock.time;
    body->stamp++;
}

void body_hold(World *world, int index)
{
    Body *body = world_body(world, index);
    if (body->regime == REGIME_ATTACHED) return;
    bool was_held = body->regime == REGIME_HELD && body->listed && body->unpaired && body->traits.kind == KIND_DYNAMIC;
    body_sync(world, index);
    neighbour_list_end(&world->broad.neighbours, &body->neighbours);
    const Layer *moving = &world->broad.layers[LAYER_MOVING];
    for (int i = 0; body->collider.shape.kind == SHAPE_GROUND && i < moving->bodies.count; i++)
        plan_renewal(world, moving->bodies.items[i]);
    body->disturbed = body->unpaired = true;
    if (!was_held) // else a deck would go through its links for each crate that lands on it
        FOR_EACH_LINK (link, &world->model, index)
            if (link->kind == LINK_CONTACT) link->contact.stale = true;
    body->stillness = (Stillness){world->model.clock.time};
    body->skips = 0;
    body->window = lesser(body->window, HELD_WINDOW);
    if (!body->listed) body->listed = world_check(world, array_push(&world->unplanned, index));
}

void body_hold_for_change(World *world, int index)
{
    body_hold(world, index);
    cadence_note(world_body(world, index), world->model.clock.time);
}

/// For a change that a script makes: whatever leans on the body must notice too.
static void disturb(World *world, int index)
{
    body_hold_for_change(world, index);
    world_body(world, index)->last_event = world->model.clock.time;
    world_body(world, index)->jarred = false;
    world_body(world, index)->window = lesser(world_body(world, index)->window, FIRST_WINDOW);
    FOR_EACH_LINK (link, &world->model, index) {
        int other = link_other(link, index);
        if (link->kind != LINK_OVERLAP && is_dynamic(&world->model, other)) body_hold_for_change(world, other);
        if (link->kind == LINK_CONTACT) link->contact.aged = true;
    }
}

/// Ends a script's change. A static body is planned now, rather than in every prediction and outside every ray's tree.
static void plan_if_static(World *world, int index)
{
    Body *body = world_body(world, index);
    if (body->traits.kind != KIND_STATIC || body->regime != REGIME_HELD) return;
    plan_body(world, index);
    if (world->unplanned.count > world->planned && world->unplanned.items[world->unplanned.count - 1] == index) {
        world->unplanned.count--;
        body->listed = false;
    }
}

/// Removes the body's links of the kinds whose bits are set.
static void unlink_body(World *world, int index, unsigned kinds)
{
    for (int id = world_body(world, index)->first_link; id != NONE;) {
        const Link *link = model_link(&world->model, id);
        int next = link_next(link, index);
        if (kinds & 1U << link->kind) link_remove(&world->model, id);
        id = next;
    }
}

static void leave_broad_phase(World *world, int index)
{
    const Body *body = world_body(world, index);
    tree_remove(&world->broad.layers[body->layer].tree, body->proxy);
    for (int i = 0; i < world->grounds.count; i++)
        if (world->grounds.items[i] == index) world->grounds.items[i] = world->grounds.items[--world->grounds.count];
}

static Inertia inertia_of(const Shape *shape, const Traits *traits)
{
    if (traits->fixed_rotation) return (Inertia){{UNTURNING, UNTURNING, UNTURNING}, QUAT_IDENTITY};
    return shape_inertia(shape);
}

static void set_surface(World *world, Body *body, const Surface *surface)
{
    free(body->surface);
    body->surface = surface_is_plain(surface) ? NULL : malloc(sizeof *surface);
    if (!surface_is_plain(surface) && world_check(world, body->surface)) *body->surface = *surface;
}

int body_create(World *world, const BodyDef *def)
{
    if (world->free_body == NONE && world->model.bodies.count >= 1 << BODY_BITS) return NONE;
    if (!array_reserve(&world->unplanned, world->unplanned.count + 1)) return NONE;
    if (!layer_reserve(&world->broad.layers[layer_for(def->traits.kind)])) return NONE;
    if (def->collider.shape.kind == SHAPE_GROUND && !array_reserve(&world->grounds, world->grounds.count + 1))
        return NONE;
    int index = world->free_body;
    if (index == NONE) {
        if (!array_reserve_huge(&world->model.bodies, world->model.bodies.count + 1)) return NONE;
        index = world->model.bodies.count++;
        world->model.bodies.items[index] = (Body){.first_link = NONE};
    }
    Body *body = world_body(world, index);
    world->free_body = body->first_link;
    *body = (Body){.alive = true,
                   .listed = body->listed,
                   .generation = ++world->model.generations,
                   .stamp = body->stamp,
                   .first_link = NONE,
                   .window = FIRST_WINDOW,
                   .launched = world->model.clock.time,
                   .collider = def->collider,
                   .inertia = inertia_of(&def->collider.shape, &def->traits),
                   .traits = def->traits,
                   .parent = NONE};
    if (def->collider.shape.kind == SHAPE_GROUND) world->grounds.items[world->grounds.count++] = index;
    set_surface(world, body, &def->surface);
    proxy_create(&world->broad, &world->model, index);
    set_state(world, body, def->state);
    disturb(world, index);
    plan_if_static(world, index);
    return index;
}

void body_end_overlaps(World *world, int index)
{
    overlaps_hand_over(world, feeler_of(world, index), NONE, false);
}

void body_remove(World *world, int index)
{
    for (int i = 0; world->attached > 0 && i < world->model.bodies.count; i++)
        if (world_body(world, i)->alive && world_body(world, i)->parent == index) body_detach(world, i);
    body_detach(world, index);
    disturb(world, index);
    unlink_body(world, index, ~0U);
    leave_broad_phase(world, index);
    proxy_remove(&world->broad, &world->model, index);
    Body *body = world_body(world, index);
    body_free(body);
    body->alive = false;
    body->generation = 0;
    body->first_link = world->free_body;
    world->free_body = index;
}

static void seat(World *world, Body *body, const State *state)
{
    State parent = body_state(&world->model, body->parent);
    State place = {.pos = unrotate(parent.rot, vsub(state->pos, parent.pos)),
                   .rot = quat_unit(quat_mul(quat_inverse(parent.rot), state->rot))};
    motion_coast(&body->motion, world->model.clock.time, &place);
}

void body_set_velocity(World *world, int index, const State *state)
{
    body_detach(world, index);
    State now = body_state(&world->model, index);
    bool stays = vzero(now.vel) && vzero(now.spin) && vzero(state->vel) && vzero(state->spin);
    if (stays && !is_dynamic(&world->model, index)) return; // so what lies on it may sleep
    disturb(world, index);
    world_body(world, index)->launched = world->model.clock.time;
    set_state(world, world_body(world, index), (State){now.pos, now.rot, state->vel, state->spin});
    plan_if_static(world, index);
}

/// True for so slight a move that the body's contacts are worth keeping: a load on it would sag while its forces were
/// found again.
static bool is_nudge(const Body *body, const State *from, const State *to)
{
    const Shape *shape = &body->collider.shape;
    double turn = vlength(quat_to_turn(quat_mul(to->rot, quat_inverse(from->rot))));
    return vdistance(from->pos, to->pos) + turn * shape->bounding_radius <= NUDGE * shape->inner_radius;
}

void body_place(World *world, int index, const State *state)
{
    Body *body = world_body(world, index);
    disturb(world, index);
    State now = body_state(&world->model, index);
    if (!is_nudge(body, &now, state)) unlink_body(world, index, 1U << LINK_CONTACT);
    body->rested = false;
    if (!vzero(vsub(state->pos, now.pos))) {
        body_drop_trail(body);
        body->launched = world->model.clock.time;
        body->flung = false;
    }
    set_state(world, body, (State){state->pos, state->rot, now.vel, now.spin});
    plan_if_static(world, index);
}

void body_set_pose(World *world, int index, const State *state)
{
    Body *body = world_body(world, index);
    if (body->parent != NONE) {
        seat(world, body, state);
        feelers_review(world, index);
        return;
    }
    joints_unstick(world, index);
    if (body->joint_count > 0) joints_take_along(world, index, state);
    body_place(world, index, state);
}

static bool same_filter(const Filter *a, const Filter *b)
{
    return a->sensor == b->sensor && a->tag == b->tag && memcmp(a->ignored, b->ignored, sizeof a->ignored) == 0;
}

/// Moves a body's centre to its centre of mass, and leaves its shape, its joints and its riders where they are.
static void recentre(World *world, int index)
{
    Body *body = world_body(world, index);
    Shape shape = body->collider.shape;
    shape_retain(&shape);
    Vec3 centre = shape_centre(&shape);
    if (!world_check(world, shape.mesh)) return;
    bool attached = body->parent != NONE;
    State state = motion_state(&body->motion, world->model.clock.time);
    Vec3 arm = rotate(state.rot, centre);
    motion_coast(&body->motion, world->model.clock.time,
                 &(State){vadd(state.pos, arm), state.rot,
                          attached ? VEC_ZERO : vadd(state.vel, vcross(state.spin, arm)), state.spin});
    body_drop_trail(body);
    FOR_EACH_LINK (link, &world->model, index) {
        Vec3 *anchor = &link->joint.anchors[link->bodies[0] != index];
        if (link->kind == LINK_JOINT) *anchor = vsub(*anchor, centre);
    }
    for (int i = 0; world->attached > 0 && i < world->model.bodies.count; i++) {
        Vec3 *place = world_body(world, i)->motion.piece.c;
        if (world_body(world, i)->alive && world_body(world, i)->parent == index) *place = vsub(*place, centre);
    }
    body_set_shape(world, index, &shape);
    feelers_review(world, index);
}

void body_set_traits(World *world, int index, const BodyDef *def)
{
    Body *body = world_body(world, index);
    disturb(world, index);
    bool freed = def->traits.kind == KIND_DYNAMIC && body->traits.kind != KIND_DYNAMIC;
    bool rekinded = def->traits.kind != body->traits.kind;
    bool refiltered = !same_filter(&def->collider.filter, &body->collider.filter) ||
                      !vzero(vsub(def->surface.one_way, surface_of(body).one_way));
    if (surface_of(body).sticky && !def->surface.sticky) {
        joints_unstick(world, index);
        if (body->traits.kind != KIND_DYNAMIC) joints_release(world, index);
    }
    if (def->traits.fixed_rotation != body->traits.fixed_rotation)
        body->inertia = inertia_of(&body->collider.shape, &def->traits);
    body->traits = def->traits;
    body->collider.material = def->collider.material;
    body->collider.filter = def->collider.filter;
    set_surface(world, body, &def->surface);
    body->step_control = (StepControl){0};
    if (def->traits.trail == 0) body_drop_trail(body);
    LayerKind layer = layer_for(def->traits.kind);
    if (layer != body->layer && world_check(world, layer_reserve(&world->broad.layers[layer]))) {
        proxy_remove(&world->broad, &world->model, index);
        proxy_create(&world->broad, &world->model, index);
    }
    body_hold(world, index);
    if (refiltered) unlink_body(world, index, 1U << LINK_CONTACT);
    if (rekinded && !freed) contacts_reshape(&world->model, index);
    if (refiltered || rekinded) {
        overlaps_hand_over(world, index, index, false);
        if (body->parent != NONE) feelers_review(world, index);
    }
    if (freed && shape_types[def->collider.shape.kind]->centre) recentre(world, index);
    plan_if_static(world, index);
}

void body_set_shape(World *world, int index, const Shape *shape)
{
    disturb(world, index);
    shape_release(&world_body(world, index)->collider.shape);
    world_body(world, index)->collider.shape = *shape;
    world_body(world, index)->inertia = inertia_of(shape, &world_body(world, index)->traits);
    contacts_reshape(&world->model, index);
    joints_drop_loose(world, index);
    overlaps_hand_over(world, index, index, true);
    if (world_body(world, index)->parent != NONE) feelers_review(world, index);
    plan_if_static(world, index);
}

Vec3 launched_spin(const Body *body, const State *state)
{
    Spinning spinning = surface_of(body).spinning;
    return spins_at_launch(&spinning) ? launch_spin(&spinning, state->vel) : state->spin;
}

void body_launch(World *world, int index, Vec3 vel, const Vec3 *spin)
{
    State state = body_state(&world->model, index);
    state.vel = vel;
    state.spin = spin ? *spin : launched_spin(world_body(world, index), &state);
    joints_unstick(world, index);
    body_set_velocity(world, index, &state);
}

static Vec3 spin_from(const World *world, const Body *body, Quat rot, Vec3 angular_impulse)
{
    Vec3 per_kg = vdiv(angular_impulse, body->traits.projectile.mass);
    if (!world->model.settings.planar) return apply_inverse_inertia(&body->inertia, rot, per_kg);
    return vec(0, 0, per_kg.z / apply_inertia(&body->inertia, rot, vec(0, 0, 1)).z);
}

void body_apply_impulse(World *world, int index, Vec3 impulse, Vec3 at)
{
    const Body *body = world_body(world, index);
    State state = body_state(&world->model, index);
    state.vel = vadd(state.vel, vdiv(impulse, body->traits.projectile.mass));
    state.spin = vadd(state.spin, spin_from(world, body, state.rot, vcross(vsub(at, state.pos), impulse)));
    body_set_velocity(world, index, &state);
}

void body_apply_force(World *world, int index, Vec3 force, Vec3 at)
{
    body_detach(world, index);
    body_hold_for_change(world, index);
    Body *body = world_body(world, index);
    if (!body->applied) body->applied = calloc(1, sizeof *body->applied);
    if (!world_check(world, body->applied)) return;
    // What is left of an earlier force is spread over the new dt, so its impulse stays the same.
    AppliedForce *applied = body->applied;
    double until = clock_add(world->model.clock, world->model.settings.dt).time, grid = next_grid_time(&world->model);
    if (fabs(until - grid) <= 4 * DBL_EPSILON * grid) until = grid; // or rounding would be given a step of its own
    double left =
        applied->until == until ? 1 : greater(0, applied->until - world->model.clock.time) / world->model.settings.dt;
    Vec3 torque = vcross(vsub(at, body_state(&world->model, index).pos), force);
    *applied = (AppliedForce){vmadd(force, applied->force, left), vmadd(torque, applied->torque, left), until};
}

void body_attach(World *world, int index, int parent)
{
    body_detach(world, index);
    disturb(world, index);
    unlink_body(world, index, 1U << LINK_CONTACT | 1U << LINK_JOINT);
    if (!world_body(world, index)->collider.filter.sensor) body_end_overlaps(world, index);
    leave_broad_phase(world, index);
    Body *body = world_body(world, index);
    State state = body_state(&world->model, index);
    body->parent = parent;
    body->regime = REGIME_ATTACHED;
    world->attached++;
    body_drop_trail(body);
    seat(world, body, &state);
    feelers_review(world, index);
}

void body_detach(World *world, int index)
{
    Body *body = world_body(world, index);
    if (body->parent == NONE) return;
    set_state(world, body, body_state(&world->model, index));
    body->parent = NONE;
    body->regime = REGIME_HELD;
    body->launched = world->model.clock.time;
    world->attached--;
    disturb(world, index);
    feelers_review(world, index);
    plan_if_static(world, index);
}
