// Two bodies in touch: their materials, their points, and the rows that those give the solver.
#pragma once

#include "collide/manifold.h"
#include "world/world.h"

#define BOUNCE_SPEED 0.02 // m/s: anything slower does not bounce

#define DEAD_BAND 0.02   // of the slop: a gap this small is not worth closing
#define CROWD_CREDIT 1.0 // s of debt that a crowd may run up

typedef struct ContactPoint {
    Vec3 place;                         ///< From the smaller body's centre, to know the point again a step later.
    double load;                        ///< N, along the normal
    Vec3 friction;                      ///< N
    Vec3 rolling;                       ///< N: the torque against rolling, over the radius
    double target;                      ///< m: the gap that this step aims for
    int row, friction_row, rolling_row; ///< NONE if left out of the present pass.
} ContactPoint;

typedef struct Contact {
    Manifold manifold;
    ContactPoint points[MANIFOLD_POINTS];
    double radii[2];      ///< m: of the parts' cores
    int smaller;          ///< The end whose part is smaller.
    double slop;          ///< m
    double stepped_until; ///< s: the end of the last step that it was in
    /// It has lasted a whole step. Only then may it end, which bounds how often a pair can meet and part.
    bool aged;
    bool stale;      ///< Its points serve to end a step, but not to begin the next.
    bool touching;   ///< False while it is only keeping watch across a gap, in a crowd.
    double approach; ///< m/s, when last looked at
    Vec3 impulse;    ///< N·s on the second body, in the last step
} Contact;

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
bool is_overrun(const World *world, const Body *body);

/// Within an overrun crowd, and between it and what it leans on, nothing bounces.
double pair_bounce(const World *world, const Body *a, const Body *b);
double pair_friction(const Body *a, const Body *b);

/// The gap, in metres, below which this pair counts as touching.
double pair_slop(const Body *a, const Body *b);

void meeting_place(Meeting *meeting, const World *world, const int bodies[2], int part, const State *a, const State *b);

/// A contact with no points yet, or NULL if memory runs out.
Link *contact_create(World *world, int a, int b, int part);

/// Finds the points for these states, and carries the forces over from the old points.
void contact_update(const World *world, Link *link, const State *a, const State *b);

/// Adds the rows of point `index`, with no offset and no impulse.
void contact_add_point(World *world, Link *link, int index, const Side sides[2], bool friction);

/// Starts the point's rows from its forces acting for `seconds`.
void contact_warm_point(Solver *solver, const Contact *contact, int index, double seconds);

/// Keeps the rows' impulses as forces over `seconds`. Returns the whole impulse on the second body.
Vec3 contact_collect(const Solver *solver, Contact *contact, double seconds);

/// Tells the watchers of a hit at the manifold's nearest points. Returns the event, or NULL.
WorldEvent *contact_announce(World *world, const int bodies[2], const Manifold *manifold, double margin, double speed);
