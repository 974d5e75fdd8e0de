// Two boxes are the commonest pair of hulls, and their three axes or four corners fit one vector. These do for them
// what the general code would, to within rounding.
#pragma once

#include "collide/clip.h"

typedef struct BoxKernels {
    /// As separation_of_hulls.
    Separation (*separation)(const Solid *a, const Solid *b, double tie);
    /// As least_distance, but that it may be too much by `rounding` metres.
    double (*least_distance)(const Solid *a, const Solid *b, double enough, double rounding);
    /// As clip_to_face, for the owner `a`. False, with nothing done, if the points are too many to keep them all.
    bool (*clip)(const FaceContact *contact, const Solid *a, const Solid *b, Manifold *manifold);
    /// False only if no face has the other box less than `depth` metres under it, and is closing on that at no more
    /// than `fastest`. `approach` is a's velocity relative to b.
    bool (*may_pass)(const Solid *a, const Solid *b, double depth, const Vec3 *approach, double fastest);
} BoxKernels;

/// The same code, from box_lanes.h, for each kind of processor.
extern const BoxKernels boxes_portable, boxes_avx2;

static inline const BoxKernels *box_kernels(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return &boxes_avx2;
#endif
    return &boxes_portable;
}

static inline bool are_boxes(const Solid *a, const Solid *b)
{
    return a->part->is_box && b->part->is_box;
}

/// Two solids as the kernels take them, each about its own centre and in its own axes. It points into itself.
typedef struct BoxPair {
    const Solid *a, *b;
    Part parts[2];
    Solid solids[2];
} BoxPair;

/// Makes `box`, with `part`, stand for a solid whose part is a block. Returns it.
const Solid *place_block(const Solid *solid, Part *part, Solid *box);

/// False unless each is a box, or a block of a compound.
static inline bool as_boxes(const Solid *a, const Solid *b, BoxPair *pair)
{
    if (!(a->part->is_box || a->part->block) || !(b->part->is_box || b->part->block)) return false;
    pair->a = a->part->is_box ? a : place_block(a, &pair->parts[0], &pair->solids[0]);
    pair->b = b->part->is_box ? b : place_block(b, &pair->parts[1], &pair->solids[1]);
    return true;
}
