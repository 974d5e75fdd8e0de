#include "dynamics/step_size.h"

#include "dynamics/budget.h"
#include "dynamics/strokes.h"
#include "dynamics/tracks.h"
#include "dynamics/update_contacts.h"
#include "dynamics/varying_forces.h"
#include "model/forces.h"

#define WANTED_TURN 0.1    // rad in a step
#define ROCKING_ANGLE 0.3  // rad of a rocking cycle, in a step
#define LEAST_ROCKING 1e-6 // m/s
#define MOST_TURN 1.0      // rad in a step
#define CARRYING_TURN 0.15 // rad in a step, which is under STEADY_TURN
#define MOST_CLOSING 1.5   // inner radii that two bodies of a busy island may close in a step
#define RUSH 2.5           // the same, in dt: a heap that is struck this fast is rushed
#define RUSH_TRAVEL 0.6    // inner radii that a body of a rushed island may go in a step
#define RUSH_STEPS 16      // the most in each dt, for those
#define MESHING_STEPS 64   // the same, for gears
#define ROCKING_STEPS 16   // the same, for a face that rocks
#define SWING_STEPS 4      // the same, for a heap on springs
#define PARTING_STEPS 32   // the same, for a face that slides off another
#define CRUSH_STEPS 8      // the same, in a crush
#define BRISK_SLIDE 0.25   // inner radii in dt
#define SNAP 1.5     // a step is taken again only if twice too long, and a chain that snaps taut in it can't bear that
#define TOP_TURN 0.7 // rad in dt
#define STEADY_AXIS 0.99 // a cosine
#define UPRIGHT 0.8      // a cosine
#define MOST_DRAG 0.1    // of its airspeed, that a body may lose in a step

/// A top keeps its tilt only if its wobble is followed closely. It spins fast about a principal axis, and that
/// is nearly upright.
static bool is_top(const Island *island, const StepState *step, const State *state)
{
    const Settings *settings = &island->model->settings;
    if (vdot(state->spin, state->spin) * square(settings->dt) < square(TOP_TURN) || is_isotropic(&step->inertia))
        return false;
    Vec3 axis = vunit(state->spin), own = vabs(unrotate(principal_axes(&step->inertia, state->rot), axis));
    return vmost(own) > STEADY_AXIS && fabs(vdot(axis, island->down)) > UPRIGHT;
}

static void limit_body(const Island *island, int k, Moment moment, StepLimits *limits)
{
    const Body *body = island_body(island, k);
    StepState *step = &island->states.items[k];
    const State *state = step_state_at(step, moment);
    const Traits *traits = &body->traits;
    bool steered = !step->is_steady && (traits->thrust_function || !vzero(traits->thrust));
    if (step->shape != SHAPE_SPHERE || steered) {
        double per_spin = 1 / vlength(state->spin);
        // A cylinder's own spin moves none of its surface, but it does quicken a wobble.
        double rolling = step->shape == SHAPE_CYLINDER
                             ? sqrt(shape_swing(&body->collider.shape, state->rot, state->spin) * per_spin)
                             : 1;
        if (island->joints < island->ties.count || island->joints == 0)
            limits->wanted = lesser(WANTED_TURN * per_spin / rolling, limits->wanted);
        limits->needed =
            lesser(limits->needed, (steered || is_top(island, step, state) ? WANTED_TURN : MOST_TURN) * per_spin);
    }
    if (step->is_steady ||
        (traits->projectile.drag == 0 && traits->projectile.damping == 0 && traits->projectile.lift == 0))
        return;
    ForceModel forces =
        body_force_model(&(Pull){island->model, island->bodies.items[k], &body->motion.turn}, state->spin);
    limits->needed =
        lesser(limits->needed, MOST_DRAG / (force_model_stiffness(&forces, state->vel) + forces.curves.decay +
                                            sqrt(forces.drag * vlength(forces.accel))));
}

typedef struct Instant {
    const Island *island;
    Moment moment;
} Instant;

static void limit_bodies(const void *context, int first, int end, void *total)
{
    const Instant *at = context;
    for (int k = first; k < end; k++) limit_body(at->island, k, at->moment, total);
}

static void join_limits(void *total, const void *part)
{
    StepLimits *all = total;
    const StepLimits *some = part;
    all->needed = lesser(all->needed, some->needed);
    all->wanted = lesser(all->wanted, some->wanted);
}

/// A face that rocks on something round has the stiffness of its weight times that radius.
static double rocking_limit(const Island *island, int k, double swing)
{
    const double *radii = island_link(island, k)->contact.radii;
    int flat = radii[0] > 0;
    if (radii[flat] > 0 || radii[!flat] == 0 || !island_slot(island, k, flat) || swing < LEAST_ROCKING) return INFINITY;
    const Settings *settings = &island->model->settings;
    double moment = vleast(island_end(island, k, flat)->inertia.moments);
    return greater(ROCKING_ANGLE * sqrt(moment / (radii[!flat] * vlength(island->gravity))),
                   settings->dt / ROCKING_STEPS);
}

/// No part of one body may swing through the other within a step, and the points must go on describing the pair.
static double contact_limit(const Island *island, int k, Moment moment)
{
    const Link *link = island_link(island, k);
    const State *states[] = {step_state_at(island_end(island, k, 0), moment),
                             step_state_at(island_end(island, k, 1), moment)};
    const Shape *shapes[] = {&model_body(island->model, link->bodies[0])->collider.shape,
                             &model_body(island->model, link->bodies[1])->collider.shape};
    double swing = 0, turning = 0, apart = vdistance(states[0]->pos, states[1]->pos);
    for (int end = 0; end < 2; end++) {
        double spin = shape_swing(shapes[end], states[end]->rot, states[end]->spin);
        swing += spin * lesser(shape_lever(shapes[end], spins_flat(states[end]->rot, states[end]->spin)),
                               apart + shapes[!end]->bounding_radius);
        turning = greater(turning, spin);
    }
    double limit = lesser(WANTED_TURN / turning, 0.5 * (shapes[0]->inner_radius + shapes[1]->inner_radius) / swing);
    limit = lesser(limit, rocking_limit(island, k, swing));
    Nearest nearest = link->contact.manifold.points[0].nearest;
    if (nearest != NEAR_LINES && link->contact.friction > 0) // a face takes the other round with it
        limit = lesser(limit, CARRYING_TURN / vlength(states[nearest == NEAR_FACE_OF_B]->spin));
    return lesser(limit, link->contact.manifold.lasts);
}

/// How fast the bodies of the island's inner contacts move, in inner radii a second.
typedef struct Haste {
    double closing;
    double travel; ///< Past the island as a whole.
} Haste;

static Haste measure_haste(const Island *island)
{
    Haste haste = {0};
    double least = island->budget.rushed ? 0 : MOST_CLOSING / island->model->settings.dt;
    double most = 2 * island->stir; // what goes round with a drum does not count
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (tie->is_joint || island->speed < least * tie->size || !island_is_inner(island, k)) continue;
        Vec3 a = vel_aboard(island, island_end(island, k, 0)), b = vel_aboard(island, island_end(island, k, 1)),
             normal = island_link(island, k)->contact.manifold.points[0].normal;
        haste.closing = greater(lesser(vdot(vsub(a, b), normal), most) / tie->size, haste.closing);
        double travel = greater(vdistance(a, island->vel), vdistance(b, island->vel));
        haste.travel = greater(lesser(travel, most) / tie->size, haste.travel);
    }
    return haste;
}

/// A body that is shot into a heap would cross several others in a step, while each knows only of those beside it. So
/// would all that it sets flying, until they have slowed down.
static double rush_limit(Island *island)
{
    double dt = island->model->settings.dt;
    Haste haste = measure_haste(island);
    island->budget.rushed = haste.closing * dt > RUSH || (island->budget.rushed && haste.travel * dt > RUSH_TRAVEL);
    double limit = island->budget.rushed ? RUSH_TRAVEL / haste.travel : MOST_CLOSING / haste.closing;
    return limit < dt ? greater(limit, dt / RUSH_STEPS) : INFINITY;
}

/// A face that slides out from under a tower would otherwise rub on it until the end of the step.
static double parting_limit(const Island *island)
{
    double dt = island->model->settings.dt, limit = INFINITY;
    if (!is_slender(island) || island->inner < TALL || island->speed * dt < BRISK_SLIDE * island->thinnest)
        return limit;
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        Vec3 slip = vsub(island_end(island, k, 0)->start.vel, island_end(island, k, 1)->start.vel);
        if (tie->points < 2 || vlength(slip) * dt < BRISK_SLIDE * tie->size) continue;
        const Contact *contact = &island_link(island, k)->contact;
        if (!contact->touching || contact->radii[0] + contact->radii[1] > 0) continue;
        slip = vreject(slip, contact->manifold.points[0].normal);
        double first = INFINITY, last = -INFINITY;
        for (int i = 0; i < contact->manifold.count; i++) {
            double along = vdot(contact->manifold.points[i].point, slip);
            first = lesser(along, first), last = greater(along, last);
        }
        if (vlength(slip) * dt >= BRISK_SLIDE * tie->size) limit = lesser((last - first) / vdot(slip, slip), limit);
    }
    return greater(limit, dt / PARTING_STEPS);
}

/// A paddle turns through contacts as a body does, and a drum takes them round with it.
static double carrying_limit(const Island *island)
{
    bool is_turning_all = island->carrier != NONE && island->stir < island->speed / 2;
    double fastest = is_turning_all ? vlength(island->states.items[island->carrier].start.spin) : 0;
    for (int k = island->bodies.count; k < island->states.count; k++)
        if (island->states.items[k].moves &&
            model_body(island->model, island->states.items[k].body)->collider.shape.kind != SHAPE_SPHERE)
            fastest = greater(vlength(island->states.items[k].start.spin), fastest);
    return CARRYING_TURN / fastest;
}

/// However roughly the joints in a heap are followed, a swing of the whole on springs must keep time.
static double suspension_limit(const Island *island)
{
    double stiffness = 0;
    FOR_EACH_OUTER_TIE (k, island) {
        const Link *link = island_link(island, k);
        if (link->kind == LINK_JOINT && joint_types[link->joint.kind]->spring)
            stiffness += link->joint.traits.stiffness;
    }
    return greater(SWING_ANGLE * sqrt(island->mass / stiffness), island->model->settings.dt / SWING_STEPS);
}

StepLimits step_limits(Island *island, Moment moment)
{
    StepLimits limits = {island->force_limit, INFINITY};
    bool in_heap = is_heap_of_contacts(island) || !is_machine(island);
    bool is_still = island->model->clock.time - island->last_still >= island->model->settings.dt;
    island_sum(island, island->bodies.count,
               &(Sum){limit_bodies, join_limits, &(Instant){island, moment}, sizeof limits}, &limits);
    if (island->budget.busy)
        limits.needed = lesser(limits.needed, lesser(lesser(rush_limit(island), carrying_limit(island)),
                                                     lesser(parting_limit(island), track_limit(island))));
    if (island->budget.busy && island->pace < island->model->settings.dt)
        limits.needed = lesser(limits.needed, island->pace);
    if (in_heap && island->joints > 0) limits.needed = lesser(limits.needed, suspension_limit(island));
    for (int k = 0; k < island->ties.count && (island->joints > 0 || !island->budget.busy); k++) {
        Link *link = island_link(island, k);
        if (link->kind == LINK_JOINT) {
            Side sides[2];
            island_sides(island, k, moment, sides);
            if (is_still) link->joint.step_rate = 0; // there is no swing left to keep time with
            double limit = in_heap ? joint_rough_limit(island->model, link, sides, moment == AT_HALF ? SNAP : 1)
                                   : joint_step_limit(island->model, link, sides);
            limits.needed = lesser(limits.needed, limit);
        } else if (!island->budget.busy || island_meshes(island, k)) {
            double limit = contact_limit(island, k, moment), least = island->model->settings.dt / MESHING_STEPS;
            if (!island->budget.busy) limits.wanted = lesser(limits.wanted, limit);
            if (island_meshes(island, k)) limits.needed = lesser(limits.needed, greater(limit, least));
        }
    }
    if (moment == AT_START) strokes_limit(island, &limits);
    // A crush gives the same impulse in any step, so a shorter one only pulls the joints tauter.
    if (island->budget.crushed) limits.needed = greater(island->model->settings.dt / CRUSH_STEPS, limits.needed);
    return limits;
}

static double shortest_step(double now)
{
    return 1e-9 + 1e-14 * now;
}

double step_end(const Island *island, double limit)
{
    int skips = island->disturbed || island->budget.busy ? 0 : island->skips;
    double now = island->model->clock.time, dt = island->model->settings.dt,
           end = (floor(now / dt + ON_GRID) + 1 + skips) * dt;
    if (island->next_change > now + ON_GRID * dt && island->next_change < end - ON_GRID * dt) end = island->next_change;
    for (int k = 0; k < island->bodies.count && !island->all_steady; k++) {
        double until = applied_to(island_body(island, k)).until;
        if (until > now && until < end - ON_GRID * dt) end = until;
    }
    double steps = ceil((end - now) / greater(limit, shortest_step(now)) - 1e-9);
    return greater(steps > 1 ? now + (end - now) / steps : end, now + shortest_step(now));
}

double step_end_at_landing(const Island *island, double end)
{
    double now = island->model->clock.time;
    for (int k = 0; k < island->ties.count; k++) {
        const Link *link = island_link(island, k);
        if (link->kind != LINK_CONTACT) continue;
        const Manifold *manifold = &link->contact.manifold;
        for (int i = 0; i < manifold->count; i++) {
            double gap = manifold->points[i].distance;
            if (gap <= link->contact.slop) continue;
            double closing = -parting_speed(island, k, i, AT_START);
            if (closing * (end - now) > gap) end = now + greater(gap / closing, shortest_step(now));
        }
    }
    return end;
}
