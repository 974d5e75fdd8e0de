#include "collide/cover.h"

#include "collide/clip.h"
#include "collide/cylinder.h"
#include "collide/seam.h"

#define DEEPEST 0.25  // inner radii that a body may be under the surface; also how far from an edge cover is measured
#define STEEPEST 0.5  // metres more, for each that it has yet to go
#define SUNK 3        // and for each that it overlaps the part
#define AFAR 2        // inner radii from a part, at which its edge is sighted
#define LEAN 0.5      // a tangent: that sight is this far from the open face's normal, toward the manifold's
#define BURIED 4      // slops: what is still in a solid this far from an edge is covered, however thin that is
#define CATCHING 1e-6 // m/s: a body that closes on an edge no faster than on the face beside it is not running into it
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

/// No more than the distance from a solid to a point, and about as much.
static double height_over(const Solid *solid, Vec3 point)
{
    const Hull *hull = solid->part->hull;
    return hull ? height_above_hull(hull, solid_from_world(solid, point)) : gap_to_point(solid, point).distance;
}

/// Where a point lies on a hull, seen along a direction.
typedef struct Footprint {
    const Face *face; ///< The one that faces that way, or NULL.
    double outside;   ///< m: how far the point is beyond the other faces
} Footprint;

static Footprint footprint_of(const Solid *solid, Vec3 point, Vec3 normal)
{
    const Hull *hull = solid->part->hull;
    Vec3 own = solid_from_world(solid, point), way = mat_unapply(&solid->rot, normal);
    Footprint found = {NULL, -INFINITY};
    for (const Face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        double cosine = vdot(face->normal, way);
        if (square(cosine) < 1 - square(SLIGHT))
            found.outside = greater(height_above(face, own), found.outside);
        else if (cosine > 0)
            found.face = face;
    }
    return found;
}

/// A point of the face that is near the site, but not on its edge.
static Vec3 step_into(const Site *site, const Face *face)
{
    Vec3 sum = VEC_ZERO;
    for (int k = 0; k < face->count; k++) sum = vadd(sum, hull_corner(site->own->part->hull, face, k));
    Vec3 middle = solid_to_world(site->own, vdiv(sum, face->count));
    return vlerp(site->met, middle, lesser(site->range / vdistance(site->met, middle), 1));
}

void site_begin(Site *site, const Solid solids[2], int end, double size, double slop)
{
    site->own = &solids[end], site->mover = &solids[!end], site->flip = end;
    site->size = size, site->slop = slop;
    site->range = DEEPEST * size;
}

bool site_find_border(Site *site, const ManifoldPoint *point)
{
    site->normal = site->flip ? vneg(point->normal) : point->normal;
    site->met = vmadd(point->point, site->normal, -point->distance / 2);
    const Hull *hull = site->own->part->hull;
    if (!hull) return false;
    Vec3 own = solid_from_world(site->own, site->met);
    int faces = 0;
    for (int f = site->own->part->is_sheet; f < hull->face_count; f++) // a sheet's two sides count as one
        faces += height_above(&hull->faces[f], own) > -site->slop;
    return faces > 1;
}

bool site_find(Site *site, const Manifold *manifold)
{
    const ManifoldPoint *nearest = manifold->points;
    while (manifold->points[0].nearest != NEAR_LINES && nearest->distance > manifold->distance) nearest++;
    site->normal = site->flip ? vneg(nearest->normal) : nearest->normal;
    Vec3 on_mover = vmadd(nearest->point, site->normal, nearest->distance / 2);
    if (site->mover->part->hull && height_over(site->mover, on_mover) > site->slop) // it is a far corner of the part
        on_mover = vadd(on_mover, vreject(vsub(nearest_on(site->mover, on_mover), on_mover), site->normal));
    site->met = vmadd(on_mover, site->normal, -nearest->distance);
    site->is_on_face = false;
    if (!site->own->part->hull) return true;
    Footprint footprint = footprint_of(site->own, site->met, site->normal);
    if (footprint.outside < -site->range) return false;
    if (footprint.outside > site->slop) // it is only level with the part
        site->met = nearest_on(site->own, vmadd(site->met, site->normal, AFAR * (site->size + footprint.outside)));
    bool is_rim = site->own->part->is_sheet && footprint.face && footprint.face >= site->own->part->hull->faces + 2;
    site->is_on_face = footprint.face && !is_rim;
    if (site->is_on_face) site->in_face = step_into(site, footprint.face);
    return true;
}

double distance_to_site(const Site *site, const Solid *neighbour)
{
    return height_over(neighbour, site->met);
}

/// True if a solid that touches a point holds the way out from it.
static bool buries(const Site *site, const Solid *solid, Vec3 point, Vec3 way)
{
    return !solid->part->is_sheet && height_over(solid, vmadd(point, way, BURIED * site->slop)) < site->slop;
}

/// In metres: how far a solid reaches past a point, along `way`.
static double reach_past(const Solid *solid, Vec3 point, Vec3 way)
{
    Vec3 own = mat_unapply(&solid->rot, way);
    if (solid->part->form == FORM_PLANE) return PLANE_SIZE * vlength(vec(own.x, 0, own.z));
    return vdot(vsub(solid_to_world(solid, part_farthest(solid->part, own)), point), way) + solid->part->radius;
}

bool reaches_past_site(const Site *site, const Solid *neighbour)
{
    return reach_past(neighbour, site->met, site->normal) > site->slop;
}

/// A quick test. A face is covered only from close by, or by a sheet that stands across it.
static bool may_cover(const Site *site, const Solid *neighbour)
{
    if (!reaches_past_site(site, neighbour)) return false;
    if (!site->is_on_face) return true;
    if (!neighbour->part->is_sheet) return buries(site, neighbour, site->in_face, site->normal);
    Vec3 across = mat_apply(&neighbour->rot, neighbour->part->hull->faces[0].normal);
    return square(vdot(across, site->normal)) < 1 - square(OPEN);
}

/// How steeply a solid that touches an edge rises from it along `way`, as a sine.
static double rise_of(const Site *site, const Solid *solid, Vec3 edge, Vec3 way)
{
    double reach = reach_past(solid, edge, way);
    if (reach <= site->slop / 8) return 0;
    if (buries(site, solid, edge, way)) return 1;
    Separation gap = gap_to_point(solid, vmadd(edge, way, clamp(reach / 2, 2 * BURIED * site->slop, site->range)));
    return gap.distance < site->slop ? 1 : vlength(vcross(gap.normal, way));
}

/// The steepest rise along a face's normal, from the edge that stands in the way of that face. Infinite unless it is in
/// the open, and the manifold's normal is less so.
static double cover_of(const Site *site, Vec3 way)
{
    Vec3 edge = nearest_on(site->own, vmadd(site->met, vmadd(way, site->normal, LEAN), AFAR * site->size));
    const Solid *touching[MOST_COVERS];
    int count = 0;
    double cover = 0;
    for (int i = 0; i < site->count && cover < OPEN; i++) {
        if (height_over(site->neighbours[i], edge) > site->slop) continue;
        touching[count++] = site->neighbours[i];
        cover = greater(rise_of(site, site->neighbours[i], edge, way), cover);
    }
    if (count > 0 && cover < OPEN) cover = greater(rise_of(site, site->own, edge, way), cover);
    for (int i = 0; i < count && cover < OPEN; i++)
        if (rise_of(site, touching[i], edge, site->normal) > cover + SLIGHT) return cover;
    return INFINITY;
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

static Vec3 mover_velocity(const Site *site, Vec3 point)
{
    return vsub(surface_velocity(site->mover, point), solid_velocity(site->own, point));
}

/// True if a point is over the part's own face, or will be as it lands within `seconds`. Beyond that the neighbours
/// have contacts of their own. Only in a hollow, where they turn a body aside, is the face needed a little early.
static bool is_needed(const Site *site, const Choice *choice, const ManifoldPoint *point, double seconds)
{
    Vec3 vel = mover_velocity(site, point->point);
    double closing = -vdot(choice->gap.normal, vel),
           time = closing > 0 ? clamp(point->distance / closing, 0, seconds) : 0;
    double margin = choice->cover < SLIGHT || point->distance < -site->slop ? site->slop : site->range;
    return footprint_of(site->own, vmadd(point->point, vel, time), choice->gap.normal).outside <= margin;
}

/// Makes the manifold from the points of the part's own face that are needed. False, with no change, if none is.
static bool take_face(const Site *site, const Choice *choice, double seconds, Manifold *manifold)
{
    Manifold face;
    face.is_timed = manifold->is_timed;
    face.count = 0;
    face.distance = face.lasts = INFINITY;
    clip_to_face(&(FaceContact){site->own, site->mover, choice->gap.face, site->flip, site->slop, site->slop / 16},
                 &face);
    Separation lowest = site->flip ? separation_flip(choice->gap) : choice->gap;
    if (face.distance > lowest.distance + site->slop && face.count < MANIFOLD_POINTS)
        manifold_set(&face, face.count++, &lowest);
    double deepest = lesser(manifold->distance, 0), nearest = INFINITY; // what is not in the part must not be lifted
    int count = 0;
    for (ManifoldPoint *point = face.points; point < face.points + face.count; point++) {
        if (!is_needed(site, choice, point, seconds)) continue;
        point->distance = greater(point->distance, deepest);
        nearest = lesser(point->distance, nearest);
        manifold->points[count++] = *point;
    }
    if (count == 0) return false;
    manifold->count = count;
    manifold->distance = nearest;
    manifold->lasts = face.lasts;
    return true;
}

bool uncover(const Site *site, double seconds, Manifold *manifold)
{
    bool is_suspect = false;
    for (int i = 0; i < site->count && !is_suspect; i++) is_suspect = may_cover(site, site->neighbours[i]);
    if (!is_suspect) return false;
    Choice best = {NULL, {-INFINITY}, INFINITY};
    // A contact may be worked out for where a body would be some way into the step, were nothing to stop it.
    double depth =
        site->range + vlength(mover_velocity(site, site->met)) * seconds + SUNK * greater(-manifold->distance, 0);
    try_faces(site, site->own, depth, &best);
    depth += STEEPEST * greater(manifold->distance, 0);
    for (int i = 0; i < site->count && !best.solid; i++) try_faces(site, site->neighbours[i], depth, &best);
    if (!best.solid) return false;
    // Where every touch is found at its instant, an edge that a body is not running into does no harm.
    if (seconds == 0 && vdot(vsub(best.gap.normal, site->normal), mover_velocity(site, site->met)) < CATCHING)
        return false;
    if (best.solid == site->own && take_face(site, &best, seconds, manifold)) return false;
    Vec3 core = vmadd(site->met, site->normal, manifold->distance + rolling_radius(site->mover, site->normal));
    Vec3 foot = vmadd(core, best.gap.normal, -rolling_radius(site->mover, best.gap.normal));
    Separation gap = {manifold->distance, best.gap.normal, foot, NEAR_FACE_OF_A};
    if (site->flip) gap = separation_flip(gap);
    manifold->count = 1;
    manifold_set(manifold, 0, &gap);
    return true;
}
