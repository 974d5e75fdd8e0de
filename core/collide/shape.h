// The shapes of bodies, and the convex parts that they are made of.
#pragma once

#include "collide/hull.h"
#include "math/bounds.h"
#include "math/inertia.h"

#include <stdint.h>

#define PLANE_SIZE 1e9 // m: stands in for endless wherever a size is needed

typedef enum ShapeKind {
    SHAPE_GROUND,
    SHAPE_SPHERE,
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_HULL,
    SHAPE_RING,
    SHAPE_TERRAIN,
    SHAPE_CYLINDER,
    SHAPE_POLYGON,
    SHAPE_CHAIN,
    SHAPE_MESH,
    SHAPE_COMPOUND,
    SHAPE_KINDS
} ShapeKind;

// See mesh.h.
typedef struct Mesh Mesh;
typedef struct Member Member;

/// shape_finish works out the radii round its centre, its area and its bounds.
typedef struct Shape {
    ShapeKind kind;
    bool hollow;   ///< sphere, cylinder
    double radius; ///< m: sphere, capsule, ring, cylinder
    Vec3 size;     ///< m: box, terrain
    Mesh *mesh;
    double bounding_radius; ///< m: no point is farther from the centre
    double inner_radius;    ///< m: a ball this big fits round the centre or, with many parts, in the thinner of them
    union {
        double length; ///< m: capsule, cylinder; the depth of a polygon or a chain
        double tube;   ///< m: ring
    };
    double area;   ///< m²: a quarter of the surface
    Bounds bounds; ///< In the body's axes.
} Shape;

/// In rising order of precedence: of two parts, the later form leads the narrow phase.
typedef enum Form { FORM_POINT, FORM_SEGMENT, FORM_HULL, FORM_CYLINDER, FORM_RING, FORM_PLANE } Form;

/// A prism, and the ball round it.
typedef struct Slab {
    Vec3 centre;
    double bounding_radius;
    Prism prism;
} Slab;

/// A core, swollen by `radius`, in its body's axes. It points into itself, so it is never copied.
typedef struct Part {
    Form form;
    bool is_box;   ///< Then its hull, which may be far from the cache, is seldom needed.
    bool is_sheet; ///< A prism with no thickness to speak of. Its first two faces are its broad sides.
    int count;
    const Vec3 *points;
    const Hull *hull;
    const Member *block; ///< The member of a compound that it is, if that is a box; else NULL.
    double radius;       ///< m
    double ring;         ///< m: the radius of a ring's core, or of a cylinder
    Vec3 centre;
    double bounding_radius; ///< m, from `centre`
    double inner_radius;    ///< m
    double half_depth;      ///< m, if it is a prism or a cylinder along z and about z = 0; else 0
    Vec3 ends[8];           ///< Those of a segment or of a cylinder's axis, or the corners of a box.
    Slab slab;              ///< Room for a hull that its shape does not keep.
} Part;

/// Names a part of each of two shapes, whichever of them is given first. It is 0 if both are whole.
typedef int64_t PartId;

#define FOLLOWER_BITS 24

/// For two shapes of many parts; see shape_leads.
static inline PartId part_pair(int leader, int follower)
{
    return (PartId)leader << FOLLOWER_BITS | follower;
}

/// In metres: no point of the part is farther from its body's centre.
static inline double part_arm(const Part *part)
{
    return vzero(part->centre) ? part->bounding_radius : part->bounding_radius + vlength(part->centre);
}

// A body is `flat` while it turns only about its own z axis, and that is the world's, as in a planar world. Then its
// depth adds nothing to the speed of its surface.

static inline bool spins_flat(Quat rot, Vec3 spin)
{
    return spin.x == 0 && spin.y == 0 && rot.v.x == 0 && rot.v.y == 0;
}

/// In metres: how far the bounds reach from the z axis.
static inline double flat_corner(Bounds bounds)
{
    return vflat(vmax(vabs(bounds.low), vabs(bounds.high)));
}

/// In metres: no point of the shape is farther from the axis that it turns about.
static inline double shape_lever(const Shape *shape, bool flat)
{
    return flat ? lesser(flat_corner(shape->bounds), shape->bounding_radius) : shape->bounding_radius;
}

/// The bounding radius; of the outline alone, if the body is flat.
static inline double part_girth(const Part *part, bool flat)
{
    if (!flat || part->half_depth == 0) return part->bounding_radius;
    return sqrt(square((1 + 1e-12) * part->bounding_radius) - square(part->half_depth));
}

/// As shape_lever.
static inline double part_lever(const Part *part, bool flat)
{
    return flat ? part_girth(part, true) + vflat(part->centre) : part_arm(part);
}

typedef enum MeshResult { MESH_OK, MESH_NO_MEMORY, MESH_EMPTY, MESH_TOO_MANY } MeshResult;

typedef void (*PartVisitor)(void *context, int index);

/// All that differs from one kind of shape to another.
typedef struct ShapeType {
    bool always_static;
    double default_radius; ///< m; 0 for that of any projectile
    bool (*finish)(Shape *shape);
    Inertia (*inertia)(const Shape *shape); ///< Of a uniform solid. NULL if it can't be dynamic.
    double (*volume)(const Shape *shape);   ///< m³. The same.
    /// Gives `shape` the mesh of `old`, moved so that its centre of mass, returned in `centre`, is the origin. NULL if
    /// that always is.
    MeshResult (*centre)(Shape *shape, const Shape *old, Vec3 *centre);
    /// Changes `part` from a point at the centre to the shape's part number `index`, as it meets `other`.
    void (*part)(const Shape *shape, const Shape *other, int index, Part *part);

    // The rest are NULL for a shape that is always one part.
    int (*part_count)(const Shape *shape, const Shape *other); ///< As it meets `other`.
    /// Visits each part that may reach into `region`, which is in the shape's axes.
    void (*visit_parts)(const Shape *shape, Bounds region, PartVisitor visit, void *context);
    double (*grain)(const Shape *shape); ///< m: the size of one part
} ShapeType;

/// By ShapeKind.
extern const ShapeType *const shape_types[SHAPE_KINDS];

static inline int shape_part_count(const Shape *shape, const Shape *other)
{
    return shape_types[shape->kind]->part_count ? shape_types[shape->kind]->part_count(shape, other) : 1;
}

static inline bool shape_is_compound(const Shape *shape, const Shape *other)
{
    return shape_part_count(shape, other) != 1;
}

/// Puts two shapes of many parts in an order, the one that may have more first.
bool shape_leads(const Shape *shape, const Shape *other);

/// The number of the shape's own part in a pair.
int shape_part_index(const Shape *shape, const Shape *other, PartId id);

/// True if neither meets the other as many parts, so that the two have one contact at most.
static inline bool shapes_meet_whole(const Shape *a, const Shape *b)
{
    return !shape_is_compound(a, b) && !shape_is_compound(b, a);
}

static inline bool shape_is_round(const Shape *shape)
{
    return shape->kind == SHAPE_SPHERE || shape->kind == SHAPE_CAPSULE || shape->kind == SHAPE_CYLINDER;
}

Inertia shape_inertia(const Shape *shape);

/// m³; 0 for a shape that can't be dynamic.
double shape_volume(const Shape *shape);

/// As much of a spin, in rad/s, as moves the shape's surface: none of a ball's, nor of a cylinder's about its axis.
static inline double shape_swing(const Shape *shape, Quat rot, Vec3 spin)
{
    if (shape->kind == SHAPE_SPHERE) return 0;
    return vlength(shape->kind == SHAPE_CYLINDER ? vcross(spin, rotate(rot, vec(0, 0, 1))) : spin);
}

/// No less than the speed, in m/s, that a spin gives the shape's surface.
static inline double shape_swing_speed(const Shape *shape, Quat rot, Vec3 spin)
{
    return shape_swing(shape, rot, spin) * shape_lever(shape, spins_flat(rot, spin));
}

/// Fills in the derived fields, and rebuilds a box's mesh. False, with nothing changed, if memory runs out.
bool shape_finish(Shape *shape);

/// Gives `shape` the hull of the points, moved so that its centre of mass, returned in `centre`, is the origin.
HullResult shape_convex_hull(Shape *shape, const Vec3 *points, int count, Vec3 *centre);

void shape_retain(const Shape *shape);
void shape_release(Shape *shape);

/// Holds the shape, turned by `rot`, about its centre.
Bounds shape_bounds(const Shape *shape, Quat rot);

/// The shape's part number `index`, as it meets `other`.
void shape_part_at(const Shape *shape, const Shape *other, int index, Part *part);

/// The part of `shape` that is in a pair with one of `other`.
void shape_part(const Shape *shape, const Shape *other, PartId id, Part *part);

/// The radius of the largest ball in a part, about its `centre`.
double part_core_radius(const Part *part);

/// Moves the centre of a polygon or a compound to its centre of mass, and finishes the shape. Returns where that was in
/// its axes. If memory runs out the shape is left with no mesh.
Vec3 shape_centre(Shape *shape);
