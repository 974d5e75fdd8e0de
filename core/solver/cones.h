// The rows in the form that is worked on one at a time: each a vector g, in cones that are limited together.
#pragma once

#include "math/array.h"
#include "solver/six.h"

typedef struct Solver Solver;

typedef struct Axis {
    double g[2][6];
    int slots[2];
    double bias;    ///< m/s: the offset, and what an immovable end adds to the speed
    double impulse; ///< N·s
    double applied; ///< N·s: the impulse that the velocities have had, while guesses are answered in the dual
    double speed;   ///< With the bias, at the present velocities.
    bool is_idle;   ///< Its speed is always zero, as that of friction out of a plane is.
} Axis;

/// A row's own axis, between `low` and `high`; or its disc of friction or ball of rolling, of radius `high`.
typedef struct Cone {
    int slots[2];
    int constraint, row;
    int first, count; ///< Its axes.
    int normal;       ///< The row's own axis.
    Vec3 tangents[2]; ///< The ways of friction's axes.
    double low, high;
    double coefficient; ///< The radius, for each unit of the row's own impulse.
    double mass;        ///< kg: no more than the effective mass along any axis; 0 if no body can move that way
    double give;        ///< Its inverse.
    double
        heft; ///< How many times the solver's `burden` it may have to move, and so how much stiffer it must be; or 1.
    double swerve; ///< 1/kg: for friction that slides, the sideways slip for each unit of sideways impulse; or 0
    bool held;     ///< It is supposed to be within its limits, and so at its target speed.
    bool was_held; ///< In the last guess.
    bool factored; ///< It is held in the factored matrix.
} Cone;

typedef struct Cones {
    ARRAY(Cone) cones;
    ARRAY(Axis) axes;
    ARRAY(int) order; ///< Of the constraints, and then scratch.
    ARRAY(int) dead;  ///< Rows along which no body can move. They have no cones, and take no impulse.
} Cones;

/// Takes in the Jacobians, unless it has. False if memory runs out.
bool cones_expand(Solver *solver);

/// Takes in the rest of the rows.
void cones_load(Solver *solver);

/// Turns a disc of friction, which has an impulse, so that its first axis lies along that.
void cone_face_impulse(Cones *cones, Cone *cone);

/// Hands the impulses back.
void cones_unload(Solver *solver);

/// Sets the bodies' velocities from the impulses, so that momentum is kept however a search ended.
void cones_apply(Solver *solver);

/// Sets `y`, by slot, to the velocities that the impulses give, and each axis's speed at those.
void cones_measure(const Solver *solver, Six *y);

void cones_free(Cones *cones);

static inline bool is_two_sided(const Cone *cone)
{
    return cone->count == 1 && isinf(cone->low) && isinf(cone->high);
}

/// What that change in the velocities adds to its speed.
static inline double axis_change(const Axis *axis, Six *change)
{
    return dot6(axis->g[0], change[axis->slots[0]]) + dot6(axis->g[1], change[axis->slots[1]]);
}

/// With the bias, at the velocities `y`.
static inline double axis_speed(const Axis *axis, Six *y)
{
    return axis->bias + axis_change(axis, y);
}

#define FOR_EACH_CONE(cone, of)                                                                                        \
    for (Cone *cone = (of)->cones.items, *cone##_end = cone + (of)->cones.count; cone < cone##_end; cone++)
