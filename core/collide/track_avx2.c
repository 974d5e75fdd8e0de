#include "collide/track.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#define LANES_ENTRY tracks_avx2
#define LANES_TARGET __attribute__((target("avx2")))
#define LANES_JOIN(QUAD) _mm256_insertf128_ps(_mm256_castps128_ps256(QUAD(0)), QUAD(4), 1)
#include "collide/track_lanes.h"
#endif
