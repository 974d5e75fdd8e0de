#include "dynamics/breaking.h"

#include "dynamics/contact.h"
#include "dynamics/joint_force.h"
#include "dynamics/rows.h"

#include <string.h>

#define ALIKE 1e-6  // joints whose loads differ by less than this share break together
#define GENTLE 2    // a strain: a break at no more leaves so little unbalanced that the last forces are worth keeping
#define SHATTERED 8 // joints of one island, each within dt of the last

typedef Vec3 (*Load)(const Island *island, int k);

static Vec3 impact_load(const Island *island, int k)
{
    return vdiv(tie_impulse(island, k), island->model->settings.dt);
}

/// The force that has lasted since the step before, or that of a jerk within it if that is more.
static Vec3 step_load(const Island *island, int k)
{
    const Joint *joint = &island_link(island, k)->joint;
    Side sides[2];
    island_sides(island, k, AT_END, sides);
    Vec3 spring = joint_spring_force(joint, sides), first = vadd(joint->forces[0], spring),
         last = vadd(joint->forces[1], spring);
    Vec3 lasting = weaker(weaker(first, last), vadd(joint->blows.last, spring));
    Vec3 jerk = vscale(vlerp(first, last, 0.5), island_seconds(island) / island->model->settings.dt);
    return vlength(jerk) > vlength(lasting) ? jerk : lasting;
}

/// Sets each joint's `strain`, and returns the worst.
static double measure_strains(const Island *island, Load load)
{
    double worst = 0;
    FOR_EACH_JOINT (k, island) {
        Joint *joint = &island_link(island, k)->joint;
        bool can_break = joint->traits.strength >= 0 && !joint->broken;
        joint->strain = can_break ? vlength(load(island, k)) / joint->traits.strength : 0;
        worst = greater(joint->strain, worst); // which passes over no load on no strength
    }
    return worst;
}

/// The worst strain on the bodies of tie `k`, and at least 1.
static double worst_beside(const Island *island, int k)
{
    double worst = 1;
    for (int end = 0; end < 2; end++)
        if (island_slot(island, k, end))
            FOR_EACH_LINK (link, island->model, island_end(island, k, end)->body)
                if (link->kind == LINK_JOINT) worst = greater(link->joint.strain, worst);
    return worst;
}

static void break_joint(Island *island, int k, Load load)
{
    Joint *joint = &island_link(island, k)->joint;
    joint->forces[1] = load(island, k);
    joint->broken = island->broke = true;
    const Constraint *constraint = &island->solver.constraints.items[k];
    for (int i = 0; i < constraint->count; i++) {
        Row *row = &island->solver.rows.items[constraint->first + i];
        row->low = row->high = 0;
    }
}

static int toll_of(const Island *island)
{
    int toll = 0;
    FOR_EACH_JOINT (k, island) {
        const Joint *joint = &island_link(island, k)->joint;
        if (joint->toll_until > island->model->clock.time && joint->toll > toll) toll = joint->toll;
    }
    return toll;
}

/// Returns the worst strain, which is over 1 if any broke.
static double break_worst(Island *island, Load load)
{
    double worst = measure_strains(island, load);
    if (worst <= 1) return worst;
    int toll = toll_of(island);
    bool shatters = toll >= SHATTERED;
    FOR_EACH_JOINT (k, island) {
        double bar = shatters ? lesser(worst_beside(island, k), worst) : worst;
        if (!(island_link(island, k)->joint.strain >= (1 - ALIKE) * bar)) continue;
        break_joint(island, k, load);
        toll++;
    }
    FOR_EACH_JOINT (k, island) {
        Joint *joint = &island_link(island, k)->joint;
        joint->toll = toll;
        joint->toll_until = island->model->clock.time + island->model->settings.dt;
    }
    return worst;
}

// Rows that are redundant can bear any force against each other. A break leaves that unbalanced, so it is no first
// guess for the next solve: that would fall short, break another joint by its error, and so on without bound.

bool break_in_impact(Island *island)
{
    if (break_worst(island, impact_load) <= 1) return false;
    rows_unload(island);
    return true;
}

bool break_in_step(Island *island)
{
    double worst = break_worst(island, step_load);
    if (worst <= GENTLE) return worst > 1;
    for (int k = 0; k < island->ties.count; k++) {
        Link *link = island_link(island, k);
        if (link->kind == LINK_JOINT) memset(link->joint.loads, 0, sizeof link->joint.loads);
        for (int i = 0; link->kind == LINK_CONTACT && i < link->contact.manifold.count; i++)
            contact_unload(&link->contact, i);
    }
    return true;
}
