// A prediction borrows the real world's bodies and links, and copies each one when it first asks for it. So it pays
// only for what it meets, and the code that moves bodies need not know that it is predicting.
//
// Asking for a new one writes to the loan, so a worker thread may ask only for those that its island has gathered.
#pragma once

#include "model/body.h"

typedef struct Link Link;
typedef struct Model Model;

/// The lender keeps this between predictions, so that none pays for setting it up. Zeroed, it is ready for use.
typedef struct Loan {
    const Model *lender;
    ARRAY(Body *) by_index; ///< The copy of each body; NULL until it is asked for.
    ARRAY(Body) copies;     ///< With room for every body, so that asking can't fail and no copy moves.
    ARRAY(int) copied;      ///< The index of each copy.
    ARRAY(bool) has_link;   ///< For each of the lender's links, whether it has been copied.
    Link *link_room;        ///< Becomes the borrower's array of links.
    int link_capacity;
    bool frozen; ///< Each body that is copied from now on goes through loan_freeze.
} Loan;

/// Makes `borrower` run as `lender` would, but with no events and nothing watched. It must not make, remove or reshape
/// bodies, and the lender must not change, until loan_end. False, with nothing to end, if memory runs out.
bool loan_begin(Loan *loan, Model *borrower, const Model *lender);
void loan_end(Model *borrower);

void loan_free(Loan *loan);

/// Makes a copy static, where it is.
void loan_freeze(Body *body, double now);

/// For model_body and model_link.
__attribute__((cold, returns_nonnull)) Body *loan_copy_body(Loan *loan, int index);
__attribute__((cold)) void loan_copy_link(const Model *borrower, int id);
