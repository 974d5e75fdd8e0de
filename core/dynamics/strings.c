#include "dynamics/strings.h"

#include "dynamics/budget.h"
#include "dynamics/contact.h"
#include "dynamics/pinches.h"
#include "dynamics/rebound.h"
#include "dynamics/update_contacts.h"

/// True if each of its bodies lies on something else, and so neither needs the friction between them to stay up.
static bool is_abreast(const Island *island, const Link *link)
{
    for (int end = 0; end < 2; end++)
        if (is_underfoot(island->down, link, link->bodies[end]) ||
            !has_foothold(island->model, island->down, link->bodies[end]))
            return false;
    return true;
}

/// True if the ends of some rope are swinging round each other. Any other may then be jerked in the step.
static bool is_whipping(const Island *island)
{
    FOR_EACH_JOINT (k, island) {
        if (island_link(island, k)->joint.kind != JOINT_ROPE || !island_is_inner(island, k)) continue;
        const State *a = &island_end(island, k, 0)->start, *b = &island_end(island, k, 1)->start;
        if (vlength(vreject(vsub(a->vel, b->vel), vunit(vsub(a->pos, b->pos)))) > STANDING) return true;
    }
    return false;
}

/// True if a rod or a rope pulls it shut, between beads or between the cars of a train. Other faces need their
/// friction, and can turn on each other's corners.
static bool is_strung(const Island *island, int k, bool whips)
{
    const Link *line = line_holding_shut(island, k), *link = island_link(island, k);
    bool has_beads = link->contact.is_round[0] && link->contact.is_round[1];
    if (has_beads && whips) return line || link->contact.is_strung;
    if (!line || line->joint.loads[0] <= contact_load(&link->contact) + slight_load(island)) return false;
    return has_beads || is_abreast(island, link);
}

void strings_find(const Island *island)
{
    if (island->joints == 0) return;
    bool whips = is_whipping(island);
    for (int k = 0; k < island->ties.count; k++) {
        if (!is_between_jointed(island, k)) continue;
        Contact *contact = &island_link(island, k)->contact;
        if (contact->guided || contact->is_strung == is_strung(island, k, whips)) continue;
        contact->is_strung = !contact->is_strung;
        restart_contact(island, k);
    }
}
