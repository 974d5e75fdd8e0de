// A sound as mono samples.
#pragma once

#include <lua.h>

#define SAMPLES "lob.samples"
#define SAMPLE_RATE 44100

typedef struct Samples {
    int count;
    float values[];
} Samples;

Samples *push_samples(lua_State *L, int count);
