// An attached sensor has no motion of its own to search along. So a hidden kinematic body, its feeler, senses for it.
// That takes each motion of the carrier, the body on which the sensor finally rides, and has the sensor's shape set off
// from its centre.
#pragma once

#include "world/world.h"

/// The sensor that a feeler stands for, or the body itself if it is no feeler.
int feeler_owner(const World *world, int index);

/// The body that has the overlaps of `index`: its feeler, or itself.
int feeler_of(const World *world, int index);

/// After a body was attached or detached, or changed while attached: brings up to date its feeler, and those of all
/// that ride on it. Pointers to bodies are no longer valid.
void feelers_review(World *world, int index);

/// A body has a new plan, so the feelers that follow it need one.
void feelers_follow(World *world, int carrier);

void feeler_plan(World *world, int index);
