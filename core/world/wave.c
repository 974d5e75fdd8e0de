#include "world/wave.h"

#include "dynamics/contact.h"
#include "world/island_pool.h"
#include "world/overlaps.h"

#define JUST_STRUCK 1e-6 // s
#define SAME_BLOW 1e-2   // s: bodies that were at rest, to within the solver's error, rattle after a blow for this long
#define JUST_LEFT 2e-3   // s: a body that touches down this soon after leaving a support only crossed a seam
#define SAME_INSTANT 1e-11   // s: times this close differ by the rounding of a few impacts
#define CLOCK_ROUNDING 1e-13 // more, for each second on the clock

bool is_jarred(const World *world, const Body *body)
{
    return body->jarred && world->model.clock.time - body->last_event <= SAME_BLOW;
}

static void add_to_wave(World *world, const Job *job)
{
    Touching touching = {{job_body(job, 0), job_body(job, 1)}, job->part};
    Body *a = world_body(world, touching.bodies[0]), *b = world_body(world, touching.bodies[1]);
    if (overlap_is_allowed(world, touching.bodies[0], touching.bodies[1], job->part)) {
        overlap_allow(world, touching.bodies[0], touching.bodies[1], job->part);
        return;
    }
    touching.impact.bound =
        body_is_bound(&world->model, touching.bodies[0]) || body_is_bound(&world->model, touching.bodies[1]);
    touching.impact.fresh = world->model.clock.time - greater(a->last_event, b->last_event) > JUST_STRUCK;
    bool jars = touching.impact.bound || is_jarred(world, a) || is_jarred(world, b);
    if (!world_check(world, array_reserve(&world->wave, world->wave.count + 1))) return;
    for (int end = 0; end < 2; end++) {
        Body *body = end ? b : a;
        if (body->traits.kind != KIND_DYNAMIC) continue;
        if (body->regime == REGIME_FREE) {
            touching.impact.fresh &= !body->supported || world->model.clock.time - body->motion.piece.start > JUST_LEFT;
            body->supported = false;
        }
        body->jarred = jars;
        touching.next[end] = body->first_touching;
        body->first_touching = world->wave.count + 1;
    }
    world->wave.items[world->wave.count++] = touching;
}

double time_to_close(const World *world, int a, int b, double slops)
{
    double speed = vdistance(body_state(&world->model, a).vel, body_state(&world->model, b).vel);
    return slops * pair_slop(world_body(world, a), world_body(world, b)) / greater(speed, BOUNCE_SPEED);
}

/// True if the body, or any that contacts and joints tie it to, is in the wave. A busy heap is not worth the search.
static bool is_tied_to_wave(World *world, int body)
{
    if (world_body(world, body)->budget.busy) return world_body(world, body)->first_touching;
    Island *island = island_take(world);
    if (!island) return false;
    bool found = false;
    island_add_body(island, body);
    for (int k = 0; k < island->bodies.count && !found; k++) {
        int index = island->bodies.items[k];
        found = world_body(world, index)->first_touching;
        FOR_EACH_LINK (link, &world->model, index)
            if (link->kind != LINK_OVERLAP) island_add_body(island, link_other(link, index));
    }
    island_give_back(world, island);
    return found;
}

/// True for an impact that follows from one on bodies at rest, or is on a group of them that the wave has reached.
static bool is_same_blow(World *world, const Job *job)
{
    int a = job_body(job, 0), b = job_body(job, 1);
    if (is_jarred(world, world_body(world, a)) || is_jarred(world, world_body(world, b))) return true;
    return (body_is_bound(&world->model, a) || body_is_bound(&world->model, b)) &&
           (is_tied_to_wave(world, a) || is_tied_to_wave(world, b));
}

void wave_gather(World *world, const Job *first)
{
    Queue *queue = &world->queue, others = {0};
    double latest = first->time + SAME_INSTANT + CLOCK_ROUNDING * first->time;
    world->wave.count = 0;
    add_to_wave(world, first);
    int a = job_body(first, 0), b = job_body(first, 1);
    bool jars = world->wave.count > 0 && (world_body(world, a)->jarred || world_body(world, b)->jarred);
    double nearly = latest + (jars ? time_to_close(world, a, b, JARRED_BAND) : 0);
    while (queue->count > 0 && queue->items[0].time <= nearly && !world->model.out_of_memory) {
        Job job = queue->items[0];
        queue_pop(queue);
        if (!job_stands(world, &job)) continue;
        if (job_kind(&job) == JOB_TOUCH && (job.time <= latest || is_same_blow(world, &job)))
            add_to_wave(world, &job);
        else
            world_check(world, array_push(&others, job));
    }
    for (int i = 0; i < others.count; i++) world_check(world, queue_push(queue, others.items[i]));
    array_free(&others);
}
