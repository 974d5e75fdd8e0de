#include "world/impact.h"

#include "dynamics/impact.h"
#include "world/body.h"
#include "world/find_pairs.h"
#include "world/island_pool.h"

// A body may take this many impacts at once, and this many a second after that. Beyond them it stops bouncing and
// passes to the island solver, so that every run ends.
#define IMPACT_BUDGET 4096
#define IMPACT_RATE 1e5

#define SAME_INSTANT 1e-6 // s

/// Counts an impact against a body's budget. True if that is spent.
static bool tire(Body *body, double now)
{
    if (body->traits.kind != KIND_DYNAMIC) return false;
    body->fatigue = lesser(greater(0, body->fatigue - (now - body->last_event) * IMPACT_RATE) + 1, 2 * IMPACT_BUDGET);
    body->last_event = now;
    return body->fatigue > IMPACT_BUDGET;
}

/// A box that lands flat across two tiles strikes both at once. And whatever holds the bodies rigidly takes its
/// share at once too: a ball bounces off a crate as the floor holds the crate.
static void strike_island(World *world, Island *island, const Impact *impact, const int bodies[2], int part)
{
    const Link *first = contact_create(&world->model, bodies[0], bodies[1], part);
    island->struck.count = 0;
    if (!first || !world_check(world, array_push(&island->struck, link_id(&world->model, first)))) return;
    for (int end = 0; end < 2; end++)
        if (!is_ball_or_fixed(&world->model, bodies[end])) find_strikes(world, island, bodies[end]);
    for (int k = 0; k < island->struck.count; k++) struck_link(island, k)->gathered = true;
    for (int k = 0; k < 2 * island->struck.count; k++)
        island_gather(island, struck_link(island, k / 2)->bodies[k % 2], true);

    int events = world->model.events.count;
    if (!island_hold(world, island)) return; // the world is out of memory, and never advances again
    solve_strikes(island, impact);
    for (int k = 0; k < island->bodies.count; k++) {
        body_hold(world, island->bodies.items[k]);
        motion_coast(&island_body(island, k)->motion, world->model.clock.time, &island->states.items[k].start);
    }
    for (int k = 0; k < island->struck.count; k++) {
        Link *link = struck_link(island, k);
        report_impulse(&world->model, link, contact_collect(&island->solver, &link->contact, 1), events);
        link->gathered = false;
        link->contact.manifold.count = 0; // an impulse is no guide to the forces that follow
        if (!link->contact.touching) link_remove(&world->model, link_id(&world->model, link));
    }
}

void impact_resolve(World *world, int a, int b, int part)
{
    double now = world->model.clock.time;
    Impact impact = {.bound = body_is_bound(&world->model, a) || body_is_bound(&world->model, b),
                     .fresh = now - greater(world_body(world, a)->last_event, world_body(world, b)->last_event) >
                              SAME_INSTANT};
    impact.spent = tire(world_body(world, a), now);
    impact.spent |= tire(world_body(world, b), now);
    const Link *known = link_find(&world->model, LINK_CONTACT, a, b, part);
    if (known && impact.spent) return;
    if (known) link_remove(&world->model, link_id(&world->model, known));

    const int bodies[] = {a, b};
    for (int end = 0; end < 2; end++) // a held body is quicker to read
        if (is_dynamic(&world->model, bodies[end]) && world_body(world, bodies[end])->regime == REGIME_FREE)
            body_sync(world, bodies[end]);
    Manifold manifold;
    Strike strike;
    strike_survey(&world->model, &impact, bodies, part, &manifold, &strike);
    bool simple =
        is_ball_or_fixed(&world->model, a) && is_ball_or_fixed(&world->model, b) && !body_is_bound(&world->model, a) &&
        !body_is_bound(&world->model, b) && (!world->model.settings.planar || manifold.points[0].normal.z == 0) &&
        closing_speed(&strike.meeting.solids[0], &strike.meeting.solids[1], manifold.points) == strike.closing;
    if (strike.closing > 1e-9 && !simple) {
        Island *island = island_take(world);
        if (!island) return;
        strike_island(world, island, &impact, bodies, part);
        island_give_back(world, island);
        return;
    }
    WorldEvent *event = strike_announce(&world->model, &impact, bodies, &manifold, &strike);
    for (int end = 0; end < 2 && strike.closing > 1e-9; end++)
        if (is_dynamic(&world->model, bodies[end])) body_hold(world, bodies[end]);
    Vec3 impulse = strike.closing > 1e-9 ? strike_balls(&world->model, bodies, manifold.points, &strike) : VEC_ZERO;
    if (event) event->impulse = impulse;
    if (strike_stays_in_touch(&impact, &strike)) contact_create(&world->model, a, b, part);
    for (int end = 0; end < 2; end++)
        if (is_dynamic(&world->model, bodies[end])) body_hold(world, bodies[end]);
}
