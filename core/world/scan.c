#include "world/scan.h"

#include "collide/sweep.h"
#include "world/calm.h"

typedef struct Scan {
    World *world;
    int a, b;
    LinkKind known; ///< Parts with a link of this kind are not searched for a touch.
    enum { SCAN_AHEAD, SCAN_CROWD, SCAN_STRIKES } mode;
    bool joined;
    Outlook outlook;
} Scan;

static bool ignores(const Traits *a, const Traits *b)
{
    for (int i = 0; i < MOST_IGNORED && a->ignored[i]; i++)
        if (a->ignored[i] == b->tag) return true;
    return false;
}

static bool may_meet(const World *world, int a, int b)
{
    const Traits *first = &world_body(world, a)->traits, *second = &world_body(world, b)->traits;
    if (ignores(first, second) || ignores(second, first)) return false;
    if (first->sensor || second->sensor)
        return first->sensor != second->sensor && (first->kind != KIND_STATIC || second->kind != KIND_STATIC);
    if (first->kind != KIND_DYNAMIC && second->kind != KIND_DYNAMIC) return false;
    int owner = first->kind == KIND_DYNAMIC ? a : b;
    FOR_EACH_LINK (link, world, owner)
        if (link->kind == LINK_JOINT && link->joint.kind == JOINT_HINGE && link_other(link, owner) == a + b - owner)
            return false;
    return true;
}

static bool is_known(void *context, int part)
{
    const Scan *scan = context;
    return link_find(scan->world, scan->known, scan->a, scan->b, part);
}

static SweepQuery query_for(Scan *scan)
{
    const Body *a = world_body(scan->world, scan->a), *b = world_body(scan->world, scan->b);
    return (SweepQuery){{&a->shape, &a->motion},
                        {&b->shape, &b->motion},
                        scan->world->clock.time,
                        lesser(a->window_end, b->window_end),
                        pair_slop(a, b),
                        1e-9,
                        is_known,
                        scan};
}

static void schedule(const Scan *scan, EventKind kind, Touch touch)
{
    if (isfinite(touch.time))
        world_schedule(scan->world, touch.certain ? kind : EVENT_RECHECK, touch.time, scan->a, scan->b, touch.part);
}

/// Only the pair's first crossing is queued; handling it scans the pair again.
static void scan_sensor(Scan *scan)
{
    scan->known = LINK_OVERLAP;
    SweepQuery query = query_for(scan);
    Touch first = sweep_touch(&query);
    int owner = is_dynamic(scan->world, scan->a) ? scan->a : scan->b;
    FOR_EACH_LINK (link, scan->world, owner) {
        if (link->kind != LINK_OVERLAP || link_other(link, owner) != scan->a + scan->b - owner) continue;
        Touch parting = sweep_parting(&query, link->part);
        if (parting.time < first.time) first = parting;
    }
    schedule(scan, EVENT_SENSE, first);
}

static void scan_solids(Scan *scan)
{
    World *world = scan->world;
    const Body *a = world_body(world, scan->a), *b = world_body(world, scan->b);
    scan->known = LINK_CONTACT;
    SweepQuery query = query_for(scan);
    // A body about to be stepped takes on all that it merely touches, so that a stack is whole before its first step.
    if (a->regime == REGIME_HELD || b->regime == REGIME_HELD) query.closing = -1e-6;
    bool settled = b->regime != REGIME_FREE || b->traits.kind != KIND_DYNAMIC;
    bool joins = scan->mode == SCAN_CROWD && settled && pair_bounce(world, a, b) == 0;
    Touch touch = sweep_touch(&query);
    for (; joins && isfinite(touch.time) && touch.certain; touch = sweep_touch(&query)) {
        Link *link = contact_create(world, scan->a, scan->b, touch.part);
        if (!link) return;
        link->contact.touching = false;
        scan->joined = true;
    }
    scan->outlook.lands |=
        b->shape.kind == SHAPE_GROUND && touch.certain && touch.time <= a->window_end && isfinite(touch.time);
    schedule(scan, EVENT_TOUCH, touch);
}

static void scan_instant(Scan *scan)
{
    World *world = scan->world;
    scan->known = LINK_CONTACT;
    SweepQuery query = query_for(scan);
    query.to = query.from;
    query.closing = BOUNCE_SPEED;
    for (Touch touch = sweep_touch(&query); isfinite(touch.time); touch = sweep_touch(&query)) {
        const Link *link = contact_create(world, scan->a, scan->b, touch.part);
        if (!link || !world_check(world, array_push(&world->island.group, link_id(world, link)))) return;
    }
}

static void scan_either(Scan *scan)
{
    if (!may_meet(scan->world, scan->a, scan->b)) return;
    bool sensed = world_body(scan->world, scan->a)->traits.sensor || world_body(scan->world, scan->b)->traits.sensor;
    if (scan->mode != SCAN_STRIKES)
        (sensed ? scan_sensor : scan_solids)(scan);
    else if (!sensed)
        scan_instant(scan);
}

void scan_pair(World *world, int a, int b)
{
    scan_either(&(Scan){.world = world, .a = a, .b = b});
}

static bool reaches_ground(const Body *ground, Bounds bounds)
{
    Vec3 normal = rotate(ground->motion.turn.rot, VEC_UP);
    return vdot(normal, vsub(bounds_centre(bounds), ground->motion.piece.c[0])) <=
           vdot(vabs(normal), bounds_size(bounds)) / 2;
}

static bool is_near(const Body *a, const Body *b)
{
    if (a->shape.kind == SHAPE_GROUND) return reaches_ground(a, b->bounds);
    return b->shape.kind == SHAPE_GROUND ? reaches_ground(b, a->bounds) : bounds_overlap(a->bounds, b->bounds);
}

static void visit(Scan *scan, int other)
{
    const Body *body = world_body(scan->world, scan->b = other);
    if (other != scan->a && !body->unscanned && is_near(world_body(scan->world, scan->a), body)) scan_either(scan);
}

static void visit_tracked(void *context, const int *others, int count)
{
    Scan *scan = context;
    const Track *tracks = scan->world->tracks.items;
    bool linked = world_body(scan->world, scan->a)->first_link != NONE;
    for (int i = 0; i < count; i++) __builtin_prefetch(&tracks[others[i]]);
    scan->outlook.neighbours += count;
    for (int i = 0; i < count; i++)
        if (others[i] != scan->a &&
            (scan->mode == SCAN_STRIKES || tracks_may_meet(&tracks[scan->a], &tracks[others[i]]) ||
             (linked && link_find(scan->world, LINK_OVERLAP, scan->a, others[i], NONE))))
            visit(scan, others[i]);
}

static void publish(World *world, int index)
{
    Body *body = world_body(world, index);
    Bounds bounds = motion_bounds(&body->motion, &body->shape, world->clock.time, body->window_end);
    body->bounds =
        bounds_grow(bounds, 1e-6 * body->shape.reach + (body->regime == REGIME_STEPPED ? calm_leash(body) : 0) +
                                1e-14 * vmost(vabs(bounds.low)));
    if (body->shape.kind == SHAPE_GROUND) return;
    world->tracks.items[index] =
        track_make(&body->motion.piece, world->clock.time, body->window_end, body->shape.reach + calm_leash(body));
    // A body in an island moves a little at a time, so a looser box saves moving it in the tree at every step.
    double margin = body->regime == REGIME_FREE ? 0 : 0.1 * body->shape.thickness;
    if (tree_has(&world->tree, index) && body->regime != REGIME_FREE) {
        Bounds kept = tree_bounds(&world->tree, index);
        if (bounds_contain(kept, body->bounds) &&
            (body->regime == REGIME_HELD || bounds_contain(bounds_grow(body->bounds, 4 * margin), kept)))
            return;
    }
    world_check(world, tree_put(&world->tree, index, bounds_grow(body->bounds, margin)));
}

/// A blow passes through contacts that bounce one pair at a time, as in Newton's cradle.
static void scan_contacts(World *world, int index)
{
    FOR_EACH_LINK (link, world, index) {
        if (link->kind != LINK_CONTACT ||
            pair_bounce(world, world_body(world, link->bodies[0]), world_body(world, link->bodies[1])) == 0)
            continue;
        if (world_body(world, link_other(link, index))->unscanned) continue;
        State a = body_state(world, link->bodies[0]), b = body_state(world, link->bodies[1]);
        contact_update(world, link, &a, &b);
        if (link->contact.manifold.distance <= link->contact.slop && link->contact.approach >= BOUNCE_SPEED &&
            link->contact.touching)
            world_schedule(world, EVENT_TOUCH, world->clock.time, link->bodies[0], link->bodies[1], link->part);
    }
}

/// The broad phase won't pair a sensor with a body that was moved far out of it.
static void scan_overlaps(Scan *scan)
{
    FOR_EACH_LINK (link, scan->world, scan->a) {
        scan->b = link_other(link, scan->a);
        if (link->kind != LINK_OVERLAP) continue;
        const Body *other = world_body(scan->world, scan->b);
        if (!other->unscanned && !is_near(world_body(scan->world, scan->a), other)) scan_sensor(scan);
    }
}

static void visit_neighbours(Scan *scan)
{
    const World *world = scan->world;
    const Body *body = world_body(world, scan->a);
    if (body->shape.kind == SHAPE_GROUND) {
        for (int i = 0; i < world->bodies.count; i++)
            if (tree_has(&world->tree, i)) visit(scan, i);
    } else {
        tree_query(&world->tree, body->bounds, widest(), visit_tracked, scan);
        for (int i = 0; i < world->grounds.count; i++) visit(scan, world->grounds.items[i]);
    }
}

void scan_strikes(World *world, int index)
{
    visit_neighbours(&(Scan){.world = world, .a = index, .mode = SCAN_STRIKES});
}

/// Nothing need be known of a flight beyond its landing.
static void end_window_at_ground(Scan *scan)
{
    Body *body = world_body(scan->world, scan->a);
    double landing = INFINITY;
    for (int i = 0; i < scan->world->grounds.count; i++) {
        const Body *ground = world_body(scan->world, scan->world->grounds.items[i]);
        Sweep ball = {&body->shape, &body->motion}, plane = {&ground->shape, &ground->motion};
        SweepQuery query = {ball, plane, scan->world->clock.time, INFINITY, pair_slop(body, ground)};
        landing = lesser(sweep_ball_to_plane(&query, ball, plane), landing);
    }
    if (landing > scan->world->clock.time + 1e-3) body->window_end = lesser(body->window_end, landing);
}

static Scan scan_all(World *world, int index, bool crowd)
{
    Scan scan = {.world = world, .a = index, .mode = crowd ? SCAN_CROWD : SCAN_AHEAD};
    Body *body = world_body(world, index);
    if (body->regime == REGIME_FREE && body->traits.kind == KIND_DYNAMIC) end_window_at_ground(&scan);
    publish(world, index);
    body->unscanned = false;
    visit_neighbours(&scan);
    scan_overlaps(&scan);
    if (body->regime == REGIME_HELD) scan_contacts(world, index);
    return scan;
}

Outlook scan_body(World *world, int index)
{
    return scan_all(world, index, false).outlook;
}

bool scan_in_crowd(World *world, int index)
{
    return scan_all(world, index, true).joined;
}

static void note_company(void *context, const int *others, int count)
{
    Scan *scan = context;
    for (int i = 0; i < count; i++) {
        const Body *other = world_body(scan->world, others[i]);
        scan->outlook.neighbours += other->calm != world_body(scan->world, scan->a)->calm &&
                                    other->regime != REGIME_ASLEEP && other->traits.kind != KIND_STATIC;
    }
}

void scan_nothing(World *world, int index)
{
    Body *body = world_body(world, index);
    body->unscanned = false;
    world->tracks.items[index] =
        (Track){body->motion.piece.c[0], world->clock.time, .span = INFINITY,
                .reach = (float)(1.01 * body->shape.reach + 1e-12 * vlength(body->motion.piece.c[0]))};
}

bool scan_finds_company(World *world, int index, Bounds bounds)
{
    Scan scan = {.world = world, .a = index};
    tree_query(&world->tree, bounds, widest(), note_company, &scan);
    return scan.outlook.neighbours > 0;
}

void scan_sense(World *world, int a, int b, int part)
{
    const Link *link = link_find(world, LINK_OVERLAP, a, b, part);
    if (link) {
        link_remove(world, link_id(world, link));
        if (!link_find(world, LINK_OVERLAP, a, b, NONE)) world_notify(world, NOTICE_LEAVE, a, b);
    } else {
        if (!link_find(world, LINK_OVERLAP, a, b, NONE)) world_notify(world, NOTICE_ENTER, a, b);
        world_check(world, link_create(world, LINK_OVERLAP, a, b, part));
    }
    scan_pair(world, a, b);
}
