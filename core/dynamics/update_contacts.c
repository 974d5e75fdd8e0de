#include "dynamics/update_contacts.h"

#define PARTING_SPEED 1e-3 // m/s

double update_contacts(Island *island, Moment moment, double end)
{
    double sunk = 0;
    for (int k = 0; k < island->links.count; k++) {
        Link *link = island_link(island, k);
        if (link->kind != LINK_CONTACT) continue;
        Side sides[2];
        island_sides(island, link, moment, end, sides);
        Contact *contact = &link->contact;
        double before = lesser(contact->manifold.distance, 0);
        Separation old = contact->manifold.points[0], *now = contact->manifold.points;
        contact_update(island->model, link, &sides[0].state, &sides[1].state);
        sunk = greater(sunk, (before - contact->manifold.distance) / contact->slop);
        // A face that held a body up to its very edge holds it to the end of the step, or it would leave already
        // falling.
        contact->stale = moment == AT_END && old.nearest != NEAR_LINES && now->nearest == NEAR_LINES &&
                         !vzero(contact->impulse) && vdot(old.normal, now->normal) > 0.99 &&
                         vdot(vsub(sides[1].state.vel, sides[0].state.vel), vsub(now->normal, old.normal)) > 0;
        if (!contact->stale) continue;
        now->point = vmadd(now->point, vsub(now->normal, old.normal),
                           old.nearest == NEAR_FACE_OF_A ? contact->radii[1] : -contact->radii[0]);
        now->normal = old.normal;
    }
    return sunk;
}

static bool has_parted(const Island *island, const Link *link)
{
    const Contact *contact = &link->contact;
    const Body *a = model_body(island->model, link->bodies[0]), *b = model_body(island->model, link->bodies[1]);
    double distance = contact->manifold.distance;
    // In a crowd the same pairs meet again and again, and a contact kept is cheaper than an event.
    if (is_crowd(island) && pair_bounce(island->model, a, b) == 0)
        return distance > 0.2 * lesser(a->collider.shape.inner_radius, b->collider.shape.inner_radius) &&
               contact->approach <= 0;
    if (distance > 2 * contact->slop) return true;
    if (distance < -contact->slop / 8) return false;
    Side sides[2];
    island_sides(island, link, AT_START, 0, sides);
    Solid first = solid_make(NULL, &sides[0].state), second = solid_make(NULL, &sides[1].state);
    return manifold_closing(&first, &second, &contact->manifold, contact->slop) < -PARTING_SPEED;
}

bool end_parted_contacts(Island *island)
{
    bool ended = false;
    for (int k = 0; k < island->links.count; k++) {
        Link *link = island_link(island, k);
        if (link->kind != LINK_CONTACT) continue;
        Contact *contact = &link->contact;
        bool stepped = contact->stepped_until == island->model->clock.time;
        contact->aged |= stepped;
        if (!contact->touching && stepped && contact->manifold.distance <= contact->slop) {
            WorldEvent *event =
                contact_announce(island->model, link->bodies, &contact->manifold, contact->slop, contact->approach);
            if (event) event->impulse = contact->impulse;
            contact->touching = true;
        }
        if (contact->manifold.distance > 20 * contact->slop) contact->touching = false;
        if (contact->aged && has_parted(island, link)) {
            link_remove(island->model, link_id(island->model, link));
            ended = true;
        }
    }
    return ended;
}
