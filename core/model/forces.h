// The forces on a body, contacts and joints aside.
#pragma once

#include "model/model.h"

/// The context of a body's force model; it must outlive the force model.
typedef struct Pull {
    const Model *model;
    int body;
    const Turn *turn; ///< Aims its thrust.
    bool aligned;     ///< Its x axis follows its velocity from there.
} Pull;

/// m/s², on a body at `pos`.
Vec3 attraction(const Model *model, const Body *body, Vec3 pos);

/// J/kg, of which that is the downhill slope.
double attraction_potential(const Model *model, const Body *body, Vec3 pos);

/// In newtons; zero unless it has `buoyancy`.
Vec3 buoyancy_of(const Medium *medium, const Projectile *projectile, const Shape *shape);

/// In newtons.
typedef struct ForceTerms {
    Vec3 weight, buoyancy;
    Vec3 drag; ///< With the damping.
    Vec3 lift;
    Vec3 applied; ///< From `force`, `accel` and apply_force.
} ForceTerms;

/// Thrust and a force function are left out. False if a coefficient's function failed.
bool body_force_terms(const Model *model, int index, const State *state, ForceTerms *terms);

/// The forces on a body from now on, contacts and joints aside.
ForceModel body_force_model(const Pull *pull, Vec3 spin);

/// As body_force_model, but with this medium and these flight keys, and with no force from apply_force.
ForceModel body_force_model_with(const Pull *pull, Vec3 spin, double spin_damping, Medium medium,
                                 Projectile projectile);

/// For a body that feels neither the air nor any attractor, thrust or function: sets what its forces give it. Else
/// false.
bool steady_accel(const Model *model, int index, Vec3 *accel);
