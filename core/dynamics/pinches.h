// Rigid links between one pair of bodies can pinch: they strain against each other with any force, and move nothing.
// Such a force would stay from step to step, and add friction or break a joint. So it is let go.
#pragma once

#include "dynamics/island.h"

/// Before a step, in the forces that it starts from: for a tip that is lodged in a notch.
void pinches_relieve_guess(const Island *island);

/// True for a contact between two of the island's bodies that both have joints.
static inline bool is_between_jointed(const Island *island, int k)
{
    return !island->ties.items[k].is_joint && island_is_inner(island, k) && island_end(island, k, 0)->is_jointed &&
           island_end(island, k, 1)->is_jointed;
}

/// The taut rod or rope that lies along the normal of tie `k`, between its two bodies; or NULL.
const Link *line_holding_shut(const Island *island, int k);

/// After a solve of a whole island, in the rows of such contacts, as far as their friction and torque allow.
void pinches_relieve_answer(const Island *island);
