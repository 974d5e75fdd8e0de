#include "flight/presets.h"

const Preset presets[] = {
    {"baseball", .mass = 0.145, .radius = 0.0366, .drag = 0.35, .lift = 1},
    {"basketball", .mass = 0.62, .radius = 0.12, .drag = 0.5, .lift = 1, .hollow = true},
    {"golf", .mass = 0.0459, .radius = 0.02135, .drag = 0.25, .lift = 1.2},
    {"soccer", .mass = 0.43, .radius = 0.11, .drag = 0.25, .lift = 1, .hollow = true},
    {"tennis", .mass = 0.0577, .radius = 0.03305, .drag = 0.55, .lift = 1, .hollow = true},
    {"ping_pong", .mass = 0.0027, .radius = 0.02, .drag = 0.47, .lift = 1, .hollow = true},
    {"football", .mass = 0.41, .radius = 0.085, .drag = 0.05},
    {"cannonball", .mass = 17.6, .radius = 0.09, .drag = 0.47},
    {"shell", .mass = 42, .radius = 0.075, .drag = 0.06},
    {"pumpkin", .mass = 5, .radius = 0.185, .drag = 0.6},
    {"human", .mass = 70, .radius = 0.25, .drag = 0.6},
    {"piano", .mass = 400, .radius = 1.1, .drag = 1.2},
    {"car", .mass = 2000, .radius = 1, .drag = 0.55},
    {0},
};
