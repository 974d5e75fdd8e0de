// Finds what is at, or near, a shape that is put somewhere for this instant.
#pragma once

#include "collide/distance.h"
#include "world/world.h"

/// A part of the probe, and a part of a body that is near it.
typedef struct Proximity {
    int body;
    PartId part;
    const Solid *solids; ///< The probe's, and then the body's.
    Separation gap;
} Proximity;

typedef struct Probe {
    const Shape *shape;
    State state;
    double margin; ///< m: parts that are no farther apart are near
    bool (*wants)(void *context, int body);
    void (*visit)(void *context, const Proximity *near);
    void *context;
} Probe;

/// Tries one body, whatever `wants` says.
void probe_body(const World *world, const Probe *probe, int body);

/// Tries every body that is not attached, in no fixed order.
void probe_world(const World *world, const Probe *probe);
