#include "world/sweeps.h"

#ifdef __x86_64__
#define LANES 4
#define LANES_ENTRY sweeps_avx2
#define LANES_TARGET __attribute__((target("avx2")))
#include "world/sweep_lanes.h"
#endif
