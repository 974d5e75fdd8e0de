#define LANES 4
#define LANES_ENTRY tracks_portable
#define LANES_TARGET
#include "collide/track_lanes.h"
