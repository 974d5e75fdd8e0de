#include "dynamics/midway.h"

#include "dynamics/rows.h"

// With this second-order term, the mean of a body's first and last velocities is the chord of a steady turn. 2 would
// make each exact instead, and the body would fall behind by a twelfth of the cube of the angle in every step.
#define CHORD (5.0 / 3)
#define ACROSS 0.3 // the least sine of the angle between an edge and the axis of a roller that it crosses

void midway_begin(Midway *midway, const Island *island, int64_t k)
{
    const Contact *contact = &island_link(island, k)->contact;
    const State *a = &island_end(island, k, 0)->start, *b = &island_end(island, k, 1)->start;
    double half = island_seconds(island) / 2;
    midway->contact = contact;
    midway->states[0] = a, midway->states[1] = b;
    midway->turns[0] = vscale(a->spin, half), midway->turns[1] = vscale(b->spin, half);
    midway->shift = vscale(vsub(b->vel, a->vel), half);
    UNROLLED (int end = 0; end < 2; end++)
        midway->rolls[end] =
            contact->is_round[end] || (contact->has_rim && contact->smaller == end && contact->radii[end] == 0);
    midway->rider = (contact->radii[0] > 0) == (contact->radii[1] > 0) ? contact->smaller : contact->radii[1] > 0;
}

/// A face turns its own normal, and an edge across a roller keeps it square to both. Between other edges, only as much
/// is known as the two turn together.
static Vec3 normal_turn(const Midway *midway, int i)
{
    const Contact *contact = midway->contact;
    const ManifoldPoint *gap = &contact->manifold.points[i];
    const Vec3 *turns = midway->turns;
    if (gap->nearest != NEAR_LINES) return turns[gap->nearest == NEAR_FACE_OF_B];
    if (gap->has_lines && (contact->radii[0] > 0) != (contact->radii[1] > 0)) {
        int roller = midway->rider;
        Vec3 edge = contact->manifold.lines[i][!roller],
             rolling = vcross(gap->normal, contact->manifold.lines[i][roller]);
        double sine = vdot(edge, rolling);
        if (fabs(sine) > ACROSS)
            return vmadd(turns[!roller], edge, vdot(vsub(turns[roller], turns[!roller]), rolling) / sine);
    }
    if (contact->is_round[0] && contact->is_round[1])
        return vdiv(vcross(gap->normal, midway->shift), contact->radii[0] + contact->radii[1]);
    return turns[contact->is_round[0] ||
                 (!contact->is_round[1] && vdot(turns[1], turns[1]) < vdot(turns[0], turns[0]))];
}

static bool is_slight(Vec3 change, double squared_size)
{
    return vdot(change, change) <= square(STEADY_TURN / 2) * squared_size;
}

Vec3 midway_move(const Midway *midway, int i, Jacobian *jacobian)
{
    const State *const *states = midway->states;
    const double *radii = midway->contact->radii;
    Vec3 turn = normal_turn(midway, i), tilt = vcross(turn, jacobian->way), moves[2];
    Vec3 *arms = jacobian->arms;
    int rider = midway->rider;
    for (int n = 0, end = rider; n < 2; n++, end = !end) {
        double radius = end ? -radii[1] : radii[0];
        if (n > 0 && radius == 0) // the point slides over this end
            moves[end] = vmadd(moves[rider], midway->shift, rider ? 1 : -1);
        else if (midway->rolls[end])
            moves[end] = vcross(turn, arms[end]);
        else
            moves[end] = vmadd(vcross(midway->turns[end], vmadd(arms[end], jacobian->way, -radius)), tilt, radius);
    }
    if (!is_slight(turn, 1) || !is_slight(moves[rider], vdot(arms[rider], arms[rider]))) return VEC_ZERO;
    Vec3 vel = vsub(vadd(states[1]->vel, vcross(states[1]->spin, arms[1])),
                    vadd(states[0]->vel, vcross(states[0]->spin, arms[0])));
    jacobian->way = vscale(vadd(jacobian->way, tilt), 1 - vdot(tilt, tilt) / 2);
    UNROLLED (int end = 0; end < 2; end++) arms[end] = vadd(arms[end], moves[end]);
    Vec3 change = vsub(vcross(states[1]->spin, moves[1]), vcross(states[0]->spin, moves[0]));
    return vadd(change, vcross(turn, vsub(vscale(change, CHORD), vel)));
}
