#include "aim/family.h"

#define FASTEST 1e9 // m/s

Family family_make(const Flight *flight, const Target *target)
{
    double distance = vdistance(target->pos, flight->from), pull = vdistance(flight->forces.accel, target->accel);
    double speed = sqrt(distance * pull) + vlength(target->vel) + vlength(flight->forces.wind);
    if (flight->forces.drag > 0) speed = lesser(speed, sqrt(pull / flight->forces.drag) + vlength(flight->forces.wind));
    return (Family){.flight = *flight,
                    .target = *target,
                    .speed = speed > 0 ? speed / 4 : 1,
                    .budget = force_model_is_sampled(&flight->forces) ? 120000
                              : flight->stepping.dt > 0               ? 40000000
                                                                      : 3000000};
}

Vec3 target_at(const Target *target, double time)
{
    return vmadd(target->pos, vmadd(target->vel, target->accel, time / 2), time);
}

static bool has_closed_form(const Family *family)
{
    return family->flight.stepping.dt == 0 && force_model_is_vacuum(&family->flight.forces);
}

bool family_fly(Family *family, Member *member)
{
    if (!(vlength(member->vel) < FASTEST)) return false;
    Flyer flyer = flyer_launch(&family->flight, member->vel);
    member->top = -INFINITY;
    while (family->status == STATUS_OK) {
        Piece piece;
        Status status = flyer_next(&flyer, &piece);
        if (status == STATUS_CALLBACK_FAILED)
            family->status = status;
        else if (--family->budget < 0)
            family->status = STATUS_TOO_LONG;
        if (status != STATUS_OK) return false;

        double left = member->time - (piece.start - family->flight.start), t = lesser(left, piece.span);
        if (flyer.pieces == 1) member->leaving = piece.c[1];
        if (family->wants_top)
            member->top = greater(member->top, piece_position(&piece, piece_highest(&piece, 0, t)).y);
        if (left <= piece.span) {
            member->miss = vsub(piece_position(&piece, t), target_at(&family->target, member->time));
            member->arriving = piece_slope(&piece, t);
            return vfinite(member->miss);
        }
    }
    return false;
}

/// The size of the positions that went into the miss, which sets how small it can be made.
static double extent(const Family *family, const Member *member)
{
    return vlength(family->flight.from) + vlength(target_at(&family->target, member->time)) +
           (vlength(member->arriving) + lesser(vlength(member->vel), 10 * family->speed)) * member->time;
}

static Vec3 closing_velocity(const Family *family, const Member *member)
{
    return vsub(member->arriving, vmadd(family->target.vel, family->target.accel, member->time));
}

/// Sets the response, by differences, and the trend.
static bool measure(Family *family, Member *member)
{
    Vec3 *columns[] = {&member->response.x, &member->response.y, &member->response.z};
    double nudge = 1e-6 * (vlength(member->vel) + family->speed);
    for (int axis = 0; axis < 3; axis++) {
        Vec3 unit = vec(axis == 0, axis == 1, axis == 2);
        Member probe = {.time = member->time, .vel = vmadd(member->vel, unit, nudge)};
        if (!family_fly(family, &probe)) return false;
        *columns[axis] = vdiv(vsub(probe.miss, member->miss), nudge);
    }
    return mat_solve(&member->response, vneg(closing_velocity(family, member)), &member->trend);
}

/// The shot at `time` if there were no air: D/T + w + (b - a)·T/2 for a target at D moving with w and b.
static Member vacuum_member(const Family *family, double time)
{
    Vec3 offset = vsub(family->target.pos, family->flight.from);
    Vec3 half_pull = vscale(vsub(family->target.accel, family->flight.forces.accel), 0.5);
    return (Member){.time = time,
                    .vel = vmadd(vadd(vdiv(offset, time), family->target.vel), half_pull, time),
                    .trend = vmadd(half_pull, offset, -1 / square(time))};
}

/// Broyden's method from a close guess, until rounding stops it.
static bool polish(Family *family, Member *member)
{
    Mat3 response = member->response;
    for (int i = 0; i < 16; i++) {
        double error = vlength(member->miss), size = extent(family, member);
        if (error <= 2e-15 * size) return true;
        Vec3 step;
        if (!mat_solve(&response, vneg(member->miss), &step)) return false;
        Member next = *member;
        next.vel = vadd(member->vel, step);
        if (!family_fly(family, &next) || vlength(next.miss) >= error) return error <= 1e-11 * size;
        *member = next;
        if (error <= 1e-11 * size) return true;
        Vec3 along = vdiv(step, vdot(step, step));
        response = (Mat3){vmadd(response.x, next.miss, along.x), vmadd(response.y, next.miss, along.y),
                          vmadd(response.z, next.miss, along.z)};
    }
    return false;
}

/// One damped Newton step toward the family. When the time is free, it takes the smallest relative change of both.
static bool approach(Family *family, bool fixed, Member *member)
{
    Vec3 step;
    if (!mat_solve(&member->response, vneg(member->miss), &step)) return false;
    double speed = vlength(member->vel) + family->speed, wait = 0;
    if (!fixed) wait = -vdot(step, member->trend) / (vdot(member->trend, member->trend) + square(speed / member->time));
    step = vmadd(step, member->trend, wait);
    double share = lesser(1, lesser(2 * speed / vlength(step), 0.6 * member->time / fabs(wait)));
    for (int i = 0; i < 10; i++) {
        Member next = {.time = member->time + share * wait, .vel = vmadd(member->vel, step, share)};
        if (family_fly(family, &next) && vlength(next.miss) < vlength(member->miss) * (1 - share / 100)) {
            *member = next;
            return true;
        }
        share /= 2;
    }
    return false;
}

static bool converge(Family *family, bool fixed, Member *member)
{
    if (!family_fly(family, member)) return false;
    for (int i = 0; i < 50 && measure(family, member); i++) {
        Member close = *member;
        if (vlength(member->miss) < 1e-4 * extent(family, member) && polish(family, &close)) {
            *member = close;
            return measure(family, member);
        }
        if (!approach(family, fixed, member)) return false;
    }
    return false;
}

bool family_find(Family *family, double time, bool fixed, Member *member)
{
    *member = vacuum_member(family, time);
    if (has_closed_form(family)) return family_fly(family, member);
    if (converge(family, fixed, member)) return true;
    // In thick air the vacuum shot is far off, and letting go is the better guess.
    *member = (Member){.time = time, .vel = family->flight.forces.wind};
    return converge(family, fixed, member);
}

bool family_follow(Family *family, const Member *known, double time, bool afresh, Member *member)
{
    if (has_closed_form(family)) return family_find(family, time, true, member);
    Member next = *known;
    next.time = time;
    next.vel = vmadd(known->vel, known->trend, time - known->time);
    if (!family_fly(family, &next) || !polish(family, &next) || (afresh && !measure(family, &next))) return false;
    *member = next;
    return true;
}
