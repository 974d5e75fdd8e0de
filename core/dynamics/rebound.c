#include "dynamics/rebound.h"

#define TWO_BODIES 2 // times that impulse: a rebound is all or nothing here, and a pair bounces nearly as one body does

/// In kg, without limit for an outsider or for a body that joints may hold to any number of others.
static double bouncing_mass(const Island *island, int64_t k, int end)
{
    const StepState *step = island_end(island, k, end);
    bool is_jointed = island->joints > 0 && model_body(island->model, step->body)->joint_count > 0;
    return island_slot(island, k, end) && !is_jointed ? step->mass : INFINITY;
}

double most_bounce(const Island *island, int64_t k, const Approach *approach, double rebound)
{
    const Contact *contact = &island_link(island, k)->contact;
    if (contact->kick > 0) return INFINITY;
    double change = rebound * (1 + 1 / contact->bounce) + vlength(approach->pull) * island_seconds(island);
    return lesser(bouncing_mass(island, k, 0), bouncing_mass(island, k, 1)) * change / blow_loss(contact);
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
        if (impulse <= TWO_BODIES * most_bounce(island, k, &approach, fastest)) continue;
        for (const ContactPoint *point = contact->points; point < contact->points + contact->manifold.count; point++)
            if (point->row != NONE) island->solver.rows.items[point->row].offset = 0;
        any = true;
    }
    return any;
}
