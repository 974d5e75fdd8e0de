#define LANES 2
#define LANES_ENTRY lanes_portable
#define LANES_TARGET
#include "flight/lanes.h"
