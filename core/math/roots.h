// Roots and minima of functions of one variable.
#pragma once

#include <math.h>

#define POLY_MAX_DEGREE 16

typedef double (*Function)(void *context, double x);

/// A point of a function's graph.
typedef struct Sample {
    double x, value;
} Sample;

/// c[0] + c[1]·x + ... + c[degree]·x^degree
double poly_value(const double *c, int degree, double x);

/// Every x in (0, end] where the polynomial changes sign or reaches zero, in order. Returns how many.
/// Each is bracketed between roots of the derivative, so none is stepped over. `end` may be infinite.
int poly_roots(const double *c, int degree, double end, double *roots);

/// When value + rate·x + ½·curve·x² first goes below zero, given value >= 0; infinity if it never does.
static inline double first_descent(double value, double rate, double curve)
{
    double discriminant = rate * rate - 2 * curve * value;
    if (rate < 0) return discriminant >= 0 ? 2 * value / (sqrt(discriminant) - rate) : INFINITY;
    return curve < 0 ? (rate + sqrt(discriminant)) / -curve : INFINITY;
}

/// A root between two samples of opposite sign, to the last bit or until |f| <= tolerance.
double find_root(Function f, void *context, Sample a, Sample b, double tolerance);

/// The minimum between `low` and `high`, given an `inner` sample below both. Stops early at a value under `enough`.
Sample find_minimum(Function f, void *context, double low, Sample inner, double high, double enough);
