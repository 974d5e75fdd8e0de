#include "collide/tree.h"

#include <stdint.h>
#include <string.h>

#define TALLEST 32
#define OVERFULL (TREE_WIDTH + 1)

typedef struct Entry {
    float edges[6];
    int child;
} Entry;

static float least(float a, float b)
{
    return a < b ? a : b;
}

static Entry entry_for(Bounds bounds, int child)
{
    return (Entry){{tree_edge(bounds.low.x), tree_edge(bounds.low.y), tree_edge(bounds.low.z),
                    tree_edge(-bounds.high.x), tree_edge(-bounds.high.y), tree_edge(-bounds.high.z)},
                   child};
}

static Entry entry_at(const TreeNode *node, int slot)
{
    Entry entry = {.child = node->children[slot]};
    for (int k = 0; k < 6; k++) entry.edges[k] = node->edges[k][slot];
    return entry;
}

/// The entry that holds all of a node.
static Entry entry_round(const Tree *tree, int index)
{
    Entry entry = {.child = index};
    for (int k = 0; k < 6; k++) {
        const float *edges = tree->nodes.items[index].edges[k];
        float pairs[4];
        for (int i = 0; i < 4; i++) pairs[i] = least(edges[i], edges[i + 4]);
        entry.edges[k] = least(least(pairs[0], pairs[2]), least(pairs[1], pairs[3]));
    }
    return entry;
}

static void set_entry(Tree *tree, int place, const Entry *entry)
{
    TreeNode *node = &tree->nodes.items[place / TREE_WIDTH];
    for (int k = 0; k < 6; k++) node->edges[k][place % TREE_WIDTH] = entry->edges[k];
    node->children[place % TREE_WIDTH] = entry->child;
    *(node->height ? &tree->nodes.items[entry->child].place : &tree->places.items[entry->child]) = place;
}

static void append(Tree *tree, int index, const Entry *entry)
{
    set_entry(tree, index * TREE_WIDTH + tree->nodes.items[index].count++, entry);
}

static void empty(TreeNode *node)
{
    node->count = 0;
    for (int k = 0; k < 6; k++)
        for (int slot = 0; slot < TREE_WIDTH; slot++) node->edges[k][slot] = INFINITY;
}

static int take_node(Tree *tree, int height)
{
    int index = tree->free ? tree->free : tree->nodes.count++;
    if (tree->free) tree->free = tree->nodes.items[index].place;
    tree->nodes.items[index] = (TreeNode){.height = height};
    empty(&tree->nodes.items[index]);
    return index;
}

static void give_node(Tree *tree, int index)
{
    tree->nodes.items[index].place = tree->free;
    tree->free = index;
}

static float surface(float x, float y, float z)
{
    return x * y + y * z + z * x;
}

/// The child whose surface the entry adds least to; of those that hold it already, the smallest.
static int best_slot(const TreeNode *node, const Entry *entry)
{
    float costs[TREE_WIDTH];
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        float own[3], joined[3];
        UNROLLED (int k = 0; k < 3; k++) {
            own[k] = node->edges[k][slot] + node->edges[k + 3][slot];
            joined[k] =
                least(node->edges[k][slot], entry->edges[k]) + least(node->edges[k + 3][slot], entry->edges[k + 3]);
        }
        // An empty slot's cost is not finite, which sorts last.
        costs[slot] = surface(joined[0], joined[1], joined[2]) - 0.999F * surface(own[0], own[1], own[2]);
    }
    // Costs are not negative, so their bits sort as they do; and the last three can carry the slot.
    uint32_t keys[TREE_WIDTH], best = UINT32_MAX;
    memcpy(keys, costs, sizeof keys);
    UNROLLED (uint32_t slot = 0; slot < TREE_WIDTH; slot++) {
        uint32_t key = (keys[slot] & 0x7FFFFFF8) | slot;
        best = key < best ? key : best;
    }
    return (int)(best % TREE_WIDTH);
}

static float surface_of(const Entry *entries, int count)
{
    float sizes[3];
    for (int k = 0; k < 3; k++) {
        float low = INFINITY, high = INFINITY;
        for (int i = 0; i < count; i++) {
            low = least(entries[i].edges[k], low);
            high = least(entries[i].edges[k + 3], high);
        }
        sizes[k] = low + high;
    }
    return surface(sizes[0], sizes[1], sizes[2]);
}

/// Twice the middle of its box.
static float middle_of(const Entry *entry, int axis)
{
    return entry->edges[axis] - entry->edges[axis + 3];
}

/// The axis along which the entries' middles are farthest apart.
static int widest_axis(const Entry entries[OVERFULL])
{
    float spreads[3];
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY, high = INFINITY;
        for (int i = 0; i < OVERFULL; i++) {
            low = least(middle_of(&entries[i], axis), low);
            high = least(-middle_of(&entries[i], axis), high);
        }
        spreads[axis] = -(low + high);
    }
    int axis = spreads[1] > spreads[0];
    return spreads[2] > spreads[axis] ? 2 : axis;
}

/// Counts those that come before each, so nothing branches on the order.
static void sort_along(int axis, const Entry entries[OVERFULL], Entry sorted[OVERFULL])
{
    float middles[OVERFULL];
    for (int i = 0; i < OVERFULL; i++) middles[i] = middle_of(&entries[i], axis);
    UNROLLED (int i = 0; i < OVERFULL; i++) {
        int rank = 0;
        UNROLLED (int k = 0; k < OVERFULL; k++) rank += k < i ? middles[k] <= middles[i] : middles[k] < middles[i];
        sorted[rank] = entries[i];
    }
}

static float cost_of_cut(const Entry sorted[OVERFULL], int cut)
{
    return surface_of(sorted, cut) + surface_of(sorted + cut, OVERFULL - cut);
}

/// Shares a full node's entries and one more with a new node. The middle one goes where it adds less surface.
static int split(Tree *tree, int index, const Entry *extra)
{
    Entry entries[OVERFULL], sorted[OVERFULL];
    for (int i = 0; i < TREE_WIDTH; i++) entries[i] = entry_at(&tree->nodes.items[index], i);
    entries[TREE_WIDTH] = *extra;
    sort_along(widest_axis(entries), entries, sorted);
    int cut = OVERFULL / 2 + (cost_of_cut(sorted, OVERFULL / 2 + 1) < cost_of_cut(sorted, OVERFULL / 2));
    int sibling = take_node(tree, tree->nodes.items[index].height);
    empty(&tree->nodes.items[index]);
    for (int i = 0; i < OVERFULL; i++) append(tree, i < cut ? index : sibling, &sorted[i]);
    return sibling;
}

bool tree_put(Tree *tree, int item, Bounds bounds)
{
    if (!array_reserve(&tree->nodes, tree->nodes.count + TALLEST) || !array_reserve(&tree->places, item + 1))
        return false;
    while (tree->places.count <= item) tree->places.items[tree->places.count++] = 0;
    tree_remove(tree, item);
    if (tree->nodes.count == 0) take_node(tree, 0);
    if (!tree->root) tree->root = take_node(tree, 0);

    TreeNode *nodes = tree->nodes.items;
    Entry entry = entry_for(bounds, item);
    int index = tree->root;
    while (nodes[index].height > 0) {
        int slot = best_slot(&nodes[index], &entry);
        for (int k = 0; k < 6; k++) nodes[index].edges[k][slot] = least(nodes[index].edges[k][slot], entry.edges[k]);
        index = nodes[index].children[slot];
    }
    for (; nodes[index].count == TREE_WIDTH; index = nodes[index].place / TREE_WIDTH) {
        entry = entry_round(tree, split(tree, index, &entry));
        Entry rest = entry_round(tree, index);
        if (index == tree->root) {
            tree->root = take_node(tree, nodes[index].height + 1);
            append(tree, tree->root, &rest);
        }
        set_entry(tree, nodes[index].place, &rest);
    }
    append(tree, index, &entry);
    return true;
}

void tree_remove(Tree *tree, int item)
{
    if (!tree_has(tree, item)) return;
    TreeNode *nodes = tree->nodes.items;
    int place = tree->places.items[item], index;
    for (;; give_node(tree, index)) { // a node that is left empty goes too
        index = place / TREE_WIDTH;
        Entry last = entry_at(&nodes[index], --nodes[index].count);
        if (place % TREE_WIDTH != nodes[index].count) set_entry(tree, place, &last);
        for (int k = 0; k < 6; k++) nodes[index].edges[k][nodes[index].count] = INFINITY;
        place = nodes[index].place;
        if (nodes[index].count > 0 || !place) break;
    }
    tree->places.items[item] = 0;
    for (; place; index = place / TREE_WIDTH, place = nodes[index].place) {
        Entry now = entry_round(tree, index);
        bool changed = false;
        for (int k = 0; k < 6; k++) {
            float *edge = &nodes[place / TREE_WIDTH].edges[k][place % TREE_WIDTH];
            changed |= *edge != now.edges[k];
            *edge = now.edges[k];
        }
        if (!changed) break;
    }
    while (nodes[tree->root].height > 0 && nodes[tree->root].count == 1) {
        int child = nodes[tree->root].children[0];
        give_node(tree, tree->root);
        nodes[tree->root = child].place = 0;
    }
}

void tree_rename(Tree *tree, int item, int lower)
{
    if (!tree_has(tree, item)) return;
    int place = tree->places.items[lower] = tree->places.items[item];
    tree->nodes.items[place / TREE_WIDTH].children[place % TREE_WIDTH] = lower;
    tree->places.items[item] = 0;
}

Bounds tree_bounds(const Tree *tree, int item)
{
    int place = tree->places.items[item];
    Entry entry = entry_at(&tree->nodes.items[place / TREE_WIDTH], place % TREE_WIDTH);
    return (Bounds){{entry.edges[0], entry.edges[1], entry.edges[2]},
                    {-entry.edges[3], -entry.edges[4], -entry.edges[5]}};
}

void tree_free(Tree *tree)
{
    array_free(&tree->nodes);
    array_free(&tree->places);
}
