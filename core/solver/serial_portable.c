#pragma GCC diagnostic ignored "-Wpsabi" // no vector is passed to a function that is not inlined

#define LANES 4
#define LANES_ENTRY serial_portable
#define LANES_TARGET
#include "solver/serial_lanes.h"
