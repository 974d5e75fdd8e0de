#include "math/array.h"

#include <limits.h>
#include <string.h>

bool array_grow(void *items, int *capacity, int needed, size_t item_size, Growth growth)
{
    bool huge = growth != GROW_PLAIN;
    if (needed > INT_MAX / 2) return false;
    int wanted = needed + (huge ? needed - 2 : needed / 2) + 2; // a huge one is copied whenever it grows
    void *old;
    memcpy(&old, items, sizeof old);
    size_t bytes = (size_t)wanted * item_size;
    void *grown = huge ? grow_aligned(old, (size_t)*capacity * item_size, &bytes, growth) : realloc(old, bytes);
    if (!grown) return false;
    memcpy(items, &grown, sizeof grown);
    *capacity = (int)(bytes / item_size);
    return true;
}

bool array_unshare(void *items, int *count, int *capacity, size_t item_size)
{
    void *shared;
    memcpy(&shared, items, sizeof shared);
    size_t bytes = (size_t)*count * item_size;
    void *copy = bytes ? malloc(bytes) : NULL;
    if (copy) memcpy(copy, shared, bytes);
    memcpy(items, &copy, sizeof copy);
    *capacity = *count = copy ? *count : 0;
    return copy || !bytes;
}
