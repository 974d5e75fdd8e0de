#include "dynamics/burial.h"

#include "collide/clip.h"
#include "dynamics/contact.h"

#define DEEP 0.25    // inner radii of overlap, beyond which a body may be buried
#define SOUNDINGS 4  // points in an inner radius, so that the range of each search reaches the next
#define CLOSE_BY 3   // inner radii
#define UPRIGHT 0.01 // a cosine with the vertical, below which a normal is not that of a terrain's surface

/// In metres, to the nearest neighbour that is within the site's range.
static double room_at(Surroundings *search, Vec3 point)
{
    search->site.met = point;
    surroundings_find(search);
    return search->site.count > 0 ? search->kept[0]->distance : INFINITY;
}

/// True if nothing stands within an inner radius of a point of a face, along its normal.
static bool is_open(Surroundings *search, Vec3 point, Vec3 way)
{
    double stride = search->site.size / SOUNDINGS;
    for (int i = 0; i < SOUNDINGS; i++)
        if (room_at(search, vmadd(point, way, (i + 0.5) * stride)) < stride / 2 - search->site.slop) return false;
    return true;
}

/// From a point in the part: the normal of the nearest face that leads into the open; or else up. Beyond the nearest of
/// all, only those close by count, since the way through a neighbour may be shorter.
static Vec3 way_out(Surroundings *search, Vec3 point)
{
    const Solid *host = search->site.own;
    const Settings *settings = &search->model->settings;
    const Hull *hull = host->part->hull;
    Vec3 own = solid_from_world(host, point), best = vunit_or(vneg(settings->medium.gravity), VEC_UP);
    double least = CLOSE_BY * search->site.size - height_above_hull(hull, own);
    for (const Face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        Vec3 way = mat_apply(&host->rot, face->normal);
        double depth = -height_above(face, own);
        if (depth >= least || (settings->planar && fabs(way.z) > vflat(way))) continue;
        if (is_open(search, vmadd(point, way, depth), way)) least = depth, best = way;
    }
    return best;
}

/// The way that all parts are to push the body, or zero if this one's own normal will do.
static Vec3 find_escape(Surroundings *search, const ManifoldPoint *gap, Vec3 normal)
{
    const Site *site = &search->site;
    Vec3 centre = solid_centre(site->mover);
    if (gap->distance > -DEEP * site->size) return VEC_ZERO;
    if (height_above_hull(site->own->part->hull, solid_from_world(site->own, centre)) <= 0)
        return way_out(search, centre);
    if (room_at(search, centre) <= 0 && search->kept[0]->part.hull && !search->kept[0]->part.is_sheet) {
        const Adjacent *host = search->kept[0];
        Surroundings further = {search->model, host->body, search->mover, host->index, *site};
        further.site.own = &host->solid;
        return way_out(&further, centre);
    }
    bool is_covered = room_at(search, vmadd(gap->point, normal, site->slop - gap->distance / 2)) < 0;
    return is_covered ? way_out(search, gap->point) : VEC_ZERO;
}

/// The same for a terrain, whose sides are all inner ones but at its border.
static Vec3 escape_from_terrain(const Site *site, const Shape *terrain, const ManifoldPoint *gap, Vec3 normal)
{
    Vec3 own = vabs(solid_from_world(site->own, solid_centre(site->mover))), up = site->own->rot.y;
    double rise = vdot(normal, up), deep = -DEEP * site->size;
    bool is_below = rise < -SAME_WAY && gap->distance > deep;
    bool is_buried = rise < UPRIGHT && !is_below && own.x < terrain->size.x / 2 && own.z < terrain->size.z / 2 &&
                     separation_from_face(site->own, facing(site->own->part, VEC_UP), site->mover).distance < deep;
    return is_buried ? up : VEC_ZERO;
}

bool unbury(Surroundings *search, Manifold *manifold)
{
    const Site *site = &search->site;
    if (manifold->distance > -site->slop || !site->own->part->hull || site->own->part->is_sheet ||
        is_dynamic(search->model, search->owner))
        return false;
    const Shape *shape = &model_body(search->model, search->owner)->collider.shape;
    const ManifoldPoint *gap = manifold->points;
    while (gap->distance > manifold->distance) gap++;
    double sign = site->flip ? -1 : 1;
    Vec3 normal = vscale(gap->normal, sign);
    Vec3 way =
        shape->kind == SHAPE_TERRAIN ? escape_from_terrain(site, shape, gap, normal) : find_escape(search, gap, normal);
    if (vzero(way)) return false;
    if (vdot(way, normal) > SAME_WAY) return true;
    manifold->count = 1;
    manifold_set(manifold, 0,
                 &(Separation){manifold->distance, vscale(way, sign), solid_centre(site->mover),
                               site->flip ? NEAR_FACE_OF_B : NEAR_FACE_OF_A});
    return true;
}
