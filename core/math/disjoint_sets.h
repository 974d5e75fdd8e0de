// Union-find, on an array in which each item leads to another of its set. A set's root leads to itself.
#pragma once

static inline void sets_begin(int *parents, int count)
{
    for (int item = 0; item < count; item++) parents[item] = item;
}

static inline int sets_root(int *parents, int item)
{
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}

static inline void sets_join(int *parents, const int items[2])
{
    int first = sets_root(parents, items[0]);
    parents[first] = sets_root(parents, items[1]);
}
