// Whether an island is at rest, and whether anything could stir it.
#pragma once

#include "dynamics/island.h"

/// True if any body's velocity may disagree with its contacts and joints.
bool is_disturbed(const Island *island);

/// True if any body has a force or thrust function.
bool calls_lua(const Island *island);

/// True if something other than gravity could set the island moving again.
bool is_driven(const Island *island);

/// The speed, in m/s, below which its bodies count as still.
double still_speed(const Island *island);

/// Makes the island calm, if it has been still for a while and that will last. It lasts until it is due to rest.
bool calms_down(Island *island);

/// Announces that a still island has come to rest. True if it may sleep.
bool comes_to_rest(Island *island);
