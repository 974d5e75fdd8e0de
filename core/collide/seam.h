// At an edge or a corner, more than one face can part a pair. These choose among them.
#pragma once

#include "collide/manifold.h"

/// Of the surface rather than the material: a round part that spins about its own axis stays where it is.
Vec3 surface_velocity(const Solid *solid, Vec3 point);

/// Makes the manifold again, from a face that lets the parts carry on, if there is one. Its plane would hold up what
/// is beyond its edges, so it is taken only if they meet within `seconds`, and then close on it far more slowly.
void cross_seam(const Solid *a, const Solid *b, double slop, double seconds, Manifold *manifold);

/// For hulls or cylinders that meet corner to corner or edge along edge, as diagonal neighbours in a wall do, or are
/// lined up to. A second face is then within `slop` of touching, and either may slide past the other. Returns the
/// lesser of the speeds at which they close on that, and on the manifold's own, which is `closing`. It is infinite for
/// other pairs.
double closing_past_corners(const Solid *a, const Solid *b, double slop, const Manifold *manifold, double closing);

/// True if a round part that closes so fast on an edge, or on another round part, will pass it with less than that
/// `depth` of overlap.
bool skims_past(const Solid *a, const Solid *b, double depth, Vec3 normal, double closing);

/// True if parts that touch are only flush: they are within `slop` of another face, and close on that no faster than
/// `fastest`. The gap is then made that face's.
bool slips_past(const Solid *a, const Solid *b, double slop, double fastest, Separation *gap);

/// For an impact. Where hulls meet rim to rim, several faces are within `slop` of parting them, and rounding would
/// choose between those. This takes the one that they close on most gently; or if each has such a face, the way between
/// the two.
void take_gentlest_face(const Solid *a, const Solid *b, double slop, Manifold *manifold);
