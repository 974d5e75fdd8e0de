#include "flight/piece.h"

#include "math/roots.h"

// The parabola that osculates at the middle, widened by Taylor's remainder.
Bounds piece_bounds(const Piece *piece, double from, double to)
{
    double half = (to - from) / 2, middle = from + half;
    Vec3 pos = piece_position(piece, middle), vel = piece_slope(piece, middle),
         accel = piece_acceleration(piece, middle);
    Vec3 halves = vec(half, half, half), peaks = vec(-vel.x / accel.x, -vel.y / accel.y, -vel.z / accel.z);
    peaks = vmin(vmax(peaks, vneg(halves)), halves); // and an end, for what is not a number
    Vec3 first = vmadd(pos, vmadd(vel, accel, -half / 2), -half), last = vmadd(pos, vmadd(vel, accel, half / 2), half);
    Bounds bounds = bounds_include((Bounds){vmin(first, last), vmax(first, last)},
                                   vadd(pos, vmul(vadd(vel, vmul(accel, vscale(peaks, 0.5))), peaks)));
    return bounds_grow(bounds, piece_jerk_bound(piece, to) * half * half * half / 6);
}

/// The first root in (from, to] at which the polynomial is not rising.
static double first_fall(const double *c, int degree, double from, double to)
{
    double roots[PIECE_DEGREE], slope[PIECE_DEGREE] = {0};
    int count = poly_roots(c, degree, to, roots);
    for (int k = 1; k <= degree; k++) slope[k - 1] = k * c[k];
    for (int i = 0; i < count; i++)
        if (roots[i] > from && poly_value(slope, degree - 1, roots[i]) <= 0) return roots[i];
    return INFINITY;
}

double piece_descent(const Piece *piece, Vec3 up, double level, double from, double to)
{
    double height[PIECE_DEGREE + 1] = {vdot(piece->c[0], up) - level};
    for (int k = 1; k <= piece->degree; k++) height[k] = vdot(piece->c[k], up);
    return first_fall(height, piece->degree, from, to);
}

double piece_peak(const Piece *piece, Vec3 up, double from, double to)
{
    double climb[PIECE_DEGREE] = {0};
    for (int k = 1; k <= piece->degree; k++) climb[k - 1] = k * vdot(piece->c[k], up);
    return first_fall(climb, piece->degree - 1, from, to);
}

double piece_highest(const Piece *piece, double from, double to)
{
    double best = from, top = piece_position(piece, from).y;
    for (double t = from; t < to;) {
        t = lesser(piece_peak(piece, VEC_UP, t, to), to);
        double height = piece_position(piece, t).y;
        if (height > top) {
            top = height;
            best = t;
        }
    }
    return best;
}
