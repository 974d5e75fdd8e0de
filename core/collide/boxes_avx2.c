#include "collide/box_pair.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 4
#define LANES_AVX2
#define LANES_ENTRY boxes_avx2
#define LANES_TARGET __attribute__((target("avx2")))
#define LANES_BITS(mask) (unsigned)_mm256_movemask_pd((__m256d)(mask))
#include "collide/box_lanes.h"
#endif
