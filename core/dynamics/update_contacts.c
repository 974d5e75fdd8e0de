#include "dynamics/update_contacts.h"

#include "dynamics/contact.h"

#include <stdatomic.h>

#define PARTING_SPEED 1e-3 // m/s
#define APART 100 // slops: in a busy island, bodies this far apart can hit each other anew

typedef struct Update {
    Island *island;
    bool all;
    _Atomic double sunk;
} Update;

static bool is_disturbed(const Island *island, int64_t k, int end)
{
    return island_slot(island, k, end) && model_body(island->model, island_end(island, k, end)->body)->disturbed;
}

static void refresh_range(void *context, int64_t first, int64_t end)
{
    const Update *update = context;
    const Island *island = update->island;
    for (int64_t k = first; k < end; k++) {
        Link *link = island_link(island, k);
        if (link->kind != LINK_CONTACT) continue;
        if (update->all || link->contact.stale || (island->disturbed && (is_disturbed(island, k, 0) || is_disturbed(island, k, 1))))
            contact_update(island->model, link, &island_end(island, k, 0)->start, &island_end(island, k, 1)->start);
    }
}

void refresh_contacts(Island *island, bool all)
{
    Phase before = profile_enter(island->profile, PHASE_CONTACTS);
    island_for_each(island, island->ties.count, refresh_range, &(Update){island, all});
    profile_enter(island->profile, before);
}

void lead_contacts(Island *island)
{
    Phase before = profile_enter(island->profile, PHASE_CONTACTS);
    for (int k = 0; k < island->ties.count; k++) {
        Link *link = island_link(island, k);
        StepState *a = island_end(island, k, 0), *b = island_end(island, k, 1);
        if (link->kind == LINK_JOINT || !vzero(link->contact.impulse))
            a->supported = b->supported = true;
        else
            contact_lead(island->model, link, &a->start, &b->start, island_seconds(island));
    }
    profile_enter(island->profile, before);
}

/// A face that held a body up to its very edge holds it to the end of the step, or it would leave already falling.
static void hold_to_edge(Contact *contact, const Separation *old, Vec3 relative_vel)
{
    Separation *now = contact->manifold.points;
    contact->stale = old->nearest != NEAR_LINES && now->nearest == NEAR_LINES && !vzero(contact->impulse) &&
                     vdot(old->normal, now->normal) > 0.99 && vdot(relative_vel, vsub(now->normal, old->normal)) > 0;
    if (!contact->stale) return;
    now->point = vmadd(now->point, vsub(now->normal, old->normal), old->nearest == NEAR_FACE_OF_A ? contact->radii[1] : -contact->radii[0]);
    now->normal = old->normal;
}

static void advance_range(void *context, int64_t first, int64_t end)
{
    Update *update = context;
    const Island *island = update->island;
    double sunk = 0;
    for (int64_t k = first; k < end; k++) {
        Link *link = island_link(island, k);
        if (link->kind != LINK_CONTACT) continue;
        Contact *contact = &link->contact;
        const State *a = &island_end(island, k, 0)->end, *b = &island_end(island, k, 1)->end;
        double before = lesser(contact->manifold.distance, 0);
        Separation old = contact->manifold.points[0];
        if (!contact->touching) contact->landing_speed = contact->approach;
        contact_update(island->model, link, a, b);
        sunk = greater(sunk, (before - contact->manifold.distance) / contact->slop);
        hold_to_edge(contact, &old, vsub(b->vel, a->vel));
    }
    for (double most = update->sunk; sunk > most && !atomic_compare_exchange_weak(&update->sunk, &most, sunk);) continue;
}

double advance_contacts(Island *island)
{
    Update update = {island};
    Phase before = profile_enter(island->profile, PHASE_CONTACTS);
    island_for_each(island, island->ties.count, advance_range, &update);
    profile_enter(island->profile, before);
    return update.sunk;
}

int note_landings(Island *island)
{
    int count = 0;
    for (int k = 0; k < island->ties.count; k++) {
        if (island_link(island, k)->kind != LINK_CONTACT) continue;
        Contact *contact = &island_link(island, k)->contact;
        contact->stepped_until = island->end;
        for (int i = 0; contact->bounce > 0 && i < contact->manifold.count; i++) {
            if (contact->points[i].rebound == 0) continue;
            if (contact->points[i].load > 0) count++;
            contact->points[i] = (ContactPoint){contact->points[i].place}; // a bounce is no guide to the forces that follow
        }
        if (contact->touching) contact->touching = contact->manifold.distance <= APART * contact->slop;
        else if (!vzero(contact->impulse)) {
            contact->touching = contact->landed = true;
            for (int end = 0; end < 2; end++) contact->landing_vels[end] = island_end(island, k, end)->start.vel;
            count++;
        }
    }
    return count;
}

static bool has_parted(const Island *island, int k)
{
    const Contact *contact = &island_link(island, k)->contact;
    double distance = contact->manifold.distance;
    if (island->budget.busy) return contact->clearance > 0 && vzero(contact->impulse);
    if (distance > 2 * contact->slop) return true;
    if (distance < -contact->slop / 8 || island->speed < PARTING_SPEED / 2) return false;
    const State *a = &island_end(island, k, 0)->start, *b = &island_end(island, k, 1)->start;
    Solid first = {.pos = a->pos, .vel = a->vel, .spin = a->spin}, second = {.pos = b->pos, .vel = b->vel, .spin = b->spin};
    return manifold_closing(&first, &second, &contact->manifold, contact->slop) < -PARTING_SPEED;
}

static void announce_landing(Model *model, Link *link)
{
    Contact *contact = &link->contact;
    contact->landed = contact->touching = false; // so that it does not count as what the body was leaning on
    WorldEvent *event = contact_announce(model, link->bodies, &contact->manifold, contact->slop, contact->landing_speed);
    contact->touching = true;
    if (!event) return;
    event->impulse = contact->impulse;
    for (int end = 0; end < 2; end++) event->vel[end] = contact->landing_vels[end];
}

bool end_parted_contacts(Island *island)
{
    bool ended = false;
    for (int k = 0; k < island->ties.count; k++) {
        Link *link = island_link(island, k);
        if (link->kind != LINK_CONTACT) continue;
        Contact *contact = &link->contact;
        contact->aged |= contact->stepped_until == island->model->clock.time;
        if (contact->landed) announce_landing(island->model, link);
        if (contact->aged && has_parted(island, k)) {
            link_remove(island->model, link_id(island->model, link));
            ended = true;
        }
    }
    return ended;
}
