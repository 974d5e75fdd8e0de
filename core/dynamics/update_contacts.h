// Keeps an island's contacts up to date.
#pragma once

#include "dynamics/island.h"

/// Finds the points, at the start, of each contact that is stale or whose bodies were disturbed; or of all.
void refresh_contacts(Island *island, bool all);

/// Readies a busy island's contacts for a whole step: see contact_lead.
void lead_contacts(Island *island);

/// Finds every contact's points at the end of the step. Returns the most that any pair sank, in units of its slop.
double advance_contacts(Island *island);

/// After a step, notes which speculative contacts were met in it. Returns how many.
int note_landings(Island *island);

/// Announces those, and ends the contacts whose bodies have parted. True if any ended.
bool end_parted_contacts(Island *island);
