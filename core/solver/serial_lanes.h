// The solver of serial.h. It is included once for each kind of processor, with LANES_ENTRY as its name.
#include "math/triples.h"
#include "solver/gauss_seidel.h"
#include "solver/serial.h"

/// A body's y, or one end's g. The last lanes of a g are zero.
typedef struct Spatial {
    Lanes linear, angular;
} Spatial;

/// A row has its own axis, then two of friction and three of rolling. Each of those groups is limited together.
enum { OWN, SLIDE, ROLL = 3, AXES = 6 };

typedef struct Group {
    double mass; ///< kg: no more than the effective mass along any of its axes; 0 if no body can move that way
    double give; ///< Its inverse.
} Group;

typedef struct SerialRow {
    Lanes tangents[2];
    double low, high;
    Group own, slide, roll; ///< Only a patch's first row has `slide`, for them all.
    double couplings[CONSTRAINT_ROWS];
    double biases[AXES], impulses[AXES];
    double before[AXES], trend[AXES]; ///< The impulses before the last iteration, and the way that they are going.
    Spatial g[AXES][2];               ///< For the ends that can move.
} SerialRow;

/// What one iteration changed.
typedef struct Change {
    double largest; ///< m/s
    double energy;  ///< A measure of it all.
} Change;

/// The ends of a constraint that can move, while it is worked on.
typedef struct Ends {
    int count;
    int slots[2];
    Spatial y[2];
} Ends;

/// An assignment would be made in halves, and a whole vector would then have to wait for both.
INLINE void copy(Spatial *to, const Spatial *from)
{
    to->linear = from->linear;
    to->angular = from->angular;
}

INLINE Ends fetch_ends(const Constraint *constraint, int count, const Spatial *y)
{
    Ends ends = {count, {constraint->slots[count == 1 && !constraint->slots[0]], constraint->slots[1]}};
    UNROLLED (int end = 0; end < count; end++) copy(&ends.y[end], &y[ends.slots[end]]);
    return ends;
}

INLINE void put_ends(const Ends *ends, Spatial *y)
{
    UNROLLED (int end = 0; end < ends->count; end++) copy(&y[ends->slots[end]], &ends->y[end]);
}

INLINE double product(const Spatial *g, const Spatial *y, int count)
{
    Lanes sum = g[0].linear * y[0].linear + g[0].angular * y[0].angular;
    if (count == 2) sum += g[1].linear * y[1].linear + g[1].angular * y[1].angular;
    Two half = (Two){sum[0], sum[1]} + (Two){sum[2], sum[3]};
    return half[0] + half[1];
}

INLINE void push(Ends *ends, const Spatial *g, double impulse)
{
    UNROLLED (int end = 0; end < ends->count; end++) {
        ends->y[end].linear += g[end].linear * impulse;
        ends->y[end].angular += g[end].angular * impulse;
    }
}

/// What turns a push and a lever into one end's g.
typedef struct Scales {
    Lanes linear, angular[3];
} Scales;

INLINE Scales scales_of(const Solver *solver, int slot, double sign)
{
    const SolverBody *body = &solver->bodies.items[slot];
    Scales scales = {(solver->planar ? (Lanes){1, 1} : (Lanes){1, 1, 1}) * (sign * body->linear)};
    find_rows(&body->angular, scales.angular);
    UNROLLED (int i = 0; i < 3; i++) scales.angular[i] *= (Lanes){1, 1, 1} * sign;
    return scales;
}

/// `least` is the square of the shortest g that is more than rounding.
INLINE Group group_for(double give, double least)
{
    return (Group){give > least ? 1 / give : 0, give};
}

// These three are as in patch_lanes.h.

INLINE void couple_rows(SerialRow *rows, int count, int ends, double least)
{
    for (int i = 0; i < count; i++) {
        double others = 0;
        for (int j = 0; j < i; j++) {
            double term = rows[i].couplings[j] = rows[j].couplings[i] = -product(rows[i].g[OWN], rows[j].g[OWN], ends);
            others += fabs(term), rows[j].couplings[j] += fabs(term);
        }
        rows[i].couplings[i] = others;
    }
    for (int i = 0; i < count; i++) rows[i].own = group_for(rows[i].own.give + rows[i].couplings[i], least);
}

INLINE double friction_give(const SerialRow *rows, int count, int ends)
{
    Spatial sums[2][2];
    double whole = 0;
    UNROLLED (int i = 0; i < 2; i++) {
        UNROLLED (int end = 0; end < ends; end++) sums[i][end].linear = sums[i][end].angular = all(0);
        for (const SerialRow *row = rows; row < rows + count; row++) {
            whole += product(row->g[SLIDE + i], row->g[SLIDE + i], ends);
            UNROLLED (int end = 0; end < ends; end++) {
                sums[i][end].linear += row->g[SLIDE + i][end].linear;
                sums[i][end].angular += row->g[SLIDE + i][end].angular;
            }
        }
    }
    double along = product(sums[0], sums[0], ends) / count, across = product(sums[1], sums[1], ends) / count,
           skew = 2 * product(sums[0], sums[1], ends) / count;
    double slide = (along + across + sqrt(square(along - across) + square(skew))) / 2;
    return count == 1 ? slide : sqrt(square(slide) + square(whole - along - across));
}

INLINE double rolling_give(const SerialRow *row, int ends)
{
    double sums[3] = {0};
    UNROLLED (int i = 0; i < 3; i++)
        UNROLLED (int j = 0; j < 3; j++) sums[i] += fabs(product(row->g[ROLL + i], row->g[ROLL + j], ends));
    return greater(sums[0], greater(sums[1], sums[2]));
}

/// How a constraint's rows are taken in.
typedef struct Intake {
    const Constraint *constraint;
    int sides[2]; ///< Which of its ends those that move are.
    Scales scales[2];
    double least; ///< See group_for.
    bool planar;
} Intake;

INLINE void set_axis(SerialRow *row, int axis, const Intake *intake, int count, const Jacobian *own, Lanes way,
                     Lanes twist)
{
    UNROLLED (int end = 0; end < count; end++) {
        Lanes lever = cross(lanes_of(own->arms[intake->sides[end]]), way) + twist;
        row->g[axis][end] =
            (Spatial){way * intake->scales[end].linear, blend(intake->scales[end].angular, vec_of(lever))};
    }
    if (!intake->constraint->mover) return;
    Jacobian jacobian = {vec_of(way), {own->arms[0], own->arms[1]}, vec_of(twist)};
    row->biases[axis] += jacobian_speed(&jacobian, !intake->sides[0], intake->constraint->mover);
}

/// Takes in a row, and applies its impulses. One along which no body can move takes none.
INLINE void take_row(SerialRow *row, const Row *given, const Intake *intake, Ends *ends)
{
    const Jacobian *own = &given->jacobian;
    Lanes way = lanes_of(own->way), twist = lanes_of(own->twist);
    row->biases[OWN] = given->offset;
    set_axis(row, OWN, intake, ends->count, own, way, twist);
    row->own.give = product(row->g[OWN], row->g[OWN], ends->count);
    bool lives =
        row->own.give > intake->least && !(intake->planar && own->way.x == 0 && own->way.y == 0 && own->twist.z == 0);
    row->low = lives ? given->low : 0;
    row->high = lives ? given->high : 0;
    push(ends, row->g[OWN], row->impulses[OWN] = lives ? given->impulse : 0);
    if (intake->constraint->friction > 0) {
        row->tangents[0] = lanes_of(friction_tangent(own->way, intake->planar));
        row->tangents[1] = cross(way, row->tangents[0]);
        UNROLLED (int i = 0; i < 2; i++) {
            row->biases[SLIDE + i] = vdot(vec_of(row->tangents[i]), given->drift);
            set_axis(row, SLIDE + i, intake, ends->count, own, row->tangents[i], twist);
            double guess = vdot(vec_of(row->tangents[i]), given->friction);
            push(ends, row->g[SLIDE + i], row->impulses[SLIDE + i] = lives ? guess : 0);
        }
    }
    if (intake->constraint->rolling > 0) {
        for (int i = 0; i < 3; i++) {
            row->biases[ROLL + i] = 0;
            set_axis(row, ROLL + i, intake, ends->count, own, all(0),
                     lanes_of(vec(i == 0, i == 1, i == 2)) * intake->constraint->radius);
        }
        row->roll = group_for(rolling_give(row, ends->count), intake->least);
        for (int i = 0; i < 3; i++) {
            bool acts = lives && row->roll.mass > 0 && product(row->g[ROLL + i], row->g[ROLL + i], ends->count) > 0;
            push(ends, row->g[ROLL + i], row->impulses[ROLL + i] = acts ? vaxis(given->rolling, i) : 0);
        }
    }
}

INLINE void take_constraint(const Solver *solver, const Constraint *constraint, int count, SerialRow *rows, Spatial *y)
{
    Ends ends = fetch_ends(constraint, count, y);
    const SolverBody *bodies = solver->bodies.items;
    Intake intake = {constraint, {count == 1 && !constraint->slots[0], 1}};
    UNROLLED (int end = 0; end < count; end++)
        intake.scales[end] = scales_of(solver, ends.slots[end], 2 * intake.sides[end] - 1);
    intake.least = LEAST_GIVE / greater(bodies[constraint->slots[0]].mass, bodies[constraint->slots[1]].mass);
    intake.planar = solver->planar;
    for (int k = 0; k < constraint->count; k++)
        take_row(&rows[k], &solver->rows.items[constraint->first + k], &intake, &ends);
    couple_rows(rows, constraint->count, count, intake.least);
    if (constraint->friction > 0 && constraint->count > 0)
        rows->slide = group_for(friction_give(rows, constraint->count, count), intake.least);
    put_ends(&ends, y);
}

INLINE void set_impulse(SerialRow *row, int axis, Group group, Ends *ends, double wanted, Change *change)
{
    double more = wanted - row->impulses[axis], speed = more * group.give;
    row->impulses[axis] = wanted;
    push(ends, row->g[axis], more);
    change->energy += more * speed;
    change->largest = greater(fabs(speed), change->largest);
}

/// What would stop it, were there no limit.
INLINE double correction(const SerialRow *row, int axis, Group group, const Ends *ends)
{
    return group.mass * row->biases[axis] + group.mass * product(row->g[axis], ends->y, ends->count);
}

INLINE void relax_own(SerialRow *rows, int count, Ends *ends, Change *change)
{
    double plain[CONSTRAINT_ROWS], first[CONSTRAINT_ROWS];
    for (int k = 0; k < count; k++) {
        double impulse = rows[k].impulses[OWN], less = correction(&rows[k], OWN, rows[k].own, ends);
        plain[k] = impulse - less;
        first[k] = clamp(impulse - OVERSHOOT * less, rows[k].low, rows[k].high) - impulse;
    }
    for (int k = 0; k < count; k++) {
        SerialRow *row = &rows[k];
        double taken = 0;
        for (int j = 0; j < count; j++) taken += row->couplings[j] * first[j];
        set_impulse(row, OWN, row->own, ends, clamp(plain[k] + taken * row->own.mass, row->low, row->high), change);
    }
}

/// Finds the impulses that would stop some axes, within a disc or a ball. False if they are to stay zero.
INLINE bool stop_within(const SerialRow *row, int first, int axes, Group group, double radius, const Ends *ends,
                        double *wanted)
{
    double squares = 0;
    UNROLLED (int i = 0; i < axes; i++) squares += square(row->impulses[first + i]);
    if (squares + radius == 0) return false;
    squares = 0;
    UNROLLED (int i = 0; i < axes; i++)
        squares += square(wanted[i] = row->impulses[first + i] - correction(row, first + i, group, ends));
    double scale = squares > square(radius) ? radius / sqrt(squares) : 1;
    UNROLLED (int i = 0; i < axes; i++) wanted[i] *= scale;
    return true;
}

INLINE void relax_constraint(const Constraint *constraint, int count, SerialRow *rows, Spatial *y, Change *change)
{
    Ends ends = fetch_ends(constraint, count, y);
    relax_own(rows, constraint->count, &ends, change);
    const Ends before = ends;
    double wanted[3];
    for (SerialRow *row = rows; constraint->friction > 0 && row < rows + constraint->count; row++)
        if (stop_within(row, SLIDE, 2, rows->slide, constraint->friction * row->impulses[OWN], &before, wanted))
            UNROLLED (int i = 0; i < 2; i++) set_impulse(row, SLIDE + i, rows->slide, &ends, wanted[i], change);
    for (SerialRow *row = rows; constraint->rolling > 0 && row < rows + constraint->count; row++)
        if (stop_within(row, ROLL, 3, row->roll, constraint->rolling * row->impulses[OWN], &ends, wanted))
            UNROLLED (int i = 0; i < 3; i++) set_impulse(row, ROLL + i, row->roll, &ends, wanted[i], change);
    put_ends(&ends, y);
}

#define FOR_EACH_CONSTRAINT(constraint, own, solver, rows)                                                             \
    for (const Constraint *constraint = (solver)->constraints.items; constraint; constraint = NULL)                    \
        for (SerialRow *own = (rows); constraint < (solver)->constraints.items + (solver)->constraints.count;          \
             own += constraint++->count)

static inline bool is_on_wall(const Constraint *constraint)
{
    return !constraint->slots[0] || !constraint->slots[1];
}

LANES_TARGET static Change relax(const Solver *solver, SerialRow *rows, Spatial *y, bool walls_only)
{
    Change change = {0};
    FOR_EACH_CONSTRAINT (constraint, own, solver, rows) {
        if (is_on_wall(constraint))
            relax_constraint(constraint, 1, own, y, &change);
        else if (!walls_only)
            relax_constraint(constraint, 2, own, y, &change);
    }
    return change;
}

/// Adds a share of the trend to each of `count` unknowns. A negative share starts afresh.
INLINE void extrapolate(double *restrict unknowns, double *restrict before, double *restrict trend, int count,
                        double share)
{
    if (share < 0) {
        UNROLLED (int i = 0; i < count; i++) trend[i] = 0, before[i] = unknowns[i];
        return;
    }
    UNROLLED (int i = 0; i < count; i++) {
        double more = trend[i] * share;
        trend[i] = more + (unknowns[i] - before[i]);
        before[i] = unknowns[i] += more;
    }
}

INLINE void extrapolate_rows(const Constraint *constraint, SerialRow *rows, double share)
{
    for (SerialRow *row = rows; row < rows + constraint->count; row++) {
        extrapolate(row->impulses, row->before, row->trend, 1, share);
        if (constraint->friction > 0)
            extrapolate(row->impulses + SLIDE, row->before + SLIDE, row->trend + SLIDE, 2, share);
        if (constraint->rolling > 0) extrapolate(row->impulses + ROLL, row->before + ROLL, row->trend + ROLL, 3, share);
    }
}

INLINE void give_back(const Constraint *constraint, const SerialRow *row, Row *given)
{
    const double *impulses = row->impulses;
    given->impulse = impulses[OWN];
    if (constraint->friction > 0)
        given->friction = vec_of(row->tangents[0] * impulses[SLIDE] + row->tangents[1] * impulses[SLIDE + 1]);
    if (constraint->rolling > 0) given->rolling = vec(impulses[ROLL], impulses[ROLL + 1], impulses[ROLL + 2]);
}

LANES_TARGET void LANES_ENTRY(Solver *solver, int iterations, double tolerance, Outcome *outcome)
{
    SerialRow rows[SERIAL_CONSTRAINTS * CONSTRAINT_ROWS];
    Spatial y[SERIAL_BODIES], before[SERIAL_BODIES], trend[SERIAL_BODIES];
    SolverBody *bodies = solver->bodies.items;
    for (int s = 0; s < solver->bodies.count; s++) {
        const double *free = bodies[s].free;
        y[s] = (Spatial){lanes_of(vec(free[0], free[1], free[2])), lanes_of(vec(free[3], free[4], free[5]))};
    }
    FOR_EACH_CONSTRAINT (constraint, own, solver, rows) {
        if (is_on_wall(constraint))
            take_constraint(solver, constraint, 1, own, y);
        else
            take_constraint(solver, constraint, 2, own, y);
    }
    for (double energy = 0, done = 0;;) {
        Change change = relax(solver, rows, y, false);
        outcome->residual = change.largest;
        outcome->iterations++;
        if (outcome->residual <= tolerance || ++done >= iterations) break;
        double share = trend_share(done, change.energy, energy);
        energy = change.energy;
        FOR_EACH_CONSTRAINT (constraint, own, solver, rows) extrapolate_rows(constraint, own, share);
        for (int s = 1; s < solver->bodies.count; s++)
            extrapolate((double *)&y[s], (double *)&before[s], (double *)&trend[s], 2 * LANES, share);
    }
    for (int i = 0; i < WALL_ITERATIONS && outcome->residual > tolerance; i++) relax(solver, rows, y, true);
    FOR_EACH_CONSTRAINT (constraint, own, solver, rows)
        for (int k = 0; k < constraint->count; k++)
            give_back(constraint, &own[k], &solver->rows.items[constraint->first + k]);
    for (int s = 1; s < solver->bodies.count; s++) store6(bodies[s].y, vec_of(y[s].linear), vec_of(y[s].angular));
}
