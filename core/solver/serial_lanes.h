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
    Row *given;
    Lanes tangents[2];
    double low, high;
    Group own, roll;
    double biases[AXES], impulses[AXES];
    double before[AXES], trend[AXES];  ///< The impulses before the last iteration, and the way that they are going.
    double couplings[CONSTRAINT_ROWS]; ///< With the engaged rows, in their order.
    Spatial g[AXES][2];                ///< For the ends that can move.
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

/// A constraint. Most rows never push, so each is left out until it has reason to, and is then engaged.
typedef struct Patch {
    const Constraint *constraint;
    int sides[2]; ///< Which of its ends those that move are.
    Scales scales[2];
    double least; ///< The square of the shortest g that is more than rounding.
    bool planar;
    int engaged, count; ///< The first of `order`, and all that some body can move along.
    Group slide;
    SerialRow *order[CONSTRAINT_ROWS];
    SerialRow rows[CONSTRAINT_ROWS];
} Patch;

#define FOR_EACH_ENGAGED(row, patch)                                                                                   \
    for (SerialRow *const *at = (patch)->order, *row; at < (patch)->order + (patch)->engaged && (row = *at); at++)

INLINE Group group_for(const Patch *patch, double give)
{
    return (Group){give > patch->least ? 1 / give : 0, give};
}

// These three are as in patch_lanes.h.

INLINE void couple_rows(const Patch *patch, int ends)
{
    SerialRow *const *rows = patch->order;
    for (int i = 0; i < patch->engaged; i++) {
        rows[i]->couplings[i] = 0;
        for (int j = 0; j < i; j++) {
            double term = -product(rows[i]->g[OWN], rows[j]->g[OWN], ends);
            rows[i]->couplings[j] = rows[j]->couplings[i] = term;
            rows[i]->couplings[i] += fabs(term), rows[j]->couplings[j] += fabs(term);
        }
    }
    for (int i = 0; i < patch->engaged; i++)
        rows[i]->own = group_for(patch, product(rows[i]->g[OWN], rows[i]->g[OWN], ends) + rows[i]->couplings[i]);
}

INLINE double friction_give(const Patch *patch, int ends)
{
    Spatial sums[2][2] = {0};
    double whole = 0, share = 1.0 / patch->engaged;
    FOR_EACH_ENGAGED (row, patch) {
        UNROLLED (int i = 0; i < 2; i++) {
            if (patch->engaged > 1) whole += product(row->g[SLIDE + i], row->g[SLIDE + i], ends);
            UNROLLED (int end = 0; end < ends; end++) {
                sums[i][end].linear += row->g[SLIDE + i][end].linear;
                sums[i][end].angular += row->g[SLIDE + i][end].angular;
            }
        }
    }
    double along = product(sums[0], sums[0], ends) * share, across = product(sums[1], sums[1], ends) * share,
           skew = 2 * product(sums[0], sums[1], ends) * share;
    double slide = (along + across + sqrt(square(along - across) + square(skew))) / 2;
    return patch->engaged == 1 ? slide : sqrt(square(slide) + square(whole - along - across));
}

INLINE double rolling_give(const SerialRow *row, int ends)
{
    double sums[3] = {0};
    UNROLLED (int i = 0; i < 3; i++)
        UNROLLED (int j = 0; j < 3; j++) sums[i] += fabs(product(row->g[ROLL + i], row->g[ROLL + j], ends));
    return greater(sums[0], greater(sums[1], sums[2]));
}

INLINE void set_axis(SerialRow *row, int axis, const Patch *patch, int count, Lanes way, Lanes twist)
{
    const Vec3 *arms = row->given->jacobian.arms;
    UNROLLED (int end = 0; end < count; end++) {
        Lanes lever = cross(lanes_of(arms[patch->sides[end]]), way) + twist;
        row->g[axis][end] =
            (Spatial){way * patch->scales[end].linear, blend(patch->scales[end].angular, vec_of(lever))};
    }
    if (!patch->constraint->mover) return;
    Jacobian jacobian = {vec_of(way), {arms[0], arms[1]}, vec_of(twist)};
    row->biases[axis] += jacobian_speed(&jacobian, !patch->sides[0], patch->constraint->mover);
}

INLINE void begin_axis(SerialRow *row, int axis, Ends *ends, double impulse)
{
    row->before[axis] = row->trend[axis] = 0;
    push(ends, row->g[axis], row->impulses[axis] = impulse);
}

/// Takes in the rest of the row at that place in the order, and applies its impulses.
INLINE void engage(Patch *patch, int place, Ends *ends)
{
    SerialRow *row = patch->order[place];
    patch->order[place] = patch->order[patch->engaged];
    patch->order[patch->engaged++] = row;
    const Row *given = row->given;
    begin_axis(row, OWN, ends, given->impulse);
    if (patch->constraint->friction > 0) {
        row->tangents[0] = lanes_of(friction_tangent(given->jacobian.way, patch->planar));
        row->tangents[1] = cross(lanes_of(given->jacobian.way), row->tangents[0]);
        UNROLLED (int i = 0; i < 2; i++) {
            row->biases[SLIDE + i] = vdot(vec_of(row->tangents[i]), given->drift);
            set_axis(row, SLIDE + i, patch, ends->count, row->tangents[i], all(0));
            begin_axis(row, SLIDE + i, ends, vdot(vec_of(row->tangents[i]), given->friction));
        }
    }
    if (!(patch->constraint->rolling > 0)) return;
    for (int i = 0; i < 3; i++) {
        row->biases[ROLL + i] = 0;
        set_axis(row, ROLL + i, patch, ends->count, all(0),
                 lanes_of(vec(i == 0, i == 1, i == 2)) * patch->constraint->radius);
    }
    row->roll = group_for(patch, rolling_give(row, ends->count));
    for (int i = 0; i < 3; i++) {
        bool acts = row->roll.mass > 0 && product(row->g[ROLL + i], row->g[ROLL + i], ends->count) > 0;
        begin_axis(row, ROLL + i, ends, acts ? vaxis(given->rolling, i) : 0);
    }
}

INLINE void weigh(Patch *patch, int ends)
{
    couple_rows(patch, ends);
    if (patch->constraint->friction > 0) patch->slide = group_for(patch, friction_give(patch, ends));
}

/// A row along which no body can move is dropped, and takes no impulse.
INLINE void take_row(Patch *patch, Row *given, Ends *ends)
{
    const Jacobian *own = &given->jacobian;
    SerialRow *row = &patch->rows[patch->count];
    row->given = given;
    row->biases[OWN] = given->offset;
    row->low = given->low, row->high = given->high;
    set_axis(row, OWN, patch, ends->count, lanes_of(own->way), lanes_of(own->twist));
    bool lives = product(row->g[OWN], row->g[OWN], ends->count) > patch->least &&
                 !(patch->planar && own->way.x == 0 && own->way.y == 0 && own->twist.z == 0);
    if (lives) patch->order[patch->count++] = row;
    if (lives && given->impulse != 0) {
        engage(patch, patch->count - 1, ends);
        return;
    }
    given->impulse = 0;
    given->friction = given->rolling = VEC_ZERO;
}

INLINE void take_constraint(const Solver *solver, Patch *patch, int count, Spatial *y)
{
    const Constraint *constraint = patch->constraint;
    const SolverBody *bodies = solver->bodies.items;
    Ends ends = fetch_ends(constraint, count, y);
    patch->sides[0] = count == 1 && !constraint->slots[0], patch->sides[1] = 1;
    UNROLLED (int end = 0; end < count; end++)
        patch->scales[end] = scales_of(solver, ends.slots[end], 2 * patch->sides[end] - 1);
    patch->least = LEAST_GIVE / greater(bodies[constraint->slots[0]].mass, bodies[constraint->slots[1]].mass);
    patch->planar = solver->planar;
    patch->engaged = patch->count = 0;
    for (int k = 0; k < constraint->count; k++) take_row(patch, &solver->rows.items[constraint->first + k], &ends);
    if (patch->engaged > 0) weigh(patch, count);
    put_ends(&ends, y);
}

INLINE double speed_along(const SerialRow *row, int axis, const Ends *ends)
{
    return row->biases[axis] + product(row->g[axis], ends->y, ends->count);
}

INLINE void engage_pressed(Patch *patch, Ends *ends)
{
    int before = patch->engaged;
    for (int place = before; place < patch->count; place++) {
        const SerialRow *row = patch->order[place];
        if (clamp(-speed_along(row, OWN, ends), row->low, row->high) != 0) engage(patch, place, ends);
    }
    if (patch->engaged > before) weigh(patch, ends->count);
}

INLINE void set_impulse(SerialRow *row, int axis, Group group, Ends *ends, double wanted, Change *change)
{
    double more = wanted - row->impulses[axis], speed = more * group.give;
    row->impulses[axis] = wanted;
    push(ends, row->g[axis], more);
    change->energy += more * speed;
    change->largest = greater(fabs(speed), change->largest);
}

INLINE void relax_own(const Patch *patch, int count, Ends *ends, Change *change)
{
    double speeds[CONSTRAINT_ROWS], first[CONSTRAINT_ROWS];
    for (int k = 0; k < count; k++) {
        const SerialRow *row = patch->order[k];
        speeds[k] = speed_along(row, OWN, ends);
        first[k] =
            clamp(row->impulses[OWN] - OVERSHOOT * row->own.mass * speeds[k], row->low, row->high) - row->impulses[OWN];
    }
    for (int k = 0; k < count; k++) {
        SerialRow *row = patch->order[k];
        for (int j = 0; j < count && count > 1; j++) speeds[k] -= row->couplings[j] * first[j];
        set_impulse(row, OWN, row->own, ends,
                    clamp(row->impulses[OWN] - row->own.mass * speeds[k], row->low, row->high), change);
    }
}

/// Relaxes axes whose joint impulse stays within a disc or a ball, by the speeds that they have at `seen`.
INLINE void relax_within(SerialRow *row, int first, int axes, Group group, double radius, const Ends *seen, Ends *ends,
                         Change *change)
{
    double wanted[3], squares = 0;
    UNROLLED (int i = 0; i < axes; i++)
        squares += square(wanted[i] = row->impulses[first + i] - group.mass * speed_along(row, first + i, seen));
    double scale = squares > square(radius) ? radius / sqrt(squares) : 1;
    UNROLLED (int i = 0; i < axes; i++) set_impulse(row, first + i, group, ends, wanted[i] * scale, change);
}

INLINE void relax_patch(Patch *patch, int count, Spatial *y, Change *change)
{
    const Constraint *constraint = patch->constraint;
    Ends ends = fetch_ends(constraint, count, y);
    engage_pressed(patch, &ends);
    switch (patch->engaged) { // the commonest counts have their loops unrolled
    case 1: relax_own(patch, 1, &ends, change); break;
    case 2: relax_own(patch, 2, &ends, change); break;
    case 4: relax_own(patch, 4, &ends, change); break;
    default: relax_own(patch, patch->engaged, &ends, change);
    }
    const Ends seen = ends;
    if (constraint->friction > 0)
        FOR_EACH_ENGAGED (row, patch)
            relax_within(row, SLIDE, 2, patch->slide, constraint->friction * row->impulses[OWN], &seen, &ends, change);
    if (constraint->rolling > 0)
        FOR_EACH_ENGAGED (row, patch)
            relax_within(row, ROLL, 3, row->roll, constraint->rolling * row->impulses[OWN], &ends, &ends, change);
    put_ends(&ends, y);
}

static inline bool is_on_wall(const Constraint *constraint)
{
    return !constraint->slots[0] || !constraint->slots[1];
}

LANES_TARGET static Change relax(Patch *patches, int count, Spatial *y, bool walls_only)
{
    Change change = {0};
    for (Patch *patch = patches; patch < patches + count; patch++) {
        if (is_on_wall(patch->constraint))
            relax_patch(patch, 1, y, &change);
        else if (!walls_only)
            relax_patch(patch, 2, y, &change);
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

INLINE void extrapolate_rows(const Patch *patch, double share)
{
    FOR_EACH_ENGAGED (row, patch) {
        extrapolate(row->impulses, row->before, row->trend, 1, share);
        if (patch->constraint->friction > 0)
            extrapolate(row->impulses + SLIDE, row->before + SLIDE, row->trend + SLIDE, 2, share);
        if (patch->constraint->rolling > 0)
            extrapolate(row->impulses + ROLL, row->before + ROLL, row->trend + ROLL, 3, share);
    }
}

INLINE void give_back(const Patch *patch)
{
    FOR_EACH_ENGAGED (row, patch) {
        const double *impulses = row->impulses;
        row->given->impulse = impulses[OWN];
        if (patch->constraint->friction > 0)
            row->given->friction = vec_of(row->tangents[0] * impulses[SLIDE] + row->tangents[1] * impulses[SLIDE + 1]);
        if (patch->constraint->rolling > 0)
            row->given->rolling = vec(impulses[ROLL], impulses[ROLL + 1], impulses[ROLL + 2]);
    }
}

LANES_TARGET void LANES_ENTRY(Solver *solver, int iterations, double tolerance, Outcome *outcome)
{
    Patch patches[SERIAL_CONSTRAINTS];
    Spatial y[SERIAL_BODIES], before[SERIAL_BODIES], trend[SERIAL_BODIES];
    SolverBody *bodies = solver->bodies.items;
    int count = solver->constraints.count;
    for (int s = 0; s < solver->bodies.count; s++) {
        const double *free = bodies[s].free;
        y[s] = (Spatial){lanes_of(vec(free[0], free[1], free[2])), lanes_of(vec(free[3], free[4], free[5]))};
    }
    for (int i = 0; i < count; i++) {
        if (is_on_wall(patches[i].constraint = &solver->constraints.items[i]))
            take_constraint(solver, &patches[i], 1, y);
        else
            take_constraint(solver, &patches[i], 2, y);
    }
    for (double energy = 0, done = 0;;) {
        Change change = relax(patches, count, y, false);
        outcome->residual = change.largest;
        outcome->iterations++;
        if (outcome->residual <= tolerance || ++done >= iterations) break;
        double share = trend_share(done, change.energy, energy);
        energy = change.energy;
        for (int i = 0; i < count; i++) extrapolate_rows(&patches[i], share);
        for (int s = 1; s < solver->bodies.count; s++)
            extrapolate((double *)&y[s], (double *)&before[s], (double *)&trend[s], 2 * LANES, share);
    }
    for (int i = 0; i < WALL_ITERATIONS && outcome->residual > tolerance; i++) relax(patches, count, y, true);
    for (int i = 0; i < count; i++) give_back(&patches[i]);
    for (int s = 1; s < solver->bodies.count; s++) store6(bodies[s].y, vec_of(y[s].linear), vec_of(y[s].angular));
}
