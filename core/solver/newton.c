// It guesses which rows are held at their targets, and which are at their limits. Each guess is a linear problem whose
// answer corrects it (the primal-dual active set method). A held row's impulse is taken to be λ₀ - k·(speed + offset)
// for a large k, so rows may be redundant; that becomes the next λ₀, as in the augmented Lagrangian method. The last
// step's forces usually guess right, and then one factoring serves the whole step. Where few axes are held, or some
// slide, dual.h answers each guess. Where guessing does not settle, interior.h takes over; and where that can't be
// afforded, admm.h.
#include "solver/newton.h"

#include "solver/admm.h"
#include "solver/cholesky.h"
#include "solver/cones.h"
#include "solver/dual.h"
#include "solver/interior.h"

#include <stdint.h>

// k, in units of the total mass.
#define LEAST_STIFFNESS 0.02
#define GUESS_STIFFNESS 1e4
// Redundant rows that disagree by a hair load each other by the stiffness times that, which slips unevenly.
#define IMPARTIAL_STIFFNESS 3
#define INTERIOR_STIFFNESS 1e8

#define USUAL_GUESSES 10  // after which CLOSE_ENOUGH will do
#define MOST_GUESSES 40   // in the dual, where they are cheap
#define PATIENCE 2        // guesses that get no fewer cones wrong, before rows are changed one at a time
#define ASTRAY 8          // cones: a costly guess that gets more wrong than this, and than the last, is not followed up
#define NEARLY_STILL 0.05 // of the fastest free speed
#define SKITTISH 4        // points, that act on one slip together
#define CLOSE_ENOUGH 20   // tolerances
#define MOST_SPARE 1e-3   // m/s
#define SOFT_TOLERANCE 1e-9 // m/s: IMPARTIAL_STIFFNESS would take too many guesses to do better
#define GUESS_SHARE 0.3     // of the work, where the interior-point method may follow
#define DUAL_SHARE 0.05     // of the work: the most for one factoring in the dual, where the other way is cheaper
#define FEWEST_STEPS 12     // of that method, which it must afford; it may overspend by half as many
#define MOST_STEPS 40
#define ADMM_FILL 40 // block products for each body, up to which admm.h is worth its factoring
#define SHARING_ITERATIONS 30
#define WELL_ITERATED 30 // iterations, after which the impulses tell which rows are held
#define MOST_LEVERAGE 30 // times all the impulse that the bodies feel
#define SPARSE 1.5       // constraints for each body, up to which the rows are taken in before the fill is known

// Costs, in units of one row's Gauss-Seidel iteration.
#define PRODUCT_COST 5.0
#define PLANAR_PRODUCT_COST 1.6
#define AXIS_COST 3.0
#define INTERIOR_COST 12.0 // for each axis, in a step
#define MULTIPLY_COST 0.04

struct Newton {
    Solver *solver;
    Cones *rows; ///< The solver's.
    Cholesky matrix;
    Dual dual;
    Interior interior;
    Admm admm;
    ARRAY(Six) vectors;
    Six *y, *step;
    double products;      ///< In a factoring; 0 until that is first needed.
    double most_products; ///< That a factoring may take.
    double stiffness;     ///< kg
    double work;          ///< Left to spend, in the units above.
    double easing;        ///< As in Effort, until it has been done.
    bool reorders, impartial;
    bool too_dense; ///< The whole matrix would take more than `most_products`.
    bool factored;  ///< The matrix is right for the cones that are `factored`.
    bool solved;    ///< These rows have been solved before, so their impulses tell which are held.
    Outcome *outcome;
};

void newton_free(Solver *solver)
{
    if (!solver->newton) return;
    dual_free(&solver->newton->dual);
    interior_free(&solver->newton->interior);
    admm_free(&solver->newton->admm);
    array_free(&solver->newton->vectors);
    cholesky_free(&solver->newton->matrix);
    free(solver->newton);
    solver->newton = NULL;
}

/// The error, in m/s, that will do once more work gains little. A rough tolerance has no room to spare.
static double close_enough(double tolerance)
{
    return lesser(CLOSE_ENOUGH * tolerance, tolerance + MOST_SPARE);
}

static double product_cost(const Newton *newton)
{
    return newton->solver->planar ? PLANAR_PRODUCT_COST : PRODUCT_COST;
}

static Axis *axes_of(const Newton *newton, const Cone *cone)
{
    return &newton->rows->axes.items[cone->first];
}

/// Supposing that the cone is held, or else that its impulse is right.
static inline double presumed_impulse(const Newton *newton, const Cone *cone, const Axis *axis)
{
    return axis->impulse - (cone->held ? newton->stiffness * cone->heft * axis->speed : 0);
}

static void find_speeds(Newton *newton)
{
    Axis *axes = newton->rows->axes.items;
    for (int i = 0; i < newton->rows->axes.count; i++) axes[i].speed = axis_speed(&axes[i], newton->y);
}

static void factor(Newton *newton)
{
    Coupling coupling;
    int constraint = -1;
    cholesky_reset(&newton->matrix);
    FOR_EACH_CONE (cone, newton->rows) {
        cone->factored = cone->held;
        if (!cone->held) continue;
        if (cone->constraint != constraint) coupling = cholesky_coupling(&newton->matrix, cone->slots);
        constraint = cone->constraint;
        for (int i = 0; i < cone->count; i++)
            coupling_add(&coupling, axes_of(newton, cone)[i].g, newton->stiffness * cone->heft);
    }
    cholesky_factor(&newton->matrix);
    newton->factored = true;
    newton->work -= product_cost(newton) * newton->products + AXIS_COST * newton->rows->axes.count;
    newton->outcome->factorings++;
}

/// Sets the velocities at which every body is in balance with the presumed impulses.
static void balance(Newton *newton)
{
    const SolverBody *bodies = newton->solver->bodies.items;
    int count = newton->solver->bodies.count;
    for (int s = 0; s < count; s++)
        for (int i = 0; i < 6; i++) newton->step[s][i] = bodies[s].free[i] - newton->y[s][i];
    FOR_EACH_CONE (cone, newton->rows) {
        newton->factored &= cone->held == cone->factored;
        for (const Axis *axis = axes_of(newton, cone); axis < axes_of(newton, cone) + cone->count; axis++)
            UNROLLED (int end = 0; end < 2; end++)
                add6(newton->step[cone->slots[end]], axis->g[end], presumed_impulse(newton, cone, axis));
    }
    newton->work -= AXIS_COST * newton->rows->axes.count;
    if (!newton->factored) factor(newton);
    cholesky_solve(&newton->matrix, newton->step);
    for (int s = 1; s < count; s++) add6(newton->y[s], newton->step[s], 1);
    find_speeds(newton);
}

/// The velocities that the first guess gives.
static void start_over(Newton *newton)
{
    cones_load(newton->solver);
    cones_measure(newton->solver, newton->y);
}

/// True for a contact whose faces stand side by side, have friction, and did not press on each other.
static bool is_idle_flank(const Solver *solver, const Constraint *constraint)
{
    return constraint->count > 0 && constraint->friction > 0 && fabs(lift_of(solver, constraint)) < SUPPORTING &&
           constraint_is_unloaded(solver, constraint);
}

/// Holds what is pushing or is nearly still, and friction that is within its limit or is new and nearly still.
static void guess(Newton *newton, double slow)
{
    bool row_held = false;
    start_over(newton);
    FOR_EACH_CONE (cone, newton->rows) {
        const Axis *axes = axes_of(newton, cone);
        double size = 0, speed = 0;
        for (int i = 0; i < cone->count; i++) size += square(axes[i].impulse), speed += square(axes[i].speed);
        if (cone->count == 1)
            cone->held =
                axes->impulse > cone->low ? axes->impulse < cone->high : axes->speed < slow && cone->high > cone->low;
        else
            cone->held = row_held && cone->coefficient > 0 &&
                         (size < 0.998 * square(cone->high) || (size == 0 && speed < square(slow)));
        cone->held &= cone->mass > 0;
        // Friction that kept its last way could turn a slow slip right round, and further in each solve.
        bool is_skittish = cone->count == 2 && !cone->held && speed < size * square(SKITTISH * cone->give);
        cone->swerve = is_skittish && !newton->impartial ? sqrt(speed / size) : 0;
        if (cone->count == 1) row_held = cone->held;
    }
}

/// Takes a row's impulse from the answer to the guess, and guesses again. Returns how far off it was, in m/s.
static double correct_row(const Newton *newton, Cone *cone, double tolerance)
{
    Axis *axis = axes_of(newton, cone);
    double wanted = presumed_impulse(newton, cone, axis);
    axis->impulse = clamp(wanted, cone->low, cone->high);
    if (cone->held) {
        double error = fabs(wanted - axis->impulse) / cone->mass;
        cone->held = error <= tolerance / 4;
        return greater(error, fabs(axis->speed));
    }
    double error = cone->high <= cone->low ? 0 : axis->impulse <= cone->low ? -axis->speed : axis->speed;
    cone->held = error > tolerance / 4;
    return error;
}

/// The same for friction, once its row has been corrected.
static double correct_friction(const Newton *newton, Cone *cone, double tolerance)
{
    Axis *axes = axes_of(newton, cone);
    double presumed[3], wanted[3], size = 0, speed = 0, power = 0, change = 0;
    cone->high = cone->coefficient * newton->rows->axes.items[cone->normal].impulse;
    for (int i = 0; i < cone->count; i++) {
        presumed[i] = presumed_impulse(newton, cone, &axes[i]);
        wanted[i] = presumed[i] - (cone->held ? 0 : cone->mass * axes[i].speed);
        size += square(wanted[i]);
        speed += square(axes[i].speed);
        power += axes[i].impulse * axes[i].speed;
    }
    bool slides = cone->held ? size > square(cone->high) : power <= 0 && size > 0;
    double scale = slides || size > square(cone->high) ? cone->high / sqrt(size) : 1;
    for (int i = 0; i < cone->count; i++) {
        axes[i].impulse = wanted[i] * scale;
        change += square(axes[i].impulse - presumed[i]);
    }
    cone->swerve = scale > 0 && scale < 1 ? (1 / scale - 1) * cone->give : 0;
    double error = greater(sqrt(change) / cone->mass, slides || cone->high == 0 ? 0 : sqrt(speed));
    if (error > tolerance / 4) cone->held = !slides && cone->high > 0;
    return error;
}

/// True if the matrix for the velocities is sparse enough to factor.
static bool can_factor(Newton *newton)
{
    if (newton->products == 0) {
        newton->products = cholesky_analyse(&newton->matrix, newton->solver, newton->most_products, newton->reorders);
        newton->too_dense = isinf(newton->products);
    }
    return !newton->too_dense;
}

/// How a guess turned out.
typedef struct Verdict {
    double error;  ///< m/s
    int wrong;     ///< Cones that are to be guessed the other way.
    int wrong_row; ///< The row of the one that was furthest off.
} Verdict;

static Verdict correct_guess(Newton *newton, double tolerance)
{
    Verdict verdict = {0};
    double furthest = 0;
    FOR_EACH_CONE (cone, newton->rows) {
        cone->was_held = cone->held;
        if (cone->mass == 0) continue;
        double error =
            cone->count == 1 ? correct_row(newton, cone, tolerance) : correct_friction(newton, cone, tolerance);
        verdict.error = greater(error, verdict.error);
        if (cone->held == cone->was_held) continue;
        verdict.wrong++;
        if (error > furthest) furthest = error, verdict.wrong_row = cone->row;
    }
    return verdict;
}

/// Sets the velocities and speeds for the cones that are held, in the dual while that is less work. False if neither
/// way is open.
static bool answer_guess(Newton *newton, DualStep *step, bool *in_dual)
{
    step->products = 0;
    *in_dual = *in_dual && dual_step(&newton->dual, step);
    newton->work -= MULTIPLY_COST * step->products;
    if (*in_dual) return true;
    if (!can_factor(newton)) return false;
    balance(newton);
    return true;
}

/// Each answer is the nearest to the last, so a strain that redundant rows bear against each other would stay for ever:
/// a cart could stand on two of its four wheels. Starting from smaller impulses lets it die away, as if the rows were
/// springs. True if it changed any.
static bool ease_held(Newton *newton)
{
    double kept = 1 - newton->easing;
    newton->easing = 0;
    FOR_EACH_CONE (cone, newton->rows)
        for (int i = 0; cone->held && kept < 1 && i < cone->count; i++) axes_of(newton, cone)[i].impulse *= kept;
    return kept < 1;
}

/// Returns the error of the last guess. Changing every wrong cone at once is quickest, but can go round in circles.
static double follow_guess(Newton *newton, double tolerance, double reserve)
{
    DualStep step = {newton->rows,      newton->y,     newton->solver->bodies.count,
                     newton->stiffness, .drags = true, .affordable = DUAL_SHARE * newton->work / MULTIPLY_COST};
    Verdict verdict = {INFINITY};
    bool in_dual = true;
    int fewest = INT32_MAX, stalled = 0;
    step.fresh = !ease_held(newton);
    for (int guesses = 1; newton->work > reserve; guesses++) {
        if (!answer_guess(newton, &step, &in_dual)) break;
        verdict = correct_guess(newton, tolerance);
        if (!(verdict.error > (guesses < USUAL_GUESSES ? tolerance : close_enough(tolerance))) ||
            guesses >= (in_dual ? MOST_GUESSES : USUAL_GUESSES))
            break;
        if (!in_dual && verdict.wrong >= fewest && verdict.wrong > ASTRAY) break;
        stalled = verdict.wrong < fewest || verdict.wrong == 0 ? 0 : stalled + 1;
        if (verdict.wrong > 0 && verdict.wrong < fewest) fewest = verdict.wrong;
        if (stalled < PATIENCE || !in_dual) continue;
        if (newton->impartial) break;
        FOR_EACH_CONE (cone, newton->rows)
            if (cone->row != verdict.wrong_row) cone->held = cone->was_held;
    }
    newton->outcome->factorings += step.factorings;
    return verdict.error;
}

static double search_by_guessing(Newton *newton, double tolerance, double slow, double reserve)
{
    guess(newton, slow);
    return follow_guess(newton, tolerance, reserve);
}

/// Faces that merely touch could press on each other with any force that friction bears, and the interior-point method
/// would take the middle one. That clamps a book in its row, so they are first supposed to bear nothing.
static double search_without_flanks(Newton *newton, double tolerance, double slow, double reserve)
{
    bool any = false;
    FOR_EACH_CONSTRAINT (constraint, newton->solver) any |= is_idle_flank(newton->solver, constraint);
    if (!any || newton->impartial) return INFINITY;
    guess(newton, slow);
    FOR_EACH_CONE (cone, newton->rows)
        cone->held &= !is_idle_flank(newton->solver, &newton->solver->constraints.items[cone->constraint]);
    return follow_guess(newton, tolerance, reserve);
}

static double interior_step_cost(const Newton *newton)
{
    return product_cost(newton) * newton->products + INTERIOR_COST * newton->rows->axes.count;
}

/// It is good to about 1e-8 of the speeds, and then guessing may do better.
static double search_interior(Newton *newton, double tolerance, double stiffness, bool sticks)
{
    if (newton->work < FEWEST_STEPS * interior_step_cost(newton)) return INFINITY;
    int affordable =
        (int)lesser(newton->work / interior_step_cost(newton) + FEWEST_STEPS / 2.0, MOST_STEPS + FEWEST_STEPS);
    InteriorTask task = {
        newton->solver,  &newton->matrix, tolerance, stiffness, affordable < MOST_STEPS ? affordable : MOST_STEPS,
        .sticks = sticks};
    task.spare_factorings = affordable - task.most_factorings;
    cones_load(newton->solver);
    double error = interior_solve(&newton->interior, &task);
    newton->work -= interior_step_cost(newton) * task.factorings;
    newton->outcome->factorings += task.factorings;
    newton->factored = false;
    newton->dual.factored = 0;
    if (isinf(error)) return error;
    cones_unload(newton->solver);
    double finer = error > close_enough(tolerance) ? search_by_guessing(newton, tolerance, 0, 0) : INFINITY;
    if (finer < error) return finer;
    start_over(newton);
    return error;
}

static double search(Newton *newton, double tolerance, bool guesses_only)
{
    const Solver *solver = newton->solver;
    double mass = solver_mass(solver), lightest = INFINITY, fastest = 1e-6;
    for (const SolverBody *body = solver->bodies.items + 1; body < solver->bodies.items + solver->bodies.count;
         body++) {
        lightest = lesser(lightest, body->mass);
        fastest = greater(fastest, dot6(body->free, body->free) / body->mass);
    }
    double noisy = lesser(1e10, 1e17 * tolerance / sqrt(fastest)) * lightest; // beyond this, rounding wins
    double stiffest = greater(LEAST_STIFFNESS * mass, noisy), slow = newton->solved ? 0 : NEARLY_STILL * sqrt(fastest);
    bool is_soft = newton->impartial && tolerance > SOFT_TOLERANCE;
    newton->stiffness = lesser((is_soft ? IMPARTIAL_STIFFNESS : GUESS_STIFFNESS) * mass, stiffest);
    double reserve = guesses_only ? 0 : (1 - GUESS_SHARE) * newton->work;
    double error = search_by_guessing(newton, tolerance, slow, reserve);
    if (error <= close_enough(tolerance)) return error;
    if (guesses_only || !can_factor(newton)) return INFINITY;
    error = search_without_flanks(newton, tolerance, slow, reserve);
    if (error <= close_enough(tolerance)) return error;
    double stiffness = lesser(INTERIOR_STIFFNESS * mass, stiffest);
    error = search_interior(newton, tolerance, stiffness, false);
    if (error <= tolerance + MOST_SPARE) return error;
    double stuck = search_interior(newton, tolerance, stiffness, true);
    if (isinf(stuck)) start_over(newton);
    return isinf(stuck) ? error : stuck;
}

/// True if joints bear far more than the bodies feel.
static bool is_self_stressed(const Newton *newton)
{
    double largest = 0, felt = 0;
    FOR_EACH_CONE (cone, newton->rows)
        if (is_two_sided(cone)) largest = greater(fabs(axes_of(newton, cone)->impulse), largest);
    for (int s = 1; largest > 0 && s < newton->solver->bodies.count; s++) {
        const SolverBody *body = &newton->solver->bodies.items[s];
        Six change;
        for (int i = 0; i < 6; i++) change[i] = newton->y[s][i] - body->free[i];
        felt += sqrt(body->mass * dot6(change, change));
    }
    return largest > MOST_LEVERAGE * felt;
}

/// A closed loop of joints has more rows than it needs, and they can pull against each other to no effect. Where they
/// disagree by a hair that grows without bound, and in a later step it would throw the loop apart. This finds the least
/// impulses that give the same velocities.
static void relieve(Newton *newton)
{
    cones_unload(newton->solver);
    start_over(newton);
    double stiffness = newton->stiffness;
    FOR_EACH_CONE (cone, newton->rows) {
        Axis *axis = axes_of(newton, cone);
        cone->held = is_two_sided(cone);
        if (!cone->held) continue;
        axis->bias -= axis->speed;
        axis->impulse = axis->speed = 0;
    }
    DualStep step = {newton->rows, newton->y, newton->solver->bodies.count, stiffness};
    bool in_dual = true;
    for (int rounds = 0; rounds < 2; rounds++) {
        if (!answer_guess(newton, &step, &in_dual)) {
            start_over(newton);
            return;
        }
        FOR_EACH_CONE (cone, newton->rows)
            if (cone->held) axes_of(newton, cone)->impulse -= stiffness * cone->heft * axes_of(newton, cone)->speed;
    }
}

/// The impulses are left for Gauss-Seidel to finish, since a small error in them is a large one for a light body.
static void fall_back(Newton *newton, Effort effort)
{
    Solver *solver = newton->solver;
    if (!can_factor(newton) || newton->products > ADMM_FILL * solver->bodies.count) return;
    guess(newton, 0);
    newton->factored = false;
    if (isinf(admm_solve(&newton->admm, solver, &newton->matrix, effort, newton->outcome))) return;
    cones_measure(solver, newton->y);
    if (is_self_stressed(newton)) relieve(newton);
    cones_unload(solver);
    newton->outcome->took_admm = true;
}

/// Where rows are redundant and friction slips, each way of sharing the load gives other velocities. ADMM treats all
/// rows alike, and Newton's method then takes the answer nearest to where that got.
static void share_evenly(Newton *newton, Effort effort)
{
    Solver *solver = newton->solver;
    if (!can_factor(newton)) return;
    start_over(newton);
    FOR_EACH_CONE (cone, newton->rows) cone->held = true;
    newton->factored = false;
    effort.admm = SHARING_ITERATIONS, effort.passable = INFINITY;
    if (isinf(admm_solve(&newton->admm, solver, &newton->matrix, effort, newton->outcome))) return;
    cones_unload(solver);
    newton->solved = true;
}

static bool expand(Newton *newton, Effort effort)
{
    Solver *solver = newton->solver;
    int count = solver->bodies.count;
    newton->most_products = lesser(effort.fill * count, newton->work / (8 * product_cost(newton)));
    if (effort.admm > 0) newton->most_products = greater(newton->most_products, ADMM_FILL * count);
    newton->products = newton->dual.factored = 0;
    bool may_be_dense = solver->constraints.count > SPARSE * count;
    if ((may_be_dense && !can_factor(newton)) || !cones_expand(solver) || !array_resize(&newton->vectors, 2 * count))
        return false;
    newton->y = newton->vectors.items;
    newton->step = newton->y + count;
    newton->factored = newton->solved = false;
    return solver->is_analysed = true;
}

/// False if memory runs out.
static bool make_newton(Solver *solver)
{
    if (!solver->newton) solver->newton = calloc(1, sizeof(Newton));
    solver->failed |= !solver->newton;
    return solver->newton;
}

bool newton_is_within_reach(Solver *solver)
{
    solver->is_analysed = false;
    return make_newton(solver) &&
           isfinite(cholesky_analyse(&solver->newton->matrix, solver, ADMM_FILL * solver->bodies.count, true));
}

void newton_solve(Solver *solver, Effort effort, Outcome *outcome)
{
    if (!make_newton(solver)) return;
    Newton *newton = solver->newton;
    double rows = 1;
    for (int i = 0; i < solver->constraints.count; i++) rows += solver->constraints.items[i].count;
    newton->solver = solver;
    newton->rows = &solver->cones;
    newton->outcome = outcome;
    newton->reorders = effort.reorders;
    newton->impartial = effort.impartial;
    newton->easing = effort.easing;
    newton->work = effort.direct * rows;
    if (!solver->is_analysed && !expand(newton, effort)) return;
    if (effort.impartial) share_evenly(newton, effort);
    newton->solved |= outcome->iterations > WELL_ITERATED;
    bool guesses_only = effort.guesses_only || outcome->residual < effort.bearable;
    double error = effort.direct > 0 ? search(newton, effort.tolerance, guesses_only) : INFINITY;
    outcome->direct += effort.direct - newton->work / rows;
    newton->solved = error <= close_enough(effort.tolerance);
    if (isinf(error)) {
        if (effort.admm > 0) fall_back(newton, effort);
        return;
    }
    if (is_self_stressed(newton)) relieve(newton);
    cones_unload(solver);
    cones_apply(solver);
    outcome->residual = error;
    outcome->direct_solved = error <= close_enough(effort.tolerance);
}
