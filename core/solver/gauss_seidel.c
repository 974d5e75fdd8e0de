#include "solver/gauss_seidel.h"

#include <stdint.h>
#include <string.h>

#define COLOURS 32 // contacts of one colour share no body; those that get none have a pack each
#define MOST_POINTS 8

/// Contacts are runs of blocks between the same two slots.
typedef struct Layout {
    Solver *solver;
    int lanes, stages, contacts;
    int *firsts; ///< Each contact's first block, and then the count of blocks.
    int *keys;   ///< Its colour, and within that the longest first.
    int *order;
} Layout;

static int points_of(int key)
{
    return MOST_POINTS - key % MOST_POINTS;
}

static void find_contacts(Layout *layout, uint32_t *colours)
{
    const Solver *solver = layout->solver;
    for (int first = 0, next = 0; first < solver->blocks.count; first = next) {
        const int *slots = solver->blocks.items[first].slots;
        int points = 0;
        for (; next < solver->blocks.count; next++) {
            const Block *block = &solver->blocks.items[next];
            if (block->count == 1 &&
                (block->slots[0] != slots[0] || block->slots[1] != slots[1] || points == MOST_POINTS))
                break;
            points += block->count == 1;
            if (block->count > layout->stages) layout->stages = block->count;
        }
        uint32_t free = ~(colours[slots[0]] | colours[slots[1]]), bit = free & -free;
        for (int end = 0; end < 2; end++) colours[slots[end]] |= slots[end] ? bit : 0;
        layout->firsts[layout->contacts] = first;
        layout->keys[layout->contacts++] = (free ? __builtin_ctz(free) : COLOURS) * MOST_POINTS + MOST_POINTS - points;
    }
    layout->firsts[layout->contacts] = solver->blocks.count;
}

static void sort_contacts(const Layout *layout)
{
    int starts[(COLOURS + 1) * MOST_POINTS + 1] = {0};
    for (int i = 0; i < layout->contacts; i++) starts[layout->keys[i] + 1]++;
    for (int key = 1; key < COUNT_OF(starts); key++) starts[key] += starts[key - 1];
    for (int i = 0; i < layout->contacts; i++) layout->order[starts[layout->keys[i]]++] = i;
}

/// How many contacts, from that place in the order, go in one pack.
static int pack_size(const Layout *layout, int place)
{
    int colour = layout->keys[layout->order[place]] / MOST_POINTS, size = 1;
    while (size < layout->lanes && colour < COLOURS && place + size < layout->contacts &&
           layout->keys[layout->order[place + size]] / MOST_POINTS == colour)
        size++;
    return size;
}

static ptrdiff_t rows_before(ptrdiff_t stage)
{
    return stage * (stage + 1) / 2;
}

static void pack_block(const Solver *solver, const Block *block, ptrdiff_t lanes, double *numbers)
{
    numbers[STAGE_MASS * lanes] = block->mass;
    numbers[STAGE_GIVE * lanes] = block->mass > 0 ? 1 / block->mass : 0;
    numbers[STAGE_LOW * lanes] = block->low;
    numbers[STAGE_HIGH * lanes] = block->normal < 0 ? block->high : block->coefficient;
    for (int i = 0; i < block->count; i++) {
        const Row *row = &solver->rows.items[block->row + i];
        double *own = numbers + (STAGE_SIZE + i * ROW_SIZE) * lanes;
        UNROLLED (int k = 0; k < 12; k++) own[k * lanes] = row->g[k / 6][k % 6];
        own[ROW_BIAS * lanes] = row->base + row->offset;
    }
}

/// Puts a contact in a lane, from that point on, and notes in `places` where each row's impulse is.
static void pack_contact(const Layout *layout, const Packed *packed, int contact, int point, int lane, int *places)
{
    ptrdiff_t rows = rows_before(layout->stages), size = (ptrdiff_t)layout->stages * STAGE_SIZE + rows * ROW_SIZE;
    point--;
    for (int b = layout->firsts[contact]; b < layout->firsts[contact + 1]; b++) {
        const Block *block = &layout->solver->blocks.items[b];
        ptrdiff_t stage = block->count - 1;
        point += stage == 0;
        pack_block(layout->solver, block, layout->lanes,
                   packed->points +
                       (point * size + stage * STAGE_SIZE + rows_before(stage) * ROW_SIZE) * layout->lanes + lane);
        for (int i = 0; i < block->count; i++)
            places[block->row + i] = (int)(point * rows + rows_before(stage) + i) * layout->lanes + lane;
    }
}

static bool make_room(const Layout *layout, Packed *packed)
{
    Solver *solver = layout->solver;
    long points = 0, rows = rows_before(layout->stages);
    for (int place = 0; place < layout->contacts; place += pack_size(layout, place))
        points += points_of(layout->keys[layout->order[place]]);
    long numbers = points * layout->lanes * ((long)layout->stages * STAGE_SIZE + rows * ROW_SIZE);
    long impulses = points * layout->lanes * rows, count = impulses + 6L * solver->slots.count;
    if (numbers + 3 * count > 1e9 || !array_reserve(&solver->numbers, (int)(numbers + 3 * count))) return false;
    memset(solver->numbers.items, 0, (size_t)(numbers + 3 * count) * sizeof(double));
    packed->points = solver->numbers.items;
    packed->unknowns = packed->points + numbers;
    packed->before = packed->unknowns + count;
    packed->way = packed->before + count;
    packed->stages = layout->stages;
    packed->impulses = (int)impulses;
    packed->count = (int)count;
    return true;
}

static void pack(const Layout *layout, Packed *packed, int *places)
{
    for (int place = 0, point = 0; place < layout->contacts; packed->packs++) {
        int *header = packed->headers + (ptrdiff_t)packed->packs * (1 + 2 * layout->lanes),
            size = pack_size(layout, place);
        memset(header, 0, (size_t)(1 + 2 * layout->lanes) * sizeof *header);
        header[0] = points_of(layout->keys[layout->order[place]]);
        for (int lane = 0; lane < size; lane++) {
            int contact = layout->order[place++];
            memcpy(&header[1 + 2 * lane], layout->solver->blocks.items[layout->firsts[contact]].slots, sizeof(int[2]));
            pack_contact(layout, packed, contact, point, lane, places);
        }
        point += header[0];
    }
}

double gauss_seidel_in_lanes(Solver *solver, int times, double tolerance, Width width)
{
    int blocks = solver->blocks.count, slots = solver->slots.count, rows = solver->rows.count;
    Layout layout = {solver, .lanes = width == WIDTH_PORTABLE ? 2 : 4, .stages = 2};
    solver->failed |= !array_reserve(&solver->indices, slots + rows + 12 * blocks + 1);
    if (solver->failed) return 0;
    int *places = solver->indices.items + slots;
    layout.keys = places + rows;
    layout.order = layout.keys + blocks;
    layout.firsts = layout.order + blocks;
    Packed packed = {.headers = layout.firsts + blocks + 1};
    find_contacts(&layout, memset(solver->indices.items, 0, (size_t)slots * sizeof(int)));
    sort_contacts(&layout);
    solver->failed |= !make_room(&layout, &packed);
    if (solver->failed) return 0;
    pack(&layout, &packed, places);

    double *velocities = packed.unknowns + packed.impulses;
    for (int row = 0; row < rows; row++) packed.unknowns[places[row]] = solver->rows.items[row].impulse;
    for (int i = 0; i < 6 * slots; i++) velocities[i] = solver->slots.items[i / 6].y[i % 6];
#ifdef __x86_64__
    double change = (layout.lanes == 4 ? gauss_seidel_avx2 : gauss_seidel_portable)(&packed, times, tolerance);
#else
    double change = gauss_seidel_portable(&packed, times, tolerance);
#endif
    for (int row = 0; row < rows; row++) solver->rows.items[row].impulse = packed.unknowns[places[row]] + 0.0;
    for (int i = 0; i < 6 * slots; i++) solver->slots.items[i / 6].y[i % 6] = velocities[i] + 0.0; // no negative zeros
    return change;
}
