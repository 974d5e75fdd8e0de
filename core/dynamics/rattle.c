#include "dynamics/rattle.h"

#include "dynamics/breaking.h"
#include "dynamics/budget.h"
#include "dynamics/contact.h"
#include "dynamics/effort.h"
#include "dynamics/energy_clamp.h"
#include "dynamics/integrate.h"
#include "dynamics/joint_step.h"
#include "dynamics/pinches.h"
#include "dynamics/push_out.h"
#include "dynamics/rebound.h"
#include "dynamics/rim.h"
#include "dynamics/rows.h"
#include "dynamics/sleep.h"
#include "dynamics/stray_work.h"
#include "dynamics/warm_start.h"

#define QUIET_ROUNDS 6 // of solving and bending
#define BUSY_ROUNDS 3
#define ROUND_COST 0.3    // of a step
#define CONTACT_BEND 0.1  // of the slop: a curve that changes a gap by less is not worth another round
#define LOADED_FINER 1e-4 // what Gauss-Seidel changes in an iteration says little of a heavy body's error

void rattle_settle(Island *island)
{
    if (!rows_build(island, FOR_IMPACT)) return;
    if (island->is_final_blow) guess_toss(island);
    effort_solve(island, effort_tolerance(island) * (island->loaded || island->is_rammed ? LOADED_FINER : 1),
                 NEED_SHARP);
    pinches_relieve_answer(island);
    if (!island->failed && !break_in_impact(island)) take_impulses(island);
}

/// A cylinder's turning about its own axis moves none of its surface, so that is left out.
static void describe_move(const Island *island, const StepState *step, Move *move)
{
    move->from = step->start.pos;
    move->to = step->end.pos;
    move->turns = !vzero(step->half.spin);
    if (!move->turns) return;
    const Vec3 axis = {0, 0, 1};
    bool rolls = model_body(island->model, step->body)->collider.shape.kind == SHAPE_CYLINDER;
    move->turn = quat_matrix(rolls ? quat_between(rotate(step->start.rot, axis), rotate(step->end.rot, axis))
                                   : quat_mul(step->end.rot, quat_inverse(step->start.rot)));
}

static bool bend_contact(const Island *island, int k)
{
    const Link *link = island_link(island, k);
    const Contact *contact = &link->contact;
    const StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
    // A bound on the curve, which spares measuring it for bodies that hardly move.
    double seconds = island_seconds(island), radius = contact->radii[0] + contact->radii[1];
    double turn = (vlength(a->half.spin) + vlength(b->half.spin)) * seconds;
    double travel = vdistance(a->half.vel, b->half.vel) * seconds + turn * vdistance(a->start.pos, b->start.pos);
    double curve = turn * (travel + turn * vlength(from_floats(contact->points[0].place))) +
                   (radius > 0 ? square(travel) / radius : 0);
    if (curve < 1e-3 * contact->slop) return false;

    Move moves[2];
    describe_move(island, a, &moves[0]);
    describe_move(island, b, &moves[1]);
    bool matters = false;
    for (int i = 0; i < contact->manifold.count; i++) {
        if (contact->points[i].row == NONE) continue;
        Rim rim;
        double gap = rim_find(island, k, i, &rim) ? contact->manifold.points[i].distance + rim_rise(&rim)
                                                  : manifold_gap_after(&contact->manifold, i, contact->radii, moves);
        matters |=
            bend_row(island, k, contact->points[i].row, gap - contact->points[i].target, CONTACT_BEND * contact->slop);
    }
    return matters;
}

/// A body on the wall of a drum would sink into it at every step, if it were moved along the tangent.
static bool may_be_carried(const Island *island, int k)
{
    bool is_on_mover = !island_is_inner(island, k) && island_end(island, k, outer_end(island, k))->moves;
    return (is_on_mover || island->carrier != NONE) && vzero(island_link(island, k)->contact.lead);
}

/// Rows are straight lines, and motion curves. This sets each row's offset by where the bodies really end up, and
/// returns true if that matters to any row that is pushing or should be. A busy island leaves most contacts straight.
static bool bend_rows(Island *island)
{
    bool joints = false, contacts = false;
    for (int k = 0; k < island->ties.count; k++) {
        if (island_link(island, k)->kind == LINK_JOINT)
            joints |= joint_bend(island, k);
        else if (!island->budget.busy || may_be_carried(island, k))
            contacts |= bend_contact(island, k);
    }
    if (contacts && !joints) budget_interrupt(island, ROUND_COST);
    return joints || contacts;
}

/// Gives the solver the bodies, after half a step of every known force, and the rows.
static Status load_kicked(Island *island, Purpose purpose)
{
    Moment moment = purpose == FOR_MOVE ? AT_HALF : AT_END;
    Status status = kick_bodies(island, moment);
    if (status != STATUS_OK) return status;
    profile_enter(island->profile, PHASE_ROWS);
    if (!rows_build(island, purpose)) return STATUS_NO_MEMORY;
    kick_solver(island, moment, 1);
    return STATUS_OK;
}

/// The forces of a sudden stop are a poor guess at the next step's. A solve that falls short from them can leave the
/// bodies flung apart, whereas one from nothing leaves them no more energy than they had.
static void solve_rows(Island *island)
{
    effort_solve(island, effort_tolerance(island), NEED_USUAL);
    if (island->residual >= SLOW && !island->failed && !has_running_motor(island) && solver_work(&island->solver) > 0) {
        rows_unload(island);
        effort_solve(island, effort_tolerance(island), NEED_USUAL);
    }
    pinches_relieve_answer(island);
}

Status rattle_move(Island *island)
{
    Status status = load_kicked(island, FOR_MOVE);
    if (status != STATUS_OK) return status;
    profile_enter(island->profile, PHASE_MOVE);
    bool bends = !island->budget.busy || island->joints > 0 || is_carried(island);
    if (bends) { // first by the velocities at the start, which is usually enough
        Budget before = island->budget;
        for (int k = 0; k < island->bodies.count; k++) island->states.items[k].half = island->states.items[k].start;
        drift_bodies(island);
        bend_rows(island);
        island->budget = before;
    }
    int rounds = island->budget.busy ? BUSY_ROUNDS : QUIET_ROUNDS;
    do {
        solve_rows(island);
        rows_take_velocities(island, AT_HALF);
        if (island->joints > 0 || island->budget.busy) clamp_move(island);
        drift_bodies(island);
    } while (bends && bend_rows(island) && --rounds > 0 &&
             (island->joints > 0 || island->residual <= effort_tolerance(island)));
    stray_work_add(island, AT_HALF);
    profile_enter(island->profile, PHASE_ROWS);
    rows_take_forces(island, island_seconds(island) / 2);
    profile_enter(island->profile, PHASE_MOVE);
    push_out(island);
    if (is_heap_of_contacts(island) || is_jointed_heap(island)) close_joints(island);
    return STATUS_OK;
}

Status rattle_land(Island *island)
{
    Status status = load_kicked(island, FOR_LAND);
    if (status != STATUS_OK) return status;
    int rounds = BUSY_ROUNDS;
    do solve_rows(island);
    while (island->budget.busy && --rounds > 0 && withdraw_rebounds(island));
    stray_work_add(island, AT_END);
    rows_take_velocities(island, AT_END);
    rows_take_forces(island, island_seconds(island) / 2);
    profile_enter(island->profile, PHASE_MOVE);
    return STATUS_OK;
}
