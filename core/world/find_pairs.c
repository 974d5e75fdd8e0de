#include "world/find_pairs.h"

#include "collide/time_of_impact.h"
#include "dynamics/contact.h"
#include "world/neighbours.h"
#include "world/speculation.h"

#include <string.h>

#define MOST_KNOWN 32U

typedef struct PairSearch {
    PairTest test;
    /// Bodies that `a` has contacts with, and so need no search: each plus one, placed by its remainder or just after.
    int known_bodies[MOST_KNOWN];
    bool overlaps;      ///< `a` has a link of that kind.
    const Layer *layer; ///< The one being searched.
    bool stepped;
    int neighbours;
} PairSearch;

/// Where a body is in `known_bodies`, or would go.
static unsigned known_place(const PairSearch *search, int other)
{
    unsigned place = (unsigned)other % MOST_KNOWN;
    while (search->known_bodies[place] && search->known_bodies[place] != other + 1) place = (place + 1) % MOST_KNOWN;
    return place;
}

static bool is_listed(const PairSearch *search, int other)
{
    return search->known_bodies[known_place(search, other)];
}

static void visit(PairSearch *search, int other)
{
    if (is_listed(search, other)) return;
    PairTest *test = &search->test;
    const Body *a = world_body(test->world, test->a), *b = world_body(test->world, test->b = other);
    if (other != test->a && !will_search(test->world, a, b) && is_near(a, b)) pair_test(test);
}

static void visit_tracked(void *context, const int *others, int count)
{
    PairSearch *search = context;
    const Body *body = world_body(search->test.world, search->test.a);
    const Track *tracks = search->layer->tracks.items,
                *own = &search->test.world->broad.layers[body->layer].tracks.items[body->proxy];
    const int *bodies = search->layer->bodies.items;
    for (int i = 0; i < count; i++) __builtin_prefetch(&tracks[others[i]]);
    search->neighbours += count;
    for (int i = 0; i < count; i++) {
        const Track *track = &tracks[others[i]];
        if (track == own || track->span < 0) continue;
        int other = bodies[others[i]];
        if (search->stepped && !track_lasts(track) && is_listed(search, other)) continue;
        bool nears = search->test.island || tracks_may_meet(own, track);
        if (nears && track_lasts(track) && !search->test.island)
            neighbours_join(search->test.world, other, search->test.a);
        if (nears ||
            (search->overlaps && link_find(&search->test.world->model, LINK_OVERLAP, search->test.a, other, NONE)))
            visit(search, other);
    }
}

/// Enters the body's bounds in its layer's tree. `margin` is room to spare, for a box that may then be kept.
static void put_in_tree(World *world, const Body *body, double margin)
{
    Tree *tree = &world->broad.layers[body->layer].tree;
    if (tree_has(tree, body->proxy) && body->regime != REGIME_FREE) {
        Bounds kept = tree_bounds(tree, body->proxy);
        if (bounds_contain(kept, body->bounds) &&
            (body->regime == REGIME_HELD || bounds_contain(bounds_grow(body->bounds, 4 * margin), kept)))
            return;
    }
    world_check(world, tree_put(tree, body->proxy, bounds_grow(body->bounds, margin)));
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
    put_in_tree(world, body,
                body->regime == REGIME_FREE
                    ? 0
                    : 0.1 * shape->inner_radius + 0.25 * vdistance(bounds_size(body->bounds), bounds_size(bounds)));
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
    FOR_EACH_LINK (link, &search->test.world->model, search->test.a) {
        search->test.b = link_other(link, search->test.a);
        if (link->kind != LINK_OVERLAP) continue;
        const Body *other = world_body(search->test.world, search->test.b);
        if (!other->unpaired && !is_near(world_body(search->test.world, search->test.a), other))
            pair_test(&search->test);
    }
}

static void visit_neighbours(PairSearch *search)
{
    const World *world = search->test.world;
    const Body *body = world_body(world, search->test.a);
    if (body->collider.shape.kind == SHAPE_GROUND) {
        const Layer *moving = &world->broad.layers[LAYER_MOVING];
        for (int i = 0; i < moving->bodies.count; i++)
            if (tree_has(&moving->tree, i)) {
                neighbours_join(search->test.world, moving->bodies.items[i], search->test.a);
                visit(search, moving->bodies.items[i]);
            }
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
    visit_neighbours(&(PairSearch){{world, index, .island = island, .impact = impact}});
}

/// Nothing need be known of a flight beyond its landing.
static void end_window_at_ground(PairSearch *search)
{
    Body *body = world_body(search->test.world, search->test.a);
    double landing = INFINITY;
    for (int i = 0; i < search->test.world->grounds.count; i++) {
        const Body *ground = world_body(search->test.world, search->test.world->grounds.items[i]);
        MovingShape ball = {&body->collider.shape, &body->motion}, plane = {&ground->collider.shape, &ground->motion};
        ImpactQuery query = {ball, plane, search->test.world->model.clock.time, INFINITY, pair_slop(body, ground)};
        landing = lesser(time_ball_to_plane(&query, ball, plane), landing);
    }
    if (landing > search->test.world->model.clock.time + 1e-3) body->window_end = lesser(body->window_end, landing);
}

/// Returns true if the body is inside any sensor, or is a sensor with something inside.
static bool note_links(PairSearch *search)
{
    const Model *model = &search->test.world->model;
    bool overlaps = false;
    search->test.knows_contacts = model_body(model, search->test.a)->link_count < (int)MOST_KNOWN * 3 / 4;
    FOR_EACH_LINK (link, model, search->test.a) {
        overlaps |= link->kind == LINK_OVERLAP;
        int other = link_other(link, search->test.a);
        if (link->kind == LINK_CONTACT && link->contact.is_whole && search->test.knows_contacts)
            search->known_bodies[known_place(search, other)] = other + 1;
    }
    return overlaps;
}

/// Searches the trees.
static Outlook search_afresh(World *world, int index)
{
    PairSearch search;
    search.test.world = world;
    search.test.a = index;
    search.test.island = NULL;
    search.test.lands = search.test.knows_end = false;
    memset(search.known_bodies, 0, sizeof search.known_bodies);
    search.neighbours = 0;
    Body *body = world_body(world, index);
    if (body->regime == REGIME_FREE && body->traits.kind == KIND_DYNAMIC) end_window_at_ground(&search);
    publish(world, index);
    body->unpaired = false;
    search.stepped = body->regime == REGIME_STEPPED;
    search.overlaps = note_links(&search);
    visit_neighbours(&search);
    if (search.overlaps) test_overlaps(&search);
    if (body->regime == REGIME_HELD && !body->budget.busy) test_contacts(world, index);
    return (Outlook){search.neighbours, search.test.lands};
}

Outlook find_pairs(World *world, int index)
{
    Phase before = profile_enter(world->model.hooks.profile, PHASE_PAIRS);
    Outlook outlook = {0};
    if (!neighbours_search(world, index)) outlook = search_afresh(world, index);
    profile_enter(world->model.hooks.profile, before);
    return outlook;
}

void withdraw_pairs(World *world, Body *body)
{
    body->unpaired = true;
    Track *track = &world->broad.layers[body->layer].tracks.items[body->proxy];
    if (!track_lasts(track)) track->span = -1;
}
