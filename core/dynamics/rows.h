// Sets an island's bodies and links before the solver, and takes back its answer. Tie k is constraint k.
#pragma once

#include "dynamics/island.h"

typedef enum Purpose {
    FOR_IMPACT, ///< Nothing that touches may close at the start, and struck points rebound. No force has time to act.
    FOR_MOVE,   ///< The half-step velocities must leave no gap below zero at the end.
    FOR_DETOUR, ///< The same with no forces and no friction.
    FOR_LAND,   ///< Nothing that touches may close at the end, and points that met in the step rebound.
} Purpose;

/// False if memory runs out.
bool rows_build(Island *island, Purpose purpose);

/// Takes the bodies' velocities from the solver.
void rows_take_velocities(Island *island, Moment moment);

/// Keeps the rows' impulses as forces over `seconds`, and adds them to each contact's impulse.
void rows_take_forces(Island *island, double seconds);

/// The speed along one of tie `k`'s rows at the half step, without its offset.
static inline double row_speed(const Island *island, int64_t k, const Row *row)
{
    return jacobian_speed(&row->jacobian, 0, &island_end(island, k, 0)->half) + jacobian_speed(&row->jacobian, 1, &island_end(island, k, 1)->half);
}
