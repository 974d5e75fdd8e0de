// The answer to one guess of which cones are held, with the held axes' impulses as the unknowns.
//
// That is the dual of solving for the velocities, and gives the same answer. It is far less work where bodies have few
// held axes each, as on ropes or in a plane. It also lets sliding friction grow with the impulse that presses it, and
// swerve to follow the slip, which makes each guess a step of Newton's method (Alart and Curnier).
#pragma once

#include "solver/envelope.h"
#include "solver/solver.h"

/// A held axis.
typedef struct Unknown {
    Axis *axis;
    int earlier[2];    ///< For each end, the last end before it on the same body, as 2·unknown + end; or -1.
    double give;       ///< 1/kg: the speed that it is left with, for each unit by which its impulse changes
    bool slides;       ///< The next two axes are friction that slides.
    double drag[2];    ///< Their impulses, for each unit of this one's.
    double push[2][6]; ///< If it slides, what a unit of its impulse adds to each end's y.
} Unknown;

typedef struct Dual {
    ARRAY(Unknown) unknowns;
    ARRAY(int) ends; ///< For each body, the first unknown on it and the last end.
    ARRAY(double) changes;
    Envelope matrix;
    int factored; ///< Lines that are right for the unknowns. Set it to 0 when the Jacobians change.
} Dual;

/// One guess's problem, and what it took.
typedef struct DualStep {
    Cones *rows;
    double (*y)[6]; ///< The velocities that each axis's `applied` impulse gives.
    int bodies;
    double stiffness;  ///< kg: a held axis's impulse changes by this times the speed that it is left with
    bool drags;        ///< Sliding friction follows its row's impulse. Cleared if that makes the problem unstable.
    bool fresh;        ///< The axes' speeds are those at `y`.
    double affordable; ///< Multiplications, up to which a factoring may cost more than one for the velocities.
    double products;   ///< Multiplications, added to by each step.
    int factorings;
} DualStep;

/// Sets the velocities and speeds to the answer. False if solving for the velocities is likely to be less work, or
/// memory runs out.
bool dual_step(Dual *dual, DualStep *step);

void dual_free(Dual *dual);
