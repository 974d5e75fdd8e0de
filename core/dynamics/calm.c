#include "dynamics/calm.h"

#include "model/forces.h"

#define CREEP 0.02  // m/s²: a calm crowd takes less than this for error
#define SETTLING 5  // steps before that is judged
#define RESPITE 0.3 // s: time for an acceleration that ended a calm to build up a speed

static bool is_at_ease(const Island *island, double since)
{
    if (island->solver.many && island_top_speed(island, AT_START) > CREEP * (island->model->clock.time - since))
        return false;
    for (int k = 0; k < island->bodies.count; k++)
        if (island_body(island, k)->restless >= island->model->clock.time ||
            !vzero(island_body(island, k)->traits.thrust))
            return false;
    for (int k = 0; k < island->links.count; k++) {
        const Link *link = island_link(island, k);
        if (link->kind != LINK_CONTACT || !link->contact.aged || contact_is_strained(&link->contact)) return false;
    }
    return true;
}

bool calm_begin(Island *island, double since, double until)
{
    if (!is_at_ease(island, since)) return false;
    Calm *calm = &island->calm;
    island_load(island, AT_START);
    for (int k = 0; k < island->links.count; k++) {
        Link *link = island_link(island, k);
        Side sides[2];
        island_sides(island, link, AT_START, 0, sides);
        link->contact.stale = true;
        for (int i = 0; i < link->contact.manifold.count; i++) {
            contact_add_point(&island->solver, island->model, link, i, sides, true);
            contact_warm_point(&island->solver, &link->contact, i, island->model->settings.dt);
        }
    }
    if (!island_check(island, !island->solver.failed && array_resize(&calm->gaps, island->solver.rows.count) &&
                                  array_resize(&calm->anchors, island->bodies.count)))
        return false;
    for (int row = 0; row < calm->gaps.count; row++) calm->gaps.items[row] = NAN;
    for (int k = 0; k < island->links.count; k++) {
        const Contact *contact = &island_link(island, k)->contact;
        for (int i = 0; i < contact->manifold.count; i++)
            calm->gaps.items[contact->points[i].row] = contact->manifold.points[i].distance - DEAD_BAND * contact->slop;
    }
    calm->bounds = BOUNDS_EMPTY;
    for (int k = 0; k < island->bodies.count; k++) {
        Body *body = island_body(island, k);
        calm->anchors.items[k] = island->states.items[k].start;
        calm->bounds = bounds_join(calm->bounds, body->bounds);
    }
    calm->until = until;
    calm->steps = 0;
    calm->seconds = island->model->settings.dt;
    return true;
}

/// A gap closes at its row's speed, and may close fully in the next step.
static void renew_rows(Island *island, double seconds)
{
    Solver *solver = &island->solver;
    Calm *calm = &island->calm;
    double stretch = seconds / calm->seconds;
    for (int row = 0; fabs(stretch - 1) > 1e-9 && row < solver->rows.count; row++)
        solver->rows.items[row].impulse *= stretch;
    for (const Block *block = solver->blocks.items; block < solver->blocks.items + solver->blocks.count; block++) {
        double *gap = &calm->gaps.items[block->row];
        if (!(*gap > 0)) continue;
        *gap = greater(*gap + solver_speed(solver, block, block->row) * calm->seconds, 1e-300);
        solver->rows.items[block->row].offset = *gap / seconds;
    }
    calm->seconds = seconds;
}

bool calm_step(Island *island, double end, double fastest)
{
    double seconds = end - island->model->clock.time;
    // What a crowd's tolerance leaves would add up to a sway, so each of its steps starts from rest. Its iterations
    // then go on improving one answer. A true acceleration shows as a speed, and ends the calm.
    bool from_rest = island->solver.many, first = island->calm.steps++ < SETTLING;
    renew_rows(island, seconds);
    for (int k = 0; k < island->bodies.count; k++) {
        StepState *step = &island->states.items[k];
        step->start = step->end;
        ForceModel forces = body_force_model(
            &(Pull){island->model, island->bodies.items[k], &island_body(island, k)->motion.turn}, step->start.spin);
        force_model_accel(&forces, island->model->clock.time, step->start.pos, step->start.vel, &step->accel);
        solver_kick(&island->solver, k + 1, from_rest, vscale(step->accel, seconds));
    }
    solver_solve(&island->solver, island_tolerance(island, AT_START));
    if (from_rest && !first) fastest = lesser(fastest, CREEP * seconds);
    for (int k = 0; k < island->bodies.count; k++) {
        StepState *step = &island->states.items[k];
        Body *body = island_body(island, k);
        const State *anchor = &island->calm.anchors.items[k];
        solver_get_body(&island->solver, k + 1, &step->end);
        step->rate = step->end.spin;
        step->end.pos = vmadd(step->start.pos, step->end.vel, seconds);
        step->end.rot = quat_unit(quat_mul((Quat){vscale(step->rate, seconds / 2), 1}, step->start.rot));
        double turned = 2 * vlength(quat_mul(step->end.rot, quat_inverse(anchor->rot)).v);
        bool fast = vlength(step->end.vel) + vlength(step->rate) * body->collider.shape.bounding_radius > fastest;
        if (fast && from_rest) body->restless = island->model->clock.time + RESPITE;
        if (fast || !(vdistance(step->end.pos, anchor->pos) + turned * body->collider.shape.bounding_radius <=
                      calm_leash(body)))
            return false;
    }
    return true;
}
