#include "world/predict.h"

#include "flight/fly.h"
#include "model/link.h"
#include "world/body.h"
#include "world/sticking.h"

static Status follow(World *copy, const Throw *throw, WorldEvents *hits)
{
    Clock until = clock_add(copy->model.clock, throw->duration);
    for (Stop stop = STOP_PAUSED; stop != STOP_ARRIVED && (throw->hits == 0 || hits->count < throw->hits);) {
        WorldEvent event;
        Status status = world_advance(copy, until, &stop, &event);
        if (status != STATUS_OK) return status;
        if (copy->model.hooks.carry_on && !copy->model.hooks.carry_on(copy->model.hooks.context))
            return STATUS_CALLBACK_FAILED;
        if (stop == STOP_EVENT && !array_push(hits, event)) return STATUS_NO_MEMORY;
        if (trail_of(world_body(copy, throw->body))->path.entries.count > 10 * PATH_MAX_PIECES) return STATUS_TOO_LONG;
    }
    return STATUS_OK;
}

/// Makes every body static but the one that is thrown.
static void freeze_others(World *copy, int body)
{
    copy->model.loan->frozen = true;
    for (int i = 0; i < copy->model.loan->copied.count; i++)
        if (copy->model.loan->copied.items[i] != body)
            loan_freeze(&copy->model.loan->copies.items[i], copy->model.clock.time);
    const Layer *moving = &copy->broad.layers[LAYER_MOVING];
    for (int i = 0; i < moving->tracks.count; i++)
        moving->tracks.items[i] = (Track){.span = INFINITY, .reach = INFINITY};
    copy->queue.count = 0;
    body_hold(copy, body);
}

Status world_predict(World *world, const Throw *throw, Path *path, WorldEvents *hits)
{
    World copy;
    if (!world_borrow(&copy, world)) return STATUS_NO_MEMORY;
    world_body(&copy, throw->body)->watch = 1U << EVENT_HIT;
    copy.recording = throw->body;
    body_detach(&copy, throw->body);
    if (throw->frozen) freeze_others(&copy, throw->body);
    if (throw->sets_vel) joints_unstick(&copy, throw->body);
    State state = body_state(&copy.model, throw->body);
    if (throw->sets_vel) state.vel = throw->vel;
    if (throw->sets_vel) state.spin = launched_spin(world_body(&copy, throw->body), &state);
    if (throw->sets_spin) state.spin = throw->spin;
    if (throw->sets_vel || throw->sets_spin) body_set_velocity(&copy, throw->body, &state);

    Body *body = world_body(&copy, throw->body);
    bool begun = body_keep_trail(body) && path_append(&body->trail->path, &body->motion.piece);
    Status status = begun ? follow(&copy, throw, hits) : STATUS_NO_MEMORY;
    *path = trail_of(body)->path;
    if (body->trail) body->trail->path = (Path){0};
    path->start = world->model.clock;
    path->end = copy.model.clock.time;
    world_free(&copy);
    return status;
}

Status world_foresee(World *world, int body, double seconds, State *state)
{
    World copy;
    if (!world_borrow(&copy, world)) return STATUS_NO_MEMORY;
    copy.recording = copy.model.bodies.count; // no body keeps a trail
    Status status = follow(&copy, &(Throw){body, .duration = seconds}, &(WorldEvents){0});
    *state = body_state(&copy.model, body);
    world_free(&copy);
    return status;
}

#define SETTLING 1e-6 // s: long enough for a body that was placed a rounding error above its support to come down on it

Status world_forces(World *world, int body, NamedForces *forces)
{
    double now = world->model.clock.time;
    const Job *next = world->queue.count > 0 ? world->queue.items : NULL;
    bool settled = world->planned == world->unplanned.count && !(next && next->time < now + SETTLING);
    if (settled) return body_forces(&world->model, &world->model, body, forces);
    World copy;
    if (!world_borrow(&copy, world)) return STATUS_NO_MEMORY;
    copy.recording = copy.model.bodies.count; // no body keeps a trail
    Status status = follow(&copy, &(Throw){body, .duration = after(now, now + SETTLING) - now}, &(WorldEvents){0});
    if (status == STATUS_OK) status = body_forces(&world->model, &copy.model, body, forces);
    world_free(&copy);
    return status;
}

#define FORECAST_SAMPLES 120
#define FORECAST_EFFORT 12000

static Bounds moving_bounds(const World *world, bool flights_only)
{
    Bounds bounds = BOUNDS_EMPTY;
    const Layer *moving = &world->broad.layers[LAYER_MOVING];
    for (int proxy = 0; proxy < moving->bodies.count; proxy++) {
        int i = moving->bodies.items[proxy];
        const Body *body = world_body(world, i);
        if (!is_dynamic(&world->model, i) || (flights_only && body->regime != REGIME_FREE)) continue;
        State state = body_state(&world->model, i);
        bounds = bounds_join(
            bounds, bounds_sum(shape_bounds(&body->collider.shape, state.rot), bounds_around(state.pos, VEC_ZERO)));
    }
    return bounds;
}

/// Of the fixed points that joints hang from.
static Bounds anchor_bounds(const World *world)
{
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < world->model.links.count; i++) {
        const Link *link = model_link(&world->model, i);
        for (int end = 0; end < 2 && link->kind == LINK_JOINT; end++)
            if (link->bodies[end] == NONE) bounds = bounds_include(bounds, link->joint.anchors[end]);
    }
    return bounds;
}

Bounds world_forecast(World *world, const Forecast *forecast)
{
    Bounds bounds = bounds_join(moving_bounds(world, forecast->flights_only), anchor_bounds(world));
    World copy;
    if (forecast->until <= world->model.clock.time || !world_borrow(&copy, world)) return bounds;
    unsigned watch = forecast->ending == NONE ? 0 : 1U << forecast->ending;
    copy.recording = copy.model.bodies.count; // no body keeps a trail
    world_watch(&copy, forecast->body, watch);
    double start = world->model.clock.time, share = 0;
    Stop stop = STOP_ARRIVED;
    for (copy.effort = 0; copy.effort < FORECAST_EFFORT && stop != STOP_EVENT && (share < 1 || stop == STOP_PAUSED);
         copy.effort += copy.broad.layers[LAYER_MOVING].bodies.count / 8) {
        if (stop == STOP_ARRIVED) share += 1.0 / FORECAST_SAMPLES;
        WorldEvent event; // The samples are densest at first, in case the end comes early.
        if (world_advance(&copy, (Clock){start + (forecast->until - start) * square(lesser(share, 1)), 0}, &stop,
                          &event) != STATUS_OK)
            break;
        bounds = bounds_join(bounds, moving_bounds(&copy, forecast->flights_only));
    }
    world_free(&copy);
    return bounds;
}
