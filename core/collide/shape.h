// The shapes of bodies, and the convex parts that they are made of.
#pragma once

#include "collide/hull.h"
#include "math/bounds.h"
#include "math/inertia.h"

#define PLANE_SIZE 1e9 // m: stands in for endless wherever a size is needed

typedef enum ShapeKind {
    SHAPE_GROUND,
    SHAPE_SPHERE,
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_HULL,
    SHAPE_RING,
    SHAPE_TERRAIN,
    SHAPE_KINDS
} ShapeKind;

/// Heights on a grid, centred on the body: columns run along x and rows along z.
typedef struct Terrain {
    int columns, rows;
    double *heights; ///< Row by row, in units of the shape's size.y.
} Terrain;

/// The bulky, unchanging part of a shape, shared between copies of a world.
typedef struct Mesh {
    int references;
    Hull hull;
    Terrain terrain;
} Mesh;

typedef struct Shape {
    ShapeKind kind;
    bool hollow;   ///< sphere
    double radius; ///< m: sphere, capsule, ring
    double length; ///< m: capsule
    double tube;   ///< m: ring
    Vec3 size;     ///< m: box, terrain
    Mesh *mesh;

    // Worked out by shape_finish.
    double bounding_radius; ///< m: no point is farther from the centre
    double inner_radius;    ///< m: a ball this big fits round the centre
    double area;            ///< m²: a quarter of the surface
    Bounds bounds;          ///< In the body's axes.
} Shape;

/// In rising order of precedence: of two parts, the later form leads the narrow phase.
typedef enum Form { FORM_POINT, FORM_SEGMENT, FORM_HULL, FORM_RING, FORM_PLANE } Form;

/// A core, swollen by `radius`, in its body's axes. It points into itself, so it is never copied.
typedef struct Part {
    Form form;
    bool is_box; ///< Then its hull, which may be far from the cache, is seldom needed.
    int count;
    const Vec3 *points;
    const Hull *hull;
    double radius; ///< m
    double ring;   ///< m: the radius of a ring's core
    Vec3 centre;
    double bounding_radius; ///< m, from `centre`
    double inner_radius;    ///< m
    Vec3 ends[8];           ///< Those of a segment, or the corners of a box.
    Prism prism;
} Part;

typedef void (*PartVisitor)(void *context, int index);

/// All that differs from one kind of shape to another.
typedef struct ShapeType {
    bool always_static;
    double default_radius; ///< m; 0 for that of any projectile
    bool (*finish)(Shape *shape);
    Inertia (*inertia)(const Shape *shape); ///< Of a uniform solid. NULL if it is always static.
    /// Changes `part` from a point at the centre to the shape's part number `index`, as it meets `other`.
    void (*part)(const Shape *shape, const Shape *other, int index, Part *part);

    // The rest are NULL for a shape that is always one part.
    bool (*is_compound)(const Shape *other); ///< True if it meets `other` as many parts.
    /// Visits each part that may reach into `region`, which is in the shape's axes.
    void (*visit_parts)(const Shape *shape, Bounds region, PartVisitor visit, void *context);
    double (*grain)(const Shape *shape); ///< m: the size of one part
} ShapeType;

/// By ShapeKind.
extern const ShapeType *const shape_types[SHAPE_KINDS];

static inline bool shape_is_compound(const Shape *shape, const Shape *other)
{
    return shape_types[shape->kind]->is_compound && shape_types[shape->kind]->is_compound(other);
}

/// True if neither meets the other as many parts, so that the two have one contact at most.
static inline bool shapes_meet_whole(const Shape *a, const Shape *b)
{
    return !shape_is_compound(a, b) && !shape_is_compound(b, a);
}

Inertia shape_inertia(const Shape *shape);

/// Fills in the derived fields, and rebuilds a box's mesh. False, with nothing changed, if memory runs out.
bool shape_finish(Shape *shape);

/// Gives `shape` the hull of the points, moved so that its centre of mass, returned in `centre`, is the origin.
HullResult shape_convex_hull(Shape *shape, const Vec3 *points, int count, Vec3 *centre);

/// Gives `shape` a terrain whose heights are yet to be filled in.
bool shape_allocate_terrain(Shape *shape, int columns, int rows);

void shape_retain(const Shape *shape);
void shape_release(Shape *shape);

/// Holds the shape, turned by `rot`, about its centre.
Bounds shape_bounds(const Shape *shape, Quat rot);

Vec3 terrain_point(const Shape *shape, int column, int row);

/// Part number `index` of `shape`, as it meets `other`.
void shape_part(const Shape *shape, const Shape *other, int index, Part *part);
