// An island's bodies at the end of a step, taken as one rigid body.
#pragma once

#include "dynamics/island.h"

typedef struct Whole {
    double mass;
    Vec3 pos, vel; ///< Of the centre of mass.
    Vec3 momentum; ///< kg·m²/s about that
} Whole;

/// Sets which bodies are `pressed`. One that nothing touched in the step has nothing to put right.
void mark_pressed(Island *island);

/// Of all the bodies, or of those that are `pressed`.
Whole whole_of(const Island *island, bool only_pressed);

/// The spin at which the pressed bodies, whose whole that is, would have that angular momentum.
Vec3 whole_spin(const Island *island, const Whole *whole, Vec3 momentum);

/// The directions in which outsiders hold an island back, at right angles to each other.
typedef struct Hindrance {
    int count;
    Vec3 ways[3];
} Hindrance;

void hindrance_add(Hindrance *hindrance, Vec3 way);

/// The part of a move that is not held back.
Vec3 unhindered(const Hindrance *hindrance, Vec3 move);

/// The ways in which outsiders' contacts bore on it in the step: all of them, where there is friction.
Hindrance outside_contacts(const Island *island);

/// True if a joint ties it to an outsider.
bool is_anchored(const Island *island);
