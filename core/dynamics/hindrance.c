#include "dynamics/hindrance.h"

// Of an impulse's energy: with less left over, it is already held back.
#define NEW_WAY 1e-6
#define NEW_NORMAL 1e-4 // for a contact, whose normal may be a little off at a seam

static bool is_bearing_contact(const Island *island, int k)
{
    const Tie *tie = &island->ties.items[k];
    return !tie->is_joint && !vzero(tie->impulse);
}

static bool is_rubbing_contact(const Island *island, int k)
{
    return is_bearing_contact(island, k) && island_link(island, k)->contact.friction > 0;
}

Traction traction_of(const Island *island)
{
    Traction best = TRACTION_NONE;
    FOR_EACH_OUTER_TIE (k, island) {
        bool is_ball = own_end(island, k)->shape == SHAPE_SPHERE;
        if ((is_ball && best == TRACTION_ROLLS) || !is_rubbing_contact(island, k)) continue;
        const Contact *contact = &island_link(island, k)->contact;
        if (contact_grips(contact) && contact->radii[!outer_end(island, k)] == 0) return TRACTION_HOLDS;
        best = best == TRACTION_ROLLS || contact_grips(contact) ? TRACTION_ROLLS : TRACTION_SLIDES;
    }
    return best;
}

Vec3 rubbing_impulse(const Island *island)
{
    Vec3 sum = VEC_ZERO;
    FOR_EACH_OUTER_TIE (k, island)
        if (is_rubbing_contact(island, k))
            sum = vmadd(sum, island->ties.items[k].impulse, outer_end(island, k) ? -1 : 1);
    return sum;
}

static double work_of(Screw impulse, Screw motion)
{
    return vdot(impulse.linear, motion.linear) + vdot(impulse.angular, motion.angular);
}

/// What is left of an impulse, once the outsiders have taken up their part.
static Screw left_over(const Hindrance *hindrance, Screw impulse)
{
    for (int i = 0; i < hindrance->count; i++) {
        const Screw *way = &hindrance->impulses[i];
        double share = -work_of(impulse, hindrance->motions[i]) / work_of(*way, hindrance->motions[i]);
        impulse = (Screw){vmadd(impulse.linear, way->linear, share), vmadd(impulse.angular, way->angular, share)};
    }
    return impulse;
}

Screw unhindered(const Hindrance *hindrance, Screw impulse)
{
    return whole_motion(&hindrance->whole, left_over(hindrance, impulse));
}

/// By a push along `way` at `place`, together with a `twist`.
static void hinder(Hindrance *hindrance, Vec3 way, Vec3 place, Vec3 twist, double least)
{
    if (hindrance->count == COUNT_OF(hindrance->impulses)) return;
    Screw impulse = {way, vadd(vcross(vsub(place, hindrance->whole.pos), way), twist)};
    Screw rest = left_over(hindrance, impulse), motion = whole_motion(&hindrance->whole, rest);
    if (!(work_of(rest, motion) > least * work_of(impulse, whole_motion(&hindrance->whole, impulse)))) return;
    hindrance->impulses[hindrance->count] = rest;
    hindrance->motions[hindrance->count++] = motion;
}

bool hinder_by_contacts(Hindrance *hindrance, const Island *island)
{
    FOR_EACH_OUTER_TIE (k, island) {
        if (!is_bearing_contact(island, k)) continue;
        hindrance->whole.inertia = (Mat3){0};
        const Contact *contact = &island_link(island, k)->contact;
        const Manifold *manifold = &contact->manifold;
        if (contact->friction == 0) // a body may since have slid off the part, and its normal be that of an edge
            hinder(hindrance, vunit(island->ties.items[k].impulse), manifold->points[0].point, VEC_ZERO, NEW_NORMAL);
        for (int i = 0; i < manifold->count && contact->friction > 0; i++)
            hinder(hindrance, manifold->points[i].normal, manifold->points[i].point, VEC_ZERO, NEW_NORMAL);
        if (hindrance->count == (hindrance->whole.planar ? 2 : 3)) return true;
    }
    return false;
}

/// A motor or a winch that gives all it can is only a force, and holds nothing back.
static void hinder_by_joint(Hindrance *hindrance, const Island *island, int k)
{
    const Joint *joint = &island_link(island, k)->joint;
    if (joint->slips) return;
    Side sides[2];
    island_sides(island, k, AT_END, sides);
    ConstraintRow rows[JOINT_ROWS + 1];
    int count = joint_rows(joint, sides, rows), own = sides[1].slot != 0;
    double drive = fabs(joint->loads[JOINT_ROWS]) * joint_lever(joint);
    if (drive > 0 && drive < ALL_IT_CAN * joint->traits.torque)
        rows[count++] = (ConstraintRow){joint_drive(joint, sides)};
    for (int i = 0; i < count; i++) {
        const Jacobian *row = &rows[i].jacobian;
        if (!rows[i].one_sided || joint->loads[i] != 0)
            hinder(hindrance, row->way, vadd(sides[own].state.pos, row->arms[own]), row->twist, NEW_WAY);
    }
}

void hinder_by_joints(Hindrance *hindrance, const Island *island)
{
    FOR_EACH_OUTER_TIE (k, island)
        if (island->ties.items[k].is_joint) hinder_by_joint(hindrance, island, k);
}

Hindrance hindrance_of(const Island *island)
{
    Hindrance hindrance = {whole_of(island, true)};
    hinder_by_contacts(&hindrance, island);
    hinder_by_joints(&hindrance, island);
    return hindrance;
}
