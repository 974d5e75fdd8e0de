// The kernels of points.h, on LANES constraints at once. It is included once for each width, with LANES_ENTRY as their
// name. No lane's result depends on another's.
#include "math/float_lanes.h"
#include "solver/point_load_lanes.h"

typedef enum Pass { RELAX, PRESS, RELEASE } Pass; ///< See PointKernels.

/// A pack, while it is worked on.
typedef struct Work {
    Ends ends;
    Screws motion;  ///< Of the second end past the first.
    Screws impulse; ///< What is to be added to the second.
    Lanes change;   ///< The largest in any impulse.
} Work;

/// Sets an impulse, and returns its change.
INLINE Lanes replace(Work *work, Lanes *impulse, Lanes wanted)
{
    Lanes change = wanted - *impulse;
    *impulse = wanted;
    work->change = most(size(change), work->change);
    return change;
}

/// `load` would make row `k` rebound, and is found by overdoing a correction `times` over.
INLINE Lanes within_limits(Layout at, int k, Lanes load, float times, Pass pass)
{
    const PackedRow *row = &at.rows[k];
    if (pass != PRESS) load = most(least(load, at.face->most_bounce), load - row->mass * times * row->rebound);
    load = most(load, all(0));
    if (pass == RELEASE) load = least(load, row->load);
    return at.has_extras ? least(load, at.extras[k].high) : load;
}

INLINE void relax_loads(Layout at, Work *work, float excess, Pass pass)
{
    Lanes wanted[CONSTRAINT_ROWS], first[CONSTRAINT_ROWS];
    float times = 1 + excess;
    for (int k = 0; k < at.count; k++) {
        const PackedRow *row = &at.rows[k];
        Lanes correction = row->mass * times * (speed_at(at, k, &work->motion) + row->bias);
        wanted[k] = row->load - correction;
        first[k] = within_limits(at, k, row->load - OVERSHOOT * correction, OVERSHOOT * times, pass) - row->load;
    }
    for (int k = 0; k < at.count; k++) {
        for (int j = 0; at.is_wide && j < at.count; j++) wanted[k] += place_of(at, k)->couplings[j] * first[j];
        add_load(at, k, replace(work, &at.rows[k].load, within_limits(at, k, wanted[k], times, pass)), &work->impulse);
    }
}

/// Adds what the new loads do to the motion that friction sees.
INLINE void feel_loads(Layout at, Work *work)
{
    const Breadth *breadth = at.breadth;
    Lanes load = work->impulse.linear.x, tilts[] = {work->impulse.angular.y, work->impulse.angular.z}, shear[2];
    UNROLLED (int i = 0; i < 2; i++) {
        shear[i] = at.face->shear[i] * load;
        if (at.is_wide) shear[i] += breadth->tilt_shear[0][i] * tilts[0] + breadth->tilt_shear[1][i] * tilts[1];
    }
    work->motion.linear.y += shear[0], work->motion.linear.z += shear[1];
    if (!at.is_wide) return;
    work->motion.angular = sums(work->motion.angular, blend(breadth->load_spin, breadth->tilt_spin[0],
                                                            breadth->tilt_spin[1], (Vecs){load, tilts[0], tilts[1]}));
}

/// What scales an impulse of that square to within a radius.
INLINE Lanes share_within(Lanes radius, Lanes squared)
{
    return least(radius / root(squared + 1e-30F), all(1));
}

INLINE void relax_friction(Layout at, Work *work, float excess)
{
    feel_loads(at, work);
    Lanes mass = at.face->slide_mass * (1 + excess / 2), wanted[CONSTRAINT_ROWS][2], shares[CONSTRAINT_ROWS];
    for (int k = 0; k < at.count; k++) {
        const PackedRow *row = &at.rows[k];
        Vecs slip = velocity_at(at, k, &work->motion);
        Lanes along = wanted[k][0] = row->friction[0] - mass * (slip.y + row->drift[0]),
              across = wanted[k][1] = row->friction[1] - mass * (slip.z + row->drift[1]);
        shares[k] = share_within(at.face->friction * row->load, along * along + across * across);
    }
    for (int k = 0; k < at.count; k++) {
        Lanes along = replace(work, &at.rows[k].friction[0], wanted[k][0] * shares[k]);
        add_friction(at, k, along, replace(work, &at.rows[k].friction[1], wanted[k][1] * shares[k]), &work->impulse);
    }
}

/// One row after another, once the ends have had the rest.
INLINE void relax_rolling(const PointSolver *points, Layout at, Work *work)
{
    for (int k = 0; k < at.count; k++) {
        Extra *extra = &at.extras[k];
        Vecs speed = sums(scaled(measure(at, &work->ends).angular, extra->radius), extra->turning);
        Vecs wanted = differences(extra->roll, scaled(speed, extra->roll_mass));
        wanted = scaled(wanted, share_within(extra->rolling * at.rows[k].load, dots(wanted, wanted)));
        Vecs change = {replace(work, &extra->roll.x, wanted.x), replace(work, &extra->roll.y, wanted.y),
                       replace(work, &extra->roll.z, wanted.z)};
        push(points, at, (Screws){.angular = scaled(change, extra->radius)}, true, &work->ends);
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

INLINE void extrapolate_three(Lanes *const impulses[3], Lanes *trends, float share)
{
    UNROLLED (ptrdiff_t i = 0; i < 3; i++) FOLLOW_TREND(*impulses[i], trends[2 * i], trends[2 * i + 1], share);
}

INLINE void extrapolate_pack(const PointSolver *points, const Pack *pack, Layout at)
{
    int stride = ROW_TRENDS * (1 + at.has_extras);
    Lanes *trends = (Lanes *)vector_aligned(points->trends.items) + (ptrdiff_t)pack->first * stride;
    float share = points->share;
    for (int k = 0; k < at.count; k++, trends += stride) {
        PackedRow *row = &at.rows[k];
        extrapolate_three((Lanes *[]){&row->load, &row->friction[0], &row->friction[1]}, trends, share);
        if (!at.has_extras) continue;
        Vecs *roll = &at.extras[k].roll;
        extrapolate_three((Lanes *[]){&roll->x, &roll->y, &roll->z}, trends + ROW_TRENDS, share);
    }
}

/// Each stage waits for the one before, so two narrow packs of a colour may take turns.
INLINE void relax_packs(const PointSolver *points, Pack *packs, int count, PackForm form, Pass pass)
{
    const Layout at[] = {layout_of(points, packs, form), layout_of(points, &packs[count - 1], form)};
    Work work[2];
    UNROLLED (int p = 0; p < count; p++) {
        if (points->streams) prefetch_numbers(at[p], pass != PRESS);
        if (points->follows_trend) extrapolate_pack(points, &packs[p], at[p]);
        fetch(points, &packs[p], &work[p].ends);
        work[p].motion = measure(at[p], &work[p].ends);
        work[p].impulse = (Screws){0};
        work[p].change = all(0);
    }
    UNROLLED (int p = 0; p < count; p++) relax_loads(at[p], &work[p], points->excess, pass);
    UNROLLED (int p = 0; p < count && pass != PRESS; p++) relax_friction(at[p], &work[p], points->excess);
    UNROLLED (int p = 0; p < count; p++) {
        push(points, at[p], work[p].impulse, pass != PRESS, &work[p].ends);
        if (at->has_extras && pass != PRESS && packs->rolls) relax_rolling(points, *at, work);
        put_back(points, &packs[p], &work[p].ends);
        packs[p].change = largest(work[p].change * mobility_of(&work[p].ends));
    }
}

INLINE void relax_all(const PointSolver *points, int64_t first, int64_t end, Pass pass)
{
    Pack *packs = points->colouring.packs.items;
    for (Pack *pack = packs + first; pack < packs + end; pack++) {
        if (form_of(points, pack) == WITH_EXTRAS)
            relax_packs(points, pack, 1, WITH_EXTRAS, pass);
        else if (form_of(points, pack) == WIDE)
            relax_packs(points, pack, 1, WIDE, pass);
        else if (pack + 1 < packs + end && pack[1].colour == pack->colour && !is_overflow(pack->colour))
            relax_packs(points, pack++, 2, NARROW, pass);
        else
            relax_packs(points, pack, 1, NARROW, pass);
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

const PointKernels LANES_ENTRY = {LANES, lay_out, pack_range, relax_range, press_range, release_range, halve_range};
