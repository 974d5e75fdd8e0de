// Picks one shot from the family that reaches a target, or says why there is none.
#pragma once

#include "aim/family.h"

typedef enum Pick {
    PICK_LEAST_SPEED,
    PICK_SPEED,
    PICK_ANGLE,
    PICK_TIME,
    PICK_APEX,
    PICK_GROUND_SPEED,
    PICK_ENTRY
} Pick;

typedef struct Aim {
    Target target;
    Pick pick;
    double value; ///< What the picked quantity must be: m/s, degrees, s or m.
    bool latest;  ///< Of several shots, take the last to arrive rather than the first.
} Aim;

typedef struct Shot {
    Vec3 vel;
    double time;      ///< s
    char reason[160]; ///< With STATUS_NO_ANSWER: why, and what would work.
} Shot;

/// The height of an apex `above` metres over the target, though never below the launch.
static inline double apex_above(Vec3 from, Vec3 to, double above)
{
    return greater(to.y + above, from.y);
}

/// The point `distance` metres past `to` as seen from `from`, at the same height as `to`.
static inline Vec3 point_beyond(Vec3 from, Vec3 to, double distance)
{
    return vmadd(to, vunit(vmul(vsub(to, from), vec(1, 0, 1))), distance);
}

/// Also flies the shot. The caller frees `path`, whatever the status.
Status aim_solve(const Flight *flight, const Aim *aim, Shot *shot, Path *path);
