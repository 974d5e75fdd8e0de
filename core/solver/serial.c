#include "solver/serial.h"

#include "solver/gauss_seidel.h"

#include <string.h>

typedef double Velocities[SERIAL_BODIES][6];

/// What one iteration changed.
typedef struct Change {
    double largest; ///< m/s
    double energy;  ///< A measure of it all.
} Change;

static inline double speed_of(const Axis *axis, Velocities y)
{
    double speed = axis->bias;
    UNROLLED (int end = 0; end < 2; end++)
        if (axis->slots[end]) speed += dot6(axis->g[end], y[axis->slots[end]]);
    return speed;
}

static inline void push(const Axis *axis, Velocities y, double impulse)
{
    UNROLLED (int end = 0; end < 2; end++)
        if (axis->slots[end]) add6(y[axis->slots[end]], axis->g[end], impulse);
}

static inline void set_impulse(const Cone *cone, Axis *axis, Velocities y, double wanted, Change *change)
{
    double more = wanted - axis->impulse, speed = more * cone->give;
    if (more == 0) return;
    axis->impulse = wanted;
    push(axis, y, more);
    change->energy += more * speed;
    change->largest = greater(fabs(speed), change->largest);
}

static inline void relax_within(const Cone *cone, Axis *axes, int count, double radius, Velocities y, Change *change)
{
    double wanted[3] = {0}, squares = 0;
    UNROLLED (int i = 0; i < count; i++) {
        if (radius > 0) wanted[i] = axes[i].impulse - cone->mass * speed_of(&axes[i], y);
        squares += square(wanted[i]);
    }
    double scale = squares > square(radius) ? radius / sqrt(squares) : 1;
    UNROLLED (int i = 0; i < count; i++) set_impulse(cone, &axes[i], y, wanted[i] * scale, change);
}

static Change relax(Cones *rows, Velocities y, bool walls_only)
{
    Change change = {0};
    FOR_EACH_CONE (cone, rows) {
        if (walls_only && cone->slots[0] && cone->slots[1]) continue;
        Axis *axes = &rows->axes.items[cone->first];
        double radius = cone->coefficient * rows->axes.items[cone->normal].impulse;
        if (cone->count == 1)
            set_impulse(cone, axes, y, clamp(axes->impulse - cone->mass * speed_of(axes, y), cone->low, cone->high),
                        &change);
        else if (cone->count == 2)
            relax_within(cone, axes, 2, radius, y, &change);
        else
            relax_within(cone, axes, 3, radius, y, &change);
    }
    return change;
}

/// Adds a share of the trend to an unknown. A negative share starts afresh.
static inline void extrapolate(double *unknown, double *before, double *trend, double share)
{
    double more = share > 0 ? *trend * share : 0;
    *trend = share < 0 ? 0 : more + (*unknown - *before);
    *before = *unknown += more;
}

void gauss_seidel_serial(Solver *solver, int iterations, double tolerance, Outcome *outcome)
{
    if (!cones_expand(solver)) return;
    Cones *rows = &solver->cones;
    Axis *first = rows->axes.items, *last = first + rows->axes.count;
    int bodies = solver->bodies.count;
    Velocities y, before, trend;
    cones_load(solver);
    for (int s = 1; s < bodies; s++) memcpy(y[s], solver->bodies.items[s].free, sizeof y[s]);
    for (Axis *axis = first; axis < last; axis++)
        if (axis->impulse != 0) push(axis, y, axis->impulse);
    for (double energy = 0, done = 0;;) {
        Change change = relax(rows, y, false);
        outcome->residual = change.largest;
        outcome->iterations++;
        if (outcome->residual <= tolerance || ++done >= iterations) break;
        double share = trend_share(done, change.energy, energy);
        energy = change.energy;
        for (Axis *axis = first; axis < last; axis++) extrapolate(&axis->impulse, &axis->applied, &axis->slope, share);
        for (int s = 1; s < bodies; s++)
            for (int k = 0; k < 6; k++) extrapolate(&y[s][k], &before[s][k], &trend[s][k], share);
    }
    for (int i = 0; i < WALL_ITERATIONS && outcome->residual > tolerance; i++) relax(rows, y, true);
    cones_unload(solver);
    for (int s = 1; s < bodies; s++) memcpy(solver->bodies.items[s].y, y[s], sizeof y[s]);
}
