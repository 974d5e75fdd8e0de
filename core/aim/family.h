// The shots that reach a target form a curve, with one shot for each flight time. This finds points on it.
#pragma once

#include "flight/fly.h"
#include "math/rotation.h"

typedef struct Target {
    Vec3 pos, vel, accel; ///< At launch.
} Target;

typedef struct Family {
    Flight flight;
    Target target;
    bool wants_top; ///< Members need their `top`.
    double speed;   ///< m/s: a typical speed, below which differences are taken as absolute
    int budget;     ///< Pieces that may still be flown; keeps a hopeless search short.
    Status status;  ///< Anything but STATUS_OK ends the search.
} Family;

/// One shot of the family.
typedef struct Member {
    double time;   ///< s
    Vec3 vel;      ///< At launch.
    Vec3 miss;     ///< From the target to where it is at `time`.
    Vec3 leaving;  ///< Its first movement, which in a game engine is not `vel`.
    Vec3 arriving; ///< Its velocity at `time`.
    double top;    ///< m: the greatest height up to `time`
    Mat3 response; ///< How `miss` changes with `vel`.
    Vec3 trend;    ///< How `vel` changes with `time` along the family.
} Member;

Family family_make(const Flight *flight, const Target *target);

Vec3 target_at(const Target *target, double time);

/// Flies `member->vel` for `member->time` and fills in what happened.
bool family_fly(Family *family, Member *member);

/// Finds a member with no other to start from: at `time` exactly if `fixed`, else wherever is easiest near it.
bool family_find(Family *family, double time, bool fixed, Member *member);

/// The member at `time`, from a `known` one nearby. Its response and trend are measured only if `afresh`.
bool family_follow(Family *family, const Member *known, double time, bool afresh, Member *member);
