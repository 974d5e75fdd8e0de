#include "world/world.h"

#include "world/island_pool.h"
#include "world/plan.h"
#include "world/statics.h"

#include <string.h>

Settings default_settings(void)
{
    return (Settings){.medium = default_medium(), .dt = 1.0 / 60, .sleep = true};
}

void world_init(World *world, const Settings *settings)
{
    *world = (World){.model = {.settings = *settings, .free_link = NONE, .visit_statics = visit_statics},
                     .free_body = NONE,
                     .recording = NONE};
}

static void free_model(Model *model)
{
    for (int i = 0; i < model->bodies.count; i++) body_free(model_body(model, i));
    array_free(&model->bodies);
    array_free(&model->links);
    array_free(&model->attractors);
    array_free(&model->events);
}

void world_free(World *world)
{
    (world->model.loan ? loan_end : free_model)(&world->model);
    loan_free(&world->loan);
    array_free(&world->grounds);
    array_free(&world->feelers);
    array_free(&world->unplanned);
    broad_phase_free(&world->broad);
    array_free(&world->queue);
    island_pool_free(world);
    array_free(&world->group);
    array_free(&world->wave);
    array_free(&world->waiting);
    roster_free(&world->batch);
    array_free(&world->reports);
    array_free(&world->turns);
    for (int i = 0; i < world->workspaces.count; i++) island_free(&world->workspaces.items[i]);
    array_free(&world->workspaces);
    array_free(&world->errands);
    for (int i = 0; i < world->findings.count; i++) findings_free(&world->findings.items[i]);
    array_free(&world->findings);
}

/// Copies all but the model, and shares the static layer. Free the copy even if this fails.
static bool copy_around_model(World *copy, const World *world, const Model *model)
{
    *copy = *world;
    copy->model = *model;
    copy->events_read = 0;
    memset(&copy->islands, 0, sizeof *copy - offsetof(World, islands));
    broad_phase_share(&copy->broad);
    bool owned = layer_own(&copy->broad.layers[LAYER_MOVING]);
    owned &= array_own(&copy->broad.neighbours.lists);
    owned &= array_own(&copy->broad.neighbours.items);
    owned &= array_own(&copy->grounds);
    owned &= array_own(&copy->feelers);
    owned &= array_own(&copy->unplanned);
    owned &= array_own(&copy->queue);
    return owned;
}

bool world_copy(World *copy, const World *world)
{
    bool owned = copy_around_model(copy, world, &world->model);
    copy->model.events = (WorldEvents){0};
    owned &= layer_own(&copy->broad.layers[LAYER_STATIC]);
    owned &= array_own(&copy->model.bodies);
    owned &= array_own(&copy->model.links);
    owned &= array_own(&copy->model.attractors);
    for (int i = 0; i < copy->model.bodies.count; i++) owned &= body_own(world_body(copy, i));
    if (!owned) world_free(copy);
    return owned;
}

bool world_borrow(World *copy, World *world)
{
    Model model;
    if (!loan_begin(&world->loan, &model, &world->model)) return false;
    bool owned = copy_around_model(copy, world, &model);
    if (!owned) world_free(copy);
    return owned;
}

bool world_restore(World *world, const World *snapshot)
{
    World copy;
    if (!world_copy(&copy, snapshot)) return false;
    copy.model.generations = world->model.generations;
    copy.model.settings.threads = world->model.settings.threads;
    world_watch(&copy, NONE, world->model.watch);
    world_free(world);
    *world = copy;
    for (int i = 0; i < world->model.bodies.count; i++)
        if (world_body(world, i)->alive && world_body(world, i)->regime != REGIME_ATTACHED) plan_record(world, i);
    return true;
}

bool body_exists(const World *world, int index, unsigned generation)
{
    return index < world->model.bodies.count && world_body(world, index)->generation == generation;
}

void world_watch(World *world, int body, unsigned kinds)
{
    if (body != NONE) {
        world_body(world, body)->watch = (unsigned char)kinds;
        plan_apex(world, body);
        return;
    }
    world->model.watch = kinds;
    const Layer *moving = &world->broad.layers[LAYER_MOVING];
    for (int i = 0; kinds & 1U << EVENT_APEX && i < moving->bodies.count; i++)
        plan_apex(world, moving->bodies.items[i]);
}

static void hold_dynamic_bodies(World *world)
{
    for (int i = 0; i < world->model.bodies.count; i++)
        if (world_body(world, i)->alive && is_dynamic(&world->model, i)) body_hold_for_change(world, i);
}

void world_set_settings(World *world, const Settings *settings)
{
    world->model.settings = *settings;
    hold_dynamic_bodies(world);
}

Attractor *attractor_find(const World *world, unsigned generation)
{
    for (int i = 0; i < world->model.attractors.count; i++)
        if (world->model.attractors.items[i].generation == generation) return &world->model.attractors.items[i];
    return NULL;
}

bool attractor_put(World *world, Attractor attractor)
{
    Attractor *known = attractor_find(world, attractor.generation);
    if (known)
        *known = attractor;
    else if (!array_push(&world->model.attractors, attractor))
        return false;
    hold_dynamic_bodies(world);
    return true;
}

void attractor_remove(World *world, unsigned generation)
{
    Attractor *gone = attractor_find(world, generation),
              *end = world->model.attractors.items + --world->model.attractors.count;
    memmove(gone, gone + 1, (size_t)(end - gone) * sizeof *gone);
    hold_dynamic_bodies(world);
}

bool world_is_still(const World *world)
{
    if (world->planned < world->unplanned.count) return false;
    for (int i = 0; i < world->model.bodies.count; i++) {
        const Body *body = world_body(world, i);
        if (body->alive && body->regime == REGIME_ASLEEP &&
            (body->traits.force_function || body->traits.thrust_function))
            return false;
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

void world_schedule(World *world, JobKind kind, double time, int a, int b, PartId part)
{
    if (world->queue.count >= world->queue_limit) {
        queue_filter(&world->queue, job_stands, world);
        world->queue_limit = 2 * world->queue.count + 64;
    }
    int low = a < b ? a : b, high = a < b ? b : a;
    Job job = {greater(time, world->model.clock.time) + 0.0,
               job_order(kind, low, high, part),
               part,
               {world_body(world, low)->stamp, world_body(world, high)->stamp}};
    world_check(world, queue_push(&world->queue, job));
}
