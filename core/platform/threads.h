// A lasting pool of threads. They start when first wanted, and sleep when there has been no work for a moment.
#pragma once

#include <stdint.h>

#define MOST_THREADS 256

/// How many processors this process may use.
int core_count(void);

/// Works on the items from `first` up to `end`.
typedef void (*RangeFunction)(void *context, int64_t first, int64_t end);

/// Calls `work` on blocks of the range from 0 to `count`, on at most that many threads, and returns when all are done.
/// `work` may make such a call itself, and threads that have run out of blocks then help with that, one call at a time.
void run_in_parallel(int64_t count, int64_t block, int threads, RangeFunction work, void *context);

/// The same blocks, one after another.
static inline void run_in_turn(int64_t count, int64_t block, RangeFunction work, void *context)
{
    for (int64_t first = 0; first < count; first += block)
        work(context, first, first + block < count ? first + block : count);
}
