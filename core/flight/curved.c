#include "flight/curved.h"

#include "math/rough.h"

#define LANES 2 // which cost no more than one
#define LANES_TARGET
#define ORDER (PIECE_DEGREE - 1) // of the velocity
#include "flight/curved_series.h"

#define TOLERANCE 1e-13 // on the velocity, relative, for each piece
#define NEAR_STILL 0.01 // s in which the airspeed could fall to zero

static LaneLaw lane_law(const ForceModel *forces)
{
    const Curves *curves = &forces->curves;
    return (LaneLaw){{all(forces->accel.x), all(forces->accel.y), all(forces->accel.z)},
                     {all(forces->magnus.x), all(forces->magnus.y), all(forces->magnus.z)},
                     all(forces->drag),
                     all(forces->damping),
                     all(curves->decay),
                     all(curves->saturation),
                     all(curves->spin_drag),
                     all(curves->rise),
                     all(curves->rise_level),
                     all(curves->crisis),
                     all(curves->crisis_speed),
                     all(curves->crisis_width),
                     all(rise_lasts(curves))};
}

bool curved_piece(const ForceModel *forces, Piece *piece)
{
    Vec3 first = vsub(piece->c[1], forces->wind), terms[ORDER + 1];
    double airspeed = vlength(first), pull = vlength(forces->accel), age = piece->start - forces->since;
    if (pull == 0 && airspeed <= 1e-14 * vlength(forces->wind) + 1e-100) return true; // it drifts with the air
    if (airspeed < NEAR_STILL * pull && airspeed * force_model_stiffness(forces, piece->c[1]) < pull / 2) return false;

    LaneLaw law = lane_law(forces);
    Lanes u[3][ORDER + 1];
    u[0][0] = all(first.x), u[1][0] = all(first.y), u[2][0] = all(first.z);
    double rate = expand_curved(&law, all(age), all(airspeed), u)[0];
    for (int n = 0; n <= ORDER; n++) terms[n] = vec(u[0][n][0], u[1][n][0], u[2][n][0]);
    bool spin_is_steady = forces->curves.decay == 0 || forces->curves.decay * age > 40;
    if (spin_is_steady && vlength(terms[1]) <= 1e-14 * pull) { // at terminal velocity
        piece->c[2] = VEC_ZERO;
        return true;
    }
    rate = greater(greater(rate, 2 * vlength(terms[1]) / airspeed), force_model_stiffness(forces, piece->c[1]) / 2);
    double span = 1 / rate;
    for (int n = ORDER - 1; n <= ORDER; n++)
        span = lesser(span, rough_exp((rough_log(TOLERANCE * airspeed) - rough_log(vlength(terms[n]))) / n));
    for (int n = 1; n <= ORDER; n++) piece->c[n + 1] = vscale(terms[n], 1.0 / (n + 1));
    piece->degree = PIECE_DEGREE;
    piece->span = span;
    return true;
}
