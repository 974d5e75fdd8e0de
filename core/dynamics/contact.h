// Two bodies in touch: their materials, their points, and the hits that they report.
#pragma once

#include "dynamics/surfaces.h"
#include "model/link.h"

#define BOUNCE_SPEED 0.02 // m/s: anything slower does not bounce
#define DEAD_BAND 0.02    // of the slop: a gap this small is not worth closing
#define HELD_GAP 100      // slops
#define SURPRISE 0.1      // of the inner radius
#define LOOK_AHEAD 1.5    // steps
#define TOUCHING 0.002    // inner radii: a gap that a busy step may leave under a body that lies on another
#define MOST_FALL 0.3     // of its inner radius: g·h² for a body in a busy step, which could sink by that much

// Cosines.
#define UNDERFOOT 0.7   // a face that is nearer to level is stood on, and a steeper one leant on
#define SAME_WAY 0.999  // surfaces that differ by less are level with each other
#define IN_LINE 0.99999 // links that differ by less can strain against each other

/// The parts of a pair, placed. It points into itself, so it is never copied.
typedef struct Meeting {
    Part parts[2];
    Solid solids[2];
} Meeting;

void meeting_place(Meeting *meeting, const Model *model, const int bodies[2], PartId part, const State *a,
                   const State *b);

/// The inner radius of the smaller dynamic body, in metres.
static inline double pair_size(const Body *a, const Body *b)
{
    return lesser(a->traits.kind == KIND_DYNAMIC ? a->collider.shape.inner_radius : INFINITY,
                  b->traits.kind == KIND_DYNAMIC ? b->collider.shape.inner_radius : INFINITY);
}

/// In metres, for bodies of that size: a gap below this counts as touching.
static inline double slop_for(double size)
{
    return clamp(5e-4 * size, 1e-8, 1e-3);
}

static inline double pair_slop(const Body *a, const Body *b)
{
    return slop_for(pair_size(a, b));
}

/// The longest step, in seconds, of a busy island that has a body of that inner radius.
static inline double pace_under(Vec3 gravity, double dt, double size)
{
    double fall = vmost(vabs(gravity));
    return fall * square(dt) > MOST_FALL * size ? sqrt(MOST_FALL * size / fall) : dt;
}

/// The same under the world's gravity.
static inline double busy_pace(const Model *model, double size)
{
    return pace_under(model->settings.medium.gravity, model->settings.dt, size);
}

/// How far on, in seconds, a speculative contact is looked for.
static inline double look_ahead_time(const Model *model, double size)
{
    return LOOK_AHEAD * busy_pace(model, size);
}

/// How much nearer, in metres, bodies of that size may come in a step of `seconds` than their velocities foretell.
static inline double surprise_within(const Model *model, double size, double seconds)
{
    return SURPRISE * size + vmost(vabs(model->settings.medium.gravity)) * square(seconds);
}

/// The same, in a busy step.
static inline double surprise_margin(const Model *model, double size)
{
    return surprise_within(model, size, busy_pace(model, size));
}

/// The normal at its first point, pointing from `body` into the other.
static inline Vec3 normal_from(const Link *link, int body)
{
    return vscale(link->contact.manifold.points[0].normal, link->bodies[0] == body ? 1 : -1);
}

/// True if gravity presses the body on that contact.
static inline bool is_underfoot(Vec3 down, const Link *link, int body)
{
    return vdot(normal_from(link, body), down) > UNDERFOOT;
}

/// In newtons, along the normals of all its points.
static inline double contact_load(const Contact *contact)
{
    double load = 0;
    for (int i = 0; i < contact->manifold.count; i++) load += contact->points[i].load;
    return load;
}

/// True if point `i` touches. One that bore a load through a step still does, across a gap that is only the step's
/// error.
static inline bool contact_holds(const Contact *contact, int i)
{
    return contact->manifold.points[i].distance <= (contact->points[i].load > 0 ? HELD_GAP : 1) * contact->slop;
}

/// Sets what follows from the bodies' shapes alone, and leaves its points to be found.
void contact_begin(const Model *model, Link *link);

/// A contact with no points yet, or NULL if memory runs out.
Link *contact_create(Model *model, int a, int b, PartId part);

/// Works out a speculative contact for these states, in a link that is no part of the model.
void contact_try(const Model *model, Link *trial, const int bodies[2], PartId part, const State states[2]);

/// Copies as much of that as is in use.
void contact_copy(Contact *copy, const Contact *trial);

/// Adds a copy of it to the model. False if memory runs out.
bool contact_keep(Model *model, const Link *trial);

/// Takes the pair's materials and sizes, once its points are known.
void contact_describe(const Model *model, Link *link, const Meeting *meeting);

/// Finds the points for these states, and carries the forces over from the old points.
void contact_update(const Model *model, Link *link, const State *a, const State *b);

typedef enum Follow {
    FOLLOW_QUIET,
    FOLLOW_BUSY,
    /// A busy body may have passed over the part that it landed on. That part's face is kept until the hit is
    /// announced.
    FOLLOW_LANDING,
} Follow;

/// The same, where nothing but the states has changed since the last update.
void contact_follow(const Model *model, Link *link, const State *a, const State *b, Follow how);

/// For bodies that will pass each other obliquely within `seconds`: finds the points where they will meet, or come
/// nearest, rather than those that are nearest now.
void contact_lead(const Model *model, Link *link, const State *a, const State *b, double seconds);

/// Tells the watchers of a hit at the manifold's nearest points. Returns the event, or NULL. A body that passes gently
/// from one surface onto another that is level with it has not hit anything.
WorldEvent *contact_announce(Model *model, const int bodies[2], PartId part, const Manifold *manifold, double margin,
                             double speed);

/// Announces a speculative contact that has landed.
void contact_announce_landing(Model *model, Link *link);

/// True if some contact that may bear a load is underfoot.
bool has_foothold(const Model *model, Vec3 down, int body);
