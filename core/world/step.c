#include "world/step.h"

#include "dynamics/calm.h"
#include "dynamics/energy_clamp.h"
#include "dynamics/rattle.h"
#include "dynamics/sleep.h"
#include "dynamics/step_size.h"
#include "dynamics/update_contacts.h"
#include "world/find_pairs.h"
#include "world/island_batch.h"
#include "world/plan.h"

#define CROWD_INCOME 1000.0 // body-steps a second
#define THREAD_LINKS 8
#define MOST_SKIPS 15

static double shorter(const World *world, double end, double limit)
{
    return lesser(step_end(world, limit), end);
}

/// Takes one step, shorter and shorter until the bodies neither turn too far, sink into each other nor gain energy.
static Status take_step(World *world, double *end)
{
    double now = world->clock.time;
    *end = step_end_at_landing(world, step_end(world, step_size_limit(world, AT_START)));
    for (int tries = 0;; tries++) {
        Status status = rattle_move(world, *end);
        if (status != STATUS_OK) return status;
        double limit = step_size_limit(world, AT_HALF), next = shorter(world, *end, limit);
        if (*end - now > 2 * limit && next < *end && tries < 30) {
            *end = next;
            continue;
        }
        double sunk = update_contacts(world, AT_END, *end);
        next = shorter(world, *end, (*end - now) / 3);
        bool last_try = next >= *end || tries >= (is_crowd(world) ? 1 : 4);
        if (last_try || sunk <= (is_crowd(world) ? 40 : 1)) {
            status = rattle_land(world, *end);
            double gain = status == STATUS_OK ? energy_gain(world, *end - now) : 0;
            bool serious = gain > 1e-3 && !is_crowd(world) && island_top_speed(world, AT_END) > BOUNCE_SPEED;
            if (gain > 0 && (last_try || !serious)) energy_clamp(world, gain);
            if (last_try || !serious) return status;
        }
        update_contacts(world, AT_START, 0);
        *end = next;
    }
}

/// True for a lone body that rolls or slides over the ground at a steady speed. A step of any length is then exact.
static bool is_gliding(const World *world, const StepState *step)
{
    if (world->island.links.count != 1 || island_link(world, 0)->kind != LINK_CONTACT) return false;
    const Link *link = island_link(world, 0);
    double speed = vlength(step->start.vel);
    return world_body(world, link_other(link, world->island.bodies.items[0]))->shape.kind == SHAPE_GROUND &&
           speed > BOUNCE_SPEED && vdistance(step->start.vel, step->end.vel) < 1e-7 * speed &&
           vdistance(step->start.spin, step->end.spin) * island_body(world, 0)->shape.bounding_radius < 1e-7 * speed &&
           vzero(island_body(world, 0)->traits.thrust) && !is_driven(world);
}

/// Turns a body's step into the body's motion.
static void set_motion(World *world, int k, double end)
{
    const StepState *step = &world->island.states.items[k];
    Body *body = island_body(world, k);
    double now = world->clock.time, seconds = end - now;
    Vec3 mean = vdiv(vsub(step->end.pos, step->start.pos), seconds),
         accel = vdiv(vsub(step->end.vel, step->start.vel), seconds);
    // Through a jolt a parabola would bulge into whatever gave the jolt, so there the path is straight.
    bool smooth = vlength(accel) <= 1.5 * vlength(step->accel) &&
                  vdistance(mean, vlerp(step->start.vel, step->end.vel, 0.5)) <= 0.05 * vlength(accel) * seconds;
    Piece *piece = &body->motion.piece;
    piece_quadratic(piece, now, step->start.pos, smooth ? vmadd(mean, accel, -seconds / 2) : mean,
                    smooth ? accel : VEC_ZERO);
    piece->span = seconds;
    piece->stepped = true;
    piece->c[3] = step->start.vel;
    piece->c[4] = accel;
    turn_stepped(&body->motion.turn, &body->shape, now, seconds, &step->start, &step->end, step->rate);
    body->regime = REGIME_STEPPED;
    body->window_end = end;

    body->skips = is_gliding(world, step) ? (int)lesser(2 * body->skips + 1, MOST_SKIPS) : 0;
    double speed = greater(vlength(mean), vlength(step->end.vel)) + vlength(step->rate) * body->shape.bounding_radius;
    if (speed > still_speed(world)) {
        body->still_since = end;
        body->rested = false;
    }
}

static void put_to_sleep(World *world, int k)
{
    Body *body = island_body(world, k);
    const State *state = &world->island.states.items[k].start;
    motion_coast(&body->motion, world->clock.time, &(State){.pos = state->pos, .rot = state->rot});
    body->regime = REGIME_ASLEEP;
    body->window_end = INFINITY;
}

/// A step taken again costs as much as the crowd is large.
static void charge_crowd(World *world)
{
    double now = world->clock.time, debt = now;
    for (int k = 0; k < world->island.bodies.count; k++) debt = greater(debt, island_body(world, k)->debt);
    debt = lesser(debt + world->island.bodies.count / CROWD_INCOME, now + 2 * CROWD_CREDIT);
    for (int k = 0; k < world->island.bodies.count; k++) island_body(world, k)->debt = debt;
}

void step_work(World *world)
{
    Island *island = &world->island;
    if (is_calm(island)) {
        island->end = step_end(world, INFINITY);
        island->status = calm_step(world, island->end, still_speed(world)) ? STATUS_OK : STATUS_NO_ANSWER;
        return;
    }
    if (is_disturbed(world)) {
        rattle_settle(world);
        if (is_crowd(world))
            charge_crowd(world);
        else
            update_contacts(world, AT_START, 0);
    }
    island->status = take_step(world, &island->end);
    for (int k = 0; k < island->links.count; k++)
        if (island_link(world, k)->kind == LINK_CONTACT) island_link(world, k)->contact.stepped_until = island->end;
}

void step_commit(World *world)
{
    Island *island = &world->island;
    for (int k = 0; k < island->bodies.count; k++) {
        if (isinf(island->end))
            put_to_sleep(world, k);
        else
            set_motion(world, k, island->end);
        island_body(world, k)->stamp++;
        island_body(world, k)->unpaired = true;
        island_body(world, k)->disturbed = false;
        plan_record(world, island->bodies.items[k]);
    }
}

void step_look_ahead(World *world)
{
    Island *island = &world->island;
    int first = island->bodies.items[0];
    bool joined = false, alone = is_calm(island) && !has_moving_neighbours(world, first, island->calm.bounds);
    for (int k = 0; k < island->bodies.count; k++) {
        if (alone)
            skip_pairs(world, island->bodies.items[k]);
        else if (is_crowd(world) && isfinite(island->end))
            joined |= find_pairs_in_crowd(world, island->bodies.items[k]);
        else
            find_pairs(world, island->bodies.items[k]);
    }
    // With new contacts, the step is taken again from its start, and in full.
    if (joined) island_body(world, 0)->restless = world->clock.time;
    if (isfinite(island->end))
        world_schedule(world, JOB_STEP, joined ? world->clock.time : island->end, first, first, 0);
}

/// Steps the gathered island, or leaves it to the batch if it is big enough to be worth a thread.
static Status step_gathered(World *world)
{
    Island *island = &world->island;
    if (!island_board(world)) return STATUS_NO_MEMORY;
    island->status = STATUS_OK;
    if (comes_to_rest(world))
        island->end = INFINITY;
    else if (calms_down(world) || (island->links.count >= THREAD_LINKS && !calls_lua(world)))
        return island_batch_join(world);
    else
        step_work(world);
    if (island->status != STATUS_OK) return island->status;
    step_commit(world);
    step_look_ahead(world);
    return STATUS_OK;
}

/// Each body left held either goes free or steps with those it is still tied to.
static Status step_group(World *world)
{
    Island *island = &world->island;
    for (int k = 0; k < island->group.count; k++) {
        int index = island->group.items[k];
        if (world_body(world, index)->regime != REGIME_HELD || world_body(world, index)->slot ||
            world_body(world, index)->calm)
            continue;
        if (!body_needs_steps(world, index)) {
            body_hold(world, index);
            continue;
        }
        island_gather(world, index, false);
        Status status = step_gathered(world);
        island_release(world);
        if (status != STATUS_OK) return status;
    }
    return STATUS_OK;
}

Status step_island(World *world, int index)
{
    Island *island = &world->island;
    island_gather(world, index, false);
    if (!island_board(world) || !world_check(world, array_resize(&island->group, island->bodies.count))) {
        island_release(world);
        return STATUS_NO_MEMORY;
    }
    for (int k = 0; k < island->bodies.count; k++) {
        island->group.items[k] = island->bodies.items[k];
        island_body(world, k)->unpaired = true;
    }
    bool stale = is_disturbed(world);
    for (int k = 0; k < island->links.count; k++)
        stale |= island_link(world, k)->kind == LINK_CONTACT && island_link(world, k)->contact.stale;
    if (stale) update_contacts(world, AT_START, 0);
    bool whole = !end_parted_contacts(world) && body_needs_steps(world, index);
    Status status = whole ? step_gathered(world) : STATUS_OK;
    island_release(world);
    if (!whole) status = step_group(world);
    for (int k = 0; k < island->group.count && status != STATUS_OK; k++)
        if (!world_body(world, island->group.items[k])->slot) body_hold(world, island->group.items[k]);
    return status;
}
