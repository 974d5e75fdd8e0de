#include "world/findings.h"

#include "dynamics/budget.h"
#include "dynamics/contact.h"
#include "world/neighbours.h"

#include <string.h>

static void keep_contact(Model *model, const Link *trial)
{
    // The search of a shape's parts may come upon one twice.
    if (!trial->contact.is_whole && link_find(model, LINK_CONTACT, trial->bodies[0], trial->bodies[1], trial->part))
        return;
    if (!contact_keep(model, trial)) return;
    for (int end = 0; end < 2; end++) {
        Body *body = model_body(model, trial->bodies[end]);
        if (body->regime == REGIME_STEPPED && !body->budget.busy) budget_make_busy(model, body);
    }
}

static void act(World *world, const Finding *finding, const Link *trial)
{
    switch (finding->kind) {
    case FOUND_JOB: world_schedule(world, finding->job, finding->time, finding->a, finding->b, finding->part); break;
    case FOUND_NEIGHBOUR: neighbours_join(world, finding->b, finding->a); break;
    case FOUND_CONTACT: keep_contact(&world->model, trial); break;
    }
}

void findings_add(World *world, Findings *findings, Finding finding, const Link *trial)
{
    if (!findings) {
        act(world, &finding, trial);
        return;
    }
    if (trial && !world_check(world, array_reserve(&findings->trials, findings->trials.count + 1))) return;
    if (world_check(world, array_push(&findings->all, finding)) && trial) {
        Link *copy = &findings->trials.items[findings->trials.count++];
        memcpy(copy, trial, offsetof(Link, contact));
        contact_copy(&copy->contact, &trial->contact);
    }
}

void findings_apply(World *world, Findings *findings)
{
    for (int i = 0, trials = 0; i < findings->all.count; i++) {
        const Finding *finding = &findings->all.items[i];
        act(world, finding, finding->kind == FOUND_CONTACT ? &findings->trials.items[trials++] : NULL);
    }
    findings->all.count = findings->trials.count = 0;
}

void findings_free(Findings *findings)
{
    array_free(&findings->all);
    array_free(&findings->trials);
}
