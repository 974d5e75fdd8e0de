#include "solver/cones.h"

#include "solver/solver.h"

#include <string.h>

/// The Jacobian of one of a cone's axes.
static inline Jacobian jacobian_of(const Solver *solver, const Cone *cone, int count, int i)
{
    Jacobian jacobian = solver->rows.items[cone->row].jacobian;
    if (count == 2) jacobian.way = cone->tangents[i];
    if (count < 3) return jacobian;
    return (Jacobian){.twist = vscale(vec(i == 0, i == 1, i == 2), solver->constraints.items[cone->constraint].radius)};
}

/// Returns the square of its length.
static inline double set_axis(Axis *axis, const Solver *solver, const int slots[2], const Jacobian *jacobian)
{
    memcpy(axis->slots, slots, sizeof axis->slots);
    double give = 0;
    UNROLLED (int end = 0; end < 2; end++) {
        if (slots[end]) {
            solver_gradient(solver, slots[end], jacobian, end, axis->g[end]);
            give += dot6(axis->g[end], axis->g[end]);
        } else {
            memset(axis->g[end], 0, sizeof axis->g[end]);
        }
    }
    return give;
}

static double heft_of(const Solver *solver, const int slots[2])
{
    double lighter = INFINITY;
    for (int end = 0; end < 2; end++)
        if (slots[end]) lighter = lesser(solver->bodies.items[slots[end]].mass, lighter);
    return greater(lighter / solver->burden, 1);
}

static inline Cone *add_cone(Cones *cones, const Solver *solver, int index, int row, int count, int normal)
{
    Cone *cone = &cones->cones.items[cones->cones.count++];
    memcpy(cone->slots, solver->constraints.items[index].slots, sizeof cone->slots);
    cone->constraint = index, cone->row = row, cone->normal = normal;
    cone->first = cones->axes.count, cone->count = count;
    cone->factored = false;
    cone->heft = solver->burden > 0 ? heft_of(solver, cone->slots) : 1;
    cones->axes.count += count;
    return cone;
}

/// `least` is the square of the shortest g that is more than rounding. The mass is Gershgorin's bound.
static inline void set_axes(Cones *cones, const Solver *solver, Cone *cone, int count, double least)
{
    Axis *axes = &cones->axes.items[cone->first];
    double sums[3] = {0};
    UNROLLED (int i = 0; i < count; i++) {
        Jacobian jacobian = jacobian_of(solver, cone, count, i);
        sums[i] = set_axis(&axes[i], solver, cone->slots, &jacobian);
        UNROLLED (int j = 0; j < i; j++) {
            double coupling = fabs(dot6(axes[i].g[0], axes[j].g[0]) + dot6(axes[i].g[1], axes[j].g[1]));
            sums[i] += coupling, sums[j] += coupling;
        }
    }
    cone->give = greater(sums[0], greater(sums[1], sums[2]));
    cone->mass = cone->give > least ? 1 / cone->give : 0;
}

static void expand_row(Cones *cones, const Solver *solver, int index, int row, double least)
{
    const Constraint *constraint = &solver->constraints.items[index];
    const Jacobian *own = &solver->rows.items[row].jacobian;
    int normal = cones->axes.count;
    bool out_of_plane = solver->planar && own->way.x == 0 && own->way.y == 0 && own->twist.z == 0;
    double give = out_of_plane ? 0 : set_axis(&cones->axes.items[normal], solver, constraint->slots, own);
    if (!(give > least)) {
        cones->dead.items[cones->dead.count++] = row;
        return;
    }
    Cone *cone = add_cone(cones, solver, index, row, 1, normal);
    cone->give = give;
    cone->mass = 1 / give;
    if (constraint->friction > 0) {
        cone = add_cone(cones, solver, index, row, 2, normal);
        cone->tangents[0] = friction_tangent(own->way, solver->planar);
        cone->tangents[1] = vcross(own->way, cone->tangents[0]);
        set_axes(cones, solver, cone, 2, least);
    }
    if (constraint->rolling > 0) set_axes(cones, solver, add_cone(cones, solver, index, row, 3, normal), 3, least);
}

/// Lists the constraints depth first, through the tree that joins each body to its first earlier neighbour. Those of
/// one limb then lie together, which keeps the dual's envelope narrow.
static bool order_constraints(Cones *cones, const Solver *solver)
{
    int bodies = solver->bodies.count, count = solver->constraints.count;
    if (!array_resize(&cones->order, 2 * count + 4 * bodies + 1)) return false;
    cones->order.items[0] = 0;
    if (count == 1) return true;
    int *order = cones->order.items, *keys = order + count,
        *parents = memset(keys + count, 0, (4 * (size_t)bodies + 1) * sizeof(int));
    int *sizes = parents + bodies, *places = sizes + bodies, *starts = places + bodies;
    const Constraint *constraints = solver->constraints.items;
    for (int i = count - 1; i >= 0; i--) {
        const int *slots = constraints[i].slots, later = slots[1] > slots[0];
        if (slots[!later]) parents[slots[later]] = slots[!later];
    }
    for (int s = bodies - 1; s > 0; s--) {
        places[s] = 1 + sizes[parents[s]]; // from its parent's
        sizes[parents[s]] += 1 + sizes[s];
    }
    for (int s = 1; s < bodies; s++) places[s] += places[parents[s]];
    for (int i = 0; i < count; i++) {
        int a = places[constraints[i].slots[0]], b = places[constraints[i].slots[1]];
        keys[i] = a > b ? a : b;
        starts[keys[i] + 1]++;
    }
    for (int s = 1; s < bodies; s++) starts[s] += starts[s - 1];
    for (int i = 0; i < count; i++) order[starts[keys[i]]++] = i;
    return true;
}

static bool make_room(Cones *cones, const Solver *solver)
{
    int count = 0, axes = 0;
    FOR_EACH_CONSTRAINT (constraint, solver) {
        count += constraint->count * (1 + (constraint->friction > 0) + (constraint->rolling > 0));
        axes += constraint->count * (1 + 2 * (constraint->friction > 0) + 3 * (constraint->rolling > 0));
    }
    return array_reserve(&cones->cones, count) && array_reserve(&cones->axes, axes) &&
           array_reserve(&cones->dead, solver->rows.count);
}

static bool expand(Cones *cones, const Solver *solver)
{
    cones->cones.count = cones->axes.count = cones->dead.count = 0;
    if (!make_room(cones, solver) || !order_constraints(cones, solver)) return false;
    for (int n = 0; n < solver->constraints.count; n++) {
        int i = cones->order.items[n];
        const Constraint *constraint = &solver->constraints.items[i];
        double heaviest =
            greater(solver->bodies.items[constraint->slots[0]].mass, solver->bodies.items[constraint->slots[1]].mass);
        for (int k = 0; k < constraint->count; k++)
            expand_row(cones, solver, i, constraint->first + k, LEAST_GIVE / heaviest);
    }
    return true;
}

bool cones_expand(Solver *solver)
{
    if (!solver->is_expanded) solver->is_expanded = expand(&solver->cones, solver);
    solver->failed |= !solver->is_expanded;
    return solver->is_expanded;
}

void cones_load(Solver *solver)
{
    Cones *cones = &solver->cones;
    FOR_EACH_CONE (cone, cones) {
        const Constraint *constraint = &solver->constraints.items[cone->constraint];
        const Row *row = &solver->rows.items[cone->row];
        cone->coefficient = cone->count == 2 ? constraint->friction : constraint->rolling;
        cone->low = row->low;
        cone->high = cone->count == 1 ? row->high : cone->coefficient * cones->axes.items[cone->normal].impulse;
        Axis *axes = &cones->axes.items[cone->first];
        if (cone->count == 1) {
            axes->bias = row->offset;
            axes->applied = axes->impulse = row->impulse;
            axes->is_idle = false;
            if (constraint->mover) axes->bias += jacobian_speed(&row->jacobian, cone->slots[0] != 0, constraint->mover);
            continue;
        }
        for (int i = 0; i < cone->count; i++) {
            Axis *axis = &axes[i];
            axis->bias = cone->count == 2 ? vdot(cone->tangents[i], row->drift) : 0;
            if (constraint->mover) {
                Jacobian jacobian = jacobian_of(solver, cone, cone->count, i);
                axis->bias += jacobian_speed(&jacobian, cone->slots[0] != 0, constraint->mover);
            }
            axis->is_idle =
                solver->planar && axis->bias == 0 && dot6(axis->g[0], axis->g[0]) + dot6(axis->g[1], axis->g[1]) == 0;
            axis->applied = axis->impulse = cone->mass == 0 || axis->is_idle ? 0
                                            : cone->count == 2               ? vdot(cone->tangents[i], row->friction)
                                                                             : vaxis(row->rolling, i);
        }
    }
}

static inline void turn_pair(double *first, double *second, double cosine, double sine)
{
    double along = cosine * *first + sine * *second;
    *second = cosine * *second - sine * *first;
    *first = along;
}

void cone_face_impulse(Cones *cones, Cone *cone)
{
    Axis *a = &cones->axes.items[cone->first], *b = a + 1;
    double size = sqrt(square(a->impulse) + square(b->impulse)), cosine = a->impulse / size, sine = b->impulse / size;
    UNROLLED (int k = 0; k < 12; k++) turn_pair(&a->g[k / 6][k % 6], &b->g[k / 6][k % 6], cosine, sine);
    turn_pair(&a->bias, &b->bias, cosine, sine);
    turn_pair(&a->applied, &b->applied, cosine, sine);
    turn_pair(&a->speed, &b->speed, cosine, sine);
    turn_pair(&cone->tangents[0].x, &cone->tangents[1].x, cosine, sine);
    turn_pair(&cone->tangents[0].y, &cone->tangents[1].y, cosine, sine);
    turn_pair(&cone->tangents[0].z, &cone->tangents[1].z, cosine, sine);
    a->impulse = size;
    b->impulse = 0;
}

void cones_unload(Solver *solver)
{
    const Cones *cones = &solver->cones;
    for (int i = 0; i < cones->dead.count; i++) {
        Row *row = &solver->rows.items[cones->dead.items[i]];
        row->impulse = 0;
        row->friction = row->rolling = VEC_ZERO;
    }
    FOR_EACH_CONE (cone, cones) {
        const Axis *axes = &cones->axes.items[cone->first];
        Row *row = &solver->rows.items[cone->row];
        if (cone->count == 1) row->impulse = axes->impulse;
        if (cone->count == 2)
            row->friction = vmadd(vscale(cone->tangents[0], axes[0].impulse), cone->tangents[1], axes[1].impulse);
        if (cone->count == 3) row->rolling = vec(axes[0].impulse, axes[1].impulse, axes[2].impulse);
    }
}

void cones_apply(Solver *solver)
{
    SolverBody *bodies = solver->bodies.items;
    const Cones *cones = &solver->cones;
    for (int i = 0; i < solver->bodies.count; i++) memcpy(bodies[i].y, bodies[i].free, sizeof bodies->y);
    for (const Axis *axis = cones->axes.items; axis < cones->axes.items + cones->axes.count; axis++)
        for (int end = 0; end < 2 && axis->impulse != 0; end++)
            add6(bodies[axis->slots[end]].y, axis->g[end], axis->impulse);
}

void cones_measure(const Solver *solver, Six *y)
{
    Axis *axes = solver->cones.axes.items, *last = axes + solver->cones.axes.count;
    for (int s = 0; s < solver->bodies.count; s++) memcpy(y[s], solver->bodies.items[s].free, sizeof *y);
    for (const Axis *axis = axes; axis < last; axis++)
        UNROLLED (int end = 0; end < 2; end++) add6(y[axis->slots[end]], axis->g[end], axis->impulse);
    for (Axis *axis = axes; axis < last; axis++) axis->speed = axis_speed(axis, y);
}

void cones_free(Cones *cones)
{
    array_free(&cones->cones);
    array_free(&cones->axes);
    array_free(&cones->dead);
    array_free(&cones->order);
}
