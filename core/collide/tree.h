// The broad phase: a tree of boxes, kept compact by rotations as its leaves come and go.
#pragma once

#include "math/array.h"
#include "math/bounds.h"

typedef struct TreeNode {
    Bounds bounds;
    int parent;      ///< The next free node, if this one is free.
    int children[2]; ///< 0 in a leaf.
    int item;
} TreeNode;

/// Node 0 is never used, so that 0 means none and a zeroed tree is empty.
typedef struct Tree {
    ARRAY(TreeNode) nodes;
    int root, free;
} Tree;

/// Returns the new leaf, or 0 if memory runs out.
int tree_insert(Tree *tree, Bounds bounds, int item);
void tree_remove(Tree *tree, int leaf);

/// Calls `visit` with the item of each leaf that overlaps `bounds`. It must leave the tree as it is.
void tree_query(const Tree *tree, Bounds bounds, void (*visit)(void *context, int item), void *context);
