// A logarithm and its inverse, read off the bits of a double. They are good to 6%, which is enough to choose a step,
// and they round alike everywhere.
#pragma once

#include <stdint.h>
#include <string.h>

/// About 2⁴⁰·log₂(value), for a value that is not negative.
static inline double rough_log(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (double)(int64_t)(bits >> 12) - 1023 * 0x1p40;
}

/// The logarithm must be that of a finite double.
static inline double rough_exp(double logarithm)
{
    uint64_t bits = (uint64_t)(int64_t)(logarithm + 1023 * 0x1p40) << 12;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
