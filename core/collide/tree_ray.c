// A ray goes down the tree nearest box first, so that what it strikes rules out the boxes behind.
#include "collide/tree.h"

#define STEEPEST 1e300 // stands in for 1/0, so that no product is NaN

typedef struct Cast {
    const TreeNode *nodes;
    int entries[3], exits[3];           ///< On each axis, the edge that it crosses first and the other.
    double entry_from[3], exit_from[3]; ///< m: its start, measured as those edges are, with the margin
    double slopes[3];                   ///< Metres along the ray for each along the axis.
    double reach;                       ///< m
    RayVisitor visit;
    void *context;
} Cast;

typedef struct Crossing {
    double distance; ///< m
    int child;
} Crossing;

static void descend(Cast *cast, const TreeNode *node)
{
    Crossing crossings[TREE_WIDTH];
    int count = 0;
    for (int slot = 0; slot < node->count; slot++) {
        double enters = 0, leaves = cast->reach;
        for (int axis = 0; axis < 3; axis++) {
            double entry = node->edges[cast->entries[axis]][slot], exit = node->edges[cast->exits[axis]][slot];
            enters = greater(enters, (entry - cast->entry_from[axis]) * cast->slopes[axis]);
            leaves = lesser(leaves, (cast->exit_from[axis] - exit) * cast->slopes[axis]);
        }
        if (enters > leaves) continue;
        int at = count++;
        for (; at > 0 && crossings[at - 1].distance > enters; at--) crossings[at] = crossings[at - 1];
        crossings[at] = (Crossing){enters, node->children[slot]};
    }
    for (int i = 0; i < count && crossings[i].distance <= cast->reach; i++) {
        if (node->height > 0)
            descend(cast, &cast->nodes[crossings[i].child]);
        else
            cast->reach = cast->visit(cast->context, crossings[i].child);
    }
}

void tree_cast_ray(const Tree *tree, TreeRay ray, RayVisitor visit, void *context)
{
    if (!tree->root) return;
    Cast cast = {tree->nodes.items, .reach = ray.reach, .visit = visit, .context = context};
    for (int axis = 0; axis < 3; axis++) {
        // High edges are kept negated, so a ray that goes down an axis is the mirror image of one that goes up it.
        bool down = vaxis(ray.way, axis) < 0;
        double from = down ? -vaxis(ray.from, axis) : vaxis(ray.from, axis);
        cast.entries[axis] = down ? axis + 3 : axis;
        cast.exits[axis] = down ? axis : axis + 3;
        cast.entry_from[axis] = from + ray.margin;
        cast.exit_from[axis] = -from + ray.margin;
        cast.slopes[axis] = 1 / greater(fabs(vaxis(ray.way, axis)), 1 / STEEPEST);
    }
    descend(&cast, &cast.nodes[tree->root]);
}
