#include "world/neighbour_list.h"

bool neighbour_list_begin(NeighbourLists *all, int *list, double skin)
{
    if (!*list) {
        if (!array_reserve(&all->lists, all->lists.count + 2)) return false;
        if (all->lists.count == 0) all->lists.items[all->lists.count++] = (NeighbourList){0};
        *list = all->free ? all->free : all->lists.count++;
        if (all->free) all->free = all->lists.items[*list].count;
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
    if (--all->used == 0) all->lists.count = all->free = 0; // so that copies of a sleeping world have none to copy
}

void neighbour_list_add(NeighbourList *list, int body, int its_list)
{
    if (list->count < MOST_NEIGHBOURS)
        list->items[list->count++] = (Neighbour){body, its_list, -INFINITY};
    else
        list->skin = 0;
}

bool neighbour_list_renew(NeighbourList *list, int body, int its_list)
{
    for (Neighbour *other = list->items; other < list->items + list->count; other++) {
        if (other->body != body) continue;
        *other = (Neighbour){body, its_list, other->due == LINKED ? LINKED : -INFINITY};
        return true;
    }
    return false;
}
