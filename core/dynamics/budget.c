#include "dynamics/budget.h"

#include "dynamics/contact.h"

// Interruptions are counted in steps of dt, and forgotten at one each step.
#define BUSY_ABOVE 12
#define QUIET_BELOW 1
#define MOST_REMEMBERED 24
#define STEP_WEIGHT 6      // for a step that costs far more than FIXED_COST
#define TOWER_WEIGHT 0.25  // a tower's busy steps are no cheaper, and far rougher
#define FIXED_COST 40.0    // bodies and links: the work that an interruption may take and count for half
#define IMPACT_WEIGHT 1.5  // for an impact between two bodies that don't bounce at all
#define SOLVED_WEIGHT 7    // the same, where it takes the solver
#define ELBOW_ROOM 1       // bounding radii
#define STEP_ITERATIONS 24 // that cost as much as the rest of a step

// Gauss-Seidel iterations in a solve. A busy island takes fewest when things are violent, and more as they calm down.
#define VIOLENT_ITERATIONS 6
#define GENTLE_ITERATIONS 20
#define USELESS 0.1       // of the fastest speed: a residual that calls for more, however violent things are
#define VIOLENT_SPEED 0.5 // m/s

// The mean overlap, in inner radii, beyond which a busy island takes more iterations in proportion.
#define RESTING_SQUASH 0.002
#define SQUASH_PER_SPEED 0.02 // for each m/s
#define MOST_SQUASH 0.04
#define DEEP_SQUASH 0.25 // the same, for the deepest alone
#define DEEP_SHARE 6
#define MOST_SHARE 16 // times the usual iterations

// Work on Newton's method, in iterations' worth.
#define DIRECT_BURST 1500
#define HARD_WORTH 16    // times that: the most in any one solve, and what a new structure has
#define LOADED_BURST 2e8 // over its rows, for an island under a heavy load
#define DIRECT_LEAST 200 // no solve is begun with less in hand
#define SLOW_INCOME 80   // for each solve
#define FAST_INCOME 20
#define JOINT_INCOME 300 // more, for an island that is all joints, or a tower
#define BEARABLE 2e-5    // m/s: too little to keep anything awake
#define LOADED_INCOME 4  // times as much, under a heavy load
#define NEARLY_ALL 0.9
#define HEAP_BEARABLE 0.05 // of its stir: a busy heap can do with this residual
#define FAILURE_COST 6     // times the work, when guesses come to nothing
#define USUAL_FILL 12      // block products for each body: enough for towers, rows and chains
#define STUBBORN_FILL 400

#define SQUARELY 0.99     // a cosine
#define MOSTLY 0.5        // of its speed: an island whose centre of mass goes faster moves mostly as a whole
#define CARRIED_STIR 1e-3 // of its speed: the least that such an island counts as stirred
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

void budget_interrupt(Island *island, double times)
{
    double cost = square(island->bodies.count + island->ties.count),
           weight = STEP_WEIGHT * cost / (cost + square(FIXED_COST));
    if (is_tower(island)) weight = lesser(weight, TOWER_WEIGHT);
    remember(island->model, &island->budget, remembered(island->model, &island->budget) + times * weight);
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

void budget_measure_squash(Island *island)
{
    double sum = 0, count = 1;
    island->overlap = island->most_squash = 0;
    for (const Tie *tie = island->ties.items; tie < island->ties.items + island->ties.count; tie++) {
        if (tie->is_joint || tie->gap > 0) continue;
        sum -= tie->gap / tie->size;
        count++;
        island->most_squash = greater(-tie->gap / tie->size, island->most_squash);
        island->overlap = greater(-tie->gap, island->overlap);
    }
    island->squash = sum / count;
}

/// The speed of the fastest point of any body, as seen from the centre of mass while turning at `spin`.
static double stir_within(const Island *island, Vec3 centre, Vec3 spin)
{
    double fastest = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        const State *state = &island->states.items[k].start;
        Vec3 carried = vadd(island->vel, vcross(spin, vsub(state->pos, centre)));
        fastest =
            greater(fastest, top_speed(island_body(island, k), vsub(state->vel, carried), vsub(state->spin, spin)));
    }
    return fastest;
}

/// The least stir as seen from the first few outsiders that spin.
static double stir_within_spinners(const Island *island)
{
    Vec3 centre = VEC_ZERO;
    for (int k = 0; k < island->bodies.count; k++)
        centre = vmadd(centre, island->states.items[k].start.pos, island->states.items[k].mass / island->mass);
    double stir = INFINITY;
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
    if (island->bodies.count < 2 || !(moves_whole || island->has_movers)) return;
    double stir = stir_within(island, VEC_ZERO, VEC_ZERO);
    if (island->has_movers) stir = lesser(stir_within_spinners(island), stir);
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
           (model->clock.time - body->last_event) * speed < ELBOW_ROOM * body->collider.shape.bounding_radius;
}

void budget_count_impact(const Model *model, const int bodies[2], PartId part, double speed)
{
    Body *ends[] = {model_body(model, bodies[0]), model_body(model, bodies[1])};
    double before[] = {remembered(model, &ends[0]->budget), remembered(model, &ends[1]->budget)};
    bool balls = ends[0]->collider.shape.kind == SHAPE_SPHERE && ends[1]->collider.shape.kind == SHAPE_SPHERE;
    double loss = (balls ? IMPACT_WEIGHT : SOLVED_WEIGHT) * (1 - square(pair_material(ends[0], ends[1], part).bounce));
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

void budget_make_busy(const Model *model, Body *body)
{
    body->budget.busy = true;
    remember(model, &body->budget, greater(remembered(model, &body->budget), QUIET_BELOW + 2));
}

static double quiet_tolerance(const Island *island)
{
    return 1e-7 + lesser(3e-4 * island->stir, 1e-3);
}

double budget_tolerance(const Island *island)
{
    return island->budget.busy ? 1e-6 + lesser(2e-3 * island->stir, 0.01) : quiet_tolerance(island);
}

static int iterations_for(const Island *island, Need need)
{
    bool rough = need == NEED_ROUGH && (!island->budget.busy || is_stubborn(island));
    double share = rough ? 0.5 : 1;
    if (!island->budget.busy) return (int)(share * QUIET_ITERATIONS);
    // An overlap is soon forgotten, but a stretched joint shows.
    double fewest = island->joints > 0 ? GENTLE_ITERATIONS : VIOLENT_ITERATIONS;
    double squashed = island->squash / lesser(RESTING_SQUASH + SQUASH_PER_SPEED * island->stir, MOST_SQUASH);
    squashed = greater(squashed, lesser(square(island->most_squash / DEEP_SQUASH), DEEP_SHARE));
    double useful = (double)island->bodies.count / GENTLE_ITERATIONS; // a force crosses about a body in an iteration
    share *= greater(lesser(lesser(squashed, useful), MOST_SHARE), 1);
    return (int)(share * clamp(VIOLENT_ITERATIONS * sqrt(VIOLENT_SPEED / island->stir), fewest, GENTLE_ITERATIONS));
}

static void take_outcome(Island *island, Outcome outcome)
{
    int64_t rows = 0;
    for (int k = 0; island->profile && k < island->ties.count; k++) rows += island->solver.constraints.items[k].count;
    profile_count(island->profile, TALLY_SOLVES, 1);
    profile_count(island->profile, TALLY_ROWS, rows);
    profile_count(island->profile, TALLY_ROW_ITERATIONS, outcome.iterations * rows);
    profile_count(island->profile, TALLY_FACTORINGS, outcome.factorings);
    island_check(island, !island->solver.failed);
    island->residual = outcome.residual;
}

static double direct_income(const Island *island)
{
    double chained = island->joints > 0 ? (double)island->joints / island->ties.count : 0;
    if (is_tower(island) || island->sways) chained = 1;
    return (island->stir < SLOW ? SLOW_INCOME : FAST_INCOME) + JOINT_INCOME * chained;
}

/// True if it was just made, at rest, so that most of its contacts have no forces to start from.
static bool is_newly_built(const Island *island)
{
    if (!island->disturbed || island->speed > 0) return false;
    int aged = 0;
    for (int k = 0; k < island->ties.count; k++)
        aged += island->ties.items[k].is_joint || island_link(island, k)->contact.aged;
    return 2 * aged < island->ties.count;
}

/// How many times the usual work it may spend. A structure that is left unsolved begins to fall, and a heavy load
/// crushes what it lands on, whereas a few hard solves give the next a good guess.
static double direct_worth(const Island *island)
{
    if (is_newly_built(island)) return HARD_WORTH;
    if (island->mass_ratio <= STUBBORN_RATIO) return 1;
    double rows = 1;
    for (int k = 0; k < island->ties.count; k++) rows += island->ties.items[k].most_rows;
    return greater(LOADED_BURST / DIRECT_BURST / rows, 1);
}

/// True for a pile that rocks on its contacts. They change too often to be worth a long search.
static bool is_rattling(const Island *island)
{
    return island->joints == 0 && island->mass_ratio <= STUBBORN_RATIO && island->stir > STANDING &&
           (island->ties.count <= QUIET_ITERATIONS ||
            (island->ties.count - island->inner < island->bodies.count && !island->budget.stood));
}

/// True for an impact in which bodies come down squarely on others, or on the ground.
static bool is_landing(const Island *island)
{
    for (int k = 0; k < island->ties.count; k++)
        if (island->ties.items[k].struck &&
            fabs(vdot(island_link(island, k)->contact.manifold.points[0].normal, island->solver.up)) > SQUARELY)
            return true;
    return false;
}

/// The work that direct methods may have now, out of `saved`. After a failure they wait until they can have nearly all
/// that they ever do, since many small tries would fail too.
static double direct_allowance(const Island *island, Need need, double saved, double worth)
{
    const Budget *budget = &island->budget;
    double most = lesser(worth, HARD_WORTH) * DIRECT_BURST;
    bool wanted = is_stubborn(island) || (!budget->busy && (island->stir < SLOW || need == NEED_SHARP));
    return wanted && saved > (budget->direct_failed ? NEARLY_ALL * most : DIRECT_LEAST) ? lesser(saved, most) : 0;
}

static double fill_allowed(const Island *island, Need need)
{
    if (is_newly_built(island)) return INFINITY;
    bool standing = !island->budget.busy && need == NEED_USUAL && island->stir < STANDING;
    bool hangs = island->joints > 0 && (!is_heap_of_contacts(island) || island->stir < LEANING);
    return island->mass_ratio > STUBBORN_RATIO || hangs || standing ? STUBBORN_FILL : USUAL_FILL;
}

static Effort effort_for(const Island *island, double tolerance, Need need)
{
    bool sharp = need == NEED_SHARP;
    Effort effort = {tolerance, iterations_for(island, need), .fill = fill_allowed(island, need)};
    effort.cascades = island->joints == 0 && (sharp ? is_landing(island) : island->stir < LEANING);
    effort.guesses_only = !sharp && is_rattling(island);
    effort.bearable = sharp ? 0 : BEARABLE;
    bool churns = is_heap_of_contacts(island) && !is_slender(island) && !(island->sways && effort.cascades);
    effort.useless = churns ? HEAP_BEARABLE * island->stir : 0;
    effort.direct_first = !churns && (island->budget.direct_first ||
                                      (sharp ? island->ties.count > 4 : island->disturbed && !island->solved));
    return effort;
}

void budget_solve(Island *island, double tolerance, Need need)
{
    Budget *budget = &island->budget;
    double worth = direct_worth(island), income = direct_income(island) * lesser(worth, LOADED_INCOME);
    double spent = greater(budget->direct_spent - income / worth, 0);
    Effort effort = effort_for(island, tolerance, need);
    effort.direct = direct_allowance(island, need, worth * (DIRECT_BURST - spent), worth);

    Phase before = profile_enter(island->profile, PHASE_SOLVE);
    Outcome outcome = solver_solve(&island->solver, effort);
    profile_enter(island->profile, before);
    take_outcome(island, outcome);
    budget->direct_spent =
        (float)(spent + outcome.direct / worth * (effort.guesses_only && !outcome.direct_solved ? FAILURE_COST : 1));
    if (outcome.factorings > 0) budget->direct_failed = !outcome.direct_solved && !effort.guesses_only;
    island->solved |= need == NEED_USUAL && outcome.direct_solved;
    budget->direct_first = island->joints > 0 && outcome.direct_solved;
    if (!budget->busy && !outcome.direct_solved && outcome.residual > tolerance)
        budget_interrupt(island, (double)outcome.iterations / STEP_ITERATIONS);
}

bool budget_solve_points(Island *island, Outcome (*solve)(PointSolver *, Solver *, Effort), Need need)
{
    Phase before = profile_enter(island->profile, PHASE_SOLVE);
    take_outcome(island,
                 solve(&island->points, &island->solver,
                       (Effort){budget_tolerance(island), iterations_for(island, need), .plain = island->has_movers,
                                .useless = USELESS * island->stir + VIOLENT_SPEED}));
    profile_enter(island->profile, before);
    // Where Newton's method can't help, a quiet step would only spend more iterations on the same residual.
    if (need == NEED_USUAL && is_dense(island) && island->residual > quiet_tolerance(island))
        budget_interrupt(island, 0.5);
    return !island->failed;
}
