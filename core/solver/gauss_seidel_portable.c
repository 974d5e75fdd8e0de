#define LANES 2
#define LANES_ENTRY gauss_seidel_portable
#define LANES_TARGET
#include "solver/gauss_seidel_lanes.h"
