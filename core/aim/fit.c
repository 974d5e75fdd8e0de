#include "aim/fit.h"

#include <cminpack.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Work {
    Fit *fit;
    double *spare;
} Work;

/// Central differences, with steps set by the scales: MINPACK's own fail for a value that is nearly zero.
static int evaluate(void *context, int m, int n, const double *x, double *residuals, double *jacobian, int stride,
                    int wanted)
{
    const Work *work = context;
    const Fit *fit = work->fit;
    if (wanted == 1) return fit->residuals(fit->context, x, residuals) ? 0 : -1;
    for (int j = 0; j < n; j++) {
        double moved[FIT_MAX_UNKNOWNS], step = 1e-5 * (fit->scales[j] + fabs(x[j])),
                                        *column = jacobian + (size_t)j * (size_t)stride;
        memcpy(moved, x, (size_t)n * sizeof *x);
        moved[j] = x[j] + step;
        if (!fit->residuals(fit->context, moved, column)) return -1;
        moved[j] = x[j] - step;
        if (!fit->residuals(fit->context, moved, work->spare)) return -1;
        for (int i = 0; i < m; i++) column[i] = (column[i] - work->spare[i]) / (2 * step);
    }
    return 0;
}

Status fit_solve(Fit *fit)
{
    int m = fit->measurements, n = fit->unknowns, order[FIT_MAX_UNKNOWNS], scratch_size = 5 * n + m;
    size_t rows = (size_t)m;
    double *residuals = malloc((rows * (size_t)(n + 2) + (size_t)scratch_size) * sizeof(double));
    if (!residuals) return STATUS_NO_MEMORY;
    Work work = {fit, residuals + rows};
    double *jacobian = work.spare + rows, *scratch = jacobian + rows * (size_t)n;
    int outcome =
        n > 0 ? lmder1(evaluate, &work, m, n, fit->values, residuals, jacobian, m, 1e-13, order, scratch, scratch_size)
              : evaluate(&work, m, n, fit->values, residuals, jacobian, m, 1);
    if (outcome >= 0) {
        fit->squares = pow(enorm(m, residuals), 2);
        if (n > 0) covar(n, jacobian, m, order, 1e-11, scratch);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++)
                fit->covariance[i][j] = jacobian[(size_t)j * rows + (size_t)i] * fit->squares / (m - n);
            if (jacobian[(size_t)i * (rows + 1)] == 0) fit->covariance[i][i] = INFINITY;
        }
    }
    free(residuals);
    return outcome >= 0 ? STATUS_OK : STATUS_CALLBACK_FAILED;
}
