#include "world/island_step.h"

#include "dynamics/budget.h"
#include "dynamics/fits.h"
#include "dynamics/guides.h"
#include "dynamics/sleep.h"
#include "dynamics/step.h"
#include "dynamics/strings.h"
#include "dynamics/update_contacts.h"
#include "world/body.h"
#include "world/island_pool.h"
#include "world/neighbours.h"
#include "world/plan.h"
#include "world/publish.h"

/// The context of work on a range of the island's bodies.
typedef struct Stage {
    World *world;
    const Island *island;
    Errand *errands;
} Stage;

static void hold_range(void *context, int64_t first, int64_t end)
{
    const Stage *stage = context;
    for (int64_t k = first; k < end; k++) {
        Body *body = island_body(stage->island, k);
        prefetch_body(stage->island, k, FETCH_TRAITS | FETCH_MOTION);
        if (body->regime != REGIME_HELD) body_sync(stage->world, stage->island->bodies.items[k]);
        body->unpaired = true;
    }
}

static void share_budget(void *context, int64_t first, int64_t end)
{
    const Island *island = context;
    for (int64_t k = first; k < end; k++) island_body(island, k)->budget = island->budget;
}

/// Voids the bodies' old plans.
static void commit_range(void *context, int64_t first, int64_t end)
{
    const Stage *stage = context;
    for (int64_t k = first; k < end; k++) {
        Body *body = island_body(stage->island, k);
        prefetch_body(stage->island, k, FETCH_TRAITS | FETCH_SHAPE | FETCH_MOTION);
        if (k + PREFETCH_AHEAD / 2 < end)
            neighbours_prefetch_travel(stage->world, island_body(stage->island, k + PREFETCH_AHEAD / 2));
        body->stamp++;
        body->disturbed = false;
        plan_record(stage->world, stage->island->bodies.items[k]);
        stage->errands[k] = publish_step(stage->world, body);
    }
}

static Progress take_step(Stage *stage, Island *island)
{
    step_work(island);
    if (island->status != STATUS_OK) return PROGRESS_FAILED;
    Phase before = profile_enter(island->profile, PHASE_PAIRS);
    island_for_each(island, island->bodies.count, commit_range, stage);
    profile_enter(island->profile, before);
    return PROGRESS_STEPPED;
}

static Progress move_on(Stage *stage, Island *island, bool alone)
{
    budget_judge(island);
    island_for_each(island, island->bodies.count, share_budget, island);
    if (!alone && (island->calls_lua || is_coming_to_rest(island))) return PROGRESS_WAITING;
    refresh_contacts(island, false);
    guides_find(island);
    strings_find(island);
    fits_find(island);
    if (has_parting_contact(island)) {
        if (alone) end_parting_contacts(island);
        return alone ? PROGRESS_PARTED : PROGRESS_WAITING;
    }
    if (!comes_to_rest(island)) return take_step(stage, island);
    if (sleep_begin(island)) return PROGRESS_ASLEEP;
    island->status = STATUS_CALLBACK_FAILED;
    return PROGRESS_FAILED;
}

Report island_work(World *world, const Muster *muster, Island *island, bool alone)
{
    const Report no_memory = {PROGRESS_FAILED, STATUS_NO_MEMORY};
    Stage stage = {world, island_enter(world, island), world->errands.items + muster->bodies.first};
    if (!roster_load(&world->batch, muster, island)) return no_memory;
    island_for_each(island, island->bodies.count, hold_range, &stage);
    if (!island_board(island, alone)) return no_memory;
    Progress progress = move_on(&stage, island, alone);
    return (Report){progress, island->status, island->end};
}
