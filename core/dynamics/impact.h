// The impulses at the instant when bodies meet.
#pragma once

#include "dynamics/contact.h"
#include "dynamics/island.h"

#define TOUCH_SPEED 1e-9 // m/s: bodies that close no faster merely touch

/// How one pair meets.
typedef struct Strike {
    Impact impact;
    Meeting meeting;
    double margin;  ///< m: points this much farther apart than the nearest strike too
    double closing; ///< m/s
    double bounce, friction;
    double kick; ///< m/s
    PartId part;
    bool is_hit;    ///< It is more than a touch, or a seam, or the same contact carrying on.
    bool is_shoved; ///< One is being lifted out of an overlap, and into the other.
    bool stays;     ///< The pair keeps a contact afterwards.
} Strike;

/// Finds the pair's points, and fills in the rest of `strike` from its `impact`.
void strike_survey(const Model *model, const int bodies[2], PartId part, Manifold *manifold, Strike *strike);

/// Returns the event, or NULL.
WorldEvent *strike_announce(Model *model, const int bodies[2], const Manifold *manifold, const Strike *strike);

/// True if that tells of no hit, only because one of the bodies has just been struck by a third, in a busy heap.
bool strike_is_untold(const Model *model, const int bodies[2], const Strike *strike);

/// True if the pair is of free balls, or a free ball and something immovable, so that strike_balls will do.
bool strike_is_simple(const Model *model, const int bodies[2], const Manifold *manifold, const Strike *strike);

/// Changes the motions of the dynamic bodies, which must be held. Returns the impulse on the second.
Vec3 strike_balls(Model *model, const int bodies[2], const ManifoldPoint *gap, const Strike *strike);

/// Solves an island's struck ties together, along with the rest as rigid, and announces them. The new velocities are
/// left in `start`. A struck contact that is to end is left not touching. A struck joint is the weld of a sticky body.
void strike_island(Island *island);
