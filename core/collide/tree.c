#include "collide/tree.h"

#include <string.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#define FARTHEST 1e15 // m: a surface this wide still fits a float
#define TALLEST 32
#define FEWEST 4 // in each half of a split

typedef struct Entry {
    float edges[6];
    int child;
} Entry;

static float least(float a, float b)
{
    return a < b ? a : b;
}

static float rounded_down(double value)
{
    value = clamp(value, -FARTHEST, FARTHEST);
    return (float)(value - 0x1p-23 * fabs(value) - 1e-30);
}

static Entry entry_for(Bounds bounds, int child)
{
    return (Entry){{rounded_down(bounds.low.x), rounded_down(bounds.low.y), rounded_down(bounds.low.z),
                    rounded_down(-bounds.high.x), rounded_down(-bounds.high.y), rounded_down(-bounds.high.z)},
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
        costs[slot] =
            least(surface(joined[0], joined[1], joined[2]) - 0.999F * surface(own[0], own[1], own[2]), INFINITY);
    }
    int best = 0;
    float lowest = costs[0];
    for (int slot = 1; slot < node->count; slot++) {
        best = costs[slot] < lowest ? slot : best;
        lowest = least(costs[slot], lowest);
    }
    return best;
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

/// Shares a full node's entries and one more with a new node, cutting where the two surfaces are least.
static int split(Tree *tree, int index, const Entry *extra)
{
    enum { COUNT = TREE_WIDTH + 1 };
    Entry sorted[3][COUNT];
    int best_axis = 0, best_cut = FEWEST;
    float lowest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        Entry *row = sorted[axis];
        for (int i = 0; i < COUNT; i++) {
            Entry entry = i < TREE_WIDTH ? entry_at(&tree->nodes.items[index], i) : *extra;
            int at = i;
            for (; at > 0 &&
                   row[at - 1].edges[axis] - row[at - 1].edges[axis + 3] > entry.edges[axis] - entry.edges[axis + 3];
                 at--)
                row[at] = row[at - 1];
            row[at] = entry;
        }
        for (int cut = FEWEST; cut <= COUNT - FEWEST; cut++) {
            float cost = surface_of(row, cut) + surface_of(row + cut, COUNT - cut);
            if (cost >= lowest) continue;
            lowest = cost;
            best_axis = axis;
            best_cut = cut;
        }
    }
    int sibling = take_node(tree, tree->nodes.items[index].height);
    empty(&tree->nodes.items[index]);
    for (int i = 0; i < COUNT; i++) append(tree, i < best_cut ? index : sibling, &sorted[best_axis][i]);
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

Bounds tree_bounds(const Tree *tree, int item)
{
    int place = tree->places.items[item];
    Entry entry = entry_at(&tree->nodes.items[place / TREE_WIDTH], place % TREE_WIDTH);
    return (Bounds){{entry.edges[0], entry.edges[1], entry.edges[2]},
                    {-entry.edges[3], -entry.edges[4], -entry.edges[5]}};
}

/// A bit for each slot whose six edges are all within their limits.
static unsigned slots_within(const TreeNode *node, const float limits[6])
{
    unsigned bits = 0;
#ifdef __SSE__
    UNROLLED (int first = 0; first < TREE_WIDTH; first += 4) {
        __m128 within = _mm_cmple_ps(_mm_loadu_ps(node->edges[0] + first), _mm_set1_ps(limits[0]));
        UNROLLED (int k = 1; k < 6; k++)
            within = _mm_and_ps(within, _mm_cmple_ps(_mm_loadu_ps(node->edges[k] + first), _mm_set1_ps(limits[k])));
        bits |= (unsigned)_mm_movemask_ps(within) << first;
    }
#else
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        unsigned within = 1;
        for (int k = 0; k < 6; k++) within &= node->edges[k][slot] <= limits[k];
        bits |= within << slot;
    }
#endif
    return bits;
}

typedef struct Query {
    const TreeNode *nodes;
    float limits[6];
    void (*visit)(void *context, const int *items, int count);
    void *context;
} Query;

/// A level at a time and with no branch on what is found, so that the processor fetches several nodes at once.
static void search_level(const Query *query, const int *list, int count)
{
    int found[16 * TREE_WIDTH], kept = 0;
    for (int i = 0; i < count; i++) {
        const TreeNode *node = &query->nodes[list[i]];
        unsigned bits = slots_within(node, query->limits);
        UNROLLED (int slot = 0; slot < TREE_WIDTH; slot++) {
            found[kept] = node->children[slot];
            kept += bits >> slot & 1;
        }
        if (kept <= COUNT_OF(found) - TREE_WIDTH && i + 1 < count) continue;
        if (node->height)
            search_level(query, found, kept);
        else
            query->visit(query->context, found, kept);
        kept = 0;
    }
}

void tree_query(const Tree *tree, Bounds bounds, void (*visit)(void *context, const int *items, int count),
                void *context)
{
    Entry box = entry_for(bounds, 0);
    Query query = {tree->nodes.items, .visit = visit, .context = context};
    for (int k = 0; k < 6; k++) query.limits[k] = -box.edges[(k + 3) % 6];
    search_level(&query, &tree->root, tree->root != 0);
}

void tree_free(Tree *tree)
{
    array_free(&tree->nodes);
    array_free(&tree->places);
}
