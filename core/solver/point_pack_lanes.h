// How points.h keeps a pack: a patch in each lane. Include float_lanes.h first.
//
// The points of a patch share a normal. So its bodies are met only through six axes, along and about that normal and
// two tangents, and each point is just an offset in those. Vectors here are in those axes unless they say otherwise,
// with x along the normal. A pack of single points needs only the first three, and is called narrow. Its lanes get the
// same bits as they would in a wide one, whose further terms are then all zero.
#pragma once

#include "math/vecs.h"
#include "platform/memory.h"
#include "solver/points.h"

#define STREAM_AHEAD 8 // narrow packs

/// What a row has in any pack. The last three are all that the second solve reads.
typedef struct PackedRow {
    Lanes guess, move_bias, rebound; ///< As in a PointRow.
    Lanes drift[2], friction[2];     ///< Friction's offsets and impulses.
    Lanes mass, bias, load;
} PackedRow;

/// What a unit of impulse along or about an axis adds to each end's `turn`.
typedef struct Turns {
    Vecs ends[2];
} Turns;

typedef struct Way {
    Vecs way; ///< In the world's axes.
    Turns turns;
} Way;

/// What any pack has. The origin is its first point.
typedef struct Face {
    Way along[3];
    Lanes shear[2]; ///< The speed along each tangent, for a unit impulse along the normal.
    Lanes slide_mass, friction, most_bounce;
} Face;

/// What a wide pack has too.
typedef struct Breadth {
    Turns about[3];
    Vecs load_spin;         ///< For a unit impulse along the normal.
    Vecs tilt_spin[2];      ///< For one about each tangent.
    Lanes tilt_shear[2][2]; ///< The same, and the speed along each tangent.
} Breadth;

/// For a row of a wide pack.
typedef struct Place {
    Vecs offset;       ///< m
    Lanes couplings[]; ///< What it takes on of each row's first round. See patch.h.
} Place;

/// For a row, if the solver has extras.
typedef struct Extra {
    Lanes high;
    Lanes radius, rolling, roll_mass; ///< The constraint's.
    Vecs turning, roll;               ///< Rolling's offset and impulse.
} Extra;

/// Where a pack's numbers are.
typedef struct Layout {
    int count, vectors; ///< Its rows, and its size.
    bool is_wide, has_extras;
    PackedRow *rows;
    Face *face;
    Breadth *breadth;
    Lanes *places;
    Extra *extras;
} Layout;

#define VECTORS_IN(type) ((int)(sizeof(type) / sizeof(Lanes)))
#define NARROW_VECTORS (VECTORS_IN(PackedRow) + VECTORS_IN(Face))

/// The kernels are compiled once for each.
typedef enum PackForm { NARROW, WIDE, WITH_EXTRAS } PackForm;

INLINE PackForm form_of(const PointSolver *points, const Pack *pack)
{
    return points->extras.count > 0 ? WITH_EXTRAS : pack->count > 1 ? WIDE : NARROW;
}

INLINE int vectors_for(int rows, PackForm form)
{
    int each = VECTORS_IN(PackedRow) + VECTORS_IN(Place) + rows + (form == WITH_EXTRAS ? VECTORS_IN(Extra) : 0);
    return form == NARROW ? NARROW_VECTORS : VECTORS_IN(Face) + VECTORS_IN(Breadth) + rows * each;
}

INLINE Layout layout_of(const PointSolver *points, const Pack *pack, PackForm form)
{
    int count = form == NARROW ? 1 : pack->count;
    Layout at = {count, vectors_for(count, form), form != NARROW, form == WITH_EXTRAS};
    at.rows = (PackedRow *)((Lanes *)points->numbers + pack->numbers);
    at.face = (Face *)(at.rows + count);
    at.breadth = (Breadth *)(at.face + 1);
    at.places = (Lanes *)(at.breadth + 1);
    at.extras = (Extra *)(at.places + (ptrdiff_t)count * (VECTORS_IN(Place) + count));
    return at;
}

INLINE Place *place_of(Layout at, ptrdiff_t k)
{
    return (Place *)(at.places + k * (VECTORS_IN(Place) + at.count));
}

/// Asks the cache for as many numbers as the pack has, some way ahead of it.
INLINE void prefetch_numbers(Layout at, bool rubs)
{
    const Lanes *ahead = (const Lanes *)at.rows + (ptrdiff_t)STREAM_AHEAD * NARROW_VECTORS;
    if (rubs || at.is_wide)
        prefetch_bytes(ahead, 0, at.vectors * sizeof(Lanes));
    else
        prefetch_bytes(ahead, offsetof(PackedRow, mass), sizeof(PackedRow) + sizeof(Way));
}

/// In each lane a velocity and a spin, or an impulse and its moment.
typedef struct Screws {
    Vecs linear, angular;
} Screws;

INLINE Lanes speed_at(Layout at, int k, const Screws *motion)
{
    if (!at.is_wide) return motion->linear.x;
    return motion->linear.x + crosses(motion->angular, place_of(at, k)->offset).x;
}

INLINE Vecs velocity_at(Layout at, int k, const Screws *motion)
{
    return at.is_wide ? sums(motion->linear, crosses(motion->angular, place_of(at, k)->offset)) : motion->linear;
}

INLINE void add_load(Layout at, int k, Lanes load, Screws *total)
{
    total->linear.x += load;
    if (!at.is_wide) return;
    total->angular.y += place_of(at, k)->offset.z * load;
    total->angular.z -= place_of(at, k)->offset.y * load;
}

INLINE void add_friction(Layout at, int k, Lanes along, Lanes across, Screws *total)
{
    total->linear.y += along, total->linear.z += across;
    if (!at.is_wide) return;
    Vecs offset = place_of(at, k)->offset;
    total->angular.x += offset.y * across - offset.z * along;
    total->angular.y -= offset.x * across;
    total->angular.z += offset.x * along;
}

INLINE Vecs into_face(const Face *face, Vecs world)
{
    return (Vecs){dots(face->along[0].way, world), dots(face->along[1].way, world), dots(face->along[2].way, world)};
}

INLINE Vecs blend(Vecs a, Vecs b, Vecs c, Vecs shares)
{
    return sums(sums(scaled(a, shares.x), scaled(b, shares.y)), scaled(c, shares.z));
}

INLINE Vecs out_of_face(const Face *face, Vecs own)
{
    return blend(face->along[0].way, face->along[1].way, face->along[2].way, own);
}

/// The two ends of a pack, each as in a PointBody.
typedef struct Ends {
    Lanes vels[2][4], turns[2][4];
} Ends;

INLINE Lanes mobility_of(const Ends *ends)
{
    return ends->vels[0][3] + ends->vels[1][3];
}

INLINE void fetch(const PointSolver *points, const Pack *pack, Ends *ends)
{
    UNROLLED (int side = 0; side < 2; side++) {
        void *bodies[LANES];
        UNROLLED (int lane = 0; lane < LANES; lane++) bodies[lane] = &points->bodies.items[pack->slots[side][lane]];
        gather_quads(bodies, offsetof(PointBody, vel), ends->vels[side]);
        gather_quads(bodies, offsetof(PointBody, turn), ends->turns[side]);
    }
}

/// Slot 0 is never written, so threads may all read it. What is meant for it goes to the group's spare body.
INLINE void put_back(const PointSolver *points, const Pack *pack, const Ends *ends)
{
    int spare = points->bodies.count + SPARE_BODIES * (pack->colour / COLOURS + 1);
    UNROLLED (int side = 0; side < 2; side++) {
        void *bodies[LANES];
        Mask slots;
        __builtin_memcpy(&slots, pack->slots[side], sizeof slots);
        slots = (slots | ((slots == 0) & spare)) * (int)sizeof(PointBody);
        UNROLLED (int lane = 0; lane < LANES; lane++)
            bodies[lane] = (char *)points->bodies.items + (uint32_t)slots[lane];
        scatter_quads(bodies, offsetof(PointBody, vel), ends->vels[side]);
        scatter_quads(bodies, offsetof(PointBody, turn), ends->turns[side]);
    }
}

INLINE Lanes turning_by(const Turns *turns, const Ends *ends)
{
    return dots(turns->ends[0], vecs_at(ends->turns[0])) + dots(turns->ends[1], vecs_at(ends->turns[1]));
}

/// Of the second end past the first.
INLINE Screws measure(Layout at, const Ends *ends)
{
    Vecs relative = differences(vecs_at(ends->vels[1]), vecs_at(ends->vels[0]));
    Lanes linear[3], angular[3] = {0};
    UNROLLED (int i = 0; i < 3; i++) {
        linear[i] = dots(at.face->along[i].way, relative) + turning_by(&at.face->along[i].turns, ends);
        if (at.is_wide) angular[i] = turning_by(&at.breadth->about[i], ends);
    }
    return (Screws){vecs_at(linear), vecs_at(angular)};
}

/// Gives the second end that impulse, and the first its opposite. Unless it `rubs`, it is only loads.
INLINE void push(const PointSolver *points, Layout at, Screws impulse, bool rubs, Ends *ends)
{
    const Way *along = at.face->along;
    const Turns *about = at.breadth->about;
    Vecs linear = rubs ? out_of_face(at.face, impulse.linear) : scaled(along->way, impulse.linear.x);
    linear.z *= points->depth;
    UNROLLED (int side = 0; side < 2; side++) {
        Vecs vel = vecs_at(ends->vels[side]), change = scaled(linear, ends->vels[side][3]);
        put_vecs(ends->vels[side], side ? sums(vel, change) : differences(vel, change));
        Vecs turn = rubs ? blend(along[0].turns.ends[side], along[1].turns.ends[side], along[2].turns.ends[side],
                                 impulse.linear)
                         : scaled(along->turns.ends[side], impulse.linear.x);
        if (at.is_wide) {
            Vecs tilt =
                sums(scaled(about[1].ends[side], impulse.angular.y), scaled(about[2].ends[side], impulse.angular.z));
            turn = sums(turn, rubs ? sums(tilt, scaled(about[0].ends[side], impulse.angular.x)) : tilt);
        }
        put_vecs(ends->turns[side], sums(vecs_at(ends->turns[side]), turn));
    }
}
