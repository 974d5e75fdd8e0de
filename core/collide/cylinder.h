// The gap between a true cylinder and any other part.
#pragma once

#include "collide/distance.h"

#define SIDEWAYS 0.7 // the cosine between a normal and the axis below which a cylinder lies, rather than stands

/// In the world.
typedef struct Cylinder {
    Vec3 centre, axis;
    double half, radius; ///< m
} Cylinder;

static inline Cylinder cylinder_of(const Solid *solid)
{
    const Part *part = solid->part;
    return (Cylinder){solid_centre(solid), mat_apply(&solid->rot, part_axis(part)),
                      vdistance(part->ends[0], part->ends[1]) / 2, part->ring};
}

/// `a` is the cylinder, whose faces 0 and 1 are the ends that its axis points to and from. Exact when the parts touch
/// or overlap a little, and else never more than their distance. A face wins unless it is beaten by `tie` metres.
Separation separation_of_cylinder(const Solid *a, const Solid *b, double tie);

/// As least_distance, but that it may be too much by rounding.
double least_between_cylinders(const Solid *a, const Solid *b, double enough);

/// Where the side of `a` lies along an edge or a side of `b`, the gaps at the two ends of that. Returns 2, or 0.
int gaps_along_cylinder(const Solid *a, const Solid *b, Vec3 normal, Separation gaps[2]);

/// The radius with which a part curves away from a contact: a cylinder on its side rolls as a capsule does.
static inline double rolling_radius(const Solid *solid, Vec3 normal)
{
    const Part *part = solid->part;
    if (part->form != FORM_CYLINDER) return part->radius;
    return fabs(vdot(mat_apply(&solid->rot, part_axis(part)), normal)) < SIDEWAYS ? part->ring : 0;
}
