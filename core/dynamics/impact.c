#include "dynamics/impact.h"

#include "collide/planar.h"
#include "collide/seam.h"
#include "collide/time_of_impact.h"
#include "dynamics/breaking.h"
#include "dynamics/budget.h"
#include "dynamics/effort.h"
#include "dynamics/energy_clamp.h"
#include "dynamics/grazes.h"
#include "dynamics/inner_edges.h"
#include "dynamics/loads.h"
#include "dynamics/rows.h"
#include "math/roots.h"

// Shares of the speeds to which an impact is solved.
#define FREE 1e-13
#define QUIET 1e-7
#define RESTED 1e-6
#define BUSY 1e-2

#define FREE_TIE 1e-6    // slops: free bodies are placed so well that only faces which are this near tie
#define SKIMMING 1e-3    // slops: a bound body is placed no better
#define SHOVING 0.05     // m/s
#define ONE_FACE 1e-3    // rad: the normal across two of its edges is off that of a face by about the tilt
#define MOST_DOUBT 100   // tolerances
#define DOUBTS 10        // an iteration's change understates the error by about this much
#define MOST_GAIN 1e-4   // of the rebound: no doubt excuses more
#define UNSETTLED 1e-3   // of the closing speed
#define MOST_LOWERINGS 8 // of a bounce that adds energy
#define SPARE_GAIN 0.02  // of that energy: what the lowered bounce may lose
// The most links for which keeping an impact's symmetry is worth a factoring.
#define MOST_BOUNCING 400 // in a quiet island; one that does not bounce seldom slips
#define MOST_OTHERWISE 24

static bool is_busy_or_fixed(const Body *body)
{
    return body->traits.kind != KIND_DYNAMIC || body->budget.busy;
}

/// In m/s: how fast it is being lifted out of an overlap, which gives it no velocity.
static Vec3 shove_of(const Model *model, const Body *body)
{
    const Piece *piece = &body->motion.piece;
    double since = model->clock.time - piece->start;
    return piece->stepped ? vsub(piece_slope(piece, since), piece_velocity(piece, since)) : VEC_ZERO;
}

void strike_survey(const Model *model, const int bodies[2], PartId part, Manifold *manifold, Strike *strike)
{
    const Body *a = model_body(model, bodies[0]), *b = model_body(model, bodies[1]);
    const Solid *solids = strike->meeting.solids;
    const Impact *impact = &strike->impact;
    State first = body_state(model, bodies[0]), second = body_state(model, bodies[1]);
    meeting_place(&strike->meeting, model, bodies, part, &first, &second);
    double slop = pair_slop(a, b);
    double graze = 2 * graze_allowance(solids[0].part, solids[1].part);
    manifold->is_timed = false;
    if (impact->bound || !shapes_meet_whole(&a->collider.shape, &b->collider.shape)) { // inner edges are seams too
        manifold_sliding(&solids[0], &solids[1], impact->bound ? slop : graze, INFINITY, manifold);
    } else {
        Separation gap = separation_between(&solids[0], &solids[1]);
        manifold_from_separation(&solids[0], &solids[1], &gap, slop, manifold);
    }
    if (a->traits.kind == KIND_DYNAMIC && b->traits.kind == KIND_DYNAMIC)
        take_gentlest_face(&solids[0], &solids[1], impact->bound || a->jarred ? slop : FREE_TIE * slop, manifold);
    cross_inner_edge(model, bodies, part, solids, a->budget.busy || b->budget.busy ? model->settings.dt : 0, manifold);
    if (model->settings.planar && !manifold_from_ridges(&solids[0], &solids[1], slop, manifold))
        manifold_flatten(manifold, slop);
    strike->margin = impact->bound ? slop : graze;
    strike->closing = manifold_closing(&solids[0], &solids[1], manifold, strike->margin);
    bool skims = impact->bound && manifold->points[0].nearest == NEAR_LINES &&
                 skims_past(&solids[0], &solids[1], SKIMMING * slop, manifold->points[0].normal, strike->closing);
    if (skims || only_grazes(model, bodies, solids, manifold)) strike->closing = 0;
    bool brisk = !impact->spent && strike->closing >= BOUNCE_SPEED;
    Material material = pair_material(a, b, part);
    strike->part = part;
    strike->is_shoved = vdot(vsub(shove_of(model, a), shove_of(model, b)), manifold->points[0].normal) >= SHOVING;
    strike->is_hit =
        strike->closing >= BOUNCE_SPEED || (impact->fresh && !impact->bound && strike->closing > TOUCH_SPEED);
    strike->bounce = brisk ? material.bounce : 0;
    strike->friction = material.friction;
    strike->kick = strike->is_hit && !impact->spent ? pair_kick(a, b) : 0;
    // Two free bodies may glance off each other with no bounce; if they don't, they meet again in the same instant.
    bool may_glance = brisk && impact->fresh && !impact->bound;
    strike->stays =
        (strike->bounce == 0 && strike->kick == 0 && !may_glance) || (is_busy_or_fixed(a) && is_busy_or_fixed(b));
}

// A slow touch just after a body was placed or struck is the same contact carrying on, not a hit. Nor is
// it one when a sliding body only brushes a corner. One that is shoved has hit, though with no speed.
static bool is_news(const Strike *strike)
{
    if (strike->is_shoved && strike->impact.fresh) return true;
    return strike->closing >= (!strike->impact.fresh ? BOUNCE_SPEED : strike->impact.bound ? TOUCH_SPEED : -INFINITY);
}

WorldEvent *strike_announce(Model *model, const int bodies[2], const Manifold *manifold, const Strike *strike)
{
    return is_news(strike) ? contact_announce(model, bodies, strike->part, manifold, strike->margin, strike->closing)
                           : NULL;
}

bool strike_is_untold(const Model *model, const int bodies[2], const Strike *strike)
{
    const Body *a = model_body(model, bodies[0]), *b = model_body(model, bodies[1]);
    bool carries_on = a->last_partner == bodies[1] || b->last_partner == bodies[0];
    return !is_news(strike) && !carries_on && (a->budget.busy || b->budget.busy) &&
           greater(a->launched, b->launched) < model->clock.time;
}

bool strike_is_simple(const Model *model, const int bodies[2], const Manifold *manifold, const Strike *strike)
{
    for (int end = 0; end < 2; end++)
        if (is_dynamic(model, bodies[end]) &&
            (model_body(model, bodies[end])->collider.shape.kind != SHAPE_SPHERE || body_is_bound(model, bodies[end])))
            return false;
    return (!model->settings.planar || manifold->points[0].normal.z == 0) &&
           (manifold->count == 1 ||
            closing_speed(&strike->meeting.solids[0], &strike->meeting.solids[1], manifold->points) == strike->closing);
}

// For free balls the normal and the tangent don't mix, so the impulse has a closed form.
Vec3 strike_balls(Model *model, const int indices[2], const ManifoldPoint *gap, const Strike *strike)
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
    if (is_belt(bodies[0]) || is_belt(bodies[1]))
        slip = vsub(slip, belt_slip(bodies[0], body_state(model, indices[0]).rot, bodies[1],
                                    body_state(model, indices[1]).rot, gap->normal));
    double normal = ((1 + strike->bounce) * strike->closing + strike->kick) / along;
    Vec3 grip = vscale(vunit(slip), lesser(vlength(slip) / across, strike->friction * normal));
    Vec3 impulse = vmadd(grip, gap->normal, normal);
    for (int end = 0; end < 2; end++) {
        if (bodies[end]->traits.kind != KIND_DYNAMIC) continue;
        double mass = bodies[end]->traits.projectile.mass;
        State state = body_state(model, indices[end]);
        state.vel = vadd(state.vel, vdiv(impulse, end ? mass : -mass));
        if (!is_unturning(&bodies[end]->inertia))
            state.spin = vmadd(state.spin, vcross(grip, gap->normal),
                               bodies[end]->collider.shape.radius / (mass * bodies[end]->inertia.moments.x));
        motion_coast(&bodies[end]->motion, model->clock.time, &state);
    }
    return impulse;
}

/// The hit event, from number `first` on, for this link's two bodies; or NULL.
static WorldEvent *find_event(const Model *model, const Link *link, int first)
{
    for (int i = model->events.count - 1; i >= first; i--) {
        WorldEvent *event = &model->events.items[i];
        if (link_other(link, event->bodies[0]) == event->bodies[1] &&
            link_other(link, event->bodies[1]) == event->bodies[0])
            return event;
    }
    return NULL;
}

/// A body that strikes several parts of another is one hit. It is told of a part that was more than grazed, if any was.
static void announce_once(Model *model, const Link *link, const Strike *strike, int first_event)
{
    const WorldEvent *known = find_event(model, link, first_event);
    if (known && (known->speed >= BOUNCE_SPEED || strike->closing < BOUNCE_SPEED)) return;
    ptrdiff_t place = known ? known - model->events.items : NONE;
    if (strike_announce(model, link->bodies, &link->contact.manifold, strike) && place != NONE)
        model->events.items[place] = model->events.items[--model->events.count];
}

/// Points of one face that strike together are put level. Else friction could hold only one of them still while the
/// body tips, and the rest would have to slip by a hair.
static void level_points(Manifold *manifold, double margin)
{
    const ManifoldPoint *nearest = manifold->points;
    while (nearest->distance > manifold->distance) nearest++;
    for (ManifoldPoint *gap = manifold->points; gap < manifold->points + manifold->count; gap++) {
        if (gap->distance > manifold->distance + margin || vdistance(gap->normal, nearest->normal) > ONE_FACE) continue;
        gap->normal = nearest->normal;
        gap->point = vmadd(gap->point, gap->normal, vdot(gap->normal, vsub(nearest->point, gap->point)));
    }
}

/// Gives each point of a struck contact its rebound, or a negative one if it is left out. Returns how fast they close.
static double prepare_strike(Model *model, const Tie *tie, int first_event)
{
    Link *link = model_link(model, tie->link);
    Contact *contact = &link->contact;
    Strike strike;
    strike.impact = tie->impact;
    if (tie->is_joint) {
        Manifold manifold;
        strike_survey(model, link->bodies, link->part, &manifold, &strike);
        strike_announce(model, link->bodies, &manifold, &strike);
        return strike.closing;
    }
    strike_survey(model, link->bodies, link->part, &contact->manifold, &strike);
    contact_describe(model, link, &strike.meeting);
    level_points(&contact->manifold, strike.margin);
    for (int i = 0; i < contact->manifold.count; i++) {
        const ManifoldPoint *gap = &contact->manifold.points[i];
        double closing = greater(closing_speed(&strike.meeting.solids[0], &strike.meeting.solids[1], gap), 0);
        contact_unload(contact, i);
        contact->points[i].rebound =
            gap->distance > contact->manifold.distance + strike.margin ? -1 : strike.bounce * closing + strike.kick;
    }
    contact->touching = false;
    announce_once(model, link, &strike, first_event);
    contact->landed = strike.stays;
    contact->is_untold = strike_is_untold(model, link->bodies, &strike);
    return strike.closing;
}

/// Solves for a share of each bounce. Returns the energy which that adds, in joules, less what may be the solver's
/// error.
static double try_bounce(Island *island, double share, double tolerance)
{
    const Solver *solver = &island->solver;
    double fastest = 0, impulse = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Contact *contact = &island_link(island, k)->contact;
        for (int i = 0; island->ties.items[k].struck && !island->ties.items[k].is_joint && i < contact->manifold.count;
             i++) {
            const ContactPoint *point = &contact->points[i];
            if (point->row == NONE) continue;
            solver->rows.items[point->row].offset = -share * point->rebound;
            fastest = greater(fastest, point->rebound);
        }
    }
    do effort_solve(island, tolerance, NEED_SHARP);
    while (!island->failed && break_in_impact(island));
    if (fastest == 0 || island->failed || has_powered_link(island)) return 0;
    FOR_EACH_CONSTRAINT (constraint, solver)
        for (int i = 0; i < constraint->count; i++) impulse += fabs(solver->rows.items[constraint->first + i].impulse);
    double doubt = clamp(island->residual, tolerance, MOST_DOUBT * tolerance); // m/s, in each row
    return solver_work(solver) - impulse * (lesser(DOUBTS * doubt, MOST_GAIN * fastest) + 1e-11 * fastest);
}

/// A search for the greatest share of a bounce that adds no energy.
typedef struct Lowering {
    Island *island;
    double tolerance;  ///< m/s
    double spare;      ///< J: the loss that it aims for, so as to end on the safe side
    double safe, last; ///< Shares.
    int tries;
} Lowering;

/// The energy goes nearly by the square of the share.
static double gain_at(void *context, double squared)
{
    Lowering *lowering = context;
    if (lowering->tries++ == MOST_LOWERINGS) return 0;
    double gain = try_bounce(lowering->island, lowering->last = sqrt(squared), lowering->tolerance);
    if (gain <= 0) lowering->safe = greater(lowering->last, lowering->safe);
    return gain + lowering->spare;
}

/// A bounce can add energy where friction acts away from the centre. So can a perfect one, by a hair, where the speeds
/// within a step are slightly at odds with the joints. It is then lowered by no more than it must be.
static void solve_strike(Island *island, double tolerance)
{
    double gain = try_bounce(island, 1, tolerance);
    if (gain <= 0) return;
    Lowering lowering = {island, tolerance, SPARE_GAIN * gain};
    Sample none = {0, gain_at(&lowering, 0)};
    if (none.value < 0) find_root(gain_at, &lowering, none, (Sample){1, gain + lowering.spare}, lowering.spare);
    if (lowering.last != lowering.safe) try_bounce(island, lowering.safe, tolerance);
}

static void report_impulse(Island *island, int k, int first_event, double share)
{
    Link *link = island_link(island, k);
    WorldEvent *event = find_event(island->model, link, first_event);
    if (event)
        event->impulse =
            vmadd(event->impulse, tie_impulse(island, k), event->bodies[0] == link->bodies[0] ? share : -share);
    if (link->kind != LINK_CONTACT) return;
    link->contact.manifold.count = 0; // an impulse is no guide to the forces that follow
    link->contact.touching = link->contact.landed;
    link->contact.landed = false;
}

/// True for bodies that lay on each other until this blow, and so are placed only as well as that was solved.
static bool has_rested(const Island *island)
{
    for (int k = 0; island->bodies.count > 1 && k < island->bodies.count; k++)
        if (island_body(island, k)->jarred) return true;
    return false;
}

void strike_island(Island *island)
{
    Model *model = island->model;
    int first_event = model->events.count;
    double closing = 0;
    int struck = 0, between = 0;
    bool bounces = false;
    for (int k = 0; k < island->ties.count; k++) {
        Link *link = island_link(island, k);
        struck += island->ties.items[k].struck;
        between += island->ties.items[k].struck && island_is_inner(island, k);
        if (island->ties.items[k].struck || link->kind != LINK_CONTACT) continue;
        contact_update(model, link, &island_end(island, k, 0)->start, &island_end(island, k, 1)->start);
    }
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (!tie->struck) continue;
        closing = greater(closing, prepare_strike(model, tie, first_event));
        bounces |= !tie->is_joint && contact_rebounds(&island_link(island, k)->contact);
    }
    if (!rows_build(island, FOR_IMPACT)) return;

    budget_judge(island);
    island->is_final_blow = bounces && (slept_busy(island) || !island->budget.busy);
    loads_weigh(island);
    bool quiet = !island->budget.busy, exact = quiet && struck == island->ties.count;
    island->simultaneous = struck > 1 && island->ties.count <= (quiet && bounces ? MOST_BOUNCING : MOST_OTHERWISE);
    bool together = island->simultaneous || (quiet && between > 1); // what is left unsolved would spoil their symmetry
    if (!exact && quiet) closing = greater(closing, BOUNCE_SPEED);  // the steps round a graze are no finer
    double tolerance =
        exact || together ? (has_rested(island) ? RESTED : FREE) * (closing + island->speed)
                          : lesser(effort_tolerance(island), closing * (quiet || island->is_final_blow ? QUIET : BUSY));
    tolerance = greater(tolerance, FREE * (island->speed + vlength(island->frame)));
    if (exact) island->budget.direct_spent = 0;
    double before = island->budget.interrupted;
    solve_strike(island, tolerance);
    if (island->failed) return;
    // A heap that the solver could not settle now will not be settled in the steps that follow.
    bool unsettled = (together || !exact) && quiet && island->residual > UNSETTLED * closing;
    if (unsettled) budget_interrupt(island, 1);
    bool costly = unsettled || (island->simultaneous && island->budget.interrupted > before);
    double share = take_impulses(island), interrupted = costly ? island->budget.interrupted : 0;
    for (int k = 0; k < island->ties.count; k++)
        if (island->ties.items[k].struck) report_impulse(island, k, first_event, share);
    for (int k = 0; k < island->bodies.count && (costly || !exact); k++) {
        Budget *own = &island_body(island, k)->budget;
        own->direct_spent = island->budget.direct_spent;
        own->interrupted = greater(own->interrupted, interrupted);
    }
}
