#include "solver/colouring.h"

#include <string.h>

#define THREAD_ROWS 24 // packed rows that are worth sharing between threads

void colouring_free(Colouring *colouring)
{
    array_free(&colouring->packs);
    array_free(&colouring->scratch);
}

static bool is_overflow(int colour)
{
    return colour == COLOURS || colour == FIRST_WALL_COLOUR + COLOURS;
}

// Each takes the first colour that both its bodies have free. Within a colour the longest go first. Until the packs are
// made, `starts` counts constraints.
int colouring_sort(Colouring *colouring, const Constraint *constraints, int count, int bodies)
{
    if (!array_reserve(&colouring->scratch, 3 * count + 2 * bodies)) return -1;
    int *order = colouring->scratch.items, *colours = order + count, *by_length = colours + count, *used = by_length + count;
    int *starts = memset(colouring->starts, 0, sizeof colouring->starts), lengths[CONSTRAINT_ROWS + 2] = {0}, distinct = 0;
    memset(used, 0, 2 * (size_t)bodies * sizeof *used);
    for (int i = 0; i < count; i++) {
        const int *slots = constraints[i].slots;
        lengths[CONSTRAINT_ROWS + 1 - constraints[i].count]++;
        if (constraints[i].count == 0) continue;
        int wall = !slots[0] || !slots[1], *a = &used[2 * slots[0] + wall], *b = &used[2 * slots[1] + wall];
        int colour = __builtin_ctz((unsigned)~(*a | *b)), bit = colour < COLOURS ? 1 << colour : 0;
        *a |= slots[0] ? bit : 0;
        *b |= slots[1] ? bit : 0;
        colours[i] = colour + wall * FIRST_WALL_COLOUR;
        distinct += starts[colours[i]]++ == 0 || !bit;
    }
    for (int k = 1; k < COUNT_OF(lengths); k++) lengths[k] += lengths[k - 1];
    for (int i = 0; i < count; i++) by_length[lengths[CONSTRAINT_ROWS - constraints[i].count]++] = i;
    for (int k = 1; k <= ALL_COLOURS; k++) starts[k] += starts[k - 1];
    for (int i = starts[ALL_COLOURS] - 1; i >= 0; i--) order[--starts[colours[by_length[i]]]] = by_length[i];
    return distinct ? starts[ALL_COLOURS] / distinct : 0;
}

bool colouring_pack(Colouring *colouring, const Constraint *constraints, int lanes)
{
    const int *order = colouring->scratch.items;
    int *starts = colouring->starts, at = 0;
    colouring->packs.count = colouring->rows = 0;
    for (int colour = 0; colour < ALL_COLOURS; colour++) {
        starts[colour] = colouring->packs.count;
        while (at < starts[colour + 1]) {
            if (!array_resize(&colouring->packs, colouring->packs.count + 1)) return false;
            Pack *pack = &colouring->packs.items[colouring->packs.count - 1];
            pack->first = colouring->rows;
            colouring->rows += pack->count = constraints[order[at]].count;
            int lane = 0, end = is_overflow(colour) ? at + 1 : starts[colour + 1];
            for (; lane < lanes && at < end; lane++, at++) {
                pack->constraints[lane] = order[at];
                pack->slots[0][lane] = constraints[order[at]].slots[0];
                pack->slots[1][lane] = constraints[order[at]].slots[1];
            }
            for (; lane < lanes; lane++) {
                pack->constraints[lane] = -1;
                pack->slots[0][lane] = pack->slots[1][lane] = 0;
            }
        }
    }
    starts[ALL_COLOURS] = colouring->packs.count;
    return true;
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
    return colouring->threads > 1 && end > first && colouring->packs.items[end - 1].first - colouring->packs.items[first].first > THREAD_ROWS;
}

static void run_on_packs(const Colouring *colouring, RangeFunction kernel, void *context, int first, int end)
{
    if (is_worth_threads(colouring, first, end))
        run_in_parallel(end - first, (end - first - 1) / (4 * colouring->threads) + 1, colouring->threads, run_span, &(Span){kernel, context, first});
    else if (end > first)
        kernel(context, first, end);
}

void for_all_packs(const Colouring *colouring, RangeFunction kernel, void *context)
{
    run_on_packs(colouring, kernel, context, 0, colouring->packs.count);
}

void for_each_colour(const Colouring *colouring, int first_colour, RangeFunction kernel, void *context)
{
    const int *starts = colouring->starts;
    if (!is_worth_threads(colouring, starts[first_colour], starts[ALL_COLOURS])) {
        kernel(context, starts[first_colour], starts[ALL_COLOURS]);
        return;
    }
    for (int colour = first_colour; colour < ALL_COLOURS; colour++) {
        if (is_overflow(colour))
            kernel(context, starts[colour], starts[colour + 1]);
        else
            run_on_packs(colouring, kernel, context, starts[colour], starts[colour + 1]);
    }
}

double largest_change(const Colouring *colouring)
{
    double change = 0;
    for (int i = 0; i < colouring->packs.count; i++) change = greater(colouring->packs.items[i].change, change);
    return change;
}
