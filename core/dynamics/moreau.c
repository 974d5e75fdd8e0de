#include "dynamics/moreau.h"

#include "dynamics/ballast.h"
#include "dynamics/breaking.h"
#include "dynamics/budget.h"
#include "dynamics/columns.h"
#include "dynamics/contact.h"
#include "dynamics/crush.h"
#include "dynamics/effort.h"
#include "dynamics/heap_joints.h"
#include "dynamics/integrate.h"
#include "dynamics/loads.h"
#include "dynamics/midway.h"
#include "dynamics/momentum.h"
#include "dynamics/necks.h"
#include "dynamics/platforms.h"
#include "dynamics/push_out.h"
#include "dynamics/rebound.h"
#include "dynamics/rows.h"
#include "dynamics/skirts.h"
#include "dynamics/tracks.h"
#include "dynamics/update_contacts.h"
#include "dynamics/walls.h"
#include "dynamics/whole.h"
#include "solver/newton.h"

#define BALLAST_ROUNDS 6   // and twice as many under a load that lies still, where a lag would show
#define PUSH_OUT 0.3       // of an overlap, in one step
#define SETTLED 4          // slops: a heap that has stopped is not stirred to undo less
#define UNSTRAINED 0.2     // slops: what is left of other overlaps, which is less than a quiet island would push out
#define GIVE_PER_SPEED 0.1 // inner radii, for each m/s
#define MOST_GIVE 0.0075   // inner radii
#define EASING 3           // times as fast as a quiet island undoes an overlap

/// Fills in what a row needs for rolling resistance, and for a moving support. Returns the velocity which that adds.
static Vec3 add_extra(const Island *island, int64_t k, int i, const Jacobian *jacobian, PointExtra *extra)
{
    const Constraint *constraint = &island->solver.constraints.items[k];
    double per_mass = 1 / island->points.mass;
    *extra = (PointExtra){.high = INFINITY, .radius = (float)constraint->radius};
    if (constraint->rolling > 0)
        put_floats(extra->rolling,
                   vscale(island_link(island, k)->contact.torques[i], island_seconds(island) * per_mass));
    if (!constraint->mover) return VEC_ZERO;
    int end = constraint->slots[0] != 0;
    Vec3 carried =
        vscale(vadd(constraint->mover->vel, vcross(constraint->mover->spin, jacobian->arms[end])), end ? 1 : -1);
    put_floats(extra->turning, vscale(constraint->mover->spin, end ? constraint->radius : -constraint->radius));
    extra->high = (float)(mover_limit(island, vdot(carried, jacobian->way)) * per_mass);
    return carried;
}

/// In a heap, the edge that a body rocks on gives a little, and springs back. Lifting it out meanwhile would keep it
/// rocking. A lone column is solved more finely, and would lean.
static double overlap_allowed(const Island *island, const Contact *contact)
{
    double give = island->stir < LEANING && is_branched(island) ? lesser(GIVE_PER_SPEED * island->stir, MOST_GIVE) : 0;
    return contact->slop * (island->stir < STANDING && is_dense(island) ? SETTLED : UNSTRAINED) + contact->size * give;
}

static void add_contact(const Island *island, int64_t k)
{
    Link *link = island_link(island, k);
    Contact *contact = &link->contact;
    Constraint *constraint = &island->solver.constraints.items[k];
    const StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
    double seconds = island_seconds(island), per_second = 1 / seconds, guess = seconds / island->points.mass;
    if (contact->manifold.distance > contact->slop) contact_lead(island->model, link, &a->start, &b->start, seconds);
    describe_constraint(island, k, AT_START, constraint);
    describe_friction(contact, constraint);
    Vec3 centre_a = vadd(a->start.pos, contact->lead);
    double range = landing_range(island, k, seconds);
    double easing = EASING * easing_speed(contact->size), allowed = overlap_allowed(island, contact);
    bool rebounds = contact_rebounds(contact), extras = island->points.extras.count > 0;
    bool is_turned = island->follows_turning && contact->touching && vzero(contact->lead);
    bool ramps = is_ramp(&island->ties.items[k]);
    bool skirts = may_skirt(contact) && !ramps;
    Midway midway;
    if (is_turned) midway_begin(&midway, island, k);
    Approach approach = rebounds ? approach_of(a, b, contact) : (Approach){0};
    double fastest = 0, rebounding = 0;
    unsigned in_play = 0; // found without branches, which would be guesses
    for (int i = 0; i < contact->manifold.count; i++) {
        in_play |= (unsigned)((contact->manifold.points[i].distance <= range) | (contact->points[i].load > 0)) << i;
        contact->points[i].rebound = 0;
        contact->points[i].row = NONE;
    }
    for (unsigned left = contact->brushes ? 0 : in_play; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        const ManifoldPoint *gap = &contact->manifold.points[i];
        ContactPoint *point = &contact->points[i];
        PointRow *row = &island->points.rows.items[point->row = constraint->first + constraint->count++];
        Jacobian jacobian = {gap->normal, {vsub(gap->point, centre_a), vsub(gap->point, b->start.pos)}};
        double lead = vdot(gap->normal, contact->lead), rebound = 0;
        double overlap = greater(PUSH_OUT * (gap->distance + allowed) * per_second, -easing);
        double room = greater(greater(gap->distance, 0) + lead, 0);
        if (rebounds)
            point->rebound = rebound =
                (point->load <= slight_load(island)) * rebound_speed(&approach, contact, gap->normal, jacobian.arms[0],
                                                                     room + lesser(gap->distance, 0), seconds);
        if (contact->owes_kick) point->rebound = rebound = greater(rebound, owed_kick(contact, gap->distance));
        bool is_open = (rebound == 0) & ((room > contact->slop) | (lead != 0) | ramps);
        if (ramps && rebound == 0) room = ramp_tilt(island, k, 1, room, &jacobian);
        Vec3 curve = is_turned ? midway_move(&midway, i, &jacobian) : VEC_ZERO;
        bool is_straight = vzero(curve) && rebound == 0; // midway gives up on a sharp turn
        double rounding = skirts && is_straight ? skirt(contact, &a->start, &b->start, seconds, &jacobian) : 0;
        put_floats(row->normal, jacobian.way);
        put_floats(row->arm_a, jacobian.arms[0]);
        put_floats(row->arm_b, jacobian.arms[1]);
        put_floats(row->friction, vscale(point->friction, guess));
        row->offset = (float)(is_open * room * per_second - rebound + rounding);
        row->rebound = (float)rebound;
        fastest = greater(rebound, fastest), rebounding += rebound > 0;
        row->move_offset = (float)(room * per_second + lesser(overlap, 0));
        row->impulse = (float)(point->load * guess);
        if (island->points.drifts.count == 0) continue;
        Vec3 carried = extras ? add_extra(island, k, i, &jacobian, &island->points.extras.items[point->row]) : VEC_ZERO;
        Vec3 drift = vadd(carried, curve);
        row->offset += (float)vdot(drift, jacobian.way);
        row->move_offset += (float)vdot(carried, jacobian.way);
        if (contact->is_belt) drift = vadd(drift, slip_from_belts(island, k, jacobian.way));
        island->points.drifts.items[point->row] = (PointDrift){{(float)drift.x, (float)drift.y, (float)drift.z}};
    }
    if (fastest == 0) return;
    double each = most_bounce_in_file(island, k, &approach, fastest) / rebounding; // the solver limits each row
    constraint->most_bounce = (float)(lesser(most_bounce(island, k, &approach, fastest), each) / island->points.mass);
}

static inline void prefetch_tie(const Island *island, int64_t k)
{
    prefetch_contact(island, k);
    UNROLLED (int end = 0; end < 2; end++) {
        prefetch_bytes(island_end(island, k, end), 0, offsetof(StepState, half));
        if (island_slot(island, k, end))
            __builtin_prefetch(&island_body(island, island->ties.items[k].ends[end])->collider.shape);
        prefetch_bytes(island_end(island, k, end), offsetof(StepState, end), offsetof(StepState, mass));
    }
    const PointRow *rows = island->points.rows.items + island->solver.constraints.items[k].first;
    prefetch_bytes(rows, 0, 2 * sizeof *rows);
    if (island->ties.items[k].points > 2) prefetch_bytes(rows, 2 * sizeof *rows, 4 * sizeof *rows);
}

static void add_contacts(void *context, int64_t first, int64_t end)
{
    const Island *island = context;
    for (int64_t k = first; k < end; k++) {
        if (k + PREFETCH_AHEAD < end) prefetch_tie(island, k + PREFETCH_AHEAD);
        if (!island->ties.items[k].is_joint) add_contact(island, k);
    }
}

static bool build_rows(Island *island)
{
    if (!rows_begin(island, AT_END)) return false;
    PointSolver *points = &island->points;
    int rows = 0;
    bool extras = island->has_movers;
    for (int k = 0; k < island->ties.count; k++) {
        island->solver.constraints.items[k] = (Constraint){.first = rows};
        rows += island->ties.items[k].most_rows;
        extras |= island->ties.items[k].needs_extras;
    }
    points->mass = island->burden / island->bodies.count;
    // Among blows, what the rows of the start get wrong is lost.
    island->follows_turning = island->stir < LEANING || is_carried(island) || is_anchored(island);
    if (!island_check(island, array_reserve_huge(&points->rows, rows) && array_resize(&points->rows, rows) &&
                                  array_resize(&points->extras, extras ? rows : 0) &&
                                  array_resize(&points->drifts, extras || island->follows_turning ? rows : 0)))
        return false;
    island_for_each(island, island->ties.count, add_contacts, island);
    return heap_joints_add(island);
}

static void take_forces(const Island *island, int64_t k)
{
    static const PointRow unused;
    Contact *contact = &island_link(island, k)->contact;
    const PointSolver *points = &island->points;
    double per_second = points->mass / island_seconds(island);
    Vec3 total = VEC_ZERO;
    for (int i = 0; i < contact->manifold.count; i++) {
        ContactPoint *point = &contact->points[i];
        const PointRow *choices[] = {&unused, &points->rows.items[point->row < 0 ? 0 : point->row]},
                       *row = choices[point->row != NONE];
        total = vadd(total, vmadd(from_floats(row->friction), from_floats(row->normal), row->impulse));
        if (island->keeps_forces) continue;
        point->load = row->impulse * per_second;
        point->friction = vscale(from_floats(row->friction), per_second);
        if (contact->rolling > 0)
            contact->torques[i] = point->row == NONE
                                      ? VEC_ZERO
                                      : vscale(from_floats(points->extras.items[point->row].rolling), per_second);
    }
    island->ties.items[k].impulse = contact->impulse = vscale(total, points->mass);
}

static void finish_contacts(void *context, int64_t first, int64_t end)
{
    const Island *island = context;
    for (int64_t k = first; k < end; k++) {
        if (k + PREFETCH_AHEAD < end) prefetch_tie(island, k + PREFETCH_AHEAD);
        if (island->ties.items[k].is_joint) continue;
        take_forces(island, k);
        if (!carry_contact(island, k)) advance_contact(island, k);
        finish_contact(island, k);
    }
}

/// The bodies of a slow island may rock faster than a step can follow. A move by the mean velocity would feed that a
/// little in every step, and one by the last does not; but that would cut across a turntable, and damp a swing or a
/// slide that turns back.
/// If the solver's errors were taken for impacts, they would feed anything tall, and lift a slow heap little by little.
static void choose_move(Island *island)
{
    bool may_rock = island->speed < SLOW && !island->solver.glides && !is_carried(island);
    island->points.left_out = !is_anchored(island) && (may_rock || platform_carries(island)) ? 0 : 0.5F;
    island->points.withdrawn = island->points.left_out * (float)(1 - heap_joints_jerked_share(island));
    island->points.no_impacts = island->stir < SLOW || has_structure(island, LEANING);
}

/// Keeps the velocities at the end, and takes out of the free ones what the move goes without.
static void turn_to_move(void *context, int64_t first, int64_t end)
{
    const Island *island = context;
    double share = 2 * island->points.left_out;
    for (int64_t k = first; k < end; k++) {
        StepState *step = &island->states.items[k];
        SolverBody *body = &island->solver.bodies.items[k + 1];
        Vec3 kick = vscale(vsub(step->end.vel, step->half.vel), share * step->mass * body->linear);
        UNROLLED (int axis = 0; axis < 3; axis++) body->free[axis] -= vaxis(kick, axis);
        solver_get_body(&island->solver, (int)k + 1, &step->end);
    }
}

/// The solver's bodies are turned as at the start, so what it gives a spin is carried round to the end.
static void move_bodies(void *context, int64_t first, int64_t end)
{
    const Island *island = context;
    for (int64_t k = first; k < end; k++) {
        StepState *step = &island->states.items[k];
        State solved = step->end;
        solver_get_body(&island->solver, (int)k + 1, &step->half);
        drift_body(island, k);
        step->end.vel = solved.vel;
        step->end.spin = vadd(step->end.spin, vsub(solved.spin, step->half.spin));
    }
}

/// Without direct methods, RATTLE's step would do worse.
static bool can_stall(Island *island)
{
    return is_cheap_to_factor(island) || newton_is_within_reach(&island->solver);
}

static Status solve_velocities(Island *island)
{
    if (!build_rows(island)) return STATUS_NO_MEMORY;
    kick_solver(island, AT_HALF, 2);
    ballast_load(island);
    necks_find(island);
    // A long file would be slow to shed forces that a script has made wrong, and so would spring apart.
    bool is_hard = is_file(island) && island->disturbed && island->stir < SLOW;
    if (is_hard && can_stall(island)) return STATUS_NO_ANSWER;
    if (!effort_solve_points(island, points_solve, NEED_USUAL)) return STATUS_NO_MEMORY;
    if (effort_has_stalled(island) || (effort_is_wild(island) && can_stall(island))) return STATUS_NO_ANSWER;
    for (int left = BALLAST_ROUNDS * (island->stir < SLOW ? 2 : 1); ballast_follow(island) && left > 0; left--)
        effort_solve_points(island, points_solve_further, NEED_USUAL);
    return STATUS_OK;
}

Status moreau_step(Island *island)
{
    Status status = kick_through(island);
    if (status != STATUS_OK) return status;
    Vec3 angular = adrift_angular_momentum(island);
    profile_enter(island->profile, PHASE_ROWS);
    heap_joints_place(island, island_seconds(island) / 2);
    status = solve_velocities(island);
    if (status == STATUS_OK && ballast_holds_back(island)) {
        if (ballast_spare(island)) {
            refresh_contacts(island, true);
            status = solve_velocities(island);
        } else if (can_stall(island)) {
            return STATUS_NO_ANSWER;
        }
    }
    if (status != STATUS_OK) return status;
    double residual = island->residual;
    profile_enter(island->profile, PHASE_MOVE);
    choose_move(island);
    ballast_turn_to_move(island);
    island_for_each(island, island->bodies.count, turn_to_move, island);
    kick_solver(island, AT_HALF, -2 * island->points.left_out);
    heap_joints_turn_to_move(island);
    if (break_in_step(island)) return STATUS_NO_ANSWER;
    effort_solve_points(island, points_solve_again, NEED_ROUGH);
    island->residual = residual;
    island_for_each(island, island->bodies.count, move_bodies, island);
    if (!heap_joints_close(island)) return STATUS_NO_ANSWER;
    if (necks_stop(island) && can_stall(island)) return STATUS_NO_ANSWER;
    stop_at_walls(island);
    profile_enter(island->profile, PHASE_CONTACTS);
    island_for_each(island, island->ties.count, finish_contacts, island);
    profile_enter(island->profile, PHASE_MOVE);
    sum_ties(island);
    keep_momentum(island, angular);
    return STATUS_OK;
}
