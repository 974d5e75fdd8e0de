// Growable arrays. Growth can fail, so every macro that grows one yields a bool.
#pragma once

#include "platform/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define ARRAY(Type)                                                                                                    \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        int count, capacity;                                                                                           \
    }

#define COUNT_OF(fixed) ((int)(sizeof(fixed) / sizeof *(fixed)))

/// Trades two values of one type.
#define SWAP(a, b)                                                                                                     \
    do {                                                                                                               \
        __typeof__(a) kept = (a);                                                                                      \
        (a) = (b), (b) = kept;                                                                                         \
    } while (0)

/// `items` is the address of the array's pointer. On failure the array is unchanged.
bool array_grow(void *items, int *capacity, int needed, size_t item_size, Growth growth);

/// Points `items` at a fresh copy of what it points at, or at nothing if that fails.
bool array_unshare(void *items, int *count, int *capacity, size_t item_size);

#define array_reserve_as(a, needed, growth)                                                                            \
    ((needed) <= (a)->capacity || array_grow(&(a)->items, &(a)->capacity, (needed), sizeof *(a)->items, growth))
#define array_reserve(a, needed) array_reserve_as(a, needed, GROW_PLAIN)
/// The same, for an array that every step reads all over.
#define array_reserve_huge(a, needed) array_reserve_as(a, needed, GROW_HUGE)
#define array_push(a, value) (array_reserve(a, (a)->count + 1) && ((a)->items[(a)->count++] = (value), true))
#define array_resize(a, size) (array_reserve(a, size) && ((a)->count = (size), true))
/// After a struct holding the array was copied: gives the copy its own items.
#define array_own(a) array_unshare(&(a)->items, &(a)->count, &(a)->capacity, sizeof *(a)->items)
#define array_free(a) (free((a)->items), (a)->items = NULL, (a)->count = (a)->capacity = 0)
