#include "dynamics/step_size.h"

#include "model/forces.h"

#define STEP_TURN 0.1 // rad

static double body_limit(const Island *island, int k, Moment moment)
{
    const Body *body = island_body(island, k);
    const State *state = step_state_at(&island->states.items[k], moment);
    const Traits *traits = &body->traits;
    bool turn_matters = body->collider.shape.kind != SHAPE_SPHERE || traits->thrust_function || !vzero(traits->thrust);
    double limit = turn_matters ? STEP_TURN / vlength(state->spin) : INFINITY;
    if (traits->projectile.drag == 0 && traits->projectile.damping == 0 && traits->projectile.lift == 0) return limit;
    ForceModel forces =
        body_force_model(&(Pull){island->model, island->bodies.items[k], &body->motion.turn}, state->spin);
    return lesser(limit,
                  0.1 / (force_model_stiffness(&forces, state->vel) + sqrt(forces.drag * vlength(forces.accel))));
}

/// No part of one body may swing through the other within a step.
static double contact_limit(const Island *island, const Link *link, const Side sides[2])
{
    const Shape *shapes[] = {&model_body(island->model, link->bodies[0])->collider.shape,
                             &model_body(island->model, link->bodies[1])->collider.shape};
    double swing = 0, turning = 0, apart = vdistance(sides[0].state.pos, sides[1].state.pos);
    for (int end = 0; end < 2; end++) {
        double spin = shapes[end]->kind == SHAPE_SPHERE ? 0 : vlength(sides[end].state.spin);
        swing += spin * lesser(shapes[end]->bounding_radius, apart + shapes[!end]->bounding_radius);
        turning = greater(turning, spin);
    }
    double limit = lesser(STEP_TURN / turning, 0.5 * (shapes[0]->inner_radius + shapes[1]->inner_radius) / swing);
    return lesser(limit, link->contact.manifold.lasts * (is_crowd(island) ? 4 : 1));
}

double step_size_limit(const Island *island, Moment moment)
{
    double limit = INFINITY;
    for (int k = 0; k < island->bodies.count; k++) limit = lesser(limit, body_limit(island, k, moment));
    for (int k = 0; k < island->links.count; k++) {
        Link *link = island_link(island, k);
        Side sides[2];
        island_sides(island, link, moment, 0, sides);
        limit = lesser(limit, link->kind == LINK_JOINT ? joint_step_limit(island->model, link, sides)
                                                       : contact_limit(island, link, sides));
    }
    return limit;
}

static double shortest_step(double now)
{
    return 1e-9 + 1e-14 * now;
}

double step_end(const Island *island, double limit)
{
    int skips = island->links.count == 1 && !island_body(island, 0)->disturbed ? island_body(island, 0)->skips : 0;
    double now = island->model->clock.time, dt = island->model->settings.dt,
           end = (floor(now / dt + 1e-6) + 1 + skips) * dt;
    for (int k = 0; k < island->bodies.count; k++) {
        double until = island_body(island, k)->applied.until;
        if (until > now && until < end - 1e-6 * dt) end = until;
    }
    double steps = ceil((end - now) / greater(limit, shortest_step(now)));
    return greater(steps > 1 ? now + (end - now) / steps : end, now + shortest_step(now));
}

double step_end_at_landing(const Island *island, double end)
{
    double now = island->model->clock.time;
    for (int k = 0; k < island->links.count && !is_crowd(island); k++) {
        const Link *link = island_link(island, k);
        if (link->kind != LINK_CONTACT) continue;
        Side sides[2];
        island_sides(island, link, AT_START, 0, sides);
        Solid a = solid_make(NULL, &sides[0].state), b = solid_make(NULL, &sides[1].state);
        const Manifold *manifold = &link->contact.manifold;
        for (const Separation *gap = manifold->points; gap < manifold->points + manifold->count; gap++) {
            double closing = closing_speed(&a, &b, gap);
            if (gap->distance > link->contact.slop && closing * (end - now) > gap->distance)
                end = now + greater(gap->distance / closing, shortest_step(now));
        }
    }
    return end;
}
