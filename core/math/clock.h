// A time that sums without drift: sixty steps of 1/60 end on the same bits as one step of 1.
#pragma once

typedef struct Clock {
    double time;    ///< s
    double residue; ///< What rounding left out of `time`.
} Clock;

static inline Clock clock_add(Clock clock, double seconds)
{
    double sum = clock.time + seconds, part = sum - clock.time;
    double error = (clock.time - (sum - part)) + (seconds - part) + clock.residue;
    double time = sum + error;
    return (Clock){time, error - (time - sum)};
}
