// Verlet's neighbour lists. A slow body in an island claims a skin of room round itself, and lists what may enter it.
// Until it has travelled that far it searches only the list, and passes over each pair until the two may have closed
// the gap that was last measured. Any other body searches the trees, and joins the lists of those that it finds there.
#pragma once

#include "world/pair_test.h"

/// Finds the pairs of a body that has just been given a motion, by its list. False if it is not one to keep a list.
bool neighbours_search(World *world, int index);

/// Tells the body `owner`, if it has a list, that `other` has a new motion nearby.
void neighbours_join(World *world, int owner, int other);
