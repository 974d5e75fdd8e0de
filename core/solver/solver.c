#include "solver/solver.h"

#include "solver/gauss_seidel.h"
#include "solver/newton.h"

#include <string.h>

#define ITERATIONS 10

bool solver_begin(Solver *solver, int count)
{
    solver->rows.count = solver->blocks.count = 0;
    // Dropped rows are given index 0, so there must always be a few rows to write to.
    solver->failed = !array_resize(&solver->slots, count + 1) || !array_reserve(&solver->rows, 4);
    if (!solver->failed) solver->slots.items[0] = (SolverBody){0};
    return !solver->failed;
}

void solver_free(Solver *solver)
{
    array_free(&solver->slots);
    array_free(&solver->rows);
    array_free(&solver->blocks);
    array_free(&solver->numbers);
    array_free(&solver->indices);
}

bool solver_own(Solver *copy)
{
    copy->numbers.count = copy->indices.count = 0;
    bool owned = array_own(&copy->slots);
    owned &= array_own(&copy->rows);
    owned &= array_own(&copy->blocks);
    owned &= array_own(&copy->numbers);
    return array_own(&copy->indices) && owned;
}

static void store6(double *out, Vec3 first, Vec3 second)
{
    const double values[] = {first.x, first.y, first.z, second.x, second.y, second.z};
    memcpy(out, values, sizeof values);
}

void solver_set_body(Solver *solver, int slot, const Inertia *inertia, double mass, bool planar, const State *state)
{
    SolverBody *body = &solver->slots.items[slot];
    double root = sqrt(mass);
    body->mass = mass;
    body->linear = vec(1 / root, 1 / root, planar ? 0 : 1 / root);
    if (planar) {
        double moment = root * sqrt(apply_inertia(inertia, state->rot, vec(0, 0, 1)).z);
        body->angular = (Mat3){.z = {0, 0, 1 / moment}};
        store6(body->free, vscale(state->vel, root), vec(0, 0, state->spin.z * moment));
    } else {
        Mat3 axes = is_isotropic(inertia) ? MAT_IDENTITY : quat_matrix(quat_mul(state->rot, inertia->axes));
        Vec3 moments = vscale(vec(sqrt(inertia->moments.x), sqrt(inertia->moments.y), sqrt(inertia->moments.z)), root);
        body->angular = (Mat3){vdiv(axes.x, moments.x), vdiv(axes.y, moments.y), vdiv(axes.z, moments.z)};
        store6(body->free, vscale(state->vel, root), vmul(moments, mat_unapply(&axes, state->spin)));
    }
    memcpy(body->y, body->free, sizeof body->y);
}

void solver_kick(Solver *solver, int slot, bool from_rest, Vec3 change)
{
    SolverBody *body = &solver->slots.items[slot];
    for (int i = 0; i < 6; i++) body->free[i] = from_rest ? 0 : body->y[i];
    for (int axis = 0; axis < 3; axis++)
        body->free[axis] += vaxis(change, axis) * vaxis(body->linear, axis) * body->mass;
}

void solver_get_body(const Solver *solver, int slot, State *state)
{
    const SolverBody *body = &solver->slots.items[slot];
    state->vel = vmul(body->linear, vec(body->y[0], body->y[1], body->y[2]));
    state->spin = mat_apply(&body->angular, vec(body->y[3], body->y[4], body->y[5]));
}

Jacobian jacobian_along(const Side *a, Vec3 on_a, const Side *b, Vec3 on_b, Vec3 way)
{
    return (Jacobian){way, vcross(vsub(on_a, a->state.pos), way), vcross(vsub(on_b, b->state.pos), way)};
}

static void fill_side(const Solver *solver, const Side *side, Vec3 linear, Vec3 angular, Row *row, int end)
{
    const SolverBody *slot = &solver->slots.items[side->slot];
    store6(row->g[end], vmul(slot->linear, linear), mat_unapply(&slot->angular, angular));
    if (side->slot == 0) row->base += vdot(linear, side->state.vel) + vdot(angular, side->state.spin);
}

static int add_block(Solver *solver, const Side *a, const Side *b, const Jacobian *jacobians, Block block)
{
    block.row = solver->rows.count;
    solver->failed |= !array_reserve(&solver->blocks, solver->blocks.count + 1) ||
                      !array_resize(&solver->rows, block.row + block.count);
    if (solver->failed) return 0;
    Row *rows = solver->rows.items + block.row;
    for (int i = 0; i < block.count; i++) {
        rows[i].base = rows[i].offset = rows[i].impulse = 0;
        fill_side(solver, a, vneg(jacobians[i].linear), vneg(jacobians[i].angular_a), &rows[i], 0);
        fill_side(solver, b, jacobians[i].linear, jacobians[i].angular_b, &rows[i], 1);
    }
    double largest = 0; // Gershgorin's bound on the block's eigenvalues
    for (int i = 0; i < block.count; i++) {
        double sum = 0;
        for (int j = 0; j < block.count; j++)
            sum += fabs(dot6(rows[i].g[0], rows[j].g[0]) + dot6(rows[i].g[1], rows[j].g[1]));
        largest = greater(largest, sum);
    }
    // In a planar world some rows point where no body can go. They get no mass and do nothing.
    double heaviest = greater(solver->slots.items[a->slot].mass, solver->slots.items[b->slot].mass);
    block.mass = largest * heaviest > 1e-10 ? 1 / largest : 0;
    block.slots[0] = a->slot;
    block.slots[1] = b->slot;
    solver->blocks.items[solver->blocks.count++] = block;
    return block.row;
}

int solver_add_row(Solver *solver, const Side *a, const Side *b, Jacobian jacobian, double low, double high)
{
    return add_block(solver, a, b, &jacobian, (Block){.count = 1, .low = low, .high = high, .normal = -1});
}

int solver_add_friction(Solver *solver, const Side *a, const Side *b, const Jacobian *jacobians, int count, int normal,
                        double coefficient)
{
    return add_block(solver, a, b, jacobians, (Block){.count = count, .normal = normal, .coefficient = coefficient});
}

double solver_speed(const Solver *solver, const Block *block, int row)
{
    const Row *r = &solver->rows.items[row];
    return r->base + dot6(r->g[0], solver->slots.items[block->slots[0]].y) +
           dot6(r->g[1], solver->slots.items[block->slots[1]].y);
}

static void push(Solver *solver, const Block *block, const Row *row, double impulse)
{
    add6(solver->slots.items[block->slots[0]].y, row->g[0], impulse);
    add6(solver->slots.items[block->slots[1]].y, row->g[1], impulse);
}

/// Sets every velocity from the impulses, after scaling those.
static void apply_impulses(Solver *solver, double scale)
{
    for (int i = 0; i < solver->slots.count; i++)
        memcpy(solver->slots.items[i].y, solver->slots.items[i].free, sizeof(double[6]));
    for (const Block *block = solver->blocks.items; block < solver->blocks.items + solver->blocks.count; block++) {
        for (Row *row = solver->rows.items + block->row; row < solver->rows.items + block->row + block->count; row++) {
            row->impulse = block->mass > 0 ? row->impulse * scale : 0;
            if (row->impulse != 0) push(solver, block, row, row->impulse);
        }
    }
}

/// Gives one block the best impulse with all others held. Returns the change, in m/s.
static double relax(Solver *solver, const Block *block)
{
    Row *rows = solver->rows.items + block->row;
    double radius = block->normal < 0 ? 0 : block->coefficient * solver->rows.items[block->normal].impulse;
    double wanted[3], size = 0, change = 0;
    for (int i = 0; i < block->count; i++) {
        wanted[i] = rows[i].impulse - block->mass * (solver_speed(solver, block, block->row + i) + rows[i].offset);
        size += square(wanted[i]);
    }
    double scale = block->normal >= 0 && size > square(radius) ? radius / sqrt(size) : 1;
    for (int i = 0; i < block->count; i++) {
        double impulse = block->normal < 0 ? clamp(wanted[i], block->low, block->high) : wanted[i] * scale;
        if (impulse == rows[i].impulse) continue;
        push(solver, block, &rows[i], impulse - rows[i].impulse);
        change = greater(change, fabs(impulse - rows[i].impulse));
        rows[i].impulse = impulse;
    }
    return change > 0 ? change / block->mass : 0;
}

/// Projected Gauss-Seidel. With `walls_only`, just the contacts with immovable bodies. Returns the last change, in m/s.
static double iterate(Solver *solver, int times, bool walls_only, double tolerance)
{
    double worst = INFINITY;
    for (int i = 0; i < times && worst > tolerance; i++) {
        worst = 0;
        for (const Block *block = solver->blocks.items; block < solver->blocks.items + solver->blocks.count; block++)
            if (!walls_only || (block->normal < 0 && block->low == 0 && !(block->slots[0] && block->slots[1])))
                worst = greater(worst, relax(solver, block));
    }
    return worst;
}

/// Half the sum over bodies of |y - free|²: the energy of the impulses on their own.
static double impulse_energy(const Solver *solver)
{
    double sum = 0;
    for (int i = 1; i < solver->slots.count; i++)
        for (int k = 0; k < 6; k++) sum += square(solver->slots.items[i].y[k] - solver->slots.items[i].free[k]);
    return sum / 2;
}

/// Σ λ·(speed + offset·share) over the rows, at the present velocities.
static double impulse_power(const Solver *solver, double share)
{
    double sum = 0;
    for (const Block *block = solver->blocks.items; block < solver->blocks.items + solver->blocks.count; block++)
        for (int row = block->row; row < block->row + block->count; row++)
            sum += solver->rows.items[row].impulse *
                   (solver_speed(solver, block, row) + share * solver->rows.items[row].offset);
    return sum;
}

double solver_work(const Solver *solver)
{
    return impulse_power(solver, 0) - impulse_energy(solver);
}

/// Impulses left over from a harder moment can add energy if the iterations stop short. This scales them to the best
/// fit.
static void forget_excess(Solver *solver)
{
    double energy = impulse_energy(solver), power = impulse_power(solver, 1);
    if (power > energy) apply_impulses(solver, clamp(1 - power / (2 * energy), 0, 1));
}

void solver_solve(Solver *solver, double tolerance)
{
    if (solver->failed) return;
    apply_impulses(solver, 1);
    // Newton's method is cheap for a few bodies. For many, it is kept for when the iterations are still far off.
    bool many = solver->many;
    double change = iterate(solver, many ? 1 : ITERATIONS, false, tolerance);
    if (many && change > tolerance) change = gauss_seidel_in_lanes(solver, 4 * ITERATIONS, tolerance, widest());
    if (change <= tolerance) return;
    if ((many && change <= solver->leeway * tolerance) || !newton_solve(solver, many ? 4 * tolerance : tolerance)) {
        if (!many) iterate(solver, 2 * ITERATIONS, false, tolerance);
    }
    apply_impulses(solver, 1); // keeps momentum exactly, however the search ended
    forget_excess(solver);
    iterate(solver, 2 * ITERATIONS, solver->slots.count > 2, tolerance); // a lone body has nothing but walls
}
