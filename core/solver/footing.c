#include "solver/footing.h"

#define MOST_FEET 32
#define MOST_SHARINGS 4
#define COST 3 // iterations of Gauss-Seidel

/// A row, as the body sees it.
typedef struct Foot {
    Row *row;
    double sign; ///< 1 if the body is the row's second end, else -1.
    double friction;
    Vec3 arm;
    Vec3 vel;      ///< m/s: what holding still means for the body's material there
    double weight; ///< Its part in the sharing.
    double load;   ///< N·s
    Vec3 grip;     ///< N·s on the body
} Foot;

typedef struct Footing {
    int count;
    bool planar;
    Foot feet[MOST_FEET];
    // Of the feet, taken as point masses of their weights.
    double weight;
    Vec3 centre;
    Mat3 inertia;
} Footing;

/// A vector at each place, as a rigid body's velocities are; or an impulse and its moment.
typedef struct Field {
    Vec3 at_centre, turn;
} Field;

static Vec3 flattened(const Footing *footing, Vec3 v)
{
    return footing->planar ? vec(v.x, v.y, 0) : v;
}

/// False unless every row is a plain point of contact.
static bool list_feet(Footing *footing, const Solver *solver)
{
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        const State *mover = constraint->mover;
        int end = constraint->slots[1] == 1;
        double sign = end ? 1 : -1;
        for (int k = 0; k < constraint->count; k++) {
            Row *row = &solver->rows.items[constraint->first + k];
            const Jacobian *own = &row->jacobian;
            if (footing->count == MOST_FEET || row->low != 0 || !vzero(own->twist) ||
                (solver->planar && own->way.z != 0))
                return false;
            Vec3 vel = vscale(vmadd(vreject(row->drift, own->way), own->way, row->offset), -sign);
            if (mover) vel = vadd(vel, vadd(mover->vel, vcross(mover->spin, own->arms[!end])));
            footing->feet[footing->count++] =
                (Foot){row, sign, constraint->friction, flattened(footing, own->arms[end]), flattened(footing, vel), 1};
        }
    }
    return footing->count >= (solver->planar ? 2 : 3);
}

static void weigh(Footing *footing)
{
    footing->weight = 0;
    footing->centre = VEC_ZERO;
    for (const Foot *foot = footing->feet; foot < footing->feet + footing->count; foot++) {
        footing->weight += foot->weight;
        footing->centre = vmadd(footing->centre, foot->arm, foot->weight);
    }
    footing->centre = vdiv(footing->centre, footing->weight);
    Mat3 *inertia = &footing->inertia;
    *inertia = (Mat3){0};
    for (const Foot *foot = footing->feet; foot < footing->feet + footing->count; foot++)
        mat_add_outer(inertia, vsub(foot->arm, footing->centre), -foot->weight);
    double spread = -(inertia->x.x + inertia->y.y + inertia->z.z);
    inertia->x.x += spread, inertia->y.y += spread, inertia->z.z += spread;
}

static Vec3 field_at(const Footing *footing, const Field *field, Vec3 arm)
{
    return vadd(field->at_centre, vcross(field->turn, vsub(arm, footing->centre)));
}

/// The field whose weighted values at the feet have that sum, and that moment about the body's centre. False if the
/// feet are too nearly in one place, or one line, to give it.
static bool find_field(const Footing *footing, Vec3 sum, Vec3 moment, Field *field)
{
    field->at_centre = vdiv(sum, footing->weight);
    moment = vsub(moment, vcross(footing->centre, sum));
    if (!footing->planar) return mat_solve(&footing->inertia, moment, &field->turn);
    field->turn = vec(0, 0, moment.z / footing->inertia.z.z);
    return vfinite(field->turn);
}

/// The motion, at the body's centre, that gives every foot its velocity. False if there is none.
static bool find_motion(const Footing *footing, double tolerance, Field *motion)
{
    Vec3 sum = VEC_ZERO, moment = VEC_ZERO;
    for (const Foot *foot = footing->feet; foot < footing->feet + footing->count; foot++)
        sum = vadd(sum, foot->vel), moment = vadd(moment, vcross(foot->arm, foot->vel));
    Field field;
    if (!find_field(footing, sum, moment, &field)) return false;
    for (const Foot *foot = footing->feet; foot < footing->feet + footing->count; foot++)
        if (!(vmost(vabs(vsub(field_at(footing, &field, foot->arm), foot->vel))) <= tolerance)) return false;
    *motion = (Field){field_at(footing, &field, VEC_ZERO), field.turn};
    return true;
}

/// The impulse, and its moment, that would give the body that motion.
static Field find_totals(const SolverBody *body, const Field *motion)
{
    const double *free = body->free;
    const Vec3 axes[] = {body->angular.x, body->angular.y, body->angular.z};
    Field totals = {vscale(vmadd(motion->at_centre, vec(free[0], free[1], free[2]), -body->linear), body->mass)};
    for (int i = 0; i < 3; i++) {
        double give = vdot(axes[i], axes[i]);
        if (give > 0)
            totals.turn = vmadd(totals.turn, axes[i], (vdot(axes[i], motion->turn) / give - free[3 + i]) / give);
    }
    return totals;
}

/// Gives each foot its part of the field, or as much as it can bear. Returns what they give the body.
static Field share_out(Footing *footing, const Field *field)
{
    Field given = {0};
    for (Foot *foot = footing->feet; foot < footing->feet + footing->count; foot++) {
        Vec3 normal = vscale(foot->row->jacobian.way, foot->sign);
        Vec3 impulse = vscale(field_at(footing, field, foot->arm), foot->weight);
        foot->load = clamp(vdot(impulse, normal), 0, foot->row->high);
        foot->grip = vreject(impulse, normal);
        double most = foot->friction * foot->load, squared = vdot(foot->grip, foot->grip);
        if (squared > square(most)) foot->grip = vscale(foot->grip, most / sqrt(squared));
        impulse = vmadd(foot->grip, normal, foot->load);
        given = (Field){vadd(given.at_centre, impulse), vadd(given.turn, vcross(foot->arm, impulse))};
    }
    return given;
}

/// Sets the body's y for those totals, and returns the largest error at a foot, in m/s.
static double try_totals(const Footing *footing, SolverBody *body, const Field *totals)
{
    double *y = body->y;
    store6(y, vscale(totals->at_centre, body->linear), mat_unapply(&body->angular, totals->turn));
    add6(y, body->free, 1);
    Vec3 vel = vscale(vec(y[0], y[1], y[2]), body->linear), spin = mat_apply(&body->angular, vec(y[3], y[4], y[5]));
    double error = 0;
    for (const Foot *foot = footing->feet; foot < footing->feet + footing->count; foot++)
        error = greater(vmost(vabs(vsub(vadd(vel, vcross(spin, foot->arm)), foot->vel))), error);
    return vfinite(vel) && vfinite(spin) ? error : INFINITY;
}

static void hand_back(const Footing *footing)
{
    for (const Foot *foot = footing->feet; foot < footing->feet + footing->count; foot++) {
        foot->row->impulse = foot->load;
        foot->row->friction = vscale(foot->grip, foot->sign);
        foot->row->rolling = VEC_ZERO;
    }
}

// The first sharing is even. Each later one goes by the last loads, so friction is asked only of feet that can give it.
bool footing_solve(Solver *solver, double tolerance, Outcome *outcome)
{
    Footing footing;
    footing.count = 0, footing.planar = solver->planar;
    if (solver->bodies.count != 2 || !list_feet(&footing, solver)) return false;
    weigh(&footing);
    Field motion;
    if (!find_motion(&footing, tolerance, &motion)) return false;
    SolverBody *body = &solver->bodies.items[1];
    Field totals = find_totals(body, &motion);
    double last = INFINITY;
    Field field;
    for (int sharings = 0; sharings < MOST_SHARINGS && find_field(&footing, totals.at_centre, totals.turn, &field);
         sharings++) {
        Field given = share_out(&footing, &field);
        double error = try_totals(&footing, body, &given);
        if (error <= tolerance) {
            hand_back(&footing);
            *outcome = (Outcome){error, outcome->iterations, .direct = COST, .direct_solved = true};
            return true;
        }
        if (!(error < 0.9 * last)) break;
        last = error;
        for (Foot *foot = footing.feet; foot < footing.feet + footing.count; foot++) foot->weight = foot->load;
        weigh(&footing);
    }
    return false;
}
