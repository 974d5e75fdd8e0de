// The kernels of points.h, on LANES constraints at once. It is included once for each width, with LANES_ENTRY as their
// name. No lane's result depends on another's.
#include "math/float_lanes.h"
#include "platform/memory.h"
#include "solver/patch_lanes.h"
#include "solver/points.h"

#define PACKS_AHEAD ((ptrdiff_t)3)

typedef enum Pass { RELAX, PRESS, RELEASE } Pass; ///< See PointKernels.

/// The velocities of a pack's two ends, while it is worked on.
typedef struct Speeds {
    Lanes ends[2][8]; ///< As in a PointBody.
    Vecs relative;    ///< m/s: of the centres
    Lanes mobility;
    Lanes change;
} Speeds;

INLINE Lanes *rows_of(const PointSolver *points, const Pack *pack)
{
    return (Lanes *)points->numbers + (ptrdiff_t)pack->first * points->row_size;
}

INLINE Patch patch_of(const PointSolver *points, const Pack *pack, int count, bool extras)
{
    return (Patch){rows_of(points, pack), count, points->row_size, POINT_AXIS, extras ? POINT_EXTRA_SIZE : POINT_SIZE};
}

INLINE void fetch(const PointSolver *points, const Pack *pack, Speeds *speeds)
{
    UNROLLED (int side = 0; side < 2; side++) {
        void *bodies[LANES];
        UNROLLED (int lane = 0; lane < LANES; lane++) bodies[lane] = &points->bodies.items[pack->slots[side][lane]];
        gather_quads(bodies, offsetof(PointBody, vel), speeds->ends[side]);
        gather_quads(bodies, offsetof(PointBody, turn), speeds->ends[side] + 4);
    }
    speeds->relative = sums(vecs_at(speeds->ends[1]), scaled(vecs_at(speeds->ends[0]), all(-1)));
    speeds->mobility = speeds->ends[0][3] + speeds->ends[1][3];
    speeds->change = all(0);
}

/// The ends share the change in their relative velocity by their mobilities. Slot 0 is never written, so threads may
/// all read it.
INLINE void put_back(const PointSolver *points, const Pack *pack, Speeds *speeds, Lanes per_mobility)
{
    Lanes(*ends)[8] = speeds->ends, relative[3];
    PointBody unused;
    put_vecs(relative, speeds->relative);
    UNROLLED (int k = 0; k < 3; k++) {
        Lanes impulse = (relative[k] - (ends[1][k] - ends[0][k])) * per_mobility;
        ends[0][k] -= impulse * ends[0][3];
        ends[1][k] += impulse * ends[1][3];
    }
    UNROLLED (int side = 0; side < 2; side++) {
        void *bodies[LANES];
        UNROLLED (int lane = 0; lane < LANES; lane++)
            bodies[lane] = pack->slots[side][lane] ? &points->bodies.items[pack->slots[side][lane]] : &unused;
        scatter_quads(bodies, offsetof(PointBody, vel), ends[side]);
        scatter_quads(bodies, offsetof(PointBody, turn), ends[side] + 4);
    }
}

INLINE Lanes inverse(Lanes a)
{
    return choose(a > 1e-10F, 1 / a, all(0));
}

INLINE void push(Speeds *speeds, const Lanes *axis, Lanes impulse)
{
    speeds->relative = sums(speeds->relative, scaled(vecs_at(axis + AXIS_WAY), speeds->mobility * impulse));
    UNROLLED (int k = 0; k < 6; k++) speeds->ends[k / 3][4 + k % 3] += axis[AXIS_TURN + k] * impulse;
}

INLINE Lanes speed_along(const Speeds *speeds, const Lanes *axis)
{
    return (dots(vecs_at(axis + AXIS_WAY), speeds->relative) + axis[AXIS_BIAS]) +
           (dots(vecs_at(axis + AXIS_TURN), vecs_at(speeds->ends[0] + 4)) +
            dots(vecs_at(axis + AXIS_TURN + 3), vecs_at(speeds->ends[1] + 4)));
}

INLINE void set_impulse(Speeds *speeds, Lanes *axis, Lanes wanted)
{
    Lanes change = wanted - axis[POINT_IMPULSE];
    axis[POINT_IMPULSE] = wanted;
    push(speeds, axis, change);
    speeds->change = most(size(change), speeds->change);
}

/// Finds the impulses that would stop some axes, within a disc or a ball.
INLINE void stop_within(const Speeds *speeds, const Lanes *axes, int count, Lanes mass, Lanes radius, Lanes *wanted)
{
    Lanes squares = all(1e-30F);
    UNROLLED (ptrdiff_t i = 0; i < count; i++) {
        wanted[i] = axes[i * POINT_AXIS + POINT_IMPULSE] - mass * speed_along(speeds, axes + i * POINT_AXIS);
        squares += wanted[i] * wanted[i];
    }
    Lanes scale = least(radius / root(squares), all(1));
    UNROLLED (ptrdiff_t i = 0; i < count; i++) wanted[i] *= scale;
}

/// `impulse` would make the row rebound, and is found by overdoing a correction `times` over.
INLINE Lanes within_limits(const Lanes *row, Lanes impulse, float times, bool extras, Pass pass)
{
    if (pass != PRESS)
        impulse = most(least(impulse, row[POINT_MOST_BOUNCE]), impulse - row[POINT_MASS] * times * row[POINT_REBOUND]);
    impulse = most(impulse, all(0));
    if (pass == RELEASE) impulse = least(impulse, row[POINT_IMPULSE]);
    return extras ? least(impulse, row[POINT_HIGH]) : impulse;
}

INLINE void relax_normals(Patch patch, Speeds *speeds, float excess, bool extras, Pass pass)
{
    Lanes wanted[CONSTRAINT_ROWS], first[CONSTRAINT_ROWS];
    float times = 1 + excess;
    FOR_EACH_ROW (k, row, patch) {
        Lanes impulse = row[POINT_IMPULSE], correction = row[POINT_MASS] * times * speed_along(speeds, row);
        wanted[k] = impulse - correction;
        first[k] = within_limits(row, impulse - OVERSHOOT * correction, OVERSHOOT * times, extras, pass) - impulse;
    }
    FOR_EACH_ROW (k, row, patch)
        set_impulse(speeds, row, within_limits(row, second_round(patch, row, wanted[k], first), times, extras, pass));
}

INLINE void relax_friction(Patch patch, Speeds *speeds, float excess)
{
    Lanes wanted[CONSTRAINT_ROWS][2], mass = patch.rows[POINT_SLIDE_MASS] * (1 + excess / 2);
    FOR_EACH_ROW (k, row, patch)
        stop_within(speeds, row + POINT_AXIS, 2, mass, patch.rows[POINT_FRICTION] * row[POINT_IMPULSE], wanted[k]);
    FOR_EACH_ROW (k, row, patch)
        UNROLLED (ptrdiff_t i = 0; i < 2; i++) set_impulse(speeds, row + (1 + i) * POINT_AXIS, wanted[k][i]);
}

INLINE void relax_rolling(Patch patch, Speeds *speeds)
{
    FOR_EACH_ROW (k, row, patch) {
        Lanes wanted[3], *axes = row + POINT_ROLL_AXES;
        stop_within(speeds, axes, 3, row[POINT_ROLL_MASS], row[POINT_ROLLING] * row[POINT_IMPULSE], wanted);
        UNROLLED (ptrdiff_t i = 0; i < 3; i++) set_impulse(speeds, axes + i * POINT_AXIS, wanted[i]);
    }
}

INLINE float largest(Lanes a)
{
    a = most(a, __builtin_shufflevector(a, a, BY_FOURS(2, 3, 0, 1)));
    a = most(a, __builtin_shufflevector(a, a, BY_FOURS(1, 0, 3, 2)));
    float found = a[0];
    UNROLLED (int lane = 4; lane < LANES; lane += 4) found = a[lane] > found ? a[lane] : found;
    return found;
}

/// Asks the cache for as many rows as these packs have, some way ahead of them.
INLINE void prefetch_rows(const PointSolver *points, const Pack *packs, int count, bool rubs)
{
    const Lanes *row = rows_of(points, packs) + (ptrdiff_t)STREAM_AHEAD * points->row_size;
    for (int k = 0; k < count * packs->count; k++, row += points->row_size) {
        prefetch_bytes(row, 0, (rubs ? POINT_SIZE : POINT_AXIS) * sizeof *row);
        if (!rubs) __builtin_prefetch(row + POINT_MASS);
    }
}

/// Each stage waits for the one before, so two packs of a colour may take turns. Each has that many rows.
INLINE void relax_packs(const PointSolver *points, Pack *packs, int count, int rows, bool extras, Pass pass)
{
    Speeds speeds[2];
    Lanes per_mobility[2];
    if (points->streams) prefetch_rows(points, packs, count, pass != PRESS);
    UNROLLED (int p = 0; p < count; p++) {
        fetch(points, &packs[p], &speeds[p]);
        per_mobility[p] = inverse(speeds[p].mobility);
    }
    UNROLLED (int p = 0; p < count; p++)
        relax_normals(patch_of(points, &packs[p], rows, extras), &speeds[p], points->excess, extras, pass);
    UNROLLED (int p = 0; p < count && pass != PRESS; p++)
        relax_friction(patch_of(points, &packs[p], rows, extras), &speeds[p], points->excess);
    if (extras && pass != PRESS && packs->rolls) relax_rolling(patch_of(points, packs, rows, extras), speeds);
    UNROLLED (int p = 0; p < count; p++) {
        put_back(points, &packs[p], &speeds[p], per_mobility[p]);
        packs[p].change = largest(speeds[p].change * speeds[p].mobility);
    }
}

INLINE void relax_all(const PointSolver *points, int64_t first, int64_t end, Pass pass)
{
    for (Pack *pack = points->colouring.packs.items + first; pack < points->colouring.packs.items + end; pack++) {
        if (points->extras.count > 0)
            relax_packs(points, pack, 1, pack->count, true, pass);
        else if (pack->count == 1 && pack + 1 < points->colouring.packs.items + end && pack[1].colour == pack->colour &&
                 !is_overflow(pack->colour))
            relax_packs(points, pack++, 2, 1, false, pass);
        else if (pack->count == 4)
            relax_packs(points, pack, 1, 4, false, pass);
        else
            relax_packs(points, pack, 1, pack->count, false, pass);
    }
}

LANES_TARGET static void relax_range(void *context, int64_t first, int64_t end)
{
    relax_all(context, first, end, RELAX);
}

LANES_TARGET static void press_range(void *context, int64_t first, int64_t end)
{
    relax_all(context, first, end, PRESS);
}

LANES_TARGET static void release_range(void *context, int64_t first, int64_t end)
{
    relax_all(context, first, end, RELEASE);
}

/// Where each lane's rows are. Lanes with no more rows get `none`.
typedef struct Sources {
    int firsts[LANES], counts[LANES];
    Lanes friction, rolling, most_bounce;
} Sources;

INLINE Sources find_sources(const PointSolver *points, const Pack *pack)
{
    static const Constraint none;
    Sources sources;
    float friction[LANES], rolling[LANES], most_bounce[LANES];
    UNROLLED (int lane = 0; lane < LANES; lane++) {
        const Constraint *constraint =
            pack->constraints[lane] < 0 ? &none : &points->solver->constraints.items[pack->constraints[lane]];
        sources.firsts[lane] = constraint->first;
        sources.counts[lane] = constraint->count;
        friction[lane] = (float)constraint->friction;
        rolling[lane] = (float)constraint->rolling;
        most_bounce[lane] = constraint->most_bounce;
    }
    __builtin_memcpy(&sources.friction, friction, sizeof friction);
    __builtin_memcpy(&sources.rolling, rolling, sizeof rolling);
    __builtin_memcpy(&sources.most_bounce, most_bounce, sizeof most_bounce);
    return sources;
}

/// Asks the cache for the constraints of a pack far ahead, and for the rows of one that is half as far.
INLINE void prefetch_sources(const PointSolver *points, const Pack *pack, int64_t end)
{
    if (!points->streams || pack + 2 * PACKS_AHEAD >= points->colouring.packs.items + end) return;
    const Constraint *constraints = points->solver->constraints.items;
    UNROLLED (int lane = 0; lane < LANES; lane++) {
        int far = pack[2 * PACKS_AHEAD].constraints[lane], near = pack[PACKS_AHEAD].constraints[lane];
        if (far >= 0) __builtin_prefetch(&constraints[far].first);
        for (int k = 0; near >= 0 && k < pack[PACKS_AHEAD].count; k++)
            __builtin_prefetch(&points->rows.items[constraints[near].first + k]);
    }
    prefetch_rows(points, pack, 1, true);
}

#define FIND_RECORDS(records, array, sources, k, none)                                                                 \
    UNROLLED (int lane = 0; lane < LANES; lane++)                                                                      \
    (records)[lane] =                                                                                                  \
        (k) < (sources).counts[lane] ? (void *)&(array).items[(sources).firsts[lane] + (k)] : (void *)(none)

static const PointRow no_row;
_Static_assert(sizeof(PointExtra) <= sizeof(PointRow), "a row stands in for an extra that is not there");

INLINE void pack_axis(const Vecs angular[2][3], Vecs way, Vecs lever_a, Vecs lever_b, Lanes depth, Lanes *axis)
{
    put_vecs(axis + AXIS_WAY, (Vecs){way.x, way.y, way.z * depth});
    UNROLLED (int k = 0; k < 3; k++) {
        axis[AXIS_TURN + k] = -dots(angular[0][k], lever_a);
        axis[AXIS_TURN + 3 + k] = dots(angular[1][k], lever_b);
    }
}

INLINE void weigh(Patch patch, Lanes mobility, Lanes counts)
{
    Lanes gives[CONSTRAINT_ROWS];
    couple_rows(patch, mobility, gives);
    FOR_EACH_ROW (k, row, patch) scale_couplings(patch, row, row[POINT_MASS] = inverse(gives[k]));
    patch.rows[POINT_SLIDE_MASS] = inverse(friction_give(patch, mobility, counts));
}

INLINE void pack_row(void *const records[LANES], const Vecs angular[2][3], Lanes depth, Speeds *speeds, Lanes *row)
{
    Lanes normal[4], a[4], b[4], guess[4];
    gather_quads(records, offsetof(PointRow, normal), normal);
    gather_quads(records, offsetof(PointRow, arm_a), a);
    gather_quads(records, offsetof(PointRow, arm_b), b);
    gather_quads(records, offsetof(PointRow, friction), guess);
    Vecs ways[3] = {vecs_at(normal), tangent_to(vecs_at(normal))};
    ways[2] = crosses(ways[0], ways[1]);
    UNROLLED (ptrdiff_t i = 0; i < 3; i++) {
        Lanes *axis = row + i * POINT_AXIS;
        pack_axis(angular, ways[i], crosses(vecs_at(a), ways[i]), crosses(vecs_at(b), ways[i]), depth, axis);
        axis[AXIS_BIAS] = i == 0 ? normal[3] : all(0);
        push(speeds, axis, axis[POINT_IMPULSE] = i == 0 ? guess[3] : dots(ways[i], vecs_at(guess)));
    }
    row[POINT_REBOUND] = b[3];
    row[POINT_GUESS] = guess[3];
    row[POINT_MOVE_BIAS] = a[3];
}

INLINE void set_slip(void *const drifts[LANES], Lanes *row)
{
    Lanes slip[4];
    gather_quads(drifts, 0, slip);
    UNROLLED (ptrdiff_t i = 1; i < 3; i++)
        row[i * POINT_AXIS + AXIS_BIAS] = dots(vecs_at(row + i * POINT_AXIS), vecs_at(slip));
}

INLINE void pack_rolling(void *const extras[LANES], const Vecs angular[2][3], Speeds *speeds, Lanes *row)
{
    Lanes guess[4], turning[4];
    gather_quads(extras, offsetof(PointExtra, rolling), guess);
    gather_quads(extras, offsetof(PointExtra, turning), turning);
    UNROLLED (ptrdiff_t i = 0; i < 3; i++) {
        Lanes *axis = row + POINT_ROLL_AXES + i * POINT_AXIS;
        Vecs twist = scaled((Vecs){all(i == 0), all(i == 1), all(i == 2)}, turning[3]);
        pack_axis(angular, (Vecs){0}, twist, twist, all(0), axis);
        axis[AXIS_BIAS] = turning[i];
        push(speeds, axis, axis[POINT_IMPULSE] = guess[i]);
    }
    row[POINT_ROLL_MASS] = inverse(rolling_give(row + POINT_ROLL_AXES, POINT_AXIS));
}

LANES_TARGET static void pack_range(void *context, int64_t first, int64_t end)
{
    const PointSolver *points = context;
    for (Pack *pack = points->colouring.packs.items + first; pack < points->colouring.packs.items + end; pack++) {
        prefetch_sources(points, pack, end);
        Sources sources = find_sources(points, pack);
        void *records[LANES];
        Vecs angular[2][3];
        UNROLLED (int side = 0; side < 2; side++) {
            UNROLLED (int lane = 0; lane < LANES; lane++) records[lane] = &points->axes.items[pack->slots[side][lane]];
            UNROLLED (size_t k = 0; k < 3; k++) {
                Lanes axis[4];
                gather_quads(records, k * sizeof(Quad), axis);
                angular[side][k] = vecs_at(axis);
            }
        }
        pack->rolls = false;
        for (int lane = 0; points->extras.count > 0 && lane < LANES; lane++) pack->rolls |= sources.rolling[lane] > 0;
        Speeds speeds;
        fetch(points, pack, &speeds);
        Lanes *row = rows_of(points, pack), limits[4];
        for (int k = 0; k < pack->count; k++, row += points->row_size) {
            FIND_RECORDS(records, points->rows, sources, k, &no_row);
            pack_row(records, (const Vecs(*)[3])angular, all(!points->solver->planar), &speeds, row);
            row[POINT_FRICTION] = sources.friction;
            row[POINT_MOST_BOUNCE] = sources.most_bounce;
            if (points->drifts.count == 0) continue;
            FIND_RECORDS(records, points->drifts, sources, k, &no_row);
            set_slip(records, row);
            if (points->extras.count == 0) continue;
            FIND_RECORDS(records, points->extras, sources, k, &no_row);
            gather_quads(records, offsetof(PointExtra, rolling), limits);
            row[POINT_HIGH] = limits[3];
            row[POINT_ROLLING] = sources.rolling;
            if (pack->rolls) pack_rolling(records, (const Vecs(*)[3])angular, &speeds, row);
        }
        Lanes counts;
        UNROLLED (int lane = 0; lane < LANES; lane++) counts[lane] = (float)sources.counts[lane];
        if (pack->count == 1)
            weigh(patch_of(points, pack, 1, false), speeds.mobility, counts);
        else
            weigh(patch_of(points, pack, pack->count, points->extras.count > 0), speeds.mobility, counts);
        put_back(points, pack, &speeds, inverse(speeds.mobility));
    }
}

/// Adding zero leaves no negative ones, whose presence depends on the width.
INLINE void unpack_row(const PointSolver *points, const Pack *pack, const Sources *sources, int k, const Lanes *row)
{
    const Lanes *along = row + POINT_AXIS, *across = along + POINT_AXIS;
    PointRow unused;
    void *records[LANES];
    Lanes answer[4] = {[3] = row[POINT_IMPULSE] + 0.0F};
    put_vecs(answer,
             sums(sums(scaled(vecs_at(along), along[POINT_IMPULSE]), scaled(vecs_at(across), across[POINT_IMPULSE])),
                  (Vecs){0}));
    FIND_RECORDS(records, points->rows, *sources, k, &unused);
    scatter_quads(records, offsetof(PointRow, friction), answer);
    if (!pack->rolls) return;
    UNROLLED (ptrdiff_t i = 0; i < 3; i++) answer[i] = row[POINT_ROLL_AXES + i * POINT_AXIS + POINT_IMPULSE] + 0.0F;
    FIND_RECORDS(records, points->extras, *sources, k, &unused);
    scatter_quads(records, offsetof(PointExtra, rolling), answer);
}

/// A steady force has given half its impulse by the half step. What came on top of the guess is taken for an impact,
/// and has given all of it, unless `no_impacts`.
LANES_TARGET static void halve_range(void *context, int64_t first, int64_t end)
{
    const PointSolver *points = context;
    for (const Pack *pack = points->colouring.packs.items + first; pack < points->colouring.packs.items + end; pack++) {
        prefetch_sources(points, pack, end);
        Sources sources = find_sources(points, pack);
        Speeds speeds;
        fetch(points, pack, &speeds);
        Lanes *row = rows_of(points, pack);
        for (int k = 0; k < pack->count; k++, row += points->row_size) {
            unpack_row(points, pack, &sources, k, row);
            Lanes steady =
                points->no_impacts ? all(1) : least(row[POINT_GUESS] / (row[POINT_IMPULSE] + 1e-30F), all(1));
            Lanes share = 1 - steady * points->withdrawn;
            UNROLLED (ptrdiff_t i = 0; i < 3; i++)
                set_impulse(&speeds, row + i * POINT_AXIS, row[i * POINT_AXIS + POINT_IMPULSE] * share);
            row[AXIS_BIAS] = row[POINT_MOVE_BIAS];
            for (Lanes *axis = row + POINT_ROLL_AXES; pack->rolls && axis < row + POINT_EXTRA_SIZE; axis += POINT_AXIS)
                set_impulse(&speeds, axis, axis[POINT_IMPULSE] * share);
        }
        put_back(points, pack, &speeds, inverse(speeds.mobility));
    }
}

INLINE void extrapolate_axes(Lanes *axes, Lanes *trends, float share)
{
    UNROLLED (ptrdiff_t i = 0; i < 3; i++)
        FOLLOW_TREND(axes[i * POINT_AXIS + POINT_IMPULSE], trends[2 * i], trends[2 * i + 1], share);
}

LANES_TARGET static void extrapolate_range(void *context, int64_t first, int64_t end)
{
    const PointSolver *points = context;
    for (const Pack *pack = points->colouring.packs.items + first; pack < points->colouring.packs.items + end; pack++) {
        Lanes *row = rows_of(points, pack),
              *trends = (Lanes *)vector_aligned(points->trends.items) + (ptrdiff_t)pack->first * ROW_TRENDS;
        for (int k = 0; k < pack->count; k++, row += points->row_size, trends += ROW_TRENDS) {
            extrapolate_axes(row, trends, points->share);
            if (pack->rolls) extrapolate_axes(row + POINT_ROLL_AXES, trends + ROW_TRENDS / 2, points->share);
        }
    }
}

const PointKernels LANES_ENTRY = {LANES,         pack_range,        relax_range, press_range,
                                  release_range, extrapolate_range, halve_range};
