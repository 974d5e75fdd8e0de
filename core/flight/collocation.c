#include "flight/collocation.h"

#define NODES 8
#define TOLERANCE 1e-12    // on the velocity, relative, for each piece
#define LONGEST 0.125      // s: keeps samples under 0.03 s apart, so that a short pulse is seen
#define LONGEST_SMOOTH 1e8 // s, where there can be no pulse
#define SMOOTH 1e-4        // of the acceleration: a last term that no jump would leave
#define SHORTEST 1e-12     // s: how closely a jump in the force is located

/// Chebyshev-Lobatto points on [0, 1]. Both ends are among them, so a jump anywhere shows.
static const double nodes[NODES] = {0,
                                    0.04951556604879043,
                                    0.18825509907063326,
                                    0.3887395330218428,
                                    0.6112604669781572,
                                    0.8117449009293667,
                                    0.9504844339512095,
                                    1};

/// Makes the piece's acceleration pass through `accel` at the nodes. Returns the size of its last Chebyshev term.
static double interpolate(const Vec3 *accel, double span, Piece *piece)
{
    Vec3 c[NODES];
    for (int i = 0; i < NODES; i++) c[i] = accel[i];
    for (int order = 1; order < NODES; order++) // divided differences
        for (int i = NODES - 1; i >= order; i--) c[i] = vdiv(vsub(c[i], c[i - 1]), nodes[i] - nodes[i - order]);
    for (int i = NODES - 2; i >= 0; i--) // to powers
        for (int k = i; k < NODES - 1; k++) c[k] = vmadd(c[k], c[k + 1], -nodes[i]);
    double power = 1;
    for (int k = 0; k < NODES; k++) {
        piece->c[k + 2] = vdiv(c[k], power * (k + 1) * (k + 2));
        power *= span;
    }
    piece->degree = NODES + 1;
    return ldexp(vlength(c[NODES - 1]) + vlength(vmadd(c[NODES - 2], c[NODES - 1], (NODES - 1) / 2.0)) / 64,
                 3 - 2 * NODES);
}

/// Iterates to the collocation polynomial. `error` is the estimate over what is allowed. It may be too large for a
/// force that `is_smooth`, if that waves very fast.
static bool attempt(const ForceModel *forces, Vec3 first, double span, Piece *piece, double *error, bool *is_smooth)
{
    Vec3 accel[NODES];
    for (int i = 0; i < NODES; i++) accel[i] = first;
    interpolate(accel, span, piece);
    double previous = INFINITY;
    *error = 1e6;
    *is_smooth = false;
    for (int round = 0; round < 16; round++) {
        double change = 0, largest = 0;
        for (int i = 1; i < NODES; i++) {
            double t = nodes[i] * span;
            Vec3 old = accel[i], pos = piece_position(piece, t), vel = piece_slope(piece, t);
            if (!(vlength(pos) + vlength(vel) < 1e30)) return true;
            if (!force_model_accel(forces, piece->start + t, pos, vel, &accel[i])) return false;
            change = greater(change, vdistance(old, accel[i]));
            largest = greater(largest, vlength(accel[i]));
        }
        double allowed = TOLERANCE * (vlength(piece->c[1]) / span + largest + 1e-3 / span);
        double estimate = interpolate(accel, span, piece) / allowed;
        if (change <= allowed || (round >= 2 && estimate > 1e3)) {
            *error = estimate;
            *is_smooth = estimate <= 1 || greater(estimate * allowed, change) < SMOOTH * largest;
            return true;
        }
        if (change > previous) return true;
        previous = change;
    }
    return true;
}

bool collocation_piece(const ForceModel *forces, StepControl *step_control, Piece *piece)
{
    Vec3 first;
    if (!force_model_accel(forces, piece->start, piece->c[0], piece->c[1], &first)) return false;
    double shortest = greater(step_control->shortest, SHORTEST * greater(1, piece->start));
    double longest =
        forces->longest ? lesser(forces->longest(forces->context, piece->c[0], piece->c[1]), LONGEST_SMOOTH) : LONGEST;
    double span = lesser(step_control->next > 0 ? greater(lesser(step_control->next, longest), step_control->shortest)
                                                : longest,
                         1 / force_model_stiffness(forces, piece->c[1])),
           error;
    bool is_smooth;
    for (;;) {
        if (!attempt(forces, first, span, piece, &error, &is_smooth)) return false;
        if (error <= 1 || span <= shortest) break;
        span = greater(shortest, span * clamp(0.8 * pow(error, -1.0 / NODES), 0.1, 0.5));
    }
    if (!is_smooth) { // a jump: cross it at the acceleration that holds before it
        piece_quadratic(piece, piece->start, piece->c[0], piece->c[1], first);
        step_control->shortest = lesser(2 * shortest, 1e-3);
    } else if (span < 1e-4) {
        step_control->shortest = lesser(1.05 * shortest, 1e-3);
    } else if (span > 1e-2) {
        step_control->shortest = 0;
    }
    piece->span = span;
    step_control->next =
        lesser(longest, span * (error <= 1 ? clamp(0.8 * pow(error + 1e-30, -1.0 / NODES), 0.5, 8) : 1));
    return true;
}
