#include "solver/gauss_seidel.h"

#ifdef __x86_64__
#define LANES 8
#define LANES_ENTRY gauss_seidel_avx512
#define LANES_TARGET __attribute__((target("avx512f,avx512dq")))
#include "solver/gauss_seidel_lanes.h"
#endif
