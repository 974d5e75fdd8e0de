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

/// What outsiders' friction does to an island, at the contact where it does most.
typedef enum Traction {
    TRACTION_NONE,
    TRACTION_SLIDES,
    TRACTION_ROLLS, ///< It grips only round bodies, which give way by turning.
    TRACTION_HOLDS, ///< In every way.
} Traction;

Traction traction_of(const Island *island);

/// In N·s: what the outsiders that have friction gave it.
Vec3 rubbing_impulse(const Island *island);

/// Adds the outsiders' contacts, before anything else. Each holds back any turning, and any move along its normals.
/// True if that leaves no way open.
bool hinder_by_contacts(Hindrance *hindrance, const Island *island);

/// Adds the outsiders' joints.
void hinder_by_joints(Hindrance *hindrance, const Island *island);

/// Of the pressed bodies, by both.
Hindrance hindrance_of(const Island *island);

/// As much as is not held back of the motion that an impulse gives the whole.
Screw unhindered(const Hindrance *hindrance, Screw impulse);
