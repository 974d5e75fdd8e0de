#include "collide/cover.h"

#include "collide/seam.h"

// In inner radii of the smaller body:
#define DEEPEST 0.25 // how far it may be under the surface; also how far from an edge its cover is measured
#define AFAR 2       // how far from a part its edge is sighted
#define LEAN 0.5     // a tangent: that sight is this far from the open face's normal, toward the manifold's
#define STEEPEST 0.5 // metres that a body may be under a face's plane, for each that it has yet to go
#define SUNK 3       // and for each that it overlaps the part
#define BURIED 4     // slops: what is still in a solid this far from an edge is covered, however thin that is
// How steeply neighbours rise along a direction, as a sine:
#define SLIGHT 0.005 // less is level
#define OPEN 0.6     // more, and a face is not in the open

/// The gap from a face that could take the contact.
typedef struct Choice {
    const Solid *solid; ///< NULL for none.
    Separation gap;
    double cover;
} Choice;

static Separation gap_to_point(const Solid *solid, Vec3 point)
{
    Part tip;
    shape_part_at(&(Shape){.kind = SHAPE_SPHERE}, NULL, 0, &tip);
    return separation_between(solid, &(Solid){&tip, point, MAT_IDENTITY});
}

static Vec3 nearest_on(const Solid *solid, Vec3 point)
{
    Separation gap = gap_to_point(solid, point);
    return vmadd(point, gap.normal, -gap.distance);
}

/// In metres: how far a point is beyond the hull's faces, leaving out those that are square to `normal`.
static double outside_face(const Solid *solid, Vec3 point, Vec3 normal)
{
    const Hull *hull = solid->part->hull;
    Vec3 own = solid_from_world(solid, point), way = mat_unapply(&solid->rot, normal);
    double most = -INFINITY;
    for (const Face *face = hull->faces; face < hull->faces + hull->face_count; face++)
        if (square(vdot(face->normal, way)) < 1 - square(SLIGHT)) most = greater(height_above(face, own), most);
    return most;
}

bool site_find(Site *site, const Manifold *manifold)
{
    const ManifoldPoint *nearest = manifold->points;
    while (manifold->points[0].nearest != NEAR_LINES && nearest->distance > manifold->distance) nearest++;
    site->normal = site->flip ? vneg(nearest->normal) : nearest->normal;
    site->met = vmadd(nearest->point, site->normal, -nearest->distance / 2);
    site->range = DEEPEST * site->size;
    site->count = 0;
    if (!site->own->part->hull) return true;
    double outside = outside_face(site->own, site->met, site->normal);
    if (outside > site->slop) // it is only level with the part
        site->met = nearest_on(site->own, vmadd(site->met, site->normal, AFAR * (site->size + outside)));
    return outside > -site->range;
}

bool may_cover(const Site *site, const Solid *neighbour)
{
    if (neighbour->part->form == FORM_PLANE) return vdot(neighbour->rot.y, site->normal) < 1 - square(SLIGHT) / 2;
    Vec3 farthest =
        solid_to_world(neighbour, part_farthest(neighbour->part, mat_unapply(&neighbour->rot, site->normal)));
    return vdot(vsub(farthest, site->met), site->normal) + neighbour->part->radius > site->slop;
}

bool is_at_site(const Site *site, const Solid *neighbour)
{
    return gap_to_point(neighbour, site->met).distance < site->range;
}

/// How steeply a solid that touches an edge rises from it along `way`, as a sine.
static double rise_of(const Site *site, const Solid *solid, Vec3 edge, Vec3 way)
{
    if (!solid->part->is_sheet && gap_to_point(solid, vmadd(edge, way, BURIED * site->slop)).distance < site->slop)
        return 1;
    Separation gap = gap_to_point(solid, vmadd(edge, way, site->range));
    return gap.distance < site->slop ? 1 : vlength(vcross(gap.normal, way));
}

/// The steepest rise along a face's normal, from the edge that stands in the way of that face. Infinite unless it is in
/// the open, and the manifold's normal is less so.
static double cover_of(const Site *site, Vec3 way)
{
    Vec3 edge = nearest_on(site->own, vmadd(site->met, vmadd(way, site->normal, LEAN), AFAR * site->size));
    double cover = rise_of(site, site->own, edge, way), present = 0;
    for (int i = 0; i < site->count && cover < OPEN; i++) {
        const Solid *neighbour = site->neighbours[i];
        if (gap_to_point(neighbour, edge).distance > site->slop) continue;
        cover = greater(rise_of(site, neighbour, edge, way), cover);
        if (present <= OPEN + SLIGHT) present = greater(rise_of(site, neighbour, edge, site->normal), present);
    }
    return cover < OPEN && cover + SLIGHT < present ? cover : INFINITY;
}

/// The most open face is best, and then that with the widest gap.
static void try_faces(const Site *site, const Solid *solid, double depth, Choice *best)
{
    const Part *part = solid->part;
    int faces = part->is_sheet ? 2 : part->hull ? part->hull->face_count : part->form == FORM_PLANE;
    Vec3 centre = solid_from_world(solid, solid_centre(site->mover));
    for (int f = 0; f < faces; f++) {
        Face face = part_face(part, f);
        if (height_above(&face, centre) < 0) continue;
        Separation gap = separation_from_face(solid, f, site->mover);
        bool is_wider = gap.distance > best->gap.distance + site->slop;
        if (gap.distance < -depth || (best->cover < SLIGHT && !is_wider)) continue;
        if (vdistance(gap.normal, site->normal) < SLIGHT) continue;
        double cover = cover_of(site, gap.normal);
        if (cover < best->cover + (is_wider ? SLIGHT : -SLIGHT)) *best = (Choice){solid, gap, cover};
    }
}

bool uncover(const Site *site, double seconds, Manifold *manifold)
{
    Choice best = {NULL, {-INFINITY}, INFINITY};
    double depth = site->range + SUNK * greater(-manifold->distance, 0);
    try_faces(site, site->own, depth, &best);
    depth += STEEPEST * greater(manifold->distance, 0);
    for (int i = 0; i < site->count; i++) try_faces(site, site->neighbours[i], depth, &best);
    if (!best.solid) return false;

    double before = manifold->distance;
    Separation gap = site->flip ? separation_flip(best.gap) : best.gap;
    const Solid *a = site->flip ? site->mover : best.solid, *b = site->flip ? best.solid : site->mover;
    manifold_from_separation(a, b, &gap, site->slop, manifold);
    // A face's plane reaches beyond its part. That is needed only in a hollow, and must lift nothing even there.
    // Elsewhere the neighbours have contacts of their own.
    manifold->distance = INFINITY;
    for (ManifoldPoint *point = manifold->points; point < manifold->points + manifold->count; point++) {
        Vec3 vel = vsub(surface_velocity(site->mover, point->point), solid_velocity(site->own, point->point));
        double reach = -vdot(best.gap.normal, vel) * seconds;
        Vec3 landing = vmadd(point->point, vel, reach > 0 ? seconds * clamp(point->distance / reach, 0, 1) : 0);
        bool is_spare = best.solid != site->own ||
                        (best.cover < SLIGHT && outside_face(site->own, landing, gap.normal) > site->slop);
        double least = !is_spare ? lesser(before, 0) : reach > 0 ? greater(before, reach) : before;
        point->distance = greater(point->distance, least);
        manifold->distance = lesser(point->distance, manifold->distance);
    }
    return true;
}
