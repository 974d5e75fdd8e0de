// The rows of one constraint are a patch, and Gauss-Seidel relaxes them together: first their own axes, then their
// friction. None goes before another, so a box that lands flat stays flat however early the iterations stop.
//
// Within a patch that is Jacobi's method, with masses that are small enough for all the rows to push at once. The own
// axes take two rounds of it, which need only the rows' couplings. The first overshoots, so that the two nearly solve
// it.
#pragma once

#define OVERSHOOT 2
#define MOST_PATCH_EXCESS 0.7 // those two rounds can overdo a correction by an eighth, and twice is unstable

/// An axis is a row's own way or one of its tangents. These are the places of its first numbers, in vectors.
enum { AXIS_WAY = 0, AXIS_TURN = 3, AXIS_BIAS = 9, AXIS_SIZE };
