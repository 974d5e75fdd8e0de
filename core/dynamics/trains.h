// Bodies that run into each other along one straight track, as gliders, railway cars or a dropped column of beads do.
//
// Where each ends up depends on the order of their impacts, which a busy step does not know, and the result is plain to
// see. So a train stays quiet through tens or hundreds of impacts for each body, as its bounce is low or high.
#pragma once

#include "dynamics/island.h"

/// True if two bodies meet head on.
bool meet_in_line(const Model *model, const int bodies[2]);

/// True if all its bodies are in one straight line, and any that move are running along it.
bool is_train(const Island *island);
