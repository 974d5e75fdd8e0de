// The forces on a flying point, and the pieces of path that follow from them.
//
// force_model_accel is the force law. taylor.c, lanes.h and curved_series.h need it as a series, so a new term goes in
// all of them; tests/lua/test_forces.lua holds them together.
#pragma once

#include "flight/piece.h"
#include "math/status.h"

/// What is flown through.
typedef struct Medium {
    Vec3 gravity; ///< m/s²
    double air;   ///< kg/m³
    Vec3 wind;    ///< m/s
} Medium;

/// Where a coefficient comes from. Any other value is one more than the index of the preset whose curve it follows.
enum { CURVE_NONE = 0, CURVE_FUNCTION = 255 };

typedef enum Coefficient { COEFFICIENT_DRAG, COEFFICIENT_LIFT, COEFFICIENTS } Coefficient;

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
    unsigned char curves[COEFFICIENTS];
    bool buoyancy;
} Projectile;

/// What sets its spin at a launch, and what takes it away.
typedef struct Spinning {
    double backspin, sidespin; ///< rad/s, in the launch's axes
    double damping;            ///< 1/s
} Spinning;

/// An acceleration known only by asking. Returns false to abandon the flight.
typedef bool (*AccelFunction)(void *context, double time, Vec3 pos, Vec3 vel, Vec3 *accel);

/// The same for a coefficient, at an airspeed and a spin ratio.
typedef bool (*CoefficientFunction)(void *context, Coefficient which, double airspeed, double ratio, double *value);

/// What makes drag and lift vary. With d = exp(-decay·(time - since)), s the airspeed and c as in DragCurve, the
/// resistance gains crisis·c·s + spin_drag·d·(1 - c) + rise·max(d - rise_level, 0)·s, and the Magnus term is
/// multiplied by d·s / (s + saturation·d).
typedef struct Curves {
    double decay;      ///< 1/s
    double saturation; ///< m/s
    double spin_drag;  ///< 1/s
    double rise;       ///< 1/m
    double rise_level;
    double crisis, crisis_speed, crisis_width; ///< 1/m, m/s, m/s
} Curves;

/// What the air's terms are worked out from, whatever the spin.
typedef struct Aerofoil {
    double per_coefficient; ///< 1/m
    double radius, drag, lift, damping, spin_damping;
    unsigned char curves[COEFFICIENTS];
} Aerofoil;

/// a = accel - (drag·|u| + damping)·u + magnus × u + extra, where u = vel - wind; but see Curves.
typedef struct ForceModel {
    Vec3 accel;     ///< m/s²
    Vec3 wind;      ///< m/s
    double drag;    ///< 1/m
    double damping; ///< 1/s
    Vec3 magnus;    ///< 1/s
    bool curved;    ///< Without this, `curves` is all zeros.
    Curves curves;
    Vec3 spin;    ///< rad/s
    double since; ///< s: when it had that spin
    Aerofoil aerofoil;
    AccelFunction extra;
    CoefficientFunction coefficient; ///< Needed for each CURVE_FUNCTION.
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

/// Buoyancy needs a volume, and so is left to the caller.
ForceModel force_model_make(const Medium *medium, const Projectile *projectile, Vec3 spin, double spin_damping);

/// Works out the air's terms for another spin.
void force_model_spin(ForceModel *forces, Vec3 spin);

/// In newtons.
static inline Vec3 buoyant_force(const Medium *medium, double volume)
{
    return vscale(medium->gravity, -medium->air * volume);
}

static inline bool spins_at_launch(const Spinning *spinning)
{
    return spinning->backspin != 0 || spinning->sidespin != 0;
}

/// The backspin and sidespin of a launch at `vel`. An upright one counts as facing +x.
Vec3 launch_spin(const Spinning *spinning, Vec3 vel);

static inline bool has_coefficient_function(const unsigned char curves[COEFFICIENTS])
{
    return curves[COEFFICIENT_DRAG] == CURVE_FUNCTION || curves[COEFFICIENT_LIFT] == CURVE_FUNCTION;
}

/// True if some of it is known only by asking, and so has no series.
static inline bool force_model_is_sampled(const ForceModel *forces)
{
    return forces->extra || has_coefficient_function(forces->aerofoil.curves);
}

/// Roughly how fast, in rad/s, lift turns a flight at this airspeed.
double force_model_turning(const ForceModel *forces, double airspeed);

/// Seconds from `since` until the spin is too slow for the rise in drag. It may be infinite.
double rise_lasts(const Curves *curves);

/// True if the acceleration is constant.
bool force_model_is_vacuum(const ForceModel *forces);

/// How fast, in 1/s, the air changes the velocity.
double force_model_stiffness(const ForceModel *forces, Vec3 vel);

/// False if a function failed.
bool force_model_accel(const ForceModel *forces, double time, Vec3 pos, Vec3 vel, Vec3 *accel);

/// The air's part of that, in m/s². The drag has the damping in it.
bool force_model_air(const ForceModel *forces, double time, Vec3 vel, Vec3 *drag, Vec3 *lift);

/// The piece that starts from this state, as long as the tolerance allows.
Status force_model_piece(const ForceModel *forces, StepControl *step_control, double time, Vec3 pos, Vec3 vel,
                         Piece *piece);
