#include "dynamics/fits.h"

#include "dynamics/budget.h"
#include "dynamics/contact.h"
#include "dynamics/guides.h"
#include "dynamics/sleep.h"
#include "dynamics/update_contacts.h"

#define FLUSH 1e-4   // inner radii: a gap that only a fit is likely to have
#define TIGHT 2.5e-3 // inner radii: an overlap that the clearance makes up for at both ends

/// The contact through which a push along `way` leaves the body, or NULL.
static const Link *next_in_line(const Model *model, int body, Vec3 way)
{
    FOR_EACH_LINK (link, model, body) {
        const Contact *contact = &link->contact;
        if (link->kind != LINK_CONTACT || contact->manifold.count == 0) continue;
        bool touches = contact->is_snug || (contact->manifold.distance <= contact->slop && !contact->brushes);
        if (touches && vdot(normal_from(link, body), way) > IN_LINE) return link;
    }
    return NULL;
}

/// True if a push on the body ends at something that is locked to the one that pushes.
static bool is_backed(const Island *island, int pusher, int body, Vec3 way)
{
    for (int left = island->bodies.count; left > 0; left--) {
        const Link *link = next_in_line(island->model, body, way);
        if (!link) return false;
        body = link_other(link, body);
        if (guides_lock(island->model, (int[]){pusher, body}, link->contact.manifold.points)) return true;
        if (!is_dynamic(island->model, body)) return false;
    }
    return false;
}

static bool slides(const Island *island, int k)
{
    const ManifoldPoint *gap = island_link(island, k)->contact.manifold.points;
    Vec3 vels[2];
    for (int end = 0; end < 2; end++) {
        const State *state = &island_end(island, k, end)->start;
        vels[end] = state_velocity_at(state, gap->point);
    }
    return vlength(vreject(vsub(vels[0], vels[1]), gap->normal)) > STANDING;
}

/// True if anything but gravity and the air may set it moving.
static bool is_pushed(const Island *island)
{
    if (island->joints > 0 || island->calls_lua || is_driven(island)) return true;
    FOR_EACH_OUTER_TIE (k, island)
        if (island_link(island, k)->contact.is_belt) return true;
    for (int k = 0; k < island->bodies.count; k++) {
        const Traits *traits = &island_body(island, k)->traits;
        if (!vzero(traits->projectile.force) || !vzero(traits->projectile.accel) || !vzero(traits->thrust)) return true;
    }
    return false;
}

/// True if it has just been changed, or has stopped.
static bool may_hang(const Island *island)
{
    return island->disturbed || island->speed < STANDING;
}

/// True if some body is left with nothing under it.
static bool is_undermined(const Island *island)
{
    if (!may_hang(island)) return false;
    for (int k = 0; k < island->bodies.count; k++)
        if (!has_foothold(island->model, island->down, island->bodies.items[k])) return true;
    return false;
}

static void make_snug(const Island *island, int k)
{
    island_link(island, k)->contact.is_snug = true;
    restart_contact(island, k);
}

/// `firm` is the end that may be one side of the fit. True if it has just been made snug.
static bool try_fit(Island *island, int k, int firm)
{
    Link *link = island_link(island, k);
    Contact *contact = &link->contact;
    bool was_tried = contact->aged && island->budget.busy && !may_hang(island);
    if (was_tried || contact->is_snug || contact->brushes || contact->friction == 0) return false;
    Vec3 way = normal_from(link, link->bodies[firm]);
    if (is_underfoot(island->down, link, link->bodies[!firm]) ||
        !is_backed(island, link->bodies[firm], link->bodies[!firm], way) ||
        !(slides(island, k) || is_pushed(island) || is_undermined(island)))
        return false;
    make_snug(island, k);
    return true;
}

static bool is_flush(const Tie *tie)
{
    return !tie->is_joint && tie->gap < FLUSH * tie->size && tie->gap > -TIGHT * tie->size;
}

bool is_smooth_fit(const Model *model, const Link *link)
{
    const Contact *contact = &link->contact;
    int own = is_dynamic(model, link->bodies[1]);
    if (contact->friction > 0 || contact->kick > 0 || contact->manifold.count == 0 ||
        is_dynamic(model, link->bodies[!own]))
        return false;
    const Link *across = next_in_line(model, link->bodies[own], normal_from(link, link->bodies[!own]));
    return across && across->contact.friction == 0 && !is_dynamic(model, link_other(across, link->bodies[own]));
}

/// A wall that has a clearance from one body has it from any other that is flush with it.
static void share_clearance(const Island *island, int snug)
{
    int wall = island_end(island, snug, outer_end(island, snug))->body;
    FOR_EACH_OUTER_TIE (k, island) {
        if (!is_flush(&island->ties.items[k]) || island_end(island, k, outer_end(island, k))->body != wall) continue;
        const Link *link = island_link(island, k);
        double cosine = vdot(normal_from(link, wall), normal_from(island_link(island, snug), wall));
        if (!link->contact.is_snug && cosine > IN_LINE) make_snug(island, k);
    }
}

void fits_find(Island *island)
{
    if (island->outer.count > 1)
        FOR_EACH_OUTER_TIE (k, island)
            if (is_flush(&island->ties.items[k]) && try_fit(island, k, outer_end(island, k)))
                share_clearance(island, k);
    for (int k = 0; (island->joints > 0 || island->has_parts) && k < island->ties.count; k++) {
        const Tie *tie = &island->ties.items[k];
        if (!is_flush(tie) || !island_is_inner(island, k)) continue;
        for (int end = 0; end < 2; end++)
            if (tie->is_part || island_body(island, tie->ends[end])->joint_count > 0) try_fit(island, k, end);
    }
}
