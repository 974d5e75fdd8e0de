#include "collide/track.h"

#ifdef __x86_64__
#define LANES 8
#define LANES_ENTRY tracks_avx2
#define LANES_TARGET __attribute__((target("avx2")))
#include "collide/track_lanes.h"
#endif
