// The job loop.
#include "world/find_pairs.h"
#include "world/impact.h"
#include "world/island_batch.h"
#include "world/overlaps.h"
#include "world/pair_test.h"
#include "world/plan.h"

#define EFFORT_PER_CALL 1000

static bool event_stands(const World *world, const WorldEvent *event)
{
    return world_body(world, event->bodies[0])->generation == event->generations[0] &&
           world_body(world, event->bodies[1])->generation == event->generations[1];
}

static bool take_event(World *world, WorldEvent *event)
{
    while (world->events_read < world->model.events.count) {
        *event = world->model.events.items[world->events_read++];
        if (event_stands(world, event)) return true;
    }
    world->model.events.count = world->events_read = 0;
    return false;
}

bool world_take_crossing(World *world, int body, WorldEvent *event)
{
    for (int i = world->events_read; i < world->model.events.count; i++) {
        WorldEvent *own = &world->model.events.items[i];
        bool crosses = own->kind == EVENT_ENTER || own->kind == EVENT_LEAVE;
        if (!crosses || (own->bodies[0] != body && own->bodies[1] != body) || !event_stands(world, own)) continue;
        *event = *own;
        own->generations[0] = ~own->generations[0];
        return true;
    }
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

static Status handle(World *world, const Job *job)
{
    int a = job_body(job, 0), b = job_body(job, 1);
    switch (job_kind(job)) {
    case JOB_TOUCH: impact_resolve(world, job); break;
    case JOB_POLL: return plan_poll(world, a);
    case JOB_SENSE: overlap_cross(world, a, b, job->part); break;
    case JOB_RECHECK: test_pair(world, a, b); break;
    case JOB_APEX: model_notify(&world->model, EVENT_APEX, a, a); break;
    case JOB_RENEW: return plan_renew(world, a);
    case JOB_STEP: return island_batch_step(world, a);
    }
    return STATUS_OK;
}

/// In a large world the next job's body is far from the cache, so it is fetched while this one is handled.
static void fetch_ahead(const World *world)
{
    if (world->queue.count < 256) return;
    int index = job_body(world->queue.items, 1);
    prefetch_bytes(world_body(world, index), 0, offsetof(Body, motion.piece.c[5]));
    prefetch_bytes(world_body(world, index), offsetof(Body, motion.turn), sizeof(Body));
    // Reading the body's proxy would wait for it. This guess is right if the static bodies were made first.
    const Tree *tree = &world->broad.layers[LAYER_MOVING].tree;
    int proxy = index - world->broad.layers[LAYER_STATIC].bodies.count;
    if (proxy >= 0 && tree_has(tree, proxy)) tree_prefetch(tree, proxy);
}

/// A step that begins at `until` waits for the next advance, since the script may be about to change its bodies.
static bool is_due(const Job *job, double until)
{
    return job->time < until || (job->time == until && job_kind(job) != JOB_STEP);
}

static Status advance(World *world, Clock until, double *warned, Stop *stop, WorldEvent *event)
{
    *stop = STOP_PAUSED;
    for (int64_t enough = world->effort + EFFORT_PER_CALL; world->effort < enough; world->effort++) {
        if (take_event(world, event)) {
            *stop = STOP_EVENT;
            return STATUS_OK;
        }
        Status status = world->model.out_of_memory ? STATUS_NO_MEMORY : plan_held_bodies(world);
        if (status != STATUS_OK) return status;
        if (world->model.out_of_memory) return STATUS_NO_MEMORY;
        if (world->queue.count == 0 || !is_due(world->queue.items, until.time)) {
            if (until.time >= world->model.clock.time) world->model.clock = until;
            *stop = STOP_ARRIVED;
            return STATUS_OK;
        }
        Job job = world->queue.items[0];
        if (warned && job_kind(&job) == JOB_TOUCH && job.time > *warned && job_stands(world, &job)) {
            *warned = job.time;
            if (job.time != world->model.clock.time) world->model.clock = (Clock){job.time, 0};
            *stop = STOP_WARNED;
            return STATUS_OK;
        }
        queue_pop(&world->queue);
        fetch_ahead(world);
        if (!job_stands(world, &job)) continue;
        if (job.time != world->model.clock.time) world->model.clock = (Clock){job.time, 0};
        profile_count(world->model.hooks.profile, TALLY_JOBS, 1);
        status = handle(world, &job);
        if (status != STATUS_OK) return status;
    }
    return STATUS_OK;
}

Status world_advance_warily(World *world, Clock until, double *warned, Stop *stop, WorldEvent *event)
{
    Phase before = profile_enter(world->model.hooks.profile, PHASE_FLIGHT);
    Status status = advance(world, until, warned, stop, event);
    profile_enter(world->model.hooks.profile, before);
    return status;
}

Status world_advance(World *world, Clock until, Stop *stop, WorldEvent *event)
{
    return world_advance_warily(world, until, NULL, stop, event);
}
