#include "world/island_batch.h"

#include "dynamics/step.h"
#include "world/island_step.h"

#define MOST_JOBS 256
#define MOST_ISLANDS 16
#define THREAD_WORTH 64 // links: less work than this is done before a thread has woken

static void work(void *context, int64_t first, int64_t end)
{
    const World *world = context;
    for (int64_t i = first; i < end; i++) step_work(world->batch.items[i]);
}

static Status finish(World *world)
{
    Island **islands = world->batch.items;
    int count = world->batch.count, links = 0;
    for (int i = 0; i < count; i++) links += islands[i]->ties.count;
    // A profile is of one thread's time.
    int threads = links >= THREAD_WORTH && !world->model.hooks.profile ? world->model.settings.threads : 1;
    run_in_parallel(count, 1, threads, work, world);
    Status status = STATUS_OK;
    for (int i = 0; i < count; i++) { // every old plan is void before any pair is tested
        Status own = step_commit(world, islands[i]);
        if (own != STATUS_OK) status = own;
    }
    for (int i = 0; i < count; i++) step_look_ahead(world, islands[i]);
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
    Phase before = profile_enter(world->model.hooks.profile, PHASE_ISLANDS);
    Status status = STATUS_OK;
    for (int body = first, jobs = 1; body != NONE; jobs++) {
        if (!world_body(world, body)->slot) status = step_island(world, body);
        bool room = world->batch.count > 0 && world->batch.count < MOST_ISLANDS && jobs < MOST_JOBS;
        body = status == STATUS_OK && room ? next_step(world) : NONE;
    }
    Status rest = finish(world);
    profile_enter(world->model.hooks.profile, before);
    return status != STATUS_OK ? status : rest;
}
