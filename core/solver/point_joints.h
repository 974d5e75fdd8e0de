// The joints among a PointSolver's contacts. They are the solver's skeleton, and are solved exactly after each
// iteration.
#pragma once

#include "solver/points.h"

/// Takes them in. False if memory runs out.
bool point_joints_begin(const PointSolver *points, double tolerance);

/// Solves them, from velocities that lack their impulses.
void point_joints_hold(const PointSolver *points);

/// Takes those impulses out of the velocities again.
void point_joints_let_go(const PointSolver *points);

/// Takes what they last gave one body out of a change in its y.
void point_joints_take_out(const PointSolver *points, int slot, Six change);
