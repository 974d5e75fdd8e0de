// Hinges, ball joints and welds: joints whose anchors stay together.
#include "dynamics/joint_rows.h"

#define WHEEL_SHARE 0.125 // a wheel on its axle swings nothing, so its spin asks for fewer steps

/// With no place given, a pivot is at its fixed point, or else between its bodies' centres.
static void place_pivot(UNUSED const Model *model, JointDef *def, const Vec3 places[2])
{
    if (isnan(def->anchors[0].x)) {
        if (isnan(places[0].x) || (def->bodies[1] == NONE && !isnan(places[1].x)))
            def->anchors[0] = places[1];
        else
            def->anchors[0] =
                def->bodies[0] != NONE && def->bodies[1] != NONE ? vlerp(places[0], places[1], 0.5) : places[0];
    }
    def->anchors[1] = def->anchors[0];
    def->traits.length = 0;
}

/// A limit within half a turn holds at every turn, and if it is the only one the other is at half a turn.
ConstraintRow *stop_rows(ConstraintRow *row, const Joint *joint, const Side sides[2])
{
    double min = to_radians(joint->traits.min), max = to_radians(joint->traits.max), angle;
    if (isinf(min) && isinf(max)) return row;
    if ((isinf(min) || fabs(min) <= PI) && (isinf(max) || fabs(max) <= PI))
        min = greater(min, -PI), max = lesser(max, PI);
    if (min >= -PI && max <= PI && max - min < 2 * PI) {
        angle = joint_angle(joint, sides);
        double beyond = angle - (min + max) / 2;
        if (fabs(beyond) > PI) angle -= copysign(2 * PI, beyond);
    } else {
        angle = joint_turned(joint, sides);
    }
    Vec3 axis = joint_axis(joint, sides, 0);
    if (isfinite(min)) row = twist_row(row, joint, axis, angle - min, true);
    return isfinite(max) ? twist_row(row, joint, vneg(axis), max - angle, true) : row;
}

static int hinge_rows(const Joint *joint, const Side sides[2], ConstraintRow *rows)
{
    return (int)(stop_rows(axle_rows(pin_rows(rows, joint, sides), joint, sides), joint, sides) - rows);
}

Jacobian about_axis(const Joint *joint, const Side sides[2])
{
    return (Jacobian){.twist = vscale(joint_axis(joint, sides, 0), joint->size)};
}

/// The moment of a unit push, about the pivot, for each metre from that.
static Vec3 leverage(const Joint *joint, const Side sides[2], Vec3 place, Vec3 way)
{
    Vec3 arm = vsub(place, joint_anchor(joint, sides, 1));
    return vdiv(vcross(arm, way), greater(vlength(arm), joint->size));
}

double axle_freedom(const Joint *joint, const Side sides[2], Vec3 place, Vec3 way)
{
    return fabs(vdot(leverage(joint, sides, place, way), joint_axis(joint, sides, 0)));
}

static double ball_joint_freedom(const Joint *joint, const Side sides[2], Vec3 place, Vec3 way)
{
    Vec3 moment = leverage(joint, sides, place, way);
    return sides->planar ? fabs(moment.z) : vlength(moment);
}

double axle_rate(const Model *model, const Link *link, const Side sides[2])
{
    return joint_turn_rate(model, link, sides, WHEEL_SHARE);
}

/// With no axis given, the cone is about the line from the pivot to the centre of the second body, or else the first.
static void place_ball_joint(const Model *model, JointDef *def, const Vec3 places[2])
{
    place_pivot(model, def, places);
    for (int end = 1; end >= 0 && isnan(def->axis.x); end--) {
        Vec3 way = def->bodies[end] == NONE ? VEC_ZERO : vsub(places[end], def->anchors[0]);
        if (!vzero(way)) def->axis = way;
    }
    if (isnan(def->axis.x)) def->axis = VEC_UP;
}

static int ball_joint_rows(const Joint *joint, const Side sides[2], ConstraintRow *rows)
{
    ConstraintRow *row = pin_rows(rows, joint, sides);
    if (isinf(joint->traits.max)) return (int)(row - rows);
    Vec3 own = joint_axis(joint, sides, 0), other = joint_axis(joint, sides, 1), back = vcross(other, own);
    double angle = atan2(vlength(back), vdot(own, other));
    return (
        int)(twist_row(row, joint, vunit_or(back, vperpendicular(own)), to_radians(joint->traits.max) - angle, true) -
             rows);
}

/// Any place would do, and the rows are best conditioned at the centre of the lighter body.
static void place_weld(const Model *model, JointDef *def, const Vec3 places[2])
{
    double masses[2];
    for (int end = 0; end < 2; end++)
        masses[end] = is_dynamic(model, def->bodies[end]) ? model_body(model, def->bodies[end])->traits.projectile.mass
                                                          : INFINITY;
    int lighter = def->bodies[1] != NONE && masses[1] <= masses[0];
    def->anchors[0] = def->anchors[1] = isnan(def->anchors[0].x) ? places[lighter] : def->anchors[0];
    def->traits.length = 0;
}

ConstraintRow *lock_rows(ConstraintRow *row, const Joint *joint, const Side sides[2])
{
    Vec3 across = vcross(joint_axis(joint, sides, 0), rotate(sides[0].state.rot, joint->marks[0])),
         other = rotate(sides[1].state.rot, joint->marks[1]);
    return twist_row(axle_rows(row, joint, sides), joint, vcross(other, across), vdot(across, other), false);
}

static int weld_rows(const Joint *joint, const Side sides[2], ConstraintRow *rows)
{
    return (int)(lock_rows(pin_rows(rows, joint, sides), joint, sides) - rows);
}

const JointType hinge_type = {false,        place_pivot,   hinge_rows, about_axis, .swing_rate = axle_rate,
                              axle_freedom, .swings = true};
const JointType ball_joint_type = {
    false, place_ball_joint, ball_joint_rows, .swing_rate = axle_rate, ball_joint_freedom, .swings = true};
const JointType weld_type = {false, place_weld, weld_rows, .swing_rate = axle_rate};
