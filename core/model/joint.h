// What is kept about a joint.
#pragma once

#include "math/vec3.h"

#define JOINT_ROWS 7          // the most that any kind has, less its motor
#define UNLIMITED_TORQUE 1e12 // N·m: that of a motor which was given none

typedef enum JointKind {
    JOINT_ROD,
    JOINT_ROPE,
    JOINT_SPRING,
    JOINT_HINGE,
    JOINT_WELD,
    JOINT_BALL,
    JOINT_SLIDER,
    JOINT_WHEEL,
    JOINT_KINDS
} JointKind;

/// What a script may change once the joint exists. A slider has metres and newtons for angles and torques.
typedef struct JointTraits {
    double length;    ///< m
    double reel;      ///< m/s, taken in
    double pull;      ///< N: the most that a running winch gives; negative for all that is in reason
    double stiffness; ///< N/m
    double damping;   ///< N·s/m
    double min, max;  ///< degrees; infinite for no limit. A ball joint's cone is `max`.
    double motor;     ///< rad/s
    double torque;    ///< N·m: the most that the motor gives; 0 for no motor
    double strength;  ///< N; negative if nothing breaks it
} JointTraits;

/// What a joint has given its second body in one `dt`, beyond the force that it last had. See dynamics/joint_force.h.
typedef struct Blows {
    bool any;
    double until;    ///< s: the end of that `dt`
    Vec3 impulse;    ///< N·s
    Vec3 last;       ///< N: that force
    Vec3 steady;     ///< N: what is lost, for each second by which its last step is cut short
    double step_end; ///< s
} Blows;

typedef struct Joint {
    JointKind kind;
    bool stuck;  ///< It is a weld that a sticky body made. The second end is the one that stuck, and `along` points out
                 ///< to it.
    bool broken; ///< It gave way, and is about to be removed.
    double strain;      ///< Its load over its strength, when that was last measured; 0 if it can not break.
    int toll;           ///< How many joints of its island have broken in a spate,
    double toll_until;  ///< which ends at this time unless another does.
    bool slips;         ///< Its winch gave all that it can in this step, so its length is what its ends make it.
    double slips_until; ///< s: when its motor is due to reach its speed. See dynamics/slides.h.
    JointTraits traits;
    Vec3 anchors[2]; ///< These three are each in their own body's axes.
    Vec3 axes[2];
    Vec3 marks[2];                    ///< Square to the axis, and together at angle 0.
    Vec3 along, across;               ///< In the first body's axes: the way that it slides, and one square to that.
    double size;                      ///< m: turns its angles into lengths
    double noted;                     ///< s: the time of `traits.length` and the next two
    double turned, turning;           ///< rad, with whole turns counted; rad/s
    double step_rate, step_rate_time; ///< Steps a second that it has lately needed, and when that was noted.
    double peak_rate;                 ///< The same, for a hard pull that has just passed.
    double loads[JOINT_ROWS + 1], targets[JOINT_ROWS]; ///< N, with the motor's last; m.
    int rows[JOINT_ROWS + 1];                          ///< NONE if left out of the present pass.
    Vec3 forces[2];      ///< N: what its rows gave the second body in each half of the last step
    Vec3 earlier_force;  ///< N: their mean in the step before,
    double earlier_time; ///< s: and the middle of that step
    Blows blows;
    /// A taut chain rings like a string, and a step too long for its highest note shakes it apart. This is about the
    /// square of that note, in rad/s, for each newton of pull.
    double flutter;
    double stretch; ///< m: how much of each row's error is left alone. See joint_allow_stretch.
} Joint;
