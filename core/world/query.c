#include "world/query.h"

#include "collide/time_of_impact.h"
#include "flight/fly.h"
#include "model/link.h"
#include "world/body.h"

#define RAY_MARGIN 1e-6 // m: far more than the gap at which a ray touches

typedef struct Ray {
    const World *world;
    Vec3 from, way;
    double reach;       ///< m
    RayHit first;       ///< Of the bodies tried so far; at `reach` if it has met none.
    const Layer *layer; ///< The one being searched.
} Ray;

/// Of two bodies at one distance the lower index wins, so the order in which they are tried does not matter.
static bool is_first(const Ray *ray, int index, double distance)
{
    const RayHit *first = &ray->first;
    return distance < first->distance || (distance == first->distance && (first->body == NONE || index < first->body));
}

/// A ray is a ball with no radius, flying at 1 m/s through a world that stands still.
static void cast_at(Ray *ray, int index)
{
    const World *world = ray->world;
    Vec3 from = ray->from, way = ray->way;
    RayHit *first = &ray->first;
    const Shape *shape = &world_body(world, index)->collider.shape, point = {.kind = SHAPE_SPHERE};
    State state = body_state(&world->model, index), tip = {.pos = from, .rot = QUAT_IDENTITY, .vel = way};
    Vec3 offset = vsub(state.pos, from);
    if (shape->kind != SHAPE_GROUND &&
        vdistance(offset, vscale(way, clamp(vdot(offset, way), 0, first->distance))) > shape->bounding_radius * 1.001)
        return;

    state.vel = state.spin = VEC_ZERO;
    Motion still, flight;
    motion_coast(&still, 0, &state);
    motion_coast(&flight, 0, &tip);
    ImpactQuery query = {{shape, &still}, {&point, &flight}, 0, ray->reach, 1e-9, 1e-12, NULL, NULL};
    Touch touch = time_of_impact(&query);
    for (int tries = 0; !touch.certain && tries < 1000; tries++) {
        query.from = touch.time;
        touch = time_of_impact(&query);
    }
    if (!touch.certain || !is_first(ray, index, touch.time)) return;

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

static void cast_if_solid(Ray *ray, int index)
{
    if (is_solid(world_body(ray->world, index))) cast_at(ray, index);
}

static double cast_at_proxy(void *context, int proxy)
{
    Ray *ray = context;
    cast_if_solid(ray, ray->layer->bodies.items[proxy]);
    return ray->first.distance;
}

/// The trees hold every body but the grounds, and those held since their last search for pairs.
static void cast_through_trees(Ray *ray)
{
    const World *world = ray->world;
    for (int i = 0; i < world->grounds.count; i++) cast_if_solid(ray, world->grounds.items[i]);
    for (int i = 0; i < LAYERS; i++) {
        double margin = RAY_MARGIN + 1e-13 * (vmost(vabs(ray->from)) + ray->first.distance);
        ray->layer = &world->broad.layers[i];
        tree_cast_ray(&ray->layer->tree, (TreeRay){ray->from, ray->way, ray->first.distance, margin}, cast_at_proxy,
                      ray);
    }
    for (int i = world->planned; i < world->unplanned.count; i++) cast_if_solid(ray, world->unplanned.items[i]);
}

RayHit world_raycast(const World *world, Vec3 from, Vec3 way, double reach)
{
    reach = lesser(reach, PLANE_SIZE);
    Ray ray = {world, from, way, reach, {.body = NONE, .distance = reach}};
    bool trees_serve = !world->model.out_of_memory && vmost(vabs(from)) + reach < TREE_RANGE;
    if (trees_serve) cast_through_trees(&ray);
    for (int i = 0; !trees_serve && i < world->model.bodies.count; i++) cast_if_solid(&ray, i);
    return ray.first;
}

double body_extent(const World *world, int body, Vec3 axis)
{
    const Shape *shape = &world_body(world, body)->collider.shape;
    State state = body_state(&world->model, body);
    double outside = shape->kind == SHAPE_GROUND ? 1 : 2 * shape->bounding_radius;
    Vec3 way = rotate(state.rot, axis);
    Ray ray = {world, vmadd(state.pos, way, outside), vneg(way), 2 * outside, {.body = NONE, .distance = 2 * outside}};
    cast_at(&ray, body);
    return ray.first.body == NONE ? 0 : outside - ray.first.distance;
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

Status world_predict(World *world, const Throw *throw, Path *path, WorldEvents *hits)
{
    World copy;
    if (!world_borrow(&copy, world)) return STATUS_NO_MEMORY;
    world_body(&copy, throw->body)->watch = 1U << EVENT_HIT;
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
