#include "solver/ordering.h"

#include <string.h>

#define GONE INT32_MAX // the degree of a body that has been eliminated

void ordering_free(Ordering *ordering)
{
    array_free(&ordering->neighbours);
    array_free(&ordering->degrees);
}

static uint64_t bit_of(int slot)
{
    return UINT64_C(1) << slot % 64;
}

/// All its neighbours become each other's.
static void eliminate(Ordering *ordering, int slot, ptrdiff_t words)
{
    const uint64_t *own = ordering->neighbours.items + slot * words;
    for (int word = 0; word < words; word++) {
        for (uint64_t left = own[word]; left; left &= left - 1) {
            int other = 64 * word + __builtin_ctzll(left), *degree = &ordering->degrees.items[other];
            uint64_t *its = ordering->neighbours.items + other * words;
            for (int k = 0; k < words; k++) {
                for (uint64_t added = own[k] & ~its[k]; added; added &= added - 1) ++*degree;
                its[k] |= own[k];
            }
            its[other / 64] &= ~bit_of(other);
            its[slot / 64] &= ~bit_of(slot);
            *degree -= 2;
        }
    }
    ordering->degrees.items[slot] = GONE;
}

bool ordering_find(Ordering *ordering, const Solver *solver, double most, int *lines)
{
    int count = solver->bodies.count, words = count / 64 + 1;
    if (!array_resize(&ordering->neighbours, count * words) || !array_resize(&ordering->degrees, count)) return false;
    uint64_t *neighbours = memset(ordering->neighbours.items, 0, (size_t)count * (size_t)words * sizeof *neighbours);
    int *degrees = memset(ordering->degrees.items, 0, (size_t)count * sizeof *degrees);
    for (int i = 0; i < solver->constraints.count; i++) {
        const int *slots = solver->constraints.items[i].slots;
        for (int end = 0; end < 2 && slots[0] && slots[1] && solver->constraints.items[i].count > 0; end++) {
            uint64_t *word = &neighbours[slots[end] * words + slots[!end] / 64];
            degrees[slots[end]] += !(*word & bit_of(slots[!end]));
            *word |= bit_of(slots[!end]);
        }
    }
    for (int line = count - 1; line > 0; line--) {
        int best = count - 1;
        for (int slot = best - 1; slot > 0; slot--) best = degrees[slot] < degrees[best] ? slot : best;
        most -= (degrees[best] + 1.0) * (degrees[best] + 2) / 2;
        if (most < 0) return false;
        lines[best] = line;
        eliminate(ordering, best, words);
    }
    return true;
}
