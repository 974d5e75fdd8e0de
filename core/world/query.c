#include "world/query.h"

#include "collide/time_of_impact.h"
#include "flight/fly.h"
#include "model/link.h"
#include "world/body.h"

/// A ray is a ball with no radius, flying at 1 m/s through a world that stands still.
static void cast_at(const World *world, int index, Vec3 from, Vec3 way, RayHit *first)
{
    const Shape *shape = &world_body(world, index)->collider.shape, point = {.kind = SHAPE_SPHERE};
    State state = body_state(&world->model, index), tip = {.pos = from, .rot = QUAT_IDENTITY, .vel = way};
    Vec3 offset = vsub(state.pos, from);
    if (shape->kind != SHAPE_GROUND &&
        vdistance(offset, vscale(way, clamp(vdot(offset, way), 0, first->distance))) > shape->bounding_radius * 1.001)
        return;

    state.vel = state.spin = VEC_ZERO;
    Motion still, ray;
    motion_coast(&still, 0, &state);
    motion_coast(&ray, 0, &tip);
    ImpactQuery query = {{shape, &still}, {&point, &ray}, 0, first->distance, 1e-9, 1e-12, NULL, NULL};
    Touch touch = time_of_impact(&query);
    for (int tries = 0; !touch.certain && tries < 1000; tries++) {
        query.from = touch.time;
        touch = time_of_impact(&query);
    }
    if (!touch.certain || touch.time > first->distance || (touch.time == first->distance && first->body != NONE))
        return;

    Part parts[2];
    shape_part(shape, &point, touch.part, &parts[0]);
    shape_part(&point, shape, 0, &parts[1]);
    tip.pos = vmadd(from, way, touch.time);
    Solid target = solid_make(&parts[0], &state), probe = solid_make(&parts[1], &tip);
    Separation gap = separation_between(&target, &probe);
    if (touch.time == 0 && gap.distance < -query.slop / 4) return;
    gap = separation_facing_ray(&target, &probe, gap, query.slop + 1e-14 * (touch.time + vlength(from)));
    *first = (RayHit){index, tip.pos, gap.normal, touch.time, face_code(state.rot, gap.normal)};
}

static bool is_solid(const Body *body)
{
    return body->alive && !body->collider.filter.sensor && body->regime != REGIME_ATTACHED;
}

RayHit world_raycast(const World *world, Vec3 from, Vec3 way, double reach)
{
    RayHit first = {.body = NONE, .distance = lesser(reach, PLANE_SIZE)};
    for (int i = 0; i < world->model.bodies.count; i++)
        if (is_solid(world_body(world, i))) cast_at(world, i, from, way, &first);
    return first;
}

double body_extent(const World *world, int body, Vec3 axis)
{
    const Shape *shape = &world_body(world, body)->collider.shape;
    State state = body_state(&world->model, body);
    double outside = shape->kind == SHAPE_GROUND ? 1 : 2 * shape->bounding_radius;
    Vec3 way = rotate(state.rot, axis);
    RayHit hit = {.body = NONE, .distance = 2 * outside};
    cast_at(world, body, vmadd(state.pos, way, outside), vneg(way), &hit);
    return hit.body == NONE ? 0 : outside - hit.distance;
}

Vec3 blast_impulse(const World *world, int body, Vec3 pos, double radius, double impulse)
{
    if (!is_solid(world_body(world, body)) || !is_dynamic(&world->model, body)) return VEC_ZERO;
    Vec3 offset = vsub(body_state(&world->model, body).pos, pos), way = vunit(offset);
    double distance = vlength(offset);
    if (distance >= radius || distance == 0) return VEC_ZERO;
    int seen = world_raycast(world, pos, way, distance).body;
    return seen == body || seen == NONE ? vscale(way, impulse * (1 - distance / radius)) : VEC_ZERO;
}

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
        if (world_body(copy, throw->body)->trail.path.entries.count > 10 * PATH_MAX_PIECES) return STATUS_TOO_LONG;
    }
    return STATUS_OK;
}

Status world_predict(const World *world, const Throw *throw, Path *path, WorldEvents *hits)
{
    World copy;
    if (!world_copy(&copy, world)) return STATUS_NO_MEMORY;
    copy.model.watch = 0;
    for (int i = 0; i < copy.model.bodies.count; i++)
        world_body(&copy, i)->watch = i == throw->body ? 1U << EVENT_HIT : 0;
    copy.recording = throw->body;
    body_detach(&copy, throw->body);
    State state = body_state(&copy.model, throw->body);
    if (throw->sets_vel) state.vel = throw->vel;
    if (throw->sets_spin) state.spin = throw->spin;
    if (throw->sets_vel || throw->sets_spin) body_set_velocity(&copy, throw->body, &state);

    Body *body = world_body(&copy, throw->body);
    Status status = path_append(&body->trail.path, &body->motion.piece) ? follow(&copy, throw, hits) : STATUS_NO_MEMORY;
    *path = body->trail.path;
    body->trail.path = (Path){0};
    path->start = world->model.clock;
    path->end = copy.model.clock.time;
    world_free(&copy);
    return status;
}

#define FORECAST_SAMPLES 120
#define FORECAST_EFFORT 12000

static Bounds moving_bounds(const World *world, bool flights_only)
{
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < world->model.bodies.count; i++) {
        const Body *body = world_body(world, i);
        if (!body->alive || !is_dynamic(&world->model, i) || (flights_only && body->regime != REGIME_FREE)) continue;
        State state = body_state(&world->model, i);
        bounds = bounds_join(
            bounds, bounds_sum(shape_bounds(&body->collider.shape, state.rot), bounds_around(state.pos, VEC_ZERO)));
    }
    for (int i = 0; i < world->model.links.count; i++) {
        const Link *link = model_link(&world->model, i);
        for (int end = 0; end < 2 && link->kind == LINK_JOINT; end++)
            if (link->bodies[end] == NONE) bounds = bounds_include(bounds, link->joint.anchors[end]);
    }
    return bounds;
}

Bounds world_forecast(const World *world, const Forecast *forecast)
{
    Bounds bounds = moving_bounds(world, forecast->flights_only);
    World copy;
    if (forecast->until <= world->model.clock.time || !world_copy(&copy, world)) return bounds;
    unsigned watch = forecast->ending == NONE ? 0 : 1U << forecast->ending;
    copy.model.watch = 0;
    copy.recording = copy.model.bodies.count; // no body keeps a trail
    for (int i = 0; i < copy.model.bodies.count; i++) world_body(&copy, i)->watch = 0;
    world_watch(&copy, forecast->body, watch);
    double start = world->model.clock.time, share = 0;
    Stop stop = STOP_ARRIVED;
    for (copy.effort = 0; copy.effort < FORECAST_EFFORT && stop != STOP_EVENT && (share < 1 || stop == STOP_PAUSED);
         copy.effort += copy.model.bodies.count / 8) {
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
