#define LANES 4
#define LANES_ENTRY points_portable
#define LANES_TARGET
#include "solver/points_lanes.h"
