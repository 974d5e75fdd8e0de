#include "dynamics/reshaping.h"

#include "collide/parts.h"
#include "dynamics/contact.h"

#define SAME_GAP 4 // slops: the points of a busy heap may be a little old

typedef struct Heir {
    const Model *model;
    const Link *link;
    State states[2];
    PartId part;
    double distance; ///< m: from the contact's own middle
} Heir;

static void try_heir(void *context, PartId part, UNUSED double from, UNUSED double to)
{
    Heir *heir = context;
    const Link *link = heir->link;
    if (link_find(heir->model, LINK_CONTACT, link->bodies[0], link->bodies[1], part)) return;
    Link trial;
    contact_try(heir->model, &trial, link->bodies, part, heir->states);
    const Manifold *old = &link->contact.manifold, *now = &trial.contact.manifold;
    if (vdot(old->points[0].normal, now->points[0].normal) < SAME_WAY ||
        fabs(now->distance - old->distance) > SAME_GAP * link->contact.slop)
        return;
    double distance = vdistance(manifold_middle(old, INFINITY), manifold_middle(now, INFINITY));
    if (distance < heir->distance) heir->part = part, heir->distance = distance;
}

/// False if no part will do.
static bool hand_on(const Model *model, Link *link)
{
    Contact *contact = &link->contact;
    if (contact_load(contact) == 0 || !(is_dynamic(model, link->bodies[0]) || is_dynamic(model, link->bodies[1])))
        return false;
    Heir heir = {
        model, link, {body_state(model, link->bodies[0]), body_state(model, link->bodies[1])}, .distance = INFINITY};
    const Body *a = model_body(model, link->bodies[0]), *b = model_body(model, link->bodies[1]);
    search_still_parts(&a->collider.shape, &b->collider.shape, heir.states, SAME_GAP * contact->slop, try_heir, &heir);
    if (isinf(heir.distance)) return false;
    link->part = heir.part;
    contact_begin(model, link);
    return true;
}

void contacts_reshape(Model *model, int body)
{
    FOR_EACH_LINK (link, model, body)
        if (link->kind == LINK_CONTACT) link->part = NONE;
    for (int id = model_body(model, body)->first_link, next; id != NONE; id = next) {
        Link *link = model_link(model, id);
        next = link_next(link, body);
        if (link->kind == LINK_CONTACT && !hand_on(model, link)) link_remove(model, id);
    }
}
