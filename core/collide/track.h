// A body's motion in one cache line: enough to rule out nearly every pair that the broad phase finds.
#pragma once

#include "flight/piece.h"

/// From `start`, for `span` seconds, the body stays within `reach` of pos + vel·t + bend·t².
typedef struct Track {
    Vec3 pos;
    double start;
    float vel[3], bend[3];
    float span, reach;
} Track;

static inline Track track_make(const Piece *piece, double from, double to, double reach)
{
    double t = from - piece->start, span = isinf(to) ? 0 : to - from;
    Vec3 pos = piece_position(piece, t), vel = piece_slope(piece, t), bend = vscale(piece_acceleration(piece, t), 0.5);
    double travel = (vmost(vabs(vel)) + vmost(vabs(bend)) * span) * span;
    reach = 1.001 * reach + 1e-6 * travel + 1e-12 * vmost(vabs(pos));
    if (piece->degree > 2) reach += piece_jerk_bound(piece, t + span) * span * span * span / 6;
    if (!(reach + vmost(vabs(vel)) + vmost(vabs(bend)) < 1e30)) return (Track){.span = INFINITY, .reach = INFINITY};
    return (Track){pos,
                   from,
                   {(float)vel.x, (float)vel.y, (float)vel.z},
                   {(float)bend.x, (float)bend.y, (float)bend.z},
                   (float)((to - from) * (1 + 1e-6)),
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

/// False if the two stay apart from the start of `a`, the later. Their offset strays from its chord by bend·t²/4.
static inline bool tracks_may_meet(const Track *a, const Track *b)
{
    double t = a->start - b->start, span = lesser(a->span, b->span - t);
    Vec3 other = vec(b->bend[0], b->bend[1], b->bend[2]), bend = vsub(other, vec(a->bend[0], a->bend[1], a->bend[2]));
    Vec3 mean = vmadd(vec(b->vel[0], b->vel[1], b->vel[2]), other, t), offset = vmadd(vsub(b->pos, a->pos), mean, t);
    Vec3 chord = vscale(vmadd(vsub(vmadd(mean, other, t), vec(a->vel[0], a->vel[1], a->vel[2])), bend, span), span);
    double whole = vdot(chord, chord) + 1e-100; // both sides are multiplied by this, to spare a division
    Vec3 nearest = vmadd(vscale(offset, whole), chord, clamp(-vdot(offset, chord), 0, whole));
    double room = (double)a->reach + b->reach + (fabs(bend.x) + fabs(bend.y) + fabs(bend.z)) * square(span) / 4;
    return !(vdot(nearest, nearest) > square(room * whole));
}
