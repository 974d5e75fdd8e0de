#include "solver/colouring.h"

#include <string.h>

#define MOST_SETTLING 16 // passes
#define THREAD_ROWS 24   // packed rows that are worth sharing between threads

void colouring_free(Colouring *colouring)
{
    array_free(&colouring->packs);
    array_free(&colouring->scratch);
    array_free(&colouring->used);
}

// Each takes the first colour that both its bodies have free. Within a colour the longest go first.
static bool sort_by_colour(Colouring *colouring, const Constraint *constraints, int count, int bodies)
{
    if (!array_reserve(&colouring->scratch, 3 * count) || !array_reserve(&colouring->used, 2 * bodies)) return false;
    int *order = colouring->scratch.items, *colours = order + count, *by_length = colours + count;
    int ends[ALL_COLOURS] = {0}, lengths[CONSTRAINT_ROWS + 2] = {0}, sorted = 0, foot = COLOURS;
    uint64_t present[2] = {0}, *used = memset(colouring->used.items, 0, 2 * (size_t)bodies * sizeof *used);
    for (int i = 0; i < count; i++) {
        const int *slots = constraints[i].slots;
        lengths[CONSTRAINT_ROWS + 1 - constraints[i].count]++;
        if (constraints[i].count == 0) continue;
        bool grounded = !slots[0] || !slots[1];
        int wall = grounded && !colouring->mixes_walls;
        uint64_t *a = &used[2 * slots[0] + wall], *b = &used[2 * slots[1] + wall];
        int colour = __builtin_ctzll(~(*a | *b));
        uint64_t bit = colour < COLOURS ? UINT64_C(1) << colour : 0;
        *a |= slots[0] ? bit : 0;
        *b |= slots[1] ? bit : 0;
        colours[i] = colour + wall * FIRST_WALL_COLOUR;
        present[wall] |= UINT64_C(1) << colour;
        foot = grounded && !wall ? colour : foot;
        ends[colours[i]]++;
    }
    if (foot < COLOURS) { // that whole colour goes last
        for (int i = 0; i < count; i++)
            if (constraints[i].count > 0 && colours[i] == foot) colours[i] = FIRST_WALL_COLOUR;
        ends[FIRST_WALL_COLOUR] = ends[foot];
        present[0] ^= UINT64_C(1) << foot, present[1] = 1;
    }
    for (int k = 1; k < COUNT_OF(lengths); k++) lengths[k] += lengths[k - 1];
    for (int i = 0; i < count; i++) by_length[lengths[CONSTRAINT_ROWS - constraints[i].count]++] = i;
    for (int wall = 0; wall < 2; wall++)
        for (uint64_t left = present[wall]; left; left &= left - 1)
            sorted = ends[__builtin_ctzll(left) + wall * FIRST_WALL_COLOUR] += sorted;
    for (int i = sorted - 1; i >= 0; i--) order[--ends[colours[by_length[i]]]] = by_length[i];
    colouring->count = count;
    colouring->sorted = sorted;
    return true;
}

static bool make_packs(Colouring *colouring, const Constraint *constraints, int lanes)
{
    const int *order = colouring->scratch.items, *colours = order + colouring->count;
    colouring->packs.count = colouring->rows = colouring->couplings = colouring->first_wall = 0;
    for (int at = 0; at < colouring->sorted;) {
        if (!array_resize(&colouring->packs, colouring->packs.count + 1)) return false;
        Pack *pack = &colouring->packs.items[colouring->packs.count - 1];
        pack->colour = colours[order[at]];
        pack->first = colouring->rows;
        colouring->rows += pack->count = constraints[order[at]].count;
        if (pack->count > 1 && pack->count > colouring->couplings) colouring->couplings = pack->count;
        if (pack->colour < FIRST_WALL_COLOUR) colouring->first_wall = colouring->packs.count;
        memset(pack->slots, 0, sizeof pack->slots);
        memset(pack->constraints, -1, sizeof pack->constraints);
        int most = is_overflow(pack->colour) ? 1 : lanes;
        for (int lane = 0; lane < most && at < colouring->sorted && colours[order[at]] == pack->colour; lane++, at++) {
            pack->constraints[lane] = order[at];
            pack->slots[0][lane] = constraints[order[at]].slots[0];
            pack->slots[1][lane] = constraints[order[at]].slots[1];
        }
    }
    return true;
}

bool colouring_make(Colouring *colouring, const Solver *solver, int lanes)
{
    colouring->threads = solver->threads;
    return sort_by_colour(colouring, solver->constraints.items, solver->constraints.count, solver->bodies.count) &&
           make_packs(colouring, solver->constraints.items, lanes);
}

typedef struct Span {
    RangeFunction kernel;
    void *context;
    int first;
} Span;

static void run_span(void *context, int64_t first, int64_t end)
{
    const Span *span = context;
    span->kernel(span->context, span->first + first, span->first + end);
}

static bool is_worth_threads(const Colouring *colouring, int first, int end)
{
    return colouring->threads > 1 && end > first &&
           colouring->packs.items[end - 1].first - colouring->packs.items[first].first > THREAD_ROWS;
}

static void run_on_packs(const Colouring *colouring, RangeFunction kernel, void *context, int first, int end)
{
    if (is_worth_threads(colouring, first, end))
        run_in_parallel(end - first, (end - first - 1) / (4 * colouring->threads) + 1, colouring->threads, run_span,
                        &(Span){kernel, context, first});
    else if (end > first)
        kernel(context, first, end);
}

void for_all_packs(const Colouring *colouring, RangeFunction kernel, void *context)
{
    run_on_packs(colouring, kernel, context, 0, colouring->packs.count);
}

void for_each_colour(const Colouring *colouring, int first, RangeFunction kernel, void *context)
{
    const Pack *packs = colouring->packs.items;
    int count = colouring->packs.count;
    if (!is_worth_threads(colouring, first, count)) {
        kernel(context, first, count);
        return;
    }
    for (int end = first; first < count; first = end) {
        while (end < count && packs[end].colour == packs[first].colour) end++;
        if (is_overflow(packs[first].colour))
            kernel(context, first, end);
        else
            run_on_packs(colouring, kernel, context, first, end);
    }
}

static double largest_from(const Colouring *colouring, int first)
{
    double change = 0;
    for (int i = first; i < colouring->packs.count; i++) change = greater(colouring->packs.items[i].change, change);
    return change;
}

void settle_on_walls(const Colouring *colouring, RangeFunction relax, void *context, double tolerance)
{
    for (int passes = 0; passes < MOST_SETTLING; passes++) {
        for_each_colour(colouring, colouring->first_wall, relax, context);
        if (largest_from(colouring, colouring->first_wall) <= tolerance) break;
    }
}

double largest_change(const Colouring *colouring)
{
    return largest_from(colouring, 0);
}
