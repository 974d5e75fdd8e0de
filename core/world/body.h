// Making, changing and removing the bodies of a world.
#pragma once

#include "world/world.h"

typedef struct BodyDef {
    Collider collider;
    Surface surface;
    Traits traits;
    State state;
} BodyDef;

BodyDef default_body(ShapeKind kind);

/// Takes over the definition's finished shape. Returns the body's index, or NONE if memory runs out.
int body_create(World *world, const BodyDef *def);

/// Announces that it leaves every sensor, or that all leave it.
void body_end_overlaps(World *world, int index);

/// Also removes its joints, and detaches what rides on it.
void body_remove(World *world, int index);

/// Sets the velocity and spin from `state`.
void body_set_velocity(World *world, int index, const State *state);

/// Sets the position and rotation from `state`; an attached body stays attached, in its new place.
void body_set_pose(World *world, int index, const State *state);

/// The same for a body that is not attached, and with no regard for what is stuck.
void body_place(World *world, int index, const State *state);

/// Sets the traits, the material, the surface and the filter from `def`. A polygon or a compound that becomes dynamic
/// moves its centre to its centre of mass.
void body_set_traits(World *world, int index, const BodyDef *def);

/// Takes over a finished shape.
void body_set_shape(World *world, int index, const Shape *shape);

/// Detaches it, frees it if it has stuck, and sets its velocity.
void body_launch(World *world, int index, Vec3 vel, const Vec3 *spin);

/// The spin with which it leaves from `state`: its backspin and sidespin, if it has any.
Vec3 launched_spin(const Body *body, const State *state);

void body_apply_impulse(World *world, int index, Vec3 impulse, Vec3 at);

/// Acts for the next dt.
void body_apply_force(World *world, int index, Vec3 force, Vec3 at);

/// `parent` must not ride on the body, however indirectly.
void body_attach(World *world, int index, int parent);
void body_detach(World *world, int index);

/// Fixes the body's state at this instant and voids its plan; the world plans it again before time moves on.
void body_hold(World *world, int index);

/// The same, when a script changes it or what it depends on.
void body_hold_for_change(World *world, int index);

/// As body_hold, but the caller makes the new plan.
void body_sync(World *world, int index);
