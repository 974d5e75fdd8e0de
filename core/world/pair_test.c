#include "world/pair_test.h"

#include "collide/time_of_impact.h"
#include "dynamics/contact.h"
#include "world/linked_parts.h"
#include "world/overlaps.h"
#include "world/speculation.h"
#include "world/wave.h"

#define STEP_DOUBT 0.02 // slops: how far off a stepped body may be, as it passes a sensor that it is flush with

static bool ignores(const Filter *a, const Filter *b)
{
    for (int i = 0; i < MOST_IGNORED && a->ignored[i]; i++)
        if (a->ignored[i] == b->tag) return true;
    return false;
}

bool filters_allow(const Body *first, int a, const Body *second, int b)
{
    if (ignores(&first->collider.filter, &second->collider.filter) ||
        ignores(&second->collider.filter, &first->collider.filter))
        return false;
    return !(first->traits.is_feeler && first->carrier == b) && !(second->traits.is_feeler && second->carrier == a);
}

bool joint_lets_pass(const Model *model, int body, int other)
{
    FOR_EACH_LINK (link, model, body)
        if (link->kind == LINK_JOINT && !joint_types[link->joint.kind]->ends_collide && link_other(link, body) == other)
            return true;
    return false;
}

bool may_meet(const World *world, int a, int b)
{
    const Body *first = world_body(world, a), *second = world_body(world, b);
    if (!filters_allow(first, a, second, b)) return false;
    if (first->collider.filter.sensor || second->collider.filter.sensor)
        return first->collider.filter.sensor != second->collider.filter.sensor &&
               (first->traits.kind != KIND_STATIC || second->traits.kind != KIND_STATIC ||
                link_find(&world->model, LINK_OVERLAP, a, b, NONE));
    if (first->traits.kind != KIND_DYNAMIC && second->traits.kind != KIND_DYNAMIC) return false;
    if (!first->joint_count || !second->joint_count) return true;
    int owner = link_owner(&world->model, a, b);
    return !joint_lets_pass(&world->model, owner, a + b - owner);
}

static bool has_contact(void *context, PartId part)
{
    const PairTest *test = context;
    return link_find(&test->world->model, LINK_CONTACT, test->a, test->b, part);
}

static bool has_overlap(void *context, PartId part)
{
    const PairTest *test = context;
    return link_find(&test->world->model, LINK_OVERLAP, test->a, test->b, part);
}

static bool has_link(void *context, PartId part)
{
    return has_contact(context, part) || has_overlap(context, part);
}

static bool is_no_strike(void *context, PartId part)
{
    const PairTest *test = context;
    return has_link(context, part) || overlap_is_allowed(test->world, test->a, test->b, part);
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
                         has_contact,
                         test};
}

static void schedule(const PairTest *test, JobKind kind, Touch touch)
{
    if (!isfinite(touch.time)) return;
    Finding job = {FOUND_JOB, test->a, test->b, touch.certain ? kind : JOB_RECHECK, touch.part, touch.time};
    findings_add(test->world, test->findings, job, NULL);
}

/// When the first of the pair's overlaps ends.
static Touch first_parting(const PairTest *test, const ImpactQuery *query)
{
    Touch first = {INFINITY, 0, true};
    int owner = link_owner(&test->world->model, test->a, test->b);
    FOR_EACH_LINK (link, &test->world->model, owner) {
        if (link->kind != LINK_OVERLAP || link_other(link, owner) != test->a + test->b - owner) continue;
        bool is_over = !link->sensed && overlap_is_surmounted(test->world, test->a, test->b, link->part);
        Touch parting = is_over ? (Touch){query->from, link->part, true} : time_of_parting(query, link->part);
        if (parting.time < first.time) first = parting;
    }
    return first;
}

/// Only the pair's first crossing is queued; handling it scans the pair again.
static void test_sensor(PairTest *test)
{
    ImpactQuery query = query_for(test);
    query.skip = has_overlap;
    if (query.a.motion->piece.stepped || query.b.motion->piece.stepped) query.doubt = STEP_DOUBT * query.slop;
    Touch entry = time_of_impact(&query), parting = first_parting(test, &query);
    schedule(test, JOB_SENSE, parting.time < entry.time ? parting : entry);
}

static void test_solids(PairTest *test)
{
    World *world = test->world;
    const Body *a = world_body(world, test->a), *b = world_body(world, test->b);
    ImpactQuery query = query_for(test);
    bool one_way = is_one_way(a) || is_one_way(b), speculative = is_speculative(a, b);
    bool is_whole = shapes_meet_whole(&a->collider.shape, &b->collider.shape);
    LinkedParts parts;
    if (one_way)
        query.skip = has_link;
    else if (is_whole && test->knows_contacts)
        query.skip = NULL;
    else if (!is_whole && linked_parts_find(&parts, &world->model, test->a, test->b))
        query.skip = linked_parts_have, query.context = &parts;
    // A body about to be stepped takes on all that it merely touches, so that a stack is whole before its first step.
    bool held = a->regime == REGIME_HELD || b->regime == REGIME_HELD;
    if (held) query.closing = -1e-6;
    if (held && (is_jarred(world, a) || is_jarred(world, b)))
        query.to += time_to_close(world, test->a, test->b, JARRED_BAND);
    Touch touch = speculative ? speculate(test, &query) : time_of_impact(&query);
    Touch parting = one_way ? first_parting(test, &query) : touch;
    if (parting.time < touch.time)
        schedule(test, JOB_SENSE, parting);
    else
        schedule(test, JOB_TOUCH, touch);
    if (b->collider.shape.kind == SHAPE_GROUND && !one_way && touch.certain && touch.time <= a->window_end)
        test->landing = lesser(touch.time, test->landing);
}

void find_strikes(World *world, Island *island, const int bodies[2])
{
    int first = island->ties.count - 1;
    PairTest test = {world, bodies[0], bodies[1]};
    if (!may_meet(world, test.a, test.b)) return;
    ImpactQuery query = query_for(&test);
    if (is_one_way(world_body(world, test.a)) || is_one_way(world_body(world, test.b))) query.skip = is_no_strike;
    query.to = query.from + time_to_close(world, test.a, test.b, DEAD_BAND); // as for the points of one face
    query.closing = BOUNCE_SPEED;
    for (Touch touch = time_of_impact(&query); isfinite(touch.time); touch = time_of_impact(&query)) {
        Link *link = contact_create(&world->model, test.a, test.b, touch.part);
        Tie *tie = link ? island_add_link(island, link) : NULL;
        if (!tie) return;
        // None may glance, or a body that lay on them all would find them again one at a time.
        island->ties.items[first].impact.fresh = false;
        tie->struck = true;
        tie->impact = island->ties.items[first].impact;
    }
}

void pair_test(PairTest *test)
{
    if (may_meet(test->world, test->a, test->b))
        (is_sensed(test->world, test->a, test->b) ? test_sensor : test_solids)(test);
}

void test_pair(World *world, int a, int b)
{
    pair_test(&(PairTest){.world = world, .a = a, .b = b});
}
