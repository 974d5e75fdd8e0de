// Keeps an island's contacts up to date.
#pragma once

#include "dynamics/island.h"

/// In m/s: how fast the bodies of contact `k` part at point `i`.
double parting_speed(const Island *island, int64_t k, int i, Moment moment);

/// Finds the points, at the start, of each contact that is stale or whose bodies were disturbed; or of all.
void refresh_contacts(Island *island, bool all);

/// The same for tie `k`, whether or not it needs it.
void refresh_contact(const Island *island, int64_t k);

/// The same, and it forgets its forces: for when its clearance has changed.
void restart_contact(const Island *island, int64_t k);

/// Finds every contact's points at the end of the step. Returns the most that any pair sank, in units of its slop.
double advance_contacts(Island *island);

/// The same for tie `k` alone.
double advance_contact(const Island *island, int64_t k);

/// Instead, moves its points along with its bodies, as Box2D's contact recycling does. False if they have moved too far
/// for that since the points were found.
bool carry_contact(const Island *island, int64_t k);

/// After a step, notes whether tie `k`'s bodies met in it, and whether they have parted.
void finish_contact(const Island *island, int64_t k);

/// True for a quiet island that was disturbed, if the bodies of some contact are parting at the start.
bool has_parting_contact(const Island *island);

void end_parting_contacts(Island *island);
