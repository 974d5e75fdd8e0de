// Rods, ropes, springs and hinges.
#pragma once

#include "world/world.h"

#define JOINT_ROWS 7

typedef enum JointKind { JOINT_ROD, JOINT_ROPE, JOINT_SPRING, JOINT_HINGE } JointKind;

/// What a script may change once the joint exists.
typedef struct JointTraits {
    double length;    ///< m
    double stiffness; ///< N/m
    double damping;   ///< N·s/m
    double min, max;  ///< degrees; infinite for no limit
    double motor;     ///< rad/s
    double torque;    ///< N·m: the most that the motor gives; 0 for no motor
} JointTraits;

typedef struct JointDef {
    JointKind kind;
    int bodies[2];   ///< NONE for a fixed point.
    Vec3 anchors[2]; ///< In the world.
    Vec3 axis;       ///< A hinge's, of unit length.
    JointTraits traits;
} JointDef;

typedef struct Joint {
    JointKind kind;
    JointTraits traits;
    Vec3 anchors[2]; ///< These three are each in their own body's axes.
    Vec3 axes[2];
    Vec3 marks[2];      ///< Square to the axis, and together at angle 0.
    double size;        ///< m: turns the hinge's angles into lengths
    double pace, paced; ///< Steps a second that it has lately needed, and when that was noted.
    double loads[JOINT_ROWS + 1], targets[JOINT_ROWS]; ///< N, with the motor's last; m.
    int rows[JOINT_ROWS + 1];                          ///< NONE if left out of the present pass.
} Joint;

/// One way in which a joint can be wrong.
typedef struct ConstraintRow {
    Jacobian jacobian;
    double error;   ///< m
    bool one_sided; ///< Only a negative error is wrong.
} ConstraintRow;

/// Returns the link's id, or NONE if memory runs out.
int joint_create(World *world, const JointDef *def);
void joint_remove(World *world, int id);
void joint_set_traits(World *world, int id, const JointTraits *traits);

/// The present state of each end.
void joint_sides(const World *world, const Link *link, Side sides[2]);

Vec3 joint_anchor(const Joint *joint, const Side sides[2], int end);

/// Radians that the second body has turned about the axis, relative to the first; from -π to π.
double joint_angle(const Joint *joint, const Side sides[2]);

/// Returns how many there are; a spring has none.
int joint_rows(const Joint *joint, const Side sides[2], ConstraintRow constraints[JOINT_ROWS]);

/// The row along which a hinge's motor drives, or a spring pulls.
Jacobian joint_drive(const Joint *joint, const Side sides[2]);

/// The longest step, in seconds, that follows the joint to the promised accuracy.
double joint_step_limit(const World *world, Link *link, const Side sides[2]);
