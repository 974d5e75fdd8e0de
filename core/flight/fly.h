// Flying a point, piece by piece.
#pragma once

#include "flight/force_model.h"
#include "flight/path.h"

#define PATH_MAX_PIECES 200000

/// A game engine's fixed step: vel becomes keep·vel + gain·accel, at most `fastest`, in each substep. The point moves
/// in a line from step to step.
typedef struct Stepping {
    double dt; ///< s; 0 for true flight
    double keep;
    double gain;     ///< s
    bool move_first; ///< The position uses the velocity from before the step.
    int substeps;
    double fastest; ///< m/s
} Stepping;

/// Everything about a throw but its velocity.
typedef struct Flight {
    ForceModel forces; ///< With backspin or sidespin, those of a level launch along +x.
    Vec3 spin;         ///< rad/s: what it has besides those
    Spinning spinning;
    Stepping stepping;
    Vec3 from;
    double start; ///< s: the time that forces see at launch
} Flight;

/// A throw in progress.
typedef struct Flyer {
    const Flight *flight;
    ForceModel forces;
    StepControl step_control;
    double time;
    Vec3 pos, vel;
    int pieces;
} Flyer;

/// Gives `forces`, which are the flight's, the spin of a launch at `vel`.
static inline void spin_for_launch(const Flight *flight, Vec3 vel, ForceModel *forces)
{
    if (spins_at_launch(&flight->spinning))
        force_model_spin(forces, vadd(flight->spin, launch_spin(&flight->spinning, vel)));
}

Flyer flyer_launch(const Flight *flight, Vec3 vel);

/// The next piece. One with an infinite span is the last.
Status flyer_next(Flyer *flyer, Piece *piece);

/// Flies for `duration` seconds.
Status fly_for(const Flight *flight, Vec3 vel, double duration, Path *path);

/// Flies until it comes down through the height `floor`; STATUS_NO_ANSWER if it never does.
Status fly_to_floor(const Flight *flight, Vec3 vel, double floor, Path *path);

typedef struct Launch {
    Vec3 vel;
    double speed, angle, yaw; ///< In place of `vel`, unless the speed is NaN.
    double floor;             ///< m
    double duration;          ///< s; NaN to fly to the floor
} Launch;

Status fly_launch(const Flight *flight, const Launch *launch, Path *path);
