// Sliders and wheels: joints whose second anchor runs along a line through the first.
#include "dynamics/joint_rows.h"

// With no stiffness or damping given, a wheel's suspension is that of a road car with two of them.
#define RIDE_RATE (2 * PI * 1.5) // rad/s
#define RIDE_DAMPING 0.5         // of what is critical

/// With no place given, the line runs through the centre of the second body, or else the first.
static void place_track(UNUSED const Model *model, JointDef *def, const Vec3 places[2])
{
    def->anchors[0] = def->anchors[1] = isnan(def->anchors[0].x) ? places[def->bodies[1] != NONE] : def->anchors[0];
    def->traits.length = 0;
}

/// Along a direction that is fixed in the first body, whose material is taken where the second anchor is.
static Jacobian track_row(const Joint *joint, const Side sides[2], Vec3 own, double *offset)
{
    Vec3 way = rotate(sides[0].state.rot, own), at = joint_anchor(joint, sides, 1);
    *offset = vdot(vsub(at, joint_anchor(joint, sides, 0)), way);
    return jacobian_along(&sides[0], at, &sides[1], at, way);
}

static ConstraintRow *track_rows(ConstraintRow *row, const Joint *joint, const Side sides[2])
{
    const Vec3 ways[] = {joint->across, vcross(joint->along, joint->across)};
    for (int k = 0; k < 2; k++) {
        row->jacobian = track_row(joint, sides, ways[k], &row->error);
        row->one_sided = false;
        row += !is_square_to_plane(sides, row->jacobian.way);
    }
    return row;
}

static Jacobian along_track(const Joint *joint, const Side sides[2], double *offset)
{
    return track_row(joint, sides, joint->along, offset);
}

static int slider_rows(const Joint *joint, const Side sides[2], ConstraintRow *rows)
{
    ConstraintRow *row = lock_rows(track_rows(rows, joint, sides), joint, sides);
    for (int side = 0; side < 2; side++) {
        double limit = side ? -joint->traits.max : joint->traits.min, offset;
        if (isinf(limit)) continue;
        Jacobian away = track_row(joint, sides, side ? vneg(joint->along) : joint->along, &offset);
        *row++ = (ConstraintRow){away, offset - limit, true};
    }
    return (int)(row - rows);
}

static Jacobian slider_drive(const Joint *joint, const Side sides[2])
{
    double unused;
    return along_track(joint, sides, &unused);
}

static double slider_rate(const Model *model, const Link *link, const Side sides[2])
{
    return joint_turn_rate(model, link, sides, 1);
}

static double track_freedom(const Joint *joint, const Side sides[2], UNUSED Vec3 place, Vec3 way)
{
    return fabs(vdot(rotate(sides[0].state.rot, joint->along), way));
}

static void place_wheel(const Model *model, JointDef *def, const Vec3 places[2])
{
    place_track(model, def, places);
    double mass = 0;
    for (int end = 0; end < 2; end++)
        if (is_dynamic(model, def->bodies[end]))
            mass = greater(mass, model_body(model, def->bodies[end])->traits.projectile.mass / 2);
    if (isnan(def->traits.stiffness)) def->traits.stiffness = mass * square(RIDE_RATE);
    if (isnan(def->traits.damping)) def->traits.damping = 2 * RIDE_DAMPING * sqrt(def->traits.stiffness * mass);
}

static int wheel_rows(const Joint *joint, const Side sides[2], ConstraintRow *rows)
{
    return (int)(stop_rows(axle_rows(track_rows(rows, joint, sides), joint, sides), joint, sides) - rows);
}

static double wheel_rate(const Model *model, const Link *link, const Side sides[2])
{
    return greater(axle_rate(model, link, sides), joint_ring_rate(model, link, sides));
}

static double wheel_freedom(const Joint *joint, const Side sides[2], Vec3 place, Vec3 way)
{
    return greater(track_freedom(joint, sides, place, way), axle_freedom(joint, sides, place, way));
}

const JointType slider_type = {false, place_track, slider_rows, slider_drive, .swing_rate = slider_rate, track_freedom};
const JointType wheel_type = {false, place_wheel, wheel_rows, about_axis, along_track, wheel_rate, wheel_freedom};
