// Sorts constraints into packs for vector lanes. Constraints of one colour share no body, so they can be worked on side
// by side, and the packs of a colour on separate threads. The order of work on each body is the same at any width.
#pragma once

#include "platform/threads.h"
#include "solver/solver.h"

#define COLOURS 63 // in each of the two groups below
#define ALL_COLOURS (2 * (COLOURS + 1))
#define FIRST_WALL_COLOUR (COLOURS + 1)
#define MOST_LANES 8

/// A constraint in each lane.
typedef struct Pack {
    int colour;
    int first, count;   ///< Its packed rows: as many as its longest constraint has.
    bool slides, rolls; ///< Some lane has friction; or rolling resistance.
    double change;      ///< m/s: the largest in the last iteration
    int slots[2][MOST_LANES];
    int constraints[MOST_LANES]; ///< -1 for an empty lane.
} Pack;

typedef struct Colouring {
    /// By colour: those between moving bodies, then those with an immovable end, which thus have the last word. The
    /// last colour of each group is for the constraints that found none, one to a pack.
    ARRAY(Pack) packs;
    int first_wall;    ///< The first pack with an immovable end.
    int count, sorted; ///< Constraints: all, and those with rows.
    int rows;          ///< Packed rows, in all.
    int couplings;     ///< The most rows in a pack; or 0 if that is one. See patch.h.
    bool mixes_walls;  ///< Immovable ends share the others' colours, for fewer packs. One such colour goes last.
    int threads;       ///< For the functions below.
    ARRAY(int) scratch;
    ARRAY(uint64_t) used; ///< For each body and group, a bit for each colour.
} Colouring;

/// True for the last colour of a group, whose packs may share bodies.
static inline bool is_overflow(int colour)
{
    return colour == COLOURS || colour == FIRST_WALL_COLOUR + COLOURS;
}

/// Packs those of the solver's constraints that have rows. False if memory runs out.
bool colouring_make(Colouring *colouring, const Solver *solver, int lanes);

/// Runs a kernel that changes no body on all the packs.
void for_all_packs(const Colouring *colouring, RangeFunction kernel, void *context);

/// Runs a kernel on one colour after another, from pack `first` on.
void for_each_colour(const Colouring *colouring, int first, RangeFunction kernel, void *context);

/// As a body slides over a seam, its points of contact move or end, and their last impulses no longer balance it. This
/// relaxes only the packs with an immovable end, until they change by no more than `tolerance`, so that they make up
/// for that before the bodies above can feel it.
void settle_on_walls(const Colouring *colouring, RangeFunction relax, void *context, double tolerance);

/// The largest of the packs' changes.
double largest_change(const Colouring *colouring);

void colouring_free(Colouring *colouring);

/// The first address in `numbers` that suits any vector. It is less than VECTOR_BYTES on.
#define VECTOR_BYTES 64
static inline void *vector_aligned(void *numbers)
{
    return (char *)numbers + -(uintptr_t)numbers % VECTOR_BYTES;
}
