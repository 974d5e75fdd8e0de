#include "world/query.h"

#include "collide/time_of_impact.h"
#include "dynamics/contact.h"
#include "model/link.h"
#include "world/body.h"
#include "world/overlaps.h"
#include "world/pair_test.h"
#include "world/probe.h"

#define SAME_FACING 0.999 // the cosine within which two parts face a body in one way
#define LOADED_GAP 100    // slops: no contact that bears a load is wider
#define RAY_MARGIN 1e-6   // m: far more than the gap at which a ray touches

typedef struct Ray {
    const World *world;
    Vec3 from, way;
    double reach;       ///< m
    RayHit first;       ///< Of the bodies tried so far; at `reach` if it has met none.
    const Layer *layer; ///< The one being searched.
    Ignored ignored;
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

static bool is_ignored(const World *world, const Ignored *ignored, int index)
{
    if (ignored->moving && world_body(world, index)->traits.kind != KIND_STATIC) return true;
    for (int i = 0; i < ignored->tag_count; i++)
        if (ignored->tags[i] == world_body(world, index)->collider.filter.tag) return true;
    for (int i = 0; i < ignored->body_count; i++)
        if (ignored->bodies[i] == index) return true;
    return false;
}

static void cast_if_solid(Ray *ray, int index)
{
    if (is_solid(world_body(ray->world, index)) && !is_ignored(ray->world, &ray->ignored, index)) cast_at(ray, index);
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

RayHit world_raycast(const World *world, Vec3 from, Vec3 way, double reach, Ignored ignored)
{
    reach = lesser(reach, PLANE_SIZE);
    Ray ray = {world, from, way, reach, {.body = NONE, .distance = reach}, .ignored = ignored};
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

typedef struct Survey {
    const World *world;
    int body;
    Ignored ignored;
    BodyList *bodies;
    Touchpoints *touchpoints;
    bool failed; ///< Memory ran out.
} Survey;

static bool is_wanted(void *context, int body)
{
    const Survey *survey = context;
    return !is_ignored(survey->world, &survey->ignored, body);
}

static void list_body(void *context, const Proximity *near)
{
    Survey *survey = context;
    BodyList *list = survey->bodies;
    if (list->count == 0 || list->items[list->count - 1] != near->body) survey->failed |= !array_push(list, near->body);
}

bool world_overlap(const World *world, const Shape *shape, const State *place, Ignored ignored, BodyList *found)
{
    Survey survey = {world, NONE, ignored, found};
    Probe probe = {shape, *place, 0, is_wanted, list_body, &survey};
    probe_world(world, &probe);
    for (int i = 0; world->attached > 0 && i < world->model.bodies.count; i++)
        if (world_body(world, i)->alive && world_body(world, i)->parent != NONE && is_wanted(&survey, i))
            probe_body(world, &probe, i);
    return !survey.failed;
}

static bool may_touch(void *context, int other)
{
    const Survey *survey = context;
    return other != survey->body && !is_sensed(survey->world, survey->body, other) &&
           may_meet(survey->world, survey->body, other);
}

static void add_touchpoint(Survey *survey, Touchpoint new)
{
    for (int i = 0; i < survey->touchpoints->count; i++) {
        Touchpoint *old = &survey->touchpoints->items[i];
        if (old->other != new.other || vdot(old->normal, new.normal) < SAME_FACING) continue;
        old->weight += new.weight;
        old->point = vlerp(old->point, new.point, new.weight / old->weight);
        old->force = vadd(old->force, new.force);
        return;
    }
    survey->failed |= !array_push(survey->touchpoints, new);
}

static void list_touchpoint(void *context, const Proximity *near)
{
    Survey *survey = context;
    const Model *model = &survey->world->model;
    const Body *own = model_body(model, survey->body), *other = model_body(model, near->body);
    const Link *link = link_find(model, LINK_CONTACT, survey->body, near->body, near->part);
    Touchpoint found = {near->body};
    for (int i = 0; link && i < link->contact.manifold.count; i++) {
        Vec3 force = contact_force_at(&link->contact, i);
        found.force = vmadd(found.force, force, link->bodies[1] == survey->body ? 1 : -1);
    }
    double slop = pair_slop(own, other);
    if (near->gap.distance > 2 * slop && vzero(found.force)) return;
    if (link_find(model, LINK_OVERLAP, survey->body, near->body, near->part) ||
        overlap_is_allowed(survey->world, survey->body, near->body, near->part))
        return;
    Manifold manifold = {0};
    manifold_sliding(&near->solids[0], &near->solids[1], slop, INFINITY, &manifold);
    for (const ManifoldPoint *gap = manifold.points; gap < manifold.points + manifold.count; gap++) {
        if (gap->distance > greater(manifold.distance, 0) + slop) continue;
        if (found.weight++ == 0) found.normal = vneg(gap->normal);
        found.point = vlerp(found.point, gap->point, 1 / found.weight);
    }
    add_touchpoint(survey, found);
}

bool body_touchpoints(const World *world, int body, Touchpoints *found)
{
    const Body *own = world_body(world, body);
    Survey survey = {world, body, .touchpoints = found};
    if (is_solid(own))
        probe_world(world, &(Probe){&own->collider.shape, body_state(&world->model, body),
                                    LOADED_GAP * pair_slop(own, own), may_touch, list_touchpoint, &survey});
    return !survey.failed;
}

static void keep_nearest(void *context, const Proximity *near)
{
    Separation *nearest = context;
    if (near->gap.distance < nearest->distance) *nearest = near->gap;
}

Vec3 blast_impulse(const World *world, int body, const Blast *blast, Vec3 *at)
{
    if (!is_solid(world_body(world, body)) || !is_dynamic(&world->model, body)) return VEC_ZERO;
    *at = body_state(&world->model, body).pos;
    Vec3 way = vunit(vsub(*at, blast->pos));
    double distance = vdistance(*at, blast->pos);
    if (blast->by_surface) {
        Separation nearest = {INFINITY};
        probe_body(world,
                   &(Probe){&(Shape){.kind = SHAPE_SPHERE},
                            {blast->pos, QUAT_IDENTITY},
                            blast->radius,
                            .visit = keep_nearest,
                            &nearest},
                   body);
        if (nearest.distance > 0) way = nearest.normal; // from inside, it pushes toward the centre
        distance = greater(nearest.distance, 0);
        *at = vmadd(blast->pos, way, distance);
    }
    if (distance >= blast->radius || vzero(way)) return VEC_ZERO;
    Ray sight = {world, blast->pos, way, distance, {NONE, .distance = distance}};
    cast_at(&sight, body);
    RayHit seen = world_raycast(world, blast->pos, way, distance, (Ignored){0});
    bool sheltered =
        seen.body != NONE && seen.distance < sight.first.distance - RAY_MARGIN; // a seam hides neither side
    return sheltered ? VEC_ZERO : vscale(way, blast->impulse * (1 - distance / blast->radius));
}
