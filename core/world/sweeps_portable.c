#define LANES 2
#define LANES_ENTRY sweeps_portable
#define LANES_TARGET
#include "world/sweep_lanes.h"
