#include "dynamics/island.h"

#include "dynamics/base.h"
#include "dynamics/budget.h"
#include "dynamics/contact.h"
#include "dynamics/frames.h"
#include "dynamics/outsiders.h"
#include "dynamics/weight.h"
#include "model/cadence.h"
#include "model/forces.h"

#include <string.h>

#define MOST_PARTS 32       // of a sum
#define SHORTEST_ROW 3      // links
#define LYING 0.8           // of its bodies: friction between the faces of a row that is pushed hard can hold a few up
#define HEAD_ON 0.9         // a cosine, between a normal and the line of centres
#define STANDING_SHARE 0.75 // of the bodies: a tower that another falls on is a tower no more
#define BROADER 2           // times the mean bounding radius
#define THREAD_BLOCK 64     // bodies or ties

void island_add_body(Island *island, int body)
{
    if (!is_dynamic(island->model, body) || model_body(island->model, body)->slot) return;
    if (island_check(island, array_push(&island->bodies, body)))
        model_body(island->model, body)->slot = island->bodies.count;
}

Tie *island_add_link(Island *island, Link *link)
{
    Tie tie;
    tie_begin(&tie, link_id(island->model, link), unplaced_end(link->bodies[0]), unplaced_end(link->bodies[1]),
              link->kind == LINK_JOINT);
    if (!island_check(island, array_push(&island->outer, island->ties.count) && array_push(&island->ties, tie)))
        return NULL;
    island->joints += tie.is_joint;
    link->gathered = true;
    return &island->ties.items[island->ties.count - 1];
}

/// What island_board finds out about some of the bodies.
typedef struct Census {
    bool disturbed, calls_lua, unsteady;
    int skips, blocks, stood;
    int most_links, hub; ///< And the first body that has that many.
    double thinnest, broadest, radii, mass, lightest, heaviest, speed, last_impact, first_still, last_still,
        next_change;
    Budget budget;
    Vec3 momentum;
} Census;
_Static_assert(sizeof(Census) <= LARGEST_SUM, "it is the largest total");

static void join_census(void *total, const void *part)
{
    Census *all = total;
    const Census *some = part;
    all->disturbed |= some->disturbed;
    all->calls_lua |= some->calls_lua;
    all->unsteady |= some->unsteady;
    all->skips = some->skips < all->skips ? some->skips : all->skips;
    all->blocks += some->blocks;
    all->stood += some->stood;
    if (some->most_links > all->most_links) all->most_links = some->most_links, all->hub = some->hub;
    all->thinnest = lesser(all->thinnest, some->thinnest);
    all->broadest = greater(all->broadest, some->broadest);
    all->radii += some->radii;
    all->mass += some->mass;
    all->momentum = vadd(all->momentum, some->momentum);
    all->lightest = lesser(all->lightest, some->lightest);
    all->heaviest = greater(all->heaviest, some->heaviest);
    all->speed = greater(all->speed, some->speed);
    all->last_impact = greater(all->last_impact, some->last_impact);
    all->first_still = lesser(all->first_still, some->first_still);
    all->last_still = greater(all->last_still, some->last_still);
    all->next_change = lesser(all->next_change, some->next_change);
    all->budget.interrupted = greater(all->budget.interrupted, some->budget.interrupted);
    all->budget.direct_spent = (float)greater(all->budget.direct_spent, some->budget.direct_spent);
    if (some->budget.halvings > all->budget.halvings) all->budget.halvings = some->budget.halvings;
    all->budget.looked_ahead |= some->budget.looked_ahead;
    all->budget.direct_failed |= some->budget.direct_failed;
    if (some->budget.trial > all->budget.trial) all->budget.trial = some->budget.trial;
    all->budget.crushed |= some->budget.crushed;
    all->budget.rushed |= some->budget.rushed;
    all->budget.busy |= some->budget.busy;
    all->budget.direct_first |= some->budget.direct_first;
}

static void board_range(const void *context, int first, int end, void *total)
{
    const Island *island = context;
    for (int k = first; k < end; k++) {
        Body *body = island_body(island, k);
        prefetch_body(island, k, FETCH_TRAITS | FETCH_SHAPE | FETCH_MOTION);
        State state = motion_state(&body->motion, island->model->clock.time);
        StepState *step = &island->states.items[k];
        step_state_begin(step, island->bodies.items[k], state);
        Vec3 vel = vel_aboard(island, step);
        step->swing = shape_swing_speed(&body->collider.shape, state.rot, state.spin);
        step->mass = body->traits.projectile.mass;
        step->is_steady = steady_accel(island->model, step->body, &step->pull);
        step->disturbed = body->disturbed;
        step->flung = body->flung = body->flung || vdot(vel, vel) >= square(LEANING);
        step->shape = (unsigned char)body->collider.shape.kind;
        step->is_jointed = body->joint_count > 0;
        step->rolls_free = !step->is_jointed && shape_is_round(&body->collider.shape);
        step->in_neck = false, step->last_flank = 0;
        step->surplus = body->surplus;
        step->inner_radius = body->collider.shape.inner_radius;
        step->inertia = body->inertia;
        step->supported = body->supported;
        double radius = body->collider.shape.bounding_radius;
        join_census(total, &(Census){.disturbed = body->disturbed,
                                     .calls_lua = asks_hooks(&body->traits),
                                     .unsteady = !step->is_steady,
                                     .skips = body->skips,
                                     .blocks = step->shape != SHAPE_SPHERE,
                                     .stood = body->budget.stood,
                                     .most_links = body->link_count,
                                     .hub = k,
                                     .thinnest = step->inner_radius,
                                     .broadest = radius,
                                     .radii = radius,
                                     .mass = step->mass,
                                     .lightest = step->mass,
                                     .heaviest = step->mass,
                                     .speed = top_speed(body, vel, state.spin),
                                     .last_impact = body->last_event,
                                     .first_still = body->rested ? INFINITY : body->stillness.since,
                                     .last_still = body->stillness.since,
                                     .next_change = cadence_next(body, island->model->clock.time),
                                     .budget = body->budget,
                                     .momentum = vscale(vel, step->mass)});
    }
}

/// What any of some ties is.
typedef struct Survey {
    bool stale, is_part;
} Survey;

static void join_surveys(void *total, const void *part)
{
    Survey *all = total;
    const Survey *some = part;
    *all = (Survey){all->stale | some->stale, all->is_part | some->is_part};
}

static void describe_ties(const void *context, int first, int end, void *total)
{
    const Island *island = context;
    for (int k = first; k < end; k++) {
        if (k + 4 * PREFETCH_AHEAD < end) {
            __builtin_prefetch(island_link(island, k + 4 * PREFETCH_AHEAD));
            __builtin_prefetch(&island_link(island, k + 4 * PREFETCH_AHEAD)->contact.manifold);
        }
        Tie *tie = &island->ties.items[k];
        if (!tie->is_joint) tie_describe(tie, &island_link(island, k)->contact);
        join_surveys(total, &(Survey){tie->stale, tie->is_part});
    }
}

static bool is_newly_built(const Island *island)
{
    if (!island->disturbed || island->speed > 0) return false;
    int aged = 0;
    for (int k = 0; k < island->ties.count; k++)
        aged += island->ties.items[k].is_joint || island_link(island, k)->contact.aged;
    return 2 * aged < island->ties.count;
}

static bool is_head_on(const Island *island, int k, Vec3 normal)
{
    return fabs(vdot(normal, vunit(vsub(island_end(island, k, 0)->start.pos, island_end(island, k, 1)->start.pos)))) >
           HEAD_ON;
}

/// Bodies that lie on each other, as fallen dominoes do, are no row: each hands a push on to the ground. A file in a
/// tube is one, however steep that is.
static bool is_row(const Island *island)
{
    if (island->inner < SHORTEST_ROW || island_feet(island) < LYING * island->bodies.count) return false;
    int abreast = 0;
    for (int k = 0; k < island->ties.count; k++) {
        if (!island_is_aloft(island, k)) continue;
        const Manifold *manifold = &island_link(island, k)->contact.manifold;
        abreast += island->ties.items[k].is_joint || manifold->count == 0 ||
                   fabs(vdot(manifold->points[0].normal, island->down)) < UNDERFOOT ||
                   (is_file(island) && is_head_on(island, k, manifold->points[0].normal));
    }
    return 2 * abreast >= island->inner;
}

void island_count_contacts(Island *island)
{
    island->contacts = island->ties.count - island->joints;
    island->meshing = 0;
    for (int k = 0; island->joints > 0 && k < island->ties.count; k++) {
        island->contacts -= island->ties.items[k].brushes;
        island->meshing += !island->ties.items[k].brushes && island_meshes(island, k);
    }
}

bool island_board(Island *island, bool may_call_lua)
{
    if (!island_check(island,
                      !island->failed && array_reserve_huge(&island->states, island->bodies.count + RECENT_OUTSIDERS)))
        return false;
    island->states.count = island->bodies.count;
    outsiders_board(island);
    Census census = {.skips = INT32_MAX,
                     .thinnest = INFINITY,
                     .lightest = INFINITY,
                     .last_impact = -INFINITY,
                     .first_still = INFINITY,
                     .last_still = -INFINITY,
                     .next_change = INFINITY};
    island_sum(island, island->bodies.count, &(Sum){board_range, join_census, island, sizeof census}, &census);
    island->disturbed = census.disturbed;
    island->calls_lua = census.calls_lua;
    island->all_steady = !census.unsteady;
    island->skips = census.skips;
    island->blocks = census.blocks;
    island->most_links = census.most_links;
    island->thinnest = census.thinnest;
    island->mass = census.mass;
    island->vel = vdiv(census.momentum, census.mass);
    island->lightest = census.lightest;
    island->heaviest = census.heaviest;
    island->speed = island->stir = census.speed;
    island->last_impact = census.last_impact;
    island->first_still = census.first_still;
    island->last_still = census.last_still;
    island->next_change = census.next_change;
    island->budget = census.budget;
    island->budget.stood = census.stood > (is_branched(island) ? STANDING_SHARE * island->bodies.count : 0);
    island->solved = island->broke = false;
    island->may_be_jolted = true;
    island->keeps_forces = false;
    island->stray = (Stray){0};
    island->ballast.count = island->flanks.count = 0;
    island->sway = island->squash = island->most_squash = 0;
    island->built = island->simultaneous = island->is_final_blow = island->stalled = island->loaded = false;
    frames_drop_contacts(island);
    island->inner = island->ties.count - island->outer.count;
    island->carrier = carries_rest(census.most_links, island->outer.count) ? census.hub : NONE;
    base_find(island);
    weight_find(island, may_call_lua);
    island->broad = BROADER * census.radii / island->bodies.count;
    island->has_broad_body = census.broadest > island->broad || island_is_hub(island, census.most_links);
    Survey survey = {0};
    island_sum(island, island->ties.count, &(Sum){describe_ties, join_surveys, island, sizeof survey}, &survey);
    island->has_stale = survey.stale;
    island->has_parts = survey.is_part;
    island_count_contacts(island);
    island->is_row = is_row(island);
    island->newly_built = is_newly_built(island);
    return !island->failed;
}

void island_measure_speed(Island *island)
{
    island->vel = VEC_ZERO;
    island->speed = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        const StepState *step = &island->states.items[k];
        island->vel = vmadd(island->vel, vel_aboard(island, step), step->mass / island->mass);
        island->speed =
            greater(top_speed(island_body(island, k), vel_aboard(island, step), step->start.spin), island->speed);
    }
    island->stir = island->speed;
}

void island_release(Island *island)
{
    for (int k = 0; k < island->bodies.count; k++) island_body(island, k)->slot = 0;
    for (int k = 0; k < island->ties.count; k++) island_link(island, k)->gathered = false;
    island->bodies.count = island->ties.count = island->outer.count = island->joints = 0;
}

void island_free(Island *island)
{
    array_free(&island->bodies);
    array_free(&island->ties);
    array_free(&island->states);
    array_free(&island->outer);
    array_free(&island->ballast);
    array_free(&island->storeys);
    array_free(&island->flanks);
    array_free(&island->frames);
    points_free(&island->points);
    solver_free(&island->solver);
}

void island_for_each(const Island *island, int count, RangeFunction work, void *context)
{
    if (island->threads > 1 && count > 2 * THREAD_BLOCK)
        run_in_parallel(count, THREAD_BLOCK + count / (16 * island->threads), island->threads, work, context);
    else
        work(context, 0, count);
}

typedef struct Summing {
    const Sum *sum;
    int block;
    _Alignas(64) char parts[MOST_PARTS][LARGEST_SUM];
} Summing;

static void sum_part(void *context, int64_t first, int64_t end)
{
    Summing *summing = context;
    summing->sum->add(summing->sum->context, (int)first, (int)end, summing->parts[first / summing->block]);
}

void island_sum(const Island *island, int count, const Sum *sum, void *total)
{
    if (count <= 2 * THREAD_BLOCK) {
        sum->add(sum->context, 0, count, total);
        return;
    }
    Summing summing;
    summing.sum = sum;
    summing.block = THREAD_BLOCK + count / MOST_PARTS;
    int parts = (count - 1) / summing.block + 1;
    for (int i = 0; i < parts; i++) memcpy(summing.parts[i], total, sum->size);
    run_in_parallel(count, summing.block, island->threads, sum_part, &summing);
    for (int i = 0; i < parts; i++) sum->join(total, summing.parts[i]);
}

void island_sides(const Island *island, int64_t k, Moment moment, Side sides[2])
{
    for (int end = 0; end < 2; end++)
        sides[end] = (Side){island_slot(island, k, end), *step_state_at(island_end(island, k, end), moment),
                            moment == AT_END ? island->end : island->model->clock.time, island->model->settings.planar};
}

bool island_has_applied_force(const Island *island)
{
    for (int k = 0; k < island->bodies.count && !island->all_steady; k++)
        if (applied_to(island_body(island, k)).until > island->model->clock.time) return true;
    return false;
}
