// Vectors, and the scalar helpers that go with them.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define PI 3.14159265358979323846
#define UNUSED __attribute__((unused))
#ifdef __clang__ // which would take a count as leave to unroll before it knows the loop's length
#define UNROLLED _Pragma("clang loop unroll(full)") for
#else
#define UNROLLED _Pragma("GCC unroll 32") for
#endif

/// Two numbers side by side, which every processor can work on at once.
typedef double Two __attribute__((vector_size(16), aligned(8), may_alias));

typedef struct Vec3 {
    double x, y, z;
} Vec3;

#define VEC_ZERO ((Vec3){0, 0, 0})
#define VEC_UP ((Vec3){0, 1, 0})

/// GCC would make a branch of a comparison with a constant, and the processor would often guess it wrong.
static inline double unforeseen(double value)
{
#if defined __x86_64__ && !defined __clang__
    if (__builtin_constant_p(value)) __asm__("" : "+x"(value));
#endif
    return value;
}

// Unlike fmin and fmax these compile to one instruction.
static inline double lesser(double a, double b)
{
    b = unforeseen(b);
    return a < b ? a : b;
}
static inline double greater(double a, double b)
{
    b = unforeseen(b);
    return a > b ? a : b;
}
static inline double clamp(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}
/// `later`, unless that has rounded to no more than `time`; then the next number after it.
static inline double after(double time, double later)
{
    return later > time ? later : nextafter(time, INFINITY);
}
static inline double square(double value)
{
    return value * value;
}
static inline double to_degrees(double radians)
{
    return radians * (180 / PI);
}
static inline double to_radians(double degrees)
{
    return degrees * (PI / 180);
}

static inline Vec3 vec(double x, double y, double z)
{
    return (Vec3){x, y, z};
}
static inline Vec3 vadd(Vec3 a, Vec3 b)
{
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline Vec3 vsub(Vec3 a, Vec3 b)
{
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline Vec3 vneg(Vec3 a)
{
    return vec(-a.x, -a.y, -a.z);
}
static inline Vec3 vscale(Vec3 a, double s)
{
    return vec(a.x * s, a.y * s, a.z * s);
}
static inline Vec3 vdiv(Vec3 a, double s)
{
    return vec(a.x / s, a.y / s, a.z / s);
}
/// Component by component.
static inline Vec3 vmul(Vec3 a, Vec3 b)
{
    return vec(a.x * b.x, a.y * b.y, a.z * b.z);
}
/// a + b·s
static inline Vec3 vmadd(Vec3 a, Vec3 b, double s)
{
    return vec(a.x + b.x * s, a.y + b.y * s, a.z + b.z * s);
}
static inline Vec3 vlerp(Vec3 a, Vec3 b, double t)
{
    return vmadd(a, vsub(b, a), t);
}
static inline Vec3 vmin(Vec3 a, Vec3 b)
{
    return vec(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z));
}
static inline Vec3 vmax(Vec3 a, Vec3 b)
{
    return vec(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
}
static inline Vec3 vabs(Vec3 a)
{
    return vec(fabs(a.x), fabs(a.y), fabs(a.z));
}
static inline double vdot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Vec3 vcross(Vec3 a, Vec3 b)
{
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline double vlength(Vec3 a)
{
    return sqrt(vdot(a, a));
}
static inline double vdistance(Vec3 a, Vec3 b)
{
    return vlength(vsub(a, b));
}
/// The length of the horizontal part.
static inline double vground(Vec3 a)
{
    return sqrt(a.x * a.x + a.z * a.z);
}
/// The length of the part in x and y.
static inline double vflat(Vec3 a)
{
    return sqrt(a.x * a.x + a.y * a.y);
}
static inline double vleast(Vec3 a)
{
    return lesser(a.x, lesser(a.y, a.z));
}
static inline double vmost(Vec3 a)
{
    return greater(a.x, greater(a.y, a.z));
}
static inline double vaxis(Vec3 a, int axis)
{
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}
static inline bool vzero(Vec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}
static inline bool vfinite(Vec3 a)
{
    return isfinite(a.x + a.y + a.z);
}
/// The part of `a` square to the unit vector `normal`.
static inline Vec3 vreject(Vec3 a, Vec3 normal)
{
    return vmadd(a, normal, -vdot(a, normal));
}

/// The unit vector along `a`, or `fallback` if it has no length.
static inline Vec3 vunit_or(Vec3 a, Vec3 fallback)
{
    double length = vlength(a);
    return length > 0 ? vdiv(a, length) : fallback;
}

static inline Vec3 vunit(Vec3 a)
{
    return vunit_or(a, VEC_ZERO);
}

/// A unit vector square to the unit vector `n`; it lies in the x-y plane unless `n` is close to z.
static inline Vec3 vperpendicular(Vec3 n)
{
    return vunit(fabs(n.z) < 0.9 ? vec(n.y, -n.x, 0) : vec(n.z, 0, -n.x));
}

/// Degrees above the horizontal.
static inline double vangle(Vec3 a)
{
    return to_degrees(atan2(a.y, vground(a))) + 0.0;
}

/// Degrees from +x toward -z.
static inline double vyaw(Vec3 a)
{
    return a.x == 0 && a.z == 0 ? 0 : to_degrees(atan2(0.0 - a.z, a.x));
}

static inline void put_floats(float out[3], Vec3 value)
{
    out[0] = (float)value.x, out[1] = (float)value.y, out[2] = (float)value.z;
}

static inline Vec3 from_floats(const float in[3])
{
    return vec(in[0], in[1], in[2]);
}
