// The forces on a flying point, and the pieces of path that follow from them.
//
// force_model_accel is the force law. taylor.c and lanes.h need it as a series, so a new term goes in all three;
// tests/lua/test_forces.lua holds them together.
#pragma once

#include "flight/piece.h"
#include "math/status.h"

/// What is flown through.
typedef struct Medium {
    Vec3 gravity; ///< m/s²
    double air;   ///< kg/m³
    Vec3 wind;    ///< m/s
} Medium;

/// What is flown.
typedef struct Projectile {
    double mass;    ///< kg
    double radius;  ///< m
    double area;    ///< m²; negative to take it from the shape
    double drag;    ///< coefficient
    double lift;    ///< Magnus coefficient
    double damping; ///< 1/s
    Vec3 accel;     ///< m/s²
    Vec3 force;     ///< N
} Projectile;

/// An acceleration known only by asking. Returns false to abandon the flight.
typedef bool (*AccelFunction)(void *context, double time, Vec3 pos, Vec3 vel, Vec3 *accel);

/// a = accel - (drag·|u| + damping)·u + magnus × u + extra, where u = vel - wind.
typedef struct ForceModel {
    Vec3 accel;     ///< m/s²
    Vec3 wind;      ///< m/s
    double drag;    ///< 1/m
    double damping; ///< 1/s
    Vec3 magnus;    ///< 1/s
    AccelFunction extra;
    /// For an `extra` that has no pulses: how many seconds a piece from this state may last. Else NULL.
    double (*longest)(void *context, Vec3 pos, Vec3 vel);
    void *context;
} ForceModel;

/// What one collocated piece tells the next about step lengths. Starts zeroed.
typedef struct StepControl {
    double next;     ///< s
    double shortest; ///< s; rises while a force keeps jumping, so that the flight still ends
} StepControl;

Medium default_medium(void);
Projectile default_projectile(void);

ForceModel force_model_make(const Medium *medium, const Projectile *projectile, Vec3 spin);

/// True if the acceleration is constant.
bool force_model_is_vacuum(const ForceModel *forces);

/// How fast, in 1/s, the air changes the velocity.
double force_model_stiffness(const ForceModel *forces, Vec3 vel);

/// False if `extra` failed.
bool force_model_accel(const ForceModel *forces, double time, Vec3 pos, Vec3 vel, Vec3 *accel);

/// The law's terms one by one, in newtons.
typedef struct ForceTerms {
    Vec3 weight;
    Vec3 drag; ///< With the damping.
    Vec3 lift;
    Vec3 applied; ///< The projectile's own `force` and `accel`.
} ForceTerms;

ForceTerms force_terms(const Medium *medium, const Projectile *projectile, double gravity_scale, Vec3 spin, Vec3 vel);

/// The piece that starts from this state, as long as the tolerance allows.
Status force_model_piece(const ForceModel *forces, StepControl *step_control, double time, Vec3 pos, Vec3 vel,
                         Piece *piece);
