#include "solver/serial.h"

#include "solver/gauss_seidel.h"

#include <string.h>

typedef double Velocities[SERIAL_BODIES][6];

/// What one iteration changed.
typedef struct Change {
    double largest; ///< m/s
    double energy;  ///< A measure of it all.
} Change;

/// The velocities of a constraint's ends, while it is worked on. An immovable end comes last, and is left out.
typedef struct Ends {
    Two y[2][3];
    int sides[2]; ///< Which of an axis's g goes with each.
} Ends;

#define INLINE static inline __attribute__((always_inline))

INLINE double speed_of(const Axis *axis, const Ends *ends, int count)
{
    Two sum = {axis->bias, 0};
    UNROLLED (int end = 0; end < count; end++) {
        const Two *g = (const Two *)axis->g[ends->sides[end]];
        sum += g[0] * ends->y[end][0] + g[1] * ends->y[end][1] + g[2] * ends->y[end][2];
    }
    return sum[0] + sum[1];
}

INLINE void set_impulse(const Cone *cone, Axis *axis, Ends *ends, int count, double wanted, Change *change)
{
    double more = wanted - axis->impulse, speed = more * cone->give;
    axis->impulse = wanted;
    UNROLLED (int end = 0; end < count; end++)
        UNROLLED (int k = 0; k < 3; k++) ends->y[end][k] += ((const Two *)axis->g[ends->sides[end]])[k] * more;
    change->energy += more * speed;
    change->largest = greater(fabs(speed), change->largest);
}

INLINE void relax_within(const Cone *cone, Axis *axes, int size, double radius, Ends *ends, int count, Change *change)
{
    double wanted[3], squares = 0;
    UNROLLED (int i = 0; i < size; i++) squares += square(axes[i].impulse);
    if (squares + radius == 0) return;
    squares = 0;
    UNROLLED (int i = 0; i < size; i++) {
        wanted[i] = axes[i].impulse - cone->mass * speed_of(&axes[i], ends, count);
        squares += square(wanted[i]);
    }
    double scale = squares > square(radius) ? radius / sqrt(squares) : 1;
    UNROLLED (int i = 0; i < size; i++) set_impulse(cone, &axes[i], ends, count, wanted[i] * scale, change);
}

/// Relaxes the cones of one constraint, which moves `count` bodies. Returns the next.
INLINE const Cone *relax_constraint(const Cones *rows, const Cone *cone, Velocities y, int count, Change *change)
{
    const Cone *first = cone, *last = rows->cones.items + rows->cones.count;
    Ends ends = {.sides = {count == 1 && !cone->slots[0], 1}};
    UNROLLED (int end = 0; end < count; end++) memcpy(ends.y[end], y[cone->slots[ends.sides[end]]], sizeof *y);
    for (double normal = 0; cone < last && cone->constraint == first->constraint; cone++) {
        Axis *axes = &rows->axes.items[cone->first];
        if (cone->count == 1) {
            normal = clamp(axes->impulse - cone->mass * speed_of(axes, &ends, count), cone->low, cone->high);
            if (normal != axes->impulse) set_impulse(cone, axes, &ends, count, normal, change);
        } else if (cone->count == 2) {
            relax_within(cone, axes, 2, cone->coefficient * normal, &ends, count, change);
        } else {
            relax_within(cone, axes, 3, cone->coefficient * normal, &ends, count, change);
        }
    }
    UNROLLED (int end = 0; end < count; end++) memcpy(y[first->slots[ends.sides[end]]], ends.y[end], sizeof *y);
    return cone;
}

static Change relax(const Cones *rows, Velocities y, bool walls_only)
{
    Change change = {0};
    for (const Cone *cone = rows->cones.items; cone < rows->cones.items + rows->cones.count;) {
        if (!cone->slots[0] || !cone->slots[1])
            cone = relax_constraint(rows, cone, y, 1, &change);
        else
            cone = walls_only ? cone + 1 : relax_constraint(rows, cone, y, 2, &change);
    }
    return change;
}

/// Adds a share of the trend to each of `count` unknowns. A negative share starts afresh.
INLINE void extrapolate(double *restrict unknowns, double *restrict before, double *restrict trend, int count,
                        double share)
{
    for (int i = 0; i < count; i++) {
        double more = share < 0 ? 0 : trend[i] * share;
        trend[i] = share < 0 ? 0 : more + (unknowns[i] - before[i]);
        before[i] = unknowns[i] += more;
    }
}

void gauss_seidel_serial(Solver *solver, int iterations, double tolerance, Outcome *outcome)
{
    if (!cones_expand(solver)) return;
    Cones *rows = &solver->cones;
    Axis *first = rows->axes.items, *last = first + rows->axes.count;
    int bodies = solver->bodies.count;
    Velocities y, before, trend;
    cones_load(solver);
    for (int s = 1; s < bodies; s++) {
        Two sum[3];
        memcpy(sum, solver->bodies.items[s].free, sizeof sum);
        for (const Axis *axis = first; axis < last; axis++)
            if (axis->slots[0] == s || axis->slots[1] == s)
                UNROLLED (int k = 0; k < 3; k++)
                    sum[k] += ((const Two *)axis->g[axis->slots[1] == s])[k] * axis->impulse;
        memcpy(y[s], sum, sizeof sum);
        UNROLLED (int k = 0; k < 6; k++) before[s][k] = trend[s][k] = 0;
    }
    for (double energy = 0, done = 0;;) {
        Change change = relax(rows, y, false);
        outcome->residual = change.largest;
        outcome->iterations++;
        if (outcome->residual <= tolerance || ++done >= iterations) break;
        double share = trend_share(done, change.energy, energy);
        energy = change.energy;
        for (Axis *axis = first; axis < last; axis++)
            extrapolate(&axis->impulse, &axis->applied, &axis->slope, 1, share);
        for (int s = 1; s < bodies; s++) extrapolate(y[s], before[s], trend[s], 6, share);
    }
    for (int i = 0; i < WALL_ITERATIONS && outcome->residual > tolerance; i++) relax(rows, y, true);
    cones_unload(solver);
    for (int s = 1; s < bodies; s++) memcpy(solver->bodies.items[s].y, y[s], sizeof y[s]);
}
