#include "flight/batch.h"

#ifdef __x86_64__
#define LANES 4
#define LANES_AVX2
#define LANES_ENTRY lanes_avx2
#define LANES_TARGET __attribute__((target("avx2")))
#include "flight/lanes.h"
#endif
