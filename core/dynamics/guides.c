#include "dynamics/guides.h"

#include "dynamics/contact.h"
#include "dynamics/whole.h"

#define SQUARE 1e-3     // a cosine: a freedom that is this nearly across the normal does not close the gap
#define BELOW 0.5       // a cosine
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

/// Breakable welds are a structure, whose faces are meant to share its loads.
static bool is_guide(const Model *model, const Link *link, const Manifold *manifold)
{
    const Joint *joint = &link->joint;
    const JointType *type = joint_types[joint->kind];
    if (!type->freedom) return joint->kind == JOINT_WELD && joint->traits.strength < 0;
    Side sides[2];
    joint_sides(model, link, sides);
    for (const ManifoldPoint *gap = manifold->points; gap < manifold->points + manifold->count; gap++)
        if (type->freedom(joint, sides, gap->point, gap->normal) > SQUARE) return false;
    return true;
}

static bool stays_level(const Model *model, int outsider, const Manifold *manifold)
{
    if (outsider == NONE || model_body(model, outsider)->traits.kind == KIND_STATIC) return true;
    State state = body_state(model, outsider);
    for (const ManifoldPoint *gap = manifold->points; gap < manifold->points + manifold->count; gap++) {
        Vec3 vel = vadd(state.vel, vcross(state.spin, vsub(gap->point, state.pos)));
        if (fabs(vdot(vel, gap->normal)) > SQUARE * vlength(vel)) return false;
    }
    return true;
}

static void reach_from(Reach *reach, const Model *model, int first, const Manifold *manifold)
{
    reach->bodies[0] = first, reach->count = 1, reach->is_held = false;
    for (int i = 0; i < reach->count; i++) {
        int body = reach->bodies[i];
        if (!is_dynamic(model, body)) {
            reach->is_held |= stays_level(model, body, manifold);
            continue;
        }
        if (model_body(model, body)->joint_count == 0) continue;
        FOR_EACH_LINK (link, model, body)
            if (link->kind == LINK_JOINT && reach->count < MOST_REACHED &&
                !has_reached(reach, link_other(link, body)) && is_guide(model, link, manifold))
                reach->bodies[reach->count++] = link_other(link, body);
    }
}

/// True if gravity would take that end away from the other.
static bool is_underneath(const Model *model, const Link *link, int end)
{
    Vec3 down = vunit(model->settings.medium.gravity);
    return vdot(down, link->contact.manifold.points[0].normal) * (end ? 1 : -1) > BELOW;
}

static Guiding guiding_of(const Model *model, const Link *link)
{
    Reach reaches[2];
    for (int end = 0; end < 2; end++) {
        reach_from(&reaches[end], model, link->bodies[end], &link->contact.manifold);
        if (has_reached(&reaches[end], link->bodies[!end])) return GUIDED_WHOLLY;
    }
    if (reaches[0].is_held && reaches[1].is_held) return GUIDED_WHOLLY;
    for (int end = 0; end < 2; end++)
        if (reaches[end].is_held && is_dynamic(model, link->bodies[end]) && is_underneath(model, link, !end))
            return GUIDED_ABOVE;
    return UNGUIDED;
}

void guides_find(Island *island)
{
    if (island->joints == 0) return;
    bool anchored = is_anchored(island);
    for (int k = 0; k < island->ties.count; k++) {
        if (island->ties.items[k].is_joint) continue;
        Link *link = island_link(island, k);
        int jointed = 0;
        for (int end = 0; end < 2; end++) jointed += model_body(island->model, link->bodies[end])->joint_count > 0;
        Guiding guiding = jointed >= (anchored ? 1 : 2) ? guiding_of(island->model, link) : UNGUIDED;
        if (guiding == link->contact.guiding) continue;
        link->contact.guiding = (unsigned char)guiding;
        for (int i = 0; i < link->contact.manifold.count; i++) contact_unload(&link->contact, i);
        contact_update(island->model, link, &island_end(island, k, 0)->start, &island_end(island, k, 1)->start);
        tie_describe(&island->ties.items[k], &link->contact);
    }
    island_count_contacts(island);
}
