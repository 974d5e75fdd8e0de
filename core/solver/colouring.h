// Sorts constraints into packs for vector lanes, and into groups for threads.
//
// A large problem's bodies are cut into zones, by their slots. The constraints within a zone are a group. So are those
// that join two zones, then those that join two such pairs, and so on; last come each zone's with an immovable end,
// which thus have the last word. The groups of one such tier share no body, so each thread keeps to bodies of its own.
//
// Within a group, constraints of one colour share no body, so they can be worked on side by side. The order of work on
// each body is the same at any width, and with any number of threads.
#pragma once

#include "platform/threads.h"
#include "solver/solver.h"

#define COLOURS 64 // in each group
#define MOST_ZONES 16
#define MOST_GROUPS (3 * MOST_ZONES - 1)
#define MOST_LANES 8

/// A constraint in each lane.
typedef struct Pack {
    int colour;         ///< Counted on from group to group.
    int first, count;   ///< Its packed rows: as many as its longest constraint has.
    int numbers;        ///< For points.h: where its own begin, in vectors.
    bool slides, rolls; ///< Some lane has friction; or rolling resistance.
    double change;      ///< m/s: the largest in the last iteration
    int slots[2][MOST_LANES];
    int constraints[MOST_LANES]; ///< -1 for an empty lane.
} Pack;

typedef struct Colouring {
    ARRAY(Pack) packs;           ///< By colour.
    int zones;                   ///< A power of two.
    int starts[MOST_GROUPS + 1]; ///< The first pack of each group.
    int count, sorted;           ///< Constraints: all, and those with rows.
    int rows;                    ///< Packed rows, in all.
    int lanes;                   ///< The most that any pack uses. Narrower kernels may do, and then waste less.
    int couplings;               ///< The most rows in a pack; or 0 if that is one. See patch.h.
    bool mixes_walls; ///< Immovable ends share the others' colours, for fewer packs. One such colour goes last.
    int threads;      ///< For the functions below.
    ARRAY(int) scratch;
    ARRAY(uint64_t) used; ///< For each tier and body, a bit for each colour.
} Colouring;

typedef enum Tiers { ALL_TIERS, WALLS_ONLY } Tiers;

/// True for the last colour of a group, which is for the constraints that found none, one to a pack.
static inline bool is_overflow(int colour)
{
    return colour % COLOURS == COLOURS - 1;
}

/// Packs those of the solver's constraints that have rows. False if memory runs out.
bool colouring_make(Colouring *colouring, const Solver *solver, int lanes);

/// Runs a kernel that changes no body on all the packs.
void for_all_packs(const Colouring *colouring, RangeFunction kernel, void *context);

/// Runs a kernel on one colour after another. Returns the largest `change` that the packs then have.
double for_each_colour(const Colouring *colouring, Tiers tiers, RangeFunction kernel, void *context);

/// As a body slides over a seam, its points of contact move or end, and their last impulses no longer balance it. This
/// relaxes only the packs with an immovable end, until they change by no more than `tolerance`, so that they make up
/// for that before the bodies above can feel it.
void settle_on_walls(const Colouring *colouring, RangeFunction relax, void *context, double tolerance);

void colouring_free(Colouring *colouring);

/// The first address in `numbers` that suits any vector. It is less than VECTOR_BYTES on.
#define VECTOR_BYTES 64
static inline void *vector_aligned(void *numbers)
{
    return (char *)numbers + -(uintptr_t)numbers % VECTOR_BYTES;
}
