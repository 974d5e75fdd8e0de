#include "dynamics/link.h"

static int end_of(const Link *link, int body)
{
    return link->bodies[0] != body;
}

Link *link_create(World *world, LinkKind kind, int a, int b, int part)
{
    int id = world->free_link;
    if (id == NONE) {
        if (!array_push(&world->links, (Link){.next = {NONE}})) return NULL;
        id = world->links.count - 1;
    }
    Link *link = &world->links.items[id];
    world->free_link = link->next[0];
    *link = (Link){.kind = kind,
                   .generation = kind == LINK_JOINT ? ++world->generations : 0,
                   .bodies = {a, b},
                   .part = part,
                   .next = {NONE, NONE},
                   .previous = {NONE, NONE}};
    for (int end = 0; end < 2; end++) {
        if (link->bodies[end] == NONE) continue;
        Body *body = world_body(world, link->bodies[end]);
        Link *first = world_link(world, body->first_link);
        if (first) first->previous[end_of(first, link->bodies[end])] = id;
        link->next[end] = body->first_link;
        body->first_link = id;
    }
    return link;
}

void link_remove(World *world, int id)
{
    Link *link = &world->links.items[id];
    for (int end = 0; end < 2; end++) {
        int body = link->bodies[end];
        if (body == NONE) continue;
        Link *next = world_link(world, link->next[end]), *previous = world_link(world, link->previous[end]);
        if (next) next->previous[end_of(next, body)] = link->previous[end];
        *(previous ? &previous->next[end_of(previous, body)] : &world_body(world, body)->first_link) = link->next[end];
    }
    link->kind = LINK_UNUSED;
    link->generation = 0;
    link->next[0] = world->free_link;
    world->free_link = id;
}

Link *link_find(const World *world, LinkKind kind, int a, int b, int part)
{
    int owner = is_dynamic(world, a) ? a : b, other = owner == a ? b : a; // the ground's list is long
    FOR_EACH_LINK (link, world, owner)
        if (link->kind == kind && link_other(link, owner) == other && (part == NONE || link->part == part)) return link;
    return NULL;
}

bool body_is_bound(const World *world, int index)
{
    if (!is_dynamic(world, index)) return false;
    FOR_EACH_LINK (link, world, index)
        if (link->kind != LINK_OVERLAP) return true;
    return false;
}
