#include "dynamics/link.h"

#include "dynamics/island.h"
#include "world/plan.h"

Settings default_settings(void)
{
    return (Settings){.medium = default_medium(), .dt = 1.0 / 60, .sleep = true};
}

void world_init(World *world, const Settings *settings)
{
    *world = (World){.settings = *settings, .free_body = NONE, .free_link = NONE, .recording = NONE};
}

void world_free(World *world)
{
    for (int i = 0; i < world->bodies.count; i++) body_free(world_body(world, i));
    array_free(&world->bodies);
    array_free(&world->links);
    array_free(&world->grounds);
    array_free(&world->unplanned);
    tree_free(&world->tree);
    array_free(&world->tracks);
    array_free(&world->queue);
    array_free(&world->events);
    island_free(&world->island);
    for (int i = 0; i < world->parked.count; i++) island_free(&world->parked.items[i]);
    array_free(&world->parked);
    array_free(&world->vacant);
    array_free(&world->batch);
}

bool world_copy(World *copy, const World *world)
{
    *copy = *world;
    copy->events = (WorldEvents){0};
    copy->events_read = 0;
    copy->island = (Island){0};
    bool owned = array_own(&copy->bodies);
    owned &= array_own(&copy->links);
    owned &= array_own(&copy->grounds);
    owned &= array_own(&copy->unplanned);
    owned &= array_own(&copy->tree.nodes);
    owned &= array_own(&copy->tree.places);
    owned &= array_own(&copy->tracks);
    owned &= array_own(&copy->queue);
    owned &= array_own(&copy->parked);
    owned &= array_own(&copy->vacant);
    owned &= array_own(&copy->batch);
    for (int i = 0; i < copy->parked.count; i++) owned &= island_own(&copy->parked.items[i]);
    for (int i = 0; i < copy->bodies.count; i++) owned &= body_own(world_body(copy, i));
    if (!owned) world_free(copy);
    return owned;
}

bool world_restore(World *world, const World *snapshot)
{
    World copy;
    if (!world_copy(&copy, snapshot)) return false;
    copy.generations = world->generations;
    copy.settings.threads = world->settings.threads;
    world_watch(&copy, NONE, world->watch);
    world_free(world);
    *world = copy;
    for (int i = 0; i < world->bodies.count; i++)
        if (world_body(world, i)->alive && world_body(world, i)->regime != REGIME_ATTACHED) plan_record(world, i);
    return true;
}

bool body_exists(const World *world, int index, unsigned generation)
{
    return index < world->bodies.count && world_body(world, index)->generation == generation;
}

void world_watch(World *world, int body, unsigned kinds)
{
    *(body == NONE ? &world->watch : &world_body(world, body)->watch) = kinds;
    if (body != NONE) plan_apex(world, body);
    for (int i = 0; body == NONE && kinds & 1U << EVENT_APEX && i < world->bodies.count; i++) plan_apex(world, i);
}

void world_set_settings(World *world, const Settings *settings)
{
    world->settings = *settings;
    for (int i = 0; i < world->bodies.count; i++)
        if (world_body(world, i)->alive && is_dynamic(world, i)) body_hold(world, i);
}

bool world_is_still(const World *world)
{
    if (world->planned < world->unplanned.count) return false;
    for (int i = 0; i < world->bodies.count; i++) {
        const Body *body = world_body(world, i);
        if (body->alive && body->regime != REGIME_ATTACHED &&
            !(isinf(body->window_end) && vzero(body->motion.turn.rate)))
            return false;
    }
    return true;
}

bool job_stands(const void *world, const Job *job)
{
    return world_body(world, job_body(job, 0))->stamp == job->stamps[0] &&
           world_body(world, job_body(job, 1))->stamp == job->stamps[1];
}

void world_schedule(World *world, JobKind kind, double time, int a, int b, int part)
{
    if (world->queue.count >= world->queue_limit) {
        queue_filter(&world->queue, job_stands, world);
        world->queue_limit = 2 * world->queue.count + 64;
    }
    int low = a < b ? a : b, high = a < b ? b : a;
    Job job = {greater(time, world->clock.time) + 0.0,
               job_order(kind, low, high, part),
               part,
               {world_body(world, low)->stamp, world_body(world, high)->stamp}};
    world_check(world, queue_push(&world->queue, job));
}

WorldEvent *world_notify(World *world, WorldEventKind kind, int a, int b)
{
    if (!((world->watch | world_body(world, a)->watch | world_body(world, b)->watch) & 1U << kind)) return NULL;
    WorldEvent event = {.kind = kind, .time = world->clock.time, .bodies = {a, b}};
    for (int end = 0; end < 2; end++) {
        State state = body_state(world, event.bodies[end]);
        event.generations[end] = world_body(world, event.bodies[end])->generation;
        event.pos[end] = state.pos;
        event.vel[end] = state.vel;
    }
    return world_check(world, array_push(&world->events, event)) ? &world->events.items[world->events.count - 1] : NULL;
}
