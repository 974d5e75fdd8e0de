// Gathers the bodies that contacts and joints tie together, and sets them before the solver.
#pragma once

#include "dynamics/link.h"

/// One body's progress through a step.
struct StepState {
    State start;
    State half; ///< The pose at the start, with the velocities that carry it through the step.
    State end;
    Vec3 rate;  ///< rad/s: how it really turns
    Vec3 accel; ///< m/s²: the mean of what its own forces give it
};

#define CROWD_TOLERANCE 2e-5 // m/s, at rest

typedef enum Moment { AT_START, AT_HALF, AT_END } Moment;

/// Adds a dynamic body, if it is not in yet, and all that it is tied to. With `rigid_only`, contacts that
/// bounce and springs are not followed: an impact does not pass through those in the same instant.
void island_gather(World *world, int body, bool rigid_only);

/// Syncs the bodies and sets each body's start. False if memory runs out.
bool island_board(World *world);

/// Empties the island.
void island_release(World *world);
void island_free(Island *island);

/// After an island was copied: gives the copy its own arrays. Free it even if this fails.
bool island_own(Island *copy);

/// Sets the island aside as it is, leaving an empty one. Returns its place in `parked`, or NONE if memory runs out.
int island_park(World *world);

/// Exchanges the island with a parked one.
void island_swap(World *world, int id);

/// Empties a parked island that has been released, or is calm.
void island_vacate(World *world, int id);

static inline Body *island_body(const World *world, int k)
{
    return world_body(world, world->island.bodies.items[k]);
}
static inline Link *island_link(const World *world, int k)
{
    return &world->links.items[world->island.links.items[k]];
}

/// A crowd has more than a dozen bodies and contacts, and trades exact instants of touch for speed.
static inline bool is_crowd(const World *world)
{
    return world->island.crowd;
}

State *step_state_at(StepState *step, Moment moment);

/// The ends of a link at a moment of the step that ends at `end_time`.
void island_sides(const World *world, const Link *link, Moment moment, double end_time, Side sides[2]);

/// Empties the solver and gives it the bodies' states.
void island_load(World *world, Moment moment);

/// Takes the bodies' velocities from the solver.
void island_unload(World *world, Moment moment);

/// Adds the rows that keep whatever is touching from closing, and joints from stretching. Their impulses start
/// from the last forces, acting for `seconds`, which is also how long motors drive.
void island_add_speed_rows(World *world, Moment moment, double end_time, double seconds);

void island_add_motor(Solver *solver, Joint *joint, const Side sides[2], double seconds);

/// Keeps the rows' impulses as forces over `seconds`, and adds them to each contact's impulse.
void island_collect(World *world, double seconds);

/// The speed of the fastest point of any body, in m/s.
double island_top_speed(const World *world, Moment moment);

/// How far off the solver may leave a speed, in m/s.
double island_tolerance(const World *world, Moment moment);

/// The error, in metres, within which a joint counts as taut or at its limit.
double joint_slop(const Joint *joint);
