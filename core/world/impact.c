#include "world/impact.h"

#include "collide/time_of_impact.h"
#include "dynamics/island.h"
#include "world/find_pairs.h"

// A body may take this many impacts at once, and this many a second after that. Beyond them it stops bouncing and
// passes to the island solver, so that every run ends.
#define IMPACT_BUDGET 4096
#define IMPACT_RATE 1e5

#define CROWD_BOUNCE_SPEED 1.0 // m/s: anything slower does not bounce off an overrun crowd
#define SAME_INSTANT 1e-6      // s

/// What holds for every pair in one impact.
typedef struct Impact {
    bool bound; ///< Contacts or joints hold one of the first two bodies.
    bool fresh; ///< Neither of those was placed or struck in this instant.
    bool spent; ///< One of them has spent its budget.
} Impact;

/// How one pair meets.
typedef struct Strike {
    Meeting meeting;
    double margin; ///< m: points this much farther apart than the nearest strike too
    double closing, bounce;
    bool brisk; ///< Fast enough to bounce.
} Strike;

/// Counts an impact against a body's budget. True if that is spent.
static bool tire(Body *body, double now)
{
    if (body->traits.kind != KIND_DYNAMIC) return false;
    body->fatigue = lesser(greater(0, body->fatigue - (now - body->last_event) * IMPACT_RATE) + 1, 2 * IMPACT_BUDGET);
    body->last_event = now;
    return body->fatigue > IMPACT_BUDGET;
}

/// Finds the pair's points, and how fast they close.
static void survey(const World *world, const Impact *impact, const int bodies[2], int part, Manifold *manifold,
                   Strike *strike)
{
    const Body *a = world_body(world, bodies[0]), *b = world_body(world, bodies[1]);
    const Solid *solids = strike->meeting.solids;
    State first = body_state(world, bodies[0]), second = body_state(world, bodies[1]);
    meeting_place(&strike->meeting, world, bodies, part, &first, &second);
    double slop = pair_slop(a, b);
    if (impact->bound) {
        manifold_sliding(&solids[0], &solids[1], slop, manifold);
    } else {
        Separation gap = separation_between(&solids[0], &solids[1]);
        manifold_from_separation(&solids[0], &solids[1], &gap, slop, manifold);
    }
    strike->margin = impact->bound ? slop : 2 * graze_allowance(solids[0].part, solids[1].part);
    strike->closing = manifold_closing(&solids[0], &solids[1], manifold, strike->margin);
    strike->brisk =
        !impact->spent &&
        strike->closing >= (is_overrun(world, a) || is_overrun(world, b) ? CROWD_BOUNCE_SPEED : BOUNCE_SPEED);
    strike->bounce = strike->brisk ? pair_bounce(world, a, b) : 0;
}

/// A slow touch just after a body was placed or struck is the same contact carrying on, not a hit.
static WorldEvent *announce(World *world, const Impact *impact, const int bodies[2], const Manifold *manifold,
                            const Strike *strike)
{
    return impact->fresh || strike->closing >= BOUNCE_SPEED
               ? contact_announce(world, bodies, manifold, strike->margin, strike->closing)
               : NULL;
}

/// Two free bodies may glance off each other with no bounce; if they don't, they meet again in the same instant.
static bool stays_in_touch(const Impact *impact, const Strike *strike)
{
    return strike->bounce == 0 && (impact->bound || !strike->brisk || !impact->fresh);
}

static bool is_ball_or_fixed(const World *world, int index)
{
    return !is_dynamic(world, index) || world_body(world, index)->shape.kind == SHAPE_SPHERE;
}

/// For free balls the normal and the tangent don't mix, so the impulse has a closed form.
static Vec3 strike_balls(World *world, const int indices[2], const Separation *gap, const Strike *strike)
{
    const Solid *solids = strike->meeting.solids;
    Body *bodies[] = {world_body(world, indices[0]), world_body(world, indices[1])};
    double along = 0, across = 0; // 1/kg: the change in speed for each unit of impulse
    for (int end = 0; end < 2; end++) {
        if (bodies[end]->traits.kind != KIND_DYNAMIC) continue;
        along += 1 / bodies[end]->traits.projectile.mass;
        across += (1 + square(bodies[end]->shape.radius) / bodies[end]->shape.inertia.x) /
                  bodies[end]->traits.projectile.mass;
    }
    Vec3 slip =
        vreject(vsub(solid_velocity(&solids[0], gap->point), solid_velocity(&solids[1], gap->point)), gap->normal);
    double normal = (1 + strike->bounce) * strike->closing / along;
    Vec3 grip = vscale(vunit(slip), lesser(vlength(slip) / across, pair_friction(bodies[0], bodies[1]) * normal));
    Vec3 impulse = vmadd(grip, gap->normal, normal);
    for (int end = 0; end < 2; end++) {
        if (bodies[end]->traits.kind != KIND_DYNAMIC) continue;
        double mass = bodies[end]->traits.projectile.mass;
        body_hold(world, indices[end]);
        State state = body_state(world, indices[end]);
        state.vel = vadd(state.vel, vdiv(impulse, end ? mass : -mass));
        state.spin = vmadd(state.spin, vcross(grip, gap->normal),
                           bodies[end]->shape.radius / (mass * bodies[end]->shape.inertia.x));
        motion_coast(&bodies[end]->motion, world->clock.time, &state);
    }
    return impulse;
}

static Link *struck(const World *world, int k)
{
    return &world->links.items[world->island.group.items[k]];
}

/// Adds a struck pair's rows, with the speed at which each point should rebound as its target, and announces it.
/// A body that strikes several parts of another is one hit.
static void add_strike(World *world, const Impact *impact, int k)
{
    Link *link = struck(world, k);
    Contact *contact = &link->contact;
    Strike strike;
    survey(world, impact, link->bodies, link->part, &contact->manifold, &strike);
    Side sides[2];
    island_sides(world, link, AT_START, 0, sides);
    for (int i = 0; i < contact->manifold.count; i++) {
        const Separation *gap = &contact->manifold.points[i];
        contact->points[i] = (ContactPoint){.row = NONE};
        if (gap->distance > contact->manifold.distance + strike.margin) continue;
        contact_add_point(world, link, i, sides, true);
        contact->points[i].target =
            strike.bounce * greater(closing_speed(&strike.meeting.solids[0], &strike.meeting.solids[1], gap), 0);
    }
    contact->touching = stays_in_touch(impact, &strike);
    contact->approach = strike.closing;
    for (int earlier = 0; earlier < k; earlier++)
        if (link_other(struck(world, earlier), link->bodies[0]) == link->bodies[1] &&
            link_other(struck(world, earlier), link->bodies[1]) == link->bodies[0])
            return;
    announce(world, impact, link->bodies, &contact->manifold, &strike);
}

/// Solves for a share of each bounce. True unless that adds energy, as a bounce with friction away from the centre can.
static bool try_bounce(World *world, double share, double tolerance)
{
    Solver *solver = &world->island.solver;
    double fastest = 0, impulse = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int k = 0; k < world->island.group.count; k++) {
            const Contact *contact = &struck(world, k)->contact;
            for (const ContactPoint *point = contact->points; point < contact->points + contact->manifold.count;
                 point++) {
                if (point->row == NONE) continue;
                solver->rows.items[point->row].offset = -share * point->target;
                fastest = greater(fastest, share * point->target);
                impulse += pass * solver->rows.items[point->row].impulse;
            }
        }
        if (pass == 0) solver_solve(solver, tolerance);
    }
    return fastest == 0 || solver_work(solver) <= impulse * (4 * tolerance + 1e-11 * fastest);
}

static void solve_strikes(World *world, const Impact *impact)
{
    Island *island = &world->island;
    for (int k = 0; k < island->links.count; k++) {
        Side sides[2];
        island_sides(world, island_link(world, k), AT_START, 0, sides);
        if (island_link(world, k)->kind == LINK_CONTACT)
            contact_update(world, island_link(world, k), &sides[0].state, &sides[1].state);
    }
    island_load(world, AT_START);
    for (int k = 0; k < island->group.count; k++) add_strike(world, impact, k);
    island_add_speed_rows(world, AT_START, 0, 0);

    double closing = struck(world, 0)->contact.approach;
    double tolerance = island->links.count > 0 ? island_tolerance(world, AT_START)
                                               : 1e-13 * (closing + island_top_speed(world, AT_START));
    tolerance = lesser(tolerance, closing / 100);
    if (!try_bounce(world, 1, tolerance)) {
        double low = 0, high = 1;
        for (int i = 0; i < 6; i++) *(try_bounce(world, (low + high) / 2, tolerance) ? &low : &high) = (low + high) / 2;
        try_bounce(world, low, tolerance);
    }
    island_unload(world, AT_START);
}

/// Adds a struck pair's impulse to its event, which is at `first` or later.
static void report_impulse(World *world, const Link *link, Vec3 impulse, int first)
{
    for (int i = first; i < world->events.count; i++) {
        WorldEvent *event = &world->events.items[i];
        for (int end = 0; end < 2; end++)
            if (event->bodies[0] == link->bodies[end] && event->bodies[1] == link->bodies[!end])
                event->impulse = vmadd(event->impulse, impulse, end ? -1 : 1);
    }
}

/// A box that lands flat across two tiles strikes both at once. And whatever holds the bodies rigidly takes its
/// share at once too: a ball bounces off a crate as the floor holds the crate.
static void strike_island(World *world, const Impact *impact, const int bodies[2], int part)
{
    Island *island = &world->island;
    const Link *first = contact_create(world, bodies[0], bodies[1], part);
    island->group.count = 0;
    if (!first || !world_check(world, array_push(&island->group, link_id(world, first)))) return;
    for (int end = 0; end < 2; end++)
        if (!is_ball_or_fixed(world, bodies[end])) find_strikes(world, bodies[end]);
    for (int k = 0; k < island->group.count; k++) struck(world, k)->gathered = true;
    for (int k = 0; k < 2 * island->group.count; k++) island_gather(world, struck(world, k / 2)->bodies[k % 2], true);

    int events = world->events.count;
    if (!island_board(world)) return; // the world is out of memory, and never advances again
    solve_strikes(world, impact);
    for (int k = 0; k < island->bodies.count; k++) {
        body_hold(world, island->bodies.items[k]);
        motion_coast(&island_body(world, k)->motion, world->clock.time, &island->states.items[k].start);
    }
    island_release(world);
    for (int k = 0; k < island->group.count; k++) {
        Link *link = struck(world, k);
        report_impulse(world, link, contact_collect(&island->solver, &link->contact, 1), events);
        link->gathered = false;
        link->contact.manifold.count = 0; // an impulse is no guide to the forces that follow
        if (!link->contact.touching) link_remove(world, link_id(world, link));
    }
}

void impact_resolve(World *world, int a, int b, int part)
{
    double now = world->clock.time;
    Impact impact = {.bound = body_is_bound(world, a) || body_is_bound(world, b),
                     .fresh = now - greater(world_body(world, a)->last_event, world_body(world, b)->last_event) >
                              SAME_INSTANT};
    impact.spent = tire(world_body(world, a), now);
    impact.spent |= tire(world_body(world, b), now);
    const Link *known = link_find(world, LINK_CONTACT, a, b, part);
    if (known && impact.spent) return;
    if (known) link_remove(world, link_id(world, known));

    const int bodies[] = {a, b};
    for (int end = 0; end < 2; end++) // a held body is quicker to read
        if (is_dynamic(world, bodies[end]) && world_body(world, bodies[end])->regime == REGIME_FREE)
            body_sync(world, bodies[end]);
    Manifold manifold;
    Strike strike;
    survey(world, &impact, bodies, part, &manifold, &strike);
    bool simple =
        is_ball_or_fixed(world, a) && is_ball_or_fixed(world, b) && !body_is_bound(world, a) &&
        !body_is_bound(world, b) && (!world->settings.planar || manifold.points[0].normal.z == 0) &&
        closing_speed(&strike.meeting.solids[0], &strike.meeting.solids[1], manifold.points) == strike.closing;
    if (strike.closing > 1e-9 && !simple) {
        strike_island(world, &impact, bodies, part);
        return;
    }
    WorldEvent *event = announce(world, &impact, bodies, &manifold, &strike);
    Vec3 impulse = strike.closing > 1e-9 ? strike_balls(world, bodies, manifold.points, &strike) : VEC_ZERO;
    if (event) event->impulse = impulse;
    if (stays_in_touch(&impact, &strike)) contact_create(world, a, b, part);
    for (int end = 0; end < 2; end++)
        if (is_dynamic(world, bodies[end])) body_hold(world, bodies[end]);
}
