#include "world/island_batch.h"

#include "dynamics/step.h"
#include "world/island_step.h"

#include <stdatomic.h>

#define MOST_JOBS 1024
#define MOST_ISLANDS 64
#define THREAD_WORTH 64 // links: less work than this is done before a thread has woken

typedef struct Batch {
    World *world;
    Island *islands[MOST_ISLANDS]; ///< The largest first, so that the threads end together.
    atomic_int taken;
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
    Workspace *workspace = &batch->world->workspaces.items[first];
    for (int i = batch->taken++; i < batch->world->batch.count; i = batch->taken++) {
        trade_solvers(batch->islands[i], workspace);
        step_work(batch->islands[i]);
        trade_solvers(batch->islands[i], workspace);
    }
}

static int by_size(const void *a, const void *b)
{
    return (*(Island *const *)b)->ties.count - (*(Island *const *)a)->ties.count;
}

static void work_on_all(World *world)
{
    Batch batch;
    int count = world->batch.count, links = 0;
    batch.world = world;
    batch.taken = 0;
    for (int i = 0; i < count; i++) links += (batch.islands[i] = world->batch.items[i])->ties.count;
    // A profile is of one thread's time.
    int threads = links >= THREAD_WORTH && !world->model.hooks.profile ? world->model.settings.threads : 1;
    if (threads > count) threads = count;
    while (world->workspaces.count < threads && array_push(&world->workspaces, (Workspace){0})) continue;
    if (threads > 1) qsort(batch.islands, (size_t)count, sizeof(Island *), by_size);
    if (world->workspaces.count < threads) {
        for (int i = 0; i < count; i++) batch.islands[i]->status = STATUS_NO_MEMORY;
        return;
    }
    run_in_parallel(threads, 1, threads, take_islands, &batch);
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
