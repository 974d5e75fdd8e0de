// Each pair that overlaps in the picture is compared there, and a topological sort follows.
#include "draw/occlusion.h"

#include "math/array.h"

#include <stdint.h>
#include <string.h>

#define MOST_CORNERS 8
#define FLUSH 1e-6     // of a triangle's size: no overlap or height that small counts
#define MOST_TRIES 400 // pairs for each thing; a worse tangle is left as it is

/// One of the things that a thing hides, in a list of them.
typedef struct Hidden {
    int thing, next;
} Hidden;

typedef struct Node {
    int hides; ///< The start of its list, or -1.
    int above; ///< The thing that waits for it to be painted, or -1.
    bool reached;
} Node;

typedef struct Graph {
    Node *nodes;
    ARRAY(Hidden) hidden;
} Graph;

static int by_depth(const void *a, const void *b)
{
    const Depth *first = a, *second = b;
    return first->toward != second->toward ? (first->toward > second->toward ? 1 : -1) : first->index - second->index;
}

void sort_by_depth(Depth *items, int count)
{
    qsort(items, (size_t)count, sizeof *items, by_depth);
}

/// True if a side of `a` has all of `b` beyond it, in the picture.
static bool is_beside(const Vec3 a[3], const Vec3 b[3])
{
    double area = vcross(vsub(a[1], a[0]), vsub(a[2], a[0])).z;
    for (int k = 0; k < 3; k++) {
        Vec3 side = vsub(a[(k + 1) % 3], a[k]);
        double inside = -INFINITY;
        for (int i = 0; i < 3; i++) inside = greater(inside, area * vcross(side, vsub(b[i], a[k])).z);
        if (inside <= FLUSH * square(area)) return true;
    }
    return false;
}

/// Cuts `b` down to what overlaps `a` in the picture. Returns how many corners that has.
static int clip_to(const Vec3 a[3], const Vec3 b[3], Vec3 corners[MOST_CORNERS])
{
    double area = vcross(vsub(a[1], a[0]), vsub(a[2], a[0])).z;
    int count = 3;
    memcpy(corners, b, 3 * sizeof *b);
    for (int k = 0; k < 3; k++) {
        Vec3 side = vscale(vsub(a[(k + 1) % 3], a[k]), area), kept[MOST_CORNERS];
        int left = 0;
        for (int i = 0; i < count && left < MOST_CORNERS - 1; i++) {
            Vec3 here = corners[i], next = corners[(i + 1) % count];
            double inside = vcross(side, vsub(here, a[k])).z, next_inside = vcross(side, vsub(next, a[k])).z;
            if (inside > 0) kept[left++] = here;
            if ((inside > 0) != (next_inside > 0)) kept[left++] = vlerp(here, next, inside / (inside - next_inside));
        }
        count = left;
        memcpy(corners, kept, (size_t)count * sizeof *kept);
    }
    return count;
}

/// Where they overlap in the picture: 1 if `b` is before `a`, -1 if it is behind, and 0 if it is both or neither.
static int side_of(const Vec3 a[3], const Vec3 b[3])
{
    Vec3 normal = vcross(vsub(a[1], a[0]), vsub(a[2], a[0])), corners[MOST_CORNERS];
    double flush = FLUSH * vlength(normal) * vdistance(a[0], a[1]);
    bool before = false, behind = false;
    for (int i = 0, count = clip_to(a, b, corners); i < count; i++) {
        double height = copysign(1, normal.z) * vdot(normal, vsub(corners[i], a[0]));
        before |= height > flush;
        behind |= height < -flush;
    }
    return before - behind;
}

static int side_of_triangles(const void *items, int first, int second)
{
    const SeenTriangle *triangles = items;
    const Vec3 *a = triangles[first].corners, *b = triangles[second].corners;
    return is_beside(a, b) || is_beside(b, a) ? 0 : side_of(a, b);
}

static void compare(Graph *graph, const Things *things, int first, int second)
{
    int side = things->side_of(things->items, first, second);
    Node *nearer = &graph->nodes[side > 0 ? second : first];
    if (side != 0 && array_push(&graph->hidden, ((Hidden){side > 0 ? first : second, nearer->hides})))
        nearer->hides = graph->hidden.count - 1;
}

/// Sweeps across the picture. `sweep` has room for each thing.
static void find_hidden(Graph *graph, const Things *things, Depth *sweep)
{
    int count = things->count;
    for (int i = 0; i < count; i++) {
        graph->nodes[i] = (Node){-1, -1};
        sweep[i] = (Depth){things->bounds[i].low.x, i};
    }
    sort_by_depth(sweep, count);
    int64_t tries = (int64_t)MOST_TRIES * count;
    for (int i = 0; i < count && tries > 0; i++) {
        const Bounds *own = &things->bounds[sweep[i].index];
        for (int k = i + 1; k < count && sweep[k].toward < own->high.x; k++) {
            const Bounds *other = &things->bounds[sweep[k].index];
            if (other->low.y >= own->high.y || other->high.y <= own->low.y) continue;
            compare(graph, things, sweep[i].index, sweep[k].index);
            tries--;
        }
    }
}

/// Lists what `first` hides and then itself, less those already listed. Returns the new end of the list.
static Depth *list_from(Graph *graph, int first, Depth *end)
{
    for (int at = graph->nodes[first].reached ? -1 : first; at >= 0;) {
        Node *node = &graph->nodes[at];
        node->reached = true;
        if (node->hides < 0) {
            (end++)->index = at;
            at = node->above;
            continue;
        }
        Hidden hidden = graph->hidden.items[node->hides];
        node->hides = hidden.next;
        if (graph->nodes[hidden.thing].reached) continue;
        graph->nodes[hidden.thing].above = at;
        at = hidden.thing;
    }
    return end;
}

void order_things(const Things *things, Depth *order)
{
    int count = things->count;
    Graph graph = {calloc((size_t)count, sizeof(Node))};
    Depth *sorted = calloc((size_t)count, sizeof *sorted), *end = sorted;
    if (graph.nodes && sorted) {
        find_hidden(&graph, things, sorted);
        for (int i = 0; i < count; i++) end = list_from(&graph, order[i].index, end);
        for (int i = 0; i < count; i++) order[i].index = sorted[i].index;
    }
    free(graph.nodes);
    free(sorted);
    array_free(&graph.hidden);
}

void order_by_occlusion(const SeenTriangle *triangles, Depth *order, int count)
{
    Bounds *bounds = calloc((size_t)count, sizeof *bounds);
    if (!bounds) return;
    for (int i = 0; i < count; i++) {
        bounds[i] = BOUNDS_EMPTY;
        for (int k = 0; k < 3; k++) bounds[i] = bounds_include(bounds[i], triangles[i].corners[k]);
    }
    order_things(&(Things){triangles, bounds, side_of_triangles, count}, order);
    free(bounds);
}
