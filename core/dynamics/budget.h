// How much work a step may take. It follows how often recent steps were cut short, and changes no law.
//
// A quiet island stops at the instant of every impact and shortens its steps as it needs. Each such interruption costs
// a step. When they come too often the island is busy: it takes whole steps, until they would be rare again.
#pragma once

#include "dynamics/island.h"

#define STANDING 0.01 // m/s: below this an exact answer is worth a burst of work, since sleep will repay it
#define SLOW 0.1      // m/s: below this, what Gauss-Seidel leaves would be much of the motion
#define ROCKING 0.2   // m/s: below this, a body that rocks may be all that moves

#define DENSE 2.2           // links for each body
#define SLENDER 1.1         // the same, for a tower, which Gauss-Seidel would let bend
#define LEANING 1.0         // m/s: any faster, and bodies are not standing on each other
#define UNSTRUCK 0.25       // s: a short one that is still being hit has not yet been built
#define QUIET_ITERATIONS 24 // of Gauss-Seidel in a solve, which is about as many links as a force can cross in one
#define HEAP_JOINTS 0.2     // of the links
#define MACHINE_CONTACTS 48 // the most that an island is always solved exactly with, and one for every two joints
#define TALL 4              // links: a tower with fewer is no trouble once it is falling

/// True for a heap or a wall, rather than a row, a tower or a chain.
static inline bool is_dense(const Island *island)
{
    return island->ties.count > DENSE * island->bodies.count;
}

/// True if it has joints, among so many contacts that solving them all exactly is slow. A single file never is.
static inline bool is_jointed_heap(const Island *island)
{
    bool is_bulky = island->ties.count >= SLENDER * island->bodies.count || island->carrier != NONE;
    return island->joints > 0 && is_bulky && island->contacts - island->meshing > MACHINE_CONTACTS + island->joints / 2;
}

/// True if it is busy or bulky, with so few joints that work for their sake would be spent on contacts.
static inline bool is_heap_of_contacts(const Island *island)
{
    return (island->budget.busy || is_jointed_heap(island)) &&
           island->joints < HEAP_JOINTS * (island->joints + island->contacts - island->meshing);
}

/// A row counts too, though each of its bodies lies on something: a push has as far to go through it.
static inline bool is_slender(const Island *island)
{
    return (island->is_row ? island->inner : island->ties.count) < SLENDER * island->bodies.count;
}

/// True if its bodies touch each other in single file, whatever outsiders they touch.
static inline bool is_file(const Island *island)
{
    return island->inner < SLENDER * island->bodies.count &&
           (island->carrier == NONE || island->states.items[island->carrier].is_base);
}

/// True if it has joints, and is to be solved as a whole by direct methods.
static inline bool is_machine(const Island *island)
{
    return island->joints > 0 && !(island->budget.busy && is_jointed_heap(island));
}

/// True if its bodies may be turning or swinging together, on one of their own or on an outsider.
static inline bool is_carried(const Island *island)
{
    return island->has_movers || island->carrier != NONE;
}

/// True for anything but a single column or chain.
static inline bool is_branched(const Island *island)
{
    return island->ties.count > island->bodies.count;
}

/// One that has stood still is a tower as it topples too, until it comes apart.
static inline bool is_tower(const Island *island)
{
    bool is_long = island->ties.count > QUIET_ITERATIONS;
    if (is_long && 2 * island->most_links > island->ties.count) return false; // a tray, with one layer on it
    bool built = is_long || island->model->clock.time - island->last_impact > UNSTRUCK;
    bool stands = island->is_row ? is_long : built && island->stir < LEANING;
    return is_slender(island) && (stands || (island->budget.stood && island->inner >= TALL));
}

/// True for a tower whose contacts change seldom enough for Newton's method. Those of a column that has been poured,
/// and is still rocking, don't; nor do those of one that is well on its way down.
static inline bool is_firm_tower(const Island *island)
{
    return is_tower(island) && ((island->budget.stood && island->stir < LEANING) || island->is_row);
}

/// True if Gauss-Seidel can't be relied on, even for a rough answer.
static inline bool is_stubborn(const Island *island)
{
    return is_machine(island) || island->loaded || is_firm_tower(island);
}

/// Counts steps that were cut short or taken again, or would have been in a quiet island.
void budget_interrupt(Island *island, double times);

/// For an island that nothing is about to interrupt: its next step is quiet.
void budget_forget(Island *island);

/// Where even a busy island would need steps no longer than `needed`, interruptions are forgotten at that pace.
void budget_count_step(Island *island, double needed);

/// Decides afresh whether it is busy.
void budget_judge(Island *island);

/// Counts an impact at that relative speed. Bodies that keep jostling each other and losing energy are on their way to
/// being a heap.
void budget_count_impact(const Model *model, const int bodies[2], PartId part, double speed);

/// A heap that was busy wakes so. A quiet step would push out at once the overlaps that it slept in, and shake it down.
/// A few bodies wake quiet, to take the next throw exactly.
Budget budget_asleep(const Island *island);

/// True for such a heap, until an interruption is counted.
static inline bool slept_busy(const Island *island)
{
    return isinf(island->budget.interrupted);
}

/// For a body that a busy island has drawn in.
void budget_make_busy(const Model *model, Body *body);

/// A heap that has sunk into itself is given more iterations, until it no longer has.
void budget_measure_squash(Island *island);

/// A heap that slides as a whole, or that a platform carries, is solved as finely as one that stands still.
void budget_measure_stir(Island *island);

/// A quiet heap that is deep in itself would take every step again, to no purpose.
void budget_count_squash(Island *island);
