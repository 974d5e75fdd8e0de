#include "dynamics/roster.h"

#include "dynamics/contact.h"

#define WALKS 64 // lists at once, on each thread
#define AHEAD 16

/// A place in one body's list.
typedef struct Walk {
    int body, slot, link;
    Lead *lead;
} Walk;

typedef struct Gathering {
    Roster *roster;
    Model *model;
    Muster *muster;
    int first; ///< The first body that is yet to be visited.
} Gathering;

static int slot_of(const Model *model, int body)
{
    return body == NONE ? 0 : model_body(model, body)->slot;
}

/// It reads only the link's first cache line.
static Lead lead_along(const Link *link, const Walk *walk)
{
    const Contact *contact = &link->contact;
    bool has_news = link->kind == LINK_CONTACT && (!contact->aged | contact->landed | contact->parted | contact->left);
    return (Lead){walk->link, walk->slot, link_other(link, walk->body), link->kind, link->bodies[0] != walk->body,
                  has_news};
}

/// Lists every link of those bodies. Returns how many there are.
static int walk_lists(const Gathering *gathering, int first, int end, Lead *leads)
{
    const Model *model = gathering->model;
    Walk walks[WALKS];
    int walking = 0, count = 0;
    for (int k = first; k < end; k++) {
        int index = gathering->roster->bodies.items[k];
        const Body *body = model_body(model, index);
        if (body->first_link == NONE) continue;
        walks[walking++] = (Walk){index, k + 1, body->first_link, leads + count};
        __builtin_prefetch(&model->links.items[body->first_link]);
        count += body->link_count;
    }
    for (int kept = 0; walking > 0; walking = kept, kept = 0)
        for (int i = 0; i < walking; i++) {
            Walk walk = walks[i];
            const Link *link = model_link(model, walk.link);
            int other = link_other(link, walk.body), next = link_next(link, walk.body);
            *walk.lead = lead_along(link, &walk);
            __builtin_prefetch(&model->links.items[next == NONE ? walk.link : next]);
            __builtin_prefetch(&model->bodies.items[other == NONE ? walk.body : other]);
            walks[kept] = (Walk){walk.body, walk.slot, next, walk.lead + 1};
            kept += next != NONE;
        }
    return count;
}

/// Keeps the leads of a block that will not have been met from their other ends.
static void find_leads(void *context, int64_t first, int64_t end)
{
    const Gathering *gathering = context;
    Run *block = &gathering->roster->blocks.items[first / WALKS];
    Lead *leads = gathering->roster->leads.items + block->first;
    int count = walk_lists(gathering, gathering->first + (int)first, gathering->first + (int)end, leads), kept = 0;
    for (int i = 0; i < count; i++) {
        int slot = slot_of(gathering->model, leads[i].other);
        bool is_wanted = (leads[i].kind != LINK_OVERLAP) & ((slot == 0) | (slot > leads[i].from));
        leads[kept] = leads[i];
        kept += is_wanted;
    }
    block->count = kept;
}

/// For all that may come of visiting that many bodies.
static bool make_room(const Gathering *gathering, int bodies)
{
    Roster *roster = gathering->roster;
    if (!array_resize(&roster->blocks, (bodies + WALKS - 1) / WALKS)) return false;
    int links = 1;
    for (int k = 0; k < bodies; k++) {
        if (k % WALKS == 0) roster->blocks.items[k / WALKS].first = links - 1;
        links += model_body(gathering->model, roster->bodies.items[gathering->first + k])->link_count;
    }
    return array_reserve(&roster->leads, links) && array_reserve(&roster->bodies, roster->bodies.count + links) &&
           array_reserve(&roster->bonds, roster->bonds.count + links) &&
           array_reserve(&roster->outer, roster->outer.count + links) &&
           array_reserve(&roster->loose, roster->loose.count + links);
}

/// False if the contact has ended.
static bool carry_over(Model *model, Link *link)
{
    Contact *contact = &link->contact;
    bool stepped = contact->stepped_until == model->clock.time;
    if (stepped && !contact->aged) contact->aged = true; // a write would take it from another thread's cache
    if (contact->landed) contact_announce_landing(model, link);
    // Its step was cut short. A pair that still overlaps would otherwise be struck anew, and cut the next one short.
    if (contact->left && contact->stepped_until > model->clock.time) contact->touching = true;
    // A speculative contact can go even if its step was cut short: the search for pairs will find it again.
    bool idle = !contact->touching && contact->stepped_until >= model->clock.time;
    if (!contact->parted || !(idle || (stepped && !contact->stale))) return true;
    link_remove(model, link_id(model, link));
    return false;
}

/// Returns its slot.
static int add_body(Roster *roster, const Model *model, int body)
{
    roster->bodies.items[roster->bodies.count++] = body;
    return model_body(model, body)->slot = roster->bodies.count;
}

static void follow_lead(const Gathering *gathering, const Lead *lead)
{
    Roster *roster = gathering->roster;
    Model *model = gathering->model;
    Muster *muster = gathering->muster;
    int slot = slot_of(model, lead->other);
    bool is_new = !slot && is_dynamic(model, lead->other);
    if (lead->has_news && !carry_over(model, model_link(model, lead->link))) {
        if (is_new) roster->loose.items[roster->loose.count++] = lead->other;
        return;
    }
    if (is_new) slot = add_body(roster, model, lead->other);
    if (!slot) roster->outer.items[roster->outer.count++] = roster->bonds.count - muster->bonds.first;
    Bond *bond = &roster->bonds.items[roster->bonds.count++];
    bond->link = lead->link;
    bond->ends[lead->end] = lead->from - 1 - muster->bodies.first;
    bond->ends[!lead->end] = slot ? slot - 1 - muster->bodies.first : unplaced_end(lead->other);
    bond->is_joint = lead->kind == LINK_JOINT;
    muster->joints += bond->is_joint;
}

/// Asks the cache for what following them will need.
static void prefetch_leads(const Model *model, const Lead *leads, int count)
{
    for (const Lead *lead = leads; lead < leads + count; lead++) {
        if (lead->other != NONE) body_prefetch(&model->bodies.items[lead->other], 0);
        if (lead->has_news) prefetch_bytes(&model->links.items[lead->link], 0, offsetof(Link, contact.reach));
    }
}

static void visit(Gathering *gathering, int bodies)
{
    const Roster *roster = gathering->roster;
    if (bodies > WALKS)
        run_in_parallel(bodies, WALKS, threads_to_search(gathering->model), find_leads, gathering);
    else
        find_leads(gathering, 0, bodies);
    const Run *last = roster->blocks.items + roster->blocks.count - 1;
    for (const Run *block = roster->blocks.items; block <= last; block++) {
        if (block < last) prefetch_leads(gathering->model, roster->leads.items + block[1].first, block[1].count);
        for (int i = 0; i < block->count; i++) follow_lead(gathering, &roster->leads.items[block->first + i]);
    }
    gathering->first += bodies;
}

bool roster_gather(Roster *roster, Model *model, int body)
{
    roster->loose.count = 0;
    Muster begun = {{roster->bodies.count}, {roster->bonds.count}, {roster->outer.count}};
    if (!array_reserve(&roster->bodies, roster->bodies.count + 1) || !array_push(&roster->islands, begun)) return false;
    Muster *muster = &roster->islands.items[roster->islands.count - 1];
    Gathering gathering = {roster, model, muster, roster->bodies.count};
    add_body(roster, model, body);
    for (int bodies = 1; bodies > 0 && make_room(&gathering, bodies); bodies = roster->bodies.count - gathering.first)
        visit(&gathering, bodies);
    muster->bodies.count = roster->bodies.count - muster->bodies.first;
    muster->bonds.count = roster->bonds.count - muster->bonds.first;
    muster->outer.count = roster->outer.count - muster->outer.first;
    return gathering.first == roster->bodies.count;
}

typedef struct Loading {
    const Bond *bonds;
    Tie *ties;
} Loading;

static void make_ties(void *context, int64_t first, int64_t end)
{
    const Loading *loading = context;
    for (int64_t k = first; k < end; k++) {
        const Bond *bond = &loading->bonds[k];
        tie_begin(&loading->ties[k], bond->link, bond->ends[0], bond->ends[1], bond->is_joint);
    }
}

bool roster_load(const Roster *roster, const Muster *muster, Island *island)
{
    if (!array_resize(&island->bodies, muster->bodies.count) || !array_resize(&island->ties, muster->bonds.count) ||
        !array_resize(&island->outer, muster->outer.count))
        return false;
    for (int k = 0; k < muster->bodies.count; k++)
        island->bodies.items[k] = roster->bodies.items[muster->bodies.first + k];
    for (int i = 0; i < muster->outer.count; i++) island->outer.items[i] = roster->outer.items[muster->outer.first + i];
    island->joints = muster->joints;
    island_for_each(island, island->ties.count, make_ties,
                    &(Loading){roster->bonds.items + muster->bonds.first, island->ties.items});
    return true;
}

void roster_dismiss(const Roster *roster, const Model *model, Run bodies)
{
    const int *items = roster->bodies.items + bodies.first;
    for (int k = 0; k < bodies.count; k++) {
        if (k + AHEAD < bodies.count) __builtin_prefetch(&model->bodies.items[items[k + AHEAD]], 1);
        model_body(model, items[k])->slot = 0;
    }
}

void roster_cut(Roster *roster, const Model *model, int island)
{
    const Muster *muster = &roster->islands.items[island];
    roster_dismiss(roster, model, (Run){muster->bodies.first, roster->bodies.count - muster->bodies.first});
    roster->bodies.count = muster->bodies.first;
    roster->bonds.count = muster->bonds.first;
    roster->outer.count = muster->outer.first;
    roster->islands.count = island;
}

void roster_free(Roster *roster)
{
    array_free(&roster->islands);
    array_free(&roster->bodies);
    array_free(&roster->bonds);
    array_free(&roster->outer);
    array_free(&roster->loose);
    array_free(&roster->leads);
    array_free(&roster->blocks);
}
