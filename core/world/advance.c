// The event loop.
#include "world/impact.h"
#include "world/plan.h"
#include "world/round.h"
#include "world/scan.h"

#define EFFORT_PER_CALL 1000

static bool take_notice(World *world, Notice *notice)
{
    while (world->notices_read < world->notices.count) {
        *notice = world->notices.items[world->notices_read++];
        if (world_body(world, notice->bodies[0])->generation == notice->generations[0] &&
            world_body(world, notice->bodies[1])->generation == notice->generations[1])
            return true;
    }
    world->notices.count = world->notices_read = 0;
    return false;
}

static Status plan_held_bodies(World *world)
{
    for (; world->planned < world->unplanned.count; world->planned++) {
        int index = world->unplanned.items[world->planned];
        const Body *body = world_body(world, index);
        Status status = body->alive && body->regime == REGIME_HELD ? plan_body(world, index) : STATUS_OK;
        if (status != STATUS_OK) return status;
        world_body(world, index)->listed = false;
    }
    world->unplanned.count = world->planned = 0;
    return STATUS_OK;
}

static Status handle(World *world, const Event *event)
{
    int a = event_body(event, 0), b = event_body(event, 1);
    switch (event_kind(event)) {
    case EVENT_TOUCH: impact_resolve(world, a, b, event->part); break;
    case EVENT_SENSE: scan_sense(world, a, b, event->part); break;
    case EVENT_RECHECK: scan_pair(world, a, b); break;
    case EVENT_APEX: world_notify(world, NOTICE_APEX, a, a); break;
    case EVENT_RENEW: return plan_renew(world, a);
    case EVENT_STEP: return round_step(world, a);
    }
    return STATUS_OK;
}

/// In a large world the next event's body is far from the cache, so it is fetched while this one is handled.
static void fetch_ahead(const World *world)
{
    if (world->queue.count < 256) return;
    int index = event_body(world->queue.items, 1);
    const char *body = (const char *)world_body(world, index);
    for (size_t offset = 0; offset < sizeof(Body); offset += 64)
        if (offset < offsetof(Body, motion.piece.c[5]) || offset + 64 > offsetof(Body, motion.turn))
            __builtin_prefetch(body + offset);
    if (tree_has(&world->tree, index)) tree_prefetch(&world->tree, index);
}

Status world_advance(World *world, Clock until, Stop *stop, Notice *notice)
{
    *stop = STOP_PAUSED;
    for (long enough = world->effort + EFFORT_PER_CALL; world->effort < enough; world->effort++) {
        if (take_notice(world, notice)) {
            *stop = STOP_NOTICE;
            return STATUS_OK;
        }
        Status status = world->out_of_memory ? STATUS_NO_MEMORY : plan_held_bodies(world);
        if (status != STATUS_OK) return status;
        if (world->out_of_memory) return STATUS_NO_MEMORY;
        if (world->queue.count == 0 || world->queue.items[0].time > until.time) {
            if (until.time >= world->clock.time) world->clock = until;
            *stop = STOP_ARRIVED;
            return STATUS_OK;
        }
        Event event = world->queue.items[0];
        queue_pop(&world->queue);
        fetch_ahead(world);
        if (!event_stands(world, &event)) continue;
        if (event.time != world->clock.time) world->clock = (Clock){event.time, 0};
        status = handle(world, &event);
        if (status != STATUS_OK) return status;
    }
    return STATUS_OK;
}
