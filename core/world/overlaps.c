#include "world/overlaps.h"

#include "dynamics/contact.h"
#include "world/feelers.h"
#include "world/pair_test.h"
#include "world/probe.h"

static void link_overlap(World *world, int a, int b, PartId part)
{
    Link *link = link_create(&world->model, LINK_OVERLAP, a, b, part);
    if (world_check(world, link)) link->sensed = is_sensed(world, a, b);
}

static void notify_unless_inside(World *world, WorldEventKind kind, int a, int b)
{
    if (!link_find(&world->model, LINK_OVERLAP, a, b, NONE))
        model_notify(&world->model, kind, feeler_owner(world, a), feeler_owner(world, b));
}

void overlap_cross(World *world, int a, int b, PartId part)
{
    const Link *link = link_find(&world->model, LINK_OVERLAP, a, b, part);
    bool sensed = is_sensed(world, a, b);
    if (link) {
        link_remove(&world->model, link_id(&world->model, link));
        if (sensed) notify_unless_inside(world, EVENT_LEAVE, a, b);
    } else if (sensed) {
        notify_unless_inside(world, EVENT_ENTER, a, b);
        link_overlap(world, a, b, part);
    }
    if (link || sensed) test_pair(world, a, b);
}

/// True if a point is on a part of a one-way body that the other is already going through.
static bool is_on_passage(const World *world, const int bodies[2], const State states[2], Vec3 point, double slop)
{
    Part dot;
    const Shape speck = {.kind = SHAPE_SPHERE};
    shape_part(&speck, &speck, 0, &dot);
    Solid spot = solid_make(&dot, &(State){point, QUAT_IDENTITY});
    int owner = link_owner(&world->model, bodies[0], bodies[1]);
    FOR_EACH_LINK (link, &world->model, owner) {
        if (link->kind != LINK_OVERLAP || link_other(link, owner) != bodies[0] + bodies[1] - owner) continue;
        Meeting meeting;
        meeting_place(&meeting, &world->model, bodies, link->part, &states[0], &states[1]);
        for (int end = 0; end < 2; end++)
            if (is_one_way(world_body(world, bodies[end])) &&
                separation_between(&meeting.solids[end], &spot).distance <= slop)
                return true;
    }
    return false;
}

bool overlap_is_surmounted(const World *world, int a, int b, PartId part)
{
    const Body *first = world_body(world, a), *second = world_body(world, b);
    const State states[] = {body_state(&world->model, a), body_state(&world->model, b)};
    Meeting meeting;
    meeting_place(&meeting, &world->model, (int[]){a, b}, part, &states[0], &states[1]);
    return is_level_with_ledge(first, second, meeting.solids, pair_slop(first, second));
}

bool overlap_is_allowed(const World *world, int a, int b, PartId part)
{
    const Body *first = world_body(world, a), *second = world_body(world, b);
    if ((!is_one_way(first) && !is_one_way(second)) || overlap_is_surmounted(world, a, b, part)) return false;
    if (link_find(&world->model, LINK_CONTACT, a, b, part) &&
        !link_find(&world->model, LINK_CONTACT, a, b, part)->contact.waived)
        return false;
    const int bodies[] = {a, b};
    const State states[] = {body_state(&world->model, a), body_state(&world->model, b)};
    Meeting meeting;
    meeting_place(&meeting, &world->model, bodies, part, &states[0], &states[1]);
    Manifold manifold = {0};
    double slop = pair_slop(first, second);
    manifold_sliding(&meeting.solids[0], &meeting.solids[1], slop, INFINITY, &manifold);
    return lets_through(first, second, meeting.solids, manifold.points[0].normal,
                        -manifold.distance / pair_size(first, second)) ||
           is_on_passage(world, bodies, states, separation_between(&meeting.solids[0], &meeting.solids[1]).point, slop);
}

void overlap_allow(World *world, int a, int b, PartId part)
{
    if (link_find(&world->model, LINK_OVERLAP, a, b, part)) return;
    link_overlap(world, a, b, part);
    test_pair(world, a, b);
}

typedef struct Overlap {
    int other;
    PartId part;
    bool sensed;
} Overlap;

static int by_other(const void *a, const void *b)
{
    const Overlap *first = a, *second = b;
    return first->other != second->other ? first->other - second->other
                                         : (first->part > second->part) - (first->part < second->part);
}

static bool can_go_on(const World *world, int index, const Overlap *overlap)
{
    const Body *a = world_body(world, index), *b = world_body(world, overlap->other);
    if (!filters_allow(a, index, b, overlap->other)) return false;
    if (overlap->sensed) return a->collider.filter.sensor != b->collider.filter.sensor;
    return !is_sensed(world, index, overlap->other) && (is_one_way(a) || is_one_way(b)) &&
           may_meet(world, index, overlap->other);
}

typedef struct Heir {
    World *world;
    int index;
} Heir;

static void link_near(void *context, const Proximity *near)
{
    const Heir *heir = context;
    link_overlap(heir->world, heir->index, near->body, near->part);
}

void overlaps_hand_over(World *world, int index, int heir, bool reshaped)
{
    ARRAY(Overlap) all = {0};
    for (Link *link = model_link(&world->model, world_body(world, index)->first_link), *next; link; link = next) {
        next = model_link(&world->model, link_next(link, index));
        if (link->kind != LINK_OVERLAP) continue;
        world_check(world, array_push(&all, ((Overlap){link_other(link, index), link->part, link->sensed})));
        link_remove(&world->model, link_id(&world->model, link));
    }
    if (all.count > 0) qsort(all.items, (size_t)all.count, sizeof *all.items, by_other);
    for (int i = 0; i < all.count; i++) {
        const Overlap *overlap = &all.items[i];
        bool is_last = i + 1 == all.count || overlap[1].other != overlap->other,
             goes_on = heir != NONE && can_go_on(world, heir, overlap);
        if (goes_on && !reshaped) link_overlap(world, heir, overlap->other, overlap->part);
        if (goes_on && reshaped && is_last)
            probe_body(world,
                       &(Probe){&world_body(world, heir)->collider.shape, body_state(&world->model, heir),
                                .visit = link_near, &(Heir){world, heir}},
                       overlap->other);
        if (is_last && overlap->sensed &&
            !(goes_on && link_find(&world->model, LINK_OVERLAP, heir, overlap->other, NONE)))
            model_notify(&world->model, EVENT_LEAVE, feeler_owner(world, index), feeler_owner(world, overlap->other));
    }
    array_free(&all);
}
