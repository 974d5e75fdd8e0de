// The rows of shape_types, and what their files share.
#pragma once

#include "collide/shape.h"

extern const ShapeType ground_type, sphere_type, box_type, capsule_type, hull_type, ring_type, terrain_type;

/// With one reference, or NULL if memory runs out.
Mesh *mesh_create(void);

/// Finishes a shape that is always static.
void finish_fixed(Shape *shape, Bounds bounds, double inner_radius);

void part_set_segment(Part *part, Vec3 from, Vec3 to, double radius);
void part_set_hull(Part *part, const Hull *hull);
