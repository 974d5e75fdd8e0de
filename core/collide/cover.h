// Where two parts of a surface abut, each has an inner edge, which the other covers. A body that has sunk a little into
// one, or has yet to reach the next, would catch on that edge as if it stood out.
#pragma once

#include "collide/manifold.h"

#define MOST_COVERS 16

/// A place where a body meets one part of a surface.
typedef struct Site {
    const Solid *own, *mover;
    bool flip;         ///< The part is the manifold's b.
    double size, slop; ///< m: the pair's
    Vec3 met, normal;  ///< On the part, and out of it.
    bool is_on_face;   ///< That is the normal of one of its faces.
    Vec3 in_face;      ///< If so, a point of that face a little way in.
    double range;      ///< m: only what is this near can cover it
    int count;
    const Solid *neighbours[MOST_COVERS];
} Site;

/// For the part at `end` of a pair.
void site_begin(Site *site, const Solid solids[2], int end, double size, double slop);

/// Puts the site under one point. False unless that is on an edge of the part.
bool site_find_border(Site *site, const ManifoldPoint *point);

/// Puts the site where the manifold bears. False if that is well inside a face, so that neighbours don't matter.
bool site_find(Site *site, const Manifold *manifold);

/// Roughly, in metres.
double distance_to_site(const Site *site, const Solid *neighbour);

/// True unless it is level with the site, or falls away from it.
bool reaches_past_site(const Site *site, const Solid *neighbour);

/// If the manifold bears on an inner edge, makes it again from a face that is in the open. True if the body won't land
/// on that face of this part within `seconds`, so that the neighbours' own contacts will do.
bool uncover(const Site *site, double seconds, Manifold *manifold);
