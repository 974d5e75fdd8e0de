// A joint's rows in a step or an impact, whichever scheme solves them. They are among the solver's.
#pragma once

#include "dynamics/island.h"

/// Notes what holds for joint `k` through a step that begins with its ends there.
void joint_begin_step(const Island *island, int64_t k, const Side sides[2]);

/// Gives the constraint a row for each of `rows`, as yet with no regard for their errors, and one for any motor. The
/// last forces are a first guess, for `acting` seconds. A limit that is not reached is left out, unless `slack_too`.
void joint_add_rows(const Island *island, int64_t k, const Side sides[2], const ConstraintRow *rows, int count,
                    double acting, bool slack_too, Constraint *constraint);

/// Keeps the rows' impulses as forces over `seconds`.
void joint_take_forces(const Island *island, int64_t k, double seconds);

/// Sets the rows' offsets by where the move really leaves the joint, and returns true if that matters.
bool joint_bend(const Island *island, int64_t k);

/// How much of its gap a one-sided row may close in the step: all, unless a motor drives it and goes less far.
double joint_closing(const Island *island, const Joint *joint, int i, double gap);
