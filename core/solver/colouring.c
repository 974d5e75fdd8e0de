#include "solver/colouring.h"

#include <string.h>

#define MOST_SETTLING 16 // passes
#define ZONE_ROWS 1000   // the fewest in a zone
#define THREAD_ROWS 24   // packed rows that are worth sharing between threads

void colouring_free(Colouring *colouring)
{
    array_free(&colouring->packs);
    array_free(&colouring->scratch);
    array_free(&colouring->used);
}

/// The tiers are of `zones` groups, then half as many and so on down to one, and then `zones` again.
static int first_group(int zones, int tier)
{
    return 2 * zones - (2 * zones >> tier);
}

static int wall_tier(int zones)
{
    return __builtin_ctz((unsigned)zones) + 1;
}

static int count_groups(int zones)
{
    return 3 * zones - 1;
}

/// Sets each constraint's colour: the first in its group that both its bodies have free. Marks those in `present`.
static void choose_colours(const Colouring *colouring, const Solver *solver, int *colours, uint64_t *present)
{
    int zones = colouring->zones, walls = wall_tier(zones), foot = COLOURS - 1;
    int64_t bodies = solver->bodies.count, per_slot = ((int64_t)zones << 32) / bodies;
    uint64_t *used = memset(colouring->used.items, 0, (size_t)colouring->used.count * sizeof *used);
    for (int i = 0; i < colouring->count; i++) {
        const int *slots = solver->constraints.items[i].slots;
        if (solver->constraints.items[i].count == 0) continue;
        bool grounded = !slots[0] || !slots[1], wall = grounded && !colouring->mixes_walls;
        unsigned first = (unsigned)(slots[0] * per_slot >> 32), second = (unsigned)(slots[1] * per_slot >> 32);
        int tier = wall ? walls : 31 - __builtin_clz(2 * (first ^ second) + 1);
        int group = first_group(zones, tier) + (int)(wall ? first + second : first >> tier);
        uint64_t *a = &used[tier * bodies + slots[0]], *b = &used[tier * bodies + slots[1]];
        int colour = __builtin_ctzll(~(*a | *b));
        uint64_t bit = is_overflow(colour) ? 0 : UINT64_C(1) << colour;
        *a |= slots[0] ? bit : 0;
        *b |= slots[1] ? bit : 0;
        colours[i] = group * COLOURS + colour;
        present[group] |= UINT64_C(1) << colour;
        foot = grounded && !wall ? colour : foot;
    }
    if (is_overflow(foot)) return;
    for (int i = 0; i < colouring->count; i++) // that whole colour goes last
        if (solver->constraints.items[i].count > 0 && colours[i] == foot) colours[i] = COLOURS;
    present[0] ^= UINT64_C(1) << foot, present[1] = 1;
}

// Within a colour the longest go first.
static bool sort_by_colour(Colouring *colouring, const Solver *solver)
{
    const Constraint *constraints = solver->constraints.items;
    int count = colouring->count = solver->constraints.count, lengths[CONSTRAINT_ROWS + 2] = {0}, rows = 0;
    for (int i = 0; i < count; i++) {
        lengths[CONSTRAINT_ROWS + 1 - constraints[i].count]++;
        rows += constraints[i].count;
    }
    colouring->zones = 1;
    while (colouring->zones < MOST_ZONES && rows >= 2 * colouring->zones * ZONE_ROWS && !colouring->mixes_walls)
        colouring->zones *= 2;
    if (!array_reserve(&colouring->scratch, 3 * count) ||
        !array_resize(&colouring->used, (wall_tier(colouring->zones) + 1) * solver->bodies.count))
        return false;
    int *order = colouring->scratch.items, *colours = order + count, *by_length = colours + count;
    int groups = count_groups(colouring->zones), ends[MOST_GROUPS * COLOURS], sorted = 0;
    uint64_t present[MOST_GROUPS];
    memset(ends, 0, (size_t)groups * COLOURS * sizeof *ends);
    memset(present, 0, (size_t)groups * sizeof *present);
    choose_colours(colouring, solver, colours, present);
    for (int k = 1; k < COUNT_OF(lengths); k++) lengths[k] += lengths[k - 1];
    colouring->sorted = lengths[CONSTRAINT_ROWS];
    for (int i = 0; i < count; i++) by_length[lengths[CONSTRAINT_ROWS - constraints[i].count]++] = i;
    for (int i = 0; i < colouring->sorted; i++) ends[colours[by_length[i]]]++;
    for (int group = 0; group < groups; group++)
        for (uint64_t left = present[group]; left; left &= left - 1)
            sorted = ends[group * COLOURS + __builtin_ctzll(left)] += sorted;
    for (int i = sorted - 1; i >= 0; i--) order[--ends[colours[by_length[i]]]] = by_length[i];
    return true;
}

static bool make_packs(Colouring *colouring, const Constraint *constraints, int lanes)
{
    const int *order = colouring->scratch.items, *colours = order + colouring->count;
    colouring->packs.count = colouring->rows = colouring->lanes = colouring->couplings = 0;
    int group = 0;
    for (int at = 0; at < colouring->sorted;) {
        if (!array_resize(&colouring->packs, colouring->packs.count + 1)) return false;
        Pack *pack = &colouring->packs.items[colouring->packs.count - 1];
        pack->colour = colours[order[at]];
        pack->first = colouring->rows;
        colouring->rows += pack->count = constraints[order[at]].count;
        if (pack->count > 1 && pack->count > colouring->couplings) colouring->couplings = pack->count;
        while (group <= pack->colour / COLOURS) colouring->starts[group++] = colouring->packs.count - 1;
        memset(pack->slots, 0, sizeof pack->slots);
        memset(pack->constraints, -1, sizeof pack->constraints);
        int most = is_overflow(pack->colour) ? 1 : lanes;
        for (int lane = 0; lane < most && at < colouring->sorted && colours[order[at]] == pack->colour; lane++, at++) {
            colouring->lanes += lane == colouring->lanes;
            pack->constraints[lane] = order[at];
            pack->slots[0][lane] = constraints[order[at]].slots[0];
            pack->slots[1][lane] = constraints[order[at]].slots[1];
        }
    }
    while (group <= count_groups(colouring->zones)) colouring->starts[group++] = colouring->packs.count;
    return true;
}

bool colouring_make(Colouring *colouring, const Solver *solver, int lanes)
{
    colouring->threads = solver->threads;
    return sort_by_colour(colouring, solver) && make_packs(colouring, solver->constraints.items, lanes);
}

void for_all_packs(const Colouring *colouring, RangeFunction kernel, void *context)
{
    int count = colouring->packs.count;
    if (colouring->threads > 1 && colouring->rows > THREAD_ROWS)
        run_in_parallel(count, (count - 1) / (4 * colouring->threads) + 1, colouring->threads, kernel, context);
    else
        kernel(context, 0, count);
}

/// Returns the largest change.
static double run_on_groups(const Colouring *colouring, int first, int end, RangeFunction kernel, void *context)
{
    kernel(context, colouring->starts[first], colouring->starts[end]);
    double change = 0;
    for (int i = colouring->starts[first]; i < colouring->starts[end]; i++)
        change = greater(colouring->packs.items[i].change, change);
    return change;
}

typedef struct Tier {
    const Colouring *colouring;
    int first; ///< Its first group.
    RangeFunction kernel;
    void *context;
    double changes[MOST_ZONES];
} Tier;

static void run_on_tier(void *context, int64_t first, int64_t end)
{
    Tier *tier = context;
    tier->changes[first] =
        run_on_groups(tier->colouring, tier->first + (int)first, tier->first + (int)end, tier->kernel, tier->context);
}

double for_each_colour(const Colouring *colouring, Tiers tiers, RangeFunction kernel, void *context)
{
    int zones = colouring->zones, walls = wall_tier(zones), from = tiers == WALLS_ONLY ? walls : 0;
    if (zones == 1 || colouring->threads == 1)
        return run_on_groups(colouring, first_group(zones, from), count_groups(zones), kernel, context);
    double change = 0;
    for (int level = from; level <= walls; level++) {
        Tier tier = {colouring, first_group(zones, level), kernel, context};
        int groups = level == walls ? zones : zones >> level;
        run_in_parallel(groups, 1, colouring->threads, run_on_tier, &tier);
        for (int i = 0; i < groups; i++) change = greater(tier.changes[i], change);
    }
    return change;
}

void settle_on_walls(const Colouring *colouring, RangeFunction relax, void *context, double tolerance)
{
    for (int passes = 0; passes < MOST_SETTLING; passes++)
        if (for_each_colour(colouring, WALLS_ONLY, relax, context) <= tolerance) break;
}
