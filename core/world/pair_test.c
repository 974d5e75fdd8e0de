#include "world/pair_test.h"

#include "collide/time_of_impact.h"
#include "dynamics/contact.h"
#include "world/speculation.h"

static bool ignores(const Filter *a, const Filter *b)
{
    for (int i = 0; i < MOST_IGNORED && a->ignored[i]; i++)
        if (a->ignored[i] == b->tag) return true;
    return false;
}

bool may_meet(const World *world, int a, int b)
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
    const PairTest *test = context;
    return link_find(&test->world->model, test->known, test->a, test->b, part);
}

static ImpactQuery query_for(PairTest *test)
{
    const Body *a = world_body(test->world, test->a), *b = world_body(test->world, test->b);
    return (ImpactQuery){{&a->collider.shape, &a->motion},
                         {&b->collider.shape, &b->motion},
                         test->world->model.clock.time,
                         lesser(a->window_end, b->window_end),
                         pair_slop(a, b),
                         1e-9,
                         is_known,
                         test};
}

static void schedule(const PairTest *test, JobKind kind, Touch touch)
{
    if (!isfinite(touch.time)) return;
    Finding job = {FOUND_JOB, test->a, test->b, touch.certain ? kind : JOB_RECHECK, touch.part, touch.time};
    findings_add(test->world, test->findings, job, NULL);
}

/// Only the pair's first crossing is queued; handling it scans the pair again.
static void test_sensor(PairTest *test)
{
    test->known = LINK_OVERLAP;
    ImpactQuery query = query_for(test);
    Touch first = time_of_impact(&query);
    int owner = link_owner(&test->world->model, test->a, test->b);
    FOR_EACH_LINK (link, &test->world->model, owner) {
        if (link->kind != LINK_OVERLAP || link_other(link, owner) != test->a + test->b - owner) continue;
        Touch parting = time_of_parting(&query, link->part);
        if (parting.time < first.time) first = parting;
    }
    schedule(test, JOB_SENSE, first);
}

static void test_solids(PairTest *test)
{
    World *world = test->world;
    const Body *a = world_body(world, test->a), *b = world_body(world, test->b);
    test->known = LINK_CONTACT;
    ImpactQuery query = query_for(test);
    if (test->knows_contacts && shapes_meet_whole(&a->collider.shape, &b->collider.shape)) query.skip = NULL;
    if (is_speculative(a, b)) {
        schedule(test, JOB_TOUCH, speculate(test, &query));
        return;
    }
    // A body about to be stepped takes on all that it merely touches, so that a stack is whole before its first step.
    if (a->regime == REGIME_HELD || b->regime == REGIME_HELD) query.closing = -1e-6;
    Touch touch = time_of_impact(&query);
    test->lands |=
        b->collider.shape.kind == SHAPE_GROUND && touch.certain && touch.time <= a->window_end && isfinite(touch.time);
    schedule(test, JOB_TOUCH, touch);
}

static void test_instant(PairTest *test)
{
    World *world = test->world;
    test->known = LINK_CONTACT;
    ImpactQuery query = query_for(test);
    query.to = query.from;
    query.closing = BOUNCE_SPEED;
    for (Touch touch = time_of_impact(&query); isfinite(touch.time); touch = time_of_impact(&query)) {
        Link *link = contact_create(&world->model, test->a, test->b, touch.part);
        Tie *tie = link ? island_add_link(test->island, link) : NULL;
        if (!tie) return;
        tie->struck = true;
        tie->impact = test->impact;
        island_add_body(test->island, test->b);
    }
}

void pair_test(PairTest *test)
{
    if (!may_meet(test->world, test->a, test->b)) return;
    bool sensed = world_body(test->world, test->a)->collider.filter.sensor ||
                  world_body(test->world, test->b)->collider.filter.sensor;
    if (!test->island)
        (sensed ? test_sensor : test_solids)(test);
    else if (!sensed)
        test_instant(test);
}

void test_pair(World *world, int a, int b)
{
    pair_test(&(PairTest){.world = world, .a = a, .b = b});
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
