#include "world/linked_parts.h"

#include <string.h>

#define FEWEST_LINKS 32U

/// Where the part is, or would go.
static PartId *place_of(LinkedParts *parts, PartId part)
{
    unsigned place = (unsigned)((uint64_t)part * 0x9E3779B97F4A7C15U >> 40) & parts->mask;
    while (parts->places[place] && parts->places[place] != part + 1) place = (place + 1) & parts->mask;
    return &parts->places[place];
}

bool linked_parts_find(LinkedParts *parts, const Model *model, int a, int b)
{
    int owner = link_owner(model, a, b);
    unsigned links = (unsigned)model_body(model, owner)->link_count, places = FEWEST_LINKS, count = 0;
    if (links < FEWEST_LINKS) return false;
    while (places < 2 * links && places < LINKED_PLACES) places *= 2;
    parts->mask = places - 1;
    memset(parts->places, 0, places * sizeof(PartId));
    FOR_EACH_LINK (link, model, owner) {
        if (link->kind != LINK_CONTACT || link_other(link, owner) != a + b - owner) continue;
        if (++count > places * 3 / 4) return false;
        *place_of(parts, link->part) = link->part + 1;
    }
    return true;
}

bool linked_parts_have(void *context, PartId part)
{
    return *place_of(context, part);
}
