// Each iteration is followed by a push further along the way that the iterations have been going. That is Silcowitz,
// Niebe and Erleben's nonsmooth conjugate gradient method, and it needs about the square root as many.
#include "solver/gauss_seidel.h"

#include <string.h>

#define ALL_COLOURS (2 * (COLOURS + 1))
#define WALL_ITERATIONS 3 // extra ones, against what is immovable, when the tolerance was not met
#define THREAD_ROWS 48    // packed rows that are worth waking a thread for

void gauss_seidel_free(Solver *solver)
{
    if (!solver->packed) return;
    array_free(&solver->packed->packs);
    array_free(&solver->packed->scratch.numbers);
    array_free(&solver->packed->scratch.indices);
    free(solver->packed);
    solver->packed = NULL;
}

static bool is_overflow(int colour)
{
    return colour % (COLOURS + 1) == COLOURS;
}

/// Sorts the constraints that have rows by colour, and within that the longest first. Returns how many colours there are.
static int sort_by_colour(const Solver *solver, int *scratch, int *order, int starts[ALL_COLOURS + 1])
{
    const Constraint *constraints = solver->constraints.items;
    int count = solver->constraints.count, *colours = scratch, *by_length = colours + count, *used = by_length + count;
    int lengths[CONSTRAINT_ROWS + 2] = {0}, next[ALL_COLOURS], distinct = 0;
    memset(used, 0, 2 * (size_t)solver->bodies.count * sizeof *used);
    memset(starts, 0, (ALL_COLOURS + 1) * sizeof *starts);
    for (int i = 0; i < count; i++) {
        const int *slots = constraints[i].slots;
        lengths[CONSTRAINT_ROWS + 1 - constraints[i].count]++;
        if (constraints[i].count == 0) continue;
        int wall = !slots[0] || !slots[1], *a = &used[2 * slots[0] + wall], *b = &used[2 * slots[1] + wall];
        int colour = __builtin_ctz((unsigned)~(*a | *b)), bit = colour < COLOURS ? 1 << colour : 0;
        *a |= slots[0] ? bit : 0;
        *b |= slots[1] ? bit : 0;
        colours[i] = colour + wall * (COLOURS + 1);
        distinct += starts[colours[i] + 1]++ == 0 || !bit;
    }
    for (int k = 1; k < COUNT_OF(lengths); k++) lengths[k] += lengths[k - 1];
    for (int i = 0; i < count; i++) by_length[lengths[CONSTRAINT_ROWS - constraints[i].count]++] = i;
    for (int k = 0; k < ALL_COLOURS; k++) starts[k + 1] += next[k] = starts[k];
    for (int i = 0; i < starts[ALL_COLOURS]; i++) order[next[colours[by_length[i]]]++] = by_length[i];
    return distinct;
}

/// Lanes that would stay empty only cost time.
static const Kernels *choose_kernels(Width width, int constraints, int colours)
{
#ifdef __x86_64__
    if (width >= WIDTH_AVX512 && constraints > 6 * colours) return &gauss_seidel_avx512;
    if (width >= WIDTH_AVX2) return &gauss_seidel_avx2;
#else
    (void)width, (void)constraints, (void)colours;
#endif
    return &gauss_seidel_portable;
}

/// Returns the number of packed rows, or -1 if memory runs out.
static int fill_packs(Packed *packed, const int *order, const int *starts)
{
    const Constraint *constraints = packed->solver->constraints.items;
    int rows = 0;
    packed->packs.count = 0;
    packed->impulses = 3;
    for (int colour = 0; colour < ALL_COLOURS; colour++) {
        packed->starts[colour] = packed->packs.count;
        for (int at = starts[colour]; at < starts[colour + 1];) {
            if (!array_resize(&packed->packs, packed->packs.count + 1)) return -1;
            Pack *pack = &packed->packs.items[packed->packs.count - 1];
            pack->first = rows;
            rows += pack->count = constraints[order[at]].count;
            for (int lane = 0; lane < packed->kernels->lanes; lane++) {
                bool filled = at < starts[colour + 1] && (lane == 0 || !is_overflow(colour));
                const Constraint *constraint = filled ? &constraints[order[at]] : NULL;
                pack->constraints[lane] = filled ? order[at++] : -1;
                for (int end = 0; end < 2; end++) pack->slots[end][lane] = filled ? constraint->slots[end] : 0;
                if (filled && constraint->radius > 0) packed->impulses = 6;
            }
        }
    }
    packed->starts[ALL_COLOURS] = packed->packs.count;
    return rows;
}

static bool make_room(Packed *packed, int rows)
{
    int64_t lanes = packed->kernels->lanes, impulses = (int64_t)rows * packed->impulses;
    packed->pack_size = packed->impulses > 3 ? PACK_ROLLING_SIZE : PACK_SIZE;
    int64_t own = (int64_t)packed->packs.count * packed->pack_size, shared = (int64_t)rows * ROW_SIZE;
    int64_t vectors = impulses + (6 * (int64_t)packed->solver->bodies.count + lanes - 1) / lanes;
    int64_t total = (own + shared + 3 * vectors) * lanes + MOST_LANES;
    if (total > 1000000000 || !array_reserve(&packed->scratch.numbers, (int)total)) return false;
    double *numbers = packed->scratch.numbers.items;
    packed->pack_numbers = numbers + (-(uintptr_t)numbers % (MOST_LANES * sizeof *numbers)) / sizeof *numbers;
    packed->row_numbers = packed->pack_numbers + own * lanes;
    packed->unknowns = packed->row_numbers + shared * lanes;
    packed->velocities = packed->unknowns + impulses * lanes;
    packed->before = packed->unknowns + vectors * lanes;
    packed->trend = packed->before + vectors * lanes;
    packed->vectors = (int)vectors;
    memset(packed->before - lanes, 0, (size_t)lanes * sizeof *numbers); // the velocities may not fill their last vector
    return true;
}

typedef struct Span {
    Packed *packed;
    RangeFunction kernel;
    int first;
} Span;

static void run_span(void *context, int64_t first, int64_t end)
{
    const Span *span = context;
    span->kernel(span->packed, span->first + first, span->first + end);
}

/// Runs a kernel on packs that share no body, or whose bodies it leaves alone.
static void run_on_packs(Packed *packed, RangeFunction kernel, int first, int end)
{
    const Pack *packs = packed->packs.items;
    int threads = packed->solver->threads;
    if (first == end) return;
    if (threads > 1 && packs[end - 1].first - packs[first].first > THREAD_ROWS)
        run_in_parallel(end - first, (end - first - 1) / threads + 1, threads, run_span, &(Span){packed, kernel, first});
    else
        kernel(packed, first, end);
}

static void run_by_colour(Packed *packed, RangeFunction kernel, int first_colour)
{
    const int *starts = packed->starts;
    if (packed->solver->threads <= 1) {
        kernel(packed, starts[first_colour], starts[ALL_COLOURS]);
        return;
    }
    for (int colour = first_colour; colour < ALL_COLOURS; colour++) {
        if (is_overflow(colour))
            kernel(packed, starts[colour], starts[colour + 1]);
        else
            run_on_packs(packed, kernel, starts[colour], starts[colour + 1]);
    }
}

static bool pack(Solver *solver)
{
    if (!solver->packed && !(solver->packed = calloc(1, sizeof(Packed)))) return false;
    Packed *packed = solver->packed;
    int count = solver->constraints.count, starts[ALL_COLOURS + 1];
    if (!array_reserve(&packed->scratch.indices, 3 * count + 2 * solver->bodies.count)) return false;
    int *order = packed->scratch.indices.items, colours = sort_by_colour(solver, order + count, order, starts);
    packed->solver = solver;
    packed->kernels = choose_kernels(solver->width, starts[ALL_COLOURS], colours);
    int rows = fill_packs(packed, order, starts);
    if (rows < 0 || !make_room(packed, rows)) return false;
    run_on_packs(packed, packed->kernels->pack, 0, packed->packs.count);
    return solver->is_packed = true;
}

static void extrapolate(Packed *packed, double share)
{
    int threads = packed->vectors > 16 * THREAD_ROWS ? packed->solver->threads : 1;
    packed->share = share;
    run_in_parallel(packed->vectors, packed->vectors / threads + 1, threads, packed->kernels->extrapolate, packed);
}

/// Returns the largest change. The energies are summed in one order, whatever the width.
static double iterate(Packed *packed, double *energy)
{
    run_by_colour(packed, packed->kernels->relax, 0);
    double change = 0, sum = 0;
    for (const Pack *pack = packed->packs.items; pack < packed->packs.items + packed->packs.count; pack++) {
        change = greater(pack->change, change);
        for (int lane = 0; lane < packed->kernels->lanes; lane++) sum += pack->energies[lane];
    }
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
    for (ptrdiff_t i = 0; i < solver->bodies.count; i++) memcpy(packed->velocities + 6 * i, bodies[i].free, sizeof bodies->free);
    run_by_colour(packed, packed->kernels->load, 0);
    for (double energy = 0, last = 0, done = 0;; last = energy) {
        outcome->residual = iterate(packed, &energy);
        outcome->iterations++;
        if (outcome->residual <= tolerance || ++done >= iterations) break;
        extrapolate(packed, done == 1 ? -1 : energy < last ? energy / last : 0);
    }
    for (int i = 0; i < WALL_ITERATIONS && outcome->residual > tolerance; i++)
        run_by_colour(packed, packed->kernels->relax, COLOURS + 1);
    run_on_packs(packed, packed->kernels->unpack, 0, packed->packs.count);
    for (ptrdiff_t i = 0; i < solver->bodies.count; i++)
        for (int k = 0; k < 6; k++) bodies[i].y[k] = packed->velocities[6 * i + k] + 0.0; // empty lanes may flip a zero
}
