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
    FORCE_BUOYANCY,
} ForceName;

typedef struct NamedForce {
    ForceName name;
    int other;           ///< The body that gives it, or NONE.
    unsigned generation; ///< Of that body.
    Vec3 force;          ///< N
    Vec3 facing;         ///< Of a contact. Those with one body that face alike are one force.
} NamedForce;

typedef ARRAY(NamedForce) NamedForces;

/// Fills `forces` afresh, leaving out those that are zero. It calls the model's hooks. Contacts and joints give what
/// they did in the present step of `linked`, which is the model itself or a prediction from it.
Status body_forces(const Model *model, const Model *linked, int index, NamedForces *forces);
