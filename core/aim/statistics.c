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

/// Hoare's selection: puts the value of that rank in its place, with none greater before it and none less after.
static void select_rank(double *values, int64_t count, int64_t rank)
{
    for (int64_t low = 0, high = count - 1; low < high;) {
        double pivot = values[rank];
        int64_t i = low, j = high;
        while (i <= j) {
            while (values[i] < pivot) i++;
            while (values[j] > pivot) j--;
            if (i > j) break;
            double kept = values[i];
            values[i++] = values[j];
            values[j--] = kept;
        }
        if (j < rank) low = i;
        if (rank < i) high = j;
    }
}

double quantile(double *values, int64_t count, double share)
{
    int64_t kept = 0;
    for (int64_t i = 0; i < count; i++)
        if (!isnan(values[i])) values[kept++] = values[i];
    if (kept == 0) return NAN;
    double place = share * (double)(kept - 1), next = INFINITY;
    int64_t rank = (int64_t)place;
    select_rank(values, kept, rank);
    for (int64_t i = rank + 1; i < kept; i++) next = lesser(next, values[i]);
    return place > (double)rank ? values[rank] + (next - values[rank]) * (place - (double)rank) : values[rank];
}
