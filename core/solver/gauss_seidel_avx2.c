#include "solver/gauss_seidel.h"

#ifdef __x86_64__
#define LANES 4
#define LANES_AVX2
#define LANES_ENTRY gauss_seidel_avx2
#define LANES_TARGET __attribute__((target("avx2")))
#include "solver/gauss_seidel_lanes.h"
#endif
