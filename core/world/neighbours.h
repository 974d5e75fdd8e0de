// Verlet's neighbour lists. A slow body in an island claims a skin of room round itself, and lists what may enter it.
// Until it has travelled that far it searches only the list, and passes over each pair until the two may have closed
// the gap that was last measured. Any other body searches the trees, and joins the lists of those that it finds there.
#pragma once

#include "world/pair_test.h"

/// Carries the list of a body, if it has one, through its new step. False if the list no longer holds.
bool neighbours_carry(const World *world, const Body *body);

/// True if a body, in its new step, is one to keep a list.
bool neighbours_suit(const World *world, const Body *body);

/// Gives such a body a new list, and bounds that hold its skin.
void neighbours_claim(World *world, int index);

/// Tells the body `owner`, if it has a list, that `other` has a new motion nearby.
void neighbours_join(World *world, int owner, int other);

/// A bit for each neighbour that a body of the batch is due to test; or NONE if it must search the trees. It asks the
/// cache for them.
int neighbours_due(const World *world, int index);

/// Tests `a` against those.
void neighbours_search(PairTest *test, unsigned due);

/// Asks the cache for what neighbours_due will begin with.
void neighbours_prefetch(const World *world, const Body *body);

/// Asks the cache for what neighbours_carry will need.
void neighbours_prefetch_travel(const World *world, const Body *body);
