#include "flight/fly.h"

#include "math/rotation.h"

#define LONGEST_FLIGHT 1e9 // s

Flyer flyer_launch(const Flight *flight, Vec3 vel)
{
    Flyer flyer = {flight, flight->forces, .time = flight->start, .pos = flight->from, .vel = vel};
    spin_for_launch(flight, vel, &flyer.forces);
    return flyer;
}

static void step_like_an_engine(Flyer *flyer, Piece *piece)
{
    const Stepping *rule = &flyer->flight->stepping;
    Vec3 after = flyer->vel, moving = VEC_ZERO;
    for (int i = 0; i < rule->substeps; i++) {
        after = vmadd(vscale(after, rule->keep), flyer->flight->forces.accel, rule->gain);
        if (vdot(after, after) > square(rule->fastest)) after = vscale(vunit(after), rule->fastest);
        moving = vmadd(moving, rule->move_first ? flyer->vel : after, 1.0 / rule->substeps);
    }
    piece_quadratic(piece, flyer->time, flyer->pos, moving, VEC_ZERO);
    piece->degree = 1;
    flyer->time = flyer->flight->start + flyer->pieces * rule->dt;
    piece->span = flyer->time - piece->start;
    flyer->pos = vmadd(flyer->pos, moving, rule->dt);
    flyer->vel = after;
}

Status flyer_next(Flyer *flyer, Piece *piece)
{
    if (++flyer->pieces > PATH_MAX_PIECES) return STATUS_TOO_LONG;
    if (flyer->flight->stepping.dt > 0) {
        step_like_an_engine(flyer, piece);
        return STATUS_OK;
    }
    Status status = force_model_piece(&flyer->forces, &flyer->step_control, flyer->time, flyer->pos, flyer->vel, piece);
    if (status != STATUS_OK) return status;
    flyer->time += piece->span;
    if (isfinite(piece->span)) {
        flyer->pos = piece_position(piece, piece->span);
        flyer->vel = piece_slope(piece, piece->span);
    }
    return STATUS_OK;
}

static Status record_next(Flyer *flyer, Piece *piece, Path *path)
{
    Status status = flyer_next(flyer, piece);
    return status != STATUS_OK || path_append(path, piece) ? status : STATUS_NO_MEMORY;
}

Status fly_for(const Flight *flight, Vec3 vel, double duration, Path *path)
{
    Flyer flyer = flyer_launch(flight, vel);
    path_clear(path);
    path->start = (Clock){flight->start, 0};
    path->end = flight->start + duration;
    Status status;
    do {
        Piece piece;
        status = record_next(&flyer, &piece, path);
    } while (status == STATUS_OK && flyer.time < path->end);
    return status;
}

/// True if the piece starts on the floor, or was rounded to just below it, and goes down from there.
static bool leaves_downward(const Piece *piece, double floor, bool was_above)
{
    if (piece->c[0].y > floor) return false;
    if (was_above) return true;
    return piece->c[0].y == floor && (piece->c[1].y < 0 || (piece->c[1].y == 0 && piece->c[2].y < 0));
}

Status fly_to_floor(const Flight *flight, Vec3 vel, double floor, Path *path)
{
    Flyer flyer = flyer_launch(flight, vel);
    path_clear(path);
    path->start = (Clock){flight->start, 0};
    bool was_above = false;
    while (flyer.time < LONGEST_FLIGHT) {
        Piece piece;
        Status status = record_next(&flyer, &piece, path);
        if (status != STATUS_OK) return status == STATUS_TOO_LONG ? STATUS_NO_ANSWER : status;
        double landing =
            leaves_downward(&piece, floor, was_above) ? 0 : piece_descent(&piece, VEC_UP, floor, 0, piece.span);
        if (landing < LONGEST_FLIGHT) {
            path->end = piece.start + landing;
            return STATUS_OK;
        }
        was_above = piece.c[0].y > floor;
    }
    return STATUS_NO_ANSWER;
}

Status fly_launch(const Flight *flight, const Launch *launch, Path *path)
{
    Vec3 vel = isnan(launch->speed) ? launch->vel : vscale(direction(launch->angle, launch->yaw), launch->speed);
    return isnan(launch->duration) ? fly_to_floor(flight, vel, launch->floor, path)
                                   : fly_for(flight, vel, launch->duration, path);
}
