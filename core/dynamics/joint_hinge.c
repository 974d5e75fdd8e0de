// Hinges: the anchors stay together and the axes stay in line.
#include "dynamics/joint.h"

#define WHEEL_SHARE 0.125 // a wheel on its axle swings nothing, so its spin asks for fewer steps

/// With no place given, a hinge is at its fixed point, or else between its bodies' centres.
static void place_hinge(JointDef *def, const Vec3 places[2])
{
    if (isnan(def->anchors[0].x)) {
        if (isnan(places[0].x) || (def->bodies[1] == NONE && !isnan(places[1].x)))
            def->anchors[0] = places[1];
        else
            def->anchors[0] =
                def->bodies[0] != NONE && def->bodies[1] != NONE ? vlerp(places[0], places[1], 0.5) : places[0];
    }
    def->anchors[1] = def->anchors[0];
    def->axis = vunit(def->axis);
    def->traits.length = 0;
}

static Jacobian about(Vec3 axis, double size)
{
    return (Jacobian){.twist = vscale(axis, size)};
}

static int hinge_rows(const Joint *joint, const Side sides[2], ConstraintRow *constraints)
{
    Vec3 a = joint_anchor(joint, sides, 0), b = joint_anchor(joint, sides, 1);
    int count = 0;
    for (int k = 0; k < 3; k++)
        constraints[count++] = (ConstraintRow){jacobian_along(&sides[0], a, &sides[1], b, vec(k == 0, k == 1, k == 2)),
                                               vaxis(vsub(b, a), k), false};

    // The second axis stays square to two directions across the first: d(across·other)/dt = (other × across)·Δω.
    Vec3 axis = rotate(sides[0].state.rot, joint->axes[0]), other = rotate(sides[1].state.rot, joint->axes[1]);
    Vec3 mark = rotate(sides[0].state.rot, joint->marks[0]), across[] = {mark, vcross(axis, mark)};
    for (int k = 0; k < 2; k++)
        constraints[count++] =
            (ConstraintRow){about(vcross(other, across[k]), joint->size), joint->size * vdot(across[k], other), false};

    if (isinf(joint->traits.min) && isinf(joint->traits.max)) return count;
    double min = to_radians(greater(joint->traits.min, -180)), max = to_radians(lesser(joint->traits.max, 180));
    double middle = (min + max) / 2, angle = middle + remainder(joint_angle(joint, sides) - middle, 2 * PI);
    constraints[count++] = (ConstraintRow){about(axis, joint->size), joint->size * (angle - min), true};
    constraints[count++] = (ConstraintRow){about(axis, -joint->size), joint->size * (max - angle), true};
    return count;
}

static Jacobian about_axis(const Joint *joint, const Side sides[2])
{
    return about(rotate(sides[0].state.rot, joint->axes[0]), joint->size);
}

static double hinge_rate(const Model *model, const Link *link, const Side sides[2])
{
    return joint_turn_rate(model, link, sides, WHEEL_SHARE);
}

const JointType hinge_type = {false, place_hinge, hinge_rows, about_axis, hinge_rate};
