#include "dynamics/rattle.h"

#include "model/forces.h"

enum { LINK_ROWS = MANIFOLD_POINTS > JOINT_ROWS ? MANIFOLD_POINTS : JOINT_ROWS };

void rattle_settle(Island *island)
{
    island_load(island, AT_START);
    island_add_speed_rows(island, AT_START, 0, 0);
    solver_solve(&island->solver, island_tolerance(island, AT_START));
    island_unload(island, AT_START);
}

/// Changes the bodies' velocities by their own forces, acting for `seconds`.
static Status kick_bodies(Island *island, Moment moment, double time, double seconds)
{
    for (int k = 0; k < island->bodies.count; k++) {
        StepState *step = &island->states.items[k];
        State *state = step_state_at(step, moment);
        Turn turn;
        turn_steady(&turn, time, state->rot, VEC_ZERO);
        Pull pull = {island->model, island->bodies.items[k], &turn};
        ForceModel forces = body_force_model(&pull, state->spin);
        Vec3 vel = moment == AT_END ? vadd(state->vel, vsub(step->half.vel, step->start.vel)) : state->vel;
        Vec3 accel;
        if (!force_model_accel(&forces, time, state->pos, vel, &accel)) return STATUS_CALLBACK_FAILED;
        state->vel = vmadd(state->vel, accel, seconds);
        step->accel = moment == AT_END ? vlerp(step->accel, accel, 0.5) : accel;
        if (!(vlength(state->vel) + vlength(state->spin) + vlength(state->pos) < 1e30)) return STATUS_DIVERGED;
    }
    return STATUS_OK;
}

static void push_free(Solver *solver, int slot, const double *g, double impulse)
{
    add6(solver->slots.items[slot].free, g, impulse);
}

/// A spring's pull is known, so it needs no row: one is made only to carry the impulse, and dropped.
static void kick_spring(Solver *solver, const Joint *joint, const Side sides[2], double seconds, bool damp_first)
{
    int index = solver_add_row(solver, &sides[0], &sides[1], joint_drive(joint, sides), 0, 0);
    if (solver->failed) return;
    const Row *row = &solver->rows.items[index];
    double mass = solver->blocks.items[--solver->blocks.count].mass;
    solver->rows.count--;
    if (mass == 0) return;
    double speed = row->base + dot6(row->g[0], solver->slots.items[sides[0].slot].free) +
                   dot6(row->g[1], solver->slots.items[sides[1].slot].free);
    double stretch = vdistance(joint_anchor(joint, sides, 0), joint_anchor(joint, sides, 1)) - joint->traits.length;
    double pull =
        -lesser(joint->traits.stiffness, mass / square(4 * seconds)) * stretch * seconds; // stiffer would not be stable
    double damping = expm1(-joint->traits.damping * seconds / mass) * (mass * speed + (damp_first ? 0 : pull));
    for (int end = 0; end < 2; end++) push_free(solver, sides[end].slot, row->g[end], pull + damping);
}

/// Gives the solver the bodies, after half a step of every known force.
static Status load_kicked(Island *island, Moment moment, double end)
{
    Solver *solver = &island->solver;
    double now = island->model->clock.time, seconds = (end - now) / 2;
    Status status = kick_bodies(island, moment, moment == AT_END ? end : now, seconds);
    if (status != STATUS_OK) return status;
    island_load(island, moment);
    for (int k = 0; k < island->bodies.count; k++) {
        const AppliedForce *applied = &island_body(island, k)->applied;
        if (applied->until <= now) continue;
        Vec3 turn = mat_unapply(&solver->slots.items[k + 1].angular, applied->torque);
        push_free(solver, k + 1, (const double[]){0, 0, 0, turn.x, turn.y, turn.z}, seconds);
    }
    for (int k = 0; k < island->links.count; k++) {
        const Link *link = island_link(island, k);
        if (link->kind != LINK_JOINT || joint_is_rigid(&link->joint)) continue;
        Side sides[2];
        island_sides(island, link, moment, end, sides);
        kick_spring(solver, &link->joint, sides, seconds, moment == AT_END);
    }
    return STATUS_OK;
}

/// The steady turn that stands for `seconds` of tumbling: the midpoint rule, which keeps both energy and momentum.
static Vec3 midpoint_rate(const Inertia *inertia, const State *state, double seconds)
{
    Quat principal = quat_mul(state->rot, inertia->axes);
    Vec3 first = unrotate(principal, state->spin), middle = first, k = euler_coefficients(inertia);
    for (int i = 0; i < 12; i++) {
        Vec3 next =
            vmadd(first, vmul(k, vec(middle.y * middle.z, middle.z * middle.x, middle.x * middle.y)), seconds / 2);
        double change = vdistance(next, middle);
        middle = next;
        if (change <= 1e-14 * vlength(first)) break;
    }
    double half_angle = vlength(middle) * seconds / 2;
    return vscale(rotate(principal, middle), half_angle > 0 ? atan(half_angle) / half_angle : 1);
}

static void drift(Island *island, double seconds)
{
    for (int k = 0; k < island->bodies.count; k++) {
        StepState *step = &island->states.items[k];
        const Inertia *inertia = &island_body(island, k)->inertia;
        // A step in which a body turns too far to iterate is about to be taken again, shorter.
        bool tumbles =
            !island->model->settings.planar && !is_isotropic(inertia) && vlength(step->half.spin) * seconds < 1;
        step->rate = tumbles ? midpoint_rate(inertia, &step->half, seconds) : step->half.spin;
        step->end = step->half;
        step->end.pos = vmadd(step->start.pos, step->half.vel, seconds);
        step->end.rot = quat_unit(quat_mul(quat_from_turn(vscale(step->rate, seconds)), step->start.rot));
        if (tumbles)
            step->end.spin =
                apply_inverse_inertia(inertia, step->end.rot, apply_inertia(inertia, step->start.rot, step->half.spin));
    }
}

static void add_place_rows(Island *island, Link *link, double end)
{
    Solver *solver = &island->solver;
    double seconds = end - island->model->clock.time;
    Side sides[2];
    island_sides(island, link, AT_HALF, end, sides);
    if (link->kind == LINK_CONTACT) {
        Contact *contact = &link->contact;
        contact->impulse = VEC_ZERO;
        for (int i = 0; i < contact->manifold.count; i++) {
            double gap = contact->manifold.points[i].distance;
            contact_add_point(&island->solver, island->model, link, i, sides, true);
            contact_warm_point(solver, contact, i, seconds / 2);
            contact->points[i].target = gap < DEAD_BAND * contact->slop ? gap : 0; // overlaps are left to separate()
            solver->rows.items[contact->points[i].row].offset = (gap - contact->points[i].target) / seconds;
        }
        return;
    }
    Joint *joint = &link->joint;
    ConstraintRow constraints[JOINT_ROWS];
    int count = joint_rows(joint, sides, constraints);
    for (int i = 0; i < JOINT_ROWS; i++) joint->rows[i] = NONE;
    for (int i = 0; i < count; i++) {
        const ConstraintRow *measure = &constraints[i];
        joint->rows[i] = solver_add_row(solver, &sides[0], &sides[1], measure->jacobian,
                                        measure->one_sided ? 0 : -INFINITY, INFINITY);
        joint->targets[i] = measure->one_sided ? lesser(measure->error, 0) : measure->error;
        if (fabs(joint->targets[i]) <= joint_slop(joint))
            joint->targets[i] *= 1 - lesser(1, seconds / island->model->settings.dt) / 2;
        solver->rows.items[joint->rows[i]].offset = (measure->error - joint->targets[i]) / seconds;
        solver->rows.items[joint->rows[i]].impulse = joint->loads[i] * seconds / 2;
    }
    island_add_motor(solver, joint, sides, seconds / 2);
}

/// Each gap or error of a link if the bodies end where they are now bound. Returns how many there are.
static int errors_at_end(const Island *island, const Link *link, double end, double errors[LINK_ROWS])
{
    Side before[2], after[2];
    island_sides(island, link, AT_END, end, after);
    if (link->kind == LINK_JOINT) {
        ConstraintRow constraints[JOINT_ROWS];
        int count = joint_rows(&link->joint, after, constraints);
        for (int i = 0; i < count; i++) errors[i] = constraints[i].error;
        return count;
    }
    island_sides(island, link, AT_START, end, before);
    Move moves[2];
    for (int k = 0; k < 2; k++)
        moves[k] = (Move){before[k].state.pos, after[k].state.pos,
                          quat_mul(after[k].state.rot, quat_inverse(before[k].state.rot))};
    const Contact *contact = &link->contact;
    for (int i = 0; i < contact->manifold.count; i++)
        errors[i] =
            separation_after(&contact->manifold.points[i], contact->radii[0], contact->radii[1], &moves[0], &moves[1]);
    return contact->manifold.count;
}

/// Rows are straight lines, and motion curves. This sets each row's offset by where the bodies really end up.
/// Returns true if that matters to any row that is pushing or should be.
static bool bend_rows(Island *island, double end)
{
    Solver *solver = &island->solver;
    double seconds = end - island->model->clock.time;
    bool matters = false;
    for (int k = 0; k < island->links.count && !solver->failed; k++) {
        const Link *link = island_link(island, k);
        bool contact = link->kind == LINK_CONTACT;
        double errors[LINK_ROWS],
            tolerance = contact ? DEAD_BAND * link->contact.slop / 4 : 1e-3 * joint_slop(&link->joint);
        Block ends = {0};
        for (int side = 0; side < 2; side++)
            ends.slots[side] = link->bodies[side] == NONE ? 0 : model_body(island->model, link->bodies[side])->slot;
        for (int i = 0, count = errors_at_end(island, link, end, errors); i < count; i++) {
            int index = contact ? link->contact.points[i].row : link->joint.rows[i];
            Row *row = &solver->rows.items[index];
            double excess = errors[i] - (contact ? link->contact.points[i].target : link->joint.targets[i]);
            double offset = excess / seconds - solver_speed(solver, &ends, index);
            if (fabs(offset - row->offset) * seconds <= tolerance) continue;
            matters |= row->impulse != 0 || excess < -tolerance;
            row->offset = offset;
        }
    }
    return matters;
}

static bool is_strained(const Island *island, const Link *link, double end)
{
    if (link->kind == LINK_CONTACT) return contact_is_strained(&link->contact);
    Side sides[2];
    ConstraintRow constraints[JOINT_ROWS];
    island_sides(island, link, AT_START, end, sides);
    for (int i = 0, count = joint_rows(&link->joint, sides, constraints); i < count; i++)
        if ((constraints[i].one_sided ? -constraints[i].error : fabs(constraints[i].error)) > joint_slop(&link->joint))
            return true;
    return false;
}

/// The fastest, in m/s, that a body is moved out of an overlap.
static double easing_speed(const Island *island, const Link *link)
{
    double size = INFINITY;
    for (int end = 0; end < 2; end++)
        if (is_dynamic(island->model, link->bodies[end]))
            size = lesser(size, model_body(island->model, link->bodies[end])->collider.shape.inner_radius);
    return link->kind == LINK_JOINT ? 3 : clamp(3 * size, 0.3, 10);
}

static void add_easing_rows(Island *island, const Link *link, double end)
{
    Solver *solver = &island->solver;
    double seconds = end - island->model->clock.time, speed = easing_speed(island, link), errors[LINK_ROWS];
    int count = errors_at_end(island, link, end, errors);
    Side sides[2];
    island_sides(island, link, AT_START, end, sides);
    ConstraintRow constraints[LINK_ROWS] = {0};
    if (link->kind == LINK_JOINT) joint_rows(&link->joint, sides, constraints);
    for (int i = 0; i < count; i++) {
        if (link->kind == LINK_CONTACT) {
            const Separation *gap = &link->contact.manifold.points[i];
            constraints[i] =
                (ConstraintRow){jacobian_along(&sides[0], gap->point, &sides[1], gap->point, gap->normal), 0, true};
        }
        int index = solver_add_row(solver, &sides[0], &sides[1], constraints[i].jacobian,
                                   constraints[i].one_sided ? 0 : -INFINITY, INFINITY);
        Row *row = &solver->rows.items[index];
        row->offset = clamp(errors[i] / seconds, -speed, constraints[i].one_sided ? INFINITY : speed);
        row->base = 0;
    }
}

/// Moves bodies out of overlaps, and joints back together, without giving them any momentum.
static void separate(Island *island, double end)
{
    Solver *solver = &island->solver;
    double seconds = end - island->model->clock.time, fastest = 0, share = 1;
    for (int k = 0; k < island->links.count; k++)
        if (is_strained(island, island_link(island, k), end))
            fastest = greater(fastest, easing_speed(island, island_link(island, k)));
    if (fastest == 0) return;
    island_load(island, AT_START);
    for (int k = 1; k <= island->bodies.count; k++)
        for (int i = 0; i < 6; i++) solver->slots.items[k].free[i] = 0;
    for (int k = 0; k < island->links.count; k++) add_easing_rows(island, island_link(island, k), end);
    solver_solve(solver, (is_crowd(island) ? 1e-2 : 1e-5) * fastest);

    State ease;
    for (int k = 0; k < island->bodies.count; k++) { // a wedged body would otherwise squirt out
        solver_get_body(solver, k + 1, &ease);
        share = lesser(share, lesser(3 * fastest / vlength(ease.vel), 0.05 / (vlength(ease.spin) * seconds)));
    }
    for (int k = 0; k < island->bodies.count; k++) {
        StepState *step = &island->states.items[k];
        solver_get_body(solver, k + 1, &ease);
        step->end.pos = vmadd(step->end.pos, ease.vel, share * seconds);
        if (island_body(island, k)->collider.shape.kind == SHAPE_SPHERE && vlength(step->rate) * seconds > 1) continue;
        Quat turn = quat_from_turn(vscale(ease.spin, share * seconds));
        step->end.rot = quat_unit(quat_mul(turn, step->end.rot));
        step->rate = vdiv(quat_to_turn(quat_mul(step->end.rot, quat_inverse(step->start.rot))), seconds);
        if (!is_isotropic(&island_body(island, k)->inertia)) step->end.spin = rotate(turn, step->end.spin);
    }
}

Status rattle_move(Island *island, double end)
{
    double seconds = end - island->model->clock.time;
    for (int k = 0; k < island->bodies.count; k++) island->states.items[k].half = island->states.items[k].start;
    Status status = load_kicked(island, AT_HALF, end);
    if (status != STATUS_OK) return status;
    for (int k = 0; k < island->links.count; k++) add_place_rows(island, island_link(island, k), end);
    double tolerance = island_tolerance(island, AT_HALF);
    int rounds = is_crowd(island) ? 2 : 6;
    do {
        solver_solve(&island->solver, tolerance);
        island_unload(island, AT_HALF);
        drift(island, seconds);
    } while (--rounds > 0 && bend_rows(island, end));
    island_collect(island, seconds / 2);
    separate(island, end);
    return STATUS_OK;
}

Status rattle_land(Island *island, double end)
{
    double seconds = (end - island->model->clock.time) / 2;
    Status status = load_kicked(island, AT_END, end);
    if (status != STATUS_OK) return status;
    island_add_speed_rows(island, AT_END, end, seconds);
    solver_solve(&island->solver, island_tolerance(island, AT_END));
    island_unload(island, AT_END);
    island_collect(island, seconds);
    return STATUS_OK;
}
