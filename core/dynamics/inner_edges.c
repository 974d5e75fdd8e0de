#include "dynamics/inner_edges.h"

#include "collide/cover.h"
#include "dynamics/contact.h"

typedef struct Neighbour {
    double distance; ///< m
    int body, index;
    const Shape *shape;
    Part part;
    Solid solid;
} Neighbour;

typedef struct Search {
    const Model *model;
    int owner, mover, own_part;
    Site site;
    int body; ///< That whose parts are being visited,
    const Shape *shape;
    Solid placed;                     ///< and its place.
    Neighbour *kept[MOST_COVERS + 1]; ///< The nearest, however a tree is walked. The last is spare.
    Neighbour room[MOST_COVERS + 1];
} Search;

static bool comes_before(const Neighbour *a, const Neighbour *b)
{
    if (a->distance != b->distance) return a->distance < b->distance;
    return a->body != b->body ? a->body < b->body : a->index < b->index;
}

static void keep(Search *search)
{
    Neighbour **kept = search->kept;
    for (int i = search->site.count; i > 0 && comes_before(kept[i], kept[i - 1]); i--) {
        Neighbour *later = kept[i - 1];
        kept[i - 1] = kept[i];
        kept[i] = later;
    }
    if (search->site.count == MOST_COVERS) return;
    search->site.count++;
    kept[search->site.count] = &search->room[search->site.count];
}

static void visit_part(void *context, int index)
{
    Search *search = context;
    if (search->body == search->owner && index == search->own_part) return;
    Neighbour *next = search->kept[search->site.count];
    next->body = search->body, next->index = index, next->shape = search->shape;
    shape_part_at(search->shape, &model_body(search->model, search->mover)->collider.shape, index, &next->part);
    next->solid = search->placed;
    next->solid.part = &next->part;
    if (next->part.form == FORM_RING) return;
    next->distance = distance_to_site(&search->site, &next->solid);
    if (next->distance < search->site.range) keep(search);
}

static void visit_shape(Search *search, int body, const Shape *shape)
{
    search->body = body;
    search->shape = shape;
    if (!shape_is_compound(shape, &model_body(search->model, search->mover)->collider.shape)) {
        visit_part(search, 0);
        return;
    }
    const ShapeType *type = shape_types[shape->kind];
    Vec3 met = solid_from_world(&search->placed, search->site.met);
    type->visit_parts(shape, bounds_grow((Bounds){met, met}, lesser(search->site.range, type->grain(shape) / 2)),
                      visit_part, search);
}

static void visit_static(void *context, int index, const Body *body)
{
    Search *search = context;
    if (index == search->owner || (is_one_way(body) && !is_one_way(model_body(search->model, search->owner)))) return;
    State state = motion_state(&body->motion, search->model->clock.time);
    solid_place(&search->placed, NULL, &state);
    visit_shape(search, index, &body->collider.shape);
}

static void find_neighbours(Search *search)
{
    const Model *model = search->model;
    const Body *owner = model_body(model, search->owner);
    Site *site = &search->site;
    site->count = 0;
    search->kept[0] = search->room;
    search->placed = *site->own;
    if (shape_is_compound(&owner->collider.shape, &model_body(model, search->mover)->collider.shape))
        visit_shape(search, search->owner, &owner->collider.shape);
    if (owner->traits.kind == KIND_STATIC)
        model->visit_statics(model, search->mover, bounds_grow((Bounds){site->met, site->met}, site->range),
                             visit_static, search);
}

/// Parts that are farther off must keep their true gap, so that their contact ends.
static bool is_within_reach(const Model *model, const Solid solids[2], const Manifold *manifold, double size)
{
    double seconds = look_ahead_time(model, size), margin = surprise_margin(model, size);
    for (const ManifoldPoint *gap = manifold->points; gap < manifold->points + manifold->count; gap++)
        if (gap->distance <= margin + seconds * greater(closing_speed(solids, solids + 1, gap), 0)) return true;
    return false;
}

/// False if the part at `end` can have no neighbours.
static bool begin_search(Search *search, const Model *model, const int bodies[2], int end, PartId part,
                         const Solid solids[2])
{
    const Body *owner = model_body(model, bodies[end]), *mover = model_body(model, bodies[!end]);
    if (!may_have_inner_edges(owner, mover)) return false;
    search->model = model, search->owner = bodies[end], search->mover = bodies[!end];
    search->own_part = shape_part_index(&owner->collider.shape, &mover->collider.shape, part);
    site_begin(&search->site, solids, end, pair_size(owner, mover), pair_slop(owner, mover));
    return true;
}

static bool uncover_once(Search *search, double seconds, Manifold *manifold)
{
    Site *site = &search->site;
    if (!site_find(site, manifold)) return false;
    find_neighbours(search);
    for (int i = 0; i < site->count; i++) site->neighbours[i] = &search->kept[i]->solid;
    return uncover(site, seconds, manifold);
}

bool cross_inner_edge(const Model *model, const int bodies[2], PartId part, const Solid solids[2], double seconds,
                      Manifold *manifold)
{
    Search search;
    for (int end = 0; end < 2; end++) {
        if (!begin_search(&search, model, bodies, end, part, solids) ||
            !is_within_reach(model, solids, manifold, search.site.size))
            continue;
        double before = closing_speed(solids, solids + 1, manifold->points);
        if (uncover_once(&search, seconds, manifold)) return true;
        // A sheet that now stands more in the way may be the side of a block, and covered in its turn.
        if (solids[end].part->is_sheet && closing_speed(solids, solids + 1, manifold->points) > before + BOUNCE_SPEED &&
            uncover_once(&search, seconds, manifold))
            return true;
    }
    return false;
}

static bool has_contact(const Search *search, const Neighbour *neighbour)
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

static bool lands_on_neighbour(Search *search, const ManifoldPoint *point)
{
    if (!site_find_border(&search->site, point)) return false;
    find_neighbours(search);
    for (int i = 0; i < search->site.count && search->kept[i]->distance <= search->site.slop; i++)
        if (!reaches_past_site(&search->site, &search->kept[i]->solid) && !has_contact(search, search->kept[i]))
            return true;
    return false;
}

void leave_landing_to_neighbours(const Model *model, const int bodies[2], PartId part, const Solid solids[2],
                                 Manifold *manifold)
{
    Search search;
    for (int end = 0; end < 2; end++) {
        if (manifold->count == 1 || !begin_search(&search, model, bodies, end, part, solids)) continue;
        for (int i = manifold->count - 1; i >= 0 && manifold->count > 1; i--)
            if (closing_speed(solids, solids + 1, &manifold->points[i]) > BOUNCE_SPEED &&
                lands_on_neighbour(&search, &manifold->points[i]))
                manifold_remove(manifold, i);
    }
}
