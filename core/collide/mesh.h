// The bulky, unchanging part of a shape, shared between copies of a world. Each kind of shape uses its own fields.
#pragma once

#include "collide/material.h"
#include "collide/outline.h"
#include "collide/shape.h"
#include "collide/tree.h"

#define MOST_TRIANGLES 2000000
#define MOST_TILES 200000
#define MOST_LUMPS 4096

/// Heights on a grid, centred on the body: columns run along x and rows along z.
typedef struct Terrain {
    int columns, rows;
    double *heights; ///< Row by row, in units of the shape's size.y.
} Terrain;

typedef struct Triangle {
    int corners[3];
} Triangle;

/// A convex piece of a polygon.
typedef struct Tile {
    int count;
    unsigned outer;           ///< A bit for each side that is on the polygon's edge. Side k begins at point k.
    Flat points[PRISM_SIDES]; ///< Anticlockwise.
} Tile;

/// One of the shapes that a compound was made from, placed in its axes.
struct Member {
    Shape shape;
    Vec3 pos;
    Quat rot;
    Material material; ///< What is negative is left to the body.
    double mass;       ///< In proportion to the others'.
    unsigned color;    ///< 0xRRGGBBAA; 0 for the body's.
};

/// A convex part of a member, in the compound's axes. Its fields are those of a Part.
typedef struct Lump {
    int member;
    Form form;
    Hull hull;
    Vec3 ends[2], centre;
    double radius, ring, bounding_radius, inner_radius;
} Lump;

struct Mesh {
    int references;
    uint64_t serial; ///< Later meshes have higher ones.
    Hull hull;
    Terrain terrain;
    ARRAY(Vec3) points; ///< Of a triangle mesh, or along a chain.
    ARRAY(Triangle) triangles;
    ARRAY(Tile) tiles;
    Slab *slabs;       ///< For each tile of a dynamic polygon; or NULL.
    double slab_depth; ///< m: what they were built with
    ARRAY(Member) members;
    ARRAY(Lump) lumps;

    // For shapes whose parts are in a tree. That of a chain or a polygon is flat, at z = 0.
    Tree tree;
    int part_count;
    Bounds bounds;
    double sizes; ///< m: the sum of the parts' widths
};

/// Gives `shape` a terrain whose heights are yet to be filled in.
bool shape_allocate_terrain(Shape *shape, int columns, int rows);

/// False if no part reaches into `region`, which is in the shape's axes.
bool shape_reaches(const Shape *shape, Bounds region);

Vec3 terrain_point(const Shape *shape, int column, int row);

// On failure the next five leave `shape` with no mesh.

/// Each face is its count of corners, and then their indexes. Faces with no area are left out.
MeshResult shape_triangles(Shape *shape, const Vec3 *points, int count, const int *faces, size_t face_numbers);

/// The points' z is not used.
MeshResult shape_chain(Shape *shape, const Vec3 *points, int count, bool closed);

/// The outline must be simple and anticlockwise.
MeshResult shape_polygon(Shape *shape, const Flat *outline, int count);

/// Gives `shape` what is left of `polygon` outside a disc. The disc is cut as a polygon within 0.25% of it.
MeshResult shape_carve(Shape *shape, const Shape *polygon, Flat centre, double radius);

/// Shares the members' finished shapes. The place `origin` becomes its own.
MeshResult shape_compound(Shape *shape, const Member *members, int count, Vec3 origin, int most_parts);

/// The member that a part of the pair belongs to, or NULL if `shape` is not a compound.
const Member *shape_member(const Shape *shape, const Shape *other, PartId id);
