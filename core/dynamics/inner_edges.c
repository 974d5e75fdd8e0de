#include "dynamics/inner_edges.h"

#include "dynamics/burial.h"
#include "dynamics/contact.h"

/// Parts that are farther off must keep their true gap, so that their contact ends.
static bool is_within_reach(const Model *model, const Solid solids[2], const Manifold *manifold, double size)
{
    double seconds = look_ahead_time(model, size), margin = surprise_margin(model, size);
    for (const ManifoldPoint *gap = manifold->points; gap < manifold->points + manifold->count; gap++)
        if (gap->distance <= margin + seconds * greater(closing_speed(solids, solids + 1, gap), 0)) return true;
    return false;
}

static bool uncover_once(Surroundings *search, double seconds, Manifold *manifold)
{
    Site *site = &search->site;
    if (!site_find(site, manifold)) return false;
    surroundings_find(search);
    for (int i = 0; i < site->count; i++) site->neighbours[i] = &search->kept[i]->solid;
    return uncover(site, seconds, manifold);
}

bool cross_inner_edge(const Model *model, const int bodies[2], PartId part, const Solid solids[2], double seconds,
                      Manifold *manifold)
{
    Surroundings search;
    for (int end = 0; end < 2; end++) {
        if (!surroundings_begin(&search, model, bodies, end, part, solids) ||
            !is_within_reach(model, solids, manifold, search.site.size))
            continue;
        if (unbury(&search, manifold)) return false;
        double before = closing_speed(solids, solids + 1, manifold->points);
        if (uncover_once(&search, seconds, manifold)) return true;
        // A sheet that now stands more in the way may be the side of a block, and covered in its turn.
        if (solids[end].part->is_sheet && closing_speed(solids, solids + 1, manifold->points) > before + BOUNCE_SPEED &&
            uncover_once(&search, seconds, manifold))
            return true;
    }
    return false;
}

static bool has_contact(const Surroundings *search, const Adjacent *neighbour)
{
    const Model *model = search->model;
    int listed = is_dynamic(model, search->mover) ? search->mover : neighbour->body;
    FOR_EACH_LINK (link, model, listed)
        if (link->kind == LINK_CONTACT && link_other(link, listed) == search->mover + neighbour->body - listed &&
            shape_part_index(neighbour->shape, &model_body(model, search->mover)->collider.shape, link->part) ==
                neighbour->index)
            return true;
    return false;
}

static bool lands_on_neighbour(Surroundings *search, const ManifoldPoint *point)
{
    if (!site_find_border(&search->site, point)) return false;
    surroundings_find(search);
    for (int i = 0; i < search->site.count && search->kept[i]->distance <= search->site.slop; i++)
        if (!reaches_past_site(&search->site, &search->kept[i]->solid) && !has_contact(search, search->kept[i]))
            return true;
    return false;
}

void leave_landing_to_neighbours(const Model *model, const int bodies[2], PartId part, const Solid solids[2],
                                 Manifold *manifold)
{
    Surroundings search;
    for (int end = 0; end < 2; end++) {
        if (manifold->count == 1 || !surroundings_begin(&search, model, bodies, end, part, solids)) continue;
        for (int i = manifold->count - 1; i >= 0 && manifold->count > 1; i--)
            if (closing_speed(solids, solids + 1, &manifold->points[i]) > BOUNCE_SPEED &&
                lands_on_neighbour(&search, &manifold->points[i]))
                manifold_remove(manifold, i);
    }
}
