// What ties two bodies: a contact, a joint, or an overlap with a sensor or a one-way body. Each body lists its links.
#pragma once

#include "model/contact.h"
#include "model/joint.h"
#include "model/model.h"

typedef enum LinkKind { LINK_UNUSED, LINK_CONTACT, LINK_JOINT, LINK_OVERLAP } LinkKind;

struct Link {
    LinkKind kind;
    unsigned generation;
    int bodies[2]; ///< NONE for a joint's fixed end.
    int next[2], previous[2];
    PartId part;
    bool gathered; ///< It is in the island being worked on.
    bool sensed;   ///< For an overlap: one end is a sensor, rather than a one-way body.
    union {
        Contact contact;
        Joint joint;
        char padding[sizeof(Contact) + 16]; ///< To a whole number of cache lines.
    };
};

_Static_assert(sizeof(void *) < 8 || (sizeof(Link) | sizeof(Body) | offsetof(Link, contact.manifold.points)) % 64 == 0,
               "what a step prefetches must begin on cache lines");
_Static_assert(sizeof(void *) < 8 || (offsetof(Body, collider.shape) | offsetof(Body, motion)) % 64 == 0,
               "and so must these");

static inline Link *model_link(const Model *model, int id)
{
    if (id == NONE) return NULL;
    const Loan *loan = model->loan;
    if (__builtin_expect(loan != NULL, false) && id < loan->has_link.count && !loan->has_link.items[id])
        loan_copy_link(model, id);
    return &model->links.items[id];
}
static inline int link_id(const Model *model, const Link *link)
{
    return (int)(link - model->links.items);
}
static inline int link_other(const Link *link, int body)
{
    return link->bodies[link->bodies[0] == body];
}
static inline int link_next(const Link *link, int body)
{
    return link->next[link->bodies[0] != body];
}

#define FOR_EACH_LINK(link, model, body)                                                                               \
    for (Link *link = model_link(model, model_body(model, body)->first_link); link;                                    \
         link = model_link(model, link_next(link, body)))

/// Of two bodies, the one with the shorter list to search.
static inline int link_owner(const Model *model, int a, int b)
{
    return model_body(model, a)->link_count <= model_body(model, b)->link_count ? a : b;
}

/// A link with nothing in it yet, or NULL if memory runs out. Pointers to other links are no longer valid.
Link *link_create(Model *model, LinkKind kind, int a, int b, PartId part);
void link_remove(Model *model, int id);

/// The link of this kind between two bodies, or NULL. NONE as `part` matches any.
Link *link_find(const Model *model, LinkKind kind, int a, int b, PartId part);

/// True if contacts or joints hold a dynamic body.
bool body_is_bound(const Model *model, int index);
