#include "model/loan.h"

#include "model/link.h"

#include <string.h>

/// What the arrays held is not kept, so that growing them touches no memory.
static bool make_room(Loan *loan, int bodies, int links)
{
    if (bodies > loan->copies.capacity) array_free(&loan->copies);
    if (links > loan->link_capacity) {
        free(loan->link_room);
        loan->link_room = NULL;
        loan->link_capacity = 0;
        if (!array_grow(&loan->link_room, &loan->link_capacity, links, sizeof(Link), GROW_IN_FRAME)) return false;
    }
    if (!array_reserve(&loan->copies, bodies) || !array_reserve(&loan->copied, bodies) ||
        !array_reserve(&loan->by_index, bodies) || !array_resize(&loan->has_link, links))
        return false;
    while (loan->by_index.count < bodies) loan->by_index.items[loan->by_index.count++] = NULL;
    if (links > 0) memset(loan->has_link.items, 0, (size_t)links * sizeof(bool));
    return true;
}

bool loan_begin(Loan *loan, Model *borrower, const Model *lender)
{
    if (!make_room(loan, lender->bodies.count, lender->links.count)) return false;
    loan->lender = lender;
    loan->frozen = false;
    *borrower = *lender;
    borrower->loan = loan;
    borrower->bodies.items = NULL;
    borrower->links.items = loan->link_room;
    borrower->links.capacity = loan->link_capacity;
    borrower->events = (WorldEvents){0};
    borrower->watch = 0;
    return true;
}

void loan_end(Model *borrower)
{
    Loan *loan = borrower->loan;
    for (int i = 0; i < loan->copies.count; i++) {
        body_drop_trail(&loan->copies.items[i]);
        free(loan->copies.items[i].tumble);
        loan->by_index.items[loan->copied.items[i]] = NULL;
    }
    loan->copies.count = loan->copied.count = 0;
    loan->link_room = borrower->links.items;
    loan->link_capacity = borrower->links.capacity;
    array_free(&borrower->events);
}

void loan_free(Loan *loan)
{
    array_free(&loan->by_index);
    array_free(&loan->copies);
    array_free(&loan->copied);
    array_free(&loan->has_link);
    free(loan->link_room);
    *loan = (Loan){0};
}

void loan_freeze(Body *body, double now)
{
    if (body->traits.kind == KIND_STATIC || body->parent != NONE) return;
    State state = motion_state(&body->motion, now);
    motion_coast(&body->motion, now, &(State){state.pos, state.rot});
    body->traits.kind = KIND_STATIC;
    body->traits.is_feeler = body->carries = false;
    body->neighbours = 0;
    body->budget = (Budget){0};
    if (body->regime == REGIME_HELD && body->listed) return;
    body->regime = REGIME_FREE;
    body->window_end = INFINITY;
}

Body *loan_copy_body(Loan *loan, int index)
{
    Body *copy = &loan->copies.items[loan->copies.count++];
    *copy = loan->lender->bodies.items[index];
    copy->watch = 0;
    copy->trail = NULL;
    copy->tumble = NULL; // its present turn goes on reading the lender's
    if (loan->frozen) loan_freeze(copy, loan->lender->clock.time);
    loan->copied.items[loan->copied.count++] = index;
    return loan->by_index.items[index] = copy;
}

void loan_copy_link(const Model *borrower, int id)
{
    const Link *link = &borrower->loan->lender->links.items[id];
    bool has_contents = link->kind == LINK_CONTACT || link->kind == LINK_JOINT;
    memcpy(&borrower->links.items[id], link, has_contents ? sizeof *link : offsetof(Link, contact));
    borrower->loan->has_link.items[id] = true;
}
