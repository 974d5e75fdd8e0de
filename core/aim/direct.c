// With a still target and little lift, the speed needed falls and then rises with the flight time: there is one low
// arc and one high. Newton's method goes to either, flying a launch and its three nudges side by side.
#include "aim/direct.h"

#include "flight/batch.h"

#define MOST_TURN 1.0 // rad that lift may turn the flight through

/// The vacuum's shot at this speed, or its slowest, against a wind-borne pull that stands in for the drag.
static bool guess(const Flight *flight, const Aim *aim, Shot *shot)
{
    // If drag takes a share s of the airspeed each second, the launch is about D·(1/T + s/2) - (a + s·w)·T/2.
    const ForceModel *forces = &flight->forces;
    Vec3 offset = vsub(aim->target.pos, flight->from);
    double pull = vdot(forces->accel, forces->accel), distance = vlength(offset), speed = aim->value, time = 0;
    double share = forces->damping + forces->drag * speed * 0.75;
    Vec3 steady = vscale(offset, share / 2), sag = vmadd(vscale(forces->accel, -0.5), forces->wind, -share / 2);
    for (int i = 0; i < 2; i++) {
        Vec3 vel = time > 0 ? vmadd(vmadd(steady, offset, 1 / time), sag, time) : VEC_ZERO;
        Vec3 plain = time > 0 ? vmadd(vscale(offset, 1 / time), forces->accel, -time / 2) : VEC_ZERO;
        double usable = time > 0 ? speed * vlength(plain) / vlength(vel) : speed / (1 + share * distance / (2 * speed));
        double half = square(usable) + vdot(offset, forces->accel), room = square(half) - pull * square(distance);
        double wide = room > 0 && half > 0 ? half + sqrt(room) : sqrt(pull) * distance;
        time = sqrt(aim->latest ? 2 * wide / pull : 2 * square(distance) / wide);
    }
    shot->time = time;
    shot->vel = vscale(vunit(vmadd(vmadd(steady, offset, 1 / time), sag, time)), speed);
    return time > 1e-6 && time < 1e3 && vfinite(shot->vel);
}

/// Moves the shot to where the target's family of shots, taken as straight, has the speed. Returns how far off the
/// shot was, in metres, or NaN. `clear` is set if the two arcs are well apart there.
static double improve(const Flight *flight, const Aim *aim, double tolerance, Shot *shot, bool *clear)
{
    double nudge = 1e-7 * aim->value;
    Batch batch;
    batch_begin(&batch, tolerance, false);
    ForceModel forces = flight->forces;
    for (int i = 0; i < 4; i++) {
        Vec3 vel = vmadd(shot->vel, vec(i == 1, i == 2, i == 3), nudge);
        spin_for_launch(flight, vel, &forces);
        batch_add(&batch, &forces, vel, -INFINITY, shot->time);
    }
    batch_fly(&batch, widest());
    Vec3 end = batch_vector(batch.pos, 0), miss = vsub(end, vsub(aim->target.pos, flight->from)), step, trend;
    Mat3 response = {vsub(batch_vector(batch.pos, 1), end), vsub(batch_vector(batch.pos, 2), end),
                     vsub(batch_vector(batch.pos, 3), end)};
    if (!mat_solve(&response, vscale(miss, -nudge), &step) ||
        !mat_solve(&response, vscale(batch_vector(batch.vel, 0), -nudge), &trend))
        return NAN;
    Vec3 vel = vadd(shot->vel, step);
    double a = vdot(trend, trend), b = vdot(vel, trend), c = vdot(vel, vel) - square(aim->value), room = b * b - a * c;
    double wait = ((aim->latest ? 1 : -1) * sqrt(greater(room, 0)) - b) / a;
    wait = clamp(wait, -shot->time / 3, shot->time / 3);
    *clear = room > 1e-4 * a * square(aim->value);
    shot->time += wait;
    shot->vel = vscale(vunit(vmadd(vel, trend, wait)), aim->value);
    return vlength(miss) + fabs(wait) * vlength(batch_vector(batch.vel, 0));
}

bool aim_directly(const Flight *flight, const Aim *aim, Shot *shot)
{
    const ForceModel *forces = &flight->forces;
    if (aim->pick != PICK_SPEED || force_model_is_sampled(forces) || forces->curves.crisis > 0 ||
        force_model_is_vacuum(forces) || !vzero(aim->target.vel) || !vzero(aim->target.accel) ||
        vlength(forces->wind) > aim->value / 2 || (aim->latest && !vzero(forces->magnus)) || !guess(flight, aim, shot))
        return false;
    // Each try squares the error, so each is flown just finely enough for the error that it will leave.
    double error = 0.3, size = aim->value * shot->time;
    for (int tries = 0; tries < 9 && error < 1; tries++) {
        double tolerance = error < 3e-3 ? 1e-10 : lesser(1e-2, 100 * square(square(error)));
        bool clear, last = error < 3e-3;
        error = improve(flight, aim, tolerance, shot, &clear) / size;
        if (last && error < 3e-6) return clear && force_model_turning(forces, aim->value) * shot->time < MOST_TURN;
    }
    return false;
}
