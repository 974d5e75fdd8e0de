// The sparse factorings, against Gaussian elimination of the whole matrix.
#include "check.h"

#include "solver/cholesky.h"
#include "solver/envelope.h"

enum { BODIES = 12, SIZE = 6 * BODIES };

/// Replaces `x` by matrix⁻¹·x, and spoils the matrix.
static void solve_dense(double matrix[SIZE][SIZE], double x[SIZE])
{
    for (int pivot = 0; pivot < SIZE; pivot++) {
        for (int i = 0; i < SIZE; i++) {
            double share = i == pivot ? 0 : matrix[i][pivot] / matrix[pivot][pivot];
            for (int j = 0; j < SIZE; j++) matrix[i][j] -= share * matrix[pivot][j];
            x[i] -= share * x[pivot];
        }
    }
    for (int i = 0; i < SIZE; i++) x[i] /= matrix[i][i];
}

/// Adds g·gᵀ, for a random g on the two bodies, to both matrices.
static void add_row(Cholesky *sparse, double dense[SIZE][SIZE], const int slots[2])
{
    double g[2][6];
    for (int k = 0; k < 12; k++) g[k / 6][k % 6] = uniform(-10, 10);
    Coupling coupling = cholesky_coupling(sparse, slots);
    coupling_add(&coupling, (const Six *)g, 1);
    for (int a = 0; a < 2; a++) {
        for (int b = 0; b < 2; b++) {
            for (int k = 0; k < 36 && slots[a] && slots[b]; k++) {
                int i = k / 6, j = k % 6;
                dense[6 * (slots[a] - 1) + i][6 * (slots[b] - 1) + j] += g[a][i] * g[b][j];
            }
        }
    }
}

TEST(cholesky_agrees_with_a_dense_solve_however_it_fills_in)
{
    for (int count = 1; count <= 80; count++) {
        srand48(count);
        Solver solver = {0};
        Cholesky sparse = {0};
        assert_true(solver_begin(&solver, BODIES, count));
        for (int i = 0; i < count; i++) {
            int a = (int)(lrand48() % (BODIES + 1)), b = (a + 1 + (int)(lrand48() % BODIES)) % (BODIES + 1);
            solver.constraints.items[i] = (Constraint){{a, b}, .count = 1};
        }
        assert_true(isinf(cholesky_analyse(&sparse, &solver, 1, false)));
        assert_true(isfinite(cholesky_analyse(&sparse, &solver, INFINITY, count % 2)));
        cholesky_reset(&sparse);
        double dense[SIZE][SIZE] = {{0}}, want[SIZE], got[BODIES + 1][6] = {{0}};
        for (int i = 0; i < SIZE; i++) dense[i][i] = 1, want[i] = got[1 + i / 6][i % 6] = uniform(-1, 1);
        for (int i = 0; i < count; i++) add_row(&sparse, dense, solver.constraints.items[i].slots);
        cholesky_factor(&sparse);
        cholesky_solve(&sparse, got);
        solve_dense(dense, want);
        for (int i = 0; i < SIZE; i++) assert_near(got[1 + i / 6][i % 6], want[i], 1e-11);
        cholesky_free(&sparse);
        solver_free(&solver);
    }
}

// Nested dissection takes about 10·k³ products for a grid of k by k (George), and going by rows k⁴/2.
TEST(reordering_a_grid_fills_in_no_more_than_nested_dissection)
{
    enum { SIDE = 40 };
    Solver solver = {0};
    Cholesky sparse = {0};
    assert_true(solver_begin(&solver, SIDE * SIDE, 0));
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (i % SIDE > 0) assert_true(array_push(&solver.constraints, ((Constraint){{i, i + 1}, .count = 1})));
        if (i >= SIDE) assert_true(array_push(&solver.constraints, ((Constraint){{i + 1 - SIDE, i + 1}, .count = 1})));
    }
    assert_true(cholesky_analyse(&sparse, &solver, INFINITY, true) < 10 * SIDE * SIDE * SIDE);
    cholesky_free(&sparse);
    solver_free(&solver);
}

TEST(an_envelope_that_is_not_symmetric_agrees_with_a_dense_solve)
{
    for (long seed = 1; seed <= 20; seed++) {
        srand48(seed);
        Envelope sparse = {0};
        double dense[SIZE][SIZE] = {{0}}, want[SIZE], got[SIZE];
        assert_true(array_resize(&sparse.lines, SIZE));
        for (int i = 0; i < SIZE; i++) {
            int first = (int)(lrand48() % (i + 1));
            sparse.lines.items[i] = (EnvelopeLine){first, sparse.entries.count - first};
            for (int j = first; j < i; j++) {
                dense[i][j] = uniform(-1, 1), dense[j][i] = uniform(-1, 1);
                assert_true(array_push(&sparse.entries, ((Mirrored){dense[i][j], dense[j][i]})));
            }
            dense[i][i] = uniform(20, 30);
            want[i] = got[i] = uniform(-1, 1);
            assert_true(envelope_factor_line(&sparse, i, dense[i][i], 0));
        }
        envelope_solve(&sparse, got);
        solve_dense(dense, want);
        for (int i = 0; i < SIZE; i++) assert_near(got[i], want[i], 1e-13);
        array_free(&sparse.lines);
        array_free(&sparse.entries);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cholesky_agrees_with_a_dense_solve_however_it_fills_in),
        cmocka_unit_test(reordering_a_grid_fills_in_no_more_than_nested_dissection),
        cmocka_unit_test(an_envelope_that_is_not_symmetric_agrees_with_a_dense_solve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
