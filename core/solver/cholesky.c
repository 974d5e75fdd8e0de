#include "solver/cholesky.h"

#include <string.h>

#define LITTLE_FILL 16 // block products for each body: no order would do much better

void cholesky_free(Cholesky *matrix)
{
    array_free(&matrix->starts);
    array_free(&matrix->columns);
    array_free(&matrix->line_of);
    array_free(&matrix->scratch);
    array_free(&matrix->vector);
    ordering_free(&matrix->ordering);
    array_free(&matrix->blocks);
}

/// Adds a column to the line being laid out, unless it has it.
static void add_column(Cholesky *matrix, int *marks, int line, int column)
{
    if (marks[column] == line) return;
    marks[column] = line;
    matrix->columns.items[matrix->columns.count++] = column;
}

// A line has its own neighbours, and those of each line whose elimination it is the first to feel.
static double lay_out(Cholesky *matrix, const Solver *solver, double most)
{
    int lines = matrix->lines = solver->bodies.count, count = solver->constraints.count;
    if (!array_resize(&matrix->starts, lines + 1) || !array_resize(&matrix->scratch, 4 * lines + count))
        return INFINITY;
    const int *line_of = matrix->line_of.items;
    int *starts = matrix->starts.items, *marks = memset(matrix->scratch.items, 0, 4 * (size_t)lines * sizeof(int));
    int *children = marks + lines, *siblings = children + lines, *firsts = siblings + lines, *nexts = firsts + lines;
    const Constraint *constraints = solver->constraints.items;
    for (int i = 0; i < count; i++) {
        const int *slots = constraints[i].slots;
        if (!slots[0] || !slots[1] || constraints[i].count == 0) continue;
        int *first = &firsts[line_of[slots[line_of[slots[1]] > line_of[slots[0]]]]];
        nexts[i] = *first;
        *first = i + 1;
    }
    double products = 0;
    starts[lines] = matrix->columns.count = 0;
    for (int line = lines - 1; line > 0; line--) {
        if (!array_reserve(&matrix->columns, matrix->columns.count + line)) return INFINITY;
        const int *columns = matrix->columns.items;
        add_column(matrix, marks, line, line);
        for (int i = firsts[line]; i; i = nexts[i - 1])
            add_column(matrix, marks, line,
                       line_of[constraints[i - 1].slots[0]] + line_of[constraints[i - 1].slots[1]] - line);
        for (int child = children[line]; child; child = siblings[child])
            for (int entry = starts[child + 1] + 1; entry < starts[child]; entry++)
                add_column(matrix, marks, line, columns[entry]);
        starts[line] = matrix->columns.count;
        int parent = 0, width = starts[line] - starts[line + 1];
        for (int entry = starts[line + 1] + 1; entry < starts[line]; entry++)
            parent = columns[entry] > parent ? columns[entry] : parent;
        siblings[line] = children[parent];
        children[parent] = line;
        products += (double)width * (width + 1) / 2 + 1;
        if (products > most) return INFINITY;
    }
    return array_resize(&matrix->blocks, matrix->columns.count) ? products : INFINITY;
}

double cholesky_analyse(Cholesky *matrix, const Solver *solver, double most, bool reorders)
{
    int count = solver->bodies.count;
    if (!array_resize(&matrix->line_of, count) || !array_resize(&matrix->vector, count)) return INFINITY;
    matrix->planar = solver->planar;
    for (int slot = 0; slot < count; slot++) matrix->line_of.items[slot] = slot;
    reorders &= count <= MOST_ORDERED && most > LITTLE_FILL * count;
    double products = lay_out(matrix, solver, reorders ? LITTLE_FILL * count : most);
    if (isfinite(products) || !reorders) return products;
    return ordering_find(&matrix->ordering, solver, most, matrix->line_of.items) ? lay_out(matrix, solver, most)
                                                                                 : INFINITY;
}

void cholesky_reset(Cholesky *matrix)
{
    memset(matrix->blocks.items, 0, (size_t)matrix->blocks.count * sizeof(Block));
    for (int line = 1; line < matrix->lines; line++)
        for (int i = 0; i < 6; i++) matrix->blocks.items[matrix->starts.items[line + 1]][i][i] = 1;
}

/// The block in that line and column, which is no later than the line.
static Block *entry_at(const Cholesky *matrix, int line, int column)
{
    int entry = matrix->starts.items[line + 1];
    while (matrix->columns.items[entry] != column) entry++;
    return &matrix->blocks.items[entry];
}

Coupling cholesky_coupling(const Cholesky *matrix, const int slots[2])
{
    int lines[] = {matrix->line_of.items[slots[0]], matrix->line_of.items[slots[1]]};
    Coupling coupling = {.later = lines[1] > lines[0]};
    for (int end = 0; end < 2; end++)
        if (lines[end]) coupling.own[end] = entry_at(matrix, lines[end], lines[end]);
    if (lines[!coupling.later]) coupling.shared = entry_at(matrix, lines[coupling.later], lines[!coupling.later]);
    return coupling;
}

void coupling_add(const Coupling *coupling, const Six g[2], double weight)
{
    for (int i = 0; i < 6; i++) {
        for (int end = 0; end < 2; end++)
            if (coupling->own[end]) add6((*coupling->own[end])[i], g[end], weight * g[end][i]);
        if (coupling->shared) add6((*coupling->shared)[i], g[!coupling->later], weight * g[coupling->later][i]);
    }
}

/// Leaves the factor in the lower triangle, with its diagonal inverted.
static void factor_diagonal(Block block)
{
    UNROLLED (int j = 0; j < 6; j++) {
        UNROLLED (int i = j; i < 6; i++) {
            double rest = block[i][j];
            UNROLLED (int k = 0; k < j; k++) rest -= block[i][k] * block[j][k];
            // No true pivot is below 1, so anything less is rounding.
            block[i][j] = i > j ? rest * block[j][j] : 1 / sqrt(greater(rest, greater(1, 1e-15 * block[j][j])));
        }
    }
}

/// block = factor⁻¹·block
static void divide(Block block, Block factor)
{
    UNROLLED (int i = 0; i < 6; i++) {
        UNROLLED (int k = 0; k < i; k++) add6(block[i], block[k], -factor[i][k]);
        UNROLLED (int j = 0; j < 6; j++) block[i][j] *= factor[i][i];
    }
}

/// out -= aᵀ·b
static void subtract_product(double (*restrict out)[6], double (*restrict a)[6], double (*restrict b)[6], bool planar)
{
    static const int in_plane[] = {0, 1, 5};
    if (planar) {
        UNROLLED (int i = 0; i < 3; i++)
            UNROLLED (int k = 0; k < 3; k++) add6(out[in_plane[i]], b[in_plane[k]], -a[in_plane[k]][in_plane[i]]);
        return;
    }
    for (int i = 0; i < 6; i++)
        UNROLLED (int k = 0; k < 6; k++) add6(out[i], b[k], -a[k][i]);
}

void cholesky_factor(Cholesky *matrix)
{
    const int *starts = matrix->starts.items, *columns = matrix->columns.items;
    int *places = matrix->scratch.items;
    Block *blocks = matrix->blocks.items;
    for (int line = matrix->lines - 1; line > 0; line--) {
        int diagonal = starts[line + 1];
        factor_diagonal(blocks[diagonal]);
        for (int entry = diagonal + 1; entry < starts[line]; entry++) divide(blocks[entry], blocks[diagonal]);
        for (int entry = diagonal + 1; entry < starts[line]; entry++) {
            int other = columns[entry];
            for (int place = starts[other + 1]; place < starts[other]; place++) places[columns[place]] = place;
            for (int second = diagonal + 1; second < starts[line]; second++)
                if (columns[second] <= other)
                    subtract_product(blocks[places[columns[second]]], blocks[entry], blocks[second], matrix->planar);
        }
    }
}

static void solve_lines(const Cholesky *matrix, Six *x)
{
    const int *starts = matrix->starts.items, *columns = matrix->columns.items;
    Block *blocks = matrix->blocks.items;
    for (int line = matrix->lines - 1; line > 0; line--) {
        double(*factor)[6] = blocks[starts[line + 1]], *own = x[line];
        UNROLLED (int i = 0; i < 6; i++) {
            UNROLLED (int k = 0; k < i; k++) own[i] -= factor[i][k] * own[k];
            own[i] *= factor[i][i];
        }
        for (int entry = starts[line + 1] + 1; entry < starts[line]; entry++)
            UNROLLED (int i = 0; i < 6; i++) add6(x[columns[entry]], blocks[entry][i], -own[i]);
    }
    for (int line = 1; line < matrix->lines; line++) {
        double(*factor)[6] = blocks[starts[line + 1]], *own = x[line];
        for (int entry = starts[line + 1] + 1; entry < starts[line]; entry++)
            UNROLLED (int i = 0; i < 6; i++) own[i] -= dot6(blocks[entry][i], x[columns[entry]]);
        UNROLLED (int i = 5; i >= 0; i--) {
            UNROLLED (int k = i + 1; k < 6; k++) own[i] -= factor[k][i] * own[k];
            own[i] *= factor[i][i];
        }
    }
}

void cholesky_solve(const Cholesky *matrix, Six *x)
{
    Six *by_line = matrix->vector.items;
    for (int slot = 1; slot < matrix->lines; slot++) memcpy(by_line[matrix->line_of.items[slot]], x[slot], sizeof *x);
    solve_lines(matrix, by_line);
    for (int slot = 1; slot < matrix->lines; slot++) memcpy(x[slot], by_line[matrix->line_of.items[slot]], sizeof *x);
}
