// The kernels of gauss_seidel.h, on LANES constraints at once. It is included once for each width, with LANES_ENTRY as
// their name. No lane's result depends on another's.
#include "math/lanes.h"
#include "math/records.h"
#include "solver/gauss_seidel.h"
#include "solver/patch_lanes.h"

/// The `field` of what each lane's pointer points at.
#define GATHER(pointers, field) gather((const void *const *)(pointers), offsetof(__typeof__(**(pointers)), field))
#define GATHER_VEC(pointers, field)                                                                                    \
    gather_vec((const void *const *)(pointers), offsetof(__typeof__(**(pointers)), field))

INLINE Lanes gather(const void *const *pointers, size_t offset)
{
    Lanes value;
    UNROLLED (int lane = 0; lane < LANES; lane++)
        value[lane] = *(const double *)((const char *)pointers[lane] + offset);
    return value;
}
INLINE Vecs gather_vec(const void *const *pointers, size_t offset)
{
    return (Vecs){gather(pointers, offset), gather(pointers, offset + 8), gather(pointers, offset + 16)};
}

/// A pack, and where its numbers are.
typedef struct Cursor {
    Pack *pack;
    Lanes *own, *impulses;
    Patch patch;
    const Constraint *constraints[LANES];
} Cursor;

static const Constraint no_constraint;
static const Row no_row;
static const State no_motion;

INLINE Cursor cursor_at(const Packed *packed, int64_t index)
{
    Cursor at = {&packed->colouring.packs.items[index], (Lanes *)packed->pack_numbers + index * packed->pack_size};
    at.patch = (Patch){(Lanes *)packed->row_numbers + (ptrdiff_t)at.pack->first * packed->row_size, at.pack->count,
                       packed->row_size, ROW_SIZE};
    at.impulses = (Lanes *)packed->unknowns + (ptrdiff_t)at.pack->first * packed->impulses;
    return at;
}

INLINE void find_constraints(const Packed *packed, Cursor *at)
{
    UNROLLED (int lane = 0; lane < LANES; lane++) {
        int index = at->pack->constraints[lane];
        at->constraints[lane] = index < 0 ? &no_constraint : &packed->solver->constraints.items[index];
    }
}

INLINE void find_rows(const Packed *packed, const Cursor *at, int k, const Row *rows[LANES])
{
    UNROLLED (int lane = 0; lane < LANES; lane++)
        rows[lane] =
            k < at->constraints[lane]->count ? &packed->solver->rows.items[at->constraints[lane]->first + k] : &no_row;
}

/// The masses of a pack's two ends.
typedef struct Ends {
    Vecs angular[2][3];
    Lanes mobility; ///< 1/kg, along any way
    Lanes heaviest; ///< kg
    Lanes depth;    ///< 0 in a plane, else 1
} Ends;

INLINE void pack_axis(const Ends *ends, Vecs way, Vecs lever_a, Vecs lever_b, Lanes *axis)
{
    put_vecs(axis + AXIS_WAY, (Vecs){way.x, way.y, way.z * ends->depth});
    UNROLLED (int k = 0; k < 3; k++) {
        axis[AXIS_TURN + k] = -dots(ends->angular[0][k], lever_a);
        axis[AXIS_TURN + 3 + k] = dots(ends->angular[1][k], lever_b);
    }
}

/// Sets a mass and, after it, its inverse. In a plane some axes point where no body can go. They get no mass and do
/// nothing.
INLINE void set_mass(const Ends *ends, Lanes give, Lanes *mass)
{
    mass[0] = choose(give * ends->heaviest > LEAST_GIVE, 1 / give, all(0));
    mass[1] = give;
}

INLINE void weigh(const Ends *ends, const Cursor *at, bool slides)
{
    Lanes gives[CONSTRAINT_ROWS], counts;
    couple_rows(at->patch, ends->mobility, gives);
    FOR_EACH_ROW (k, row, at->patch) {
        set_mass(ends, gives[k], row + ROW_MASS);
        scale_couplings(at->patch, row, row[ROW_MASS]);
    }
    UNROLLED (int lane = 0; lane < LANES; lane++) counts[lane] = at->constraints[lane]->count;
    if (slides) set_mass(ends, friction_give(at->patch, ends->mobility, counts), at->own + PACK_SLIDE_MASS);
}

INLINE void pack_row(const Ends *ends, const Row *rows[LANES], bool slides, Lanes *row)
{
    Vecs way = GATHER_VEC(rows, jacobian.way), twist = GATHER_VEC(rows, jacobian.twist);
    Vecs a = GATHER_VEC(rows, jacobian.arms[0]), b = GATHER_VEC(rows, jacobian.arms[1]);
    pack_axis(ends, way, sums(crosses(a, way), twist), sums(crosses(b, way), twist), row);
    if (!slides) return;
    Vecs along = tangent_to(way), across = crosses(way, along);
    pack_axis(ends, along, crosses(a, along), crosses(b, along), row + AXIS_SIZE);
    pack_axis(ends, across, crosses(a, across), crosses(b, across), row + (ptrdiff_t)2 * AXIS_SIZE);
}

LANES_TARGET static void pack_range(void *context, int64_t first, int64_t end)
{
    const Packed *packed = context;
    for (int64_t index = first; index < end; index++) {
        Cursor at = cursor_at(packed, index);
        find_constraints(packed, &at);
        Ends ends;
        ends.depth = all(!packed->solver->planar);
        ends.mobility = ends.heaviest = all(0);
        UNROLLED (int side = 0; side < 2; side++) {
            const SolverBody *bodies[LANES];
            UNROLLED (int lane = 0; lane < LANES; lane++)
                bodies[lane] = &packed->solver->bodies.items[at.pack->slots[side][lane]];
            ends.angular[side][0] = GATHER_VEC(bodies, angular.x);
            ends.angular[side][1] = GATHER_VEC(bodies, angular.y);
            ends.angular[side][2] = GATHER_VEC(bodies, angular.z);
            Lanes linear = at.own[PACK_LINEAR + side] = GATHER(bodies, linear);
            ends.mobility += linear * linear;
            ends.heaviest = most(GATHER(bodies, mass), ends.heaviest);
        }
        at.own[PACK_MASS] = choose(ends.mobility > 0, 1 / ends.mobility, all(0));
        bool slides = any(GATHER(at.constraints, friction) > 0);
        FOR_EACH_ROW (k, row, at.patch) {
            const Row *rows[LANES];
            find_rows(packed, &at, k, rows);
            pack_row(&ends, rows, slides, row);
        }
        weigh(&ends, &at, slides);
        if (packed->impulses == 3) continue;
        Lanes radius = GATHER(at.constraints, radius);
        UNROLLED (ptrdiff_t k = 0; k < 3; k++) {
            Vecs twist = scaled((Vecs){all(k == 0), all(k == 1), all(k == 2)}, radius);
            pack_axis(&ends, (Vecs){0}, twist, twist, at.own + PACK_ROLL_AXES + k * AXIS_SIZE);
        }
        set_mass(&ends, rolling_give(at.own + PACK_ROLL_AXES), at.own + PACK_ROLL_MASS);
    }
}

/// The velocities of a pack's two ends, while it is worked on.
typedef struct Speeds {
    Lanes relative[3]; ///< m/s: of the centres
    Lanes turns[6];    ///< The spins' part of each end's y.
    Lanes mobility;    ///< 1/kg
    Lanes energy, change;
} Speeds;

INLINE void fetch(const Packed *packed, const Cursor *at, Speeds *speeds, Lanes y[2][6])
{
    Lanes a = at->own[PACK_LINEAR], b = at->own[PACK_LINEAR + 1];
    UNROLLED (int side = 0; side < 2; side++) gather_records(packed->velocities, at->pack->slots[side], y[side]);
    UNROLLED (int k = 0; k < 3; k++) {
        speeds->relative[k] = y[1][k] * b - y[0][k] * a;
        speeds->turns[k] = y[0][3 + k];
        speeds->turns[3 + k] = y[1][3 + k];
    }
    speeds->mobility = a * a + b * b;
    speeds->energy = speeds->change = all(0);
}

/// The change in the ends' relative velocity tells the impulse that they had.
INLINE void put_back(const Packed *packed, const Cursor *at, const Speeds *speeds, Lanes y[2][6])
{
    Lanes a = at->own[PACK_LINEAR], b = at->own[PACK_LINEAR + 1];
    UNROLLED (int k = 0; k < 3; k++) {
        Lanes impulse = (speeds->relative[k] - (y[1][k] * b - y[0][k] * a)) * at->own[PACK_MASS];
        y[0][k] -= impulse * a;
        y[1][k] += impulse * b;
        y[0][3 + k] = speeds->turns[k];
        y[1][3 + k] = speeds->turns[3 + k];
    }
    UNROLLED (int side = 0; side < 2; side++) scatter_records(packed->velocities, at->pack->slots[side], y[side]);
}

INLINE void push(Speeds *speeds, const Lanes *axis, Lanes impulse)
{
    UNROLLED (int k = 0; k < 3; k++) {
        speeds->relative[k] += axis[AXIS_WAY + k] * (speeds->mobility * impulse);
    }
    UNROLLED (int k = 0; k < 6; k++) speeds->turns[k] += axis[AXIS_TURN + k] * impulse;
}

INLINE Lanes speed_along(const Speeds *speeds, const Lanes *axis)
{
    return (dots(vecs_at(axis + AXIS_WAY), vecs_at(speeds->relative)) + axis[AXIS_BIAS]) +
           (dots(vecs_at(axis + AXIS_TURN), vecs_at(speeds->turns)) +
            dots(vecs_at(axis + AXIS_TURN + 3), vecs_at(speeds->turns + 3)));
}

INLINE void set_impulse(Speeds *speeds, const Lanes *axis, Lanes give, Lanes *impulse, Lanes wanted)
{
    Lanes change = wanted - *impulse, speed = change * give;
    *impulse = wanted;
    push(speeds, axis, change);
    speeds->energy += change * speed;
    speeds->change = most(size(speed), speeds->change);
}

/// Finds the impulses that would stop some axes, within a disc or a ball.
INLINE void stop_within(const Speeds *speeds, const Lanes *axes, int count, Lanes mass, const Lanes *impulses,
                        Lanes radius, Lanes *wanted)
{
    Lanes squares = all(0);
    UNROLLED (ptrdiff_t i = 0; i < count; i++) {
        wanted[i] = impulses[i] - mass * speed_along(speeds, axes + i * AXIS_SIZE);
        squares += wanted[i] * wanted[i];
    }
    Lanes scale = choose(squares > radius * radius, radius / root(squares), choose(radius > 0, all(1), all(0)));
    UNROLLED (ptrdiff_t i = 0; i < count; i++) wanted[i] *= scale;
}

INLINE Lanes within_limits(const Lanes *row, Lanes impulse)
{
    return least(most(impulse, row[ROW_LOW]), row[ROW_HIGH]);
}

// Each of these is given the number of impulses in a row.

INLINE void relax_own(const Cursor *at, ptrdiff_t each, Speeds *speeds)
{
    Lanes plain[CONSTRAINT_ROWS], first[CONSTRAINT_ROWS];
    FOR_EACH_ROW (k, row, at->patch) {
        Lanes impulse = at->impulses[k * each], correction = row[ROW_MASS] * speed_along(speeds, row);
        plain[k] = impulse - correction;
        first[k] = within_limits(row, impulse - OVERSHOOT * correction) - impulse;
    }
    FOR_EACH_ROW (k, row, at->patch)
        set_impulse(speeds, row, row[ROW_GIVE], &at->impulses[k * each],
                    within_limits(row, second_round(at->patch, row, plain[k], first)));
}

INLINE void relax_friction(const Cursor *at, ptrdiff_t each, Speeds *speeds)
{
    Lanes wanted[CONSTRAINT_ROWS][2];
    FOR_EACH_ROW (k, row, at->patch)
        stop_within(speeds, row + AXIS_SIZE, 2, at->own[PACK_SLIDE_MASS], &at->impulses[k * each + 1],
                    at->own[PACK_FRICTION] * at->impulses[k * each], wanted[k]);
    FOR_EACH_ROW (k, row, at->patch)
        UNROLLED (ptrdiff_t i = 1; i < 3; i++)
            set_impulse(speeds, row + i * AXIS_SIZE, at->own[PACK_SLIDE_GIVE], &at->impulses[k * each + i],
                        wanted[k][i - 1]);
}

INLINE void relax_rolling(const Cursor *at, ptrdiff_t each, Speeds *speeds)
{
    const Lanes *axes = at->own + PACK_ROLL_AXES;
    for (Lanes *impulses = at->impulses; impulses < at->impulses + at->patch.count * each; impulses += each) {
        Lanes wanted[3];
        stop_within(speeds, axes, 3, at->own[PACK_ROLL_MASS], impulses + 3, at->own[PACK_ROLLING] * *impulses, wanted);
        UNROLLED (ptrdiff_t i = 0; i < 3; i++)
            set_impulse(speeds, axes + i * AXIS_SIZE, at->own[PACK_ROLL_GIVE], &impulses[3 + i], wanted[i]);
    }
}

LANES_TARGET static void relax_range(void *context, int64_t first, int64_t end)
{
    const Packed *packed = context;
    for (int64_t index = first; index < end; index++) {
        Cursor at = cursor_at(packed, index);
        Speeds speeds;
        Lanes y[2][6];
        fetch(packed, &at, &speeds, y);
        relax_own(&at, packed->impulses, &speeds);
        if (at.pack->slides) relax_friction(&at, packed->impulses, &speeds);
        if (at.pack->rolls) relax_rolling(&at, packed->impulses, &speeds);
        put_back(packed, &at, &speeds, y);
        store(packed->energies + index * LANES, speeds.energy);
        double change = 0;
        UNROLLED (int lane = 0; lane < LANES; lane++) change = greater(speeds.change[lane], change);
        at.pack->change = change;
    }
}

/// How a pack's immovable ends move, with the sign that each has in a speed.
typedef struct Movers {
    bool any;
    Mask second; ///< It is the second end.
    Vecs vel, spin;
} Movers;

INLINE Movers find_movers(const Cursor *at)
{
    Movers movers = {0};
    const State *states[LANES];
    UNROLLED (int lane = 0; lane < LANES; lane++) {
        movers.any |= at->constraints[lane]->mover != NULL;
        states[lane] = at->constraints[lane]->mover ? at->constraints[lane]->mover : &no_motion;
    }
    if (!movers.any) return movers;
    UNROLLED (int lane = 0; lane < LANES; lane++) movers.second[lane] = at->pack->slots[0][lane] ? -1 : 0;
    Lanes sign = choose(movers.second, all(1), all(-1));
    movers.vel = scaled(GATHER_VEC(states, vel), sign);
    movers.spin = scaled(GATHER_VEC(states, spin), sign);
    return movers;
}

INLINE void load_row(const Cursor *at, const Row *rows[LANES], const Movers *movers, Speeds *speeds, Lanes *row,
                     Lanes *impulses)
{
    Vecs carried = {0};
    row[AXIS_BIAS] = GATHER(rows, offset);
    if (movers->any) {
        Vecs a = GATHER_VEC(rows, jacobian.arms[0]), b = GATHER_VEC(rows, jacobian.arms[1]);
        Vecs arm = {choose(movers->second, b.x, a.x), choose(movers->second, b.y, a.y),
                    choose(movers->second, b.z, a.z)};
        carried = sums(movers->vel, crosses(movers->spin, arm));
        row[AXIS_BIAS] += dots(vecs_at(row + AXIS_WAY), carried) + dots(GATHER_VEC(rows, jacobian.twist), movers->spin);
    }
    Mask live = row[ROW_MASS] > 0;
    row[ROW_LOW] = choose(live, GATHER(rows, low), all(0));
    row[ROW_HIGH] = choose(live, GATHER(rows, high), all(0));
    impulses[0] = choose(live, GATHER(rows, impulse), all(0));
    push(speeds, row, impulses[0]);
    impulses[1] = impulses[2] = all(0);
    if (!at->pack->slides) return;
    Vecs friction = GATHER_VEC(rows, friction), drift = sums(GATHER_VEC(rows, drift), carried);
    UNROLLED (ptrdiff_t i = 1; i < 3; i++) {
        Lanes *axis = row + i * AXIS_SIZE;
        axis[AXIS_BIAS] = dots(vecs_at(axis + AXIS_WAY), drift);
        impulses[i] = choose((at->own[PACK_FRICTION] > 0) & (at->own[PACK_SLIDE_MASS] > 0),
                             dots(vecs_at(axis + AXIS_WAY), friction), all(0));
        push(speeds, axis, impulses[i]);
    }
}

INLINE void load_rolling(const Cursor *at, const Row *rows[LANES], const Movers *movers, Speeds *speeds,
                         Lanes *impulses)
{
    Lanes rolling[3], carried[3];
    put_vecs(rolling, GATHER_VEC(rows, rolling));
    put_vecs(carried, scaled(movers->spin, GATHER(at->constraints, radius)));
    UNROLLED (ptrdiff_t i = 0; i < 3; i++) {
        Lanes *axis = at->own + PACK_ROLL_AXES + i * AXIS_SIZE;
        axis[AXIS_BIAS] = carried[i];
        impulses[i] = choose(at->own[PACK_ROLLING] > 0, rolling[i], all(0));
        push(speeds, axis, impulses[i]);
    }
}

LANES_TARGET static void load_range(void *context, int64_t first, int64_t end)
{
    const Packed *packed = context;
    for (int64_t index = first; index < end; index++) {
        Cursor at = cursor_at(packed, index);
        find_constraints(packed, &at);
        at.pack->slides = any((at.own[PACK_FRICTION] = GATHER(at.constraints, friction)) > 0);
        at.pack->rolls = packed->impulses > 3 && any((at.own[PACK_ROLLING] = GATHER(at.constraints, rolling)) > 0);
        Movers movers = find_movers(&at);
        Speeds speeds;
        Lanes y[2][6];
        fetch(packed, &at, &speeds, y);
        for (ptrdiff_t k = 0; k < at.pack->count; k++) {
            const Row *rows[LANES];
            find_rows(packed, &at, (int)k, rows);
            load_row(&at, rows, &movers, &speeds, at.patch.rows + k * packed->row_size,
                     at.impulses + k * packed->impulses);
            if (packed->impulses > 3) load_rolling(&at, rows, &movers, &speeds, at.impulses + k * packed->impulses + 3);
        }
        put_back(packed, &at, &speeds, y);
    }
}

LANES_TARGET static void unpack_range(void *context, int64_t first, int64_t end)
{
    const Packed *packed = context;
    for (int64_t index = first; index < end; index++) {
        Cursor at = cursor_at(packed, index);
        find_constraints(packed, &at);
        for (ptrdiff_t k = 0; k < at.pack->count; k++) {
            const Lanes *row = at.patch.rows + k * packed->row_size, *impulses = at.impulses + k * packed->impulses;
            Vecs friction = {0}, rolling = at.pack->rolls ? vecs_at(impulses + 3) : friction;
            if (at.pack->slides)
                friction = sums(scaled(vecs_at(row + AXIS_SIZE), impulses[1]),
                                scaled(vecs_at(row + (ptrdiff_t)2 * AXIS_SIZE), impulses[2]));
            Lanes normal =
                impulses[0] + 0.0; // adding zero leaves no negative ones, whose presence depends on the width
            friction = sums(friction, (Vecs){0});
            rolling = sums(rolling, (Vecs){0});
            UNROLLED (int lane = 0; lane < LANES; lane++) {
                if (k >= at.constraints[lane]->count) continue;
                Row *out = &packed->solver->rows.items[at.constraints[lane]->first + k];
                out->impulse = normal[lane];
                out->friction = vec(friction.x[lane], friction.y[lane], friction.z[lane]);
                out->rolling = vec(rolling.x[lane], rolling.y[lane], rolling.z[lane]);
            }
        }
    }
}

LANES_TARGET static void extrapolate_range(void *context, int64_t first, int64_t end)
{
    const Packed *packed = context;
    Lanes *unknowns = (Lanes *)packed->unknowns, *before = (Lanes *)packed->before, *trend = (Lanes *)packed->trend;
    double share = packed->share;
    for (int64_t i = first; i < end; i++) {
        Lanes more = share > 0 ? trend[i] * share : all(0);
        trend[i] = share < 0 ? more : more + (unknowns[i] - before[i]);
        before[i] = unknowns[i] += more;
    }
}

const Kernels LANES_ENTRY = {LANES, pack_range, load_range, relax_range, unpack_range, extrapolate_range};
