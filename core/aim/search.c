#include "aim/search.h"

#include "math/roots.h"

#define SHORTEST_FLIGHT 1e-9 // s
#define LONGEST_FLIGHT 1e7   // s
#define MOST_LOOPS 8
#define MOST_SEEDS 8
#define MOST_STRETCHES (MOST_SEEDS + MOST_LOOPS)
#define MOST_STATIONS 400 // each way from the seed

typedef struct Search {
    Family *family;
    const Aim *aim;
    Findings findings;
    Member probe; ///< The member last looked at, from which the next is followed.
    double sign;  ///< Turns a maximum of the excess into a minimum.
    struct {
        double first, last;
    } walked[MOST_STRETCHES]; ///< s: the flight times of each stretch; the one being walked is at `stretches`
    int stretches;
    bool any_will_do; ///< The pick holds along a whole stretch, so it does not settle the shot.
} Search;

static double signed_root(double value)
{
    return copysign(sqrt(fabs(value)), value);
}

/// Zero where `vel` is `degrees` above the horizontal. Unlike the angle itself it has no jump at zero speed.
static double tilt_excess(Vec3 vel, double degrees)
{
    Vec3 wanted = direction(degrees, 0);
    return vel.y * wanted.x - vground(vel) * wanted.y;
}

static double apex_excess(const Search *search, const Member *member)
{
    double rise = search->aim->value - search->family->flight.from.y;
    double fall = search->aim->value - target_at(&search->family->target, member->time).y;
    // At either end of the flight the height is stationary, so the climb there is the sharper test.
    if (rise == 0) return member->leaving.y;
    if (fall == 0) return -member->arriving.y;
    return signed_root(member->top - search->family->flight.from.y) - sqrt(rise);
}

/// Continuous along the family, and zero at the shot asked for.
static double excess(const Search *search, const Member *member)
{
    double value = search->aim->value;
    switch (search->aim->pick) {
    case PICK_SPEED: return vlength(member->vel) - value;
    case PICK_ANGLE: return tilt_excess(member->vel, value);
    case PICK_TIME: return member->time - value;
    case PICK_APEX: return apex_excess(search, member);
    case PICK_GROUND_SPEED: return vground(member->vel) - value;
    case PICK_ENTRY: return tilt_excess(member->arriving, -value);
    default: return 1;
    }
}

static double quantity(Pick pick, const Member *member)
{
    switch (pick) {
    case PICK_ANGLE: return vangle(member->vel);
    case PICK_TIME: return member->time;
    case PICK_APEX: return member->top;
    case PICK_GROUND_SPEED: return vground(member->vel);
    case PICK_ENTRY: return -vangle(member->arriving);
    default: return vlength(member->vel);
    }
}

static bool satisfies(const Search *search, const Member *member)
{
    const Aim *aim = search->aim;
    double off = fabs(quantity(aim->pick, member) - aim->value), speed = vlength(member->vel);
    // An engine's path has corners, and at a corner it has every direction between the two sides.
    double corner = search->family->flight.stepping.dt * vlength(search->family->flight.forces.accel);
    switch (aim->pick) {
    case PICK_ANGLE: return off <= 1e-5;
    case PICK_ENTRY: return off <= 1e-6 + to_degrees(corner / (vlength(member->arriving) + 1e-30));
    case PICK_APEX: return off <= 1e-9 * (1 + fabs(aim->value)) && member->arriving.y <= 1e-7 * speed + corner;
    case PICK_GROUND_SPEED: return off <= 1e-7 * (speed + search->family->speed);
    default: return off <= 1e-9 * (aim->value + search->family->speed);
    }
}

static void note(Search *search, const Member *member)
{
    Findings *findings = &search->findings;
    if (!findings->reachable || vlength(member->vel) < vlength(findings->slowest.vel)) findings->slowest = *member;
    findings->reachable = true;
    findings->least = lesser(findings->least, quantity(search->aim->pick, member));
    findings->most = greater(findings->most, quantity(search->aim->pick, member));
}

static void offer(Search *search, const Member *member)
{
    Findings *findings = &search->findings;
    if (!satisfies(search, member)) return;
    bool better = search->any_will_do ? vlength(member->vel) < vlength(findings->best.vel)
                                      : (member->time > findings->best.time) == search->aim->latest;
    if (!findings->found || better) findings->best = *member;
    findings->found = true;
}

/// Moves the probe to `time`, by way of the middle if one stride is too long.
static bool look_at(Search *search, double time, bool afresh)
{
    for (int tries = 0; tries < 4; tries++) {
        if (family_follow(search->family, &search->probe, time, afresh, &search->probe)) return true;
        family_follow(search->family, &search->probe, (search->probe.time + time) / 2, true, &search->probe);
    }
    return false;
}

static double excess_at(void *context, double time)
{
    Search *search = context;
    return look_at(search, time, false) ? search->sign * excess(search, &search->probe) : NAN;
}

static double speed_trend_at(void *context, double time)
{
    Search *search = context;
    return look_at(search, time, true) ? vdot(search->probe.vel, search->probe.trend) : NAN;
}

/// Offers the shot between two members if the excess changes sign there.
static void bracket(Search *search, const Member *a, const Member *b)
{
    Sample from = {a->time, excess(search, a)}, to = {b->time, excess(search, b)};
    if ((from.value > 0) == (to.value > 0)) return;
    search->probe = *b;
    search->sign = 1;
    double time = find_root(excess_at, search, from, to, 0);
    if (look_at(search, time, false)) offer(search, &search->probe);
}

/// Where the excess dips toward zero between three members, two shots or one double shot may hide.
static void look_into_dip(Search *search, const Member *a, const Member *b, const Member *c)
{
    double sign = copysign(1, excess(search, b));
    double before = sign * excess(search, a), middle = sign * excess(search, b), after = sign * excess(search, c);
    if (!(middle < before && middle <= after) || greater(before, after) - middle < 1e-3 * middle) return;
    search->probe = *b;
    search->sign = sign;
    Sample lowest = find_minimum(excess_at, search, lesser(a->time, c->time), (Sample){b->time, middle},
                                 greater(a->time, c->time), 0);
    if (!look_at(search, lowest.x, true)) return;
    Member bottom = search->probe;
    note(search, &bottom);
    if (sign * excess(search, &bottom) >= 0) offer(search, &bottom);
    bracket(search, a, &bottom);
    bracket(search, &bottom, c);
}

/// Searches between neighbours, split at the slowest shot if that lies between them.
static void look_between(Search *search, const Member *a, const Member *b)
{
    const Member *early = a->time < b->time ? a : b, *late = a->time < b->time ? b : a;
    Sample from = {early->time, vdot(early->vel, early->trend)}, to = {late->time, vdot(late->vel, late->trend)};
    Pick pick = search->aim->pick;
    bool matters = pick == PICK_LEAST_SPEED || search->any_will_do ||
                   (pick == PICK_SPEED && excess(search, a) > 0 && excess(search, b) > 0);
    search->probe = *b;
    if (matters && from.value < 0 && to.value >= 0) {
        double enough = search->family->flight.forces.drag > 0 ? 1e-9 * (to.value - from.value) : 0;
        if (look_at(search, find_root(speed_trend_at, search, from, to, enough), true)) {
            Member slowest = search->probe;
            note(search, &slowest);
            if (excess(search, &slowest) >= 0) offer(search, &slowest);
            bracket(search, a, &slowest);
            bracket(search, &slowest, b);
            return;
        }
    }
    if (!search->any_will_do) bracket(search, a, b);
}

/// The next member toward longer (way 1) or shorter (-1) flights, near enough for nothing to hide between.
static bool stride(Search *search, const Member *from, int way, Member *next)
{
    double speed = vlength(from->vel) + search->family->speed;
    double change = lesser(0.25 * from->time, 0.25 * speed / vlength(from->trend));
    for (int tries = 0; tries < 8 && change > 1e-12 * from->time; tries++) {
        if (family_follow(search->family, from, from->time + way * change, true, next) &&
            vdistance(next->vel, from->vel) < 0.6 * speed)
            return true;
        change /= 3;
    }
    return false;
}

/// Seconds in which Magnus lift alone would turn the flight through a whole circle.
static double loop_time(const Family *family)
{
    return 2 * PI / force_model_turning(&family->flight.forces, 4 * family->speed);
}

static double longest_flight(const Family *family)
{
    const Flight *flight = &family->flight;
    if (flight->stepping.dt > 0) return 2e4 * flight->stepping.dt;
    return lesser(force_model_is_sampled(&flight->forces) && !flight->forces.longest ? 600 : LONGEST_FLIGHT,
                  greater(MOST_LOOPS * loop_time(family), 60));
}

static bool far_enough(const Search *search, const Member *member, int way)
{
    const Findings *findings = &search->findings;
    const Flight *flight = &search->family->flight;
    Pick pick = search->aim->pick;
    if (way > 0 ? member->time > longest_flight(search->family) : member->time < SHORTEST_FLIGHT) return true;
    if (pick == PICK_TIME) return way * (member->time - search->aim->value) > 0;
    if (findings->found && !search->any_will_do && search->aim->latest == (way < 0) &&
        way * (member->time - findings->best.time) >= 0)
        return true;

    double speed = vlength(member->vel), usual = vlength(findings->slowest.vel) + search->family->speed;
    if (pick == PICK_SPEED || pick == PICK_LEAST_SPEED) {
        bool steady = vzero(search->family->target.vel) && vzero(search->family->target.accel) &&
                      isinf(loop_time(search->family));
        return speed > (steady ? 1.5 : 5) * greater(usual, search->aim->value);
    }
    return speed > (force_model_is_vacuum(&flight->forces) ? 1e6 : 2e3) * usual;
}

static bool is_exact(const Search *search, const Member *member)
{
    return search->aim->pick != PICK_SPEED && fabs(excess(search, member)) <= 1e-12 * vlength(member->vel);
}

/// Walks from `seed` one way. `behind` is its neighbour on the other side, and becomes the first member walked to.
static void walk(Search *search, const Member *seed, int way, Member *behind)
{
    Member before = *behind, at = *seed, next;
    for (int i = 0; i < MOST_STATIONS && (i == 0 || !far_enough(search, &at, way)) && stride(search, &at, way, &next);
         i++) {
        if (i == 0) *behind = next;
        note(search, &next);
        search->any_will_do |= is_exact(search, &at) && is_exact(search, &next);
        if (search->any_will_do) offer(search, &next);
        look_between(search, &at, &next);
        if (before.time != at.time && search->aim->pick != PICK_SPEED && !search->any_will_do)
            look_into_dip(search, &before, &at, &next);
        before = at;
        at = next;
    }
    *(way < 0 ? &search->walked[search->stretches].first : &search->walked[search->stretches].last) = at.time;
    if (way > 0 && at.time > longest_flight(search->family) &&
        vlength(at.vel) <= vlength(search->findings.slowest.vel) * (1 + 1e-9))
        search->findings.ever_slower = true;
}

/// A first guess at the flight time: that of the slowest shot in a vacuum, where there is one.
static double typical_time(const Family *family, const Aim *aim)
{
    double distance = vdistance(family->target.pos, family->flight.from);
    double pull = vdistance(family->flight.forces.accel, family->target.accel);
    if (distance > 0 && pull > 0) return clamp(sqrt(2 * distance / pull), 1e-6, 1e5);
    bool has_speed = (aim->pick == PICK_SPEED || aim->pick == PICK_GROUND_SPEED) && aim->value > 0;
    return distance > 0 && has_speed ? clamp(distance / aim->value, 1e-6, 1e5) : 1;
}

static bool was_walked(const Search *search, double time)
{
    for (int i = 0; i < search->stretches; i++)
        if (time >= search->walked[i].first && time <= search->walked[i].last) return true;
    return false;
}

/// Searches the stretch of the family that is near `time`, unless that has been done.
static void explore(Search *search, double time, bool fixed)
{
    Member seed;
    if (was_walked(search, time) || !family_find(search->family, time, fixed, &seed) || was_walked(search, seed.time))
        return;
    note(search, &seed);
    Member neighbour = seed;
    walk(search, &seed, -1, &neighbour);
    walk(search, &seed, 1, &neighbour);
    search->stretches++;
    Findings *findings = &search->findings;
    if (search->any_will_do && findings->ever_slower && satisfies(search, &seed)) findings->best = seed;
    if (search->aim->pick != PICK_LEAST_SPEED) return;
    findings->best = findings->slowest;
    findings->found = !findings->ever_slower;
}

Findings search_family(Family *family, const Aim *aim)
{
    Search search = {family, aim, .findings = {.least = INFINITY, .most = -INFINITY}};
    Findings *findings = &search.findings;
    findings->found = aim->pick == PICK_TIME && family_find(family, aim->value, true, &findings->best);

    // With a moving target the family can come in separate stretches, so several seeds are tried.
    const double seeds[MOST_SEEDS] = {1, 3, 0.3, 8, 0.1, 25, 0.02, 100};
    for (int i = 0; i < COUNT_OF(seeds) && !findings->found && !findings->ever_slower; i++)
        explore(&search, seeds[i] * typical_time(family, aim), false);

    // Strong lift breaks it too, at each time at which every throw has come full circle.
    bool wants_all = aim->latest || aim->pick == PICK_LEAST_SPEED;
    double period = loop_time(family);
    for (int loops = 0; loops < MOST_LOOPS && period < 30 && aim->pick != PICK_TIME; loops++) {
        if (!wants_all && findings->found && findings->best.time < loops * period) break;

        explore(&search, (loops + 0.5) * period, true);
    }
    return *findings;
}
