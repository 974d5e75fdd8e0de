// Where a world's time goes, for `lob run --profile`.
#pragma once

#include "platform/timer.h"

#include <stdint.h>

typedef enum Phase {
    PHASE_FLIGHT,
    PHASE_PAIRS,
    PHASE_IMPACTS,
    PHASE_ISLANDS,
    PHASE_CONTACTS,
    PHASE_ROWS,
    PHASE_SOLVE,
    PHASE_MOVE,
    PHASE_OUTSIDE,
    PHASES
} Phase;

typedef enum Tally {
    TALLY_JOBS,
    TALLY_IMPACTS,
    TALLY_DETOURS,
    TALLY_QUIET_STEPS,
    TALLY_BUSY_STEPS,
    TALLY_RETRIES,
    TALLY_BODY_STEPS,
    TALLY_SOLVES,
    TALLY_ROWS,
    TALLY_ROW_ITERATIONS,
    TALLY_FACTORINGS,
    TALLIES
} Tally;

/// Time is charged to one phase at a time, so phases add up to the whole.
typedef struct Profile {
    Phase phase;
    double since; ///< s, on the monotonic clock
    double seconds[PHASES];
    int64_t tallies[TALLIES];
} Profile;

/// Charges time to `phase` from now on, and returns the phase that it was charged to. `profile` may be NULL.
static inline Phase profile_enter(Profile *profile, Phase phase)
{
    if (!profile) return phase;
    Phase before = profile->phase;
    double now = monotonic_seconds();
    if (profile->since > 0) profile->seconds[before] += now - profile->since;
    profile->phase = phase;
    profile->since = now;
    return before;
}

static inline void profile_count(Profile *profile, Tally tally, int64_t count)
{
    if (profile) profile->tallies[tally] += count;
}
