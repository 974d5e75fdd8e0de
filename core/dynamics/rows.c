#include "dynamics/rows.h"

#include "dynamics/budget.h"
#include "dynamics/contact.h"
#include "dynamics/crush.h"
#include "dynamics/joint_step.h"
#include "dynamics/rebound.h"
#include "dynamics/rim.h"
#include "dynamics/tracks.h"

#define AS_ONE 0.1        // of their spin: bodies that differ by less turn together
#define DRIFT 1.2e-3      // of a step's travel: a few solves' errors. Lifting a body out of more would keep it rocking.
#define NEARLY_LEVEL 0.99 // a cosine
#define GLIDING 0.2       // of its speed: an island that is stirred less moves as one

_Static_assert(MANIFOLD_POINTS <= CONSTRAINT_ROWS && JOINT_ROWS + 1 <= CONSTRAINT_ROWS, "a link must fit a constraint");

typedef struct Build {
    Island *island;
    Purpose purpose;
    Moment moment;
    double seconds; ///< The whole step's.
    double acting;  ///< s for which the last forces act, as a first guess
} Build;

/// The mean slip that is added as the bodies' spins change by Euler's equations.
static Vec3 slip_from_tumbling(const Island *island, int64_t k, const Jacobian *jacobian)
{
    Vec3 slip = VEC_ZERO;
    for (int end = 0; end < 2 && !island->model->settings.planar; end++) {
        const StepState *step = island_end(island, k, end);
        if (!island_slot(island, k, end) || is_isotropic(&step->inertia)) continue;
        Vec3 spin = step->start.spin, torque = vcross(apply_inertia(&step->inertia, step->start.rot, spin), spin);
        Vec3 change = apply_inverse_inertia(&step->inertia, step->start.rot, torque);
        slip = vmadd(slip, vcross(change, jacobian->arms[end]), island_seconds(island) * (end ? 0.5 : -0.5));
    }
    return slip;
}

/// A row measures slip at the start of the step, but on a turning body the material under the point is on a curve.
/// This is the mean slip that the curve adds at point `i` of tie `k`. The point moves along with whichever body does
/// not own the face. Where neither has one, its way is known only if they turn as one.
static Vec3 slip_from_turning(const Island *island, int64_t k, int i, const Jacobian *jacobian)
{
    const Contact *contact = &island_link(island, k)->contact;
    const ManifoldPoint *gap = &contact->manifold.points[i];
    const State *states[] = {&island_end(island, k, 0)->start, &island_end(island, k, 1)->start};
    if (gap->nearest == NEAR_LINES && vdistance(states[0]->spin, states[1]->spin) >= AS_ONE * vlength(states[0]->spin))
        return VEC_ZERO;
    int rider = gap->nearest == NEAR_FACE_OF_A;
    Vec3 core = vmadd(jacobian->arms[rider], gap->normal, rider ? contact->radii[1] : -contact->radii[0]);
    Rim rim;
    bool on_rim = rim_find(island, k, i, &rim);
    Vec3 travel = vadd(states[rider]->vel, on_rim ? rim.rate : vcross(states[rider]->spin, core)), slip = VEC_ZERO;
    for (int end = 0; end < 2; end++) {
        if (vzero(states[end]->spin)) continue;
        Vec3 turn = vscale(states[end]->spin, island_seconds(island)),
             bend = vcross(turn, vsub(travel, states[end]->vel));
        if (end == rider && on_rim) {
            slip = vmadd(slip, bend, end ? 0.5 : -0.5);
            continue;
        }
        if (vdot(turn, turn) > square(STEADY_TURN)) {
            if (end == rider && contact->radii[rider] > 0) continue; // its rolling does not move its core
            return VEC_ZERO;
        }
        slip = vmadd(slip, vmadd(bend, vcross(turn, bend), 1.0 / 3), end ? 0.5 : -0.5);
    }
    return slip;
}

Vec3 slip_from_belts(const Island *island, int64_t k, Vec3 normal)
{
    const StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
    return belt_slip(model_body(island->model, a->body), a->start.rot, model_body(island->model, b->body), b->start.rot,
                     normal);
}

/// Overlaps are pushed out afterwards. The slight errors that rolling bodies gather are mended all in proportion, so
/// that some motion can mend them: else the rows of a slab on rollers would disagree, and a few would take the load.
/// Faces that grip each other would only be jammed by that. A heap that came to rest busy bears on slight gaps, and
/// closing those would shake it down.
static double target_gap(const Build *build, const Contact *contact, int i)
{
    const Island *island = build->island;
    double dt = island->model->settings.dt, gap = contact->manifold.points[i].distance;
    bool rolls = contact->radii[0] + contact->radii[1] > 0 && island->speed > STANDING;
    if (rolls && fabs(gap) < lesser(contact->slop / 4, DRIFT * island->speed * dt))
        return gap * (1 - lesser(1, build->seconds / dt) / 2);
    bool rests = island->speed < STANDING && contact->points[i].load > 0;
    return gap < (rests ? 1 : DEAD_BAND) * contact->slop ? gap : 0;
}

static void aim_at_gap(const Build *build, int64_t k, Contact *contact, int i, Row *row)
{
    const StepState *a = island_end(build->island, k, 0), *b = island_end(build->island, k, 1);
    const ManifoldPoint *gap = &contact->manifold.points[i];
    ContactPoint *point = &contact->points[i];
    double room = gap->distance + greater(vdot(gap->normal, contact->lead), -greater(gap->distance, 0));
    bool ramps = is_ramp(&build->island->ties.items[k]);
    point->target = ramps ? lesser(gap->distance, 0) : target_gap(build, contact, i);
    row->offset = (room - point->target) / build->seconds;
    if (build->purpose == FOR_DETOUR) return;
    if (contact->friction > 0 && point->load != 0)
        row->drift = vadd(slip_from_turning(build->island, k, i, &row->jacobian),
                          slip_from_tumbling(build->island, k, &row->jacobian));
    bool arrives = build->island->budget.busy && contact_rebounds(contact) && point->load <= slight_load(build->island);
    point->rebound = owed_kick(contact, gap->distance);
    if (arrives) {
        Approach approach = approach_of(a, b, contact);
        point->rebound =
            greater(rebound_speed(&approach, contact, gap->normal, row->jacobian.arms[0], room, build->seconds),
                    point->rebound);
    }
    if (ramps && point->rebound == 0)
        row->offset = (ramp_tilt(build->island, k, 0.5, room, &row->jacobian) - point->target) / build->seconds;
}

static bool is_in_play(const Build *build, const Tie *tie, const Contact *contact, int i, double range)
{
    const ContactPoint *point = &contact->points[i];
    double gap = contact->manifold.points[i].distance;
    if (contact->brushes) return false;
    if (build->purpose == FOR_IMPACT) return tie->struck ? point->rebound >= 0 : gap <= contact->slop;
    if (build->purpose == FOR_MOVE && !build->island->budget.busy) return gap <= range || point->load > 0;
    if (build->purpose != FOR_LAND) return true;
    if (is_ramp(tie) && (contact->is_point || point->load == 0)) return false;
    return contact_holds(contact, i) || (build->island->budget.busy && point->load > 0 && point->rebound > 0);
}

/// True if a round body is on a face of the other, and this point is only an edge beside that, and no nearer.
/// Its normal is so nearly the face's that the solver could leave the load on it, which would push the body aside.
static bool is_inner_edge(const Model *model, const Link *link, const ManifoldPoint *edge)
{
    const Contact *contact = &link->contact;
    if (contact->is_whole || edge->nearest != NEAR_LINES || contact->radii[0] + contact->radii[1] == 0) return false;
    int owner = link_owner(model, link->bodies[0], link->bodies[1]);
    FOR_EACH_LINK (other, model, owner) {
        if (other == link || other->kind != LINK_CONTACT || link_other(other, owner) != link_other(link, owner))
            continue;
        const Manifold *manifold = &other->contact.manifold;
        for (const ManifoldPoint *face = manifold->points; face < manifold->points + manifold->count; face++) {
            double cosine = vdot(face->normal, edge->normal) * (other->bodies[0] == link->bodies[0] ? 1 : -1);
            Vec3 apart = vsub(edge->point, face->point);
            if (face->nearest != NEAR_LINES && cosine > NEARLY_LEVEL && cosine < 1 - 1e-12 &&
                face->distance <= edge->distance + 1e-3 * contact->slop &&
                vlength(apart) < 0.2 * greater(contact->radii[0], contact->radii[1]))
                return true;
        }
    }
    return false;
}

static void add_contact(const Build *build, int64_t k, Constraint *constraint)
{
    const Island *island = build->island;
    Contact *contact = &island_link(island, k)->contact;
    const Tie *tie = &island->ties.items[k];
    if (build->purpose == FOR_MOVE && island->budget.busy)
        contact_lead(island->model, island_link(island, k), &island_end(island, k, 0)->start,
                     &island_end(island, k, 1)->start, build->seconds);
    Vec3 centres[] = {vadd(step_state_at(island_end(island, k, 0), build->moment)->pos, contact->lead),
                      step_state_at(island_end(island, k, 1), build->moment)->pos};
    if (build->purpose != FOR_DETOUR) describe_friction(contact, constraint);
    if (build->purpose == FOR_MOVE) contact->impulse = VEC_ZERO;
    double range = landing_range(island, k, build->seconds);
    for (int i = 0; i < contact->manifold.count; i++) {
        const ManifoldPoint *gap = &contact->manifold.points[i];
        ContactPoint *point = &contact->points[i];
        bool in_play =
            is_in_play(build, tie, contact, i, range) &&
            (island->budget.busy || tie->struck || !is_inner_edge(island->model, island_link(island, k), gap));
        point->row = in_play ? constraint->first + constraint->count++ : NONE;
        if (point->row == NONE) continue;
        Row *row = &island->solver.rows.items[point->row];
        row->jacobian = (Jacobian){gap->normal, {vsub(gap->point, centres[0]), vsub(gap->point, centres[1])}, VEC_ZERO};
        row->offset = (build->purpose == FOR_LAND && point->load > 0) || tie->struck ? -point->rebound : 0;
        row->low = 0;
        row->high = INFINITY;
        row->impulse = point->load * build->acting;
        row->friction = vscale(point->friction, build->acting);
        row->rolling = contact->rolls ? vscale(contact->torques[i], build->acting) : VEC_ZERO;
        row->drift = VEC_ZERO;
        if (build->moment == AT_HALF) aim_at_gap(build, k, contact, i, row);
        if (contact->is_belt) row->drift = vadd(row->drift, slip_from_belts(island, k, gap->normal));
        if (constraint->mover)
            row->high =
                mover_limit(island, jacobian_speed(&row->jacobian, constraint->slots[0] != 0, constraint->mover));
    }
}

static void add_joint(const Build *build, int64_t k, Constraint *constraint)
{
    const Island *island = build->island;
    Joint *joint = &island_link(island, k)->joint;
    Side sides[2];
    island_sides(island, k, build->moment, sides);
    if (build->purpose == FOR_MOVE) joint_begin_step(island, k, sides);
    ConstraintRow rows[JOINT_ROWS];
    int count = joint_rows(joint, sides, rows);
    // In a detour, motors and winches may undo the blow; but their last forces are already in the plan.
    bool detours = build->purpose == FOR_DETOUR;
    double acting = detours ? build->seconds : build->acting;
    joint_add_rows(island, k, sides, rows, count, acting, build->moment == AT_HALF, constraint);
    for (int i = 0; detours && i < constraint->count; i++) island->solver.rows.items[constraint->first + i].impulse = 0;
    for (int i = 0; i < count && build->moment == AT_HALF; i++) {
        double error = rows[i].error;
        joint->targets[i] = rows[i].one_sided ? error - joint_closing(island, joint, i, error) : error;
        double wrong = joint_wrong(joint, joint->targets[i]);
        if (fabs(wrong) <= joint_slop(joint)) // more than that is pushed out afterwards
            joint->targets[i] -= wrong * lesser(1, build->seconds / island->model->settings.dt) / 2;
        island->solver.rows.items[joint->rows[i]].offset += (error - joint->targets[i]) / build->seconds;
    }
}

static void add_links(void *context, int64_t first, int64_t end)
{
    const Build *build = context;
    const Island *island = build->island;
    for (int64_t k = first; k < end; k++) {
        Constraint *constraint = &island->solver.constraints.items[k];
        describe_constraint(island, k, build->moment, constraint);
        (island->ties.items[k].is_joint ? add_joint : add_contact)(build, k, constraint);
    }
}

static void add_bodies(void *context, int64_t first, int64_t end)
{
    const Build *build = context;
    for (int64_t k = first; k < end; k++) {
        StepState *step = &build->island->states.items[k];
        solver_set_body(&build->island->solver, (int)k + 1, &step->inertia, step->mass,
                        step_state_at(step, build->moment));
    }
}

bool rows_begin(Island *island, Moment moment)
{
    Solver *solver = &island->solver;
    solver->planar = island->model->settings.planar;
    solver->up = vneg(island->down);
    solver->glides = island->stir < GLIDING * island->speed;
    solver->burden = island->base == NONE ? 0 : island->burden;
    solver->threads = island->threads;
    solver->width = widest();
    crush_weigh(island);
    if (!island_check(island, solver_begin(solver, island->bodies.count, island->ties.count))) return false;
    island_for_each(island, island->bodies.count, add_bodies, &(Build){island, .moment = moment});
    return true;
}

bool rows_build(Island *island, Purpose purpose)
{
    static const Moment moments[] = {
        [FOR_IMPACT] = AT_START, [FOR_MOVE] = AT_HALF, [FOR_DETOUR] = AT_HALF, [FOR_LAND] = AT_END};
    Build build = {island, purpose, moments[purpose], island_seconds(island)};
    build.acting = purpose == FOR_MOVE || purpose == FOR_LAND ? build.seconds / 2 : 0;
    if (!rows_begin(island, build.moment)) return false;
    int rows = 0;
    for (int k = 0; k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        island->solver.constraints.items[k] = (Constraint){.first = rows};
        bool may_change = tie->is_joint || (purpose == FOR_MOVE && island->budget.busy); // see contact_lead
        rows += may_change ? tie->most_rows : island_link(island, k)->contact.manifold.count;
    }
    if (!island_check(island, array_resize(&island->solver.rows, rows))) return false;
    island_for_each(island, island->ties.count, add_links, &build);
    return true;
}

void rows_unload(const Island *island)
{
    for (int k = 0; k < island->ties.count; k++) {
        const Constraint *constraint = &island->solver.constraints.items[k];
        for (Row *row = island->solver.rows.items + constraint->first, *end = row + constraint->count; row < end; row++)
            row->impulse = 0, row->friction = row->rolling = VEC_ZERO;
    }
}

void rows_take_velocities(Island *island, Moment moment)
{
    for (int k = 0; k < island->bodies.count; k++)
        solver_get_body(&island->solver, k + 1, step_state_at(&island->states.items[k], moment));
}

Vec3 tie_impulse(const Island *island, int64_t k)
{
    const Constraint *constraint = &island->solver.constraints.items[k];
    Vec3 sum = VEC_ZERO;
    for (int i = 0; i < constraint->count; i++) {
        const Row *row = &island->solver.rows.items[constraint->first + i];
        sum = vadd(sum, vmadd(row->friction, row->jacobian.way, row->impulse));
    }
    return sum;
}

static void take_contact_forces(const Island *island, Contact *contact, double per_second)
{
    static const Row unused;
    const Row *rows = island->solver.rows.items;
    for (int i = 0; i < contact->manifold.count; i++) {
        ContactPoint *point = &contact->points[i];
        const Row *row = point->row == NONE ? &unused : &rows[point->row];
        contact->impulse = vadd(contact->impulse, vmadd(row->friction, row->jacobian.way, row->impulse));
        if (island->keeps_forces) continue;
        point->load = row->impulse * per_second;
        point->friction = vscale(row->friction, per_second);
        if (contact->rolls) contact->torques[i] = vscale(row->rolling, per_second);
    }
}

static void take_forces(void *context, int64_t first, int64_t end)
{
    const Build *build = context;
    for (int64_t k = first; k < end; k++) {
        Link *link = island_link(build->island, k);
        if (link->kind == LINK_JOINT) {
            joint_take_forces(build->island, k, build->acting);
        } else {
            take_contact_forces(build->island, &link->contact, 1 / build->acting);
            build->island->ties.items[k].impulse = link->contact.impulse;
        }
    }
}

void rows_take_forces(Island *island, double seconds)
{
    island_for_each(island, island->ties.count, take_forces, &(Build){island, .acting = seconds});
}
