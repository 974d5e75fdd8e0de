// Finds the impulses that satisfy a set of constraints on velocity.
//
// Each body's velocity and spin are kept scaled by the square root of its mass and inertia, as y. Then its kinetic
// energy is |y|²/2, a row's speed is g·y, and an impulse λ on that row adds g·λ to y: one vector g serves both ways.
#pragma once

#include "math/array.h"
#include "math/inertia.h"
#include "math/state.h"
#include "math/width.h"
#include "solver/cones.h"

typedef struct SolverBody {
    double y[6];
    double free[6]; ///< y before any impulse
    double mass;    ///< kg
    double linear;  ///< 1/√mass
    double height;  ///< m, along the solver's `up`
    Mat3 angular;   ///< Each column is an axis about which it may turn, over the root of its inertia.
} SolverBody;

/// A speed: that of b's material at `arms[1]` from its centre, less a's at `arms[0]`, along `way`; plus their
/// difference in spin along `twist`, which is scaled by a length so as to give m/s too.
typedef struct Jacobian {
    Vec3 way, arms[2], twist;
} Jacobian;

/// The solver drives speed + offset to zero, with an impulse between `low` and `high`.
typedef struct Row {
    Jacobian jacobian;
    double offset;          ///< m/s
    double low, high;       ///< N·s
    double impulse;         ///< N·s. This and the next two are a first guess going in, and the answer coming out.
    Vec3 friction, rolling; ///< N·s across `way`; and against relative spin, over the constraint's radius
    Vec3 drift;             ///< m/s: the offset for friction
} Row;

#define CONSTRAINT_ROWS 8 // the most in one constraint
#define SUPPORTING 0.1    // the cosine with `up` above which a contact is a support
#define LEAST_GIVE 1e-10  // over the heavier mass: a g whose square is less than this is only rounding

/// The rows between two bodies. Slot 0 stands for any body that impulses can't move.
typedef struct Constraint {
    int slots[2];
    int first, count;         ///< Its rows. There may be none.
    double friction, rolling; ///< The most of each, for each unit of a row's own impulse.
    double radius;            ///< m, for rolling
    float most_bounce;        ///< For points.h.
    bool is_joint;
    const State *mover; ///< The end in slot 0, if that is moving.
} Constraint;

/// How hard to try.
typedef struct Effort {
    double tolerance;  ///< m/s
    int iterations;    ///< Of Gauss-Seidel.
    double direct;     ///< The work allowed for Newton's method, in Gauss-Seidel iterations' worth; 0 for none.
    double fill;       ///< That method is used only if factoring takes no more block products than this for each body.
    bool reorders;     ///< It may look for an order of the bodies that gives less fill.
    bool guesses_only; ///< It gives up where guessing which rows are held does not settle.
    bool retries;    ///< Longer spells of Gauss-Seidel, and guesses from those, come before the interior-point method.
    double useless;  ///< m/s: only above this does Newton's method have a turn
    double bearable; ///< m/s: a residual that is not worth the interior-point method
    double easing;   ///< The share of any self-stress that Newton's method lets go.
    int admm;        ///< Iterations of admm.h, where Newton's method has no work allowed or gives up.
    double passable; ///< m/s: while it leaves more, it goes on for up to ten times as long
    bool has_skeleton; ///< Joints are solved by skeleton.h, if no direct method takes the whole.
    bool may_stand;    ///< The first guess is poor, so footing.h is tried before all else.
    bool cascades;     ///< The bodies may be standing on each other, so cascade.h is tried before Newton's method.
    bool direct_first; ///< Gauss-Seidel is expected to fail, so it is only the fallback.
    bool impartial;    ///< Many answers may fit, and the one found must not depend on the order of the rows.
} Effort;

/// How a solve went.
typedef struct Outcome {
    double residual; ///< m/s: about the largest error left in a speed
    int iterations, factorings;
    double direct;      ///< The work that Newton's method took, as in Effort.
    bool direct_solved; ///< That method met the tolerance.
    bool took_admm;
} Outcome;

typedef struct Packed Packed;
typedef struct Newton Newton;
typedef struct Cascade Cascade;
typedef struct Subproblem Subproblem;

struct Solver {
    ARRAY(SolverBody) bodies;
    ARRAY(Constraint) constraints;
    ARRAY(Row) rows;
    Vec3 up;       ///< Against the bodies' weight: a unit vector, or zero.
    double burden; ///< kg: if some bodies are a base for the rest, the mass of those; else 0
    bool planar;
    bool glides; ///< The bodies move as one over what bears them. See settle_on_walls.
    bool failed; ///< Memory ran out.
    int threads;
    Width width; ///< The widest lanes that it may use. Neither this nor `threads` changes a bit.

    // Each method prepares the Jacobians once, for all the solves until the next solver_begin.
    Cones cones;
    Packed *packed;
    Newton *newton;
    Cascade *cascade;
    Subproblem *skeleton, *locale;
    bool is_packed, is_expanded, is_analysed;
};

#define FOR_EACH_CONSTRAINT(constraint, solver)                                                                        \
    for (const Constraint *constraint = (solver)->constraints.items,                                                   \
                          *constraint##_end = constraint + (solver)->constraints.count;                                \
         constraint < constraint##_end; constraint++)

/// Makes room for bodies in slots 1 to `bodies`, and for the constraints. The caller fills those in, and the rows.
bool solver_begin(Solver *solver, int bodies, int constraints);
void solver_free(Solver *solver);

void solver_set_body(Solver *solver, int slot, const Inertia *inertia, double mass, const State *state);

/// The velocity and spin in a slot, written into `state`.
static inline void solver_get_body(const Solver *solver, int slot, State *state)
{
    const SolverBody *body = &solver->bodies.items[slot];
    state->vel = vscale(vec(body->y[0], body->y[1], body->y[2]), body->linear);
    state->spin = mat_apply(&body->angular, vec(body->y[3], body->y[4], body->y[5]));
}

/// The velocity and spin of one end of a constraint, whether or not impulses can move it.
static inline State solver_get_end(const Solver *solver, const Constraint *constraint, int end)
{
    if (!constraint->slots[end] && constraint->mover) return *constraint->mover;
    State state = {0};
    solver_get_body(solver, constraint->slots[end], &state);
    return state;
}

static inline bool constraint_is_unloaded(const Solver *solver, const Constraint *constraint)
{
    for (int k = constraint->first; k < constraint->first + constraint->count; k++)
        if (solver->rows.items[k].impulse != 0) return false;
    return true;
}

/// Sets each body's y to what the rows' impulses give it.
void solver_apply_impulses(const Solver *solver);

/// In kg: the most that a row may have to move, unless it is one of a base's own.
double solver_mass(const Solver *solver);

/// True if any row has an impulse.
bool solver_has_guess(const Solver *solver);

/// Starts from the rows' impulses. Between solves anything may be changed but the Jacobians, masses and counts.
/// Even if the tolerance is not met, bodies are left moving into each other rather than into what is immovable.
Outcome solver_solve(Solver *solver, Effort effort);

/// The kinetic energy, in joules, that the impulses added, not counting what immovable bodies supplied.
double solver_work(const Solver *solver);

/// The vector g for one end of a Jacobian.
static inline void solver_gradient(const Solver *solver, int slot, const Jacobian *jacobian, int end, double g[6])
{
    const SolverBody *body = &solver->bodies.items[slot];
    double sign = end ? 1 : -1;
    Vec3 lever = vscale(vadd(vcross(jacobian->arms[end], jacobian->way), jacobian->twist), sign);
    Vec3 push = vscale(jacobian->way, sign * body->linear);
    Vec3 turn = solver->planar ? vec(0, 0, body->angular.z.z * lever.z) : mat_unapply(&body->angular, lever);
    g[0] = push.x, g[1] = push.y, g[2] = solver->planar ? 0 : push.z;
    g[3] = turn.x, g[4] = turn.y, g[5] = turn.z;
}

/// The first of friction's two axes across `way`. In a plane it lies in that plane.
static inline Vec3 friction_tangent(Vec3 way, bool planar)
{
    return planar && way.z == 0 ? vec(-way.y, way.x, 0) : vperpendicular(way);
}

/// A row's Jacobian times all its impulses. `torque` is that against rolling.
static inline Jacobian jacobian_times(const Jacobian *own, double impulse, Vec3 friction, Vec3 torque)
{
    return (Jacobian){
        vmadd(friction, own->way, impulse), {own->arms[0], own->arms[1]}, vmadd(torque, own->twist, impulse)};
}

/// What a row has, or a change in that.
typedef struct Impulses {
    double own;
    Vec3 friction, rolling;
} Impulses;

static inline Impulses impulses_of(const Row *row)
{
    return (Impulses){row->impulse, row->friction, row->rolling};
}

/// Adds that share of some impulses on a row to the y of one end.
static inline void solver_add_impulses(const Solver *solver, const Constraint *constraint, const Row *row,
                                       Impulses impulses, int end, double share, double y[6])
{
    if (!constraint->slots[end]) return;
    Jacobian whole =
        jacobian_times(&row->jacobian, impulses.own, impulses.friction, vscale(impulses.rolling, constraint->radius));
    double g[6];
    solver_gradient(solver, constraint->slots[end], &whole, end, g);
    add6(y, g, share);
}

/// The cosine between a constraint's first row and `up`.
static inline double lift_of(const Solver *solver, const Constraint *constraint)
{
    return constraint->count > 0 ? vdot(solver->rows.items[constraint->first].jacobian.way, solver->up) : 0;
}

/// What one end adds to the speed.
static inline double jacobian_speed(const Jacobian *jacobian, int end, const State *state)
{
    double speed = vdot(jacobian->way, vadd(state->vel, vcross(state->spin, jacobian->arms[end]))) +
                   vdot(jacobian->twist, state->spin);
    return end ? speed : -speed;
}
