// Gaussian elimination, without pivoting, for a matrix whose entries lie near its diagonal.
//
// Line i is row i to the left of the diagonal together with column i above it, kept from its first entry on. Nothing
// fills in before that entry, and a line's factors depend only on earlier lines, so those can be kept when it changes.
#pragma once

#include "math/array.h"

#include <stdbool.h>

/// The entries in row i, column j and in row j, column i.
typedef double Mirrored __attribute__((vector_size(16), aligned(8)));

typedef struct EnvelopeLine {
    int first;  ///< Its first column.
    int origin; ///< Column j is entry origin + j.
    double per_pivot;
} EnvelopeLine;

typedef struct Envelope {
    ARRAY(EnvelopeLine) lines;
    ARRAY(Mirrored) entries;
} Envelope;

/// Factors line i, whose entries are filled in, after those before it. False if its pivot is not above `least`.
static inline bool envelope_factor_line(Envelope *matrix, int i, double diagonal, double least)
{
    EnvelopeLine *lines = matrix->lines.items;
    Mirrored *entries = matrix->entries.items;
    int first = lines[i].first, own = lines[i].origin;
    for (int j = first + 1; j < i; j++) {
        Mirrored rest = entries[own + j];
        for (int k = first > lines[j].first ? first : lines[j].first; k < j; k++)
            rest -= entries[own + k] * entries[lines[j].origin + k];
        entries[own + j] = rest;
    }
    for (int j = first; j < i; j++) { // the factors are kept the other way round, as later lines need them
        Mirrored entry = entries[own + j], factors = (Mirrored){entry[1], entry[0]} * lines[j].per_pivot;
        diagonal -= entry[0] * factors[0];
        entries[own + j] = factors;
    }
    lines[i].per_pivot = 1 / diagonal;
    return diagonal > least;
}

/// Replaces `x` by matrix⁻¹·x.
static inline void envelope_solve(const Envelope *matrix, double *x)
{
    const EnvelopeLine *lines = matrix->lines.items;
    const Mirrored *entries = matrix->entries.items;
    for (int i = 0; i < matrix->lines.count; i++) {
        double rest = x[i];
        for (int j = lines[i].first; j < i; j++) rest -= entries[lines[i].origin + j][1] * x[j];
        x[i] = rest;
    }
    for (int i = 0; i < matrix->lines.count; i++) x[i] *= lines[i].per_pivot;
    for (int i = matrix->lines.count - 1; i > 0; i--) {
        double own = x[i];
        for (int j = i - 1; j >= lines[i].first; j--) x[j] -= entries[lines[i].origin + j][0] * own;
    }
}
