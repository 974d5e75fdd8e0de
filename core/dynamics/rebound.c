#include "dynamics/rebound.h"

#include "dynamics/budget.h"

#define LEEWAY 1.2 // times the impulse of a pair by itself
// Times most_bounce: RATTLE's rebound is all or nothing, and a pair bounces nearly as one body does.
#define TWO_BODIES 2

/// In kg, without limit for an outsider or for a body that joints may hold to any number of others.
static double bouncing_mass(const Island *island, int64_t k, int end)
{
    const StepState *step = island_end(island, k, end);
    bool is_jointed = island->joints > 0 && model_body(island->model, step->body)->joint_count > 0;
    return island_slot(island, k, end) && !is_jointed ? step->mass : INFINITY;
}

/// In m/s: what such a rebound takes, were nothing behind the bodies.
static double change_of_speed(const Island *island, const Contact *contact, const Approach *approach, double rebound)
{
    double closing = contact->kick > 0 ? vlength(approach->vel) : rebound / contact->bounce;
    return rebound + closing + vlength(approach->pull) * island_seconds(island);
}

double most_bounce(const Island *island, int64_t k, const Approach *approach, double rebound)
{
    const Contact *contact = &island_link(island, k)->contact;
    if (contact->kick > 0) return INFINITY;
    double change = change_of_speed(island, contact, approach, rebound);
    return lesser(bouncing_mass(island, k, 0), bouncing_mass(island, k, 1)) * change / blow_loss(contact);
}

/// How many dynamic bodies it touches; or NONE if a joint holds it to any.
static int count_neighbours(const Model *model, int body)
{
    int neighbours = 0;
    FOR_EACH_LINK (link, model, body) {
        if (link->kind == LINK_OVERLAP || !is_dynamic(model, link_other(link, body))) continue;
        if (link->kind == LINK_JOINT) return NONE;
        neighbours++;
    }
    return neighbours;
}

double most_bounce_in_file(const Island *island, int64_t k, const Approach *approach, double rebound)
{
    if (!is_file(island) || island->inner < TALL || island->has_broad_body) return INFINITY;
    const Contact *contact = &island_link(island, k)->contact;
    int fewest = island_is_inner(island, k) ? 2 : 1;                // one at the end does rebound from all the rest
    double give = 0, kept = square(square(1 - blow_loss(contact))); // down a line of a dozen or so
    for (int end = 0; end < 2; end++) {
        if (!island_slot(island, k, end)) continue;
        if (count_neighbours(island->model, island_end(island, k, end)->body) < fewest) return INFINITY;
        give += 1 / island_end(island, k, end)->mass;
    }
    return LEEWAY * change_of_speed(island, contact, approach, rebound) / (give * (1 - kept));
}

bool withdraw_rebounds(Island *island)
{
    bool any = false;
    for (int k = 0; k < island->ties.count; k++) {
        Contact *contact = &island_link(island, k)->contact;
        if (island->ties.items[k].is_joint || !contact_rebounds(contact)) continue;
        double fastest = 0, impulse = 0;
        for (const ContactPoint *point = contact->points; point < contact->points + contact->manifold.count; point++) {
            if (point->row == NONE) continue;
            const Row *row = &island->solver.rows.items[point->row];
            fastest = greater(-row->offset, fastest);
            impulse += point->load * island_seconds(island) / 2 + row->impulse;
        }
        if (fastest == 0) continue;
        Approach approach = approach_of(island_end(island, k, 0), island_end(island, k, 1), contact);
        if (impulse <= lesser(TWO_BODIES * most_bounce(island, k, &approach, fastest),
                              most_bounce_in_file(island, k, &approach, fastest)))
            continue;
        for (const ContactPoint *point = contact->points; point < contact->points + contact->manifold.count; point++)
            if (point->row != NONE) island->solver.rows.items[point->row].offset = 0;
        any = true;
    }
    return any;
}
