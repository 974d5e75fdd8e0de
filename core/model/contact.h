// What is kept about two bodies that touch, or are about to.
#pragma once

#include "collide/manifold.h"

/// Goes with the manifold's point of the same number.
typedef struct ContactPoint {
    float place[3]; ///< m: from the smaller body's centre, to know the point again a step later
    int row;        ///< NONE if left out of the present solve.
    double load;    ///< N, along the normal
    Vec3 friction;  ///< N
    double target;  ///< m: the gap that this step aims for
    double rebound; ///< m/s: the speed at which it is to part
} ContactPoint;

typedef struct Contact {
    /// It has lasted a whole step. Only then may it end, which bounds how often a pair can meet and part.
    bool aged;
    bool stale;            ///< Its points must be found again before the next step.
    bool touching;         ///< False for a speculative contact, whose bodies have yet to meet.
    bool landed;           ///< They met in the last step, and that is yet to be announced.
    bool parted;           ///< They came apart in the last step.
    bool left;             ///< It became speculative in that step.
    bool is_point;         ///< It never has more than one point.
    bool is_whole;         ///< Neither body meets the other as many parts, so it is their only contact.
    bool rolls;            ///< It has rolling resistance.
    bool is_belt;          ///< The surface of one end moves.
    bool has_rim;          ///< The smaller part is a cylinder, which rolls on its rim as well as on its side.
    bool has_seams;        ///< One end may have inner edges.
    bool may_graze;        ///< See dynamics/grazes.h.
    bool is_one_way;       ///< One end is.
    bool waived;           ///< A one-way body lets the other through here.
    bool brushes;          ///< It bears nothing: it is guided, snug or covered, or its bodies only pass each other.
    bool is_round[2];      ///< That end is a ball.
    bool owes_kick;        ///< A busy step pushed its bodies together unforeseen, so the next is to kick them apart.
    bool is_untold;        ///< Its bodies met too gently to have hit, and do so once they press on each other.
    bool is_snug;          ///< See dynamics/fits.h.
    bool is_strung;        ///< See dynamics/strings.h.
    unsigned char guided;  ///< A bit for each point that is; or all of them. See dynamics/guides.h.
    unsigned char smaller; ///< The end whose part is smaller.
    double stepped_until;  ///< s: the end of the last step that it was in
    double reach;          ///< m: how far the smaller part reaches from its body's centre
    float carried;         ///< m: how far its bodies have moved since its points were found
    float slides_for;      ///< s after `stepped_until`, or 0. See dynamics/slides.h.
    double approach;       ///< m/s, at its nearest points
    double clearance;      ///< m: the gap to be expected after another step, less a margin for surprises
    double bounce, friction, rolling, kick;
    Vec3 impulse;         ///< N·s on the second body, in the last step
    Vec3 lead;            ///< m: the points are those of the first body moved on by this
    double landing_speed; ///< m/s
    double slop;          ///< m: a gap below this counts as touching
    double size;          ///< m: the smaller inner radius
    double radii[2];      ///< m: with which each part curves away
    Manifold manifold;
    ContactPoint points[MANIFOLD_POINTS];
    Vec3 torques[MANIFOLD_POINTS]; ///< N: at each point, that against rolling over the radius. Set only if it rolls.
    Vec3 landing_vels[2];          ///< Just before they met.
} Contact;

/// True if its bodies part again after they meet.
static inline bool contact_rebounds(const Contact *contact)
{
    return contact->bounce > 0 || contact->kick > 0;
}

/// True if friction last gave less than it could at some point, which therefore did not slide.
static inline bool contact_grips(const Contact *contact)
{
    const double sliding = 0.99; // of the most that it can give
    for (int i = 0; i < contact->manifold.count; i++)
        if (vlength(contact->points[i].friction) < sliding * contact->friction * contact->points[i].load) return true;
    return false;
}

/// About the share of a blow that is lost as it goes to and fro through a few such contacts, were they frictionless.
static inline double blow_loss(const Contact *contact)
{
    return 1 - square(square(square(contact->bounce)));
}

/// True if its bodies overlap enough to be moved apart.
static inline bool contact_is_strained(const Contact *contact)
{
    return contact->manifold.distance < -contact->slop / 4;
}

/// In newtons, on the second body at point `i`.
static inline Vec3 contact_force_at(const Contact *contact, int i)
{
    return vmadd(contact->points[i].friction, contact->manifold.points[i].normal, contact->points[i].load);
}

static inline void contact_scale_forces(Contact *contact, double share)
{
    for (int i = 0; i < contact->manifold.count; i++) {
        contact->points[i].load *= share;
        contact->points[i].friction = vscale(contact->points[i].friction, share);
        if (contact->rolls) contact->torques[i] = vscale(contact->torques[i], share);
    }
}

/// Forgets the forces at point `i`.
static inline void contact_unload(Contact *contact, int i)
{
    ContactPoint *point = &contact->points[i];
    *point = (ContactPoint){{point->place[0], point->place[1], point->place[2]}};
    if (contact->rolls) contact->torques[i] = VEC_ZERO;
}
