#include "flight/taylor.h"

#include "math/roots.h"

#define ORDER (PIECE_DEGREE - 1) // of the velocity
#define TOLERANCE 1e-13          // on the velocity, relative, for each piece

/// Coefficient `n` of s = |u|, from s² = u·u and the coefficients before it.
static double speed_term(const Vec3 *u, const double *s, int n)
{
    if (n == 0) return vlength(u[0]);
    double sum = vdot(u[0], u[n]);
    for (int j = 1; 2 * j < n; j++) sum += vdot(u[j], u[n - j]) - s[j] * s[n - j];
    if (n % 2 == 0) sum += (vdot(u[n / 2], u[n / 2]) - square(s[n / 2])) / 2;
    return sum / s[0];
}

void taylor_piece(const Law *law, Piece *piece)
{
    Vec3 u[ORDER + 1] = {vsub(piece->c[1], law->wind)};
    double s[ORDER + 1] = {0}, pull = vlength(law->accel), airspeed = vlength(u[0]);

    // At zero airspeed |u| has no series, but with u = t·w it is t·|w| from then on.
    double rate = law_stiffness(law, piece->c[1]) + sqrt(law->drag * pull);
    double scale = airspeed + (rate > 0 ? lesser(pull / rate, pull) : pull);
    int shift = airspeed <= 1e-14 * scale && pull > 0;
    if (shift) u[0] = VEC_ZERO;

    for (int n = 0; n < ORDER; n++) {
        Vec3 accel = vmadd(vcross(law->magnus, u[n]), u[n], -law->damping);
        if (law->drag > 0 && scale > 0) {
            if (n >= shift) s[n] = speed_term(u + shift, s + shift, n - shift);
            Vec3 product = VEC_ZERO;
            for (int j = 0; j <= n; j++) product = vmadd(product, u[n - j], s[j]);
            accel = vmadd(accel, product, -law->drag);
        }
        if (n == 0) {
            accel = vadd(accel, law->accel);
            // At terminal velocity the rest of the flight is a line, however stiff the approach was.
            if (vlength(accel) <= 1e-14 * (pull + law->damping * (vlength(law->wind) + 1e-6)) ||
                (pull == 0 && airspeed <= 1e-14 * vlength(law->wind))) {
                piece->c[2] = VEC_ZERO;
                return;
            }
        }
        u[n + 1] = vdiv(accel, n + 1);
    }

    double span = 2 / rate; // inside the region where the series damps errors
    for (int n = ORDER - 1; n <= ORDER; n++) span = lesser(span, pow(TOLERANCE * scale / vlength(u[n]), 1.0 / n));
    // Where the airspeed passes through zero the series of |u| carries on into negative values.
    double zeros[ORDER];
    if (law->drag > 0 && poly_roots(s + shift, ORDER - 1 - shift, span, zeros) > 0) span = zeros[0];

    for (int n = 1; n <= ORDER; n++) piece->c[n + 1] = vdiv(u[n], n + 1);
    piece->degree = PIECE_DEGREE;
    piece->span = span;
}
