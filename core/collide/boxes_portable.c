#define LANES 4
#define LANES_ENTRY boxes_portable
#define LANES_TARGET
#define LANES_BITS(mask) (unsigned)(((mask)[0] & 1) | ((mask)[1] & 2) | ((mask)[2] & 4) | ((mask)[3] & 8))
#include "collide/box_lanes.h"
