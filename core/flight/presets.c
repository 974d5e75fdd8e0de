#include "flight/presets.h"

#include "math/vec3.h"

#define RPM (PI / 30)

const Preset presets[] = {
    {"baseball", .mass = 0.145, .radius = 0.0366, .drag = 0.35, .lift = 1,
     .drag_curve = {0.35, .per_spin = 0.0292e-3 / RPM, .least_spin = (0.35 - 0.325) / 0.0292e-3 * RPM},
     .lift_curve = {0.583 / 1.12, 2.333 / 1.12}},
    {"basketball", .mass = 0.62, .radius = 0.12, .drag = 0.5, .lift = 1, .hollow = true, .lift_curve = {0.981, 2.022}},
    {"golf", .mass = 0.0459, .radius = 0.02135, .drag = 0.25, .lift = 1.2, .drag_curve = {0.25, .per_ratio = 0.19},
     .lift_curve = {0.29, 2.3}},
    {"soccer", .mass = 0.43, .radius = 0.11, .drag = 0.25, .lift = 1, .hollow = true,
     .drag_curve = {0.155, .per_ratio = 0.47, .crisis = 0.346, .crisis_speed = 12.19, .crisis_width = 1.309},
     .lift_curve = {0.4, 2.4}},
    {"tennis", .mass = 0.0577, .radius = 0.03305, .drag = 0.55, .lift = 1, .hollow = true,
     .lift_curve = {0.981, 2.022}},
    {"ping_pong", .mass = 0.0027, .radius = 0.02, .drag = 0.53, .lift = 1, .hollow = true,
     .lift_curve = {0.359, 3.431}},
    {"football", .mass = 0.41, .radius = 0.085, .drag = 0.05},
    {"cannonball", .mass = 17.6, .radius = 0.09, .drag = 0.47},
    {"shell", .mass = 42, .radius = 0.075, .drag = 0.06},
    {"pumpkin", .mass = 5, .radius = 0.185, .drag = 0.6},
    {"human", .mass = 70, .radius = 0.25, .drag = 0.6},
    {"piano", .mass = 400, .radius = 1.1, .drag = 1.2},
    {"car", .mass = 2000, .radius = 1, .drag = 0.55},
    {"shuttlecock", .mass = 0.005, .radius = 0.03, .drag = 0.63},
    {0},
};
