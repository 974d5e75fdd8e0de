#include "math/spread.h"

#include "math/vec3.h"

/// SplitMix64's step: a counter in, well-mixed bits out.
static uint64_t mix(uint64_t bits)
{
    bits += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/// Strictly between 0 and 1.
static double draw(uint64_t *state)
{
    *state = mix(*state);
    return ((double)(*state >> 12) + 0.5) * 0x1p-52;
}

uint64_t spread_stream(int seed, const char *key)
{
    uint64_t stream = mix((uint64_t)seed);
    while (*key) stream = mix(stream ^ (unsigned char)*key++);
    return stream;
}

double spread_value(const Spread *spread, int64_t row)
{
    if (spread->kind == SPREAD_SPAN) {
        int64_t i = row / spread->stride % spread->count, last = spread->count - 1;
        return i == 0      ? spread->a
               : i == last ? spread->b
                           : spread->a + (spread->b - spread->a) * (double)i / (double)last;
    }
    uint64_t state = spread->stream ^ mix((uint64_t)row);
    if (spread->kind == SPREAD_UNIFORM) return spread->a + (spread->b - spread->a) * draw(&state);
    for (int tries = 0; tries < 100; tries++) { // Box and Muller's method
        double radius = sqrt(-2 * log(draw(&state))),
               value = spread->a + spread->b * radius * cos(2 * PI * draw(&state));
        if (value >= spread->min && value <= spread->max) return value;
    }
    return spread->a;
}
