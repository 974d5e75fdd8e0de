#include "solver/cones.h"

#include <string.h>

static void add_cone(Cones *cones, const Solver *solver, Cone cone, const Jacobian *jacobians)
{
    double largest = 0;
    cone.first = cones->axes.count;
    for (int i = 0; i < cone.count; i++) {
        Axis *axis = &cones->axes.items[cones->axes.count++];
        axis->jacobian = jacobians[i];
        for (int end = 0; end < 2; end++) solver_gradient(solver, cone.slots[end], &jacobians[i], end, axis->g[end]);
        largest = greater(largest, dot6(axis->g[0], axis->g[0]) + dot6(axis->g[1], axis->g[1]));
    }
    double heaviest = greater(solver->bodies.items[cone.slots[0]].mass, solver->bodies.items[cone.slots[1]].mass);
    cone.mass = largest * heaviest > 1e-10 ? 1 / largest : 0;
    cones->cones.items[cones->cones.count++] = cone;
}

static void expand_row(Cones *cones, const Solver *solver, int index, int row)
{
    const Constraint *constraint = &solver->constraints.items[index];
    const Jacobian *own = &solver->rows.items[row].jacobian;
    Cone cone = {{constraint->slots[0], constraint->slots[1]}, index, row, .count = 1, .normal = cones->axes.count};
    add_cone(cones, solver, cone, own);
    if (constraint->friction > 0) {
        Jacobian tangents[] = {*own, *own};
        tangents[0].way = vperpendicular(own->way);
        tangents[1].way = vcross(own->way, tangents[0].way);
        cone.count = 2;
        add_cone(cones, solver, cone, tangents);
    }
    if (constraint->rolling > 0) {
        double r = constraint->radius;
        cone.count = 3;
        add_cone(cones, solver, cone, (const Jacobian[]){{.twist.x = r}, {.twist.y = r}, {.twist.z = r}});
    }
}

bool cones_expand(Cones *cones, const Solver *solver)
{
    cones->cones.count = cones->axes.count = 0;
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        if (!array_reserve(&cones->cones, cones->cones.count + 3 * constraint->count) ||
            !array_reserve(&cones->axes, cones->axes.count + 6 * constraint->count))
            return false;
        for (int k = 0; k < constraint->count; k++) expand_row(cones, solver, i, constraint->first + k);
    }
    return true;
}

void cones_load(Cones *cones, const Solver *solver)
{
    FOR_EACH_CONE (cone, cones) {
        const Constraint *constraint = &solver->constraints.items[cone->constraint];
        const Row *row = &solver->rows.items[cone->row];
        cone->coefficient = cone->count == 2 ? constraint->friction : constraint->rolling;
        cone->low = row->low;
        cone->high = cone->count == 1 ? row->high : cone->coefficient * cones->axes.items[cone->normal].impulse;
        for (int i = 0; i < cone->count; i++) {
            Axis *axis = &cones->axes.items[cone->first + i];
            axis->bias = cone->count == 1 ? row->offset : vdot(axis->jacobian.way, row->drift);
            if (constraint->mover) axis->bias += jacobian_speed(&axis->jacobian, cone->slots[0] != 0, constraint->mover);
            axis->impulse = cone->mass == 0    ? 0
                            : cone->count == 1 ? row->impulse
                            : cone->count == 2 ? vdot(axis->jacobian.way, row->friction)
                                               : vaxis(row->rolling, i);
            axis->slope = 0;
        }
    }
}

void cones_unload(const Cones *cones, Solver *solver)
{
    SolverBody *bodies = solver->bodies.items;
    for (int i = 0; i < solver->bodies.count; i++) memcpy(bodies[i].y, bodies[i].free, sizeof bodies->y);
    FOR_EACH_CONE (cone, cones) {
        const Axis *axes = &cones->axes.items[cone->first];
        Row *row = &solver->rows.items[cone->row];
        if (cone->count == 1) row->impulse = axes->impulse;
        if (cone->count == 2) row->friction = vmadd(vscale(axes[0].jacobian.way, axes[0].impulse), axes[1].jacobian.way, axes[1].impulse);
        if (cone->count == 3) row->rolling = vec(axes[0].impulse, axes[1].impulse, axes[2].impulse);
        for (int i = 0; i < cone->count; i++)
            for (int end = 0; end < 2; end++) add6(bodies[cone->slots[end]].y, axes[i].g[end], axes[i].impulse);
    }
}
