// Least squares, by MINPACK's Levenberg-Marquardt method.
#pragma once

#include "math/status.h"

#include <stdbool.h>

#define FIT_MAX_UNKNOWNS 12

typedef struct Fit {
    int unknowns, measurements;
    double values[FIT_MAX_UNKNOWNS]; ///< The first guess, and then the answer.
    double scales[FIT_MAX_UNKNOWNS]; ///< A typical size for each.
    bool (*residuals)(void *context, const double *values, double *out);
    void *context;

    double squares; ///< The sum of the squared residuals.
    /// Of the values, with the noise estimated from the residuals. Infinite on the diagonal if the data can't fix one.
    double covariance[FIT_MAX_UNKNOWNS][FIT_MAX_UNKNOWNS];
} Fit;

/// Needs more measurements than unknowns.
Status fit_solve(Fit *fit);
