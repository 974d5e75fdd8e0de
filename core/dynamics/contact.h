// Two bodies in touch: their materials, their points, and the rows that those give the solver.
#pragma once

#include "model/link.h"
#include "solver/solver.h"

#define BOUNCE_SPEED 0.02 // m/s: anything slower does not bounce

#define DEAD_BAND 0.02   // of the slop: a gap this small is not worth closing
#define CROWD_CREDIT 1.0 // s of debt that a crowd may run up

/// The parts of a pair, placed. It points into itself, so it is never copied.
typedef struct Meeting {
    Part parts[2];
    Solid solids[2];
} Meeting;

/// True if its bodies overlap enough to be moved apart.
static inline bool contact_is_strained(const Contact *contact)
{
    return contact->manifold.distance < -contact->slop / 4;
}

/// True if the body is in a crowd that has spent its budget of events.
bool is_overrun(const Model *model, const Body *body);

/// Within an overrun crowd, and between it and what it leans on, nothing bounces.
double pair_bounce(const Model *model, const Body *a, const Body *b);
double pair_friction(const Body *a, const Body *b);

/// The gap, in metres, below which this pair counts as touching.
double pair_slop(const Body *a, const Body *b);

void meeting_place(Meeting *meeting, const Model *model, const int bodies[2], int part, const State *a, const State *b);

/// A contact with no points yet, or NULL if memory runs out.
Link *contact_create(Model *model, int a, int b, int part);

/// Finds the points for these states, and carries the forces over from the old points.
void contact_update(const Model *model, Link *link, const State *a, const State *b);

/// Adds the rows of point `index`, with no offset and no impulse.
void contact_add_point(Solver *solver, const Model *model, Link *link, int index, const Side sides[2], bool friction);

/// Starts the point's rows from its forces acting for `seconds`.
void contact_warm_point(Solver *solver, const Contact *contact, int index, double seconds);

/// Keeps the rows' impulses as forces over `seconds`. Returns the whole impulse on the second body.
Vec3 contact_collect(const Solver *solver, Contact *contact, double seconds);

/// Tells the watchers of a hit at the manifold's nearest points. Returns the event, or NULL.
WorldEvent *contact_announce(Model *model, const int bodies[2], const Manifold *manifold, double margin, double speed);
