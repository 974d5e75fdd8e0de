#include "world/find_pairs.h"

#include "collide/time_of_impact.h"
#include "dynamics/contact.h"
#include "world/speculation.h"

#include <string.h>

#define MOST_KNOWN 32U

typedef struct PairSearch {
    World *world;
    Island *island; ///< If set, the search is for what is striking now, as `impact` says.
    int a, b;
    LinkKind known; ///< Parts with a link of this kind are not searched for a touch.
    Impact impact;
    /// Bodies that `a` has contacts with, and so need no search: each plus one, placed by its remainder. A few may be
    /// lost.
    int known_bodies[MOST_KNOWN];
    bool overlaps;      ///< `a` has a link of that kind.
    const Layer *layer; ///< The one being searched.
    bool stepped, knows_end;
    State end; ///< Of `a`, at the end of its step.
    Outlook outlook;
} PairSearch;

static bool ignores(const Filter *a, const Filter *b)
{
    for (int i = 0; i < MOST_IGNORED && a->ignored[i]; i++)
        if (a->ignored[i] == b->tag) return true;
    return false;
}

static bool may_meet(const World *world, int a, int b)
{
    const Body *first = world_body(world, a), *second = world_body(world, b);
    if (ignores(&first->collider.filter, &second->collider.filter) ||
        ignores(&second->collider.filter, &first->collider.filter))
        return false;
    if (first->collider.filter.sensor || second->collider.filter.sensor)
        return first->collider.filter.sensor != second->collider.filter.sensor &&
               (first->traits.kind != KIND_STATIC || second->traits.kind != KIND_STATIC);
    if (first->traits.kind != KIND_DYNAMIC && second->traits.kind != KIND_DYNAMIC) return false;
    int owner = link_owner(&world->model, a, b);
    if (!first->joint_count || !second->joint_count) return true;
    FOR_EACH_LINK (link, &world->model, owner)
        if (link->kind == LINK_JOINT && !joint_types[link->joint.kind]->ends_collide &&
            link_other(link, owner) == a + b - owner)
            return false;
    return true;
}

static bool is_known(void *context, int part)
{
    const PairSearch *search = context;
    return link_find(&search->world->model, search->known, search->a, search->b, part);
}

static ImpactQuery query_for(PairSearch *search)
{
    const Body *a = world_body(search->world, search->a), *b = world_body(search->world, search->b);
    return (ImpactQuery){{&a->collider.shape, &a->motion},
                         {&b->collider.shape, &b->motion},
                         search->world->model.clock.time,
                         lesser(a->window_end, b->window_end),
                         pair_slop(a, b),
                         1e-9,
                         is_known,
                         search};
}

static void schedule(const PairSearch *search, JobKind kind, Touch touch)
{
    if (isfinite(touch.time))
        world_schedule(search->world, touch.certain ? kind : JOB_RECHECK, touch.time, search->a, search->b, touch.part);
}

/// Only the pair's first crossing is queued; handling it scans the pair again.
static void test_sensor(PairSearch *search)
{
    search->known = LINK_OVERLAP;
    ImpactQuery query = query_for(search);
    Touch first = time_of_impact(&query);
    int owner = link_owner(&search->world->model, search->a, search->b);
    FOR_EACH_LINK (link, &search->world->model, owner) {
        if (link->kind != LINK_OVERLAP || link_other(link, owner) != search->a + search->b - owner) continue;
        Touch parting = time_of_parting(&query, link->part);
        if (parting.time < first.time) first = parting;
    }
    schedule(search, JOB_SENSE, first);
}

static void test_solids(PairSearch *search)
{
    World *world = search->world;
    const Body *a = world_body(world, search->a), *b = world_body(world, search->b);
    search->known = LINK_CONTACT;
    ImpactQuery query = query_for(search);
    if (is_speculative(a, b)) {
        if (!search->knows_end) search->end = motion_state(&a->motion, a->window_end);
        search->knows_end = true;
        schedule(search, JOB_TOUCH, speculate(world, search->a, &search->end, search->b, &query));
        return;
    }
    // A body about to be stepped takes on all that it merely touches, so that a stack is whole before its first step.
    if (a->regime == REGIME_HELD || b->regime == REGIME_HELD) query.closing = -1e-6;
    Touch touch = time_of_impact(&query);
    search->outlook.lands |=
        b->collider.shape.kind == SHAPE_GROUND && touch.certain && touch.time <= a->window_end && isfinite(touch.time);
    schedule(search, JOB_TOUCH, touch);
}

static void test_instant(PairSearch *search)
{
    World *world = search->world;
    search->known = LINK_CONTACT;
    ImpactQuery query = query_for(search);
    query.to = query.from;
    query.closing = BOUNCE_SPEED;
    for (Touch touch = time_of_impact(&query); isfinite(touch.time); touch = time_of_impact(&query)) {
        Link *link = contact_create(&world->model, search->a, search->b, touch.part);
        Tie *tie = link ? island_add_link(search->island, link) : NULL;
        if (!tie) return;
        tie->struck = true;
        tie->impact = search->impact;
        island_add_body(search->island, search->b);
    }
}

static void test_either(PairSearch *search)
{
    if (!may_meet(search->world, search->a, search->b)) return;
    bool sensed = world_body(search->world, search->a)->collider.filter.sensor ||
                  world_body(search->world, search->b)->collider.filter.sensor;
    if (!search->island)
        (sensed ? test_sensor : test_solids)(search);
    else if (!sensed)
        test_instant(search);
}

void test_pair(World *world, int a, int b)
{
    test_either(&(PairSearch){.world = world, .a = a, .b = b});
}

static bool reaches_ground(const Body *ground, Bounds bounds)
{
    Vec3 normal = rotate(ground->motion.turn.rot, VEC_UP);
    return vdot(normal, vsub(bounds_centre(bounds), ground->motion.piece.c[0])) <=
           vdot(vabs(normal), bounds_size(bounds)) / 2;
}

static bool is_near(const Body *a, const Body *b)
{
    if (a->collider.shape.kind == SHAPE_GROUND) return reaches_ground(a, b->bounds);
    return b->collider.shape.kind == SHAPE_GROUND ? reaches_ground(b, a->bounds) : bounds_overlap(a->bounds, b->bounds);
}

static bool is_listed(const PairSearch *search, int other)
{
    return search->known_bodies[other % MOST_KNOWN] == other + 1;
}

static void visit(PairSearch *search, int other)
{
    if (is_listed(search, other)) return;
    const Body *a = world_body(search->world, search->a), *b = world_body(search->world, search->b = other);
    // A body at the end of its step will make its own search in this instant.
    bool due =
        b->regime == REGIME_STEPPED && a->regime == REGIME_STEPPED && b->window_end <= search->world->model.clock.time;
    if (other != search->a && !b->unpaired && !due && is_near(a, b)) test_either(search);
}

static void visit_tracked(void *context, const int *others, int count)
{
    PairSearch *search = context;
    const Body *body = world_body(search->world, search->a);
    const Track *tracks = search->layer->tracks.items,
                *own = &search->world->broad.layers[body->layer].tracks.items[body->proxy];
    const int *bodies = search->layer->bodies.items;
    for (int i = 0; i < count; i++) __builtin_prefetch(&tracks[others[i]]);
    search->outlook.neighbours += count;
    for (int i = 0; i < count; i++)
        if (&tracks[others[i]] != own && tracks[others[i]].span >= 0 &&
            !(search->stepped && is_listed(search, bodies[others[i]])) &&
            (search->island || tracks_may_meet(own, &tracks[others[i]]) ||
             (search->overlaps && link_find(&search->world->model, LINK_OVERLAP, search->a, bodies[others[i]], NONE))))
            visit(search, bodies[others[i]]);
}

static void publish(World *world, int index)
{
    Body *body = world_body(world, index);
    const Shape *shape = &body->collider.shape;
    double now = world->model.clock.time;
    Bounds bounds = motion_bounds(&body->motion, shape, now, body->window_end);
    body->bounds = bounds_grow(bounds, 1e-6 * shape->bounding_radius + 1e-14 * vmost(vabs(bounds.low)));
    Layer *layer = &world->broad.layers[body->layer];
    if (shape->kind == SHAPE_GROUND || (layer->shared && !world_check(world, layer_own(layer)))) return;
    if (body->regime == REGIME_STEPPED && body->budget.busy)
        layer->tracks.items[body->proxy] = look_ahead(&world->model, body);
    else
        layer->tracks.items[body->proxy] =
            track_make(&body->motion.piece, now, body->window_end, shape->bounding_radius);
    // A body in an island moves a little at a time, so a looser box saves moving it in the tree at every step.
    double margin = body->regime == REGIME_FREE
                        ? 0
                        : 0.1 * shape->inner_radius + 0.25 * vdistance(bounds_size(body->bounds), bounds_size(bounds));
    if (tree_has(&layer->tree, body->proxy) && body->regime != REGIME_FREE) {
        Bounds kept = tree_bounds(&layer->tree, body->proxy);
        if (bounds_contain(kept, body->bounds) &&
            (body->regime == REGIME_HELD || bounds_contain(bounds_grow(body->bounds, 4 * margin), kept)))
            return;
    }
    world_check(world, tree_put(&layer->tree, body->proxy, bounds_grow(body->bounds, margin)));
}

/// A blow passes through contacts that bounce one pair at a time, as in Newton's cradle.
static void test_contacts(World *world, int index)
{
    FOR_EACH_LINK (link, &world->model, index) {
        if (link->kind != LINK_CONTACT ||
            pair_bounce(world_body(world, link->bodies[0]), world_body(world, link->bodies[1])) == 0)
            continue;
        if (world_body(world, link_other(link, index))->unpaired) continue;
        State a = body_state(&world->model, link->bodies[0]), b = body_state(&world->model, link->bodies[1]);
        contact_update(&world->model, link, &a, &b);
        if (link->contact.manifold.distance <= link->contact.slop && link->contact.approach >= BOUNCE_SPEED &&
            link->contact.touching)
            world_schedule(world, JOB_TOUCH, world->model.clock.time, link->bodies[0], link->bodies[1], link->part);
    }
}

/// The broad phase won't pair a sensor with a body that was moved far out of it.
static void test_overlaps(PairSearch *search)
{
    FOR_EACH_LINK (link, &search->world->model, search->a) {
        search->b = link_other(link, search->a);
        if (link->kind != LINK_OVERLAP) continue;
        const Body *other = world_body(search->world, search->b);
        if (!other->unpaired && !is_near(world_body(search->world, search->a), other)) test_sensor(search);
    }
}

static void visit_neighbours(PairSearch *search)
{
    const World *world = search->world;
    const Body *body = world_body(world, search->a);
    if (body->collider.shape.kind == SHAPE_GROUND) {
        const Layer *moving = &world->broad.layers[LAYER_MOVING];
        for (int i = 0; i < moving->bodies.count; i++)
            if (tree_has(&moving->tree, i)) visit(search, moving->bodies.items[i]);
    } else {
        for (int i = body->layer == LAYER_STATIC ? LAYER_MOVING : LAYER_STATIC; i < LAYERS; i++) {
            search->layer = &world->broad.layers[i];
            if (search->layer->tree.root)
                tree_query(&search->layer->tree, body->bounds, widest(), visit_tracked, search);
        }
        for (int i = 0; i < world->grounds.count; i++) visit(search, world->grounds.items[i]);
    }
}

void find_strikes(World *world, Island *island, int index, Impact impact)
{
    visit_neighbours(&(PairSearch){.world = world, .a = index, .island = island, .impact = impact});
}

/// Nothing need be known of a flight beyond its landing.
static void end_window_at_ground(PairSearch *search)
{
    Body *body = world_body(search->world, search->a);
    double landing = INFINITY;
    for (int i = 0; i < search->world->grounds.count; i++) {
        const Body *ground = world_body(search->world, search->world->grounds.items[i]);
        MovingShape ball = {&body->collider.shape, &body->motion}, plane = {&ground->collider.shape, &ground->motion};
        ImpactQuery query = {ball, plane, search->world->model.clock.time, INFINITY, pair_slop(body, ground)};
        landing = lesser(time_ball_to_plane(&query, ball, plane), landing);
    }
    if (landing > search->world->model.clock.time + 1e-3) body->window_end = lesser(body->window_end, landing);
}

/// Returns true if the body is inside any sensor, or is a sensor with something inside.
static bool note_links(PairSearch *search)
{
    const Model *model = &search->world->model;
    bool overlaps = false;
    FOR_EACH_LINK (link, model, search->a) {
        overlaps |= link->kind == LINK_OVERLAP;
        int other = link_other(link, search->a);
        if (link->kind == LINK_CONTACT && link->contact.is_whole) search->known_bodies[other % MOST_KNOWN] = other + 1;
    }
    return overlaps;
}

Outlook find_pairs(World *world, int index)
{
    Phase before = profile_enter(world->model.hooks.profile, PHASE_PAIRS);
    PairSearch search;
    search.world = world;
    search.island = NULL;
    search.a = index;
    memset(search.known_bodies, 0, sizeof search.known_bodies);
    search.knows_end = false;
    search.outlook = (Outlook){0};
    Body *body = world_body(world, index);
    if (body->regime == REGIME_FREE && body->traits.kind == KIND_DYNAMIC) end_window_at_ground(&search);
    publish(world, index);
    body->unpaired = false;
    search.stepped = body->regime == REGIME_STEPPED;
    search.overlaps = note_links(&search);
    visit_neighbours(&search);
    if (search.overlaps) test_overlaps(&search);
    if (body->regime == REGIME_HELD && !body->budget.busy) test_contacts(world, index);
    profile_enter(world->model.hooks.profile, before);
    return search.outlook;
}

void cross_sensor(World *world, int a, int b, int part)
{
    const Link *link = link_find(&world->model, LINK_OVERLAP, a, b, part);
    if (link) {
        link_remove(&world->model, link_id(&world->model, link));
        if (!link_find(&world->model, LINK_OVERLAP, a, b, NONE)) model_notify(&world->model, EVENT_LEAVE, a, b);
    } else {
        if (!link_find(&world->model, LINK_OVERLAP, a, b, NONE)) model_notify(&world->model, EVENT_ENTER, a, b);
        world_check(world, link_create(&world->model, LINK_OVERLAP, a, b, part));
    }
    test_pair(world, a, b);
}

void withdraw_pairs(World *world, Body *body)
{
    body->unpaired = true;
    world->broad.layers[body->layer].tracks.items[body->proxy].span = -1;
}
