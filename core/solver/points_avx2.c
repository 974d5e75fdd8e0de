#include "solver/points.h"

#ifdef __x86_64__
#define LANES 8
#define LANES_ENTRY points_avx2
#define LANES_TARGET __attribute__((target("avx2")))
#include "solver/points_lanes.h"
#endif
