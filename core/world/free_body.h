// The forces on a body, each under its own name, as a free-body diagram has them.
#pragma once

#include "model/model.h"

typedef enum ForceName {
    FORCE_WEIGHT,
    FORCE_DRAG,
    FORCE_LIFT,
    FORCE_NORMAL,
    FORCE_FRICTION,
    FORCE_TENSION,
    FORCE_SPRING,
    FORCE_JOINT,
    FORCE_THRUST,
    FORCE_ATTRACTION,
    FORCE_APPLIED,
} ForceName;

typedef struct NamedForce {
    ForceName name;
    int other;           ///< The body that gives it, or NONE.
    unsigned generation; ///< Of that body.
    Vec3 force;          ///< N
    Vec3 facing;         ///< Of a contact. Those with one body that face alike are one force.
} NamedForce;

typedef ARRAY(NamedForce) NamedForces;

/// Fills `forces` afresh, leaving out those that are zero. Links give what they did in the body's present step, so a
/// held body's are out of date. It calls the model's hooks.
Status body_forces(const Model *model, int index, NamedForces *forces);
