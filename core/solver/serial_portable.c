#define LANES 4
#define LANES_ENTRY serial_portable
#define LANES_TARGET
#include "solver/serial_lanes.h"
