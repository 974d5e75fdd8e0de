// What a search for pairs finds. An island's bodies search side by side, so they note it down to be acted on in order.
#pragma once

#include "model/link.h"
#include "world/queue.h"

typedef struct World World;

typedef enum FindingKind {
    FOUND_JOB,
    FOUND_NEIGHBOUR, ///< `a` may enter the skin of `b`.
    FOUND_CONTACT,
} FindingKind;

typedef struct Finding {
    FindingKind kind;
    int a, b;
    JobKind job;
    PartId part;
    double time; ///< s
} Finding;

typedef struct Findings {
    ARRAY(Finding) all;
    ARRAY(Link) trials; ///< For each FOUND_CONTACT.
} Findings;

/// Notes a finding, or acts on it at once if `findings` is NULL. `trial` is from contact_try, for a FOUND_CONTACT.
void findings_add(World *world, Findings *findings, Finding finding, const Link *trial);

/// Acts on them all, and forgets them.
void findings_apply(World *world, Findings *findings);

void findings_free(Findings *findings);
