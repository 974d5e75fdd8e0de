// What a script can be told of.
#pragma once

#include "math/array.h"
#include "math/vec3.h"

typedef enum WorldEventKind { EVENT_HIT, EVENT_ENTER, EVENT_LEAVE, EVENT_APEX, EVENT_REST } WorldEventKind;

/// Something that happened, for whoever is watching. An apex or a rest has its one body twice.
typedef struct WorldEvent {
    WorldEventKind kind;
    double time;
    int bodies[2];
    unsigned generations[2];
    Vec3 pos[2], vel[2]; ///< Just before.
    Vec3 point;
    Vec3 normal;  ///< From the first body toward the second.
    Vec3 impulse; ///< N·s, on the second
    double speed; ///< m/s, closing
    int faces[2];
} WorldEvent;

typedef ARRAY(WorldEvent) WorldEvents;
