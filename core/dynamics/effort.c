#include "dynamics/effort.h"

#include "dynamics/budget.h"
#include "dynamics/columns.h"
#include "dynamics/contact.h"
#include "dynamics/loads.h"
#include "dynamics/sleep.h"

// Gauss-Seidel iterations in a solve. A busy island takes fewest when things are violent, and more as they calm down.
#define VIOLENT_ITERATIONS 6
#define GENTLE_ITERATIONS 20
#define CALM_ITERATIONS 40
#define FINAL_BLOW_ITERATIONS 400
#define FINAL_BLOW_WORK 1e5 // those, times links
#define USELESS 0.1         // of the fastest speed: a residual that calls for more, however violent things are
#define OVERTIME 48         // iterations, up to which it goes on while its answer is useless
#define LONG_OVERTIME 200   // the same, where errors are exposed
#define FINE 0.01           // of the fastest speed: a residual that will do there
#define FINE_FALL 6         // steps: that speed counts as no less than gravity gives in these
#define FINE_COLUMN 12.0    // bodies: the errors of a taller one add up, so each must be less
#define STALLED 2           // times that residual
#define SLENDER_DEPTH 0.7   // of its bodies
#define FOOTING 0.01        // inner radii: a body that is this near an outsider may stand on it
#define BUCKLING 0.02       // m/s: a loaded column whose speeds are off by FINE of this will come to bow out
#define STEP_ITERATIONS 24  // that cost as much as the rest of a step
#define VIOLENT_SPEED 0.5   // m/s

// The mean overlap, in inner radii, beyond which a busy island takes more iterations in proportion.
#define USUAL_SQUASH 0.006
#define DEEP_SQUASH 0.25 // the same, for the deepest alone
#define DEEP_SHARE 6
#define PACKED 8.0    // links for each body, which bodies that keep out of each other seldom pass
#define MOST_SHARE 16 // times the usual iterations

// The same for a heap that lies deep between walls.
#define USUAL_DEPTH 14 // bodies
#define WALLED 1.5     // links with outsiders, for each body of its depth
#define MOST_LANKY 8   // times the usual iterations

// Iterations of Moreau's solve that make what stands stiff enough. See columns.h.
#define POURED_ITERATIONS 4 // for each unit of sway
#define MOST_POURED 240
#define ACCELERATED_ITERATIONS 12 // times the root of the sway
#define FEWEST_ACCELERATED 16     // more
#define MOST_ACCELERATED 1000
#define WAKING_WORK 2e5     // those, times links
#define REWEIGHING_WORK 1e6 // the same, where forces must cross bearers anew
#define MOVE_SHARE 0.3      // of those, in the solve for the move

// Work on direct methods, in iterations' worth.
#define DIRECT_BURST 1500
#define DIRECT_LEAST 200 // no solve is begun with less in hand
#define HARD_BURSTS 16   // bursts: the most in any one solve, and what a new structure has
#define LOADED_SOLVE 2e6 // over its rows: the most in one solve under a heavy load
#define LOADED_SOLVES 8  // of those, in reserve
#define RAMMED_SOLVE 5e5 // over its rows: what a script's blow has, whatever was spent before
#define SLOW_INCOME 80   // for each solve
#define FAST_INCOME 20
#define JOINT_INCOME 300 // more, for an island that is all joints, or a tower
#define LOADED_INCOME 4  // times as much, under a heavy load
#define FAILURE_COST 6   // times the work, when guesses come to nothing
#define BLOW_WORK 500    // of a simultaneous impact, that counts as one interruption: a blow may be thousands of those
#define NEARLY_ALL 0.9

#define EASING 0.5
#define ADMM_ITERATIONS 10
#define USUAL_FILL 12 // block products for each body: enough for towers, rows and chains
#define STUBBORN_FILL 400
#define STEP_DRIFT 0.1         // slops: the most that the errors of a quiet solve move a point in `dt`
#define JOINTED_TOLERANCE 5e-6 // m/s
#define BEARABLE 2e-5          // m/s: too little to keep anything awake
#define ROUGH_BLOW 1e5 // tolerances: what the interior-point method would leave of a blow that Gauss-Seidel finds hard
#define EXACT_BLOW 1e-10   // m/s: a tolerance under this keeps a promise, so no method is spared
#define SQUARELY 0.99      // a cosine
#define HEAP_BEARABLE 0.05 // of its stir: a busy heap can do with this residual

static bool has_joints_and_contacts(const Island *island)
{
    return island->joints > 0 && island->joints < island->ties.count;
}

/// Jointed bodies that lie on things have many redundant rows, whose last digits cost more than all the rest.
static double least_tolerance(const Island *island, double usual)
{
    return has_joints_and_contacts(island) ? JOINTED_TOLERANCE : usual;
}

/// However fast bodies slide, errors that opened or closed their contacts by much of a slop would make them hop.
static double quiet_tolerance(const Island *island)
{
    double most = lesser(1e-3, STEP_DRIFT * slop_for(island->thinnest) / island->model->settings.dt);
    return least_tolerance(island, 1e-7) + lesser(3e-4 * island->stir, most);
}

double effort_tolerance(const Island *island)
{
    bool rough =
        island->budget.busy && !island->is_final_blow && island->inner > 0 && (!island->loaded || island->joints > 0);
    return rough ? least_tolerance(island, 1e-6) + lesser(2e-3 * island->stir, 0.01) : quiet_tolerance(island);
}

/// Acceleration would overshoot the blows among bodies that are still being poured. Without it, a slow motor would take
/// seconds to build up its force, since each iteration adds to that only by the speed that is in error.
static bool is_accelerated(const Island *island)
{
    return has_structure(island, SLOW) || (island->speed < SLOW && has_running_motor(island));
}

/// For a heap that a script has just woken. The forces that it slept with may no longer fit, and would make it jump.
static double waking_iterations(const Island *island)
{
    if (!island->disturbed || island->speed > 0) return 0;
    return lesser((island->ballast.count > 0 ? REWEIGHING_WORK : WAKING_WORK) / island->ties.count, MOST_ACCELERATED);
}

static double stiffening_iterations(const Island *island)
{
    double sway = island->sway * square(lesser(island_seconds(island) / island->pace, 1));
    return is_accelerated(island) ? lesser(FEWEST_ACCELERATED + ACCELERATED_ITERATIONS * sqrt(sway), MOST_ACCELERATED)
                                  : lesser(POURED_ITERATIONS * sway, MOST_POURED);
}

/// For a heap between walls: how many times deeper it is than one that the usual iterations suit. With those it would
/// be springy, and being lifted out of its overlaps would keep it boiling.
static double lankiness(const Island *island)
{
    if (island_feet(island) < WALLED * island->depth) return 1;
    return clamp(island->depth / greater(sqrt(island->bodies.count), USUAL_DEPTH), 1, MOST_LANKY);
}

static int iterations_for(const Island *island, Need need)
{
    bool rough = need == NEED_ROUGH && (!island->budget.busy || is_stubborn(island));
    double share = rough ? 0.5 : 1;
    if (island->is_final_blow && island->ties.count > QUIET_ITERATIONS)
        return (int)clamp(FINAL_BLOW_WORK / island->ties.count, QUIET_ITERATIONS, FINAL_BLOW_ITERATIONS);
    if (!island->budget.busy) return (int)(share * QUIET_ITERATIONS);
    // An overlap is soon forgotten, but a stretched joint shows.
    double fewest = island->joints > 0 && is_stubborn(island) ? GENTLE_ITERATIONS : VIOLENT_ITERATIONS;
    double most = is_stubborn(island) ? GENTLE_ITERATIONS : CALM_ITERATIONS;
    double squashed =
        greater(island->squash / USUAL_SQUASH, lesser(square(island->most_squash / DEEP_SQUASH), DEEP_SHARE));
    // A force crosses about a body in an iteration, or many of those that were made inside each other.
    double useful = (double)island->bodies.count / GENTLE_ITERATIONS *
                    lesser(PACKED * island->bodies.count / island->ties.count, 1);
    share *= clamp(lesser(squashed, useful), 1, MOST_SHARE) * (is_stubborn(island) ? 1 : lankiness(island));
    double firm = is_stubborn(island) ? 0 : greater(stiffening_iterations(island), waking_iterations(island));
    return (int)greater(share * clamp(VIOLENT_ITERATIONS * sqrt(VIOLENT_SPEED / island->stir), fewest, most),
                        (need == NEED_ROUGH ? MOVE_SHARE : 1) * firm);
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
    if (is_tower(island)) chained = 1;
    return (island->stir < SLOW ? SLOW_INCOME : FAST_INCOME) + JOINT_INCOME * chained;
}

/// True for a pile that rocks on its contacts. They change too often to be worth a long search.
static bool is_rattling(const Island *island)
{
    return island->joints == 0 && !island->loaded && island->stir > STANDING &&
           (island->ties.count <= QUIET_ITERATIONS ||
            (island_feet(island) < island->bodies.count && !island->budget.stood));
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

static double most_rows(const Island *island)
{
    double rows = 1;
    for (int k = 0; k < island->ties.count; k++) rows += island->ties.items[k].most_rows;
    return rows;
}

/// A structure that is left unsolved begins to fall, and a heavy load crushes what it lands on, whereas a few hard
/// solves give the next a good guess.
static double bursts_allowed(const Island *island)
{
    if (island->newly_built) return HARD_BURSTS;
    return island->loaded ? clamp(LOADED_SOLVE / (DIRECT_BURST * most_rows(island)), 1, HARD_BURSTS) : 1;
}

/// The work that direct methods may have now. After a failure they wait until they can have nearly all that they ever
/// do, since many small tries would fail too.
static double direct_allowance(const Island *island, Need need, double saved, double most)
{
    const Budget *budget = &island->budget;
    bool is_small_and_uneven = island->ties.count <= QUIET_ITERATIONS && island->heaviest > HAMMER * island->lightest;
    bool wanted = is_stubborn(island) || island->joints > 0 || island->simultaneous ||
                  (!budget->busy &&
                   (island->stir < SLOW || is_small_and_uneven || need == NEED_SHARP || island->carrier != NONE));
    return wanted && saved > (budget->direct_failed ? NEARLY_ALL * most : DIRECT_LEAST) ? lesser(saved, most) : 0;
}

static double fill_allowed(const Island *island, Need need)
{
    if (island->newly_built) return INFINITY;
    bool standing = !island->budget.busy && need == NEED_USUAL && island->stir < STANDING;
    bool hangs = island->joints > 0 && (!is_heap_of_contacts(island) || island->stir < LEANING);
    return island->loaded || island->simultaneous || hangs || standing ? STUBBORN_FILL : USUAL_FILL;
}

/// Contacts among joints change too often to be worth the interior-point method, except those of a row. There, and
/// in a stalled solve, what Gauss-Seidel alone would leave can fling the bodies apart.
static void allow_for_changing_contacts(const Island *island, Effort *effort)
{
    bool mixed = has_joints_and_contacts(island) && !island->is_row;
    if (mixed || island->stalled || island->is_row) effort->admm = ADMM_ITERATIONS;
    effort->guesses_only |= mixed && island->budget.busy;
    effort->has_skeleton = mixed && island->joints > 1 && (island->budget.busy || is_jointed_heap(island));
    effort->easing = has_joints_and_contacts(island) && island->speed > SLOW ? EASING : 0;
}

/// Only methods that treat all rows alike are used, unless they fail.
static void keep_symmetry(const Island *island, Effort *effort)
{
    effort->impartial = effort->direct_first = true;
    effort->cascades = false;
    effort->guesses_only = island->budget.busy;
    effort->useless = 0;
    effort->iterations = OVERTIME;
}

/// True if Gauss-Seidel can carry a blow through it.
static bool is_short_and_even(const Island *island)
{
    return island->ties.count <= QUIET_ITERATIONS && island->joints == 0 && !island->loaded;
}

static void retry_blow(Effort *effort)
{
    effort->retries = true;
    if (effort->tolerance > EXACT_BLOW) effort->useless = greater(ROUGH_BLOW * effort->tolerance, effort->useless);
}

static Effort effort_for(const Island *island, double tolerance, Need need)
{
    bool sharp = need == NEED_SHARP;
    Effort effort = {tolerance, iterations_for(island, need), .fill = fill_allowed(island, need)};
    effort.cascades = island->joints == 0 && (sharp ? is_landing(island) : island->stir < LEANING);
    effort.guesses_only = sharp ? island->broke : is_rattling(island);
    effort.passable = VIOLENT_SPEED;
    effort.bearable = sharp ? 0 : BEARABLE;
    bool churns = is_heap_of_contacts(island) && !is_slender(island);
    effort.useless = churns ? HEAP_BEARABLE * island->stir : 0;
    effort.direct_first = !churns && (island->budget.direct_first ||
                                      (sharp ? island->ties.count > 1 : island->disturbed && !island->solved));
    if (!sharp) allow_for_changing_contacts(island, &effort);
    if (island->broke) effort.admm = ADMM_ITERATIONS; // Gauss-Seidel alone would break the wrong joint next
    effort.may_stand = sharp || effort.direct_first;
    if (island->simultaneous)
        keep_symmetry(island, &effort);
    else if (sharp && is_short_and_even(island))
        retry_blow(&effort);
    return effort;
}

void effort_solve(Island *island, double tolerance, Need need)
{
    Budget *budget = &island->budget;
    double bursts = bursts_allowed(island), worth = island->loaded && bursts > 1 ? LOADED_SOLVES * bursts : bursts;
    double income = direct_income(island) * lesser(worth, LOADED_INCOME);
    double spent = greater(budget->direct_spent - income / worth, 0);
    Effort effort = effort_for(island, tolerance, need);
    effort.direct = direct_allowance(island, need, worth * (DIRECT_BURST - spent), bursts * DIRECT_BURST);
    if (island->is_rammed)
        effort.direct = greater(RAMMED_SOLVE / most_rows(island), is_slender(island) ? DIRECT_BURST : 0);
    effort.reorders = island->joints > 0 || island->simultaneous || bursts > 1;

    Phase before = profile_enter(island->profile, PHASE_SOLVE);
    Outcome outcome = solver_solve(&island->solver, effort);
    profile_enter(island->profile, before);
    take_outcome(island, outcome);
    if (island->is_rammed) return;
    budget->direct_spent =
        (float)(spent + outcome.direct / worth * (effort.guesses_only && !outcome.direct_solved ? FAILURE_COST : 1));
    if (outcome.factorings > 0) budget->direct_failed = !outcome.direct_solved && !effort.guesses_only;
    bool misguessed = outcome.factorings > 0 && !outcome.direct_solved && effort.guesses_only;
    if (misguessed && need == NEED_USUAL) budget->stood = false; // it is rocking: see is_firm_tower
    island->solved |= need == NEED_USUAL && outcome.direct_solved;
    budget->direct_first = island->joints > 0 && outcome.direct_solved;
    bool falls_short = !outcome.direct_solved && outcome.residual > greater(tolerance, BEARABLE);
    if (island->simultaneous && outcome.direct > DIRECT_LEAST)
        budget_interrupt(island, outcome.direct / BLOW_WORK);
    else if (!island->simultaneous && !budget->busy && falls_short)
        budget_interrupt(island, (outcome.iterations + outcome.direct) / STEP_ITERATIONS);
    else if (!budget->busy && is_jointed_heap(island) && island->speed > STANDING)
        budget_interrupt(island, outcome.direct / STEP_ITERATIONS);
}

/// Joints spread what a contact gives over all that they join, so an iteration makes only a little of such a bounce.
static bool has_jointed_bounce(const Island *island)
{
    for (int k = 0; island->joints > 0 && k < island->ties.count; k++)
        if (isinf(island->solver.constraints.items[k].most_bounce)) return true;
    return false;
}

/// True if its joints tie, on average, more bodies together than a solve's usual iterations can set moving.
static bool is_long_linkage(const Island *island)
{
    return (island->bodies.count - island->joints) * QUIET_ITERATIONS < island->bodies.count;
}

/// An error in a column or a row is plain to see, and adds up along it, whereas one in a heap is lost among the rest.
static bool is_exposed(const Island *island)
{
    bool small = island->ties.count <= QUIET_ITERATIONS || (is_uneven(island) && is_cheap_to_factor(island));
    return is_slender(island) || is_long_linkage(island) || has_jointed_bounce(island) ||
           (small && !island->may_be_crushed); // a crush has no answer
}

static bool is_column(const Island *island)
{
    return (is_slender(island) && !island->is_row) || is_long_linkage(island);
}

/// Of a slender island, in bodies. Columns that lean on each other each stand on a foot of their own.
static double column_length(const Island *island)
{
    int feet = 0;
    const StepState *last = NULL;
    FOR_EACH_OUTER_TIE (k, island) {
        const Tie *tie = &island->ties.items[k];
        if (tie->is_joint || tie->gap >= FOOTING * tie->size) continue;
        feet += own_end(island, k) != last;
        last = own_end(island, k);
    }
    return island->bodies.count / (island->is_row ? 1 : greater(feet, 1));
}

static double fine_residual(const Island *island)
{
    double share = is_column(island) ? lesser(FINE_COLUMN / column_length(island), 1) : 1;
    return share * FINE * (island->stir + FINE_FALL * vlength(island->gravity) * island->model->settings.dt);
}

// Elsewhere the next step does as well, by going on from where this one got to.
bool effort_has_stalled(const Island *island)
{
    if (is_column(island))
        return island->residual > (has_hammer(island) ? FINE * (island->stir + BUCKLING) : fine_residual(island));
    return has_hammer(island) && is_exposed(island) && island->residual > STALLED * fine_residual(island);
}

static double wild_speed(const Island *island)
{
    return 2 * (island->speed + VIOLENT_SPEED) + vlength(island->frame);
}

bool effort_is_wild(const Island *island)
{
    return island->residual > wild_speed(island);
}

bool effort_solve_points(Island *island, Outcome (*solve)(PointSolver *, Solver *, PointEffort), Need need)
{
    bool exposed = is_exposed(island);
    PointEffort effort = {effort_tolerance(island),
                          iterations_for(island, need),
                          .accelerated = is_accelerated(island),
                          .is_wedged = island->has_neck,
                          .plain = island->may_be_crushed,
                          .mixes_walls = exposed && !island->may_be_crushed,
                          .passable = exposed ? fine_residual(island) : USELESS * island->stir + VIOLENT_SPEED,
                          .overtime = exposed ? LONG_OVERTIME : OVERTIME,
                          .depth = is_slender(island) ? SLENDER_DEPTH * column_length(island)
                                                      : lankiness(island) * sqrt(island->bodies.count),
                          .wild = wild_speed(island)};
    Phase before = profile_enter(island->profile, PHASE_SOLVE);
    take_outcome(island, solve(&island->points, &island->solver, effort));
    profile_enter(island->profile, before);
    // Where Newton's method can't help, a quiet step would only spend more work on the same residual.
    if (need == NEED_USUAL && island->residual > quiet_tolerance(island) && is_dense(island))
        budget_interrupt(island, 0.5);
    return !island->failed;
}
