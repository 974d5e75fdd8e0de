// One polynomial piece of a path.
#pragma once

#include "math/bounds.h"

#define PIECE_DEGREE 14

/// position(start + t) = c[0] + c[1]·t + ... for t from 0 to `span`.
typedef struct Piece {
    double start; ///< s
    double span;  ///< s; infinite in a vacuum
    int degree;
    /// A step of the contact solver. Such a piece is quadratic, and its velocity is c[3] + c[4]·t + c[5]·t²: the
    /// solver also moves bodies out of overlaps, and that movement must not count as momentum.
    bool stepped;
    Vec3 c[PIECE_DEGREE + 1];
} Piece;

static inline void piece_quadratic(Piece *piece, double start, Vec3 pos, Vec3 vel, Vec3 accel)
{
    piece->start = start;
    piece->span = INFINITY;
    piece->degree = 2;
    piece->stepped = false;
    piece->c[0] = pos;
    piece->c[1] = vel;
    piece->c[2] = vscale(accel, 0.5);
}

// Each `t` below is in seconds from the piece's start. Most pieces are parabolas, and have a short cut.

static inline Vec3 piece_position(const Piece *piece, double t)
{
    if (piece->degree == 2) return vmadd(piece->c[0], vmadd(piece->c[1], piece->c[2], t), t);
    Vec3 sum = piece->c[piece->degree];
    for (int k = piece->degree - 1; k >= 0; k--) sum = vmadd(piece->c[k], sum, t);
    return sum;
}

/// The derivative of the position.
static inline Vec3 piece_slope(const Piece *piece, double t)
{
    if (piece->degree == 2) return vmadd(piece->c[1], vscale(piece->c[2], 2), t);
    Vec3 sum = vscale(piece->c[piece->degree], piece->degree);
    for (int k = piece->degree - 1; k >= 1; k--) sum = vmadd(vscale(piece->c[k], k), sum, t);
    return sum;
}

static inline Vec3 piece_velocity(const Piece *piece, double t)
{
    return piece->stepped ? vmadd(piece->c[3], vmadd(piece->c[4], piece->c[5], t), t) : piece_slope(piece, t);
}

static inline Vec3 piece_acceleration(const Piece *piece, double t)
{
    if (piece->degree == 2) return vmadd(VEC_ZERO, piece->c[2], 2);
    Vec3 sum = VEC_ZERO;
    for (int k = piece->degree; k >= 2; k--) sum = vmadd(vscale(piece->c[k], k * (k - 1)), sum, t);
    return sum;
}

/// No less than the size of the third derivative anywhere from 0 to `t`.
static inline double piece_jerk_bound(const Piece *piece, double t)
{
    double sum = 0;
    for (int k = piece->degree; k >= 3; k--) sum = sum * t + k * (k - 1) * (k - 2) * vlength(piece->c[k]);
    return sum;
}

/// Holds every position from `from` to `to`.
Bounds piece_bounds(const Piece *piece, double from, double to);

/// The first time in (from, to] at which position·up comes down through `level`; infinity if there is none.
double piece_descent(const Piece *piece, Vec3 up, double level, double from, double to);

/// The first time in (from, to] at which position·up stops rising; infinity if there is none.
double piece_peak(const Piece *piece, Vec3 up, double from, double to);

/// The time in [from, to] of the highest point; the earliest, if several are level.
double piece_highest(const Piece *piece, double from, double to);
