#include "world/neighbour_list.h"

bool neighbour_list_begin(NeighbourLists *all, int *list, double skin)
{
    if (!*list) {
        if (!array_reserve_huge(&all->lists, all->lists.count + 2) ||
            !array_reserve_huge(&all->items, all->lists.count + 2))
            return false;
        if (all->lists.count == 0) all->lists.items[all->lists.count++] = (NeighbourList){0};
        *list = all->free ? all->free : all->lists.count++;
        if (all->free) all->free = all->lists.items[*list].count;
        all->items.count = all->lists.count;
        all->used++;
    }
    NeighbourList *own = &all->lists.items[*list];
    own->start = own->end = own->farthest = 0;
    own->skin = (float)skin;
    own->count = 0;
    return true;
}

void neighbour_list_end(NeighbourLists *all, int *list)
{
    if (!*list) return;
    all->lists.items[*list].count = all->free;
    all->free = *list;
    *list = 0;
    if (--all->used == 0) // so that copies of a sleeping world have none to copy
        all->lists.count = all->items.count = all->free = 0;
}

void neighbour_list_add(NeighbourLists *all, int list, int body, int its_list)
{
    NeighbourList *own = &all->lists.items[list];
    if (own->count < MOST_NEIGHBOURS)
        neighbours_in(all, list)[own->count++] = (Neighbour){body, its_list, .due = -INFINITY};
    else
        own->skin = 0;
}

bool neighbour_list_renew(const NeighbourLists *all, int list, int body, int its_list)
{
    for (Neighbour *other = neighbours_in(all, list), *end = other + all->lists.items[list].count; other < end;
         other++) {
        if (other->body != body) continue;
        *other = (Neighbour){body, its_list, .due = other->due == LINKED ? LINKED : -INFINITY};
        return true;
    }
    return false;
}
