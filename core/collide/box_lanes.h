// The kernels of box_pair.h. It is included once for each kind of processor, with LANES_ENTRY as their name.
#include "collide/box_clip_lanes.h"
#include "collide/box_gap_lanes.h"

const BoxKernels LANES_ENTRY = {separate_boxes, least_box_distance, clip_boxes, boxes_may_pass};
