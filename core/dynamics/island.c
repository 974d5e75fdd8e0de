#include "dynamics/island.h"

#define CROWD 12

static void add_body(Island *island, int index)
{
    if (!is_dynamic(island->model, index) || model_body(island->model, index)->slot) return;
    if (island_check(island, array_push(&island->bodies, index)))
        model_body(island->model, index)->slot = island->bodies.count;
}

static bool is_rigid(const Island *island, const Link *link)
{
    if (link->kind == LINK_JOINT) return joint_is_rigid(&link->joint);
    return pair_bounce(island->model, model_body(island->model, link->bodies[0]),
                       model_body(island->model, link->bodies[1])) == 0;
}

// Breadth first, which also keeps the solver's matrix narrow.
void island_gather(Island *island, int body, bool rigid_only)
{
    int next = island->bodies.count;
    add_body(island, body);
    for (; next < island->bodies.count; next++) {
        int index = island->bodies.items[next];
        FOR_EACH_LINK (link, island->model, index) {
            if (link->gathered || link->kind == LINK_OVERLAP || (rigid_only && !is_rigid(island, link))) continue;
            link->gathered = island_check(island, array_push(&island->links, link_id(island->model, link)));
            add_body(island, link_other(link, index));
        }
    }
}

/// Iterations are quick for many bodies, but poor at chains, towers, heavy on light, and a standing pile's first
/// forces.
static void choose_method(Island *island, int contacts)
{
    island->solver.many = island->crowd = island->bodies.count > CROWD && contacts > CROWD;
    if (!island->crowd) return;
    double lightest = INFINITY, heaviest = 0, speed = island_top_speed(island, AT_START);
    for (int k = 0; k < island->bodies.count; k++) {
        lightest = lesser(lightest, island_body(island, k)->traits.projectile.mass);
        heaviest = greater(heaviest, island_body(island, k)->traits.projectile.mass);
    }
    bool tower = 2 * contacts < 3 * island->bodies.count && speed < BOUNCE_SPEED;
    bool plain = contacts == island->links.count && heaviest <= 10 * lightest && island->bodies.count > 3 * CROWD;
    island->solver.many = !tower;
    island->solver.leeway = speed < BOUNCE_SPEED && island_body(island, 0)->disturbed ? 1 : plain ? 300 : 10;
}

bool island_board(Island *island)
{
    if (!island_check(island, array_resize(&island->states, island->bodies.count) &&
                                  solver_begin(&island->solver, island->bodies.count)))
        return false;
    int contacts = 0;
    for (int k = 0; k < island->links.count; k++) contacts += island_link(island, k)->kind == LINK_CONTACT;
    for (int k = 0; k < island->bodies.count; k++) {
        State state = body_state(island->model, island->bodies.items[k]);
        island->states.items[k] = (StepState){.start = state, .half = state, .end = state};
    }
    choose_method(island, contacts);
    return !island->failed;
}

void island_release(Island *island)
{
    for (int k = 0; k < island->bodies.count; k++) island_body(island, k)->slot = 0;
    for (int k = 0; k < island->links.count; k++) island_link(island, k)->gathered = false;
    island->bodies.count = island->links.count = 0;
}

void island_free(Island *island)
{
    array_free(&island->bodies);
    array_free(&island->links);
    array_free(&island->struck);
    array_free(&island->states);
    array_free(&island->calm.anchors);
    array_free(&island->calm.gaps);
    solver_free(&island->solver);
}

bool island_own(Island *copy)
{
    if (copy->bodies.count == 0) *copy = (Island){.id = copy->id};
    bool owned = array_own(&copy->bodies);
    owned &= array_own(&copy->links);
    owned &= array_own(&copy->struck);
    owned &= array_own(&copy->states);
    owned &= array_own(&copy->calm.anchors);
    owned &= array_own(&copy->calm.gaps);
    return solver_own(&copy->solver) && owned;
}

State *step_state_at(StepState *step, Moment moment)
{
    return moment == AT_START ? &step->start : moment == AT_HALF ? &step->half : &step->end;
}

void island_sides(const Island *island, const Link *link, Moment moment, double end_time, Side sides[2])
{
    for (int end = 0; end < 2; end++) {
        const Body *body = link->bodies[end] == NONE ? NULL : model_body(island->model, link->bodies[end]);
        if (!body)
            sides[end] = (Side){0, {.rot = QUAT_IDENTITY}};
        else if (body->slot)
            sides[end] = (Side){body->slot, *step_state_at(&island->states.items[body->slot - 1], moment)};
        else
            sides[end] =
                (Side){0, motion_state(&body->motion, moment == AT_END ? end_time : island->model->clock.time)};
    }
}

void island_load(Island *island, Moment moment)
{
    island_check(island, !island->solver.failed);
    solver_begin(&island->solver, island->bodies.count); // can't fail: island_board made the room
    for (int k = 0; k < island->bodies.count; k++) {
        const Body *body = island_body(island, k);
        solver_set_body(&island->solver, k + 1, &body->inertia, body->traits.projectile.mass,
                        island->model->settings.planar, step_state_at(&island->states.items[k], moment));
    }
}

void island_unload(Island *island, Moment moment)
{
    island_check(island, !island->solver.failed);
    for (int k = 0; k < island->bodies.count; k++)
        solver_get_body(&island->solver, k + 1, step_state_at(&island->states.items[k], moment));
}

void island_add_motor(Solver *solver, Joint *joint, const Side sides[2], double seconds)
{
    joint->rows[JOINT_ROWS] = NONE;
    if (joint->traits.torque == 0 || seconds == 0) return;
    double most = joint->traits.torque * seconds / joint->size;
    int row = joint->rows[JOINT_ROWS] =
        solver_add_row(solver, &sides[0], &sides[1], joint_drive(joint, sides), -most, most);
    solver->rows.items[row].offset = -joint->traits.motor * joint->size;
    solver->rows.items[row].impulse = clamp(joint->loads[JOINT_ROWS] * seconds, -most, most);
}

static void add_joint_speed_rows(Solver *solver, Joint *joint, const Side sides[2], double seconds)
{
    ConstraintRow constraints[JOINT_ROWS];
    int count = joint_rows(joint, sides, constraints);
    for (int i = 0; i < JOINT_ROWS; i++) {
        joint->rows[i] = NONE;
        if (i >= count || (constraints[i].one_sided && constraints[i].error > joint_slop(joint))) continue;
        joint->rows[i] = solver_add_row(solver, &sides[0], &sides[1], constraints[i].jacobian,
                                        constraints[i].one_sided ? 0 : -INFINITY, INFINITY);
        solver->rows.items[joint->rows[i]].impulse = joint->loads[i] * seconds;
    }
    island_add_motor(solver, joint, sides, seconds);
}

void island_add_speed_rows(Island *island, Moment moment, double end_time, double seconds)
{
    Solver *solver = &island->solver;
    for (int k = 0; k < island->links.count; k++) {
        Link *link = island_link(island, k);
        Side sides[2];
        island_sides(island, link, moment, end_time, sides);
        if (link->kind == LINK_JOINT) {
            add_joint_speed_rows(solver, &link->joint, sides, seconds);
            continue;
        }
        Contact *contact = &link->contact;
        for (int i = 0; i < contact->manifold.count; i++) {
            contact->points[i].row = NONE;
            if (contact->manifold.points[i].distance > contact->slop) continue;
            contact_add_point(&island->solver, island->model, link, i, sides, true);
            contact_warm_point(solver, contact, i, seconds);
        }
    }
}

void island_collect(Island *island, double seconds)
{
    const Solver *solver = &island->solver;
    for (int k = 0; k < island->links.count; k++) {
        Link *link = island_link(island, k);
        if (link->kind == LINK_CONTACT) {
            link->contact.impulse = vadd(link->contact.impulse, contact_collect(solver, &link->contact, seconds));
            continue;
        }
        for (int i = 0; i <= JOINT_ROWS; i++)
            link->joint.loads[i] =
                link->joint.rows[i] == NONE ? 0 : solver->rows.items[link->joint.rows[i]].impulse / seconds;
    }
}

double island_top_speed(const Island *island, Moment moment)
{
    double top = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        const State *state = step_state_at(&island->states.items[k], moment);
        top = greater(top, vlength(state->vel) +
                               vlength(state->spin) * island_body(island, k)->collider.shape.bounding_radius);
    }
    return top;
}

double island_tolerance(const Island *island, Moment moment)
{
    if (!island->solver.many) return 1e-8 + 1e-7 * island_top_speed(island, moment);
    return CROWD_TOLERANCE + lesser(5e-3 * island_top_speed(island, AT_START), 0.01);
}
