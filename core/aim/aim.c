#include "aim/aim.h"

#include "aim/direct.h"
#include "aim/search.h"

#include <stdarg.h>
#include <stdio.h>

#define PROMISE 1e-6 // m: how close a returned shot passes

static Status __attribute__((format(printf, 2, 3))) refuse(Shot *shot, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(shot->reason, sizeof shot->reason, format, arguments);
    va_end(arguments);
    return STATUS_NO_ANSWER;
}

/// The fewest significant figures, three at least, that tell two numbers apart.
static int figures(double a, double b)
{
    int whole = (int)clamp(floor(log10(fabs(a) + 1e-30)) + 1, 3, 15);
    return (int)clamp(ceil(log10((fabs(a) + 1e-30) / (fabs(a - b) + 1e-30))) + 1, whole, 15);
}

static Status explain(const Aim *aim, const Findings *findings, Shot *shot)
{
    static const struct {
        const char *name, *unit;
    } picks[] = {[PICK_SPEED] = {"a speed", " m/s"},
                 [PICK_ANGLE] = {"an angle", "°"},
                 [PICK_TIME] = {"a time", " s"},
                 [PICK_APEX] = {"an apex", " m"},
                 [PICK_GROUND_SPEED] = {"a ground speed", " m/s"},
                 [PICK_ENTRY] = {"an entry", "°"}};
    if (!findings->reachable) return refuse(shot, "out of reach: no launch speed carries it that far");
    if (aim->pick == PICK_LEAST_SPEED)
        return refuse(shot, "no least speed: a slower throw always arrives too, only later; give speed or time");
    const char *name = picks[aim->pick].name, *unit = picks[aim->pick].unit;
    double value = aim->value, limit = value < findings->least ? findings->least : findings->most;
    if (aim->pick == PICK_SPEED && value < limit)
        return refuse(shot, "out of reach: needs %.*g m/s, has %.15g", figures(limit, value), limit, value);
    if (value >= findings->least && value <= findings->most)
        return refuse(shot, "no shot with %s of %g%s arrives%s", name, value, unit,
                      aim->pick == PICK_APEX ? " on its way down" : "");
    if (fabs(limit) < 1e-3 && fabs(value - limit) > 0.1) limit = 0;
    if (findings->most - findings->least < 1e-9)
        return refuse(shot, "out of reach: needs %s of %.*g%s, has %g", name, figures(limit, value), limit, unit,
                      value);
    return refuse(shot, "out of reach: needs %s %s %.*g%s, has %g", name, value < limit ? "above" : "below",
                  figures(limit, value), limit, unit, value);
}

static Status check_apex(const Flight *flight, const Aim *aim, Shot *shot)
{
    const Target *target = &aim->target;
    bool level = target->vel.y == 0 && target->accel.y == 0;
    if (aim->value < flight->from.y)
        return refuse(shot, "the apex is below the start: needs at least %g m, has %g", flight->from.y, aim->value);
    if (level && aim->value < target->pos.y)
        return refuse(shot, "the apex is below the target: needs at least %g m, has %g", target->pos.y, aim->value);
    if (level && force_model_is_vacuum(&flight->forces) && aim->value == target->pos.y && aim->value == flight->from.y)
        return refuse(shot, "a level target can't be reached without rising: needs an apex above %g m", aim->value);
    if (force_model_is_vacuum(&flight->forces) && flight->forces.accel.y >= 0)
        return refuse(shot, "nothing pulls it down, so no shot has an apex; give speed or time");
    return STATUS_OK;
}

/// Makes the picked quantity exact where the search left it a rounding away, if the shot still hits.
static Member tidy(Family *family, const Aim *aim, Member found)
{
    Member exact = found;
    if (aim->pick == PICK_SPEED) exact.vel = vscale(vunit(found.vel), aim->value);
    if (aim->pick == PICK_ANGLE && fmod(aim->value, 90) == 0)
        exact.vel = vmul(found.vel, aim->value == 0 ? vec(1, 0, 1) : VEC_UP);
    if (aim->pick == PICK_GROUND_SPEED && aim->value == 0) exact.vel = vmul(found.vel, VEC_UP);
    if (aim->pick == PICK_APEX && aim->value == family->flight.from.y && family->flight.stepping.dt == 0)
        exact.vel.y = 0;
    return family_fly(family, &exact) && vlength(exact.miss) < PROMISE / 10 ? exact : found;
}

static Status search(const Flight *flight, const Aim *aim, Shot *shot)
{
    *shot = (Shot){0};
    bool already_there = vzero(vsub(aim->target.pos, flight->from));
    if (already_there && aim->pick == PICK_LEAST_SPEED) return STATUS_OK;
    if (aim->pick == PICK_APEX && check_apex(flight, aim, shot) != STATUS_OK) return STATUS_NO_ANSWER;

    Family family = family_make(flight, &aim->target);
    family.wants_top = aim->pick == PICK_APEX;
    Findings findings = search_family(&family, aim);
    if (family.status == STATUS_CALLBACK_FAILED) return family.status;
    if (!findings.found && already_there && (aim->pick == PICK_SPEED || aim->pick == PICK_GROUND_SPEED)) {
        shot->vel = vec(aim->value, 0, 0); // nothing brings it back, but it starts there
        return STATUS_OK;
    }
    if (!findings.found) return explain(aim, &findings, shot);

    Member best = tidy(&family, aim, findings.best);
    if (family.status == STATUS_CALLBACK_FAILED) return family.status;
    if (vlength(best.miss) > PROMISE + 1e-14 * (vlength(aim->target.pos) + vlength(best.vel) * best.time))
        return refuse(shot, "the nearest shot found misses by %.2g m: the flight is too sensitive to its launch",
                      vlength(best.miss));
    shot->vel = vadd(best.vel, VEC_ZERO); // no negative zeros
    shot->time = best.time;
    return STATUS_OK;
}

static Status solve(const Flight *flight, const Aim *aim, Shot *shot, Path *path)
{
    if (aim_directly(flight, aim, shot) && fly_for(flight, shot->vel, shot->time, path) == STATUS_OK &&
        vdistance(path_at(path, path->end, NULL), aim->target.pos) < PROMISE / 100) {
        shot->vel = vadd(shot->vel, VEC_ZERO);
        return STATUS_OK;
    }
    Status status = search(flight, aim, shot);
    return status == STATUS_OK ? fly_for(flight, shot->vel, shot->time, path) : status;
}

/// No launch beyond an engine's limit on speed goes farther than one at it, so the shot is first sought without the
/// limit. Only one that falls into the limit is then sought with it.
Status aim_solve(const Flight *flight, const Aim *aim, Shot *shot, Path *path)
{
    double limit = flight->stepping.fastest;
    if (flight->stepping.dt == 0 || isinf(limit)) return solve(flight, aim, shot, path);
    Flight unlimited = *flight;
    unlimited.stepping.fastest = INFINITY;
    Status status = solve(&unlimited, aim, shot, path);
    if (status != STATUS_OK) return status;
    Vec3 arriving;
    path_at(path, path->end, &arriving);
    bool too_fast = vlength(shot->vel) > limit * (1 + 1e-12);
    if (!too_fast && vlength(arriving) + vlength(flight->forces.accel) * flight->stepping.dt > limit) {
        status = solve(flight, aim, shot, path);
        too_fast = status == STATUS_OK && vlength(shot->vel) > limit * (1 + 1e-12);
        if (status == STATUS_NO_ANSWER)
            return refuse(shot, "out of reach: it would fall into the engine's speed limit, of %.6g m/s", limit);
    }
    if (!too_fast) return status;
    return refuse(shot,
                  "too fast: the shot leaves at %.*g m/s, but the engine's speed limit is %.6g m/s, or %.6g m a step",
                  figures(vlength(shot->vel), limit), vlength(shot->vel), limit, limit * flight->stepping.dt);
}
