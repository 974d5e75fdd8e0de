#include "world/island_batch.h"

#include "dynamics/calm.h"
#include "dynamics/step.h"
#include "platform/threads.h"
#include "world/body.h"
#include "world/island_pool.h"
#include "world/island_step.h"

#define MOST_JOBS 256
#define MOST_ISLANDS 32
#define THREAD_WORTH 1500 // calm links: less work than this is done before a thread has started

static Status add(World *world, int id)
{
    world->islands.items[id]->model = &world->model;
    world->islands.items[id]->due = true;
    return world_check(world, array_push(&world->batch, id)) ? STATUS_OK : STATUS_NO_MEMORY;
}

Status island_batch_join(World *world, Island *island)
{
    int id = island->id;
    for (int k = 0; is_calm(island) && k < island->bodies.count; k++) {
        world_body(world, island->bodies.items[k])->calm = id + 1;
        world_body(world, island->bodies.items[k])->slot = 0;
    }
    for (int k = 0; is_calm(island) && k < island->links.count; k++)
        model_link(&world->model, island->links.items[k])->gathered = false;
    return add(world, id);
}

static Status take_up(World *world, int index)
{
    const Body *body = world_body(world, index);
    if (body->slot || (body->calm && world->islands.items[body->calm - 1]->due)) return STATUS_OK;
    if (!body->calm || body->restless == world->model.clock.time ||
        world->model.clock.time >= world->islands.items[body->calm - 1]->calm.until)
        return step_island(world, index);
    world->effort += world->islands.items[body->calm - 1]->bodies.count;
    return add(world, body->calm - 1);
}

static void work(void *context, int64_t first, int64_t end)
{
    const World *world = context;
    for (int64_t i = first; i < end; i++) {
        Island *island = world->islands.items[world->batch.items[i]];
        step_work(island);
        if (island->failed) island->status = STATUS_NO_MEMORY;
    }
}

/// Drops the calm islands that others have taken in since they joined, and returns how much work is left.
static int64_t tidy(World *world)
{
    int kept = 0;
    int64_t links = 0;
    for (int i = 0; i < world->batch.count; i++) {
        Island *island = world->islands.items[world->batch.items[i]];
        if (!island->due) continue;
        island->due = false;
        links += island->links.count * (is_calm(island) ? 1L : 20);
        world->batch.items[kept++] = world->batch.items[i];
    }
    world->batch.count = kept;
    return links;
}

/// A calm island gets a full step instead; any other is left held.
static void give_up(World *world, Island *island)
{
    for (int k = 0; k < island->bodies.count; k++) {
        island_body(island, k)->restless = greater(island_body(island, k)->restless, world->model.clock.time);
        if (!is_calm(island)) body_hold(world, island->bodies.items[k]);
    }
    if (!is_calm(island)) return;
    island_collect(island, island->calm.seconds);
    world_schedule(world, JOB_STEP, world->model.clock.time, island->bodies.items[0], island->bodies.items[0], 0);
}

static Status finish(World *world)
{
    int threads = tidy(world) >= THREAD_WORTH ? world->model.settings.threads : 1;
    run_in_parallel(world->batch.count, 1, threads, work, world);
    Status status = STATUS_OK;
    for (int pass = 0; pass < 2; pass++) { // every motion is set before any pair is tested
        for (int i = 0; i < world->batch.count; i++) {
            Island *island = world->islands.items[world->batch.items[i]];
            Status own = island->status;
            if (own == STATUS_OK)
                (pass == 0 ? step_commit : step_look_ahead)(world, island);
            else if (pass == 0)
                give_up(world, island);
            if (pass == 1 && !(is_calm(island) && own == STATUS_OK)) island_give_back(world, island);
            if (own != STATUS_OK && own != STATUS_NO_ANSWER) status = own;
        }
    }
    world_check(world, status != STATUS_NO_MEMORY);
    world->batch.count = 0;
    return status;
}

/// Takes the next job if it is a step at this instant, and returns its body; else NONE. How many void jobs lie
/// about depends on who is watching, so they must not decide where a batch ends.
static int next_step(World *world)
{
    for (Queue *queue = &world->queue; queue->count > 0 && queue->items[0].time == world->model.clock.time;) {
        Job job = queue->items[0];
        bool stands = job_stands(world, &job);
        if (stands && job_kind(&job) != JOB_STEP) break;
        queue_pop(queue);
        if (stands) return job_body(&job, 0);
    }
    return NONE;
}

Status island_batch_step(World *world, int first)
{
    Status status = STATUS_OK;
    for (int body = first, jobs = 1; body != NONE; jobs++) {
        status = take_up(world, body);
        bool room = world->batch.count > 0 && world->batch.count < MOST_ISLANDS && jobs < MOST_JOBS;
        body = status == STATUS_OK && room ? next_step(world) : NONE;
    }
    Status rest = finish(world);
    return status != STATUS_OK ? status : rest;
}
