// The store of neighbour lists. See neighbours.h.
#pragma once

#include "math/array.h"

#include <math.h>
#include <stdbool.h>

#define MOST_NEIGHBOURS 24
#define LINKED INFINITY // when a pair with a contact is due

typedef struct Neighbour {
    int body;
    int list : 31;     ///< Its own, or 0.
    bool in_parts : 1; ///< The gap was that between those of their parts that had no contact.
    float due;         ///< m: the two can't meet until their lists' `farthest` add up to this
} Neighbour;

/// Each distance, in metres, is the most that any point of the body can have travelled since the list was begun.
typedef struct NeighbourList {
    double start, end; ///< By the start of its step, and the end.
    double farthest;   ///< By as far as it looks ahead.
    float skin;        ///< The list holds until then. 0 if it has overflowed.
    int count;         ///< The next free list, if this one is free.
} NeighbourList;

/// A list's items are kept apart from the rest of it, which all its neighbours read.
typedef struct NeighbourItems {
    Neighbour items[MOST_NEIGHBOURS];
} NeighbourItems;

/// List 0 stands for a body that has none, and never travels. Zeroed, this is ready for use.
typedef struct NeighbourLists {
    ARRAY(NeighbourList) lists;
    ARRAY(NeighbourItems) items; ///< For each list.
    int free, used;
} NeighbourLists;

/// Empties list `*list`, or takes a new one if that is 0. False if memory runs out.
bool neighbour_list_begin(NeighbourLists *all, int *list, double skin);

/// Gives a list back, unless `*list` is 0, and sets it to that.
void neighbour_list_end(NeighbourLists *all, int *list);

/// Adds a body that is not in the list, as due.
void neighbour_list_add(NeighbourLists *all, int list, int body, int its_list);

/// Forgets the gap to a body. False if that is not in the list.
bool neighbour_list_renew(const NeighbourLists *all, int list, int body, int its_list);

static inline Neighbour *neighbours_in(const NeighbourLists *all, int list)
{
    return all->items.items[list].items;
}

static inline bool neighbour_is_due(const NeighbourLists *all, const NeighbourList *own, const Neighbour *other)
{
    return own->farthest + all->lists.items[other->list].farthest >= other->due;
}
