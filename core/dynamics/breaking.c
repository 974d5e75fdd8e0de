#include "dynamics/breaking.h"

#include "dynamics/joint_force.h"
#include "dynamics/rows.h"

#define ALIKE 1e-6 // joints whose loads differ by less than this share break together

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

/// The load on tie `k` over its strength; 0 for one that can't break.
static double strain_of(const Island *island, int k, Load load)
{
    const Joint *joint = &island_link(island, k)->joint;
    if (!island->ties.items[k].is_joint || joint->traits.strength < 0 || joint->broken) return 0;
    return vlength(load(island, k)) / joint->traits.strength;
}

static bool break_worst(Island *island, Load load)
{
    double worst = 0;
    for (int k = 0; island->joints > 0 && k < island->ties.count; k++)
        worst = greater(worst, strain_of(island, k, load));
    if (!(worst > 1)) return false;
    for (int k = 0; k < island->ties.count; k++) {
        if (!(strain_of(island, k, load) >= (1 - ALIKE) * worst)) continue;
        Joint *joint = &island_link(island, k)->joint;
        joint->forces[1] = load(island, k);
        joint->broken = island->broke = true;
        const Constraint *constraint = &island->solver.constraints.items[k];
        for (int i = 0; i < constraint->count; i++) {
            Row *row = &island->solver.rows.items[constraint->first + i];
            row->impulse = row->low = row->high = 0;
        }
    }
    return true;
}

bool break_in_impact(Island *island)
{
    return break_worst(island, impact_load);
}

bool break_in_step(Island *island)
{
    return break_worst(island, step_load);
}
