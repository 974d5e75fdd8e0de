#include "world/impact.h"

#include "collide/time_of_impact.h"
#include "dynamics/budget.h"
#include "dynamics/detour.h"
#include "dynamics/fits.h"
#include "dynamics/impact.h"
#include "dynamics/outsiders.h"
#include "world/find_pairs.h"
#include "world/island_pool.h"
#include "world/joint.h"
#include "world/pair_test.h"
#include "world/plan.h"
#include "world/sticking.h"
#include "world/wave.h"

// A body may take this many impacts at once, and this many a second after that. Beyond them it stops bouncing and
// passes to the island solver, so that every run ends.
#define IMPACT_BUDGET 4096
#define IMPACT_RATE 1e5
#define PINCHING 10 // times the mass
#define NO_BOUNCE 1e-12

#define FEW_BODIES 5
#define LARGE_WAVE 64  // pairs
#define BUSY_BRACES 12 // links: how far into a busy island a bounce looks for what holds its bodies

/// A body that is crushed, or pinched by a heavy one, rattles until it has stopped that, in as many impacts as the
/// ratio of their masses. Unless the heavy one rebounds while the bounces still multiply to anything, it never will
/// (inelastic collapse). So each such impact counts for as many as make the budget end there.
static double impact_weight(const World *world, const Touching *touching, int end)
{
    const Model *model = &world->model;
    int own = touching->bodies[end], other = touching->bodies[!end];
    const Body *body = world_body(world, own), *heavy = world_body(world, other);
    bool is_heavy = heavy->traits.kind == KIND_DYNAMIC
                        ? heavy->traits.projectile.mass >= PINCHING * body->traits.projectile.mass
                        : heavy->traits.kind == KIND_KINEMATIC;
    if (!is_heavy && !body->budget.crushed) return 1;
    double room = (model->clock.time - body->last_event) *
                  vdistance(body_state(model, own).vel, body_state(model, other).vel),
           bounce = pair_material(body, heavy, touching->part).bounce;
    if (room > pair_slop(body, heavy) || pair_kick(body, heavy) > 0 || bounce == 0) return 1;
    return clamp(IMPACT_BUDGET * log(bounce) / log(NO_BOUNCE), 1, IMPACT_BUDGET / 8.0);
}

/// Counts an impact against a body's budget. True if that is spent.
static bool tire(World *world, const Touching *touching, int end)
{
    Body *body = world_body(world, touching->bodies[end]);
    if (body->traits.kind != KIND_DYNAMIC) return false;
    double now = world->model.clock.time, left = greater(0, body->fatigue - (now - body->last_event) * IMPACT_RATE);
    body->fatigue = (float)lesser(left + impact_weight(world, touching, end), 2 * IMPACT_BUDGET);
    if (is_dynamic(&world->model, touching->bodies[!end])) plan_expect_impact(body, now - body->last_event);
    body->last_event = now;
    return body->fatigue > IMPACT_BUDGET;
}

/// The end of the step, if the body is partway through that of a busy island; else infinity.
static double busy_until(const World *world, int index)
{
    const Body *body = world_body(world, index);
    return body->regime == REGIME_STEPPED && body->budget.busy && body->window_end > world->model.clock.time
               ? body->window_end
               : INFINITY;
}

static bool is_alone(const World *world, const Touching *touching)
{
    for (int end = 0; end < 2; end++) {
        int first = world_body(world, touching->bodies[end])->first_touching;
        if (touching->next[end] || (first && &world->wave.items[first - 1] != touching)) return false;
    }
    return true;
}

/// Welds a pair, if one is sticky and this is a hit.
static bool stick(World *world, Touching *touching)
{
    int end = sticking_end(world, touching->bodies);
    if (end == NONE) return false;
    Manifold manifold;
    Strike strike;
    strike.impact = touching->impact;
    strike_survey(&world->model, touching->bodies, touching->part, &manifold, &strike);
    if (strike.is_hit)
        touching->weld = joint_stick(world, touching->bodies[end], touching->bodies[!end], touching->part) + 1;
    return touching->weld;
}

static bool is_same_part(void *context, PartId part)
{
    return part == ((const Touching *)context)->part;
}

/// True if the bodies are striking at other parts too, as a ball does in a groove.
static bool strikes_elsewhere(const World *world, Touching *touching)
{
    const Body *a = world_body(world, touching->bodies[0]), *b = world_body(world, touching->bodies[1]);
    if (shapes_meet_whole(&a->collider.shape, &b->collider.shape)) return false;
    double now = world->model.clock.time;
    return isfinite(time_of_impact(&(ImpactQuery){{&a->collider.shape, &a->motion},
                                                  {&b->collider.shape, &b->motion},
                                                  now,
                                                  now,
                                                  pair_slop(a, b),
                                                  BOUNCE_SPEED,
                                                  is_same_part,
                                                  touching})
                        .time);
}

/// False once a sticky body's weld ties the two.
static bool still_meet(const World *world, const Touching *touching)
{
    return !world_body(world, touching->bodies[0])->joint_count ||
           may_meet(world, touching->bodies[0], touching->bodies[1]);
}

/// A wave leaves many pairs just touching, and the solver's error decides which of those still close. They would join
/// the next wave as rigid and the rest would not, so none that could bounce joins until it is fast enough to.
static double least_closing(const Body *a, const Body *b, const Touching *touching)
{
    bool is_left_over = !touching->impact.fresh && (a->jarred || b->jarred);
    return is_left_over && pair_rebounds(a, b, touching->part) ? BOUNCE_SPEED : TOUCH_SPEED;
}

/// Deals with a pair that needs no solver: one that merely touches, or lone balls. False for any other.
static bool resolve_simply(World *world, Touching *touching)
{
    Model *model = &world->model;
    const int *bodies = touching->bodies;
    Body *a = world_body(world, bodies[0]), *b = world_body(world, bodies[1]);
    if (!still_meet(world, touching)) return true;
    profile_count(model->hooks.profile, TALLY_IMPACTS, 1);
    // Impacts that share a body are left to the solver to count, since here their order would matter.
    bool jostles = is_dynamic(model, bodies[0]) && is_dynamic(model, bodies[1]) && is_alone(world, touching);
    budget_count_impact(model, bodies, touching->part,
                        jostles ? vdistance(body_state(model, bodies[0]).vel, body_state(model, bodies[1]).vel) : 0);
    touching->impact.spent = tire(world, touching, 0);
    touching->impact.spent |= tire(world, touching, 1);
    if ((a->surface || b->surface) && stick(world, touching)) return false;
    const Link *known = link_find(model, LINK_CONTACT, bodies[0], bodies[1], touching->part);
    if (known && touching->impact.spent) return true;
    if (known && !known->contact.landed)
        link_remove(model, link_id(model, known));
    else if (known)
        return true;
    if (isfinite(lesser(busy_until(world, bodies[0]), busy_until(world, bodies[1])))) return false;

    for (int end = 0; end < 2; end++) // a held body is quicker to read
        if (is_dynamic(model, bodies[end]) && world_body(world, bodies[end])->regime == REGIME_FREE &&
            is_alone(world, touching))
            body_sync(world, bodies[end]);
    Manifold manifold;
    Strike strike;
    strike.impact = touching->impact;
    strike_survey(model, bodies, touching->part, &manifold, &strike);
    bool closes = strike.closing > least_closing(a, b, touching);
    if (closes && !(is_alone(world, touching) && strike_is_simple(model, bodies, &manifold, &strike))) return false;
    if (strikes_elsewhere(world, touching)) return false;
    WorldEvent *event = strike_announce(model, bodies, &manifold, &strike);
    for (int end = 0; end < 2; end++)
        if (is_dynamic(model, bodies[end])) body_hold(world, bodies[end]);
    Vec3 impulse = closes ? strike_balls(model, bodies, manifold.points, &strike) : VEC_ZERO;
    if (event) event->impulse = impulse;
    Link *link = strike.stays ? contact_create(model, bodies[0], bodies[1], touching->part) : NULL;
    if (link) link->contact.is_untold = strike_is_untold(model, bodies, &strike);
    return true;
}

static void add_strike(World *world, Island *island, Touching *touching)
{
    Model *model = &world->model;
    const int *bodies = touching->bodies;
    if (touching->done) return;
    touching->done = true;
    bool listed_twice = link_find(model, LINK_CONTACT, bodies[0], bodies[1], touching->part);
    if (!touching->weld && (listed_twice || !still_meet(world, touching))) return;
    Link *link = touching->weld ? model_link(model, touching->weld - 1)
                                : contact_create(model, bodies[0], bodies[1], touching->part);
    Tie *tie = link ? island_add_link(island, link) : NULL;
    if (!tie) return;
    tie->struck = true;
    tie->impact = touching->impact;
    for (int end = 0; end < 2; end++) island_add_body(island, bodies[end]);
    // The queue has only the first two parts that meet.
    if (!shapes_meet_whole(&world_body(world, bodies[0])->collider.shape,
                           &world_body(world, bodies[1])->collider.shape))
        find_strikes(world, island, bodies);
}

/// An impact passes at once through joints, and through contacts that don't bounce.
static bool is_brace(const Model *model, const Link *link)
{
    if (link->kind == LINK_JOINT) return joint_is_rigid(&link->joint);
    return link->kind == LINK_CONTACT && link->contact.touching &&
           (!pair_rebounds(model_body(model, link->bodies[0]), model_body(model, link->bodies[1]), link->part) ||
            is_smooth_fit(model, link));
}

/// True if the pair is part of a single file of bodies that leans on nothing, and is not partway through a busy step.
static bool is_in_loose_file(World *world, const Touching *touching)
{
    Island *file = island_take(world);
    if (!file) return false;
    for (int end = 0; end < 2; end++) island_add_body(file, touching->bodies[end]);
    bool loose = file->bodies.count == 2;
    for (int k = 0; k < file->bodies.count && loose; k++) {
        int index = file->bodies.items[k];
        loose = isinf(busy_until(world, index)) && world_body(world, index)->link_count <= 2;
        FOR_EACH_LINK (link, &world->model, index) {
            if (!(loose = loose && is_dynamic(&world->model, link_other(link, index)))) break;
            island_add_body(file, link_other(link, index));
        }
    }
    island_give_back(world, file);
    return loose;
}

/// Gathers all the wave's pairs that share a body with `first`, or that braces tie to it. With no bounce, a busy
/// island's next step gives what its braces would, so they are left out unless it is to be `exact`. But a motor with no
/// limit may not give way even so long.
static void gather_strikes(World *world, Island *island, Touching *first, bool exact)
{
    const Body *a = world_body(world, first->bodies[0]), *b = world_body(world, first->bodies[1]);
    bool wakes = a->regime == REGIME_ASLEEP || b->regime == REGIME_ASLEEP;
    bool is_rough = !exact && (a->budget.busy || b->budget.busy), bounces = pair_rebounds(a, b, first->part);
    int braces = !is_rough || (wakes && bounces) ? INT32_MAX : BUSY_BRACES;
    add_strike(world, island, first);
    for (int k = 0; k < island->bodies.count; k++) {
        int index = island->bodies.items[k];
        for (int at = world_body(world, index)->first_touching; at;) {
            Touching *touching = &world->wave.items[at - 1];
            add_strike(world, island, touching);
            at = touching->next[touching->bodies[0] != index];
        }
        FOR_EACH_LINK (link, &world->model, index) {
            if (is_rough && !bounces && !(link->kind == LINK_JOINT && motor_is_unlimited(&link->joint))) continue;
            if (braces == 0 || link->gathered || !is_brace(&world->model, link)) continue;
            braces--;
            island_add_link(island, link);
            island_add_body(island, link_other(link, index));
        }
    }
}

static void set_going(World *world, int index, const State *state)
{
    body_hold(world, index);
    motion_coast(&world_body(world, index)->motion, world->model.clock.time, state);
}

/// A detour voids its bodies' jobs, and one of those may have been the next step of what they are tied to.
static void rebook_outsiders(World *world, const Island *island)
{
    for (int k = island->bodies.count; k < island->states.count; k++) {
        int index = island->states.items[k].body;
        if (index == NONE) continue;
        const Body *body = world_body(world, index);
        if (body->regime == REGIME_STEPPED && body->window_end < island->end)
            world_schedule(world, JOB_STEP, body->window_end, index, index, 0);
    }
}

static void book_detour(World *world, const Island *island, double due)
{
    rebook_outsiders(world, island);
    for (int k = 0; k < island->bodies.count; k++) {
        island_body(island, k)->stamp++;
        island_body(island, k)->unpaired = true;
    }
    for (int k = 0; k < island->bodies.count && !island->failed; k++) {
        int index = island->bodies.items[k];
        plan_record(world, index);
        find_pairs(world, index);
        world_schedule(world, JOB_STEP, due, index, index, 0);
    }
}

/// Sends the struck bodies that are still bound on a detour, to the end of their busy island's step.
static void take_detour(World *world, const int *bodies, const StepState *states, int count, double end)
{
    Island *island = island_take(world);
    if (!island) return;
    for (int k = 0; k < count; k++) {
        if (body_is_bound(&world->model, bodies[k]))
            island_add_body(island, bodies[k]);
        else
            set_going(world, bodies[k], &states[k].start);
    }
    for (int k = 0; k < island->bodies.count; k++)
        FOR_EACH_LINK (link, &world->model, island->bodies.items[k])
            if (!link->gathered && link->kind != LINK_OVERLAP) island_add_link(island, link);
    if (island->bodies.count > 0 && island_board(island, true)) {
        double due = end; // what they are tied to may be due sooner
        for (int k = 0; k < count; k++) {
            const Body *body = world_body(world, bodies[k]);
            if (body->slot) island->states.items[body->slot - 1].start = states[k].start;
            if (!body->slot || body->regime != REGIME_STEPPED) continue;
            due = lesser(due, body->window_end);
            if (body->window_end > world->model.clock.time) end = lesser(end, body->window_end);
        }
        island_set_end(island, end);
        if (detour(island))
            book_detour(world, island, due);
        else
            for (int k = 0; k < island->bodies.count; k++)
                set_going(world, island->bodies.items[k], &island->states.items[k].start);
    }
    island_give_back(world, island);
}

/// True if the struck bodies, and all that they are tied to, are so few that stepping them again costs no more than a
/// detour, which is rougher.
static bool are_few(const Island *struck)
{
    int found[FEW_BODIES], count = struck->bodies.count;
    if (count > FEW_BODIES) return false;
    for (int k = 0; k < count; k++) found[k] = struck->bodies.items[k];
    for (int k = 0; k < count; k++)
        FOR_EACH_LINK (link, struck->model, found[k]) {
            int other = link_other(link, found[k]), known = 0;
            while (known < count && found[known] != other) known++;
            if (known < count || link->kind == LINK_OVERLAP || !is_dynamic(struck->model, other)) continue;
            if (count == FEW_BODIES) return false;
            found[count++] = other;
        }
    return true;
}

static void resolve_together(World *world, Touching *first)
{
    // A blow runs down a loose file a body at a time. Any that it left too fast would be gone for good.
    const Body *a = world_body(world, first->bodies[0]), *b = world_body(world, first->bodies[1]);
    bool exact = !pair_rebounds(a, b, first->part) && is_in_loose_file(world, first);
    Island *island = island_take(world);
    if (!island) return;
    gather_strikes(world, island, first, exact);
    int count = island->bodies.count;
    world->effort += count;
    if (count > 0 && island_board(island, true)) {
        if (exact && island->ties.count < count) island->budget = (Budget){0};
        strike_island(island);
        double end = INFINITY;
        for (int k = 0; k < count && !island->broke; k++) end = lesser(end, busy_until(world, island->bodies.items[k]));
        for (int k = 0; k < island->ties.count; k++) {
            Link *link = island_link(island, k);
            if (island->ties.items[k].struck && link->kind == LINK_CONTACT && !link->contact.touching)
                link_remove(&world->model, link_id(&world->model, link));
        }
        if (isfinite(end) && are_few(island)) end = INFINITY;
        for (int k = 0; island->broke && k < island->ties.count; k++)
            joint_remove_if_broken(world, island->ties.items[k].link);
        island_release(island);
        if (isfinite(end)) take_detour(world, island->bodies.items, island->states.items, count, end);
        for (int k = 0; k < count && isinf(end); k++)
            set_going(world, island->bodies.items[k], &island->states.items[k].start);
    }
    island_give_back(world, island);
}

void impact_resolve(World *world, const Job *first)
{
    Phase before = profile_enter(world->model.hooks.profile, PHASE_IMPACTS);
    wave_gather(world, first);
    Touching *wave = world->wave.items;
    // Most of a large wave becomes contacts, and the links are copied whenever they outgrow their room.
    if (world->wave.count > LARGE_WAVE) (void)array_reserve_as(&world->model.links, world->wave.count, GROW_IN_FRAME);
    for (int i = 0; i < world->wave.count; i++) wave[i].done = resolve_simply(world, &wave[i]);
    for (int i = 0; i < world->wave.count; i++) // one that was put down on a floor has just been bound to it
        for (int end = 0; end < 2 && !wave[i].done; end++)
            wave[i].impact.bound |= body_is_bound(&world->model, wave[i].bodies[end]);
    for (int i = 0; i < world->wave.count; i++)
        if (!wave[i].done) resolve_together(world, &wave[i]);
    for (int i = 0; i < world->wave.count; i++)
        for (int end = 0; end < 2; end++) world_body(world, wave[i].bodies[end])->first_touching = 0;
    world->effort += world->wave.count - 1;
    profile_enter(world->model.hooks.profile, before);
}
