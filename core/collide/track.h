// A body's motion in one cache line: enough to rule out nearly every pair that the broad phase finds.
#pragma once

#include "flight/piece.h"
#include "math/width.h"

/// From `start`, for `span` seconds, the body stays within `reach` of pos + vel·t + bend·t².
typedef struct Track {
    Vec3 pos;
    double start;
    float vel[3], span; ///< A negative span marks one that has been withdrawn.
    float bend[3], reach;
} Track;

static inline Track track_make(const Piece *piece, double from, double to, double reach)
{
    double t = from - piece->start, span = isinf(to) ? 0 : to - from;
    Vec3 pos = piece_position(piece, t), vel = piece_slope(piece, t), bend = vscale(piece_acceleration(piece, t), 0.5);
    double travel = (vmost(vabs(vel)) + vmost(vabs(bend)) * span) * span;
    reach = 1.001 * reach + 4e-6 * travel + 1e-12 * vmost(vabs(pos));
    if (piece->degree > 2) reach += piece_jerk_bound(piece, t + span) * span * span * span / 6;
    if (!(reach + vmost(vabs(vel)) + vmost(vabs(bend)) < 1e15)) return (Track){.span = INFINITY, .reach = INFINITY};
    return (Track){pos,
                   from,
                   {(float)vel.x, (float)vel.y, (float)vel.z},
                   (float)((to - from) * (1 + 1e-6)),
                   {(float)bend.x, (float)bend.y, (float)bend.z},
                   (float)reach};
}

#define TRACK_LASTS 1e9F // s

/// For a body that stays within `reach` of `pos`, until further notice.
static inline Track track_within(Vec3 pos, double now, double reach)
{
    return (Track){pos, now, .span = TRACK_LASTS, .reach = (float)(1.001 * reach + 1e-12 * vmost(vabs(pos)))};
}

static inline bool track_lasts(const Track *track)
{
    return track->span == TRACK_LASTS;
}

/// The same code, from track_lanes.h, at each width.
int tracks_portable(const Track *own, const Track *tracks, const int *items, int count, int *kept);
int tracks_avx2(const Track *own, const Track *tracks, const int *items, int count, int *kept);

/// Lists those items whose tracks may come near `own`, which starts no sooner, and returns how many. `kept` must have
/// room for one more than `count`.
static inline int tracks_sift(const Track *own, const Track *tracks, const int *items, int count, int *kept)
{
#ifdef __x86_64__
    if (count > 4 && widest() >= WIDTH_AVX2) return tracks_avx2(own, tracks, items, count, kept);
#endif
    return tracks_portable(own, tracks, items, count, kept);
}
