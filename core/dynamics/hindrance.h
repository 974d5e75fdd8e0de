// The ways in which outsiders held an island back in its step. In every other way it must keep its momentum: along a
// slider, round a hinge, or over ice.
#pragma once

#include "dynamics/whole.h"

/// Start it with its `whole` alone.
typedef struct Hindrance {
    Whole whole;
    int count;
    Screw impulses[6], motions[6]; ///< Each motion is what its impulse gives, and does no work with the others.
} Hindrance;

typedef enum Friction { ANY_FRICTION, GRIPPING_FRICTION } Friction;

/// True if an outsider's friction of that kind bore on the island, which holds it back in every way.
bool is_held_by(const Island *island, Friction friction);

/// Adds the outsiders' contacts, before anything else. Each holds back any turning, and any move along its normals.
void hinder_by_contacts(Hindrance *hindrance, const Island *island);

/// Of the pressed bodies, by those contacts and by joints.
Hindrance hindrance_of(const Island *island);

/// As much as is not held back of the motion that an impulse gives the whole.
Screw unhindered(const Hindrance *hindrance, Screw impulse);
