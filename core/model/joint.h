// What is kept about a rod, rope, spring or hinge.
#pragma once

#include "math/vec3.h"

#define JOINT_ROWS 7 // the most that any kind has, less its motor

typedef enum JointKind { JOINT_ROD, JOINT_ROPE, JOINT_SPRING, JOINT_HINGE, JOINT_KINDS } JointKind;

/// What a script may change once the joint exists.
typedef struct JointTraits {
    double length;    ///< m
    double stiffness; ///< N/m
    double damping;   ///< N·s/m
    double min, max;  ///< degrees; infinite for no limit
    double motor;     ///< rad/s
    double torque;    ///< N·m: the most that the motor gives; 0 for no motor
} JointTraits;

typedef struct Joint {
    JointKind kind;
    JointTraits traits;
    Vec3 anchors[2]; ///< These three are each in their own body's axes.
    Vec3 axes[2];
    Vec3 marks[2];                    ///< Square to the axis, and together at angle 0.
    double size;                      ///< m: turns the hinge's angles into lengths
    double step_rate, step_rate_time; ///< Steps a second that it has lately needed, and when that was noted.
    double loads[JOINT_ROWS + 1], targets[JOINT_ROWS]; ///< N, with the motor's last; m.
    int rows[JOINT_ROWS + 1];                          ///< NONE if left out of the present pass.
    /// A taut chain rings like a string, and a step too long for its highest note shakes it apart. This is about the
    /// square of that note, in rad/s, for each newton of pull.
    double flutter;
} Joint;
