// The Taylor method of taylor.c, on LANES throws at once. It is included once for each width, with LANES_ENTRY as the
// function's name. No lane's result depends on another's.
// expand_in_space and expand_in_plane are the law of force_model_accel as series.
#include "flight/batch.h"

#define ORDER 14 // of the velocity
#include "flight/curved_series.h"

#define MOST_STEPS 250
#define LONGEST_STEP 1e4 // s

/// rough_log and rough_exp of rough.h.
INLINE Lanes rough_logs(Lanes a)
{
    return (Lanes)((Bits)a >> 12 | (Bits)all(0x1p52)) - (0x1p52 + 1023 * 0x1p40);
}
INLINE Lanes rough_exps(Lanes a)
{
    return (Lanes)((Bits)(a + (0x1p52 + 1023 * 0x1p40)) << 12);
}

/// Axis 0 is up. In the plane there is one more, along the level part of the airspeed.
typedef struct Throws {
    LaneLaw law;
    Lanes updraught;
    Lanes u[3][ORDER + 1]; ///< The airspeed's series.
    Lanes pos[3];          ///< Through the air; but the height is true.
    Lanes time;
} Throws;

/// Σ a[j]·u[n - j] along one axis, for j from 1 to n. Term 0 of u is in it, and so is term n of a.
INLINE Lanes convolve(const Lanes *a, const Throws *throws, int k, int n)
{
    Lanes sum = a[n] * throws->u[k][0];
    UNROLLED (int j = n - 1; j > 0; j--) sum += a[j] * throws->u[k][n - j];
    return sum;
}

/// du/dt = accel + magnus × u - w·u, where w = drag·s + damping and s² = u·u.
INLINE void expand_in_space(Throws *throws, Lanes speed, Lanes per_speed)
{
    Lanes(*u)[ORDER + 1] = throws->u, s[ORDER], w[ORDER], *magnus = throws->law.magnus;
    w[0] = throws->law.drag * speed + throws->law.damping;
    UNROLLED (int n = 0; n < ORDER; n++) {
        Lanes sums[3];
        UNROLLED (int k = 0; k < 3 && n > 0; k++) sums[k] = half_square(u[k], n) + u[k][0] * u[k][n];
        if (n > 0) s[n] = ((sums[0] + sums[1]) + (sums[2] - half_square(s, n))) * per_speed;
        if (n > 0) w[n] = throws->law.drag * s[n];
        UNROLLED (int k = 0; k < 3; k++) {
            Lanes turn = magnus[(k + 1) % 3] * u[(k + 2) % 3][n] - magnus[(k + 2) % 3] * u[(k + 1) % 3][n];
            u[k][n + 1] = (turn - w[0] * u[k][n] + (n == 0 ? throws->law.accel[k] : -convolve(w, throws, k, n))) *
                          (1.0 / (n + 1));
        }
    }
}

/// With e = exp ∫w, the level part of e·u is constant and its upright part p has dp/dt = accel·e. Then
/// de/dt = drag·r + damping·e, where r = |e·u|. That takes fewer products, and fewer of them wait for each other.
INLINE void expand_in_plane(Throws *throws, Lanes speed, Lanes per_speed)
{
    Lanes e[ORDER + 1], p[ORDER + 1], r[ORDER];
    e[0] = all(1);
    p[0] = throws->u[0][0];
    r[0] = speed;
    UNROLLED (int n = 1; n <= ORDER; n++) {
        e[n] = (throws->law.drag * r[n - 1] + throws->law.damping * e[n - 1]) * (1.0 / n);
        p[n] = throws->law.accel[0] * e[n - 1] * (1.0 / n);
        if (n < ORDER) r[n] = (half_square(p, n) + p[0] * p[n] - half_square(r, n)) * per_speed;
        throws->u[0][n] = p[n] - convolve(e, throws, 0, n);
        throws->u[1][n] = -convolve(e, throws, 1, n);
    }
}

/// Fills in the series from u[0], and returns how long it holds.
INLINE Lanes expand(Throws *throws, int axes, bool curved, double tolerance)
{
    Lanes(*u)[ORDER + 1] = throws->u, squares = u[0][0] * u[0][0];
    UNROLLED (int k = 1; k < axes; k++) squares += u[k][0] * u[k][0];
    Lanes speed = root(squares), per_speed = 1 / speed;
    Lanes least_rate = all(0);
    if (curved)
        least_rate = expand_curved(&throws->law, throws->time, speed, u);
    else if (axes == 2)
        expand_in_plane(throws, speed, per_speed);
    else
        expand_in_space(throws, speed, per_speed);
    Lanes sizes[3] = {{0}};
    UNROLLED (int k = 0; k < axes; k++) {
        sizes[0] += size(u[k][1]);
        sizes[1] += size(u[k][ORDER - 1]);
        sizes[2] += size(u[k][ORDER]);
    }
    Lanes allowed = rough_logs(most(least(speed, all(30)) * (tolerance / 30), speed * 1e-14));
    Lanes span = rough_exps(least((allowed - rough_logs(sizes[1])) * (1.0 / (ORDER - 1)),
                                  (allowed - rough_logs(sizes[2])) * (1.0 / ORDER)));
    // It stays short of where the airspeed could be zero, and inside the region where the series damps errors.
    Lanes rate = most(choose(throws->law.drag > 0, 2 * sizes[0] * per_speed, all(1 / LONGEST_STEP)),
                      throws->law.drag * speed + throws->law.damping);
    if (curved) rate = most(most(rate, least_rate), 2 * sizes[0] * per_speed);
    return least(1 / rate, span);
}

/// The airspeed along an axis at `t`, and in `moved` its integral. Even and odd terms are summed side by side.
INLINE Lanes speed_at(const Throws *throws, int k, Lanes t, Lanes *moved)
{
    Lanes squared = t * t, speeds[2], moves[2];
    UNROLLED (int n = ORDER; n >= 0; n--) {
        Lanes term = throws->u[k][n];
        speeds[n % 2] = n >= ORDER - 1 ? term : speeds[n % 2] * squared + term;
        moves[n % 2] = n >= ORDER - 1 ? term * (1.0 / (n + 1)) : moves[n % 2] * squared + term * (1.0 / (n + 1));
    }
    *moved = (moves[0] + moves[1] * t) * t;
    return speeds[0] + speeds[1] * t;
}

/// The true climb at `t`, and the height.
INLINE Lanes climb_at(const Throws *throws, Lanes t, Lanes *height)
{
    Lanes climb = speed_at(throws, 0, t, height) + throws->updraught;
    *height += throws->pos[0] + throws->updraught * t;
    return climb;
}

/// True where the climb keeps its sign through the step, or only falls.
INLINE Mask is_plain(const Throws *throws, Lanes span)
{
    Lanes change = {0}, bend = {0};
    UNROLLED (int n = ORDER; n >= 1; n--) {
        change = (change + size(throws->u[0][n])) * span;
        if (n > 1) bend = (bend + n * size(throws->u[0][n])) * span;
    }
    return (size(throws->u[0][0] + throws->updraught) > change) | (throws->u[0][1] < -bend);
}

/// The top of a step whose climb falls from `first` to `last`, by the secant method. NaN where that is unsure.
INLINE Lanes peak(const Throws *throws, Lanes span, Lanes first, Lanes last)
{
    Lanes height, unused, slope = (last - first) / span, t = -first / slope,
                          climb = speed_at(throws, 0, t, &unused) + throws->updraught;
    UNROLLED (int i = 0; i < 2; i++) {
        Lanes before = climb, change = -climb / slope;
        t += change;
        climb = climb_at(throws, t, &height);
        slope = choose(size(change) > 1e-7 * span, (climb - before) / change, slope);
    }
    Lanes rest = climb * climb / (-2 * slope);
    return choose(size(rest) < 1e-10 * most(height, all(1)), height + rest, all(NAN));
}

/// When the step comes down through the floor, by Newton's method from its parabola's root. NaN where that is unsure.
INLINE Lanes landing(const Throws *throws, Lanes span, Lanes floor)
{
    Lanes above = throws->pos[0] - floor, climb = throws->u[0][0] + throws->updraught, bend = throws->u[0][1];
    Lanes fall = root(most(climb * climb - 2 * bend * above, all(0))), change;
    Lanes t = least(choose(climb < 0, 2 * above / (fall - climb), (climb + fall) / -bend), span);
    UNROLLED (int i = 0; i < 3; i++) {
        Lanes height;
        climb = climb_at(throws, t, &height);
        change = (floor - height) / climb;
        t += change;
    }
    Mask sure = (change * change * size(bend) < -1e-13 * climb * span) & (size(change) < 1e-6 * span) & (t >= 0);
    return choose(sure & (t <= span * (1 + 1e-9)), t, all(NAN));
}

/// Steps until every lane is in its last step, and returns how far through that each ends. A lane that is there
/// already works out the same step again.
INLINE Lanes fly_to_last_step(Throws *throws, int axes, bool curved, const Batch *batch, int first, Lanes *rise)
{
    Lanes floor = load(batch->floor + first), duration = load(batch->duration + first);
    for (int step = 1;; step++) {
        Lanes left = duration - throws->time, span = least(left, expand(throws, axes, curved, batch->tolerance));
        Lanes u[3], moved[3], climb = throws->u[0][0] + throws->updraught, top = throws->pos[0];
        UNROLLED (int k = 0; k < axes; k++) u[k] = speed_at(throws, k, span, &moved[k]);
        moved[0] += throws->updraught * span;
        Mask peaks = (climb > 0) & (u[0] + throws->updraught <= 0), fine = (top > floor) | (climb > 0);
        if (batch->wants_rise && any(peaks))
            top = choose(peaks, peak(throws, span, climb, u[0] + throws->updraught), top);
        if (batch->wants_rise && axes == 3) fine &= is_plain(throws, span);
        fine &= size(top + u[0]) < 1e30;
        *rise = most(top, *rise);
        Mask lands = (top > floor) & (throws->pos[0] + moved[0] <= floor), goes_on = fine & ~lands & (span < left);
        if (step == MOST_STEPS || !any(goes_on)) {
            if (any(lands)) span = choose(lands, landing(throws, span, floor), span);
            return choose(fine & ~goes_on, span, all(NAN));
        }
        throws->time += choose(goes_on, span, all(0));
        UNROLLED (int k = 0; k < axes; k++) {
            throws->u[k][0] = choose(goes_on, u[k], throws->u[k][0]);
            throws->pos[k] = choose(goes_on, throws->pos[k] + moved[k], throws->pos[k]);
        }
    }
}

INLINE void load_curves(LaneLaw *law, const Batch *batch, int first)
{
    for (int i = 0; i < LANES; i++) {
        const Curves *curves = &batch->curves[first + i];
        law->decay[i] = curves->decay;
        law->saturation[i] = curves->saturation;
        law->spin_drag[i] = curves->spin_drag;
        law->rise[i] = curves->rise;
        law->rise_level[i] = curves->rise_level;
        law->crisis[i] = curves->crisis;
        law->crisis_speed[i] = curves->crisis_speed;
        law->crisis_width[i] = curves->crisis_width;
        law->rise_lasts[i] = rise_lasts(curves);
    }
}

INLINE void fly_lanes(Batch *batch, int first, int axes, bool curved)
{
    Throws throws;
    Lanes wind[3], heading[3], rise = throws.time = all(0);
    UNROLLED (int k = 0; k < 3; k++) // y, z, x keeps the cross product's sign
    {
        wind[k] = load(batch->wind[(k + 1) % 3] + first);
        throws.law.accel[k] = load(batch->accel[(k + 1) % 3] + first);
        throws.law.magnus[k] = load(batch->magnus[(k + 1) % 3] + first);
        throws.u[k][0] = heading[k] = load(batch->vel[(k + 1) % 3] + first) - wind[k];
        throws.pos[k] = all(0);
    }
    throws.law.drag = load(batch->drag + first);
    throws.law.damping = load(batch->damping + first);
    if (curved) load_curves(&throws.law, batch, first);
    throws.updraught = wind[0];
    Lanes level = root(heading[1] * heading[1] + heading[2] * heading[2]), u[3], moved[3];
    if (axes == 2) throws.u[1][0] = level;

    Lanes t = fly_to_last_step(&throws, axes, curved, batch, first, &rise), time = throws.time + t;
    UNROLLED (int k = 0; k < axes; k++) {
        u[k] = speed_at(&throws, k, t, &moved[k]);
        moved[k] += throws.pos[k];
    }
    for (int k = 2; k > 0 && axes == 2; k--) {
        Lanes share = choose(level > 0, heading[k] / level, all(0));
        u[k] = u[1] * share;
        moved[k] = moved[1] * share;
    }
    UNROLLED (int k = 0; k < 3; k++) {
        moved[k] += wind[k] * (k == 0 ? t : time);
        store(batch->vel[(k + 1) % 3] + first, u[k] + wind[k]);
        store(batch->pos[(k + 1) % 3] + first, moved[k]);
    }
    store(batch->rise + first, most(moved[0], rise));
    store(batch->duration + first, time);
}

LANES_TARGET void LANES_ENTRY(Batch *batch)
{
    for (int first = 0; first < batch->count; first += LANES) {
        if (batch->curved)
            fly_lanes(batch, first, 3, true);
        else if (batch->spatial)
            fly_lanes(batch, first, 3, false);
        else
            fly_lanes(batch, first, 2, false);
    }
}
