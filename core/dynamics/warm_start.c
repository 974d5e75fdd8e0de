#include "dynamics/warm_start.h"

#include "dynamics/budget.h"
#include "dynamics/pinches.h"
#include "dynamics/rows.h"

#define REWEIGHED 0.1   // of its weight: a heap that is off by more has had its masses or its gravity changed
#define UNDERMINED 0.01 // the same, for one that may have lost a support
#define LEAP 2          // halvings of dt: a step that is longer than the last by less can take its forces as they are

/// Adds what a row of tie `k` would give both ends in the step, if it bore that many newtons.
static void add_row(const Island *island, int k, const Jacobian *row, double load)
{
    for (int end = 0; end < 2; end++) {
        StepState *step = island_end(island, k, end);
        double impulse = (end ? load : -load) * island_seconds(island);
        step->impulse = vmadd(step->impulse, row->way, impulse);
        step->rate = vmadd(step->rate, vadd(vcross(row->arms[end], row->way), row->twist), impulse);
    }
}

static void add_joint(const Island *island, int k)
{
    const Joint *joint = &island_link(island, k)->joint;
    Side sides[2];
    ConstraintRow rows[JOINT_ROWS];
    island_sides(island, k, AT_START, sides);
    for (int i = 0, count = joint_rows(joint, sides, rows); i < count; i++)
        add_row(island, k, &rows[i].jacobian, joint->loads[i]);
}

static void add_contact(const Island *island, int k)
{
    const Contact *contact = &island_link(island, k)->contact;
    Constraint constraint = {.slots = {island_slot(island, k, 0), island_slot(island, k, 1)}};
    describe_friction(contact, &constraint);
    for (int i = 0; i < contact->manifold.count; i++) {
        Jacobian row = {contact_force_at(contact, i)};
        if (contact->rolls) row.twist = vscale(contact->torques[i], constraint.radius);
        for (int end = 0; end < 2; end++)
            row.arms[end] = vsub(contact->manifold.points[i].point, island_end(island, k, end)->start.pos);
        add_row(island, k, &row, 1);
    }
}

/// Sets each `impulse` to what the forces would give in the step, and each `rate` to their angular impulse.
static void sum_impulses(Island *island)
{
    for (int k = 0; k < island->states.count; k++)
        island->states.items[k].impulse = island->states.items[k].rate = VEC_ZERO;
    for (int k = 0; k < island->ties.count; k++) (island->ties.items[k].is_joint ? add_joint : add_contact)(island, k);
}

static void clear_impulses(Island *island)
{
    for (StepState *step = island->states.items; step < island->states.items + island->states.count; step++)
        step->impulse = VEC_ZERO, step->rate = step->start.spin;
}

static double best_share(Island *island)
{
    sum_impulses(island);
    double slope = 0, curve = 0;
    for (int k = 0; k < island->states.count; k++) {
        StepState *step = &island->states.items[k];
        Vec3 vel = step->start.vel;
        if (k < island->bodies.count) {
            Vec3 pull = step->is_steady ? step->pull : island->gravity;
            vel = vmadd(vel, pull, island_seconds(island));
            curve += vdot(step->impulse, step->impulse) / step->mass;
        }
        if (k < island->bodies.count && !is_unturning(&step->inertia)) {
            Vec3 turn = island->model->settings.planar ? vec(0, 0, step->rate.z) : step->rate;
            curve += vdot(turn, apply_inverse_inertia(&step->inertia, step->start.rot, turn)) / step->mass;
        }
        slope += vdot(vel, step->impulse) + vdot(step->start.spin, step->rate);
    }
    clear_impulses(island);
    return curve > 0 ? -slope / curve : 1;
}

/// True if most bodies would be nearer to balance with that many times the forces. A heap that has only lost a support
/// is out of balance just beside that.
static bool suits_most(Island *island, double share)
{
    sum_impulses(island);
    int suited = 0;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++) {
        Vec3 weight = vscale(step->pull, step->mass * island_seconds(island));
        suited += vlength(vmadd(weight, step->impulse, share)) < vlength(vadd(weight, step->impulse));
    }
    clear_impulses(island);
    return 2 * suited > island->bodies.count;
}

/// What outsiders do for an island.
typedef struct Bearing {
    double share;    ///< Of its weight, that they bear. NaN if it has none.
    bool is_in_line; ///< Their forces add up to one along that weight.
    bool has_floor;  ///< Not all are walls.
} Bearing;

static Bearing find_bearing(const Island *island)
{
    Vec3 weight = VEC_ZERO, support = VEC_ZERO;
    for (const StepState *step = island->states.items; step < island->states.items + island->bodies.count; step++)
        weight = vmadd(weight, step->pull, step->mass);
    Bearing bearing = {0};
    FOR_EACH_OUTER_TIE (k, island) {
        const Contact *contact = &island_link(island, k)->contact;
        double sign = outer_end(island, k) ? -1 : 1;
        for (int i = 0; i < contact->manifold.count; i++) {
            support = vmadd(support, contact_force_at(contact, i), sign);
            bearing.has_floor |= -sign * vdot(contact->manifold.points[i].normal, vunit(weight)) > SUPPORTING;
        }
    }
    bearing.share = -vdot(support, weight) / vdot(weight, weight);
    bearing.is_in_line = vlength(vmadd(support, weight, bearing.share)) < REWEIGHED * vlength(support);
    return bearing;
}

/// For a slow heap that has just been changed. If its weight was, the forces are scaled to that. If it has lost its
/// floor it keeps none, since they would wedge it between the walls.
static double changed_share(Island *island)
{
    if (!island->all_steady) return 1;
    Bearing bearing = find_bearing(island);
    double off = fabs(bearing.share - 1);
    if (island->speed == 0 && bearing.is_in_line && bearing.share > 0 && off > REWEIGHED &&
        suits_most(island, 1 / bearing.share))
        return 1 / bearing.share;
    return off > UNDERMINED && !bearing.has_floor && !island->has_movers ? 0 : 1;
}

void temper_warm_start(Island *island, int sliver)
{
    double seconds = island_seconds(island), dt = island->model->settings.dt;
    int halvings = seconds > dt / 2 ? 0 : (int)lesser(ilogb(dt / seconds), 100),
        leap = island->budget.halvings - halvings;
    island->keeps_forces = -leap >= sliver;
    if (island->keeps_forces) {
        island->budget.halvings++; // so that steps which stay short soon have forces of their own
        return;
    }
    pinches_relieve_guess(island);
    island->budget.halvings = (unsigned char)halvings;
    bool is_changed = island->joints == 0 && island->disturbed && island->speed < SLOW;
    double share = is_changed ? changed_share(island) : 1;
    if (share == 1 && leap >= LEAP) share = clamp(best_share(island), ldexp(1, -leap), 1);
    for (int k = 0; share != 1 && k < island->ties.count; k++) {
        Link *link = island_link(island, k);
        if (link->kind == LINK_CONTACT) contact_scale_forces(&link->contact, share);
        for (int i = 0; link->kind == LINK_JOINT && i <= JOINT_ROWS; i++) link->joint.loads[i] *= share;
    }
}

/// Gives the rows between the island's own bodies what their contacts' forces would in that time.
static void load_inner_rows(const Island *island, double seconds)
{
    for (int k = 0; k < island->ties.count; k++) {
        if (island->ties.items[k].is_joint || !island_is_inner(island, k)) continue;
        const Contact *contact = &island_link(island, k)->contact;
        for (const ContactPoint *point = contact->points; point < contact->points + contact->manifold.count; point++) {
            if (point->row == NONE) continue;
            island->solver.rows.items[point->row].impulse = point->load * seconds;
            island->solver.rows.items[point->row].friction = vscale(point->friction, seconds);
        }
    }
}

void guess_toss(Island *island)
{
    const Solver *solver = &island->solver;
    load_inner_rows(island, 1);
    solver_apply_impulses(solver);
    double slope = 0, curve = 0;
    for (const SolverBody *body = solver->bodies.items + 1; body < solver->bodies.items + solver->bodies.count; body++)
        for (int i = 0; i < 6; i++) {
            slope += body->free[i] * (body->y[i] - body->free[i]);
            curve += square(body->y[i] - body->free[i]);
        }
    load_inner_rows(island, slope < 0 ? -slope / curve : 0);
}
