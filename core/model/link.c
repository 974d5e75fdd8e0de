#include "model/link.h"

#include <string.h>

static int end_of(const Link *link, int body)
{
    return link->bodies[0] != body;
}

Link *link_create(Model *model, LinkKind kind, int a, int b, PartId part)
{
    int id = model->free_link;
    if (id == NONE) {
        if (!array_reserve_as(&model->links, model->links.count + 1, GROW_IN_FRAME)) return NULL;
        id = model->links.count++;
        model->links.items[id].next[0] = NONE;
    }
    Link *link = model_link(model, id);
    model->free_link = link->next[0];
    memset(link, 0,
           kind == LINK_CONTACT ? offsetof(Link, contact.manifold.points) : offsetof(Link, joint) + sizeof(Joint));
    link->kind = kind;
    link->generation = kind == LINK_JOINT ? ++model->generations : 0;
    link->bodies[0] = a;
    link->bodies[1] = b;
    link->part = part;
    link->next[0] = link->next[1] = link->previous[0] = link->previous[1] = NONE;
    for (int end = 0; end < 2; end++) {
        if (link->bodies[end] == NONE) continue;
        Body *body = model_body(model, link->bodies[end]);
        Link *first = model_link(model, body->first_link);
        if (first) first->previous[end_of(first, link->bodies[end])] = id;
        link->next[end] = body->first_link;
        body->first_link = id;
        body->link_count++;
        body->relinked = true;
        body->joint_count += kind == LINK_JOINT;
    }
    return link;
}

void link_remove(Model *model, int id)
{
    Link *link = model_link(model, id);
    for (int end = 0; end < 2; end++) {
        int body = link->bodies[end];
        if (body == NONE) continue;
        model_body(model, body)->link_count--;
        model_body(model, body)->relinked = true;
        model_body(model, body)->joint_count -= link->kind == LINK_JOINT;
        Link *next = model_link(model, link->next[end]), *previous = model_link(model, link->previous[end]);
        if (next) next->previous[end_of(next, body)] = link->previous[end];
        *(previous ? &previous->next[end_of(previous, body)] : &model_body(model, body)->first_link) = link->next[end];
    }
    link->kind = LINK_UNUSED;
    link->generation = 0;
    link->next[0] = model->free_link;
    model->free_link = id;
}

Link *link_find(const Model *model, LinkKind kind, int a, int b, PartId part)
{
    int owner = link_owner(model, a, b), other = a + b - owner;
    FOR_EACH_LINK (link, model, owner)
        if (link->kind == kind && link_other(link, owner) == other && (part == NONE || link->part == part)) return link;
    return NULL;
}

bool body_is_bound(const Model *model, int index)
{
    if (!is_dynamic(model, index)) return false;
    FOR_EACH_LINK (link, model, index)
        if (link->kind != LINK_OVERLAP) return true;
    return false;
}
