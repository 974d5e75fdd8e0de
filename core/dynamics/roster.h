// The bodies and links of several islands, found by following links breadth first.
//
// Each link of a large heap is a wait for memory, and only then is the next one known. So the lists of all the bodies
// that have been found and not yet visited are walked side by side, and on threads. What they hold is then taken in
// order, so an island is the same as if they had been walked one by one.
#pragma once

#include "dynamics/island.h"

typedef struct Run {
    int first, count;
} Run;

/// One island's runs of the roster's arrays.
typedef struct Muster {
    Run bodies, bonds, outer;
    int joints;
} Muster;

/// What a Tie is made from.
typedef struct Bond {
    int link, ends[2];
    bool is_joint;
} Bond;

/// A link that has been found in a body's list.
typedef struct Lead {
    int link;
    int from;           ///< That body's slot.
    int other;          ///< The other body, or NONE.
    unsigned char kind; ///< Its LinkKind.
    unsigned char end;  ///< Which of the link's ends the first is.
    bool has_news;      ///< It is a contact that has just begun, landed or parted.
} Lead;

/// Body k has slot k + 1. Zeroed, this is ready for use.
typedef struct Roster {
    ARRAY(Muster) islands;
    ARRAY(int) bodies;
    ARRAY(Bond) bonds;
    ARRAY(int) outer; ///< As an Island's.
    ARRAY(int) loose; ///< Bodies that the last island was cut loose from.

    ARRAY(Lead) leads;
    ARRAY(Run) blocks; ///< Of those.
} Roster;

/// Adds the island of a dynamic body that has no slot. On the way it announces the contacts that landed in the step
/// that has just ended, and ends those that parted. False if memory runs out.
bool roster_gather(Roster *roster, Model *model, int body);

/// Makes `island` the one that was mustered, ready for island_board. False if memory runs out.
bool roster_load(const Roster *roster, const Muster *muster, Island *island);

/// Takes their slots from a run of its bodies.
void roster_dismiss(const Roster *roster, const Model *model, Run bodies);

/// Forgets the islands from that one on, and dismisses their bodies.
void roster_cut(Roster *roster, const Model *model, int island);

void roster_free(Roster *roster);
