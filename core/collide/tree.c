#include "collide/tree.h"

static double surface(Bounds bounds)
{
    Vec3 size = bounds_size(bounds);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static int take_node(Tree *tree)
{
    int node = tree->free;
    if (!node) return tree->nodes.count++;
    tree->free = tree->nodes.items[node].parent;
    return node;
}

static void give_node(Tree *tree, int node)
{
    tree->nodes.items[node].parent = tree->free;
    tree->free = node;
}

/// Hangs `node` where `old` hung from `parent`.
static void replace(Tree *tree, int parent, int old, int node)
{
    TreeNode *nodes = tree->nodes.items;
    nodes[node].parent = parent;
    *(parent ? &nodes[parent].children[nodes[parent].children[1] == old] : &tree->root) = node;
}

static void refit(TreeNode *nodes, int node)
{
    nodes[node].bounds = bounds_join(nodes[nodes[node].children[0]].bounds, nodes[nodes[node].children[1]].bounds);
}

/// Swaps a child with a grandchild on the other side, if that makes the other child smaller.
static void rotate_node(Tree *tree, int node)
{
    TreeNode *nodes = tree->nodes.items;
    int best_child = 0, best_grandchild = 0;
    double best_gain = 0;
    for (int side = 0; side < 2; side++) {
        int child = nodes[node].children[side];
        const TreeNode *other = &nodes[nodes[node].children[!side]];
        for (int k = 0; k < 2 && other->children[0]; k++) {
            double gain =
                surface(other->bounds) - surface(bounds_join(nodes[child].bounds, nodes[other->children[!k]].bounds));
            if (gain > best_gain) {
                best_gain = gain;
                best_child = child;
                best_grandchild = other->children[k];
            }
        }
    }
    if (!best_child) return;
    int other = nodes[best_grandchild].parent;
    replace(tree, node, best_child, best_grandchild);
    replace(tree, other, best_grandchild, best_child);
    refit(nodes, other);
}

/// Walks down toward the node whose pairing with `bounds` adds the least surface to the tree.
static int best_sibling(const Tree *tree, Bounds bounds)
{
    const TreeNode *nodes = tree->nodes.items;
    int node = tree->root;
    while (nodes[node].children[0]) {
        double costs[2];
        for (int k = 0; k < 2; k++) {
            const TreeNode *child = &nodes[nodes[node].children[k]];
            costs[k] = surface(bounds_join(child->bounds, bounds)) -
                       (child->children[0] ? surface(child->bounds) - surface(bounds) : 0);
        }
        if (surface(nodes[node].bounds) < lesser(costs[0], costs[1])) break;
        node = nodes[node].children[costs[1] < costs[0]];
    }
    return node;
}

int tree_insert(Tree *tree, Bounds bounds, int item)
{
    if (!array_reserve(&tree->nodes, tree->nodes.count + 3)) return 0;
    TreeNode *nodes = tree->nodes.items;
    if (tree->nodes.count == 0) nodes[tree->nodes.count++] = (TreeNode){0};
    int leaf = take_node(tree);
    nodes[leaf] = (TreeNode){.bounds = bounds, .item = item};
    if (!tree->root) return tree->root = leaf;

    int sibling = best_sibling(tree, bounds), parent = take_node(tree);
    nodes[parent] = (TreeNode){.children = {sibling, leaf}};
    replace(tree, nodes[sibling].parent, sibling, parent);
    nodes[sibling].parent = nodes[leaf].parent = parent;
    for (int node = parent; node; node = nodes[node].parent) {
        refit(nodes, node);
        rotate_node(tree, node);
    }
    return leaf;
}

void tree_remove(Tree *tree, int leaf)
{
    TreeNode *nodes = tree->nodes.items;
    int parent = nodes[leaf].parent;
    give_node(tree, leaf);
    if (!parent) {
        tree->root = 0;
        return;
    }
    int above = nodes[parent].parent;
    replace(tree, above, parent, nodes[parent].children[nodes[parent].children[0] == leaf]);
    give_node(tree, parent);
    for (int node = above; node; node = nodes[node].parent) refit(nodes, node);
}

// Follows parent links rather than a stack, so no depth is too great.
void tree_query(const Tree *tree, Bounds bounds, void (*visit)(void *context, int item), void *context)
{
    const TreeNode *nodes = tree->nodes.items;
    for (int node = tree->root; node;) {
        if (bounds_overlap(nodes[node].bounds, bounds)) {
            if (nodes[node].children[0]) {
                node = nodes[node].children[0];
                continue;
            }
            visit(context, nodes[node].item);
        }
        while (nodes[node].parent && nodes[nodes[node].parent].children[1] == node) node = nodes[node].parent;
        node = nodes[node].parent ? nodes[nodes[node].parent].children[1] : 0;
    }
}
