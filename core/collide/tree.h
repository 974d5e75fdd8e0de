// The broad phase: a balanced tree of boxes, eight to a node so that one node is tested in a few vector instructions.
#pragma once

#include "math/array.h"
#include "math/bounds.h"
#include "math/width.h"

#define TREE_WIDTH 8
#define TREE_VISITS 256 // the most items that a query hands over at once
#define TREE_RANGE 1e15 // m: boxes are cut off this far out, so that their surfaces fit a float

/// A box is six floats, rounded outward: its low corner, then its high corner negated. Joining is then a minimum.
typedef struct TreeNode {
    float edges[6][TREE_WIDTH]; ///< Infinite past `count`.
    int children[TREE_WIDTH];   ///< Items, at height 0.
    int count, height;
    int place; ///< Where it hangs, as node·TREE_WIDTH + slot; 0 for the root; the next free node if it is free.
} TreeNode;

/// Node 0 is never used, so that 0 means none and a zeroed tree is empty.
typedef struct Tree {
    ARRAY(TreeNode) nodes;
    ARRAY(int) places; ///< By item.
    int root, free;
} Tree;

/// Rounds down to a float, within TREE_RANGE.
static inline float tree_edge(double value)
{
    value = clamp(value, -TREE_RANGE, TREE_RANGE);
    return (float)(value - 0x1p-23 * fabs(value) - 1e-30);
}

static inline bool tree_has(const Tree *tree, int item)
{
    return item < tree->places.count && tree->places.items[item];
}

/// Asks the cache for the node of an item that it has.
static inline void tree_prefetch(const Tree *tree, int item)
{
    const char *node = (const char *)&tree->nodes.items[tree->places.items[item] / TREE_WIDTH];
    for (size_t offset = 0; offset < sizeof(TreeNode); offset += 64) __builtin_prefetch(node + offset);
}

/// Adds an item, or moves it. False if memory runs out.
bool tree_put(Tree *tree, int item, Bounds bounds);
void tree_remove(Tree *tree, int item);

/// Gives an item, if the tree has it, a lower number that is not in use.
void tree_rename(Tree *tree, int item, int lower);

/// The box kept for an item that it has.
Bounds tree_bounds(const Tree *tree, int item);

/// Calls `visit` with each item whose box overlaps `bounds`, a few at a time. It must leave the tree as it is.
void tree_query(const Tree *tree, Bounds bounds, Width width, void (*visit)(void *context, const int *items, int count),
                void *context);

/// True if any item's box overlaps `bounds`. It stops at the first.
bool tree_reaches(const Tree *tree, Bounds bounds);

typedef struct TreeRay {
    Vec3 from, way; ///< `way` has unit length.
    double reach;   ///< m
    double margin;  ///< m: it meets any box that it passes this close to
} TreeRay;

/// Returns how far the ray is still of interest, in metres.
typedef double (*RayVisitor)(void *context, int item);

/// Calls `visit` with each item whose box the ray meets, roughly from near to far. The ray must be within TREE_RANGE.
void tree_cast_ray(const Tree *tree, TreeRay ray, RayVisitor visit, void *context);

void tree_free(Tree *tree);
