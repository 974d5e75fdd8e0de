#include "world/island_batch.h"

#include "world/body.h"
#include "world/find_pairs.h"
#include "world/island_step.h"
#include "world/joint.h"
#include "world/plan.h"
#include "world/publish.h"

#include <stdatomic.h>

#define MOST_JOBS 1024
#define MOST_BATCHED 4096 // bodies: with more, the first would have left the cache before their turn
#define THREAD_WORTH 64   // links: less work than this is done before a thread has woken
#define BODY_EFFORT 4     // simple jobs that cost as much as a body's step

static void add_to_group(World *world, const int *bodies, int count)
{
    if (!world_check(world, array_reserve(&world->group, world->group.count + count))) return;
    for (int k = 0; k < count; k++) world->group.items[world->group.count++] = bodies[k];
}

/// Adds a body's island to the batch, or lets it go free. Whatever comes loose from it joins the group.
static void enrol(World *world, int index)
{
    Roster *batch = &world->batch;
    int island = batch->islands.count;
    world_check(world, roster_gather(batch, &world->model, index));
    for (int k = 0; k < batch->loose.count; k++) { // a step that was cut short is void for all who shared it
        const Body *body = world_body(world, batch->loose.items[k]);
        if (body->regime == REGIME_STEPPED && body->window_end > world->model.clock.time && !body->slot)
            body_hold(world, batch->loose.items[k]);
    }
    add_to_group(world, batch->loose.items, batch->loose.count);
    if (batch->islands.count == island || batch->islands.items[island].bonds.count > 0 ||
        body_needs_steps(world, index))
        return;
    roster_cut(batch, &world->model, island);
    body_hold(world, index);
}

static void enrol_group(World *world)
{
    for (int k = 0; k < world->group.count; k++) {
        const Body *body = world_body(world, world->group.items[k]);
        bool is_due = body->regime == REGIME_HELD ||
                      (body->regime == REGIME_STEPPED && body->window_end <= world->model.clock.time);
        if (is_due && !body->slot) enrol(world, world->group.items[k]);
    }
    world->group.count = 0;
}

typedef struct Shift {
    World *world;
    atomic_int taken; ///< Of the turns.
} Shift;

static void take_turn(World *world, const Muster *muster, Island *workspace)
{
    world->reports.items[muster - world->batch.islands.items] =
        island_work(world, muster, workspace, world->batch.islands.count == 1);
}

/// Each item is a thread's. The first always has the largest island, so that no other workspace need grow to its size.
static void take_turns(void *context, int64_t first, UNUSED int64_t end)
{
    Shift *shift = context;
    World *world = shift->world;
    for (int i = (int)first; i < world->turns.count; i = shift->taken++)
        take_turn(world, world->turns.items[i], &world->workspaces.items[first]);
}

/// The largest go first, so that the threads end together.
static int by_size(const void *first, const void *second)
{
    const Muster *a = *(const Muster *const *)first, *b = *(const Muster *const *)second;
    return a->bonds.count != b->bonds.count ? b->bonds.count - a->bonds.count : (int)(a - b);
}

/// False, with nothing done, if memory runs out.
static bool work_on_all(World *world)
{
    const Roster *batch = &world->batch;
    int count = batch->islands.count;
    // A profile is of one thread's time.
    int threads = batch->bonds.count >= THREAD_WORTH && !world->model.hooks.profile ? world->model.settings.threads : 1;
    if (threads > count) threads = count;
    while (world->workspaces.count < threads)
        if (!array_push(&world->workspaces, (Island){0})) return false;
    if (!array_resize(&world->errands, batch->bodies.count) || !array_resize(&world->turns, count) ||
        !array_resize(&world->reports, count))
        return false;
    for (int i = 0; i < count; i++) world->turns.items[i] = &batch->islands.items[i];
    if (threads > 1) qsort(world->turns.items, (size_t)count, sizeof(Muster *), by_size);
    run_in_parallel(threads, 1, threads, take_turns, &(Shift){world, threads});
    return true;
}

static void hold_all(World *world, Run bodies)
{
    for (int k = 0; k < bodies.count; k++) body_hold(world, world->batch.bodies.items[bodies.first + k]);
}

static void leave_asleep(World *world, const int *bodies, int count)
{
    for (int k = 0; k < count; k++) {
        Body *body = world_body(world, bodies[k]);
        body->stamp++;
        body->disturbed = false;
        withdraw(world, body);
        plan_record(world, bodies[k]);
    }
    for (int k = 0; k < count; k++) {
        const Traits *traits = &world_body(world, bodies[k])->traits;
        find_pairs(world, bodies[k]);
        if (asks_hooks(traits)) world_schedule(world, JOB_POLL, world->model.clock.time, bodies[k], bodies[k], 0);
    }
}

/// Does what working on an island has left for one thread. One that has not stepped leaves the batch.
static Status follow_up(World *world, const Muster *muster, const Report *report)
{
    const Roster *batch = &world->batch;
    const int *bodies = batch->bodies.items + muster->bodies.first;
    if (report->progress != PROGRESS_STEPPED) {
        roster_dismiss(batch, &world->model, muster->bodies);
        for (int k = 0; k < muster->bodies.count; k++) world->errands.items[muster->bodies.first + k] = (Errand){0};
    }
    switch (report->progress) {
    case PROGRESS_STEPPED: world_schedule(world, JOB_STEP, report->end, bodies[0], bodies[0], 0); break;
    case PROGRESS_WAITING: world_check(world, array_push(&world->waiting, bodies[0])); break;
    case PROGRESS_ASLEEP: leave_asleep(world, bodies, muster->bodies.count); break;
    case PROGRESS_PARTED: add_to_group(world, bodies, muster->bodies.count); break;
    case PROGRESS_FAILED:
        hold_all(world, muster->bodies);
        for (int k = 0; report->status == STATUS_NO_ANSWER && k < muster->bonds.count; k++)
            joint_remove_if_broken(world, batch->bonds.items[muster->bonds.first + k].link);
    }
    world_check(world, report->status != STATUS_NO_MEMORY);
    return report->status == STATUS_NO_ANSWER ? STATUS_OK : report->status;
}

/// Steps the batch and empties it. After a failure, `status`, its bodies are only held. Returns the first failure.
static Status step_batch(World *world, Status status)
{
    Roster *batch = &world->batch;
    if (batch->islands.count == 0) return status;
    world->effort += (int64_t)BODY_EFFORT * batch->bodies.count;
    if (status == STATUS_OK && !world->model.out_of_memory && world_check(world, work_on_all(world))) {
        for (int i = 0; i < batch->islands.count; i++) {
            Status own = follow_up(world, &batch->islands.items[i], &world->reports.items[i]);
            if (status == STATUS_OK) status = own;
        }
        find_batch_pairs(world);
    } else {
        hold_all(world, (Run){0, batch->bodies.count});
    }
    roster_cut(batch, &world->model, 0);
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
    for (int body = first, jobs = 1; body != NONE; jobs++) {
        if (!world_body(world, body)->slot) enrol(world, body);
        enrol_group(world);
        body = world->batch.bodies.count < MOST_BATCHED && jobs < MOST_JOBS ? next_step(world) : NONE;
    }
    Status status = STATUS_OK;
    while (world->batch.islands.count > 0) {
        status = step_batch(world, status);
        for (int i = 0; i < world->waiting.count; i++) {
            enrol(world, world->waiting.items[i]);
            status = step_batch(world, status);
        }
        world->waiting.count = 0;
        enrol_group(world);
    }
    profile_enter(world->model.hooks.profile, before);
    return status;
}
