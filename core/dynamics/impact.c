#include "dynamics/impact.h"

#include "collide/time_of_impact.h"

#define CROWD_BOUNCE_SPEED 1.0 // m/s: anything slower does not bounce off an overrun crowd

/// Finds the pair's points, and how fast they close.
void strike_survey(const Model *model, const Impact *impact, const int bodies[2], int part, Manifold *manifold,
                   Strike *strike)
{
    const Body *a = model_body(model, bodies[0]), *b = model_body(model, bodies[1]);
    const Solid *solids = strike->meeting.solids;
    State first = body_state(model, bodies[0]), second = body_state(model, bodies[1]);
    meeting_place(&strike->meeting, model, bodies, part, &first, &second);
    double slop = pair_slop(a, b);
    if (impact->bound) {
        manifold_sliding(&solids[0], &solids[1], slop, manifold);
    } else {
        Separation gap = separation_between(&solids[0], &solids[1]);
        manifold_from_separation(&solids[0], &solids[1], &gap, slop, manifold);
    }
    strike->margin = impact->bound ? slop : 2 * graze_allowance(solids[0].part, solids[1].part);
    strike->closing = manifold_closing(&solids[0], &solids[1], manifold, strike->margin);
    strike->brisk =
        !impact->spent &&
        strike->closing >= (is_overrun(model, a) || is_overrun(model, b) ? CROWD_BOUNCE_SPEED : BOUNCE_SPEED);
    strike->bounce = strike->brisk ? pair_bounce(model, a, b) : 0;
}

/// A slow touch just after a body was placed or struck is the same contact carrying on, not a hit.
WorldEvent *strike_announce(Model *model, const Impact *impact, const int bodies[2], const Manifold *manifold,
                            const Strike *strike)
{
    return impact->fresh || strike->closing >= BOUNCE_SPEED
               ? contact_announce(model, bodies, manifold, strike->margin, strike->closing)
               : NULL;
}

/// Two free bodies may glance off each other with no bounce; if they don't, they meet again in the same instant.
bool strike_stays_in_touch(const Impact *impact, const Strike *strike)
{
    return strike->bounce == 0 && (impact->bound || !strike->brisk || !impact->fresh);
}

bool is_ball_or_fixed(const Model *model, int index)
{
    return !is_dynamic(model, index) || model_body(model, index)->collider.shape.kind == SHAPE_SPHERE;
}

/// For free balls the normal and the tangent don't mix, so the impulse has a closed form.
Vec3 strike_balls(Model *model, const int indices[2], const Separation *gap, const Strike *strike)
{
    const Solid *solids = strike->meeting.solids;
    Body *bodies[] = {model_body(model, indices[0]), model_body(model, indices[1])};
    double along = 0, across = 0; // 1/kg: the change in speed for each unit of impulse
    for (int end = 0; end < 2; end++) {
        if (bodies[end]->traits.kind != KIND_DYNAMIC) continue;
        along += 1 / bodies[end]->traits.projectile.mass;
        across += (1 + square(bodies[end]->collider.shape.radius) / bodies[end]->inertia.moments.x) /
                  bodies[end]->traits.projectile.mass;
    }
    Vec3 slip =
        vreject(vsub(solid_velocity(&solids[0], gap->point), solid_velocity(&solids[1], gap->point)), gap->normal);
    double normal = (1 + strike->bounce) * strike->closing / along;
    Vec3 grip = vscale(vunit(slip), lesser(vlength(slip) / across, pair_friction(bodies[0], bodies[1]) * normal));
    Vec3 impulse = vmadd(grip, gap->normal, normal);
    for (int end = 0; end < 2; end++) {
        if (bodies[end]->traits.kind != KIND_DYNAMIC) continue;
        double mass = bodies[end]->traits.projectile.mass;
        State state = body_state(model, indices[end]);
        state.vel = vadd(state.vel, vdiv(impulse, end ? mass : -mass));
        state.spin = vmadd(state.spin, vcross(grip, gap->normal),
                           bodies[end]->collider.shape.radius / (mass * bodies[end]->inertia.moments.x));
        motion_coast(&bodies[end]->motion, model->clock.time, &state);
    }
    return impulse;
}

Link *struck_link(const Island *island, int k)
{
    return &island->model->links.items[island->struck.items[k]];
}

/// Adds a struck pair's rows, with the speed at which each point should rebound as its target, and announces it.
/// A body that strikes several parts of another is one hit.
static void add_strike(Island *island, const Impact *impact, int k)
{
    Link *link = struck_link(island, k);
    Contact *contact = &link->contact;
    Strike strike;
    strike_survey(island->model, impact, link->bodies, link->part, &contact->manifold, &strike);
    Side sides[2];
    island_sides(island, link, AT_START, 0, sides);
    for (int i = 0; i < contact->manifold.count; i++) {
        const Separation *gap = &contact->manifold.points[i];
        contact->points[i] = (ContactPoint){.row = NONE};
        if (gap->distance > contact->manifold.distance + strike.margin) continue;
        contact_add_point(&island->solver, island->model, link, i, sides, true);
        contact->points[i].target =
            strike.bounce * greater(closing_speed(&strike.meeting.solids[0], &strike.meeting.solids[1], gap), 0);
    }
    contact->touching = strike_stays_in_touch(impact, &strike);
    contact->approach = strike.closing;
    for (int earlier = 0; earlier < k; earlier++)
        if (link_other(struck_link(island, earlier), link->bodies[0]) == link->bodies[1] &&
            link_other(struck_link(island, earlier), link->bodies[1]) == link->bodies[0])
            return;
    strike_announce(island->model, impact, link->bodies, &contact->manifold, &strike);
}

/// Solves for a share of each bounce. True unless that adds energy, as a bounce with friction away from the centre can.
static bool try_bounce(Island *island, double share, double tolerance)
{
    Solver *solver = &island->solver;
    double fastest = 0, impulse = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int k = 0; k < island->struck.count; k++) {
            const Contact *contact = &struck_link(island, k)->contact;
            for (const ContactPoint *point = contact->points; point < contact->points + contact->manifold.count;
                 point++) {
                if (point->row == NONE) continue;
                solver->rows.items[point->row].offset = -share * point->target;
                fastest = greater(fastest, share * point->target);
                impulse += pass * solver->rows.items[point->row].impulse;
            }
        }
        if (pass == 0) solver_solve(solver, tolerance);
    }
    return fastest == 0 || solver_work(solver) <= impulse * (4 * tolerance + 1e-11 * fastest);
}

void solve_strikes(Island *island, const Impact *impact)
{
    for (int k = 0; k < island->links.count; k++) {
        Side sides[2];
        island_sides(island, island_link(island, k), AT_START, 0, sides);
        if (island_link(island, k)->kind == LINK_CONTACT)
            contact_update(island->model, island_link(island, k), &sides[0].state, &sides[1].state);
    }
    island_load(island, AT_START);
    for (int k = 0; k < island->struck.count; k++) add_strike(island, impact, k);
    island_add_speed_rows(island, AT_START, 0, 0);

    double closing = struck_link(island, 0)->contact.approach;
    double tolerance = island->links.count > 0 ? island_tolerance(island, AT_START)
                                               : 1e-13 * (closing + island_top_speed(island, AT_START));
    tolerance = lesser(tolerance, closing / 100);
    if (!try_bounce(island, 1, tolerance)) {
        double low = 0, high = 1;
        for (int i = 0; i < 6; i++)
            *(try_bounce(island, (low + high) / 2, tolerance) ? &low : &high) = (low + high) / 2;
        try_bounce(island, low, tolerance);
    }
    island_unload(island, AT_START);
}

/// Adds a struck pair's impulse to its event, which is at `first` or later.
void report_impulse(Model *model, const Link *link, Vec3 impulse, int first)
{
    for (int i = first; i < model->events.count; i++) {
        WorldEvent *event = &model->events.items[i];
        for (int end = 0; end < 2; end++)
            if (event->bodies[0] == link->bodies[end] && event->bodies[1] == link->bodies[!end])
                event->impulse = vmadd(event->impulse, impulse, end ? -1 : 1);
    }
}
