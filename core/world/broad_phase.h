// Where each body is, roughly. Static bodies have a layer of their own, which a prediction shares with the real world.
#pragma once

#include "collide/track.h"
#include "collide/tree.h"
#include "model/model.h"
#include "world/neighbour_list.h"

/// Each body has a proxy in one layer: a number, from 0 with no gaps, that is its item in the tree.
typedef struct Layer {
    ARRAY(int) bodies;   ///< By proxy.
    ARRAY(Track) tracks; ///< By proxy, as of the body's last search for pairs.
    Tree tree;           ///< Lacks grounds, attached bodies, and bodies that have yet to be planned.
    bool shared;         ///< Its arrays are another world's.
} Layer;

typedef struct BroadPhase {
    Layer layers[LAYERS];
    NeighbourLists neighbours;
} BroadPhase;

static inline LayerKind layer_for(Kind kind)
{
    return kind == KIND_STATIC ? LAYER_STATIC : LAYER_MOVING;
}

/// Makes room for one more proxy.
bool layer_reserve(Layer *layer);

/// Gives a body a proxy in the layer for its kind, which must have room.
void proxy_create(BroadPhase *broad, const Model *model, int index);
void proxy_remove(BroadPhase *broad, const Model *model, int index);

/// Gives a layer arrays of its own, if it shares them. If memory runs out it goes on sharing.
bool layer_own(Layer *layer);

/// After the struct was copied: every layer shares its arrays with the original.
void broad_phase_share(BroadPhase *copy);

void broad_phase_free(BroadPhase *broad);
