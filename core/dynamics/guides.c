#include "dynamics/guides.h"

#include "dynamics/contact.h"
#include "dynamics/update_contacts.h"
#include "dynamics/whole.h"

#include <limits.h>

#define SQUARE 1e-3     // a cosine: a freedom that is this nearly across the normal does not close the gap
#define MOST_REACHED 32 // bodies

/// The bodies that can't move along a contact's normal without one of its ends.
typedef struct Reach {
    int bodies[MOST_REACHED];
    int count;
    bool is_held; ///< One of them is immovable, and goes neither way.
} Reach;

static bool has_reached(const Reach *reach, int body)
{
    for (int i = 0; i < reach->count; i++)
        if (reach->bodies[i] == body) return true;
    return false;
}

/// Only the contact keeps what has jammed from being drawn on through it.
static bool is_slipped_tow(const Model *model, const Link *link, const Side sides[2])
{
    for (int end = 0; end < 2; end++)
        if (link->bodies[end] != NONE && model_body(model, link->bodies[end])->traits.kind == KIND_KINEMATIC)
            return joint_is_open(&link->joint, sides);
    return false;
}

/// Breakable welds are a structure, whose faces are meant to share its loads.
static bool is_guide(const Model *model, const Link *link, const ManifoldPoint *gap)
{
    const Joint *joint = &link->joint;
    const JointType *type = joint_types[joint->kind];
    if (!type->freedom && !is_unbreakable_weld(joint)) return false;
    Side sides[2];
    joint_sides(model, link, sides);
    if (type->freedom && type->freedom(joint, sides, gap->point, gap->normal) > SQUARE) return false;
    return !is_slipped_tow(model, link, sides);
}

static bool stays_level(const Model *model, int outsider, const ManifoldPoint *gap)
{
    if (outsider == NONE || model_body(model, outsider)->traits.kind == KIND_STATIC) return true;
    State state = body_state(model, outsider);
    Vec3 vel = state_velocity_at(&state, gap->point);
    return fabs(vdot(vel, gap->normal)) <= SQUARE * vlength(vel);
}

static void reach_from(Reach *reach, const Model *model, int first, const ManifoldPoint *gap)
{
    reach->bodies[0] = first, reach->count = 1, reach->is_held = false;
    for (int i = 0; i < reach->count; i++) {
        int body = reach->bodies[i];
        if (!is_dynamic(model, body)) {
            reach->is_held |= stays_level(model, body, gap);
            continue;
        }
        if (model_body(model, body)->joint_count == 0) continue;
        FOR_EACH_LINK (link, model, body)
            if (link->kind == LINK_JOINT && reach->count < MOST_REACHED &&
                !has_reached(reach, link_other(link, body)) && is_guide(model, link, gap))
                reach->bodies[reach->count++] = link_other(link, body);
    }
}

bool guides_lock(const Model *model, const int bodies[2], const ManifoldPoint *gap)
{
    Reach reaches[2];
    for (int end = 0; end < 2; end++) {
        reach_from(&reaches[end], model, bodies[end], gap);
        if (has_reached(&reaches[end], bodies[!end])) return true;
        if (!reaches[end].is_held && is_dynamic(model, bodies[end])) return false;
    }
    return reaches[0].is_held && reaches[1].is_held;
}

/// If they all are, so are any that take their places in the step.
static unsigned char guided_points(const Model *model, const Link *link)
{
    const Manifold *manifold = &link->contact.manifold;
    unsigned bits = 0;
    for (int i = 0; i < manifold->count; i++)
        bits |= (unsigned)guides_lock(model, link->bodies, &manifold->points[i]) << i;
    return bits > 0 && bits + 1 == 1U << manifold->count ? UCHAR_MAX : (unsigned char)bits;
}

static bool may_be_guided(const Island *island, int k, bool anchored)
{
    for (int end = 0; end < 2; end++)
        if (island_slot(island, k, end) ? is_loose(island_body(island, island->ties.items[k].ends[end])) : !anchored)
            return false;
    return true;
}

void guides_find(Island *island)
{
    if (island->joints == 0) return;
    bool anchored = is_anchored(island);
    for (int k = 0; k < island->ties.count; k++) {
        if (island->ties.items[k].is_joint) continue;
        Link *link = island_link(island, k);
        unsigned char guided = may_be_guided(island, k, anchored) ? guided_points(island->model, link) : 0;
        if (guided == link->contact.guided) continue;
        link->contact.guided = guided;
        for (int i = 0; i < link->contact.manifold.count; i++)
            if (guided >> i & 1) contact_unload(&link->contact, i);
        refresh_contact(island, k);
    }
    island_count_contacts(island);
}
