// An island is at rest when its bodies are slow and also in equilibrium: their velocities have stopped changing.
#pragma once

#include "dynamics/island.h"

/// A winch or a motor that is not stalled is getting somewhere, however slowly.
bool has_running_motor(const Island *island);

/// True if they are no reason to stay awake.
bool overlaps_are_slight(const Island *island);

/// After a step, notes whether body `k` kept still through it.
void sleep_track(const Island *island, int k);

/// True if something other than its bodies' own forces may be about to move the island.
bool is_driven(const Island *island);

/// False if the next would do nothing, and return false.
bool is_coming_to_rest(const Island *island);

/// Announces the bodies that have come to rest. True if they all have, and may sleep.
bool comes_to_rest(Island *island);

/// Stops the bodies where they are. False, with nothing changed, if a force function failed.
bool sleep_begin(Island *island);

/// For a sleeping body with a force or thrust function: whether that will give something else at `time`.
Status sleep_is_broken(const Model *model, int body, double time, bool *broken);

/// How many whole multiples of dt after its step it will be due to come to rest, if it stays still.
double steps_until_rest(const Island *island);

/// After a step. Bodies that kept still while something moved or drove them must show that they do so without it, in a
/// trial: a gate that slides from under them, or a force that runs out, leaves no sign until the next step.
void sleep_count_trial(Island *island);
