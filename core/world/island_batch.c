#include "world/island_batch.h"

#include "dynamics/step.h"
#include "world/island_step.h"

#include <stdatomic.h>

#define MOST_JOBS 1024
#define MOST_ISLANDS 64
#define THREAD_WORTH 64 // links: less work than this is done before a thread has woken

typedef struct Batch {
    World *world;
    atomic_int taken; ///< Of its islands.
} Batch;

static void trade_solvers(Island *island, Workspace *workspace)
{
    SWAP(island->solver, workspace->solver);
    SWAP(island->points, workspace->points);
}

/// Each item is a thread's turn.
static void take_islands(void *context, int64_t first, UNUSED int64_t end)
{
    Batch *batch = context;
    const World *world = batch->world;
    for (int i = batch->taken++; i < world->batch.count; i = batch->taken++) {
        trade_solvers(world->batch.items[i], &world->workspaces.items[first]);
        step_work(world->batch.items[i]);
        trade_solvers(world->batch.items[i], &world->workspaces.items[first]);
    }
}

/// The largest go first, so that the threads end together.
static int by_size(const void *first, const void *second)
{
    const Island *a = *(Island *const *)first, *b = *(Island *const *)second;
    return a->ties.count != b->ties.count ? b->ties.count - a->ties.count : a->bodies.items[0] - b->bodies.items[0];
}

static void work_on_all(World *world)
{
    Island **islands = world->batch.items;
    int count = world->batch.count, links = 0;
    for (int i = 0; i < count; i++) links += islands[i]->ties.count;
    // A profile is of one thread's time.
    int threads = links >= THREAD_WORTH && !world->model.hooks.profile ? world->model.settings.threads : 1;
    if (threads > count) threads = count;
    while (world->workspaces.count < threads && array_push(&world->workspaces, (Workspace){0})) continue;
    qsort(islands, (size_t)count, sizeof(Island *), by_size);
    if (world->workspaces.count >= threads)
        run_in_parallel(threads, 1, threads, take_islands, &(Batch){world});
    else
        for (int i = 0; i < count; i++) islands[i]->status = STATUS_NO_MEMORY;
}

static Status finish(World *world)
{
    Island **islands = world->batch.items;
    int count = world->batch.count;
    if (count == 0) return STATUS_OK;
    work_on_all(world);
    Status status = STATUS_OK;
    for (int i = 0; i < count; i++) { // every old plan is void before any pair is tested
        Status own = step_commit(world, islands[i]);
        if (own != STATUS_OK) status = own;
    }
    step_look_ahead(world, islands, count);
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
