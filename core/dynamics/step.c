#include "dynamics/step.h"

#include "dynamics/breaking.h"
#include "dynamics/budget.h"
#include "dynamics/columns.h"
#include "dynamics/contact.h"
#include "dynamics/crush.h"
#include "dynamics/energy_clamp.h"
#include "dynamics/heap_joints.h"
#include "dynamics/joint_force.h"
#include "dynamics/loads.h"
#include "dynamics/momentum.h"
#include "dynamics/moreau.h"
#include "dynamics/necks.h"
#include "dynamics/outsiders.h"
#include "dynamics/rattle.h"
#include "dynamics/slides.h"
#include "dynamics/steady.h"
#include "dynamics/step_motion.h"
#include "dynamics/step_size.h"
#include "dynamics/stray_work.h"
#include "dynamics/tracks.h"
#include "dynamics/update_contacts.h"
#include "dynamics/varying_forces.h"
#include "dynamics/walls.h"
#include "dynamics/warm_start.h"
#include "dynamics/whole.h"

#define MOST_SHORTENINGS 30 // for a turn that the step itself speeds up
#define MOST_RETRIES 4      // for sinking or gaining energy
#define MOST_LANDINGS 2     // that count as interruptions in one step
#define SERIOUS_GAIN 1e-3   // of the kinetic energy

static double limit_for(const Island *island, StepLimits limits)
{
    return island->budget.busy ? limits.needed : lesser(limits.needed, limits.wanted);
}

static void plan_step(Island *island)
{
    if (island->budget.busy) columns_measure(island);
    StepLimits limits = step_limits(island, AT_START);
    double whole = step_end(island, limits.needed), end = step_end(island, lesser(limits.needed, limits.wanted));
    if (!island->budget.busy) end = step_end_at_landing(island, step_end_at_stop(island, end));
    if (end < whole) budget_interrupt(island, 1);
    island_set_end(island, island->budget.busy ? whole : end);
    budget_count_step(island, limits.needed);
    if (island->budget.busy) tracks_find_ramps(island);
}

/// True if the step can be made no longer than `limit`, to be taken again.
static bool shorten(Island *island, double limit)
{
    double end = step_end(island, limit);
    if (end >= island->end) return false;
    island_set_end(island, end);
    budget_interrupt(island, 1);
    profile_count(island->profile, TALLY_RETRIES, 1);
    return true;
}

/// The move, in a step that the velocities it gives still allow.
static Status move(Island *island)
{
    for (int tries = 0;; tries++) {
        temper_warm_start(island, FINE_SLIVER);
        Status status = rattle_move(island);
        if (status != STATUS_OK || tries == MOST_SHORTENINGS) return status;
        double limit = limit_for(island, step_limits(island, AT_HALF));
        if (island_seconds(island) <= 2 * limit || !shorten(island, limit)) return STATUS_OK;
    }
}

static void clamp_energy(Island *island, double gain)
{
    if (gain > 0) energy_clamp(island, gain);
}

/// If it may, it takes its step again, shorter, when the bodies sink into each other or gain energy: STATUS_NO_ANSWER.
/// No step is short enough for a crush.
static Status try_rattle(Island *island, bool may_retry)
{
    Status status = move(island);
    if (status != STATUS_OK) return status;
    necks_find(island);
    necks_stop(island);
    stop_at_walls(island);
    bool sank = advance_contacts(island) > 1;
    if (sank && may_retry && shorten(island, island_seconds(island) / 3)) return STATUS_NO_ANSWER;
    if (island->budget.busy) tracks_find_ramps(island);
    if ((status = rattle_land(island)) != STATUS_OK) return status;
    if (break_in_step(island)) return STATUS_NO_ANSWER;
    undo_jam_torque(island);
    double gain = energy_gain(island);
    if (gain > SERIOUS_GAIN && island->speed > BOUNCE_SPEED && may_retry && shorten(island, island_seconds(island) / 3))
        return STATUS_NO_ANSWER;
    clamp_energy(island, gain);
    stray_work_close(island);
    for (int k = 0; k < island->ties.count; k++)
        if (!island->ties.items[k].is_joint) finish_contact(island, k);
    sum_ties(island);
    return STATUS_OK;
}

static Status take_step(Island *island)
{
    measure_varying_forces(island);
    budget_measure_stir(island);
    budget_measure_squash(island);
    if (!island->budget.busy) budget_count_squash(island);
    bool stands = !island->budget.busy && island->stir < STANDING;
    island->budget.stood = (island->budget.stood || stands) && island->inner >= TALL && is_slender(island);
    plan_step(island);
    for (int tries = 0; !island->budget.busy || is_stubborn(island); tries++) {
        Status status = try_rattle(island, !island->budget.busy && !island->budget.crushed && tries < MOST_RETRIES);
        if (status != STATUS_NO_ANSWER || island->broke) return status;
        refresh_contacts(island, true);
        budget_judge(island);
        loads_weigh(island);
        if (island->budget.busy) plan_step(island);
    }
    temper_warm_start(island, ROUGH_SLIVER);
    Status status = moreau_step(island);
    if (status == STATUS_OK) clamp_energy(island, energy_gain(island));
    if (status != STATUS_NO_ANSWER || island->broke) return status;
    heap_joints_place(island, 0);
    island->stalled = island->loaded = true;
    refresh_contacts(island, true);
    return try_rattle(island, false);
}

/// Counts what would have interrupted a quiet step: landings, and overlaps. Pushing one of those out at once would open
/// the contacts round it, and shake them all, however still they lay.
static void take_stock(Island *island)
{
    int landings = 0;
    bool strained = false;
    for (int k = 0; k < island->ties.count && !(strained && landings >= MOST_LANDINGS); k++) {
        landings += island->ties.items[k].lands;
        strained |= island->ties.items[k].strained;
    }
    island->may_be_jolted = landings > 0 || island->budget.busy;
    budget_interrupt(island, lesser(landings, MOST_LANDINGS));
    if (strained && island->budget.busy) budget_interrupt(island, 1);
    // A busy step is slow to lift a column that bears a weight.
    bool sags = island->stir < STANDING && !is_branched(island) && is_uneven(island);
    if (strained ? sags : is_poised(island)) budget_forget(island);
}

static void note_joint_forces(const Island *island, bool jolts)
{
    FOR_EACH_JOINT (k, island) joint_add_step(island->model, &island_link(island, k)->joint, island->end, jolts);
}

static bool is_on_grid(const Model *model)
{
    double steps = model->clock.time / model->settings.dt;
    return fabs(steps - round(steps)) < ON_GRID;
}

static bool has_bouncing_contact(const Island *island)
{
    for (int k = 0; k < island->ties.count; k++)
        if (!island->ties.items[k].is_joint && contact_rebounds(&island_link(island, k)->contact)) return true;
    return false;
}

/// Brings velocities that were disturbed into line with the links. A busy step does that itself, roughly; but what
/// it left of the toss of a tub would scatter a load that had lain still.
static void settle(Island *island, bool slept)
{
    bool is_tossed = island->carrier != NONE;
    island->is_rammed = is_rammed(island);
    if (island->budget.busy && !island->is_rammed && !(is_tossed && slept && !has_bouncing_contact(island))) return;
    island->is_final_blow = is_tossed;
    rattle_settle(island);
    if (island->is_rammed) island_measure_speed(island);
    island->is_final_blow = island->is_rammed = false;
    refresh_contacts(island, true);
}

void step_work(Island *island)
{
    Phase before = profile_enter(island->profile, PHASE_MOVE);
    bool slept = slept_busy(island);
    if (island->disturbed && !is_on_grid(island->model)) budget_interrupt(island, 1);
    budget_judge(island);
    loads_weigh(island);
    if (island->disturbed && (island->speed > 0 || island->has_movers)) settle(island, slept);
    island->status = island->broke ? STATUS_NO_ANSWER : take_step(island);
    if (island->failed) island->status = STATUS_NO_MEMORY;
    if (island->status == STATUS_OK) {
        limit_crushed_speeds(island);
        take_stock(island);
        if (!island->may_be_jolted) slides_foresee(island);
        island->budget.looked_ahead = island->budget.busy;
        note_joint_forces(island, step_set_motions(island));
    }
    profile_count(island->profile, island->budget.busy ? TALLY_BUSY_STEPS : TALLY_QUIET_STEPS, 1);
    profile_count(island->profile, TALLY_BODY_STEPS, island->bodies.count);
    profile_enter(island->profile, before);
}
