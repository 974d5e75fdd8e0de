// Gives a body its next stretch of motion.
#pragma once

#include "model/forces.h"
#include "world/body.h"

/// Sends a held body on its way, or books its island's step.
Status plan_body(World *world, int index);

/// Books plan_renew for a free body. One that is about to land goes without, unless a ground changes first.
void plan_renewal(World *world, int index);

/// Carries a free body past the end of its window.
Status plan_renew(World *world, int index);

/// Queues the apex of a free body's present window, if someone is watching for it.
void plan_apex(World *world, int index);

/// True if the island solver must move the body.
bool body_needs_steps(const World *world, int index);

/// Adds the body's new motion to its trail.
void plan_record(World *world, int index);

/// For a body that another has struck, that many seconds after its last impact. The next may come as soon, and would
/// void whatever was found beyond it.
void plan_expect_impact(Body *body, double seconds);

/// Wakes a sleeping body if its force function is about to change, or else books the next time to ask.
Status plan_poll(World *world, int index);
