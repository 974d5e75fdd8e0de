// An order of elimination with little fill: always the body with fewest neighbours left (minimum degree).
#pragma once

#include "solver/solver.h"

#include <stdint.h>

#define MOST_ORDERED 2048 // bodies: it keeps a bit for each pair

typedef struct Ordering {
    ARRAY(uint64_t) neighbours;
    ARRAY(int) degrees;
} Ordering;

/// Gives each slot a line, from the last down to 1. False if a factoring would take over `most` block products, or if
/// memory runs out.
bool ordering_find(Ordering *ordering, const Solver *solver, double most, int *lines);

void ordering_free(Ordering *ordering);
