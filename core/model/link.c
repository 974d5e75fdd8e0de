#include "model/link.h"

static int end_of(const Link *link, int body)
{
    return link->bodies[0] != body;
}

Link *link_create(Model *model, LinkKind kind, int a, int b, int part)
{
    int id = model->free_link;
    if (id == NONE) {
        if (!array_push(&model->links, (Link){.next = {NONE}})) return NULL;
        id = model->links.count - 1;
    }
    Link *link = &model->links.items[id];
    model->free_link = link->next[0];
    *link = (Link){.kind = kind,
                   .generation = kind == LINK_JOINT ? ++model->generations : 0,
                   .bodies = {a, b},
                   .part = part,
                   .next = {NONE, NONE},
                   .previous = {NONE, NONE}};
    for (int end = 0; end < 2; end++) {
        if (link->bodies[end] == NONE) continue;
        Body *body = model_body(model, link->bodies[end]);
        Link *first = model_link(model, body->first_link);
        if (first) first->previous[end_of(first, link->bodies[end])] = id;
        link->next[end] = body->first_link;
        body->first_link = id;
    }
    return link;
}

void link_remove(Model *model, int id)
{
    Link *link = &model->links.items[id];
    for (int end = 0; end < 2; end++) {
        int body = link->bodies[end];
        if (body == NONE) continue;
        Link *next = model_link(model, link->next[end]), *previous = model_link(model, link->previous[end]);
        if (next) next->previous[end_of(next, body)] = link->previous[end];
        *(previous ? &previous->next[end_of(previous, body)] : &model_body(model, body)->first_link) = link->next[end];
    }
    link->kind = LINK_UNUSED;
    link->generation = 0;
    link->next[0] = model->free_link;
    model->free_link = id;
}

Link *link_find(const Model *model, LinkKind kind, int a, int b, int part)
{
    int owner = is_dynamic(model, a) ? a : b, other = owner == a ? b : a; // the ground's list is long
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
