#include "solver/points.h"

#include "solver/point_joints.h"

#define SAME_NORMAL 1e-6F // rad
#define SAME_OFFSET 1e-3F // of itself
#define THREAD_BODIES 256 // in a block
#define CACHED_NUMBERS 400000
#define FURTHER_SHARE 3 // times fewer iterations
#define MOST_RELEASES 16
#define TAPER 0.3      // of the iterations
#define TREND_DRAG 1.5 // iterations. With Nesterov's own 3 a structure is softer.
#define SMOOTHING 2    // iterations at the end, which follow no trend
#define RUNAWAY 0.5    // m/s: a residual that grows past both this and the first is unstable, and the trend is dropped
#define WEDGED_FINER 0.06 // of the residual
#define SHALLOW 2         // bodies: a load that crosses no more needs no correction overdone

void points_free(PointSolver *points)
{
    array_free(&points->rows);
    array_free(&points->drifts);
    array_free(&points->extras);
    array_free(&points->joints);
    array_free(&points->bodies);
    array_free(&points->axes);
    array_free(&points->room);
    array_free(&points->trends);
    colouring_free(&points->colouring);
}

static const PointKernels *choose_kernels(Width width)
{
#ifdef __x86_64__
    if (width >= WIDTH_AVX2) return &points_avx2;
#else
    (void)width;
#endif
    return &points_portable;
}

/// True if the rows have one normal, and their two ends agree on how far apart they are.
static bool are_one_patch(const PointRow *a, const PointRow *b)
{
    float bend = 0, skew = 0, apart = 0;
    UNROLLED (int i = 0; i < 3; i++) {
        float offset = b->arm_b[i] - a->arm_b[i];
        bend += fabsf(b->normal[i] - a->normal[i]);
        skew += fabsf(b->arm_a[i] - a->arm_a[i] - offset);
        apart += fabsf(offset);
    }
    return bend <= SAME_NORMAL && skew <= SAME_OFFSET * apart;
}

/// Where a constraint's rows are not all one patch, the later ones become a constraint of their own.
static bool split_into_patches(const PointSolver *points, Solver *solver)
{
    for (int i = 0; i < solver->constraints.count; i++) {
        Constraint *constraint = &solver->constraints.items[i];
        const PointRow *rows = points->rows.items + constraint->first;
        int kept = 1;
        while (kept < constraint->count && are_one_patch(rows, rows + kept)) kept++;
        if (kept >= constraint->count) continue;
        Constraint rest = *constraint;
        rest.first += kept, rest.count -= kept;
        constraint->count = kept;
        if (!array_push(&solver->constraints, rest)) return false;
    }
    return true;
}

static bool make_room(PointSolver *points, Solver *solver)
{
    Colouring *colouring = &points->colouring;
    points->kernels = choose_kernels(solver->width);
    if (!split_into_patches(points, solver) || !colouring_make(colouring, solver, points->kernels->lanes)) return false;
    if (colouring->lanes <= points_portable.lanes) points->kernels = &points_portable;
    points->solver = solver;
    points->depth = !solver->planar;
    int64_t count = points->kernels->lay_out(points) + VECTOR_BYTES;
    if (count > INT32_MAX || !array_reserve_huge(&points->room, (int)count)) return false;
    points->streams = count > CACHED_NUMBERS;
    points->numbers = vector_aligned(points->room.items);
    return array_reserve(&points->bodies, solver->bodies.count + SPARE_BODIES * (MOST_GROUPS + 1)) &&
           array_resize(&points->bodies, solver->bodies.count) && array_resize(&points->axes, solver->bodies.count);
}

/// Item k of each range is slot k + 1.
static void for_each_body(PointSolver *points, RangeFunction work)
{
    run_in_parallel(points->bodies.count - 1, THREAD_BODIES, points->solver->threads, work, points);
}

/// One pass over the contacts, which leaves the joints' impulses out of the velocities.
static void sweep(PointSolver *points, RangeFunction kernel, Outcome *outcome)
{
    outcome->residual = for_each_colour(&points->colouring, ALL_TIERS, kernel, points);
    outcome->iterations++;
    points->follows_trend = false;
    point_joints_let_go(points);
}

/// Successive over-relaxation. Overdoing each correction carries a load through a deep heap several times as fast, but
/// leaves a ripple. So the fewer the iterations or the shallower the heap the less it is overdone, and it tapers off at
/// the end. `caution` is about the number of iterations that are too few for any.
static void over_relax(PointSolver *points, RangeFunction kernel, PointEffort effort, double caution, Outcome *outcome)
{
    double doubt = greater(caution / effort.iterations, SHALLOW / effort.depth);
    double most = effort.plain ? 0 : points->colouring.couplings > 0 ? MOST_PATCH_EXCESS : 1;
    double excess = clamp((1 - doubt) / (1 + doubt), 0, most);
    for (int left = effort.iterations - 1; left >= 0 && outcome->residual > effort.tolerance; left--) {
        points->excess = (float)(excess * lesser(left / (TAPER * effort.iterations), 1));
        sweep(points, kernel, outcome);
        point_joints_hold(points);
    }
}

static int64_t row_trends(const PointSolver *points)
{
    return (int64_t)points->colouring.rows * ROW_TRENDS * (1 + (points->extras.count > 0)) * points->kernels->lanes +
           VECTOR_BYTES;
}

static void extrapolate_bodies(void *context, int64_t first, int64_t end)
{
    typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));
    const PointSolver *points = context;
    Quad *values = (Quad *)points->bodies.items, *trends = (Quad *)(points->trends.items + row_trends(points));
    float share = points->share;
    for (int64_t i = 2 * (first + 1); i < 2 * (end + 1); i++)
        FOLLOW_TREND(values[i], trends[2 * i], trends[2 * i + 1], share);
}

/// `age` is the number of iterations since the trend began.
static void follow_trend(PointSolver *points, int age)
{
    points->share = age == 0 ? -1 : (float)(age / (age + TREND_DRAG));
    points->follows_trend = true;
    for_each_body(points, extrapolate_bodies);
}

/// Nesterov's method. Each iteration is followed by a push along the way that they have been going, so the slowest
/// errors shrink by the square of their number. It overshoots a blow, though, and beats over-relaxation only after
/// about thirty. It never stops early, since those errors hardly show in the residual. False if memory runs out.
static bool accelerate(PointSolver *points, RangeFunction kernel, int iterations, Outcome *outcome)
{
    if (!array_resize(&points->trends, (int)row_trends(points) + 16 * points->bodies.count)) return false;
    points->excess = 0;
    double first = 0;
    for (int done = 0, age = 0; done < iterations; done++, age++) {
        sweep(points, kernel, outcome);
        if (done == 0) first = outcome->residual;
        if (outcome->residual > greater(first, RUNAWAY)) age = 0;
        if (done + SMOOTHING < iterations) follow_trend(points, age);
        point_joints_hold(points);
    }
    return true;
}

/// Each spell of overtime is as long as all that went before.
static Outcome iterate(PointSolver *points, RangeFunction kernel, PointEffort effort, double caution)
{
    Outcome outcome = {INFINITY};
    do {
        if (effort.accelerated && outcome.iterations == 0)
            points->solver->failed |= !accelerate(points, kernel, effort.iterations, &outcome);
        else
            over_relax(points, kernel, effort, caution, &outcome);
        effort.iterations = (int)lesser(outcome.iterations, effort.overtime - outcome.iterations);
    } while (effort.iterations > 0 && outcome.residual > greater(effort.passable, effort.tolerance));
    points->excess = 0;
    if (effort.is_wedged && points->joints.count == 0)
        settle_on_walls(&points->colouring, kernel, points, greater(effort.tolerance, WEDGED_FINER * outcome.residual));
    return outcome;
}

/// A body's `free` velocities as a PointBody has them.
static void free_velocities(const SolverBody *body, double per_root_mass, float out[6])
{
    UNROLLED (int k = 0; k < 6; k++) out[k] = (float)(body->free[k] * (k < 3 ? body->linear : per_root_mass));
}

/// Sets each body's y. Only the change passes through a float, and it is left in place of the velocities.
static void take_changes(void *context, int64_t first, int64_t end)
{
    const PointSolver *points = context;
    double root_mass = sqrt(points->mass);
    for (int64_t i = first + 1; i <= end; i++) {
        SolverBody *body = &points->solver->bodies.items[i];
        PointBody *own = &points->bodies.items[i];
        float free[6];
        free_velocities(body, 1 / root_mass, free);
        UNROLLED (int k = 0; k < 3; k++) {
            body->y[k] = body->free[k] + (own->vel[k] -= free[k]) * (body->mass * body->linear) + 0.0;
            body->y[3 + k] = body->free[3 + k] + (own->turn[k] -= free[3 + k]) * root_mass + 0.0;
        }
    }
}

static void add_free_velocities(void *context, int64_t first, int64_t end)
{
    const PointSolver *points = context;
    double per_root_mass = 1 / sqrt(points->mass);
    for (int64_t i = first + 1; i <= end; i++) {
        float free[6];
        free_velocities(&points->solver->bodies.items[i], per_root_mass, free);
        UNROLLED (int k = 0; k < 3; k++) {
            points->bodies.items[i].vel[k] += free[k];
            points->bodies.items[i].turn[k] += free[3 + k];
        }
    }
}

static void take_bodies(void *context, int64_t first, int64_t end)
{
    const PointSolver *points = context;
    double root_mass = sqrt(points->mass);
    for (int64_t i = first + 1; i <= end; i++) {
        const SolverBody *body = &points->solver->bodies.items[i];
        points->bodies.items[i] = (PointBody){.mobility = (float)(points->mass * square(body->linear))};
        const Vec3 axes[] = {body->angular.x, body->angular.y, body->angular.z};
        UNROLLED (int k = 0; k < 3; k++)
            UNROLLED (int j = 0; j < 4; j++)
                points->axes.items[i].angular[k][j] = j < 3 ? (float)(vaxis(axes[k], j) * root_mass) : 0;
    }
    add_free_velocities(context, first, end);
}

static bool has_wild_body(const PointSolver *points, double speed)
{
    float most = 0;
    for (const PointBody *body = points->bodies.items; body < points->bodies.items + points->bodies.count; body++) {
        float own = body->vel[0] * body->vel[0] + body->vel[1] * body->vel[1] + body->vel[2] * body->vel[2];
        most = own > most ? own : most;
    }
    return most > square(speed);
}

/// The impulses of an impact are a poor guess at the next step's. Were they left to fling a light body at a heavy one,
/// that would take up the blow before they were withdrawn, and iterations would be slow to get it back. Returns the
/// number of passes.
static int tame_guess(PointSolver *points, double wild)
{
    int passes = 0;
    points->excess = 0;
    for (; passes < MOST_RELEASES && has_wild_body(points, wild); passes++)
        for_each_colour(&points->colouring, ALL_TIERS, points->kernels->release, points);
    return passes;
}

Outcome points_solve(PointSolver *points, Solver *solver, PointEffort effort)
{
    points->colouring.mixes_walls = effort.mixes_walls;
    if (!make_room(points, solver) || !point_joints_begin(points, effort.tolerance)) {
        solver->failed = true;
        return (Outcome){0};
    }
    points->bodies.items[0] = (PointBody){0};
    points->axes.items[0] = (PointAxes){0};
    for_each_body(points, take_bodies);
    for_each_colour(&points->colouring, ALL_TIERS, points->kernels->pack, points);
    point_joints_hold(points);
    points->excess = 0;
    if (solver->glides) settle_on_walls(&points->colouring, points->kernels->relax, points, effort.tolerance);
    int passes = tame_guess(points, effort.wild);
    Outcome outcome = iterate(points, points->kernels->relax, effort, 1);
    outcome.iterations += passes;
    for_each_body(points, take_changes);
    return outcome;
}

Outcome points_solve_further(PointSolver *points, UNUSED Solver *solver, PointEffort effort)
{
    effort.iterations = effort.iterations / FURTHER_SHARE;
    for_each_body(points, add_free_velocities);
    Outcome outcome = iterate(points, points->kernels->relax, effort, 1);
    for_each_body(points, take_changes);
    return outcome;
}

Outcome points_solve_again(PointSolver *points, UNUSED Solver *solver, PointEffort effort)
{
    for_each_body(points, add_free_velocities);
    for_each_colour(&points->colouring, ALL_TIERS, points->kernels->halve, points);
    point_joints_let_go(points);
    point_joints_hold(points);
    Outcome outcome = iterate(points, points->kernels->press, effort, 3);
    for_each_body(points, take_changes);
    return outcome;
}
