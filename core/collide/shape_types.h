// The rows of shape_types, and what their files share.
#pragma once

#include "collide/mesh.h"

extern const ShapeType ground_type, sphere_type, box_type, capsule_type, hull_type, ring_type, terrain_type,
    cylinder_type, polygon_type, chain_type, mesh_type, compound_type;

/// With one reference, or NULL if memory runs out.
Mesh *mesh_create(void);

/// Finishes a shape from its bounds.
void finish_fixed(Shape *shape, Bounds bounds, double inner_radius);

void part_set_segment(Part *part, Vec3 from, Vec3 to, double radius);
void part_set_hull(Part *part, const Hull *hull);
void part_set_slab(Part *part, const Slab *slab);

/// As hull_slab.
void slab_build(Slab *slab, const Vec3 *outline, int count, double half);

// For shapes whose parts are in their mesh's tree.

/// Gives the next part its place.
bool mesh_add_part(Mesh *mesh, Bounds bounds);

/// Leaves out a tile that is too thin to matter.
bool mesh_add_tile(Mesh *mesh, Tile tile);

/// Ends the making of a shape's mesh, and drops it unless all is well.
MeshResult mesh_outcome(Shape *shape, bool had_memory, int most_parts);

Bounds extruded_bounds(const Shape *shape);

int tree_part_count(const Shape *shape, const Shape *other);
void tree_visit_parts(const Shape *shape, Bounds region, PartVisitor visit, void *context);
double tree_grain(const Shape *shape);

#define PARTS_IN_TREE .part_count = tree_part_count, .visit_parts = tree_visit_parts, .grain = tree_grain
