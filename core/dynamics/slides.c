#include "dynamics/slides.h"

#include "dynamics/rows.h"

#define LEAST_SLIP 1e-4 // m/s
#define STEADY 0.05     // of the change of slip in a step: the most that it is uneven, or aside
#define SLIVER 1e-3     // of dt

/// In m/s, for tie `k` at that moment of the step.
typedef Vec3 (*Slip)(const Island *island, int k, Moment moment);

/// At the point that bears the most.
static Vec3 sliding_slip(const Island *island, int k, Moment moment)
{
    const Contact *contact = &island_link(island, k)->contact;
    int most = 0;
    for (int i = 1; i < contact->manifold.count; i++)
        if (contact->points[i].load > contact->points[most].load) most = i;
    const ManifoldPoint *gap = &contact->manifold.points[most];
    Vec3 slip = contact->is_belt ? slip_from_belts(island, k, gap->normal) : VEC_ZERO;
    for (int end = 0; end < 2; end++) {
        StepState *step = island_end(island, k, end);
        const State *state = step_state_at(step, moment);
        slip = vmadd(slip, vadd(state->vel, vcross(state->spin, vsub(gap->point, step->end.pos))), end ? 1 : -1);
    }
    return vreject(slip, gap->normal);
}

static Vec3 rolling_slip(const Island *island, int k, Moment moment)
{
    return vscale(vsub(step_state_at(island_end(island, k, 1), moment)->spin,
                       step_state_at(island_end(island, k, 0), moment)->spin),
                  island_link(island, k)->contact.size);
}

static Vec3 motor_slip(const Island *island, int k, Moment moment)
{
    const Joint *joint = &island_link(island, k)->joint;
    Side sides[2];
    island_sides(island, k, moment, sides);
    Jacobian drive = joint_drive(joint, sides);
    return vec(joint_speed(&drive, sides) - joint->traits.motor * joint_lever(joint), 0, 0);
}

/// From the end of the step. Infinite unless the slip has been slowing steadily.
static inline double time_to_stop(const Island *island, int k, Slip slip)
{
    Vec3 last = slip(island, k, AT_END);
    double speed = vlength(last);
    if (speed < LEAST_SLIP) return INFINITY;
    Vec3 first = slip(island, k, AT_START), lost = vsub(first, last), way = vdiv(last, speed);
    double slowing = vdot(lost, way);
    bool is_steady = vlength(vreject(lost, way)) < STEADY * slowing &&
                     vdistance(slip(island, k, AT_HALF), vlerp(first, last, 0.5)) < STEADY * slowing;
    return is_steady ? island_seconds(island) * speed / slowing : INFINITY;
}

void slides_foresee(const Island *island)
{
    for (int k = 0; k < island->ties.count; k++) {
        Link *link = island_link(island, k);
        if (link->kind == LINK_JOINT) {
            if (link->joint.traits.torque > 0)
                link->joint.slips_until = island->end + time_to_stop(island, k, motor_slip);
        } else if (!vzero(link->contact.impulse)) {
            double sliding = link->contact.friction > 0 ? time_to_stop(island, k, sliding_slip) : INFINITY,
                   rolling = link->contact.rolls ? time_to_stop(island, k, rolling_slip) : INFINITY;
            link->contact.slides_for = (float)lesser(sliding, rolling);
        }
    }
}

double step_end_at_stop(const Island *island, double end)
{
    double now = island->model->clock.time, sliver = SLIVER * island->model->settings.dt;
    for (int k = 0; k < island->ties.count; k++) {
        const Link *link = island_link(island, k);
        double stop =
            link->kind == LINK_JOINT ? link->joint.slips_until : link->contact.stepped_until + link->contact.slides_for;
        if (stop > now + sliver && stop < end - sliver) end = stop;
    }
    return end;
}
