// Projected Gauss-Seidel on packed contacts. Each iteration is followed by a push further along the way that the
// iterations have been going: the nonsmooth conjugate gradient method, which needs about the square root as many.
#include "math/lanes.h"
#include "solver/gauss_seidel.h"

/// What a pack's iteration carries from stage to stage.
typedef struct Cursor {
    Lanes y[12];
    const double *numbers;
    double *impulses;
    Lanes energy, change;
} Cursor;

INLINE Lanes number(const Cursor *at, int place)
{
    return load(at->numbers + (ptrdiff_t)place * LANES);
}

/// As relax in solver.c. Returns the first row's impulse.
INLINE Lanes relax_stage(Cursor *at, int count, Lanes normal)
{
    Lanes old[3], wanted[3], squares = {0};
    UNROLLED (int i = 0; i < count; i++) {
        int row = STAGE_SIZE + i * ROW_SIZE;
        Lanes sums[4];
        UNROLLED (int k = 0; k < 12; k++)
            sums[k % 4] = k < 4 ? number(at, row + k) * at->y[k] : sums[k % 4] + number(at, row + k) * at->y[k];
        old[i] = load(at->impulses + (ptrdiff_t)i * LANES);
        wanted[i] = old[i] -
                    number(at, STAGE_MASS) * (((sums[0] + sums[1]) + (sums[2] + sums[3])) + number(at, row + ROW_BIAS));
        squares += wanted[i] * wanted[i];
    }
    Lanes radius = number(at, STAGE_HIGH) * normal;
    Lanes scale = count > 1 ? choose(squares > radius * radius, radius / root(squares), all(1)) : all(1);
    UNROLLED (int i = 0; i < count; i++) {
        wanted[i] =
            count > 1 ? wanted[i] * scale : least(most(wanted[i], number(at, STAGE_LOW)), number(at, STAGE_HIGH));
        Lanes push = wanted[i] - old[i], speed = push * number(at, STAGE_GIVE);
        UNROLLED (int k = 0; k < 12; k++) at->y[k] += number(at, STAGE_SIZE + i * ROW_SIZE + k) * push;
        store(at->impulses + (ptrdiff_t)i * LANES, wanted[i]);
        at->energy += push * speed;
        at->change = most(size(speed), at->change);
    }
    at->numbers += (ptrdiff_t)(STAGE_SIZE + count * ROW_SIZE) * LANES;
    at->impulses += (ptrdiff_t)count * LANES;
    return wanted[0];
}

/// Returns the largest change, and in `energy` a measure of them all.
INLINE double iterate_packs(const Packed *packed, double *energy)
{
    Cursor at = {.numbers = packed->points, .impulses = packed->unknowns};
    double *velocities = packed->unknowns + packed->impulses, change = 0;
    *energy = 0;
    for (const int *header = packed->headers, *end = header + (ptrdiff_t)packed->packs * (1 + 2 * LANES); header < end;
         header += 1 + 2 * LANES) {
        UNROLLED (int k = 0; k < 12; k++)
            UNROLLED (int lane = 0; lane < LANES; lane++)
                at.y[k][lane] = velocities[6 * header[1 + 2 * lane + k / 6] + k % 6];
        at.energy = all(0);
        for (int point = 0; point < header[0]; point++) {
            Lanes normal = relax_stage(&at, 1, all(0));
            relax_stage(&at, 2, normal);
            if (packed->stages == 3) relax_stage(&at, 3, normal);
        }
        UNROLLED (int lane = 0; lane < LANES; lane++) {
            *energy += at.energy[lane];
            UNROLLED (int k = 0; k < 12; k++) velocities[6 * header[1 + 2 * lane + k / 6] + k % 6] = at.y[k][lane];
        }
    }
    for (int lane = 0; lane < LANES; lane++) change = greater(at.change[lane], change);
    return change;
}

LANES_TARGET double LANES_ENTRY(const Packed *packed, int times, double tolerance)
{
    double *unknowns = packed->unknowns, *before = packed->before, *way = packed->way;
    double energy, last = 0;
    memcpy(before, unknowns, (size_t)packed->count * sizeof *before);
    for (;; last = energy) {
        double change = iterate_packs(packed, &energy), share = energy < last ? energy / last : 0;
        if (change <= tolerance || --times == 0) return change;
        for (int i = 0, count = packed->count; i < count; i++) {
            double push = share * way[i];
            way[i] = push + (unknowns[i] - before[i]);
            before[i] = unknowns[i] += push;
        }
    }
}
