#include "dynamics/joint.h"

#include "dynamics/contact.h"
#include "dynamics/joint_force.h"

// The angle that a joint may swing in one step, or a spring ring. The error in phase is about its square over 24. It
// widens from fine to coarse as more than FINE_STEPS in each dt are needed.
#define FINE_ANGLE 0.03   // rad
#define COARSE_ANGLE 0.2  // rad
#define ROUGH_ANGLE 0.25  // rad in a step, in a heap of contacts
#define FLUTTER_ANGLE 1.5 // rad: a step is stable up to 2
#define MOST_IN_HEAP 64   // steps in each dt
#define MOST_PULLS 4      // joints of one body that are taken to pull alike
#define FASTEST_RING 100  // rad in dt: a stiffer spring is softened rather than followed
#define DAMPER_SHARE 0.25 // of the rate at which a damper stops its bodies, which counts as ringing
#define PRESSING 0.7      // a cosine
#define SHORTEST 0.1      // of its size: a winch stops there
#define LEAST_TURNING 0.1 // rad/s: a slower turn is not counted on to last
#define STRETCHING 2      // times the weight: the pull that stretches a joint by each slop but the first
#define MOST_STRETCH 40   // slops
#define FINE_STEPS 4
#define MOST_REMEMBERED 6 // steps in each dt
#define RATE_MEMORY 100.0 // s
#define PEAK_MEMORY 2     // of dt
#define PEAK_SHARE 0.8    // of the flutter's rate

const JointType *const joint_types[JOINT_KINDS] = {
    [JOINT_ROD] = &rod_type,       [JOINT_ROPE] = &rope_type,  [JOINT_SPRING] = &spring_type,
    [JOINT_HINGE] = &hinge_type,   [JOINT_WELD] = &weld_type,  [JOINT_BALL] = &ball_joint_type,
    [JOINT_SLIDER] = &slider_type, [JOINT_WHEEL] = &wheel_type};

void joint_sides(const Model *model, const Link *link, Side sides[2])
{
    for (int end = 0; end < 2; end++)
        sides[end] =
            (Side){0, link->bodies[end] == NONE ? (State){.rot = QUAT_IDENTITY} : body_state(model, link->bodies[end]),
                   model->clock.time, model->settings.planar};
}

double joint_angle(const Joint *joint, const Side sides[2])
{
    Vec3 from = rotate(sides[0].state.rot, joint->marks[0]), to = rotate(sides[1].state.rot, joint->marks[1]);
    return atan2(vdot(vcross(from, to), rotate(sides[0].state.rot, joint->axes[0])), vdot(from, to));
}

double joint_turned(const Joint *joint, const Side sides[2])
{
    double angle = joint_angle(joint, sides), expected = joint->turned + joint->turning * (sides->time - joint->noted);
    return angle + 2 * PI * round((expected - angle) / (2 * PI));
}

double joint_offset(const Joint *joint, const Side sides[2])
{
    return vdot(vsub(joint_anchor(joint, sides, 1), joint_anchor(joint, sides, 0)),
                rotate(sides[0].state.rot, joint->along));
}

int joint_stop_ahead(const Joint *joint, const Jacobian *drive, const ConstraintRow *rows, int count)
{
    for (int i = 0; i < count; i++) {
        const Jacobian *away = &rows[i].jacobian;
        double along = vdot(away->way, drive->way) + vdot(away->twist, drive->twist);
        bool is_reached = along != 0 && rows[i].error <= joint_slop(joint);
        if (rows[i].one_sided && (joint->traits.motor == 0 ? is_reached : joint->traits.motor * along < 0)) return i;
    }
    return NONE;
}

static double reeled_length(const Joint *joint, double time)
{
    double length = joint->traits.length;
    return joint->traits.reel == 0
               ? length
               : greater(length - joint->traits.reel * (time - joint->noted), lesser(length, SHORTEST * joint->size));
}

double joint_length(const Joint *joint, const Side sides[2])
{
    double length = reeled_length(joint, sides->time);
    if (!joint->slips) return length;
    double span = vdistance(joint_anchor(joint, sides, 0), joint_anchor(joint, sides, 1));
    return joint->kind == JOINT_ROPE ? greater(span, length) : span;
}

double joint_reeling(const Joint *joint, double time)
{
    return joint->traits.reel > 0 && reeled_length(joint, time) <= SHORTEST * joint->size ? 0 : joint->traits.reel;
}

void joint_note(Joint *joint, const Side sides[2])
{
    joint->traits.length = joint_length(joint, sides);
    joint->slips = false;
    if (joint->kind == JOINT_HINGE || joint->kind == JOINT_WHEEL) {
        double turning =
            vdot(vsub(sides[1].state.spin, sides[0].state.spin), rotate(sides[0].state.rot, joint->axes[0]));
        joint->turned = joint_turned(joint, sides);
        joint->turning = fabs(turning) < LEAST_TURNING ? 0 : turning;
    }
    if (sides->time > joint->noted) {
        joint->earlier_force = vlerp(joint->forces[0], joint->forces[1], 0.5);
        joint->earlier_time = (joint->noted + sides->time) / 2;
    }
    joint->noted = sides->time;
}

bool joint_is_grounded(const Model *model, const Link *link, const Side sides[2])
{
    if (link->joint.kind != JOINT_WHEEL || !sides[0].slot || !sides[1].slot) return false;
    int wheel = link->bodies[1];
    Vec3 way = vunit(joint_spring_force(&link->joint, sides));
    FOR_EACH_LINK (own, model, wheel) {
        const Contact *contact = &own->contact;
        if (own->kind != LINK_CONTACT || is_dynamic(model, link_other(own, wheel)) || contact->brushes) continue;
        for (int i = 0; i < contact->manifold.count; i++) {
            double cosine = vdot(contact->manifold.points[i].normal, way) * (own->bodies[0] == wheel ? 1 : -1);
            if (cosine > PRESSING && contact_holds(contact, i)) return true;
        }
    }
    return false;
}

double joint_ring_rate(const Model *model, const Link *link, const Side sides[2])
{
    double mobility = 0; // 1/kg
    for (int end = 0; end < 2; end++) {
        if (!sides[end].slot || (end == 1 && joint_is_grounded(model, link, sides))) continue;
        const Body *body = model_body(model, link->bodies[end]);
        mobility += (1 + square(vlength(link->joint.anchors[end])) / vleast(body->inertia.moments)) /
                    body->traits.projectile.mass;
    }
    return lesser(
        greater(sqrt(link->joint.traits.stiffness * mobility), DAMPER_SHARE * link->joint.traits.damping * mobility),
        FASTEST_RING / model->settings.dt);
}

/// For one end, in 1/m: how the pull along `way` resists its moving and turning aside, with its neighbour doing the
/// opposite. `way` is in the body's axes.
static double sideways_stiffness(const Joint *joint, int end, const Body *body, Vec3 way)
{
    Vec3 arm = unrotate(body->inertia.axes, joint->anchors[end]);
    way = unrotate(body->inertia.axes, way);
    double per_length = joint->traits.length > 0 ? 2 / joint->traits.length : 0, turning = 0;
    Vec3 along = vcross(arm, way);
    UNROLLED (int i = 0; i < 3; i++) {
        double aside = vdot(arm, arm) - square(vaxis(arm, i)) - square(vaxis(along, i));
        double lever = fabs(vdot(arm, way) - vaxis(arm, i) * vaxis(way, i));
        turning = greater((lever + per_length * aside) / vaxis(body->inertia.moments, i), turning);
    }
    return per_length + turning;
}

/// See Joint.
static double find_flutter(const Model *model, const Link *link, const Side sides[2])
{
    const Joint *joint = &link->joint;
    if (joint->kind == JOINT_SLIDER) return 0; // its bodies can't turn aside
    Vec3 line = VEC_ZERO;
    double most = 0;
    for (int end = 0; end < 2; end++) {
        const Body *body = sides[end].slot ? model_body(model, link->bodies[end]) : NULL;
        if (!body || body->joint_count < 2) continue;
        if (joint->traits.length > 0 && vzero(line))
            line = vunit(vsub(joint_anchor(joint, sides, 0), joint_anchor(joint, sides, 1)));
        Vec3 way = vzero(line) ? vunit(joint->anchors[end]) : unrotate(sides[end].state.rot, line);
        most = greater(lesser(body->joint_count, MOST_PULLS) * sideways_stiffness(joint, end, body, way) /
                           body->traits.projectile.mass,
                       most);
    }
    return most;
}

/// In newtons, in the last step.
static double pull_of(const Joint *joint, const Side sides[2])
{
    return vlength(vec(joint->loads[0], joint->loads[1], sides->planar ? 0 : joint->loads[2]));
}

/// The steps a second that it takes to keep a taut chain straight.
static double flutter_rate(const Model *model, Link *link, const Side sides[2])
{
    Joint *joint = &link->joint;
    double dt = model->settings.dt;
    if (joint->flutter == 0 || floor(model->clock.time / dt) != floor(joint->noted / dt)) // it changes slowly
        joint->flutter = find_flutter(model, link, sides);
    return sqrt(pull_of(joint, sides) * joint->flutter) / FLUTTER_ANGLE;
}

double joint_rough_limit(const Model *model, Link *link, const Side sides[2], double caution)
{
    double swing = joint_types[link->joint.kind]->swing_rate(model, link, sides);
    return 1 / greater(swing / ROUGH_ANGLE,
                       caution * lesser(flutter_rate(model, link, sides), MOST_IN_HEAP / model->settings.dt));
}

// Steps that change length with each swing would slowly drain it, so the step rate of the fastest part is kept up.
// So, briefly, is that of a peak in the pull: a weight that bounces on a chain is back before a long step could end.
double joint_step_limit(const Model *model, Link *link, const Side sides[2])
{
    Joint *joint = &link->joint;
    double dt = model->settings.dt, now = model->clock.time;
    double swing = joint_types[joint->kind]->swing_rate(model, link, sides), needed = swing / FINE_ANGLE;
    if (needed > FINE_STEPS / dt) needed = greater(sqrt(needed * FINE_STEPS / dt), swing / COARSE_ANGLE);
    double flutter = lesser(flutter_rate(model, link, sides), MOST_JOINT_STEPS / dt);
    needed = greater(needed, flutter);
    joint->peak_rate =
        greater(PEAK_SHARE * flutter, joint->peak_rate / (1 + (now - joint->step_rate_time) / (PEAK_MEMORY * dt)));
    double remembered = joint->step_rate / (1 + (now - joint->step_rate_time) / RATE_MEMORY);
    joint->step_rate = greater(remembered, lesser(needed, MOST_REMEMBERED / dt));
    joint->step_rate_time = now;
    return 1 / greater(greater(needed, joint->step_rate), joint->peak_rate);
}

double joint_slop(const Joint *joint)
{
    return 1e-5 * (joint->size + joint->traits.length);
}

bool joint_is_open(const Joint *joint, const Side sides[2])
{
    ConstraintRow rows[JOINT_ROWS];
    for (int i = 0, count = joint_rows(joint, sides, rows); i < count; i++)
        if ((rows[i].one_sided ? -rows[i].error : fabs(rows[i].error)) > OPEN_JOINT * joint_slop(joint)) return true;
    return false;
}

void joint_allow_stretch(Joint *joint, const Side sides[2], double weight)
{
    double slops = weight > 0 ? pull_of(joint, sides) / (STRETCHING * weight) - 1 : 0;
    joint->stretch = greater(joint_slop(joint) * lesser(slops, MOST_STRETCH), joint->stretch);
}

double joint_turn_rate(const Model *model, const Link *link, const Side sides[2], double centred_share)
{
    double rate = 0;
    for (int end = 0; end < 2; end++) {
        if (link->bodies[end] == NONE) continue;
        bool centred = vlength(link->joint.anchors[end]) <=
                       1e-9 * model_body(model, link->bodies[end])->collider.shape.bounding_radius;
        rate = greater(rate, vlength(sides[end].state.spin) * (centred ? centred_share : 1));
    }
    return rate;
}
