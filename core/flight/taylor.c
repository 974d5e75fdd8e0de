#include "flight/taylor.h"

#include "math/roots.h"
#include "math/rough.h"

#define ORDER (PIECE_DEGREE - 1) // of the velocity
#define TOLERANCE 1e-13          // on the velocity, relative, for each piece

/// The series of the airspeed u and of s = |u|. With a `shift` of 1, u[0] is zero. Let u be p along its first direction
/// and r across it; then s = p + d, where d·(p + s) = r·r. Unlike s² = u·u, that loses no digits in a straight line.
static inline __attribute__((always_inline)) void expand(const ForceModel *forces, int shift, Vec3 *u, double *s)
{
    s[shift] = vlength(u[shift]);
    double per_speed = s[shift] > 0 && forces->drag > 0 ? 1 / s[shift] : 0, d[ORDER], sums[ORDER];
    Vec3 way = per_speed > 0 ? vdiv(u[shift], s[shift]) : VEC_ZERO, r[ORDER];
    UNROLLED (int n = shift; n < ORDER; n++) {
        if (n > shift) {
            int pair = n + shift;
            double p = vdot(u[n], way), sum = pair % 2 || n == shift + 1 ? 0 : vdot(r[pair / 2], r[pair / 2]), rest = 0;
            UNROLLED (int j = (pair - 1) / 2; j > shift; j--) sum += 2 * vdot(r[j], r[pair - j]);
            UNROLLED (int j = shift + 2; j < n; j++) rest += d[j] * sums[pair - j];
            r[n] = vmadd(u[n], way, -p);
            d[n] = (sum - rest) * (per_speed / 2);
            s[n] = p + d[n];
            sums[n] = p + s[n];
        }
        if (n == 0) continue;
        Vec3 product = VEC_ZERO;
        UNROLLED (int j = 1; j < n; j++) product = vmadd(product, u[n - j], s[j]);
        product = vmadd(vmadd(product, u[n], s[0]), u[0], s[n]);
        u[n + 1] = vscale(vmadd(vmadd(vcross(forces->magnus, u[n]), u[n], -forces->damping), product, -forces->drag),
                          1.0 / (n + 1));
    }
}

void taylor_piece(const ForceModel *forces, Piece *piece)
{
    Vec3 u[ORDER + 1] = {vsub(piece->c[1], forces->wind)};
    double s[ORDER + 1] = {0}, pull = vlength(forces->accel), airspeed = vlength(u[0]);

    // At zero airspeed |u| has no series, but with u = t·w it is t·|w| from then on.
    double rate = force_model_stiffness(forces, piece->c[1]) + sqrt(forces->drag * pull);
    double scale = airspeed + (rate > 0 ? lesser(pull / rate, pull) : pull);
    int shift = airspeed <= 1e-14 * scale && pull > 0;
    if (shift) u[0] = VEC_ZERO;

    u[1] = vadd(vmadd(vcross(forces->magnus, u[0]), u[0], -forces->damping - (shift ? 0 : forces->drag * airspeed)),
                forces->accel);
    // At terminal velocity the rest of the flight is a line, however stiff the approach was.
    if (vlength(u[1]) <= 1e-14 * (pull + forces->damping * (vlength(forces->wind) + 1e-6)) ||
        (pull == 0 && airspeed <= 1e-14 * vlength(forces->wind))) {
        piece->c[2] = VEC_ZERO;
        return;
    }
    if (shift)
        expand(forces, 1, u, s);
    else
        expand(forces, 0, u, s);

    double span = 2 / rate; // inside the region where the series damps errors
    for (int n = ORDER - 1; n <= ORDER; n++)
        span = lesser(span, rough_exp((rough_log(TOLERANCE * scale) - rough_log(vlength(u[n]))) / n));
    // Where the airspeed passes through zero the series of |u| carries on into negative values.
    double zeros[ORDER];
    if (forces->drag > 0 && poly_roots(s + shift, ORDER - 1 - shift, span, zeros) > 0) span = zeros[0];

    UNROLLED (int n = 1; n <= ORDER; n++) piece->c[n + 1] = vscale(u[n], 1.0 / (n + 1));
    piece->degree = PIECE_DEGREE;
    piece->span = span;
}
