// The parts round a place where a body meets one of them: those of the same body, and for a static one those of the
// other static ones too.
#pragma once

#include "collide/cover.h"
#include "model/model.h"

typedef struct Adjacent {
    double distance; ///< m
    int body, index;
    const Shape *shape;
    Part part;
    Solid solid;
} Adjacent;

typedef struct Surroundings {
    const Model *model;
    int owner, mover, own_part;
    Site site;
    int body; ///< That whose parts are being visited,
    const Shape *shape;
    Solid placed;                    ///< and its place.
    Adjacent *kept[MOST_COVERS + 1]; ///< The nearest, however a tree is walked. The last is spare.
    Adjacent room[MOST_COVERS + 1];
} Surroundings;

static inline bool may_have_inner_edges(const Body *owner, const Body *mover)
{
    const Shape *shape = &owner->collider.shape;
    return shape->kind != SHAPE_GROUND && shape->kind != SHAPE_RING &&
           (owner->traits.kind == KIND_STATIC || shape_is_compound(shape, &mover->collider.shape));
}

/// For the part at `end` of a pair. False if it can have no neighbours.
bool surroundings_begin(Surroundings *search, const Model *model, const int bodies[2], int end, PartId part,
                        const Solid solids[2]);

/// Keeps the parts that are within range of the site, nearest first.
void surroundings_find(Surroundings *search);
