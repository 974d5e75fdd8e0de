// The SVG back end.
#pragma once

#include "draw/list.h"

/// `scale` is pixels in a point. Text stays text.
bool svg_write(const DrawList *list, double scale, FILE *out);
