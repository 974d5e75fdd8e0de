// Rods, ropes and springs: joints that act along the line between their anchors.
#include "dynamics/joint.h"

static void place_line(UNUSED const Model *model, JointDef *def, const Vec3 places[2])
{
    for (int end = 0; end < 2; end++)
        if (isnan(def->anchors[end].x)) def->anchors[end] = places[end];
    if (isnan(def->traits.length)) def->traits.length = vdistance(def->anchors[0], def->anchors[1]);
}

static Jacobian along_line(const Joint *joint, const Side sides[2], double *stretch)
{
    Vec3 a = joint_anchor(joint, sides, 0), b = joint_anchor(joint, sides, 1);
    *stretch = vdistance(a, b) - joint->traits.length;
    return jacobian_along(&sides[0], a, &sides[1], b, vunit_or(vsub(b, a), vneg(VEC_UP)));
}

static int rod_rows(const Joint *joint, const Side sides[2], ConstraintRow rows[JOINT_ROWS])
{
    Jacobian *jacobian = &rows->jacobian;
    Vec3 arms[] = {rotate(sides[0].state.rot, joint->anchors[0]), rotate(sides[1].state.rot, joint->anchors[1])};
    Vec3 apart = vsub(vadd(sides[0].state.pos, arms[0]), vadd(sides[1].state.pos, arms[1]));
    double span = vlength(apart);
    jacobian->way = span > 0 ? vdiv(apart, span) : VEC_UP;
    jacobian->arms[0] = arms[0], jacobian->arms[1] = arms[1], jacobian->twist = VEC_ZERO;
    rows->error = joint_length(joint, sides) - span;
    rows->one_sided = false;
    return 1;
}

static int rope_rows(const Joint *joint, const Side sides[2], ConstraintRow rows[JOINT_ROWS])
{
    rod_rows(joint, sides, rows);
    rows[0].one_sided = true;
    return 1;
}

static double line_rate(const Model *model, const Link *link, const Side sides[2])
{
    const Joint *joint = &link->joint;
    Vec3 anchors[2], velocities[2];
    for (int end = 0; end < 2; end++) {
        const State *state = &sides[end].state;
        anchors[end] = joint_anchor(joint, sides, end);
        velocities[end] = state_velocity_at(state, anchors[end]);
    }
    double span = greater(joint->traits.length, vdistance(anchors[0], anchors[1])) + 0.01 * joint->size;
    return greater(joint_turn_rate(model, link, sides, 0), vdistance(velocities[0], velocities[1]) / span);
}

static double spring_rate(const Model *model, const Link *link, const Side sides[2])
{
    return greater(line_rate(model, link, sides), joint_ring_rate(model, link, sides));
}

/// Only a push straight along the rod moves nothing.
static double rod_freedom(const Joint *joint, const Side sides[2], Vec3 place, Vec3 way)
{
    Vec3 a = joint_anchor(joint, sides, 0), b = joint_anchor(joint, sides, 1);
    if (joint->traits.reel != 0 || vzero(vsub(a, b))) return 1;
    const Vec3 lines[] = {vsub(a, b), vsub(a, place), vsub(b, place)};
    double most = 0;
    for (int i = 0; i < COUNT_OF(lines); i++) most = greater(vlength(vcross(vunit(lines[i]), way)), most);
    return most;
}

const JointType rod_type = {true, place_line, rod_rows, .swing_rate = line_rate, rod_freedom, .swings = true};
const JointType rope_type = {true, place_line, rope_rows, .swing_rate = line_rate, .swings = true};
const JointType spring_type = {true, place_line, .spring = along_line, spring_rate};
