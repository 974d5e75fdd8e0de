// The masses of patch.h, for a patch in each lane. Include lanes.h or float_lanes.h first.
#pragma once

#include "math/vecs.h"
#include "solver/patch.h"
#include "solver/solver.h"

/// A pack's rows. Lanes that have fewer are filled with zeros. Sizes and places are in vectors.
typedef struct Patch {
    Lanes *rows;
    int count;
    ptrdiff_t row_size;
    ptrdiff_t couplings; ///< Where a row has, for each row, what it takes on of that one's first round.
} Patch;

#define FOR_EACH_ROW(k, row, patch)                                                                                    \
    for (Lanes *row = (patch).rows, *row##_once = row; row##_once; row##_once = NULL)                                  \
        for (int k = 0; k < (patch).count; k++, row += (patch).row_size)

/// The speed along one axis for a unit impulse along another.
INLINE Lanes coupling(const Lanes *a, const Lanes *b, Lanes mobility)
{
    return dots(vecs_at(a), vecs_at(b)) * mobility + dots(vecs_at(a + AXIS_TURN), vecs_at(b + AXIS_TURN)) +
           dots(vecs_at(a + AXIS_TURN + 3), vecs_at(b + AXIS_TURN + 3));
}

/// Sets each row's give, which is the inverse of its mass (Gershgorin's bound), and its couplings times that.
INLINE void couple_rows(Patch patch, Lanes mobility, Lanes gives[CONSTRAINT_ROWS])
{
    FOR_EACH_ROW (i, row, patch) {
        gives[i] = all(0);
        Lanes *other = patch.rows;
        for (int j = 0; j < i; j++, other += patch.row_size) {
            Lanes term = row[patch.couplings + j] = other[patch.couplings + i] = -coupling(row, other, mobility);
            gives[i] += size(term), gives[j] += size(term);
        }
    }
    FOR_EACH_ROW (i, row, patch) {
        if (patch.count > 1) row[patch.couplings + i] = gives[i];
        gives[i] += coupling(row, row, mobility);
    }
}

/// Then finishes a row's couplings.
INLINE void scale_couplings(Patch patch, Lanes *row, Lanes mass)
{
    for (int j = 0; j < patch.count && patch.count > 1; j++) row[patch.couplings + j] *= mass;
}

/// A row's impulse in the second round: `plain`, as it would be in one round, and its share of the `first` changes.
INLINE Lanes second_round(Patch patch, const Lanes *row, Lanes plain, const Lanes *first)
{
    for (int j = 0; j < patch.count && patch.count > 1; j++) plain += row[patch.couplings + j] * first[j];
    return plain;
}

/// One give for all the friction, from those of the patch's sliding as a whole and of its twisting. `whole` is the sum
/// of all its tangents' own gives. The next three are the couplings of the sums of those tangents.
INLINE Lanes patch_friction_give(Lanes whole, Lanes along, Lanes across, Lanes skew, Lanes counts)
{
    Lanes share = 1 / most(whole * counts, all(1e-30F)); // squares of gives could overflow a float
    along *= share, across *= share, skew = 2 * skew * share;
    Lanes slide = (along + across + root((along - across) * (along - across) + skew * skew)) / 2;
    Lanes twist = 1 - (along + across);
    return whole * root(slide * slide + twist * twist);
}

INLINE Lanes friction_give(Patch patch, Lanes mobility, Lanes counts)
{
    Lanes sums[2][AXIS_BIAS] = {0}, whole = all(0);
    FOR_EACH_ROW (k, row, patch) {
        UNROLLED (int i = 0; i < 2; i++) {
            const Lanes *axis = row + (ptrdiff_t)(1 + i) * AXIS_SIZE;
            whole += coupling(axis, axis, mobility);
            UNROLLED (int j = 0; j < AXIS_BIAS; j++) sums[i][j] += axis[j];
        }
    }
    return patch_friction_give(whole, coupling(sums[0], sums[0], mobility), coupling(sums[1], sums[1], mobility),
                               coupling(sums[0], sums[1], mobility), counts);
}

/// For the three axes of rolling, by Gershgorin's bound.
INLINE Lanes rolling_give(const Lanes *axes)
{
    Lanes sums[3] = {{0}};
    UNROLLED (ptrdiff_t i = 0; i < 3; i++) {
        UNROLLED (ptrdiff_t j = 0; j <= i; j++) {
            Lanes term = size(coupling(axes + i * AXIS_SIZE, axes + j * AXIS_SIZE, all(0)));
            sums[i] += term;
            if (j < i) sums[j] += term;
        }
    }
    return most(sums[0], most(sums[1], sums[2]));
}
