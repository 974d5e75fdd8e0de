#include "dynamics/step.h"

#include "dynamics/calm.h"
#include "dynamics/energy_clamp.h"
#include "dynamics/rattle.h"
#include "dynamics/sleep.h"
#include "dynamics/step_size.h"
#include "dynamics/update_contacts.h"

#define CROWD_INCOME 1000.0 // body-steps a second
#define MOST_SKIPS 15

static double shorter(const Island *island, double end, double limit)
{
    return lesser(step_end(island, limit), end);
}

/// Takes one step, shorter and shorter until the bodies neither turn too far, sink into each other nor gain energy.
static Status take_step(Island *island, double *end)
{
    double now = island->model->clock.time;
    *end = step_end_at_landing(island, step_end(island, step_size_limit(island, AT_START)));
    for (int tries = 0;; tries++) {
        Status status = rattle_move(island, *end);
        if (status != STATUS_OK) return status;
        double limit = step_size_limit(island, AT_HALF), next = shorter(island, *end, limit);
        if (*end - now > 2 * limit && next < *end && tries < 30) {
            *end = next;
            continue;
        }
        double sunk = update_contacts(island, AT_END, *end);
        next = shorter(island, *end, (*end - now) / 3);
        bool last_try = next >= *end || tries >= (is_crowd(island) ? 1 : 4);
        if (last_try || sunk <= (is_crowd(island) ? 40 : 1)) {
            status = rattle_land(island, *end);
            double gain = status == STATUS_OK ? energy_gain(island, *end - now) : 0;
            bool serious = gain > 1e-3 && !is_crowd(island) && island_top_speed(island, AT_END) > BOUNCE_SPEED;
            if (gain > 0 && (last_try || !serious)) energy_clamp(island, gain);
            if (last_try || !serious) return status;
        }
        update_contacts(island, AT_START, 0);
        *end = next;
    }
}

/// True for a lone body that rolls or slides over the ground at a steady speed. A step of any length is then exact.
static bool is_gliding(const Island *island, const StepState *step)
{
    if (island->links.count != 1 || island_link(island, 0)->kind != LINK_CONTACT) return false;
    const Link *link = island_link(island, 0);
    double speed = vlength(step->start.vel);
    return model_body(island->model, link_other(link, island->bodies.items[0]))->collider.shape.kind == SHAPE_GROUND &&
           speed > BOUNCE_SPEED && vdistance(step->start.vel, step->end.vel) < 1e-7 * speed &&
           vdistance(step->start.spin, step->end.spin) * island_body(island, 0)->collider.shape.bounding_radius <
               1e-7 * speed &&
           vzero(island_body(island, 0)->traits.thrust) && !is_driven(island);
}

/// Turns a body's step into the body's motion.
static void set_motion(Island *island, int k, double end)
{
    const StepState *step = &island->states.items[k];
    Body *body = island_body(island, k);
    double now = island->model->clock.time, seconds = end - now;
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
    turn_stepped(&body->motion.turn, &body->inertia, now, seconds, &step->start, &step->end, step->rate);
    body->regime = REGIME_STEPPED;
    body->window_end = end;

    body->skips = is_gliding(island, step) ? (int)lesser(2 * body->skips + 1, MOST_SKIPS) : 0;
    double speed =
        greater(vlength(mean), vlength(step->end.vel)) + vlength(step->rate) * body->collider.shape.bounding_radius;
    if (speed > still_speed(island)) {
        body->still_since = end;
        body->rested = false;
    }
}

static void put_to_sleep(Island *island, int k)
{
    Body *body = island_body(island, k);
    const State *state = &island->states.items[k].start;
    motion_coast(&body->motion, island->model->clock.time, &(State){.pos = state->pos, .rot = state->rot});
    body->regime = REGIME_ASLEEP;
    body->window_end = INFINITY;
}

/// A step taken again costs as much as the crowd is large.
static void charge_crowd(Island *island)
{
    double now = island->model->clock.time, debt = now;
    for (int k = 0; k < island->bodies.count; k++) debt = greater(debt, island_body(island, k)->debt);
    debt = lesser(debt + island->bodies.count / CROWD_INCOME, now + 2 * CROWD_CREDIT);
    for (int k = 0; k < island->bodies.count; k++) island_body(island, k)->debt = debt;
}

void step_work(Island *island)
{
    if (is_calm(island)) {
        island->end = step_end(island, INFINITY);
        island->status = calm_step(island, island->end, still_speed(island)) ? STATUS_OK : STATUS_NO_ANSWER;
        return;
    }
    if (is_disturbed(island)) {
        rattle_settle(island);
        if (is_crowd(island))
            charge_crowd(island);
        else
            update_contacts(island, AT_START, 0);
    }
    island->status = take_step(island, &island->end);
    for (int k = 0; k < island->links.count; k++)
        if (island_link(island, k)->kind == LINK_CONTACT) island_link(island, k)->contact.stepped_until = island->end;
}

void step_set_motions(Island *island)
{
    for (int k = 0; k < island->bodies.count; k++) {
        if (isinf(island->end))
            put_to_sleep(island, k);
        else
            set_motion(island, k, island->end);
    }
}
