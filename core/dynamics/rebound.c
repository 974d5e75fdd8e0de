#include "dynamics/rebound.h"

#include "dynamics/budget.h"

#define LEEWAY 1.2 // times the impulse of a pair by itself

static bool is_long_file(const Island *island)
{
    return is_file(island) && island->inner >= TALL;
}

/// True if it hangs or slides by itself, as a cradle's ball or a glider does.
static bool has_only_tethers(const Model *model, int body)
{
    FOR_EACH_LINK (link, model, body)
        if (link->kind == LINK_JOINT && is_dynamic(model, link_other(link, body))) return false;
    return true;
}

/// In 1/kg. It is 0 for an outsider, and for a body that joints may hold to any number of others. But one in a file
/// is struck along the way that it is free to go.
static double bouncing_give(const Island *island, int64_t k, int end)
{
    const StepState *step = island_end(island, k, end);
    if (!island_slot(island, k, end)) return 0;
    bool is_free = !step->is_jointed || (is_long_file(island) && has_only_tethers(island->model, step->body));
    return is_free ? 1 / step->mass : 0;
}

double most_bounce(const Island *island, int64_t k, const Approach *approach, double rebound)
{
    const Contact *contact = &island_link(island, k)->contact;
    if (contact->kick > 0 && !is_long_file(island)) return INFINITY; // a heap would else settle on it for good
    double closing = contact->kick > 0 ? vlength(approach->vel) : rebound / contact->bounce;
    double change = rebound + closing + vlength(approach->pull) * island_seconds(island);
    double kept = square(square(1 - blow_loss(contact))); // down a line of a dozen or so
    return LEEWAY * change / ((bouncing_give(island, k, 0) + bouncing_give(island, k, 1)) * (1 - kept));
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
        if (impulse <= most_bounce(island, k, &approach, fastest)) continue;
        for (const ContactPoint *point = contact->points; point < contact->points + contact->manifold.count; point++)
            if (point->row != NONE) island->solver.rows.items[point->row].offset = 0;
        any = true;
    }
    return any;
}
