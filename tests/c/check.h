// What the C tests share.
#pragma once

#include "math/rotation.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST(name) static void name(void **fixture __attribute__((unused)))

#define assert_near(got, want, tolerance)                                                                              \
    if (!(fabs((got) - (want)) <= (tolerance))) fail_msg("got %.17g, want %.17g", (double)(got), (double)(want))

/// drand48 gives the same sequence everywhere.
static inline double uniform(double low, double high)
{
    return low + (high - low) * drand48();
}

static inline Vec3 random_vector(double size)
{
    double x = uniform(-size, size), y = uniform(-size, size);
    return vec(x, y, uniform(-size, size));
}
