// The kernels of points.h that take rows into packs, and hand their impulses back.
#pragma once

#include "solver/patch_lanes.h"
#include "solver/point_pack_lanes.h"

#define PACKS_AHEAD ((ptrdiff_t)3)

/// Where each lane's rows are. Lanes with no more rows get `none`.
typedef struct Sources {
    int firsts[LANES], counts[LANES];
    Lanes sizes; ///< The counts again.
    Lanes friction, rolling, most_bounce;
} Sources;

INLINE Sources find_sources(const PointSolver *points, const Pack *pack)
{
    static const Constraint none;
    Sources sources;
    float sizes[LANES], friction[LANES], rolling[LANES], most_bounce[LANES];
    UNROLLED (int lane = 0; lane < LANES; lane++) {
        const Constraint *constraint =
            pack->constraints[lane] < 0 ? &none : &points->solver->constraints.items[pack->constraints[lane]];
        sources.firsts[lane] = constraint->first;
        sources.counts[lane] = constraint->count;
        sizes[lane] = (float)constraint->count;
        friction[lane] = (float)constraint->friction;
        rolling[lane] = (float)constraint->rolling;
        most_bounce[lane] = constraint->most_bounce;
    }
    __builtin_memcpy(&sources.sizes, sizes, sizeof sizes);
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
}

#define FIND_RECORDS(records, array, sources, k, none)                                                                 \
    UNROLLED (int lane = 0; lane < LANES; lane++)                                                                      \
    (records)[lane] =                                                                                                  \
        (k) < (sources).counts[lane] ? (void *)&(array).items[(sources).firsts[lane] + (k)] : (void *)(none)

static const PointRow no_row;
_Static_assert(sizeof(PointExtra) <= sizeof(PointRow), "a row stands in for an extra that is not there");

LANES_TARGET static int64_t lay_out(const PointSolver *points)
{
    int64_t vectors = 0;
    const Colouring *colouring = &points->colouring;
    for (Pack *pack = colouring->packs.items; pack < colouring->packs.items + colouring->packs.count; pack++) {
        pack->numbers = (int)vectors;
        vectors += vectors_for(pack->count, form_of(points, pack));
    }
    return (vectors + (int64_t)STREAM_AHEAD * NARROW_VECTORS) * LANES;
}

INLINE Lanes inverse(Lanes a)
{
    return choose(a > 1e-10F, 1 / a, all(0));
}

/// Sets the six axes, from the first row's normal and arms.
INLINE void set_axes(const PointSolver *points, const Pack *pack, Layout at, Vecs normal, const Vecs arms[2])
{
    Vecs ways[3] = {normal, tangent_to(normal)};
    ways[2] = crosses(ways[0], ways[1]);
    UNROLLED (int i = 0; i < 3; i++) at.face->along[i].way = ways[i];
    UNROLLED (int side = 0; side < 2; side++) {
        void *records[LANES];
        Vecs angular[3];
        UNROLLED (int lane = 0; lane < LANES; lane++) records[lane] = &points->axes.items[pack->slots[side][lane]];
        UNROLLED (size_t k = 0; k < 3; k++) {
            Lanes axis[4];
            gather_quads(records, k * sizeof(Quad), axis);
            angular[k] = scaled(vecs_at(axis), all(side ? 1 : -1));
        }
        UNROLLED (int i = 0; i < 3; i++) {
            Vecs lever = crosses(arms[side], ways[i]);
            at.face->along[i].turns.ends[side] =
                (Vecs){dots(angular[0], lever), dots(angular[1], lever), dots(angular[2], lever)};
            if (!at.is_wide) continue;
            at.breadth->about[i].ends[side] =
                (Vecs){dots(angular[0], ways[i]), dots(angular[1], ways[i]), dots(angular[2], ways[i])};
        }
    }
}

enum { ABOUT = 3, AXES = 6 };

/// The speed along or about each axis, for a unit impulse along or about each.
typedef struct Gives {
    Lanes of[AXES][AXES];
} Gives;

INLINE void find_gives(const PointSolver *points, Layout at, Lanes mobility, Gives *gives)
{
    const Way *along = at.face->along;
    int axes = at.is_wide ? AXES : ABOUT;
    UNROLLED (int i = 0; i < axes; i++)
        UNROLLED (int j = 0; j <= i; j++) {
            const Turns *a = i < ABOUT ? &along[i].turns : &at.breadth->about[i - ABOUT],
                        *b = j < ABOUT ? &along[j].turns : &at.breadth->about[j - ABOUT];
            Lanes give = dots(a->ends[0], b->ends[0]) + dots(a->ends[1], b->ends[1]);
            if (i < ABOUT) give += mobility * ((float)(i == j) - along[i].way.z * along[j].way.z * (1 - points->depth));
            gives->of[i][j] = gives->of[j][i] = give;
        }
    UNROLLED (int i = 0; i < 2; i++) at.face->shear[i] = gives->of[0][1 + i];
    if (!at.is_wide) return;
    at.breadth->load_spin = vecs_at(gives->of[0] + ABOUT);
    UNROLLED (int i = 0; i < 2; i++) {
        at.breadth->tilt_spin[i] = vecs_at(gives->of[ABOUT + 1 + i] + ABOUT);
        UNROLLED (int j = 0; j < 2; j++) at.breadth->tilt_shear[i][j] = gives->of[ABOUT + 1 + i][1 + j];
    }
}

/// An impulse along one axis at some offset, which is also a moment about the next two.
typedef struct Thrust {
    int axis;
    Lanes parts[3];
} Thrust;

/// `offset` may be summed over `size` unit impulses.
INLINE Thrust thrust_at(int axis, Lanes size, Vecs offset)
{
    Lanes parts[3];
    put_vecs(parts, offset);
    return (Thrust){axis, {size, parts[(axis + 2) % 3], -parts[(axis + 1) % 3]}};
}

INLINE int axis_of_part(const Thrust *thrust, int part)
{
    return part == 0 ? thrust->axis : ABOUT + (thrust->axis + part) % 3;
}

/// The speed along one, for the other.
INLINE Lanes give_between(Layout at, const Gives *gives, Thrust a, Thrust b)
{
    if (!at.is_wide) return gives->of[a.axis][b.axis] * b.parts[0] * a.parts[0];
    Lanes speeds[3];
    UNROLLED (int i = 0; i < 3; i++) {
        const Lanes *line = gives->of[axis_of_part(&a, i)];
        speeds[i] = dots((Vecs){line[b.axis], line[axis_of_part(&b, 1)], line[axis_of_part(&b, 2)]}, vecs_at(b.parts));
    }
    return dots(vecs_at(speeds), vecs_at(a.parts));
}

/// Of row `k`. It is zero in a lane that has no more than `k` rows.
INLINE Thrust thrust_of(Layout at, int k, int axis, Lanes counts)
{
    return thrust_at(axis, choose(counts > (float)k, all(1), all(0)), at.is_wide ? place_of(at, k)->offset : (Vecs){0});
}

/// As couple_rows and scale_couplings.
INLINE void weigh_loads(Layout at, const Gives *gives, Lanes counts)
{
    Lanes others[CONSTRAINT_ROWS];
    for (int i = 0; i < at.count; i++) {
        others[i] = all(0);
        for (int j = 0; j < i; j++) {
            Lanes term = -give_between(at, gives, thrust_of(at, j, 0, counts), thrust_of(at, i, 0, counts));
            place_of(at, i)->couplings[j] = place_of(at, j)->couplings[i] = term;
            others[i] += size(term), others[j] += size(term);
        }
    }
    for (int i = 0; i < at.count; i++) {
        Thrust own = thrust_of(at, i, 0, counts);
        Lanes mass = at.rows[i].mass = inverse(others[i] + give_between(at, gives, own, own));
        if (!at.is_wide) continue;
        place_of(at, i)->couplings[i] = others[i];
        for (int j = 0; j < at.count; j++) place_of(at, i)->couplings[j] *= mass;
    }
}

INLINE void weigh_friction(Layout at, const Gives *gives, Lanes counts)
{
    Lanes whole = all(0);
    Vecs offsets = {0};
    for (int k = 0; k < at.count; k++) {
        UNROLLED (int axis = 1; axis < 3; axis++)
            whole += give_between(at, gives, thrust_of(at, k, axis, counts), thrust_of(at, k, axis, counts));
        if (at.is_wide) offsets = sums(offsets, place_of(at, k)->offset);
    }
    Thrust along = thrust_at(1, counts, offsets), across = thrust_at(2, counts, offsets);
    at.face->slide_mass = inverse(patch_friction_give(whole, give_between(at, gives, along, along),
                                                      give_between(at, gives, across, across),
                                                      give_between(at, gives, along, across), counts));
}

/// By Gershgorin's bound, for a unit radius.
INLINE Lanes turning_give(const Gives *gives)
{
    Lanes give = all(0);
    UNROLLED (int i = ABOUT; i < AXES; i++)
        give = most(size(gives->of[i][ABOUT]) + size(gives->of[i][ABOUT + 1]) + size(gives->of[i][ABOUT + 2]), give);
    return give;
}

/// A vector of the world, as far as it lies in the plane if there is one.
INLINE Vecs flat_into_face(const PointSolver *points, const Face *face, const Lanes world[3])
{
    return into_face(face, (Vecs){world[0], world[1], world[2] * points->depth});
}

INLINE void take_extra(const PointSolver *points, const Sources *sources, Layout at, int k, Lanes give, Screws *total)
{
    void *records[LANES];
    Lanes guess[4], turning[4];
    FIND_RECORDS(records, points->extras, *sources, k, &no_row);
    gather_quads(records, offsetof(PointExtra, rolling), guess);
    gather_quads(records, offsetof(PointExtra, turning), turning);
    Lanes radius = turning[3];
    at.extras[k] = (Extra){guess[3],
                           radius,
                           sources->rolling,
                           inverse(give * radius * radius),
                           into_face(at.face, vecs_at(turning)),
                           into_face(at.face, vecs_at(guess))};
    total->angular = sums(total->angular, scaled(at.extras[k].roll, radius));
}

/// Takes in row `k`, and adds its guess to `total`. The first sets the axes, and `origin`.
INLINE void take_row(const PointSolver *points, const Pack *pack, const Sources *sources, Layout at, int k,
                     Vecs *origin, Screws *total)
{
    void *records[LANES];
    Lanes normal[4], a[4], b[4], guess[4], slip[4] = {0};
    FIND_RECORDS(records, points->rows, *sources, k, &no_row);
    gather_quads(records, offsetof(PointRow, normal), normal);
    gather_quads(records, offsetof(PointRow, arm_a), a);
    gather_quads(records, offsetof(PointRow, arm_b), b);
    gather_quads(records, offsetof(PointRow, friction), guess);
    if (k == 0) set_axes(points, pack, at, vecs_at(normal), (Vecs[]){vecs_at(a), *origin = vecs_at(b)});
    if (at.is_wide)
        place_of(at, k)->offset = scaled(into_face(at.face, differences(vecs_at(b), *origin)),
                                         choose(sources->sizes > (float)k, all(1), all(0)));
    Vecs friction = flat_into_face(points, at.face, guess), drift = {0};
    if (points->drifts.count > 0) {
        FIND_RECORDS(records, points->drifts, *sources, k, &no_row);
        gather_quads(records, 0, slip);
        drift = flat_into_face(points, at.face, slip);
    }
    at.rows[k] =
        (PackedRow){guess[3], a[3], b[3], {drift.y, drift.z}, {friction.y, friction.z}, .bias = normal[3], guess[3]};
    add_load(at, k, guess[3], total);
    add_friction(at, k, friction.y, friction.z, total);
}

INLINE void take_pack(const PointSolver *points, Pack *pack, Layout at)
{
    if (points->streams) prefetch_numbers(at, true);
    Sources sources = find_sources(points, pack);
    Ends ends;
    Gives gives;
    Screws total = {0};
    Vecs origin;
    take_row(points, pack, &sources, at, 0, &origin, &total);
    for (int k = 1; k < at.count; k++) take_row(points, pack, &sources, at, k, &origin, &total);
    at.face->friction = sources.friction;
    at.face->most_bounce = sources.most_bounce;
    fetch(points, pack, &ends);
    find_gives(points, at, mobility_of(&ends), &gives);
    weigh_loads(at, &gives, sources.sizes);
    weigh_friction(at, &gives, sources.sizes);
    pack->rolls = false;
    for (int lane = 0; at.has_extras && lane < LANES; lane++) pack->rolls |= sources.rolling[lane] > 0;
    for (int k = 0; at.has_extras && k < at.count; k++)
        take_extra(points, &sources, at, k, turning_give(&gives), &total);
    push(points, at, total, true, &ends);
    put_back(points, pack, &ends);
}

LANES_TARGET static void pack_range(void *context, int64_t first, int64_t end)
{
    const PointSolver *points = context;
    for (Pack *pack = points->colouring.packs.items + first; pack < points->colouring.packs.items + end; pack++) {
        prefetch_sources(points, pack, end);
        if (form_of(points, pack) == NARROW)
            take_pack(points, pack, layout_of(points, pack, NARROW));
        else
            take_pack(points, pack, layout_of(points, pack, points->extras.count > 0 ? WITH_EXTRAS : WIDE));
    }
}

/// Adding zero leaves no negative ones, whose presence depends on the width.
INLINE void hand_back(const PointSolver *points, const Sources *sources, Layout at, int k)
{
    const PackedRow *row = &at.rows[k];
    const Way *along = at.face->along;
    PointRow unused;
    void *records[LANES];
    Lanes answer[4] = {[3] = row->load + 0.0F};
    Vecs friction = sums(scaled(along[1].way, row->friction[0]), scaled(along[2].way, row->friction[1]));
    friction.z *= points->depth;
    put_vecs(answer, sums(friction, (Vecs){0}));
    FIND_RECORDS(records, points->rows, *sources, k, &unused);
    scatter_quads(records, offsetof(PointRow, friction), answer);
    if (!at.has_extras) return;
    put_vecs(answer, sums(out_of_face(at.face, at.extras[k].roll), (Vecs){0}));
    FIND_RECORDS(records, points->extras, *sources, k, &unused);
    scatter_quads(records, offsetof(PointExtra, rolling), answer);
}

/// A steady force has given half its impulse by the half step. What came on top of the guess is taken for an impact,
/// and has given all of it, unless `no_impacts`.
INLINE void halve_pack(const PointSolver *points, const Pack *pack, Layout at)
{
    if (points->streams) prefetch_numbers(at, true);
    Sources sources = find_sources(points, pack);
    Screws total = {0};
    for (int k = 0; k < at.count; k++) {
        hand_back(points, &sources, at, k);
        PackedRow *row = &at.rows[k];
        Lanes steady = points->no_impacts ? all(1) : least(row->guess / (row->load + 1e-30F), all(1));
        Lanes share = -steady * points->withdrawn;
        add_load(at, k, row->load * share, &total);
        add_friction(at, k, row->friction[0] * share, row->friction[1] * share, &total);
        if (at.has_extras) total.angular = sums(total.angular, scaled(at.extras[k].roll, at.extras[k].radius * share));
        row->load += row->load * share;
        row->bias = row->move_bias;
    }
    Ends ends;
    fetch(points, pack, &ends);
    push(points, at, total, true, &ends);
    put_back(points, pack, &ends);
}

LANES_TARGET static void halve_range(void *context, int64_t first, int64_t end)
{
    const PointSolver *points = context;
    for (const Pack *pack = points->colouring.packs.items + first; pack < points->colouring.packs.items + end; pack++) {
        prefetch_sources(points, pack, end);
        if (form_of(points, pack) == NARROW)
            halve_pack(points, pack, layout_of(points, pack, NARROW));
        else
            halve_pack(points, pack, layout_of(points, pack, points->extras.count > 0 ? WITH_EXTRAS : WIDE));
    }
}
