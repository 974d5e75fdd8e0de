#include "aim/statistics.h"

#include "math/vec3.h"

/// Welford's method, which keeps its precision when the spread is small beside the mean.
Summary summarise(const double *values, int64_t count)
{
    Summary sum = {.min = INFINITY, .max = -INFINITY};
    double squares = 0;
    for (int64_t i = 0; i < count; i++) {
        double value = values[i], off = value - sum.mean;
        if (isnan(value)) continue;
        sum.min = lesser(sum.min, value);
        sum.max = greater(sum.max, value);
        sum.mean += off / (double)++sum.count;
        squares += off * (value - sum.mean);
    }
    if (sum.count == 0) return (Summary){0, NAN, NAN, NAN, NAN};
    sum.sd = sqrt(squares / greater((double)sum.count - 1, 1));
    return sum;
}
