#include "solver/serial.h"

#ifdef __x86_64__
#define LANES 4
#define LANES_AVX2
#define LANES_ENTRY serial_avx2
#define LANES_TARGET __attribute__((target("avx2")))
#include "solver/serial_lanes.h"
#endif
