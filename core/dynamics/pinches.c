#include "dynamics/pinches.h"

#include "dynamics/contact.h"
#include "dynamics/joint.h"

#define PINCHING 20.0 // times the force that a pair of bodies feel
#define SPARE 2       // times the load that a contact needs for its friction and its torque

static bool is_contact_of_pair(const Link *link, const Link *pair, int owner)
{
    return link->kind == LINK_CONTACT && link_other(link, owner) == link_other(pair, owner);
}

/// A tip that is lodged in a notch can be pinched with any force, which then stays from step to step. The two sides
/// grip it a hair apart, so that would hold it askew, or set it swinging.
static void relieve_notch(const Model *model, const Link *pair)
{
    Vec3 place = pair->contact.manifold.points[0].point, force = VEC_ZERO, torque = VEC_ZERO;
    double loads = 0;
    int owner = link_owner(model, pair->bodies[0], pair->bodies[1]);
    FOR_EACH_LINK (link, model, owner) {
        const Contact *contact = &link->contact;
        for (int i = 0; is_contact_of_pair(link, pair, owner) && i < contact->manifold.count; i++) {
            const ManifoldPoint *gap = &contact->manifold.points[i];
            Vec3 own = contact_force_at(contact, i);
            if (link->bodies[0] != pair->bodies[0]) own = vneg(own);
            force = vadd(force, own);
            torque = vadd(torque, vcross(vsub(gap->point, place), own));
            loads += contact->points[i].load;
        }
    }
    double needed = vlength(force) + vlength(torque) / pair->contact.size;
    if (loads <= PINCHING * needed) return;
    FOR_EACH_LINK (link, model, owner)
        if (is_contact_of_pair(link, pair, owner)) contact_scale_forces(&link->contact, needed / loads);
}

void pinches_relieve_guess(const Island *island)
{
    double gravity = vlength(island->gravity);
    for (int k = 0; k < island->ties.count; k++) {
        if (!island->ties.items[k].is_part) continue;
        const Link *link = island_link(island, k);
        double load = contact_load(&link->contact);
        if (load > PINCHING / 2 * lighter_mass(island, k) * gravity) relieve_notch(island->model, link);
    }
}

const Link *line_holding_shut(const Island *island, int k)
{
    if (!is_between_jointed(island, k)) return NULL;
    const Link *link = island_link(island, k);
    const Link *line = link_find(island->model, LINK_JOINT, link->bodies[0], link->bodies[1], NONE);
    if (!line || (line->joint.kind != JOINT_ROD && line->joint.kind != JOINT_ROPE)) return NULL;
    Side sides[2];
    ConstraintRow rows[JOINT_ROWS];
    joint_sides(island->model, line, sides);
    bool is_taut = joint_rows(&line->joint, sides, rows) > 0 && rows->error < link->contact.slop;
    return is_taut && vdot(normal_from(link, line->bodies[1]), rows->jacobian.way) > IN_LINE ? line : NULL;
}

static void relieve_line(const Island *island, int k, const Link *line)
{
    const Link *link = island_link(island, k);
    const Constraint *constraint = &island->solver.constraints.items[k];
    Row *pull = &island->solver.rows.items[line->joint.rows[0]], *rows = &island->solver.rows.items[constraint->first];
    double push = 0;
    Vec3 friction = VEC_ZERO, torque = VEC_ZERO;
    for (const Row *row = rows; row < rows + constraint->count; row++) {
        Vec3 arm = vsub(row->jacobian.arms[link->bodies[0] != line->bodies[0]], pull->jacobian.arms[0]);
        push += row->impulse;
        friction = vadd(friction, row->friction);
        torque = vadd(torque, vcross(arm, vmadd(row->friction, row->jacobian.way, row->impulse)));
    }
    double needed =
        (vzero(friction) ? 0 : vlength(friction) / link->contact.friction) + vlength(torque) / link->contact.size;
    double pinch = lesser(push - SPARE * needed, pull->impulse);
    if (!(pinch > 0)) return;
    pull->impulse -= pinch;
    for (Row *row = rows; row < rows + constraint->count; row++) {
        row->friction = vscale(friction, row->impulse / push);
        row->rolling = vscale(row->rolling, 1 - pinch / push);
        row->impulse *= 1 - pinch / push;
    }
}

void pinches_relieve_answer(const Island *island)
{
    for (int k = 0; island->joints > 0 && !island->failed && k < island->ties.count; k++) {
        const Link *line = line_holding_shut(island, k);
        if (line && line->joint.rows[0] != NONE) relieve_line(island, k, line);
    }
}
