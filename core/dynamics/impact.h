// The impulses at the instant when bodies meet.
#pragma once

#include "dynamics/island.h"

/// What holds for every pair in one impact.
typedef struct Impact {
    bool bound; ///< Contacts or joints hold one of the first two bodies.
    bool fresh; ///< Neither of those was placed or struck in this instant.
    bool spent; ///< One of them has spent its budget.
} Impact;

/// How one pair meets.
typedef struct Strike {
    Meeting meeting;
    double margin; ///< m: points this much farther apart than the nearest strike too
    double closing, bounce;
    bool brisk; ///< Fast enough to bounce.
} Strike;

void strike_survey(const Model *model, const Impact *impact, const int bodies[2], int part, Manifold *manifold,
                   Strike *strike);
WorldEvent *strike_announce(Model *model, const Impact *impact, const int bodies[2], const Manifold *manifold,
                            const Strike *strike);
bool strike_stays_in_touch(const Impact *impact, const Strike *strike);
bool is_ball_or_fixed(const Model *model, int index);
Vec3 strike_balls(Model *model, const int indices[2], const Separation *gap, const Strike *strike);
Link *struck_link(const Island *island, int k);
void solve_strikes(Island *island, const Impact *impact);
void report_impulse(Model *model, const Link *link, Vec3 impulse, int first);
