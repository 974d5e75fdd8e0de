#include "dynamics/inner_edges.h"

#include "collide/cover.h"
#include "dynamics/contact.h"

#define DEEP 0.25      // inner radii of overlap, beyond which a body may be buried
#define CLOSE_BY 3     // inner radii
#define SAME_WAY 0.999 // a cosine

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

static bool is_in_neighbour(Search *search, Vec3 point)
{
    search->site.met = point;
    find_neighbours(search);
    return search->site.count > 0 && search->kept[0]->distance <= 0 && search->kept[0]->part.hull &&
           !search->kept[0]->part.is_sheet;
}

/// For the part that a body's centre is in: the normal of the nearest face that leads into the open; or else up. Beyond
/// the nearest of all, only those close by count, since the way through a neighbour may be shorter.
static Vec3 way_out(Search *search)
{
    const Solid *host = search->site.own;
    const Settings *settings = &search->model->settings;
    if (model_body(search->model, search->owner)->collider.shape.kind == SHAPE_TERRAIN) return host->rot.y;
    const Hull *hull = host->part->hull;
    Vec3 centre = solid_centre(search->site.mover), own = solid_from_world(host, centre);
    Vec3 best = vunit_or(vneg(settings->medium.gravity), VEC_UP);
    double least = CLOSE_BY * search->site.size - height_above_hull(hull, own);
    for (const Face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        Vec3 way = mat_apply(&host->rot, face->normal);
        double depth = -height_above(face, own);
        if (depth >= least || (settings->planar && fabs(way.z) > vflat(way))) continue;
        if (!is_in_neighbour(search, vmadd(centre, way, depth + search->site.slop))) least = depth, best = way;
    }
    return best;
}

/// A body whose centre a script has put in a solid of many parts would be pushed from each into the next. So they all
/// push it the same way.
static bool unbury(Search *search, Manifold *manifold)
{
    const Site *site = &search->site;
    if (manifold->distance > -DEEP * site->size || !site->own->part->hull || site->own->part->is_sheet ||
        is_dynamic(search->model, search->owner))
        return false;
    Vec3 centre = solid_centre(site->mover), way;
    if (height_above_hull(site->own->part->hull, solid_from_world(site->own, centre)) <= 0) {
        way = way_out(search);
    } else if (is_in_neighbour(search, centre)) {
        const Neighbour *host = search->kept[0];
        Search further = {search->model, host->body, search->mover, host->index, *site};
        further.site.own = &host->solid;
        way = way_out(&further);
    } else {
        return false;
    }
    Vec3 normal = site->flip ? vneg(way) : way;
    if (vdot(normal, manifold->points[0].normal) > SAME_WAY) return true;
    manifold->count = 1;
    manifold_set(manifold, 0,
                 &(Separation){manifold->distance, normal, centre, site->flip ? NEAR_FACE_OF_B : NEAR_FACE_OF_A});
    return true;
}

bool cross_inner_edge(const Model *model, const int bodies[2], PartId part, const Solid solids[2], double seconds,
                      Manifold *manifold)
{
    Search search;
    for (int end = 0; end < 2; end++) {
        if (!begin_search(&search, model, bodies, end, part, solids) ||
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
