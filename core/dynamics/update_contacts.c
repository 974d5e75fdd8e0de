#include "dynamics/update_contacts.h"

#include "dynamics/budget.h"
#include "dynamics/contact.h"

#include <stdatomic.h>

#define PARTING_SPEED 1e-3 // m/s
// Points are found again once their bodies have moved this share of the smaller inner radius, or of their gap. What
// they have moved counts for more as it ages, so that bodies never come to rest on old points.
#define MOST_CARRIED 0.1
#define GAP_CARRIED 0.5
#define AGEING 1.25
#define NEARING 2 // steps
#define APART 100 // slops: in a busy island, bodies this far apart can hit each other anew

typedef struct Update {
    Island *island;
    bool all;
    _Atomic double sunk;
} Update;

void refresh_contact(const Island *island, int64_t k)
{
    Link *link = island_link(island, k);
    contact_update(island->model, link, &island_end(island, k, 0)->start, &island_end(island, k, 1)->start);
    tie_describe(&island->ties.items[k], &link->contact);
}

void restart_contact(const Island *island, int64_t k)
{
    Contact *contact = &island_link(island, k)->contact;
    for (int i = 0; i < contact->manifold.count; i++) contact_unload(contact, i);
    refresh_contact(island, k);
}

static void refresh_range(void *context, int64_t first, int64_t end)
{
    const Update *update = context;
    const Island *island = update->island;
    for (int64_t k = first; k < end; k++) {
        const Tie *tie = &island->ties.items[k];
        bool disturbed =
            island->disturbed && (island_end(island, k, 0)->disturbed || island_end(island, k, 1)->disturbed);
        if (tie->is_joint || !(update->all || tie->stale || disturbed)) continue;
        refresh_contact(island, k);
    }
}

void refresh_contacts(Island *island, bool all)
{
    if (!all && !island->disturbed && !island->has_stale) return;
    Phase before = profile_enter(island->profile, PHASE_CONTACTS);
    island_for_each(island, island->ties.count, refresh_range, &(Update){island, all});
    island_count_contacts(island);
    profile_enter(island->profile, before);
}

/// A face that held a body up to its very edge holds it to the end of the step, or it would leave already falling.
static void hold_to_edge(Contact *contact, const ManifoldPoint *old, Vec3 relative_vel)
{
    ManifoldPoint *now = contact->manifold.points;
    bool leaves = old->nearest != NEAR_LINES && now->nearest == NEAR_LINES && !vzero(contact->impulse) &&
                  vdot(old->normal, now->normal) > 0.99 && vdot(relative_vel, vsub(now->normal, old->normal)) > 0;
    contact->stale |= leaves;
    for (; leaves && now < contact->manifold.points + contact->manifold.count; now++) {
        now->point = vmadd(now->point, vsub(now->normal, old->normal),
                           old->nearest == NEAR_FACE_OF_A ? contact->radii[1] : -contact->radii[0]);
        now->normal = old->normal;
    }
}

/// The same for a flat foot, which has then left the face altogether. `moved` is how far the smaller body went.
static void hold_past_edge(Contact *contact, const ManifoldPoint *old, Vec3 moved)
{
    Manifold *manifold = &contact->manifold;
    if (old->nearest == NEAR_LINES || old->distance > contact->slop || manifold->distance <= contact->slop ||
        vzero(contact->impulse) || contact->waived)
        return;
    manifold->count = 1;
    manifold->distance = 0;
    manifold->points[0] = (ManifoldPoint){0, old->normal, vadd(old->point, moved), old->nearest};
    contact->stale = true;
}

double advance_contact(const Island *island, int64_t k)
{
    Link *link = island_link(island, k);
    Contact *contact = &link->contact;
    const State *a = &island_end(island, k, 0)->end, *b = &island_end(island, k, 1)->end;
    double before = lesser(contact->manifold.distance, 0);
    ManifoldPoint old = contact->manifold.points[0];
    bool lands_on_part = !contact->is_whole && !contact->touching && !vzero(contact->impulse);
    contact_follow(island->model, link, a, b,
                   !island->budget.busy ? FOLLOW_QUIET
                   : lands_on_part      ? FOLLOW_LANDING
                                        : FOLLOW_BUSY);
    hold_to_edge(contact, &old, vsub(b->vel, a->vel));
    const StepState *small = island_end(island, k, contact->smaller);
    if (!island->budget.busy) hold_past_edge(contact, &old, vsub(small->end.pos, small->start.pos));
    return (before - contact->manifold.distance) / contact->slop;
}

/// True if its point follows a round part, rather than the smaller body's centre. An old one would lag, and feed any
/// rocking.
static bool rolls_off_centre(const Contact *contact)
{
    int small = contact->smaller;
    return contact->radii[!small] > 0 || (contact->radii[small] > 0 && !contact->is_whole);
}

/// Takes a point round with the larger body, about the smaller one's centre. A normal that lagged behind a tipping bed
/// would hold back what slides on it.
static void turn_point(ManifoldPoint *gap, ContactPoint *point, Vec3 turn)
{
    Vec3 place = from_floats(point->place), shift = vcross(turn, place);
    gap->normal = vunit(vadd(gap->normal, vcross(turn, gap->normal)));
    gap->point = vadd(gap->point, shift);
    put_floats(point->place, vadd(place, shift));
}

bool carry_contact(const Island *island, int64_t k)
{
    Contact *contact = &island_link(island, k)->contact;
    if (contact->waived || contact->brushes) return false;
    if (contact->has_seams && contact->clearance > 0) return false; // it was too far off to be tried for an inner edge
    // Bodies that are about to meet may be about to cross a seam.
    if (!contact->touching && contact->approach * island->pace * NEARING > contact->manifold.distance) return false;
    // It would sink between its old points, and being lifted out again would keep it rocking.
    if (island->ties.items[k].roams && island->stir < ROCKING) return false;
    if (rolls_off_centre(contact)) return false;
    const StepState *small = island_end(island, k, contact->smaller), *large = island_end(island, k, !contact->smaller);
    double seconds = island_seconds(island), sign = contact->smaller ? 1 : -1;
    // How the smaller body moved and turned, as the larger one saw it. A ball's turning changes nothing.
    Vec3 move = vsub(small->end.pos, small->start.pos), shift = vsub(move, vsub(large->end.pos, large->start.pos));
    Vec3 turn = contact->is_round[contact->smaller] ? VEC_ZERO : vscale(small->rate, seconds);
    Vec3 other = vscale(large->rate, seconds);
    shift = vsub(shift, vcross(other, vsub(small->start.pos, large->start.pos)));
    contact->carried = (float)(AGEING * contact->carried + vlength(shift) +
                               sqrt(2 * (vdot(turn, turn) + vdot(other, other))) * contact->reach);
    if (contact->carried > greater(MOST_CARRIED * contact->size, GAP_CARRIED * contact->manifold.distance) ||
        !vzero(contact->lead))
        return false;

    Manifold *manifold = &contact->manifold;
    double nearest = INFINITY;
    turn = vsub(turn, other);
    for (int i = 0; i < manifold->count; i++) {
        ManifoldPoint *gap = &manifold->points[i];
        gap->distance += sign * vdot(gap->normal, vadd(shift, vcross(turn, from_floats(contact->points[i].place))));
        gap->point = vadd(gap->point, move);
        if (island->follows_turning && !vzero(other)) turn_point(gap, &contact->points[i], other);
        nearest = lesser(nearest, gap->distance);
    }
    contact->approach = (manifold->distance - nearest) / seconds;
    contact->clearance = nearest - look_ahead_time(island->model, contact->size) * greater(contact->approach, 0) -
                         surprise_margin(island->model, contact->size);
    manifold->distance = nearest;
    return true;
}

static void advance_range(void *context, int64_t first, int64_t end)
{
    Update *update = context;
    double sunk = 0;
    for (int64_t k = first; k < end; k++)
        if (!update->island->ties.items[k].is_joint) sunk = greater(sunk, advance_contact(update->island, k));
    for (double most = update->sunk; sunk > most && !atomic_compare_exchange_weak(&update->sunk, &most, sunk);)
        continue;
}

double advance_contacts(Island *island)
{
    Update update = {island};
    Phase before = profile_enter(island->profile, PHASE_CONTACTS);
    island_for_each(island, island->ties.count, advance_range, &update);
    profile_enter(island->profile, before);
    return update.sunk;
}

double parting_speed(const Island *island, int64_t k, int i, Moment moment)
{
    const ManifoldPoint *gap = &island_link(island, k)->contact.manifold.points[i];
    const State *a = step_state_at(island_end(island, k, 0), moment),
                *b = step_state_at(island_end(island, k, 1), moment);
    Jacobian along = {gap->normal, {vsub(gap->point, a->pos), vsub(gap->point, b->pos)}};
    return jacobian_speed(&along, 0, a) + jacobian_speed(&along, 1, b);
}

static bool has_parted(const Island *island, int64_t k, Moment moment)
{
    const Contact *contact = &island_link(island, k)->contact;
    double distance = contact->manifold.distance;
    if (island->budget.busy) return contact->clearance > 0 && vzero(contact->impulse);
    if (distance > 2 * contact->slop) return true;
    if (distance < -contact->slop / 8) return false;
    for (int i = 0; i < contact->manifold.count; i++) {
        if (contact->manifold.points[i].distance > distance + contact->slop) continue;
        // What was pressed together would be back at once, and its forces would have to be found from nothing.
        bool pressed = moment == AT_START && contact->points[i].load > 0;
        if (parting_speed(island, k, i, moment) <= (pressed ? BOUNCE_SPEED : PARTING_SPEED)) return false;
    }
    return true;
}

/// Notes how a speculative contact's bodies were moving before they met.
static void note_landing(const Island *island, int64_t k)
{
    Contact *contact = &island_link(island, k)->contact;
    const State *a = &island_end(island, k, 0)->start, *b = &island_end(island, k, 1)->start;
    Vec3 ends[] = {island_end(island, k, 0)->end.pos, island_end(island, k, 1)->end.pos};
    contact->touching = true;
    contact->landing_vels[0] = a->vel;
    contact->landing_vels[1] = b->vel;
    contact->landing_speed = 0;
    for (const ManifoldPoint *gap = contact->manifold.points; gap < contact->manifold.points + contact->manifold.count;
         gap++) {
        if (gap->distance > contact->manifold.distance + contact->slop) continue;
        Jacobian along = {gap->normal, {vsub(gap->point, ends[0]), vsub(gap->point, ends[1])}};
        for (Moment moment = AT_START; moment <= AT_HALF; moment++) { // one may have been set moving in the step
            double parting = jacobian_speed(&along, 0, step_state_at(island_end(island, k, 0), moment)) +
                             jacobian_speed(&along, 1, step_state_at(island_end(island, k, 1), moment));
            contact->landing_speed = greater(contact->landing_speed, -parting);
        }
    }
    // A body that was both pushed and stopped within the step shows no speed, but the impulse does. On a floor of many
    // parts that may only be a load passing from one to the next.
    double stopped = contact->is_whole ? vlength(contact->impulse) / lighter_mass(island, k) : 0;
    contact->landed = greater(contact->landing_speed, stopped) > PARTING_SPEED;
    contact->is_untold = !contact->landed;
}

void finish_contact(const Island *island, int64_t k)
{
    Contact *contact = &island_link(island, k)->contact;
    Tie *tie = &island->ties.items[k];
    bool was_kicked_off = contact->kick > 0 && parting_speed(island, k, 0, AT_START) > contact->kick / 2;
    tie->lands = (!contact->touching || was_kicked_off) && !vzero(contact->impulse);
    contact->parted = has_parted(island, k, AT_END);
    bool touched = contact->touching;
    // A new contact that turned speculative could go as soon as this step was cut short, and be struck again, without
    // end.
    bool must_last = contact->parted && !contact->aged;
    if (tie->lands || (contact->is_untold && contact->is_whole && !vzero(contact->impulse)))
        note_landing(island, k);
    else if (island->budget.busy && contact->manifold.distance > APART * contact->slop && !must_last)
        contact->touching = false;
    contact->left = touched && !contact->touching;
    contact->owes_kick =
        tie->lands && contact->kick > 0 && island->budget.busy &&
        (contact->landing_speed >= BOUNCE_SPEED || vlength(contact->impulse) > BOUNCE_SPEED * lighter_mass(island, k));
    for (int i = 0; contact_rebounds(contact) && i < contact->manifold.count; i++) {
        if (contact->points[i].rebound == 0) continue;
        contact->owes_kick = false;
        tie->lands |= contact->points[i].load > 0;
        // A bounce is no guide to the forces that follow. But one that failed would be tried afresh in every step.
        if (parting_speed(island, k, i, AT_END) > -BOUNCE_SPEED) contact_unload(contact, i);
    }
    contact->stepped_until = island->end;
    contact->slides_for = 0;
}

/// A step would close the gap with no bounce. Without the contact, the bodies meet in an impact.
static bool is_about_to_bounce(const Contact *contact)
{
    return contact_rebounds(contact) && contact->manifold.distance > contact->slop && contact->approach >= BOUNCE_SPEED;
}

static bool is_parting(const Island *island, int k)
{
    const Link *link = island_link(island, k);
    return link->kind == LINK_CONTACT &&
           (is_about_to_bounce(&link->contact) || (link->contact.aged && has_parted(island, k, AT_START)));
}

bool has_parting_contact(const Island *island)
{
    bool may_part = !island->budget.busy && (island->disturbed || island->has_stale);
    for (int k = 0; may_part && k < island->ties.count; k++)
        if (is_parting(island, k)) return true;
    return false;
}

void end_parting_contacts(Island *island)
{
    for (int k = 0; k < island->ties.count; k++)
        if (is_parting(island, k)) link_remove(island->model, island->ties.items[k].link);
}
