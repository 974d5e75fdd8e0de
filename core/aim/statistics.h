// What a column of results comes to.
#pragma once

#include <stdint.h>

/// With no values, all but the count are NaN.
typedef struct Summary {
    int64_t count; ///< Of the values that are not NaN; the others are left out.
    double min, max, mean;
    double sd; ///< The sample's standard deviation; 0 for one value.
} Summary;

Summary summarise(const double *values, int64_t count);

/// The value `share` of the way from the least to the greatest, between the two nearest. NaNs are left out, and the
/// rest reordered. NaN if there are none.
double quantile(double *values, int64_t count, double share);
