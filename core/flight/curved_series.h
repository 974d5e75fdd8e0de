// The law of force_model_accel as a series, with all of Curves in it, on LANES throws at once.
#pragma once

#include "math/lanes.h"

/// Half of term `n` of a series squared, less the products with term 0. The newest terms are summed last.
INLINE Lanes half_square(const Lanes *series, int n)
{
    Lanes sum = n % 2 ? all(0) : series[n / 2] * series[n / 2] * 0.5;
    UNROLLED (int j = (n - 1) / 2; j > 0; j--)
        sum = n % 2 && j == n / 2 ? series[j] * series[n - j] : sum + series[j] * series[n - j];
    return sum;
}

/// Σ a[j]·b[n - j], for j from `first` to n.
INLINE Lanes product(const Lanes *a, const Lanes *b, int first, int n)
{
    Lanes sum = all(0);
    for (int j = n; j >= first; j--) sum += a[j] * b[n - j];
    return sum;
}

/// The terms of a ForceModel and its Curves. A lane with no crisis has a width of zero.
typedef struct LaneLaw {
    Lanes accel[3], magnus[3], drag, damping;
    Lanes decay, saturation, spin_drag, rise, rise_level, crisis, crisis_speed, crisis_width;
    Lanes rise_lasts; ///< s
} LaneLaw;

/// Fills in the airspeed's series from term 0, `age` seconds after the spin was whole. Returns the least that one over
/// the span may be: a step stays short of the crisis, which a series from afar can't see, and ends with the rise.
INLINE Lanes expand_curved(const LaneLaw *law, Lanes age, Lanes speed, Lanes u[3][ORDER + 1])
{
    Lanes s[ORDER], d[ORDER], c[ORDER], slope[ORDER], ds[ORDER], weight[ORDER], w[ORDER], gain[ORDER], below[ORDER];
    Mask critical = law->crisis > 0, rising = age < law->rise_lasts;
    bool decays = any(law->decay > 0), has_crisis = any(critical);
    Lanes per_speed = 1 / speed, rise = choose(rising, law->rise, all(0));
    Lanes per_width = choose(critical, 1 / law->crisis_width, all(0)), past = (speed - law->crisis_speed) * per_width;
    for (int i = 0; i < LANES; i++) {
        d[0][i] = law->decay[i] > 0 ? exp(-law->decay[i] * age[i]) : 1;
        c[0][i] = critical[i] ? 1 / (1 + exp(past[i])) : 0;
    }
    s[0] = speed;
    Lanes per_below = 1 / (speed + law->saturation * d[0]);
    for (int n = 0; n < ORDER; n++) {
        if (n > 0) {
            Lanes sum = -half_square(s, n);
            UNROLLED (int k = 0; k < 3; k++) sum += half_square(u[k], n) + u[k][0] * u[k][n];
            s[n] = sum * per_speed;
            d[n] = d[n - 1] * law->decay * (-1.0 / n);
            ds[n] = s[n] * (double)n;
            c[n] = has_crisis ? product(ds, slope, 1, n) * per_width * (-1.0 / n) : all(0); // c' = -c·(1 - c)·s'/width
        }
        if (has_crisis) slope[n] = c[n] - product(c, c, 0, n);
        weight[n] = law->crisis * c[n] + rise * d[n];
        if (n == 0) weight[0] += law->drag - rise * law->rise_level;
        Lanes supercritical = d[n] - (!has_crisis ? all(0) : decays ? product(d, c, 0, n) : c[n]);
        w[n] = (decays || has_crisis ? product(weight, s, 0, n) : weight[0] * s[n]) + law->spin_drag * supercritical;
        if (n == 0) w[0] += law->damping;
        below[n] = s[n] + law->saturation * d[n];
        gain[n] = ((decays ? product(d, s, 0, n) : s[n]) - product(below, gain, 1, n)) * per_below;
        Lanes lifted[3];
        UNROLLED (int k = 0; k < 3; k++) lifted[k] = product(gain, u[k], 0, n);
        UNROLLED (int k = 0; k < 3; k++) {
            int next = (k + 1) % 3, last = (k + 2) % 3;
            Lanes turn = law->magnus[next] * lifted[last] - law->magnus[last] * lifted[next];
            u[k][n + 1] = (turn - product(w, u[k], 0, n) + (n == 0 ? law->accel[k] : all(0))) * (1.0 / (n + 1));
        }
    }
    Lanes change = size(u[0][1]) + size(u[1][1]) + size(u[2][1]);
    Lanes rate = most(w[0], change * per_width / (size(past) * 0.25 + 2));
    return most(rate, choose(rising, 1 / (law->rise_lasts - age + 1e-9), all(0)));
}
