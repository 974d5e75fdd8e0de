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

static inline void set_row(ConstraintRow *row, Vec3 way, const Vec3 arms[2], Vec3 twist, double error, bool one_sided)
{
    row->jacobian.way = way, row->jacobian.arms[0] = arms[0], row->jacobian.arms[1] = arms[1],
    row->jacobian.twist = twist;
    row->error = error;
    row->one_sided = one_sided;
}

/// True if the world itself keeps the axes in line and the anchors level, so that no row need.
static bool is_square_to_plane(const Side sides[2], Vec3 axis)
{
    return sides->planar && square(axis.x) + square(axis.y) < 1e-20;
}

static int hinge_rows(const Joint *joint, const Side sides[2], ConstraintRow *rows)
{
    const Vec3 arms[] = {rotate(sides[0].state.rot, joint->anchors[0]), rotate(sides[1].state.rot, joint->anchors[1])},
               none[2] = {{0}};
    Vec3 apart = vsub(vadd(sides[1].state.pos, arms[1]), vadd(sides[0].state.pos, arms[0]));
    Vec3 axis = rotate(sides[0].state.rot, joint->axes[0]);
    int count = 0;
    set_row(&rows[count++], vec(1, 0, 0), arms, VEC_ZERO, apart.x, false);
    set_row(&rows[count++], vec(0, 1, 0), arms, VEC_ZERO, apart.y, false);
    if (!is_square_to_plane(sides, axis)) {
        set_row(&rows[count++], vec(0, 0, 1), arms, VEC_ZERO, apart.z, false);
        // The second axis stays square to two directions across the first: d(across·other)/dt = (other × across)·Δω.
        Vec3 other = rotate(sides[1].state.rot, joint->axes[1]);
        Vec3 mark = rotate(sides[0].state.rot, joint->marks[0]), across[] = {mark, vcross(axis, mark)};
        UNROLLED (int k = 0; k < 2; k++)
            set_row(&rows[count++], VEC_ZERO, none, vscale(vcross(other, across[k]), joint->size),
                    joint->size * vdot(across[k], other), false);
    }

    if (isinf(joint->traits.min) && isinf(joint->traits.max)) return count;
    double min = to_radians(greater(joint->traits.min, -180)), max = to_radians(lesser(joint->traits.max, 180));
    double angle = joint_angle(joint, sides), beyond = angle - (min + max) / 2;
    if (fabs(beyond) > PI) angle -= copysign(2 * PI, beyond);
    set_row(&rows[count++], VEC_ZERO, none, vscale(axis, joint->size), joint->size * (angle - min), true);
    set_row(&rows[count++], VEC_ZERO, none, vscale(axis, -joint->size), joint->size * (max - angle), true);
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
