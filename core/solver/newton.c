// The augmented Lagrangian method. With the impulses so far, λ₀, a row's impulse at velocities y is taken to be
// λ(y) = limit(λ₀ - k·(speed + offset)) for a large k. Balance, y - free - Σ g·λ(y) = 0, is then the minimum of a
// convex function, which Newton's method with a line search finds whatever the masses are; λ(y) becomes the next λ₀.
// Friction limits are held through each minimum, so every one of them takes energy out.
//
// That is sure but slow, so a guess is tried first: which rows are held at their targets, and which are at their
// limits. Each guess is a linear problem whose answer corrects it (the primal-dual active set method). The last step's
// forces usually guess right, and then one factoring serves the whole step. Where few axes are held, dual.h answers
// each guess.
#include "solver/newton.h"

#include "solver/cholesky.h"
#include "solver/cones.h"
#include "solver/dual.h"

#include <stdint.h>
#include <string.h>

// k, in units of the total mass. The larger it is, the fewer minima are needed and the harder each is to find.
#define WARY_STIFFNESS 0.02
#define BOLD_STIFFNESS 1e4
#define LAST_STIFFNESS 1e6
#define USUAL_GUESSES 10  // after which CLOSE_ENOUGH will do
#define MOST_GUESSES 40   // in the dual, where they are cheap
#define PATIENCE 2        // guesses that get no fewer cones wrong, before rows are changed one at a time
#define ASTRAY 8          // cones: a costly guess that gets more wrong than this, and than the last, is not followed up
#define NEARLY_STILL 0.05 // of the fastest free speed
#define CLOSE_ENOUGH 20   // tolerances
#define MOST_MINIMA 24
#define MOST_LEVERAGE 30 // times all the impulse that the bodies feel
#define SPARSE 1.5       // constraints for each body, up to which the rows are taken in before the fill is known

// Costs, in units of one row's Gauss-Seidel iteration.
#define PRODUCT_COST 5.0
#define AXIS_COST 3.0
#define MULTIPLY_COST 0.04

typedef double Six[6];

struct Newton {
    Solver *solver;
    Cones *rows; ///< The solver's.
    Cholesky matrix;
    Dual dual;
    ARRAY(Six) vectors;
    Six *y, *gradient, *step;
    double products;      ///< In a factoring; 0 until that is first needed.
    double most_products; ///< That a factoring may take.
    double stiffness;     ///< kg
    double bold;          ///< kg: the stiffness for guesses
    double work;          ///< Left to spend, in the units above.
    double violation;     ///< m/s: the furthest that a row is from its target
    bool too_dense;       ///< The whole matrix would take more than `most_products`.
    bool factored;        ///< The matrix is right for each cone's `firmness`.
    bool solved;          ///< These rows have been solved before, so their impulses tell which are held.
    Outcome *outcome;
};

/// A cone's impulse, and the matrix firmness·(1 - way·wayᵀ) by which it falls as its speeds rise.
typedef struct Response {
    double impulse[3], way[3], firmness;
} Response;

void newton_free(Solver *solver)
{
    if (!solver->newton) return;
    dual_free(&solver->newton->dual);
    array_free(&solver->newton->vectors);
    cholesky_free(&solver->newton->matrix);
    free(solver->newton);
    solver->newton = NULL;
}

static Axis *axes_of(const Newton *newton, const Cone *cone)
{
    return &newton->rows->axes.items[cone->first];
}

/// At `along` times the step from the present velocities.
static inline Response respond(const Newton *newton, const Cone *cone, double along)
{
    if (cone->mass == 0 || (cone->count > 1 && cone->high == 0)) return (Response){0};
    Response response = {.firmness = newton->stiffness};
    const Axis *axes = axes_of(newton, cone);
    double size = 0;
    for (int i = 0; i < cone->count; i++) {
        response.impulse[i] = axes[i].impulse - newton->stiffness * (axes[i].speed + along * axes[i].slope);
        size += square(response.impulse[i]);
    }
    if (cone->count == 1) {
        if (response.impulse[0] <= cone->low || response.impulse[0] >= cone->high) response.firmness = 0;
        response.impulse[0] = clamp(response.impulse[0], cone->low, cone->high);
    } else if (size >= square(cone->high)) {
        size = sqrt(size);
        response.firmness *= cone->high / size;
        for (int i = 0; i < cone->count; i++) {
            response.way[i] = response.impulse[i] / size;
            response.impulse[i] = response.way[i] * cone->high;
        }
    }
    return response;
}

/// As respond, but supposing that the cone is held, or else that its impulse is right.
static inline Response presume(const Newton *newton, const Cone *cone, double along)
{
    const Axis *axes = axes_of(newton, cone);
    Response response = {.firmness = cone->held ? newton->stiffness : 0};
    for (int i = 0; i < cone->count; i++)
        response.impulse[i] = axes[i].impulse - response.firmness * (axes[i].speed + along * axes[i].slope);
    return response;
}

typedef Response (*Responder)(const Newton *newton, const Cone *cone, double along);

static double along_axis(const Cone *cone, const Axis *axis, Six *vector)
{
    return dot6(axis->g[0], vector[cone->slots[0]]) + dot6(axis->g[1], vector[cone->slots[1]]);
}

static void find_speeds(Newton *newton)
{
    Axis *axes = newton->rows->axes.items;
    for (int i = 0; i < newton->rows->axes.count; i++) axes[i].speed = axis_speed(&axes[i], newton->y);
}

/// Sets the gradient. True if every body is in balance, to the tolerance or to rounding.
static inline bool measure(Newton *newton, Responder responder, double tolerance)
{
    const SolverBody *bodies = newton->solver->bodies.items;
    int count = newton->solver->bodies.count;
    double fastest = 0, change = 0;
    for (int s = 0; s < count; s++) {
        for (int i = 0; i < 6; i++) newton->gradient[s][i] = newton->y[s][i] - bodies[s].free[i];
        fastest = greater(fastest, dot6(newton->y[s], newton->y[s]) * square(bodies[s].linear));
    }
    FOR_EACH_CONE (cone, newton->rows) {
        const Axis *axes = axes_of(newton, cone);
        Response response = responder(newton, cone, 0);
        newton->factored &= response.firmness == cone->firmness;
        for (int i = 0; i < cone->count; i++) {
            for (int end = 0; end < 2; end++)
                add6(newton->gradient[cone->slots[end]], axes[i].g[end], -response.impulse[i]);
            change = greater(change, fabs(response.impulse[i] - axes[i].impulse));
        }
    }
    newton->work -= AXIS_COST * newton->rows->axes.count;
    newton->violation = change / newton->stiffness;
    tolerance = greater(tolerance, newton->violation / 2); // no use balancing finely while the constraints are far off
    double rounding = 3e-14 * sqrt(fastest) * newton->stiffness;
    for (int s = 1; s < count; s++)
        if (!(dot6(newton->gradient[s], newton->gradient[s]) * square(bodies[s].linear) <=
              square(tolerance + rounding * square(bodies[s].linear))))
            return false;
    return true;
}

/// Adds weight·g·gᵀ to the blocks for each end, and to the one between them. NULL stands for an immovable end's.
static void add_outer(Block *const blocks[3], int later, const Six g[2], double weight)
{
    for (int i = 0; i < 6; i++) {
        for (int end = 0; end < 2; end++)
            if (blocks[end]) add6((*blocks[end])[i], g[end], weight * g[end][i]);
        if (blocks[2]) add6((*blocks[2])[i], g[!later], weight * g[later][i]);
    }
}

static void factor(Newton *newton, Responder responder)
{
    Block *blocks[3] = {0};
    int constraint = -1;
    cholesky_reset(&newton->matrix);
    FOR_EACH_CONE (cone, newton->rows) {
        Response response = responder(newton, cone, 0);
        cone->firmness = response.firmness;
        if (response.firmness == 0) continue;
        const int *slots = cone->slots, later = slots[1] > slots[0];
        if (cone->constraint != constraint) {
            for (int end = 0; end < 2; end++)
                blocks[end] = slots[end] ? cholesky_entry(&newton->matrix, slots[end], slots[end]) : NULL;
            blocks[2] = slots[!later] ? cholesky_entry(&newton->matrix, slots[later], slots[!later]) : NULL;
            constraint = cone->constraint;
        }
        const Axis *axes = axes_of(newton, cone);
        for (int i = 0; i < cone->count; i++) add_outer(blocks, later, axes[i].g, response.firmness);
        if (response.firmness == newton->stiffness) continue;
        Six sliding[2] = {{0}};
        for (int i = 0; i < cone->count; i++)
            for (int end = 0; end < 2; end++) add6(sliding[end], axes[i].g[end], response.way[i]);
        add_outer(blocks, later, (const Six *)sliding, -response.firmness);
    }
    cholesky_factor(&newton->matrix);
    newton->factored = true;
    newton->work -= PRODUCT_COST * newton->products + AXIS_COST * newton->rows->axes.count;
    newton->outcome->factorings++;
}

/// The lowest point along the step, where the slope, which only rises, is zero.
static double search_line(Newton *newton)
{
    double length = 0, start = 0, inertia = 0;
    for (int s = 1; s < newton->solver->bodies.count; s++) {
        length += dot6(newton->step[s], newton->step[s]);
        start += dot6(newton->gradient[s], newton->step[s]);
        inertia += dot6(newton->y[s], newton->step[s]) - dot6(newton->solver->bodies.items[s].free, newton->step[s]);
    }
    FOR_EACH_CONE (cone, newton->rows)
        for (Axis *axis = axes_of(newton, cone); axis < axes_of(newton, cone) + cone->count; axis++)
            axis->slope = along_axis(cone, axis, newton->step);

    double low = 0, high = INFINITY, along = 1;
    for (int i = 0; i < 40; i++) {
        double slope = inertia + along * length, curve = length;
        FOR_EACH_CONE (cone, newton->rows) {
            Response response = respond(newton, cone, along);
            double sliding = 0;
            for (int k = 0; k < cone->count; k++) {
                double change = axes_of(newton, cone)[k].slope;
                slope -= response.impulse[k] * change;
                curve += response.firmness * square(change);
                sliding += response.way[k] * change;
            }
            curve -= response.firmness * square(sliding);
        }
        newton->work -= AXIS_COST / 3 * newton->rows->axes.count;
        if (!(fabs(slope) > 0.01 * fabs(start))) break;
        *(slope < 0 ? &low : &high) = along;
        along -= slope / curve;
        if (!(along > low && along < high)) along = isinf(high) ? 2 * low : (low + high) / 2;
    }
    return along;
}

static void take_step(Newton *newton, Responder responder)
{
    int count = newton->solver->bodies.count;
    if (!newton->factored) factor(newton, responder);
    for (int s = 0; s < count; s++)
        for (int i = 0; i < 6; i++) newton->step[s][i] = -newton->gradient[s][i];
    cholesky_solve(&newton->matrix, newton->step);
    double along = responder == respond ? search_line(newton) : 1;
    for (int s = 1; s < count; s++) add6(newton->y[s], newton->step[s], along);
    find_speeds(newton);
}

/// Takes the balanced impulses as the next λ₀. Returns how far off, in m/s, the friction limits were.
static double accept(Newton *newton)
{
    double error = 0;
    FOR_EACH_CONE (cone, newton->rows) {
        Response response = respond(newton, cone, 0);
        double size = 0;
        for (int i = 0; i < cone->count; i++) size += square(axes_of(newton, cone)[i].impulse = response.impulse[i]);
        if (cone->count == 1 || cone->mass == 0) continue;
        double radius = cone->coefficient * newton->rows->axes.items[cone->normal].impulse;
        if (response.firmness < newton->stiffness || size > square(radius))
            error = greater(error, (fabs(radius - cone->high) - 1e-9 * radius) / cone->mass);
        cone->high = radius;
    }
    return error;
}

/// The velocities that the first guess gives.
static void start_over(Newton *newton)
{
    cones_load(newton->solver);
    for (int s = 0; s < newton->solver->bodies.count; s++)
        memcpy(newton->y[s], newton->solver->bodies.items[s].free, sizeof(Six));
    for (const Axis *axis = newton->rows->axes.items, *last = axis + newton->rows->axes.count; axis < last; axis++)
        UNROLLED (int end = 0; end < 2; end++) add6(newton->y[axis->slots[end]], axis->g[end], axis->impulse);
    find_speeds(newton);
}

/// Holds what is pushing or is nearly still, and friction that is within its limit or is new and nearly still.
static void guess(Newton *newton, double slow)
{
    bool row_held = false;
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
        cone->swerve = 0;
        if (cone->count == 1) row_held = cone->held;
    }
}

/// Takes a row's impulse from the answer to the guess, and guesses again. Returns how far off it was, in m/s.
static double correct_row(const Newton *newton, Cone *cone, double tolerance)
{
    Axis *axis = axes_of(newton, cone);
    double wanted = axis->impulse - (cone->held ? newton->stiffness * axis->speed : 0);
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
    Response response = presume(newton, cone, 0);
    double wanted[3], size = 0, speed = 0, power = 0, change = 0;
    cone->high = cone->coefficient * newton->rows->axes.items[cone->normal].impulse;
    for (int i = 0; i < cone->count; i++) {
        wanted[i] = response.impulse[i] - (cone->held ? 0 : cone->mass * axes[i].speed);
        size += square(wanted[i]);
        speed += square(axes[i].speed);
        power += axes[i].impulse * axes[i].speed;
    }
    bool slides = cone->held ? size > square(cone->high) : power <= 0 && size > 0;
    double scale = slides || size > square(cone->high) ? cone->high / sqrt(size) : 1;
    for (int i = 0; i < cone->count; i++) {
        axes[i].impulse = wanted[i] * scale;
        change += square(axes[i].impulse - response.impulse[i]);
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
        newton->products = cholesky_analyse(&newton->matrix, newton->solver, newton->most_products);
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
    measure(newton, presume, 0);
    take_step(newton, presume);
    return true;
}

/// Returns the error of the last guess. Changing every wrong cone at once is quickest, but can go round in circles.
static double search_by_guessing(Newton *newton, double tolerance, double fastest)
{
    DualStep step = {newton->rows,      newton->y,     newton->solver->bodies.count,
                     newton->stiffness, .drags = true, .fresh = true};
    Verdict verdict = {INFINITY};
    bool in_dual = true;
    int fewest = INT32_MAX, stalled = 0;
    guess(newton, (newton->solved ? 0 : NEARLY_STILL) * fastest);
    for (int guesses = 1; newton->work > 0; guesses++) {
        if (!answer_guess(newton, &step, &in_dual)) break;
        verdict = correct_guess(newton, tolerance);
        if (!(verdict.error > (guesses < USUAL_GUESSES ? 1 : CLOSE_ENOUGH) * tolerance) ||
            guesses >= (in_dual ? MOST_GUESSES : USUAL_GUESSES))
            break;
        if (!in_dual && verdict.wrong >= fewest && verdict.wrong > ASTRAY) break;
        stalled = verdict.wrong < fewest || verdict.wrong == 0 ? 0 : stalled + 1;
        if (verdict.wrong > 0 && verdict.wrong < fewest) fewest = verdict.wrong;
        if (stalled < PATIENCE || !in_dual) continue;
        FOR_EACH_CONE (cone, newton->rows)
            if (cone->row != verdict.wrong_row) cone->held = cone->was_held;
    }
    newton->outcome->factorings += step.factorings;
    return verdict.error;
}

/// Returns the error at the last minimum, or infinity if it found none.
static double search_by_minima(Newton *newton, double tolerance, double stiffest)
{
    double error = INFINITY;
    for (int minima = 0; minima < MOST_MINIMA && error > tolerance && newton->work > 0;) {
        if (!measure(newton, respond, tolerance / 4)) {
            take_step(newton, respond);
            continue;
        }
        minima++;
        error = greater(newton->violation, accept(newton));
        newton->stiffness = lesser(10 * newton->stiffness, stiffest);
    }
    return error;
}

static double search(Newton *newton, double tolerance, bool guesses_only)
{
    const Solver *solver = newton->solver;
    double mass = 0, lightest = INFINITY, fastest = 1e-6;
    for (const SolverBody *body = solver->bodies.items + 1; body < solver->bodies.items + solver->bodies.count;
         body++) {
        mass += body->mass;
        lightest = lesser(lightest, body->mass);
        fastest = greater(fastest, dot6(body->free, body->free) / body->mass);
    }
    double noisy = lesser(1e10, 1e17 * tolerance / sqrt(fastest)) * lightest; // beyond this, rounding wins
    double stiffest = greater(WARY_STIFFNESS * mass, lesser(LAST_STIFFNESS * mass, noisy));
    newton->stiffness = newton->bold = lesser(BOLD_STIFFNESS * mass, stiffest);
    start_over(newton);
    double error = search_by_guessing(newton, tolerance, sqrt(fastest));
    if (error <= CLOSE_ENOUGH * tolerance) return error;
    if (guesses_only || !can_factor(newton)) return INFINITY;
    newton->stiffness = WARY_STIFFNESS * mass;
    start_over(newton);
    return search_by_minima(newton, tolerance, stiffest);
}

static bool is_two_sided(const Cone *cone)
{
    return cone->count == 1 && isinf(cone->low) && isinf(cone->high);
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
    double stiffness = newton->stiffness = newton->bold;
    newton->factored = false;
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
            if (cone->held) axes_of(newton, cone)->impulse -= stiffness * axes_of(newton, cone)->speed;
    }
}

static bool expand(Newton *newton, double fill)
{
    Solver *solver = newton->solver;
    int count = solver->bodies.count;
    newton->most_products = lesser(fill * count, newton->work / (8 * PRODUCT_COST));
    newton->products = newton->dual.factored = 0;
    bool may_be_dense = solver->constraints.count > SPARSE * count;
    if ((may_be_dense && !can_factor(newton)) || !cones_expand(solver) || !array_resize(&newton->vectors, 3 * count))
        return false;
    newton->y = newton->vectors.items;
    newton->gradient = newton->y + count;
    newton->step = newton->gradient + count;
    newton->factored = newton->solved = false;
    return solver->is_analysed = true;
}

void newton_solve(Solver *solver, Effort effort, Outcome *outcome)
{
    if (!solver->newton && !(solver->newton = calloc(1, sizeof(Newton)))) {
        solver->failed = true;
        return;
    }
    Newton *newton = solver->newton;
    double rows = 1;
    for (int i = 0; i < solver->constraints.count; i++) rows += solver->constraints.items[i].count;
    newton->solver = solver;
    newton->rows = &solver->cones;
    newton->outcome = outcome;
    newton->work = effort.direct * rows;
    if (!solver->is_analysed && !expand(newton, effort.fill)) return;
    double error = search(newton, effort.tolerance, effort.guesses_only);
    outcome->direct += effort.direct - newton->work / rows;
    newton->solved = error <= CLOSE_ENOUGH * effort.tolerance;
    if (isinf(error)) return;
    if (is_self_stressed(newton)) relieve(newton);
    cones_unload(solver);
    cones_apply(solver);
    outcome->residual = error;
    outcome->direct_solved = error <= CLOSE_ENOUGH * effort.tolerance;
}
