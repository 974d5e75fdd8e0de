// Sets an island's bodies and links before the solver, and takes back its answer. Tie k is constraint k.
#pragma once

#include "dynamics/contact.h"
#include "dynamics/island.h"

#define STEADY_TURN 0.2 // rad in a step, up to which a row allows for the curve of a turning surface

typedef enum Purpose {
    FOR_IMPACT, ///< Nothing that touches may close at the start, and struck points rebound. No force has time to act.
    FOR_MOVE,   ///< The half-step velocities must leave no gap below zero at the end.
    FOR_DETOUR, ///< The same with no forces and no friction.
    FOR_LAND,   ///< Nothing that touches may close at the end, and points that met in the step rebound.
} Purpose;

/// False if memory runs out.
bool rows_build(Island *island, Purpose purpose);

/// Clears their impulses, so that the next solve starts from nothing.
void rows_unload(const Island *island);

/// Takes the bodies' velocities from the solver.
void rows_take_velocities(Island *island, Moment moment);

/// Keeps the rows' impulses as forces over `seconds`, and adds them to each contact's impulse.
void rows_take_forces(Island *island, double seconds);

/// What the last solve gave the second body of tie `k`, in N·s.
Vec3 tie_impulse(const Island *island, int64_t k);

/// The speed along one of tie `k`'s rows at the half step, without its offset.
static inline double row_speed(const Island *island, int64_t k, const Row *row)
{
    double speed = 0;
    UNROLLED (int end = 0; end < 2; end++)
        if (island_slot(island, k, end) || island_end(island, k, end)->moves)
            speed += jacobian_speed(&row->jacobian, end, &island_end(island, k, end)->half);
    return speed;
}

/// Sets a row's offset so that it accounts for `excess` metres beyond its target. True if that matters.
static inline bool bend_row(const Island *island, int64_t k, int index, double excess, double tolerance)
{
    Row *row = &island->solver.rows.items[index];
    double seconds = island_seconds(island), offset = excess / seconds - row_speed(island, k, row);
    bool matters = fabs(offset - row->offset) * seconds > tolerance && (row->impulse != 0 || excess < -tolerance);
    row->offset = offset;
    return matters;
}

// The parts of that which any kind of row needs.

/// Gives the solver the bodies, and room for the constraints. False if memory runs out.
bool rows_begin(Island *island, Moment moment);

static inline void describe_constraint(const Island *island, int64_t k, Moment moment, Constraint *constraint)
{
    for (int end = 0; end < 2; end++) {
        constraint->slots[end] = island_slot(island, k, end);
        if (island->has_movers && island_end(island, k, end)->moves)
            constraint->mover = step_state_at(island_end(island, k, end), moment);
    }
}

static inline void describe_friction(const Contact *contact, Constraint *constraint)
{
    constraint->friction = contact->friction;
    if (contact->rolling == 0) return;
    constraint->radius =
        greater(constraint->slots[0] ? contact->radii[0] : 0, constraint->slots[1] ? contact->radii[1] : 0);
    if (constraint->radius == 0 && contact->has_rim) constraint->radius = contact->reach;
    constraint->rolling = constraint->radius > 0 ? contact->rolling : 0;
}

/// The widest gap, in metres, at which a point of tie `k` may come to touch within `seconds`.
static inline double landing_range(const Island *island, int64_t k, double seconds)
{
    const Contact *contact = &island_link(island, k)->contact;
    return contact->manifold.distance + surprise_within(island->model, contact->size, island->model->settings.dt) +
           (island_end(island, k, 0)->swing + island_end(island, k, 1)->swing) * seconds;
}

/// What belts add to the slip in tie `k`.
Vec3 slip_from_belts(const Island *island, int64_t k, Vec3 normal);
