// The values that a key takes through a sweep. Each depends on its row alone, so any thread gets the same.
#pragma once

#include <stdint.h>

typedef enum SpreadKind { SPREAD_SPAN, SPREAD_NORMAL, SPREAD_UNIFORM } SpreadKind;

typedef struct Spread {
    SpreadKind kind;
    double a, b;     ///< First and last; mean and standard deviation; or low and high.
    int64_t count;   ///< A span's values.
    int64_t stride;  ///< Rows between one of a span's values and the next.
    double min, max; ///< A normal draw outside these is drawn again.
    uint64_t stream;
} Spread;

/// A stream of random numbers that belongs to this seed and this key.
uint64_t spread_stream(int seed, const char *key);

double spread_value(const Spread *spread, int64_t row);
