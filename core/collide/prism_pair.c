#include "collide/prism_pair.h"

/// One prism in the axes of the other.
typedef struct Outline {
    int count;
    double x[PRISM_SIDES], y[PRISM_SIDES];
    double middle, half_depth; ///< m, along z
} Outline;

/// The first half of a prism's points are one of its ends.
static inline void see_outline(const Solid *owner, const Solid *other, Outline *outline)
{
    const Part *part = other->part;
    Vec3 x = mat_unapply(&owner->rot, other->rot.x), y = mat_unapply(&owner->rot, other->rot.y),
         shift = solid_from_world(owner, other->pos);
    outline->count = part->count / 2;
    for (int i = 0; i < outline->count; i++) {
        outline->x[i] = shift.x + x.x * part->points[i].x + y.x * part->points[i].y;
        outline->y[i] = shift.y + x.y * part->points[i].x + y.y * part->points[i].y;
    }
    outline->middle = shift.z;
    outline->half_depth = part->half_depth;
}

static inline double height_of_outline(const Face *face, const Outline *outline)
{
    if (face->normal.z != 0) return face->normal.z * outline->middle - outline->half_depth - face->offset;
    double least = INFINITY;
    for (int i = 0; i < outline->count; i++)
        least = lesser(face->normal.x * outline->x[i] + face->normal.y * outline->y[i], least);
    return least - face->offset;
}

FaceGap widest_prism_face(const Solid *owner, const Solid *other)
{
    const Hull *hull = owner->part->hull;
    Outline outline;
    see_outline(owner, other, &outline);
    FaceGap best = {0, -INFINITY};
    for (int f = 0; f < hull->face_count; f++) {
        double apart = height_of_outline(&hull->faces[f], &outline);
        best.face = apart > best.apart ? f : best.face;
        best.apart = greater(apart, best.apart);
    }
    return best;
}

double least_prism_distance(const Solid *a, const Solid *b, double enough)
{
    double apart = widest_prism_face(a, b).apart;
    return apart > enough ? apart : greater(widest_prism_face(b, a).apart, apart);
}
