// Each iteration is followed by a push further along the way that the iterations have been going. That is Silcowitz,
// Niebe and Erleben's nonsmooth conjugate gradient method, and it needs about the square root as many.
#include "solver/gauss_seidel.h"

#include <string.h>

#define THREAD_VECTORS 2000 // that are worth sharing between threads

void gauss_seidel_free(Solver *solver)
{
    if (!solver->packed) return;
    colouring_free(&solver->packed->colouring);
    array_free(&solver->packed->room);
    free(solver->packed);
    solver->packed = NULL;
}

/// AVX-512 is no quicker here, and slows the processor for the rest of the step.
static const Kernels *choose_kernels(Width width)
{
#ifdef __x86_64__
    if (width >= WIDTH_AVX2) return &gauss_seidel_avx2;
#else
    (void)width;
#endif
    return &gauss_seidel_portable;
}

static bool make_room(Packed *packed)
{
    int64_t lanes = packed->kernels->lanes, rows = packed->colouring.rows, packs = packed->colouring.packs.count;
    packed->pack_size = packed->impulses > 3 ? PACK_ROLLING_SIZE : PACK_SIZE;
    packed->row_size = ROW_SIZE + packed->colouring.couplings;
    int64_t own = packs * packed->pack_size, impulses = rows * packed->impulses;
    int64_t vectors = impulses + (6 * (int64_t)packed->solver->bodies.count + lanes - 1) / lanes;
    int64_t total = (packs + own + rows * packed->row_size + 3 * vectors) * lanes + VECTOR_BYTES;
    if (total > INT32_MAX || !array_reserve_huge(&packed->room, (int)total)) return false;
    packed->energies = vector_aligned(packed->room.items);
    packed->pack_numbers = packed->energies + packs * lanes;
    packed->row_numbers = packed->pack_numbers + own * lanes;
    packed->unknowns = packed->row_numbers + rows * packed->row_size * lanes;
    packed->velocities = packed->unknowns + impulses * lanes;
    packed->before = packed->unknowns + vectors * lanes;
    packed->trend = packed->before + vectors * lanes;
    packed->vectors = (int)vectors;
    memset(packed->before - lanes, 0, (size_t)lanes * sizeof(double)); // the velocities may not fill their last vector
    return true;
}

static bool pack(Solver *solver)
{
    if (!solver->packed && !(solver->packed = calloc(1, sizeof(Packed)))) return false;
    Packed *packed = solver->packed;
    const Constraint *constraints = solver->constraints.items;
    packed->solver = solver;
    packed->kernels = choose_kernels(solver->width);
    packed->impulses = 3;
    for (int i = 0; i < solver->constraints.count; i++)
        if (constraints[i].radius > 0) packed->impulses = 6;
    if (!colouring_make(&packed->colouring, solver, packed->kernels->lanes)) return false;
    if (packed->colouring.lanes <= gauss_seidel_portable.lanes) packed->kernels = &gauss_seidel_portable;
    if (!make_room(packed)) return false;
    for_all_packs(&packed->colouring, packed->kernels->pack, packed);
    return solver->is_packed = true;
}

static void extrapolate(Packed *packed, double share)
{
    int threads = packed->vectors > THREAD_VECTORS ? packed->solver->threads : 1;
    packed->share = share;
    if (threads > 1)
        run_in_parallel(packed->vectors, packed->vectors / threads + 1, threads, packed->kernels->extrapolate, packed);
    else
        packed->kernels->extrapolate(packed, 0, packed->vectors);
}

/// Returns the largest change. The energies are summed in one order, whatever the width.
static double iterate(Packed *packed, double *energy)
{
    double change = for_each_colour(&packed->colouring, ALL_TIERS, packed->kernels->relax, packed), sum = 0;
    for (int i = 0; i < packed->colouring.packs.count * packed->kernels->lanes; i++) sum += packed->energies[i];
    *energy = sum;
    return change;
}

void gauss_seidel(Solver *solver, int iterations, double tolerance, Outcome *outcome)
{
    if (!solver->is_packed && !pack(solver)) {
        solver->failed = true;
        return;
    }
    Packed *packed = solver->packed;
    SolverBody *bodies = solver->bodies.items;
    for (ptrdiff_t i = 0; i < solver->bodies.count; i++)
        memcpy(packed->velocities + 6 * i, bodies[i].free, sizeof bodies->free);
    for_each_colour(&packed->colouring, ALL_TIERS, packed->kernels->load, packed);
    if (solver->glides) settle_on_walls(&packed->colouring, packed->kernels->relax, packed, tolerance);
    for (double energy = 0, last = 0, done = 0;; last = energy) {
        outcome->residual = iterate(packed, &energy);
        outcome->iterations++;
        if (outcome->residual <= tolerance || ++done >= iterations) break;
        extrapolate(packed, trend_share(done, energy, last));
    }
    for (int i = 0; i < WALL_ITERATIONS && outcome->residual > tolerance; i++)
        for_each_colour(&packed->colouring, WALLS_ONLY, packed->kernels->relax, packed);
    for_all_packs(&packed->colouring, packed->kernels->unpack, packed);
    for (ptrdiff_t i = 0; i < solver->bodies.count; i++)
        for (int k = 0; k < 6; k++) bodies[i].y[k] = packed->velocities[6 * i + k] + 0.0; // empty lanes may flip a zero
}
