// Finds the parts that may cover the edge that a body meets: those of the same body, and for a static one those of the
// other static ones too. See collide/cover.h.
#pragma once

#include "collide/manifold.h"
#include "model/model.h"

static inline bool may_have_inner_edges(const Body *owner, const Body *mover)
{
    const Shape *shape = &owner->collider.shape;
    return shape->kind != SHAPE_GROUND && shape->kind != SHAPE_RING &&
           (owner->traits.kind == KIND_STATIC || shape_is_compound(shape, &mover->collider.shape));
}

/// If the manifold of a pair of parts bears on an inner edge, makes it again from a face that is in the open. See
/// uncover for `seconds` and the result.
bool cross_inner_edge(const Model *model, const int bodies[2], PartId part, const Solid solids[2], double seconds,
                      Manifold *manifold);

/// A face that slaps down across a seam must land on both sides at once. So this takes out the points that are coming
/// down on a neighbour with no contact yet, whose impact will then take in them all.
void leave_landing_to_neighbours(const Model *model, const int bodies[2], PartId part, const Solid solids[2],
                                 Manifold *manifold);
