// A ball that passes another, or an edge, goes round a curve. A row along the tangent at the start would make it give
// too wide a berth, and rub it as friction of half the step's angle would. That chokes a hopper, so the row is laid
// along the chord.
#pragma once

#include "dynamics/island.h"

#define LEAST_SKIRT 0.005 // rad in half a step
#define MOST_SKIRT 0.5

/// True if the contact's one point is such a place.
static inline bool may_skirt(const Contact *contact)
{
    return contact->is_point && contact->manifold.points[0].nearest == NEAR_LINES && vzero(contact->lead);
}

/// Tilts the row of such a point to the middle of the step. Returns how fast, in m/s, its bodies may then be closing
/// along it at the end, as they go on round.
static inline double skirt(const Contact *contact, const State *a, const State *b, double seconds, Jacobian *row)
{
    const ManifoldPoint *gap = contact->manifold.points;
    const double *radii = contact->radii;
    Vec3 passing = vsub(b->vel, a->vel);
    if (!contact->is_round[0] || !contact->is_round[1]) {
        int edge = contact->is_round[0];
        Vec3 core = vmadd(row->arms[edge], gap->normal, (edge ? 1 : -1) * (radii[edge] + gap->distance / 2));
        passing = vmadd(passing, vcross((edge ? b : a)->spin, core), edge ? 1 : -1);
        if (gap->has_lines) passing = vreject(passing, contact->manifold.lines[0][edge]);
    }
    passing = vreject(passing, gap->normal);
    double squared = vdot(passing, passing), half = seconds / 2,
           radius = radii[0] + radii[1] + greater(gap->distance, 0);
    if (squared * square(half) < square(LEAST_SKIRT * radius)) return 0;
    double share = lesser(half / radius, MOST_SKIRT / sqrt(squared));
    Vec3 way = vunit(vmadd(gap->normal, passing, share)), tilt = vsub(way, gap->normal);
    row->way = way;
    row->arms[0] = vmadd(row->arms[0], tilt, radii[0] + gap->distance / 2);
    row->arms[1] = vmadd(row->arms[1], tilt, -radii[1] - gap->distance / 2);
    return share * squared;
}
