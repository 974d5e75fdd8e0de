// What a script can be told of.
#pragma once

#include "math/array.h"
#include "math/vec3.h"

typedef enum WorldEventKind { EVENT_HIT, EVENT_ENTER, EVENT_LEAVE, EVENT_APEX, EVENT_REST, EVENT_BREAK } WorldEventKind;

/// Something that happened, for whoever is watching. An apex, a rest or a break has its one body twice.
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
    int members[2]; ///< Of compounds, from 1; else 0.
    int joint;      ///< The link that broke.
    unsigned joint_generation;
    Vec3 force; ///< N: what broke it
} WorldEvent;

typedef ARRAY(WorldEvent) WorldEvents;
