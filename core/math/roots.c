#include "math/roots.h"

#include "math/vec3.h"

#include <float.h>

double poly_value(const double *c, int degree, double x)
{
    double value = c[degree];
    for (int k = degree - 1; k >= 0; k--) value = value * x + c[k];
    return value;
}

typedef struct Poly {
    const double *c;
    int degree;
} Poly;

static double poly_function(void *context, double x)
{
    const Poly *poly = context;
    return poly_value(poly->c, poly->degree, x);
}

static int quadratic_roots(const double *c, int degree, double end, double *roots)
{
    double first = -c[0] / c[1], second = NAN;
    if (degree == 2) {
        double q = -(c[1] + copysign(sqrt(c[1] * c[1] - 4 * c[2] * c[0]), c[1])) / 2;
        first = fmin(q / c[2], c[0] / q);
        second = fmax(q / c[2], c[0] / q);
    }
    int count = 0;
    if (first > 0 && first <= end) roots[count++] = first;
    if (second > first && second > 0 && second <= end) roots[count++] = second;
    return count;
}

int poly_roots(const double *c, int degree, double end, double *roots)
{
    while (degree > 0 && c[degree] == 0) degree--;
    if (degree <= 0) return 0;
    if (degree <= 2) return quadratic_roots(c, degree, end, roots);

    if (isinf(end)) { // Cauchy's bound
        end = 1;
        for (int k = 0; k < degree; k++) end = greater(end, 1 + fabs(c[k] / c[degree]));
    }
    double reach = 0, slope[POLY_MAX_DEGREE];
    for (int k = degree; k >= 1; k--) {
        reach = (reach + fabs(c[k])) * end;
        slope[k - 1] = k * c[k];
    }
    if (fabs(c[0]) > reach) return 0;

    double turns[POLY_MAX_DEGREE];
    int turn_count = poly_roots(slope, degree - 1, end, turns), count = 0;
    Poly poly = {c, degree};
    Sample last = {0, c[0]};
    for (int i = 0; i <= turn_count; i++) {
        double x = i < turn_count ? turns[i] : end;
        Sample next = {x, poly_value(c, degree, x)};
        if ((last.value > 0 && next.value <= 0) || (last.value < 0 && next.value >= 0))
            roots[count++] = find_root(poly_function, &poly, last, next, 0);
        last = next;
    }
    return count;
}

// False position with the Anderson-Björck weight; a bisection whenever three tries fail to halve the bracket.
double find_root(Function f, void *context, Sample a, Sample b, double tolerance)
{
    double weighted = a.value, width = INFINITY;
    for (int i = 0; i < 300 && fabs(a.value) > tolerance && fabs(b.value) > tolerance; i++) {
        double low = lesser(a.x, b.x), high = greater(a.x, b.x), grain = DBL_EPSILON * greater(fabs(low), fabs(high));
        if (high - low <= 2 * grain) break;
        double x = clamp(b.x - b.value * (b.x - a.x) / (b.value - weighted), low + grain, high - grain);
        if (i % 4 == 3) {
            if (high - low > width / 2) x = low + (high - low) / 2;
            width = high - low;
        }
        Sample next = {x, f(context, x)};
        if (isnan(next.value)) break;
        if ((next.value > 0) != (b.value > 0)) {
            a = b;
            weighted = b.value;
        } else {
            double weight = 1 - next.value / b.value;
            weighted *= weight > 0 ? weight : 0.5;
        }
        b = next;
    }
    return fabs(a.value) < fabs(b.value) ? a.x : b.x;
}

// Golden section: slower than fitting parabolas, but as good at a kink as at a smooth minimum.
Sample find_minimum(Function f, void *context, double low, Sample inner, double high, double enough)
{
    const double golden = 0.3819660112501051;
    for (int i = 0; i < 80 && inner.value >= enough && high - low > 1e-13 * fabs(inner.x); i++) {
        bool right = high - inner.x > inner.x - low;
        double x = inner.x + golden * ((right ? high : low) - inner.x);
        Sample next = {x, f(context, x)};
        if (next.value < inner.value) {
            *(right ? &low : &high) = inner.x;
            inner = next;
        } else {
            *(right ? &high : &low) = x;
        }
    }
    return inner;
}
