#include "dynamics/push_out.h"

#include "dynamics/budget.h"
#include "dynamics/contact.h"
#include "dynamics/effort.h"
#include "dynamics/rows.h"

#define MOST_TURN 0.05 // rad in a step
#define HOLDING 2      // times what would ease the whole island along: a motor that is pushed harder gives way

static double link_easing(const Link *link)
{
    return link->kind == LINK_JOINT ? JOINT_EASING : easing_speed(link->contact.size);
}

static bool is_strained(const Link *link)
{
    if (link->kind == LINK_CONTACT) return contact_is_strained(&link->contact);
    for (int i = 0; i < JOINT_ROWS; i++)
        if (link->joint.rows[i] != NONE &&
            fabs(joint_wrong(&link->joint, link->joint.targets[i])) > joint_slop(&link->joint))
            return true;
    return false;
}

/// Turns each row of the move into one that asks for the error at its end to be undone.
static void ease_rows(void *context, int64_t first, int64_t end)
{
    const Island *island = context;
    double seconds = island_seconds(island);
    for (int64_t k = first; k < end; k++) {
        const Link *link = island_link(island, k);
        Constraint *constraint = &island->solver.constraints.items[k];
        constraint->friction = constraint->rolling = 0;
        constraint->mover = NULL;
        double speed = link_easing(link);
        for (int i = 0, point = 0; i < constraint->count; i++, point++) {
            Row *row = &island->solver.rows.items[constraint->first + i];
            row->impulse = 0;
            row->friction = row->rolling = VEC_ZERO;
            if (link->kind == LINK_JOINT && link->joint.rows[JOINT_ROWS] == constraint->first + i) {
                row->high = lesser(row->high, HOLDING * island->mass * JOINT_EASING);
                row->low = -row->high, row->offset = 0;
                continue;
            }
            while (link->kind == LINK_CONTACT && link->contact.points[point].row == NONE) point++;
            double target = link->kind == LINK_JOINT ? joint_wrong(&link->joint, link->joint.targets[i])
                                                     : link->contact.points[point].target;
            row->offset = clamp(target / seconds + row->offset + row_speed(island, k, row), -speed,
                                row->low == 0 ? INFINITY : speed);
        }
    }
}

typedef struct Ease {
    Island *island;
    double seconds;
} Ease;

static void ease_bodies(void *context, int64_t first, int64_t end)
{
    const Ease *ease = context;
    const Island *island = ease->island;
    double seconds = island_seconds(island);
    for (int64_t k = first; k < end; k++) {
        StepState *step = &island->states.items[k];
        const Body *body = island_body(island, k);
        State change;
        solver_get_body(&island->solver, (int)k + 1, &change);
        step->end.pos = vmadd(step->end.pos, change.vel, ease->seconds);
        if (body->collider.shape.kind == SHAPE_SPHERE && (island->joints == 0 || vlength(step->rate) * seconds > 1))
            continue;
        if (vzero(change.spin)) continue;
        Quat turn = quat_unit((Quat){vscale(change.spin, ease->seconds / 2), 1});
        step->end.rot = quat_mul(turn, step->end.rot);
        step->rate = vdiv(quat_to_turn(quat_mul(step->end.rot, quat_inverse(step->start.rot))), seconds);
        if (!is_isotropic(&body->inertia)) step->end.spin = rotate(turn, step->end.spin);
    }
}

/// The share of the solver's answer that joints can take. A chain that is pulled straight any harder snaps through to
/// the other side, and ends up more stretched than it was.
static double taut_share(const Island *island)
{
    double most = 1;
    FOR_EACH_JOINT (k, island) {
        const Constraint *constraint = &island->solver.constraints.items[k];
        double squares = 0;
        for (int i = 0; i < constraint->count && i < 3; i++)
            squares += square(island->solver.rows.items[constraint->first + i].impulse);
        most = greater(sqrt(squares) * island_seconds(island) * island_link(island, k)->joint.flutter, most);
    }
    return 1 / most;
}

/// Solves the rows from rest, and moves the ends of the step by the answer. `fastest` is the most that any asks for.
static void ease(Island *island, double fastest)
{
    Solver *solver = &island->solver;
    double seconds = island_seconds(island), residual = island->residual;
    for (int k = 1; k <= island->bodies.count; k++)
        for (int i = 0; i < 6; i++) solver->bodies.items[k].free[i] = 0;
    double tolerance = (island->budget.busy ? 1e-2 : 1e-4) * fastest;
    effort_solve(island, tolerance, NEED_ROUGH);
    island->residual = residual;
    double share = taut_share(island);
    for (int k = 0; k < island->bodies.count; k++) { // a wedged body would otherwise squirt out
        State change;
        solver_get_body(solver, k + 1, &change);
        share = lesser(share, lesser(3 * fastest / vlength(change.vel), MOST_TURN / (vlength(change.spin) * seconds)));
    }
    island_for_each(island, island->bodies.count, ease_bodies, &(Ease){island, share * seconds});
}

void push_out(Island *island)
{
    double fastest = 0;
    for (int k = 0; k < island->ties.count; k++)
        if (is_strained(island_link(island, k))) fastest = greater(fastest, link_easing(island_link(island, k)));
    if (fastest == 0) return;
    island_for_each(island, island->ties.count, ease_rows, island);
    ease(island, fastest);
}

/// What is wrong with a joint at the end of the step. Returns how many rows it has.
static int find_wrongs(const Island *island, int k, ConstraintRow wrongs[JOINT_ROWS])
{
    Side sides[2];
    island_sides(island, k, AT_END, sides);
    return joint_rows(&island_link(island, k)->joint, sides, wrongs);
}

bool has_open_joint(const Island *island)
{
    FOR_EACH_JOINT (k, island) {
        Side sides[2];
        island_sides(island, k, AT_END, sides);
        if (joint_is_open(&island_link(island, k)->joint, sides)) return true;
    }
    return false;
}

void close_joints(Island *island)
{
    if (!has_open_joint(island) || !rows_begin(island, AT_END)) return;
    double fastest = 0;
    for (int k = 0; k < island->ties.count; k++) {
        Constraint *constraint = &island->solver.constraints.items[k];
        constraint->friction = constraint->rolling = 0;
        constraint->mover = NULL;
        ConstraintRow wrongs[JOINT_ROWS];
        int count = island->ties.items[k].is_joint ? find_wrongs(island, k, wrongs) : 0;
        for (int i = 0; i < constraint->count; i++) {
            Row *row = &island->solver.rows.items[constraint->first + i];
            *row = (Row){row->jacobian};
            if (i >= count) continue;
            row->jacobian = wrongs[i].jacobian; // those of the start would bend a taut chain further
            const Joint *joint = &island_link(island, k)->joint;
            double before = fabs(joint->targets[i]), error = wrongs[i].error;
            if (before > OPEN_JOINT * joint_slop(joint)) error -= clamp(error, -before, before);
            row->offset = error / island_seconds(island);
            row->low = wrongs[i].one_sided ? 0 : -INFINITY;
            row->high = INFINITY;
            fastest = greater(wrongs[i].one_sided ? -row->offset : fabs(row->offset), fastest);
        }
    }
    if (fastest > 0) ease(island, fastest);
}
