// Bodies that run into each other along one straight track, as gliders, railway cars or a dropped column of beads do.
//
// A busy step would bounce such a train as one body, and fling its end off faster than anything came in. So a train
// stays quiet through hundreds of impacts for each body. Only inelastic collapse takes more, and that ends as if
// nothing bounced; so in a train that has turned busy, nothing does.
#pragma once

#include "dynamics/island.h"

/// True if two bodies meet head on.
bool meet_in_line(const Model *model, const int bodies[2]);

/// True if all its bodies are in one straight line, and any that move are running along it.
bool is_train(const Island *island);
