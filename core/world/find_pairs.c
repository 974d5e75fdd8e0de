#include "world/find_pairs.h"

#include "dynamics/impact.h"
#include "world/feelers.h"
#include "world/neighbours.h"
#include "world/publish.h"

#include <string.h>

#define LEAST_KNOWN 32U
#define MOST_KNOWN 512U
#define PAST_LANDING 1e-3 // s
#define BLOCK 32          // bodies that search one after another
#define LISTS_AHEAD 6     // bodies
#define FEWEST_SHARED 4   // blocks that are worth sharing between threads

typedef struct PairSearch {
    PairTest test;
    /// Bodies that `a` has contacts with, and so need no search: each plus one, placed by its remainder or just after.
    int known_bodies[MOST_KNOWN];
    unsigned mask;      ///< One less than the number of those places that are in use.
    bool overlaps;      ///< `a` has a link of that kind.
    const Layer *layer; ///< The one being searched.
    int neighbours;
} PairSearch;

/// Where a body is in `known_bodies`, or would go.
static unsigned known_place(const PairSearch *search, int other)
{
    unsigned place = (unsigned)other & search->mask;
    while (search->known_bodies[place] && search->known_bodies[place] != other + 1) place = (place + 1) & search->mask;
    return place;
}

static bool is_listed(const PairSearch *search, int other)
{
    return search->known_bodies[known_place(search, other)];
}

static void visit(PairSearch *search, int other)
{
    PairTest *test = &search->test;
    if (other == test->a || is_listed(search, other)) return;
    if (search->overlaps && link_find(&test->world->model, LINK_OVERLAP, test->a, other, NONE)) return;
    const Body *a = world_body(test->world, test->a), *b = world_body(test->world, test->b = other);
    if (!is_left_to_other(test) && is_near(a, b)) pair_test(test);
}

static void visit_tracked(void *context, const int *proxies, int count)
{
    PairSearch *search = context;
    PairTest *test = &search->test;
    const Track *tracks = search->layer->tracks.items, *own = track_of(test->world, world_body(test->world, test->a));
    double end = world_body(test->world, test->a)->window_end;
    int near[TREE_VISITS + 1];
    search->neighbours += count;
    count = tracks_sift(own, tracks, proxies, count, near);
    for (int i = 0; i < count; i++) {
        int other = search->layer->bodies.items[near[i]];
        // A mate needs no telling if it will search again no sooner than this body does.
        if (track_lasts(&tracks[near[i]]) &&
            !(is_mate(test, other) && world_body(test->world, other)->window_end >= end))
            findings_add(test->world, test->findings, (Finding){FOUND_NEIGHBOUR, test->a, other}, NULL);
        visit(search, other);
    }
}

/// An impact finds its own points. If it disagreed with the contact, it would change nothing, and be asked for again.
static bool would_bounce(const Model *model, const Link *link)
{
    Manifold manifold;
    Strike strike;
    strike.impact = (Impact){.bound = true};
    strike_survey(model, link->bodies, link->part, &manifold, &strike);
    return strike.closing >= BOUNCE_SPEED;
}

/// A blow passes through contacts that bounce one pair at a time, as in Newton's cradle.
static void test_contacts(World *world, int index)
{
    FOR_EACH_LINK (link, &world->model, index) {
        if (link->kind != LINK_CONTACT ||
            !pair_rebounds(world_body(world, link->bodies[0]), world_body(world, link->bodies[1]), link->part))
            continue;
        if (world_body(world, link_other(link, index))->unpaired) continue;
        State a = body_state(&world->model, link->bodies[0]), b = body_state(&world->model, link->bodies[1]);
        contact_update(&world->model, link, &a, &b);
        if (link->contact.manifold.distance <= link->contact.slop && link->contact.approach >= BOUNCE_SPEED &&
            link->contact.touching && would_bounce(&world->model, link))
            world_schedule(world, JOB_TOUCH, world->model.clock.time, link->bodies[0], link->bodies[1], link->part);
    }
}

static bool is_flying(const Body *body)
{
    return body->regime == REGIME_FREE && body->traits.kind == KIND_DYNAMIC;
}

/// These pairs must be seen to part, however far one of them was moved, so they are not left to the broad phase.
static void test_overlaps(PairSearch *search)
{
    PairTest *test = &search->test;
    FOR_EACH_LINK (link, &test->world->model, test->a) {
        test->b = link_other(link, test->a);
        if (link->kind != LINK_OVERLAP) continue;
        bool is_ground = world_body(test->world, test->b)->collider.shape.kind == SHAPE_GROUND;
        if (is_ground && is_flying(world_body(test->world, test->a))) continue; // that came first
        if (!is_left_to_other(test) && link == link_find(&test->world->model, LINK_OVERLAP, test->a, test->b, NONE))
            pair_test(test);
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
        for (int i = 0; !is_flying(body) && i < world->grounds.count; i++) visit(search, world->grounds.items[i]);
    }
}

/// Nothing need be known of a flight beyond its landing, but for what else it strikes in the same instant.
static void end_window_at_ground(PairSearch *search)
{
    PairTest *test = &search->test;
    for (int i = 0; i < test->world->grounds.count; i++) {
        test->b = test->world->grounds.items[i];
        if (!is_left_to_other(test)) pair_test(test);
    }
    Body *body = world_body(test->world, test->a);
    body->window_end = lesser(body->window_end, test->landing + PAST_LANDING);
}

/// Returns true if the body is inside any sensor, or is a sensor with something inside.
static bool note_links(PairSearch *search)
{
    const Model *model = &search->test.world->model;
    bool overlaps = false;
    unsigned needed = (unsigned)model_body(model, search->test.a)->link_count * 4 / 3, places = LEAST_KNOWN;
    while (places <= needed && places < MOST_KNOWN) places *= 2;
    search->test.knows_contacts = places > needed;
    search->mask = places - 1;
    for (unsigned i = 0; i < places; i += LEAST_KNOWN) memset(search->known_bodies + i, 0, LEAST_KNOWN * sizeof(int));
    FOR_EACH_LINK (link, model, search->test.a) {
        overlaps |= link->kind == LINK_OVERLAP;
        int other = link_other(link, search->test.a);
        if (link->kind == LINK_CONTACT && link->contact.is_whole && search->test.knows_contacts)
            search->known_bodies[known_place(search, other)] = other + 1;
    }
    return overlaps;
}

static void search_trees(PairSearch *search)
{
    search->neighbours = 0;
    search->overlaps = note_links(search);
    visit_neighbours(search);
    if (search->overlaps) test_overlaps(search);
}

Outlook find_pairs(World *world, int index)
{
    Phase before = profile_enter(world->model.hooks.profile, PHASE_PAIRS);
    Body *body = world_body(world, index);
    PairSearch search;
    pair_test_begin(&search.test, world, index, NULL);
    if (is_flying(body)) end_window_at_ground(&search);
    publish(world, body);
    search_trees(&search);
    if (body->regime == REGIME_HELD && !body->budget.busy) test_contacts(world, index);
    if (body->carries) feelers_follow(world, index);
    profile_enter(world->model.hooks.profile, before);
    return (Outlook){search.neighbours, isfinite(search.test.landing)};
}

/// Goes down the lists of links side by side, so that their misses of the cache overlap.
static void prefetch_links(const World *world, const int *bodies, int count)
{
    struct {
        int body, link;
    } walks[BLOCK];
    int walking = 0;
    for (int k = 0; k < count; k++) {
        const Body *body = world_body(world, bodies[k]);
        walks[walking].body = bodies[k], walks[walking].link = body->first_link;
        walking += (body->first_link != NONE) & (body->relinked | !body->neighbours);
    }
    for (int kept = 0; walking > 0; walking = kept, kept = 0)
        for (int i = 0; i < walking; i++) {
            walks[kept].body = walks[i].body;
            walks[kept].link = link_next(model_link(&world->model, walks[i].link), walks[i].body);
            kept += walks[kept].link != NONE;
        }
}

/// Each pass asks the cache for what the next will read.
static void search_block(void *context, int64_t first, int64_t end)
{
    World *world = context;
    const int *bodies = world->batch.bodies.items + first;
    int count = (int)(end - first), due[BLOCK];
    prefetch_links(world, bodies, count);
    for (int k = -LISTS_AHEAD; k < count; k++) {
        if (k + LISTS_AHEAD < count) neighbours_prefetch(world, world_body(world, bodies[k + LISTS_AHEAD]));
        if (k >= 0) due[k] = world_body(world, bodies[k])->slot ? neighbours_due(world, bodies[k]) : 0;
    }
    for (int k = 0; k < count; k++) {
        if (end + k < world->batch.bodies.count) body_prefetch(world_body(world, bodies[count + k]), 0);
        if (k + 2 < count && due[k + 2]) body_prefetch(world_body(world, bodies[k + 2]), FETCH_SHAPE | FETCH_MOTION);
        if (!due[k]) continue;
        PairSearch search;
        pair_test_begin(&search.test, world, bodies[k], &world->findings.items[first / BLOCK]);
        if (due[k] == NONE)
            search_trees(&search);
        else
            neighbours_search(&search.test, (unsigned)due[k]);
    }
}

void find_batch_pairs(World *world)
{
    Phase before = profile_enter(world->model.hooks.profile, PHASE_PAIRS);
    int count = world->batch.bodies.count, blocks = (count + BLOCK - 1) / BLOCK;
    while (world->findings.count < blocks && world_check(world, array_push(&world->findings, (Findings){0}))) continue;
    publish_batch(world);
    if (!world->model.out_of_memory) {
        run_in_parallel(count, BLOCK, blocks < FEWEST_SHARED ? 1 : threads_to_search(&world->model), search_block,
                        world);
        for (int i = 0; i < blocks; i++) findings_apply(world, &world->findings.items[i]);
        for (int k = 0; world->feelers.count > 0 && k < count; k++) {
            const Body *body = world_body(world, world->batch.bodies.items[k]);
            if (body->slot && body->carries) feelers_follow(world, world->batch.bodies.items[k]);
        }
    }
    profile_enter(world->model.hooks.profile, before);
}
