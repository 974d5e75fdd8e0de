#include "solver/interior.h"

#include "solver/lorentz.h"

#include <string.h>

#define BUNDLE_AXES 6
#define MOST_STEP 0.99   // of the way to the nearest limit
#define LEAST_SHARE 1e-3 // of x·z, that a step aims to leave
#define FIRST_SPEED 10   // times the first guess's error: z at the start
#define UPSET_SHARE 0.5  // of the error once it is moved inside: with less z than that, the first steps go nowhere
#define UNSETTLED 3      // tolerances
#define STUCK 0.1        // of the first error: what leaves more with no slips does slip
#define PATIENCE 8       // steps in which neither the error nor x·z is halved

/// x = (base + slope·own impulse, the impulses of `count` axes from `first`) stays in a cone.
struct Limit {
    double base, slope;
    int first, count;
    Lorentz x, z; ///< z, in m/s, is what the limit adds to the speeds; x·z is zero at the answer.
    double slip;  ///< m/s: as foreseen for the end of the step
    Scaling scaling;
    Lorentz middle; ///< S·x
    Lorentz aim;    ///< S·Δx + S⁻¹·Δz
    Lorentz dx, dz; ///< Those two terms.
};

/// A row with its friction.
struct Bundle {
    const Cone *cone; ///< The row's own.
    Axis *axes;
    int count;
    Limit *limits, *end;
    double factor[BUNDLE_AXES][BUNDLE_AXES]; ///< Of its give, in the lower triangle, with the diagonal inverted.
    double wanted[BUNDLE_AXES];              ///< m/s: the change in its speeds, were its impulses to stay
    double change[BUNDLE_AXES];              ///< N·s
};

typedef struct Search {
    Interior *interior;
    InteriorTask *task;
    Six *y, *step;
    bool frozen; ///< The slips are left as they are, and errors are those of the convex problem that this makes.
} Search;

#define FOR_EACH_BUNDLE(bundle, search)                                                                                \
    for (Bundle *bundle = (search)->interior->bundles.items, *last = bundle + (search)->interior->bundles.count;       \
         bundle < last; bundle++)

void interior_free(Interior *interior)
{
    array_free(&interior->bundles);
    array_free(&interior->limits);
    array_free(&interior->vectors);
}

static Vec3 tail_of(const Limit *limit, const double *values)
{
    const double *own = values + limit->first;
    return limit->count == 0 ? VEC_ZERO : vec(own[0], own[1], limit->count > 2 ? own[2] : 0);
}

/// The limit's share of a change in the impulses.
static Lorentz gather(const Limit *limit, const double *values)
{
    return (Lorentz){limit->slope * values[0], tail_of(limit, values)};
}

/// The transpose of that, added to `values`.
static void scatter(const Limit *limit, Lorentz a, double *values)
{
    values[0] += limit->slope * a.head;
    for (int i = 0; i < limit->count; i++) values[limit->first + i] += vaxis(a.tail, i);
}

static void add_limit(Bundle *bundle, double base, double slope, int count)
{
    *bundle->end++ = (Limit){base, slope, bundle->count, count};
    bundle->count += count;
}

/// A row whose impulse is fixed is left out.
static void list_bundles(Interior *interior, Cones *rows)
{
    Limit *limits = interior->limits.items;
    interior->bundles.count = 0;
    FOR_EACH_CONE (cone, rows) {
        if (cone->count > 1) continue;
        Bundle *bundle = &interior->bundles.items[interior->bundles.count];
        bundle->cone = cone, bundle->axes = rows->axes.items + cone->first, bundle->count = 1;
        bundle->limits = bundle->end = limits;
        for (const Cone *next = cone + 1; next < cone_end && next->count > 1 && next->coefficient > 0; next++)
            add_limit(bundle, 0, next->coefficient, next->count);
        if (isfinite(cone->low) && bundle->count == 1) add_limit(bundle, -cone->low, 1, 0);
        if (isfinite(cone->high)) add_limit(bundle, cone->high, -1, 0);
        if (cone->high > cone->low) {
            interior->bundles.count++;
            limits = bundle->end;
            continue;
        }
        for (int i = 0; i < bundle->count; i++) bundle->axes[i].applied = bundle->axes[i].impulse = i ? 0 : cone->low;
    }
    interior->limits.count = (int)(limits - interior->limits.items);
}

/// How far off its speeds are, in m/s: the change that Gauss-Seidel would make.
static double bundle_error(const Bundle *bundle, bool frozen)
{
    const Cone *own = bundle->cone, *cone = own;
    const Axis *axes = bundle->axes;
    double error = 0, speed = axes->speed;
    for (const Limit *limit = bundle->limits; limit < bundle->end && limit->count > 0; limit++) {
        double impulses[BUNDLE_AXES], speeds[BUNDLE_AXES];
        cone++;
        for (int i = limit->first; i < limit->first + limit->count; i++)
            impulses[i] = axes[i].impulse, speeds[i] = axes[i].speed;
        Vec3 impulse = tail_of(limit, impulses), slip = tail_of(limit, speeds),
             best = vmadd(impulse, slip, -cone->mass);
        double size = vlength(best), radius = limit->slope * axes->impulse;
        if (size > radius) best = vscale(best, radius / size);
        error = greater(vdistance(best, impulse) * cone->give, error);
        if (frozen) speed += limit->slope * (limit->slip - vlength(slip));
    }
    return greater(error,
                   fabs(clamp(axes->impulse - own->mass * speed, own->low, own->high) - axes->impulse) * own->give);
}

/// Sets the velocities and the speeds from the impulses, and returns the largest error.
static double measure(const Search *search)
{
    cones_measure(search->task->solver, search->y);
    double error = 0;
    FOR_EACH_BUNDLE (bundle, search) {
        double own = bundle_error(bundle, search->frozen);
        if (!(own <= error)) error = isnan(own) ? INFINITY : own;
    }
    return error;
}

/// Moves the first guess well inside its limits, by what would take `error` out of the speed of all the bodies.
static void begin(const Search *search, double error)
{
    const Solver *solver = search->task->solver;
    double mass = solver_mass(solver);
    FOR_EACH_BUNDLE (bundle, search) {
        const Cone *cone = bundle->cone;
        Axis *axes = bundle->axes;
        double room = lesser(mass * cone->heft * error, (cone->high - cone->low) / 4), speeds[BUNDLE_AXES] = {0};
        axes->impulse = clamp(axes->impulse, cone->low + room, cone->high - room);
        for (int i = 0; i < bundle->count; i++) speeds[i] = axes[i].speed;
        for (int i = 1; i < bundle->count; i++) axes[i].impulse = 0;
        for (Limit *limit = bundle->limits; limit < bundle->end; limit++) {
            limit->x = (Lorentz){limit->base + limit->slope * axes->impulse};
            limit->z = (Lorentz){FIRST_SPEED * error / fabs(limit->slope), tail_of(limit, speeds)};
            limit->slip = vlength(limit->z.tail);
            limit->z.head += limit->count > 0 ? 1.1 * limit->slip : greater(limit->slope * speeds[0], 0);
        }
    }
    double upset = measure(search) * UPSET_SHARE;
    for (int i = 0; i < search->interior->limits.count; i++) search->interior->limits.items[i].z.head += upset;
}

/// Factors how its speeds give way to its impulses, which is 1/stiffness and each limit's S².
static void weigh(Bundle *bundle, double stiffness)
{
    double(*factor)[BUNDLE_AXES] = bundle->factor;
    for (int i = 0; i < bundle->count; i++)
        for (int j = 0; j <= i; j++) factor[i][j] = i == j ? 1 / stiffness : 0;
    for (Limit *limit = bundle->limits; limit < bundle->end; limit++) {
        limit->scaling = lorentz_scaling(limit->x, limit->z);
        limit->middle = lorentz_scale(&limit->scaling, limit->x);
        double size = square(limit->scaling.size), boost[BUNDLE_AXES] = {0};
        scatter(limit, limit->scaling.boost, boost);
        for (int i = 0; i < bundle->count; i++)
            for (int j = 0; j <= i; j++) factor[i][j] += 2 * size * boost[i] * boost[j];
        factor[0][0] -= size * square(limit->slope);
        for (int i = limit->first; i < limit->first + limit->count; i++) factor[i][i] += size;
    }
    for (int j = 0; j < bundle->count; j++) {
        double least = greater(1 / stiffness, 1e-14 * factor[j][j]);
        for (int i = j; i < bundle->count; i++) {
            double rest = factor[i][j];
            for (int k = 0; k < j; k++) rest -= factor[i][k] * factor[j][k];
            factor[i][j] = i > j ? rest * factor[j][j] : 1 / sqrt(greater(rest, least));
        }
    }
}

/// Turns changes of speed into the changes of impulse that go with them.
static void stiffen(const Bundle *bundle, double *values)
{
    for (int i = 0; i < bundle->count; i++) {
        for (int k = 0; k < i; k++) values[i] -= bundle->factor[i][k] * values[k];
        values[i] *= bundle->factor[i][i];
    }
    for (int i = bundle->count - 1; i >= 0; i--) {
        for (int k = i + 1; k < bundle->count; k++) values[i] -= bundle->factor[k][i] * values[k];
        values[i] *= bundle->factor[i][i];
    }
}

static void factor(const Search *search)
{
    Cholesky *matrix = search->task->matrix;
    Coupling coupling;
    int constraint = -1;
    cholesky_reset(matrix);
    FOR_EACH_BUNDLE (bundle, search) {
        weigh(bundle, search->task->stiffness * bundle->cone->heft);
        if (bundle->cone->constraint != constraint) coupling = cholesky_coupling(matrix, bundle->cone->slots);
        constraint = bundle->cone->constraint;
        Six g[BUNDLE_AXES][2];
        for (int i = 0; i < bundle->count; i++) {
            memset(g[i], 0, sizeof g[i]);
            UNROLLED (int side = 0; side < 2; side++) {
                add6(g[i][side], bundle->axes[i].g[side], bundle->factor[i][i]);
                for (int k = 0; k < i; k++) add6(g[i][side], g[k][side], -bundle->factor[i][k] * bundle->factor[i][i]);
            }
            coupling_add(&coupling, (const Six *)g[i], 1);
        }
    }
    cholesky_factor(matrix);
    search->task->factorings++;
}

/// Sets what each limit aims at: x·z = `target`, allowing for the curve of the step last found if that is not zero.
static void take_aim(Bundle *bundle, double target)
{
    for (int i = 0; i < bundle->count; i++) bundle->wanted[i] = -bundle->axes[i].speed;
    for (Limit *limit = bundle->limits; limit < bundle->end; limit++) {
        bundle->wanted[0] -= limit->slope * limit->slip;
        limit->aim = lorentz_madd((Lorentz){0}, limit->middle, -1);
        if (target == 0) continue;
        Lorentz centred =
            lorentz_over(lorentz_madd((Lorentz){target}, lorentz_times(limit->dx, limit->dz), -1), limit->middle);
        limit->aim = lorentz_madd(limit->aim, centred, 1);
        scatter(limit, lorentz_scale(&limit->scaling, centred), bundle->wanted);
    }
}

/// Finds a step, and returns the share of it that would reach a limit.
static double find_step(const Search *search, double target)
{
    memset(search->step, 0, (size_t)search->task->solver->bodies.count * sizeof(Six));
    FOR_EACH_BUNDLE (bundle, search) {
        take_aim(bundle, target * bundle->cone->heft);
        memcpy(bundle->change, bundle->wanted, sizeof bundle->change);
        stiffen(bundle, bundle->change);
        for (int i = 0; i < bundle->count; i++)
            UNROLLED (int side = 0; side < 2; side++)
                add6(search->step[bundle->cone->slots[side]], bundle->axes[i].g[side], bundle->change[i]);
    }
    cholesky_solve(search->task->matrix, search->step);
    double crowding = 1e-9;
    FOR_EACH_BUNDLE (bundle, search) {
        for (int i = 0; i < bundle->count; i++)
            bundle->change[i] = bundle->wanted[i] - axis_change(&bundle->axes[i], search->step);
        stiffen(bundle, bundle->change);
        for (Limit *limit = bundle->limits; limit < bundle->end; limit++) {
            limit->dx = lorentz_scale(&limit->scaling, gather(limit, bundle->change));
            limit->dz = lorentz_madd(limit->aim, limit->dx, -1);
            crowding = greater(lorentz_crowding(limit->middle, limit->dx), crowding);
            crowding = greater(lorentz_crowding(limit->middle, limit->dz), crowding);
        }
    }
    return 1 / crowding;
}

/// The mean of x·z for each unit of heft, that far along the step.
static double mean_gap(const Search *search, double along)
{
    double sum = 0;
    FOR_EACH_BUNDLE (bundle, search)
        for (const Limit *limit = bundle->limits; limit < bundle->end; limit++)
            sum += lorentz_dot(lorentz_madd(limit->middle, limit->dx, along),
                               lorentz_madd(limit->middle, limit->dz, along)) /
                   bundle->cone->heft;
    return sum / greater(search->interior->limits.count, 1);
}

static void foresee_slips(const Search *search)
{
    FOR_EACH_BUNDLE (bundle, search) {
        double speeds[BUNDLE_AXES] = {0};
        for (int i = 1; i < bundle->count; i++)
            speeds[i] = bundle->axes[i].speed + axis_change(&bundle->axes[i], search->step);
        for (Limit *limit = bundle->limits; limit < bundle->end; limit++) limit->slip = vlength(tail_of(limit, speeds));
    }
}

/// Returns the mean of x·z before it.
static double take_step(const Search *search)
{
    factor(search);
    double along = lesser(find_step(search, 0), 1), gap = mean_gap(search, 0);
    double share = gap > 0 ? mean_gap(search, along) / gap : 0;
    if (!search->frozen) foresee_slips(search);
    along = lesser(MOST_STEP * find_step(search, gap * greater(share * share * share, LEAST_SHARE)), 1);
    FOR_EACH_BUNDLE (bundle, search) {
        for (int i = 0; i < bundle->count; i++) bundle->axes[i].impulse += along * bundle->change[i];
        for (Limit *limit = bundle->limits; limit < bundle->end; limit++) {
            limit->x = lorentz_madd(limit->x, gather(limit, bundle->change), along);
            limit->z = lorentz_madd(limit->z, lorentz_scale(&limit->scaling, limit->dz), along);
        }
    }
    return gap;
}

/// Goes on while it makes progress. Impulses with less error than `best` are left as each axis's `applied`, and the
/// least error is returned.
static double descend(const Search *search, double best, int most_factorings)
{
    const InteriorTask *task = search->task;
    Axis *axes = task->solver->cones.axes.items, *end = axes + task->solver->cones.axes.count;
    double marks[] = {INFINITY, INFINITY};
    for (int stalled = 0; best > task->tolerance && stalled < PATIENCE && task->factorings < most_factorings;) {
        double gap = take_step(search), error = measure(search);
        if (isinf(error)) break;
        stalled++;
        if (error < marks[0] / 2) marks[0] = error, stalled = 0;
        if (gap < marks[1] / 2) marks[1] = gap, stalled = 0;
        for (Axis *axis = axes; error < best && axis < end; axis++) axis->applied = axis->impulse;
        best = lesser(error, best);
    }
    return best;
}

/// The method never quite reaches a limit, but a contact that is parting must bear nothing.
static void let_go(const Search *search)
{
    FOR_EACH_BUNDLE (bundle, search) {
        const Cone *cone = bundle->cone;
        double wanted = bundle->axes->impulse - cone->mass * bundle->axes->speed;
        if (wanted >= cone->high) bundle->axes->impulse = cone->high;
        for (int i = 0; wanted <= cone->low && i < bundle->count; i++) bundle->axes[i].impulse = i ? 0 : cone->low;
    }
}

double interior_solve(Interior *interior, InteriorTask *task)
{
    Cones *rows = &task->solver->cones;
    int bodies = task->solver->bodies.count;
    if (!array_reserve(&interior->bundles, rows->cones.count) ||
        !array_reserve(&interior->limits, 2 * rows->cones.count) || !array_reserve(&interior->vectors, 2 * bodies)) {
        task->solver->failed = true;
        return INFINITY;
    }
    Search search = {interior, task, interior->vectors.items, interior->vectors.items + bodies};
    list_bundles(interior, rows);
    double first = measure(&search);
    if (first <= task->tolerance) return first;
    begin(&search, first);
    for (int i = 0; task->sticks && i < interior->limits.count; i++) interior->limits.items[i].slip = 0;
    double best = task->sticks ? first : descend(&search, first, task->most_factorings);
    // Where the slips won't settle, a few contacts that lift or sink a little are better than a load that is not borne.
    search.frozen = true;
    if (best > UNSETTLED * task->tolerance)
        best = descend(&search, best, task->most_factorings + task->spare_factorings);
    if (best == first) return INFINITY;
    for (int i = 0; i < rows->axes.count; i++) rows->axes.items[i].impulse = rows->axes.items[i].applied;
    search.frozen = false;
    best = measure(&search);
    let_go(&search);
    return task->sticks && best > STUCK * first ? INFINITY : best;
}
