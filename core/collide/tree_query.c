// A search goes a level at a time and never branches on what it finds, so the processor fetches several nodes at once.
#include "collide/tree.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));
typedef int FourFlags __attribute__((vector_size(16)));

typedef struct Query Query;
struct Query {
    const TreeNode *nodes;
    float limits[6];
    /// Lists the children of those nodes whose six edges are all within their limits, and returns how many.
    int (*sift)(const Query *query, const int *list, int count, int *found);
    void (*visit)(void *context, const int *items, int count);
    void *context;
};

static int sift_portable(const Query *query, const int *list, int count, int *found)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const TreeNode *node = &query->nodes[list[i]];
        UNROLLED (int first = 0; first < TREE_WIDTH; first += 4) {
            FourFlags within = {-1, -1, -1, -1};
            UNROLLED (int k = 0; k < 6; k++) within &= *(const Four *)(node->edges[k] + first) <= query->limits[k];
            UNROLLED (int slot = 0; slot < 4; slot++) {
                found[kept] = node->children[first + slot];
                kept -= within[slot];
            }
        }
    }
    return kept;
}

#ifdef __x86_64__
__attribute__((target("avx2,popcnt"))) static int sift_avx2(const Query *query, const int *list, int count, int *found)
{
    static const int set_bits[16][4] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    __m256 limits[6];
    for (int k = 0; k < 6; k++) limits[k] = _mm256_set1_ps(query->limits[k]);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const TreeNode *node = &query->nodes[list[i]];
        __m256 within = _mm256_cmp_ps(_mm256_loadu_ps(node->edges[0]), limits[0], _CMP_LE_OQ);
        UNROLLED (int k = 1; k < 6; k++)
            within = _mm256_and_ps(within, _mm256_cmp_ps(_mm256_loadu_ps(node->edges[k]), limits[k], _CMP_LE_OQ));
        UNROLLED (int first = 0; first < TREE_WIDTH; first += 4) {
            unsigned bits = (unsigned)_mm256_movemask_ps(within) >> first & 15;
            __m128 children = _mm_castsi128_ps(_mm_loadu_si128((const __m128i *)(node->children + first)));
            __m128 packed = _mm_permutevar_ps(children, _mm_loadu_si128((const __m128i *)set_bits[bits]));
            _mm_storeu_si128((__m128i *)(found + kept), _mm_castps_si128(packed));
            kept += __builtin_popcount(bits);
        }
    }
    return kept;
}
#endif

static void search_level(const Query *query, const int *list, int count)
{
    enum { AT_ONCE = TREE_VISITS / TREE_WIDTH };
    for (int first = 0; first < count; first += AT_ONCE) {
        int found[AT_ONCE * TREE_WIDTH];
        int kept = query->sift(query, list + first, count - first < AT_ONCE ? count - first : AT_ONCE, found);
        if (query->nodes[list[first]].height)
            search_level(query, found, kept);
        else
            query->visit(query->context, found, kept);
    }
}

static void set_limits(Query *query, Bounds bounds)
{
    for (int axis = 0; axis < 3; axis++) {
        query->limits[axis] = -tree_edge(-vaxis(bounds.high, axis));
        query->limits[axis + 3] = -tree_edge(vaxis(bounds.low, axis));
    }
}

void tree_query(const Tree *tree, Bounds bounds, Width width, void (*visit)(void *context, const int *items, int count),
                void *context)
{
    Query query = {tree->nodes.items, .sift = sift_portable, .visit = visit, .context = context};
#ifdef __x86_64__
    if (width >= WIDTH_AVX2) query.sift = sift_avx2;
#else
    (void)width;
#endif
    set_limits(&query, bounds);
    search_level(&query, &tree->root, tree->root != 0);
}

static bool node_reaches(const Query *query, int index)
{
    int found[TREE_WIDTH], count = sift_portable(query, &index, 1, found);
    for (int i = 0; i < count; i++)
        if (query->nodes[index].height == 0 || node_reaches(query, found[i])) return true;
    return false;
}

bool tree_reaches(const Tree *tree, Bounds bounds)
{
    Query query = {tree->nodes.items};
    set_limits(&query, bounds);
    return tree->root && node_reaches(&query, tree->root);
}
