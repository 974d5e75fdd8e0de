// The browser's back end: hands a draw list to a 2D canvas, which has the fonts too.
#pragma once

#include "draw/back_end.h"

/// Paints it over the whole window.
void paint_window(const DrawList *list);
