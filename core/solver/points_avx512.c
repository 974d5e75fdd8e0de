#include "solver/points.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 16
#define LANES_ENTRY points_avx512
#define LANES_TARGET __attribute__((target("avx512f,avx512dq,avx512vl")))
#define LANES_JOIN(QUAD)                                                                                               \
    _mm512_insertf32x4(                                                                                                \
        _mm512_insertf32x4(_mm512_insertf32x4(_mm512_castps128_ps512(QUAD(0)), QUAD(4), 1), QUAD(8), 2), QUAD(12), 3)
#include "solver/points_lanes.h"
#endif
