#include "dynamics/budget.h"

#include "dynamics/contact.h"
#include "dynamics/trains.h"

// Interruptions are counted in steps of dt, and forgotten at one each step.
#define BUSY_ABOVE 12
#define QUIET_BELOW 1
#define MOST_REMEMBERED 24
#define STEP_WEIGHT 6     // for a step that costs far more than FIXED_COST
#define TOWER_WEIGHT 0.25 // a tower's busy steps are no cheaper, and far rougher; a row's are hardly rougher
#define GEAR_WEIGHT 0.05  // those of gears are dearer
#define FIXED_COST 40.0   // bodies and links: the work that an interruption may take and count for half
#define IMPACT_WEIGHT 1.5 // for an impact between two bodies that don't bounce at all
#define SOLVED_WEIGHT 7   // the same, where it takes the solver
#define LEAST_LOSS 0.02   // the share that an interruption counts for, among perfect bounces
#define TRAIN_SHARE 0.05  // the same, in a train
#define ELBOW_ROOM 1      // bounding radii

#define MOSTLY 0.4        // of its speed: an island whose centre of mass goes faster moves mostly as a whole
#define CARRIED_STIR 1e-3 // of its speed: the least that such an island counts as stirred
#define MOST_SQUASH 0.04  // inner radii: the mean overlap beyond which a heap is not quiet
#define MOST_SPINNERS 4   // a drum or a turntable is made of few bodies, and many pegs carry nothing

static double remembered(const Model *model, const Budget *budget)
{
    return clamp((budget->interrupted - model->clock.time) / model->settings.dt, 0, MOST_REMEMBERED);
}

static void remember(const Model *model, Budget *budget, double steps)
{
    budget->interrupted = model->clock.time + lesser(steps, MOST_REMEMBERED) * model->settings.dt;
}

static void judge(const Model *model, Budget *budget)
{
    budget->busy = remembered(model, budget) > (budget->busy ? QUIET_BELOW : BUSY_ABOVE);
    budget->rushed &= budget->busy;
}

/// A busy step loses energy where one impact leads to another. So it is put off while nothing else would lose any. A
/// blow runs head on down a file, as in Newton's cradle, and loses nothing to friction or to what holds the file up.
static double island_loss(const Island *island)
{
    double loss = LEAST_LOSS;
    bool head_on = is_file(island) && island->inner >= TALL;
    for (int k = 0; k < island->ties.count && loss < 1; k++) {
        if (head_on && !island_is_aloft(island, k)) continue;
        const Contact *contact = &island_link(island, k)->contact;
        bool absorbs = island->ties.items[k].is_joint || (contact->friction > 0 && !head_on);
        loss = absorbs ? 1 : greater(blow_loss(contact), loss);
    }
    return loss;
}

void budget_interrupt(Island *island, double times)
{
    double cost = square(island->bodies.count + island->ties.count),
           weight = STEP_WEIGHT * cost / (cost + square(FIXED_COST));
    double least = TOWER_WEIGHT * (island->is_row ? greater(island->ties.count / FIXED_COST, 1) : 1);
    if (is_firm_tower(island) || (is_tower(island) && island->stir < STANDING)) weight = lesser(weight, least);
    if (island->meshing > 0 && !is_jointed_heap(island)) weight = lesser(weight, GEAR_WEIGHT);
    double steps = times > 0 ? times * weight * island_loss(island) * (is_train(island) ? TRAIN_SHARE : 1) : 0;
    remember(island->model, &island->budget, remembered(island->model, &island->budget) + steps);
}

void budget_forget(Island *island)
{
    remember(island->model, &island->budget, 0);
}

void budget_count_step(Island *island, double needed)
{
    double steps = island_seconds(island) / needed - island_seconds(island) / island->model->settings.dt;
    if (steps > 0) remember(island->model, &island->budget, remembered(island->model, &island->budget) - steps);
}

typedef struct Squash {
    double sum, most; ///< Inner radii.
    double overlap;   ///< m
    int count;
} Squash;

static void join_squash(void *total, const void *part)
{
    Squash *all = total;
    const Squash *some = part;
    *all = (Squash){all->sum + some->sum, greater(all->most, some->most), greater(all->overlap, some->overlap),
                    all->count + some->count};
}

static void add_squash(const void *context, int first, int end, void *total)
{
    const Island *island = context;
    Squash own = {0};
    for (const Tie *tie = island->ties.items + first; tie < island->ties.items + end; tie++) {
        if (tie->is_joint) continue;
        double depth = greater(-tie->gap, 0), share = -tie->gap / tie->size;
        join_squash(&own, &(Squash){greater(share, 0), share, depth, tie->gap <= 0});
    }
    join_squash(total, &own);
}

void budget_measure_squash(Island *island)
{
    Squash all = {0};
    island_sum(island, island->ties.count, &(Sum){add_squash, join_squash, island, sizeof all}, &all);
    island->squash = all.sum / (all.count + 1);
    island->most_squash = all.most;
    island->overlap = all.overlap;
}

/// The speed of the fastest point of any body, as seen from the centre of mass while turning at `spin`. A wheel's
/// own turning does not count.
static double stir_within(const Island *island, Vec3 centre, Vec3 spin)
{
    double fastest = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        const State *state = &island->states.items[k].start;
        Vec3 carried = vadd(vadd(island->frame, island->vel), vcross(spin, vsub(state->pos, centre)));
        const Body *body = island_body(island, k);
        fastest = greater(
            fastest, top_speed(body, vsub(state->vel, carried), is_wheel(body) ? VEC_ZERO : vsub(state->spin, spin)));
    }
    return fastest;
}

/// The least stir as seen from its carrier, and from the first few outsiders that spin.
static double stir_within_spinners(const Island *island)
{
    Vec3 centre = VEC_ZERO;
    for (int k = 0; k < island->bodies.count; k++)
        centre = vmadd(centre, island->states.items[k].start.pos, island->states.items[k].mass / island->mass);
    double stir = island->carrier == NONE
                      ? INFINITY
                      : stir_within(island, centre, island->states.items[island->carrier].start.spin);
    for (int k = island->bodies.count, tried = 0; k < island->states.count && tried < MOST_SPINNERS; k++) {
        if (vzero(island->states.items[k].start.spin)) continue;
        stir = lesser(stir_within(island, centre, island->states.items[k].start.spin), stir);
        tried++;
    }
    return stir;
}

void budget_measure_stir(Island *island)
{
    bool moves_whole = vlength(island->vel) > MOSTLY * island->speed;
    if (island->bodies.count < 2 || !(moves_whole || is_carried(island))) return;
    double stir = stir_within(island, VEC_ZERO, VEC_ZERO);
    if (is_carried(island)) stir = lesser(stir_within_spinners(island), stir);
    island->stir = clamp(stir, CARRIED_STIR * island->speed, island->speed);
}

void budget_count_squash(Island *island)
{
    if (!is_dense(island) || island->squash < MOST_SQUASH) return;
    budget_interrupt(island, MOST_REMEMBERED);
    budget_judge(island);
}

void budget_judge(Island *island)
{
    judge(island->model, &island->budget);
}

/// True if the body has had no room to move since its last impact, and that was with a third body or `other` is busy.
static bool is_jostled(const Model *model, const Body *body, int other, double speed)
{
    return body->last_event > body->launched &&
           (body->last_partner != other || model_body(model, other)->budget.busy) &&
           (model->clock.time - body->last_event) * speed <
               ELBOW_ROOM * shape_lever(&body->collider.shape, model->settings.planar);
}

void budget_count_impact(const Model *model, const int bodies[2], PartId part, double speed)
{
    Body *ends[] = {model_body(model, bodies[0]), model_body(model, bodies[1])};
    if (bodies_mesh(ends[0], ends[1])) speed = 0;
    double before[] = {remembered(model, &ends[0]->budget), remembered(model, &ends[1]->budget)};
    bool balls = ends[0]->collider.shape.kind == SHAPE_SPHERE && ends[1]->collider.shape.kind == SHAPE_SPHERE;
    double loss = (balls ? IMPACT_WEIGHT : SOLVED_WEIGHT) * (1 - square(pair_material(ends[0], ends[1], part).bounce));
    if (speed >= BOUNCE_SPEED && meet_in_line(model, bodies)) loss *= TRAIN_SHARE;
    for (int end = 0; end < 2; end++) {
        Body *body = ends[end];
        if (body->traits.kind != KIND_DYNAMIC) continue;
        if (ends[!end]->traits.kind == KIND_DYNAMIC && speed >= BOUNCE_SPEED) {
            bool jostled = is_jostled(model, body, bodies[!end], speed);
            remember(model, &body->budget, greater(before[end], before[!end] / 3) + (jostled ? loss : 0));
            body->last_partner = bodies[!end];
        }
        if (body->regime != REGIME_STEPPED || !body->budget.busy)
            judge(model, &body->budget); // else it stays so to the step's end
    }
}

Budget budget_asleep(const Island *island)
{
    bool busy = island->budget.busy && island->ties.count > QUIET_ITERATIONS;
    return (Budget){busy ? INFINITY : 0, .busy = busy, .stood = true, .looked_ahead = busy};
}

void budget_make_busy(const Model *model, Body *body)
{
    body->budget.busy = true;
    remember(model, &body->budget, greater(remembered(model, &body->budget), QUIET_BELOW + 2));
}
