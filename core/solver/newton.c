// The augmented Lagrangian method. With the impulses so far, λ₀, a row's impulse at velocities y is taken to be
// λ(y) = limit(λ₀ - k·(speed + offset)) for a large k. Balance, y - free - Σ g·λ(y) = 0, is then the minimum of a
// convex function, which Newton's method with a line search finds whatever the masses are; λ(y) becomes the next λ₀.
// Friction limits are held through each minimum, so every one of them takes energy out.
#include "solver/newton.h"

#include <string.h>

#define WORK_ALLOWED 1.5e7 // multiplications in factoring, for one solve
#define MOST_STEPS 120
#define FIRST_STIFFNESS 0.02 // k, in units of the total mass
#define LAST_STIFFNESS 1e6

typedef struct Newton {
    Solver *solver;
    int size; ///< Six unknowns for each slot, slot 0 included.
    double stiffness;
    double *y, *gradient, *step;
    double *speeds, *slopes; ///< For each row: speed + offset, and its change along `step`.
    double *matrix;          ///< The lower triangle, each line from its first entry that can be nonzero.
    int *first, *line;       ///< For each line: that column, and where column 0 would be in `matrix`.
    int entries;
} Newton;

/// A block's impulse, and the matrix firmness·(1 - way·wayᵀ) by which it falls as its speeds rise.
typedef struct Response {
    double impulse[3], way[3], firmness;
} Response;

static Response respond(const Newton *newton, const Block *block, double along)
{
    Response response = {.firmness = newton->stiffness};
    if (block->mass == 0) return (Response){0};
    double size = 0;
    for (int i = 0, row = block->row; i < block->count; i++, row++) {
        response.impulse[i] = newton->solver->rows.items[row].impulse -
                              newton->stiffness * (newton->speeds[row] + along * newton->slopes[row]);
        size += square(response.impulse[i]);
    }
    if (block->normal < 0) {
        if (response.impulse[0] <= block->low || response.impulse[0] >= block->high) response.firmness = 0;
        response.impulse[0] = clamp(response.impulse[0], block->low, block->high);
    } else if (size >= square(block->high)) {
        if (block->high == 0) return (Response){0};
        size = sqrt(size);
        response.firmness *= block->high / size;
        for (int i = 0; i < block->count; i++) {
            response.way[i] = response.impulse[i] / size;
            response.impulse[i] = response.way[i] * block->high;
        }
    }
    return response;
}

static double *of_slot(double *vector, int slot)
{
    return vector + 6 * (ptrdiff_t)slot;
}

static double along_row(const Block *block, const Row *row, double *vector)
{
    return dot6(row->g[0], of_slot(vector, block->slots[0])) + dot6(row->g[1], of_slot(vector, block->slots[1]));
}

#define FOR_EACH_BLOCK(block, solver)                                                                                  \
    for (Block *block = (solver)->blocks.items; block < (solver)->blocks.items + (solver)->blocks.count; block++)

/// Lays out the matrix. Returns the cost of factoring it, or infinity if that is too much.
static double prepare(Newton *newton)
{
    Solver *solver = newton->solver;
    int size = newton->size, rows = solver->rows.count;
    if (!array_reserve(&solver->indices, 2 * size)) return INFINITY;
    int *first = newton->first = solver->indices.items;
    newton->line = first + size;
    for (int i = 0; i < size; i++) first[i] = i / 6 * 6;
    FOR_EACH_BLOCK (block, solver) {
        int swap = block->slots[0] > block->slots[1], low = 6 * block->slots[swap], high = 6 * block->slots[!swap];
        for (int i = high; low > 0 && i < high + 6 && low < first[i]; i++) first[i] = low;
    }
    double cost = 150.0 * rows;
    for (int i = 0; i < size; i++) cost += square(i - first[i] + 1) / 2;
    if (cost > WORK_ALLOWED / 4) return INFINITY;
    for (int i = 0; i < size; i++) {
        newton->line[i] = newton->entries - first[i];
        newton->entries += i - first[i] + 1;
    }
    if (!array_reserve(&solver->numbers, 3 * size + 2 * rows + newton->entries)) return INFINITY;
    newton->y = solver->numbers.items;
    newton->gradient = newton->y + size;
    newton->step = newton->gradient + size;
    newton->speeds = newton->step + size;
    newton->slopes = newton->speeds + rows;
    newton->matrix = newton->slopes + rows;
    memset(newton->slopes, 0, (size_t)rows * sizeof(double));
    return cost;
}

/// Sets the speeds and the gradient. True if every body is in balance, to the tolerance or to rounding.
static bool measure(Newton *newton, double tolerance)
{
    Solver *solver = newton->solver;
    double fastest = 0, violation = 0;
    for (int i = 0; i < newton->size; i++) newton->gradient[i] = newton->y[i] - solver->slots.items[i / 6].free[i % 6];
    for (int s = 1; s < solver->slots.count; s++)
        fastest = greater(fastest, dot6(of_slot(newton->y, s), of_slot(newton->y, s)) / solver->slots.items[s].mass);
    FOR_EACH_BLOCK (block, solver) {
        const Row *rows = solver->rows.items + block->row;
        for (int i = 0; i < block->count; i++)
            newton->speeds[block->row + i] = rows[i].base + rows[i].offset + along_row(block, &rows[i], newton->y);
        Response response = respond(newton, block, 0);
        for (int i = 0; i < block->count; i++) {
            for (int end = 0; end < 2; end++)
                add6(of_slot(newton->gradient, block->slots[end]), rows[i].g[end], -response.impulse[i]);
            violation = greater(violation, fabs(response.impulse[i] - rows[i].impulse) / newton->stiffness);
        }
    }
    tolerance = greater(tolerance, violation / 2); // no use balancing finely while the constraints are far off
    for (int s = 1; s < solver->slots.count; s++) {
        double mass = solver->slots.items[s].mass, *gradient = of_slot(newton->gradient, s);
        if (!(sqrt(dot6(gradient, gradient) / mass) <= tolerance + 3e-14 * sqrt(fastest) * newton->stiffness / mass))
            return false;
    }
    return true;
}

/// matrix += weight · g·gᵀ
static void add_outer(Newton *newton, const Block *block, const double g[2][6], double weight)
{
    for (int p = 0; p < 2; p++) {
        for (int q = 0; q < 2; q++) {
            int line = 6 * block->slots[p], column = 6 * block->slots[q];
            for (int i = 0; i < 6 && column > 0 && column <= line; i++) {
                double *entries = newton->matrix + (newton->line[line + i] + column), factor = weight * g[p][i];
                for (int j = 0; j < (p == q ? i + 1 : 6); j++) entries[j] += factor * g[q][j];
            }
        }
    }
}

static void assemble(Newton *newton)
{
    memset(newton->matrix, 0, (size_t)newton->entries * sizeof(double));
    for (int i = 0; i < newton->size; i++) newton->matrix[newton->line[i] + i] = 1;
    FOR_EACH_BLOCK (block, newton->solver) {
        Response response = respond(newton, block, 0);
        if (response.firmness == 0) continue;
        const Row *rows = newton->solver->rows.items + block->row;
        Row sliding = {0};
        for (int i = 0; i < block->count; i++) {
            add_outer(newton, block, rows[i].g, response.firmness);
            for (int end = 0; end < 2; end++) add6(sliding.g[end], rows[i].g[end], response.way[i]);
        }
        if (response.firmness < newton->stiffness)
            add_outer(newton, block, ((const Row *)&sliding)->g, -response.firmness);
    }
}

static double dot(const double *a, const double *b, int count)
{
    double sums[4] = {0};
    int i = 0;
    for (; i + 4 <= count; i += 4)
        for (int k = 0; k < 4; k++) sums[k] += a[i + k] * b[i + k];
    for (; i < count; i++) sums[0] += a[i] * b[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/// step = -matrix⁻¹·gradient, by Cholesky's method in place. The diagonal is stored inverted.
static void find_step(Newton *newton)
{
    double *m = newton->matrix, *step = newton->step;
    const int *first = newton->first, *line = newton->line;
    for (int i = 0; i < newton->size; i++) {
        for (int j = first[i]; j <= i; j++) {
            int from = first[i] > first[j] ? first[i] : first[j];
            double rest = m[line[i] + j] - dot(m + (line[i] + from), m + (line[j] + from), j - from);
            // No true pivot is below 1, so anything less is rounding.
            m[line[i] + j] =
                j < i ? rest * m[line[j] + j] : 1 / sqrt(greater(rest, greater(1, 1e-15 * m[line[i] + i])));
        }
        step[i] =
            (-newton->gradient[i] - dot(m + (line[i] + first[i]), step + first[i], i - first[i])) * m[line[i] + i];
    }
    for (int i = newton->size - 1; i >= 0; i--) {
        step[i] *= m[line[i] + i];
        for (int j = first[i]; j < i; j++) step[j] -= m[line[i] + j] * step[i];
    }
}

/// Moves to the lowest point along the step, where the slope, which only rises, is zero.
static void take_step(Newton *newton)
{
    Solver *solver = newton->solver;
    double length = dot(newton->step, newton->step, newton->size),
           start = dot(newton->gradient, newton->step, newton->size), inertia = 0;
    for (int i = 0; i < newton->size; i++)
        inertia += (newton->y[i] - solver->slots.items[i / 6].free[i % 6]) * newton->step[i];
    FOR_EACH_BLOCK (block, solver)
        for (int row = block->row; row < block->row + block->count; row++)
            newton->slopes[row] = along_row(block, &solver->rows.items[row], newton->step);

    double low = 0, high = INFINITY, along = 1;
    for (int i = 0; i < 40; i++) {
        double slope = inertia + along * length, curve = length;
        FOR_EACH_BLOCK (block, solver) {
            Response response = respond(newton, block, along);
            double sliding = 0;
            for (int k = 0; k < block->count; k++) {
                double change = newton->slopes[block->row + k];
                slope -= response.impulse[k] * change;
                curve += response.firmness * square(change);
                sliding += response.way[k] * change;
            }
            curve -= response.firmness * square(sliding);
        }
        if (!(fabs(slope) > 0.01 * fabs(start))) break;
        *(slope < 0 ? &low : &high) = along;
        along -= slope / curve;
        if (!(along > low && along < high)) along = isinf(high) ? 2 * low : (low + high) / 2;
    }
    for (int i = 0; i < newton->size; i++) newton->y[i] += along * newton->step[i];
}

/// Takes the balanced state as the solver's. True if the constraints and the friction limits have both settled.
static bool accept(Newton *newton, double tolerance)
{
    Solver *solver = newton->solver;
    bool settled = true;
    for (int s = 1; s < solver->slots.count; s++)
        memcpy(solver->slots.items[s].y, of_slot(newton->y, s), sizeof(double[6]));
    FOR_EACH_BLOCK (block, solver) {
        Response response = respond(newton, block, 0);
        Row *rows = solver->rows.items + block->row;
        double size = 0;
        for (int i = 0; i < block->count; i++) {
            settled &= fabs(response.impulse[i] - rows[i].impulse) <= newton->stiffness * tolerance / 4;
            rows[i].impulse = response.impulse[i];
            size += square(rows[i].impulse);
        }
        if (block->normal < 0) continue;
        double radius = block->coefficient * solver->rows.items[block->normal].impulse;
        if (response.firmness < newton->stiffness || size > square(radius))
            settled &= fabs(radius - block->high) <= 1e-9 * radius + block->mass * tolerance;
        block->high = radius;
    }
    return settled;
}

bool newton_solve(Solver *solver, double tolerance)
{
    Newton newton = {.solver = solver, .size = 6 * solver->slots.count};
    double cost = prepare(&newton), mass = 0, lightest = INFINITY, fastest = 1e-3;
    if (isinf(cost)) return false;
    for (int s = 0; s < solver->slots.count; s++) {
        memcpy(of_slot(newton.y, s), solver->slots.items[s].y, sizeof(double[6]));
        mass += solver->slots.items[s].mass;
        if (s == 0) continue;
        lightest = lesser(lightest, solver->slots.items[s].mass);
        fastest = greater(fastest, sqrt(dot6(solver->slots.items[s].free, solver->slots.items[s].free) /
                                        solver->slots.items[s].mass));
    }
    FOR_EACH_BLOCK (block, solver)
        if (block->normal >= 0) block->high = block->coefficient * solver->rows.items[block->normal].impulse;

    newton.stiffness = FIRST_STIFFNESS * mass;
    double stiffest =
        greater(newton.stiffness, lesser(LAST_STIFFNESS * mass, lesser(1e10, 1e17 * tolerance / fastest) *
                                                                    lightest)); // beyond that, rounding wins
    int minima = 0;
    for (int steps = (int)lesser(MOST_STEPS, WORK_ALLOWED / cost); steps > 0 && minima < 24;) {
        if (measure(&newton, tolerance / 4)) {
            minima++;
            if (accept(&newton, tolerance)) break;
            newton.stiffness = lesser(10 * newton.stiffness, stiffest);
        } else {
            assemble(&newton);
            find_step(&newton);
            take_step(&newton);
            steps--;
        }
    }
    return minima > 0;
}
