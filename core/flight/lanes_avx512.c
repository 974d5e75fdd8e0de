#include "flight/batch.h"

#ifdef __x86_64__
#define LANES 8
#define LANES_ENTRY lanes_avx512
#define LANES_TARGET __attribute__((target("avx512f,avx512dq")))
#include "flight/lanes.h"
#endif
