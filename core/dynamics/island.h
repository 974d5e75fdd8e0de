// Gathers the bodies that contacts and joints tie together, and sets them before the solver.
#pragma once

#include "dynamics/contact.h"
#include "dynamics/joint.h"

#include <stdint.h>

/// One body's progress through a step.
typedef struct StepState {
    State start;
    State half; ///< The pose at the start, with the velocities that carry it through the step.
    State end;
    Vec3 rate;  ///< rad/s: how it really turns
    Vec3 accel; ///< m/s²: the mean of what its own forces give it
} StepState;

/// What an island that barely moves keeps from one step to the next. See calm.h.
typedef struct Calm {
    ARRAY(State) anchors; ///< Where each body was when the rows were made. Empty unless it is calm.
    ARRAY(double) gaps;   ///< m, for each row; NaN for friction
    Bounds bounds;
    double until;   ///< s
    double seconds; ///< The last step's length.
    int64_t steps;
} Calm;

/// Bodies that contacts and joints tie together, while they are being worked on. Body k of them has slot k + 1.
typedef struct Island {
    Model *model;
    int id; ///< Its place in the world's pool.
    ARRAY(int) bodies;
    ARRAY(int) links;
    ARRAY(int) struck; ///< In an impact, the links that meet.
    ARRAY(StepState) states;
    Solver solver;
    double end;    ///< s: of the step being taken; infinite if it is falling asleep
    Status status; ///< How that step went.
    bool crowd;
    bool failed; ///< Memory ran out.
    bool due;    ///< It is waiting for its step.
    Calm calm;
} Island;

#define CROWD_TOLERANCE 2e-5 // m/s, at rest

typedef enum Moment { AT_START, AT_HALF, AT_END } Moment;

/// Adds a dynamic body, if it is not in yet, and all that it is tied to. With `rigid_only`, contacts that
/// bounce and springs are not followed: an impact does not pass through those in the same instant.
void island_gather(Island *island, int body, bool rigid_only);

/// Sets each body's start. They must be held. False if memory runs out.
bool island_board(Island *island);

/// Empties the island.
void island_release(Island *island);
void island_free(Island *island);

/// After an island was copied: gives the copy its own arrays. Free it even if this fails.
bool island_own(Island *copy);

/// Passes on whether an allocation worked, and remembers if it did not.
static inline bool island_check(Island *island, bool allocated)
{
    island->failed |= !allocated;
    return allocated;
}

static inline Body *island_body(const Island *island, int k)
{
    return model_body(island->model, island->bodies.items[k]);
}
static inline Link *island_link(const Island *island, int k)
{
    return &island->model->links.items[island->links.items[k]];
}

/// A crowd has more than a dozen bodies and contacts, and trades exact instants of touch for speed.
static inline bool is_crowd(const Island *island)
{
    return island->crowd;
}

State *step_state_at(StepState *step, Moment moment);

/// The ends of a link at a moment of the step that ends at `end_time`.
void island_sides(const Island *island, const Link *link, Moment moment, double end_time, Side sides[2]);

/// Empties the solver and gives it the bodies' states.
void island_load(Island *island, Moment moment);

/// Takes the bodies' velocities from the solver.
void island_unload(Island *island, Moment moment);

/// Adds the rows that keep whatever is touching from closing, and joints from stretching. Their impulses start
/// from the last forces, acting for `seconds`, which is also how long motors drive.
void island_add_speed_rows(Island *island, Moment moment, double end_time, double seconds);

void island_add_motor(Solver *solver, Joint *joint, const Side sides[2], double seconds);

/// Keeps the rows' impulses as forces over `seconds`, and adds them to each contact's impulse.
void island_collect(Island *island, double seconds);

/// The speed of the fastest point of any body, in m/s.
double island_top_speed(const Island *island, Moment moment);

/// How far off the solver may leave a speed, in m/s.
double island_tolerance(const Island *island, Moment moment);
