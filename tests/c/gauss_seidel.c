// The solvers, against the laws of contact and against each other.
#include "check.h"

#include "solver/footing.h"
#include "solver/gauss_seidel.h"
#include "solver/interior.h"
#include "solver/newton.h"
#include "solver/points.h"
#include "solver/serial.h"

#include <string.h>

#define SEEDS 6
#define OWN_COLOURS (COLOURS - 1) // a body with more constraints than this overflows
#define MOVER_LIMIT 0.05          // N·s, low enough to be reached
#define FRICTION 0.2
#define ROLLING 0.1

typedef struct Scene {
    int bodies;
    int hub;  ///< Bodies up to this one touch body 1. The rest touch any earlier body, or the ground.
    int rows; ///< The most in a constraint.
    bool planar, slides, rolls, extras, accelerated;
} Scene;

static const Scene scenes[] = {
    {OWN_COLOURS + 36, OWN_COLOURS + 15, 2, .slides = true},
    {60, 0, 2, .planar = true, .slides = true},
    {60, 0, 2, .slides = true, .rolls = true, .extras = true},
    {OWN_COLOURS + 37, OWN_COLOURS + 15, 1, .planar = true, .slides = true, .rolls = true, .extras = true},
    {200, 0, 3},
    {40, 0, CONSTRAINT_ROWS, .slides = true},
    {3, 0, 2, .slides = true, .extras = true},
};

static const Scene large = {6000,           OWN_COLOURS + 15, 2,
                            .slides = true, .rolls = true,    .extras = true}; // enough for threads

/// Numbers that a float holds exactly, so that both solvers get the same problem.
static Vec3 random_floats(double size, bool planar)
{
    Vec3 v = random_vector(size);
    return vec(round(v.x * 1024) / 1024, round(v.y * 1024) / 1024, planar ? 0 : round(v.z * 1024) / 1024);
}

static void pose_contact(Solver *solver, const Scene *scene, int body)
{
    Constraint *constraint = &solver->constraints.items[body - 1];
    int other = body > 1 && body <= scene->hub ? 1 : (int)(lrand48() % body), end = (int)(lrand48() % 2);
    *constraint = (Constraint){.first = solver->rows.count, .count = 1 + (int)(lrand48() % scene->rows)};
    constraint->slots[end] = body, constraint->slots[!end] = other;
    if (scene->slides && body % 3) constraint->friction = FRICTION;
    if (scene->rolls && body % 2) constraint->rolling = ROLLING, constraint->radius = 0.25;
    Vec3 normal = vunit(random_floats(1, scene->planar));
    for (int k = 0; k < constraint->count; k++) {
        if (body % 5 == 0 && k % 3 == 2) normal = vunit(vmadd(normal, random_floats(1, scene->planar), 0.3));
        Vec3 arm = random_floats(0.5, scene->planar);
        Row row = {{normal, {arm, vadd(arm, vscale(normal, -0.5))}}, .offset = uniform(0, 0.1), .high = INFINITY};
        if (scene->extras) row.drift = random_floats(0.1, scene->planar);
        if (scene->extras && body % 7 == 0) row.high = MOVER_LIMIT;
        assert_true(array_push(&solver->rows, row));
    }
}

static Solver pose(const Scene *scene, long seed, Width width, int threads)
{
    srand48(seed);
    Solver solver = {.planar = scene->planar, .threads = threads, .width = width};
    assert_true(solver_begin(&solver, scene->bodies, scene->bodies));
    for (int slot = 1; slot <= scene->bodies; slot++) {
        Inertia inertia = {{0.1, slot % 2 ? 0.1 : 0.15, slot % 2 ? 0.1 : 0.2}, QUAT_IDENTITY};
        State state = {.rot = quat_from_turn(random_vector(1))};
        state.vel = random_vector(1);
        state.spin = random_vector(1);
        solver_set_body(&solver, slot, &inertia, uniform(1, 3), &state);
    }
    for (int body = 1; body <= scene->bodies; body++) pose_contact(&solver, scene, body);
    return solver;
}

static Vec3 from_scaled(const float in[3], double scale)
{
    return vscale(vec(in[0], in[1], in[2]), scale);
}

/// Solves the solver's rows in single precision, and puts the impulses back in them.
static void solve_points(PointSolver *points, Solver *solver, const Scene *scene, int iterations)
{
    int count = solver->rows.count;
    points->mass = 2;
    int extras = scene->extras ? count : 0;
    bool room = array_resize(&points->rows, count) && array_resize(&points->extras, extras) &&
                array_resize(&points->drifts, extras);
    if (!room || !points->rows.items || (scene->extras && !(points->extras.items && points->drifts.items))) abort();
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        for (int k = constraint->first; k < constraint->first + constraint->count; k++) {
            const Row *row = &solver->rows.items[k];
            PointRow *point = &points->rows.items[k];
            *point = (PointRow){.offset = (float)row->offset, .move_offset = (float)row->offset - 0.05F};
            put_floats(point->normal, row->jacobian.way);
            put_floats(point->arm_a, row->jacobian.arms[0]);
            put_floats(point->arm_b, row->jacobian.arms[1]);
            if (!scene->extras) continue;
            points->extras.items[k] =
                (PointExtra){.high = (float)(row->high / points->mass), .radius = (float)constraint->radius};
            put_floats(points->drifts.items[k].vel, row->drift);
        }
    }
    points_solve(points, solver,
                 (PointEffort){.iterations = iterations, .depth = 8, .wild = 1, .accelerated = scene->accelerated});
}

/// The second solve is what hands the first one's impulses back.
static void take_point_impulses(PointSolver *points, Solver *solver)
{
    points_solve_again(points, solver, (PointEffort){.iterations = 8, .depth = 8});
    for (int k = 0; k < solver->rows.count; k++) {
        Row *row = &solver->rows.items[k];
        row->impulse = points->rows.items[k].impulse * points->mass;
        row->friction = from_scaled(points->rows.items[k].friction, points->mass);
        if (points->extras.count > 0) row->rolling = from_scaled(points->extras.items[k].rolling, points->mass);
    }
}

/// Leaves the first solve's velocities in `free`, and the second's in `y`.
static void run_points(Solver *solver, const Scene *scene, int iterations)
{
    PointSolver points = {0};
    double(*first)[6] = calloc((size_t)solver->bodies.count, sizeof *first);
    assert_non_null(first);
    solve_points(&points, solver, scene, iterations);
    for (int i = 0; i < solver->bodies.count; i++) memcpy(first[i], solver->bodies.items[i].y, sizeof *first);
    take_point_impulses(&points, solver);
    for (int i = 0; i < solver->bodies.count; i++) memcpy(solver->bodies.items[i].free, first[i], sizeof *first);
    free(first);
    points_free(&points);
}

static void run_accelerated(Solver *solver, const Scene *scene, int iterations)
{
    Scene own = *scene;
    own.accelerated = true;
    run_points(solver, &own, iterations);
}

static void run_gauss_seidel(Solver *solver, const Scene *scene, int iterations)
{
    (void)scene;
    gauss_seidel(solver, iterations, 1e-12, &(Outcome){0});
}

typedef void (*Method)(Solver *solver, const Scene *scene, int iterations);

static void assert_same(const Solver *a, const Solver *b)
{
    for (int i = 1; i < a->bodies.count; i++) {
        assert_memory_equal(a->bodies.items[i].y, b->bodies.items[i].y, sizeof(double[6]));
        assert_memory_equal(a->bodies.items[i].free, b->bodies.items[i].free, sizeof(double[6]));
    }
    for (int k = 0; k < a->rows.count; k++) {
        const Row *one = &a->rows.items[k], *other = &b->rows.items[k];
        assert_true(one->impulse == other->impulse && vzero(vsub(one->friction, other->friction)) &&
                    vzero(vsub(one->rolling, other->rolling)));
    }
}

static void compare_widths(Method method, const Scene *scene, long seed)
{
    Solver narrow = pose(scene, seed, WIDTH_PORTABLE, 1);
    method(&narrow, scene, 15);
    for (Width width = WIDTH_PORTABLE; width <= widest(); width++) {
        for (int threads = 1; threads <= 3; threads += 2) {
            Solver wide = pose(scene, seed, width, threads);
            method(&wide, scene, 15);
            assert_false(wide.failed);
            assert_same(&narrow, &wide);
            solver_free(&wide);
        }
    }
    solver_free(&narrow);
}

static void compare_all_widths(Method method)
{
    for (int i = 0; i < COUNT_OF(scenes); i++)
        for (long seed = 1; seed <= SEEDS; seed++) compare_widths(method, &scenes[i], seed);
    compare_widths(method, &large, 1);
}

/// Coulomb's condition: the impulse is within its limit, and if there is slip it is at the limit and against the slip.
static void assert_coulomb(Vec3 impulse, double limit, Vec3 slip, double tolerance)
{
    assert_true(vlength(impulse) <= limit + tolerance);
    assert_near(vdot(impulse, slip) + limit * vlength(slip), 0, tolerance);
}

static void assert_contact_laws(const Solver *solver, double tolerance)
{
    for (int i = 0; i < solver->constraints.count; i++) {
        const Constraint *constraint = &solver->constraints.items[i];
        State a, b;
        solver_get_body(solver, constraint->slots[0], &a);
        solver_get_body(solver, constraint->slots[1], &b);
        for (int k = constraint->first; k < constraint->first + constraint->count; k++) {
            const Row *row = &solver->rows.items[k];
            const Jacobian *at = &row->jacobian;
            Vec3 parting = vsub(vadd(b.vel, vcross(b.spin, at->arms[1])), vadd(a.vel, vcross(a.spin, at->arms[0])));
            double speed = vdot(parting, at->way) + row->offset;
            assert_near(row->impulse, clamp(row->impulse - speed, 0, row->high), tolerance); // Signorini's condition
            assert_coulomb(row->friction, constraint->friction * row->impulse,
                           vreject(vadd(parting, row->drift), at->way), tolerance);
            assert_coulomb(row->rolling, constraint->rolling * row->impulse,
                           vscale(vsub(b.spin, a.spin), constraint->radius), tolerance);
        }
    }
}

TEST(gauss_seidel_gives_the_same_bits_at_any_width_and_on_any_threads)
{
    compare_all_widths(run_gauss_seidel);
}

static void run_serial(Solver *solver, UNUSED const Scene *scene, int iterations)
{
    gauss_seidel_serial(solver, iterations, 1e-12, &(Outcome){0});
}

TEST(gauss_seidel_one_row_at_a_time_gives_the_same_bits_at_any_width)
{
    for (long seed = 1; seed <= 8L * SEEDS; seed++)
        compare_widths(run_serial, &(Scene){4, 0, 3, seed & 1, seed & 2, seed & 4, true}, seed);
}

TEST(the_point_solver_gives_the_same_bits_at_any_width_and_on_any_threads)
{
    compare_all_widths(run_points);
    compare_all_widths(run_accelerated);
}

TEST(gauss_seidel_converges_to_the_laws_of_contact)
{
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        for (long seed = 1; seed <= SEEDS; seed++) {
            Solver solver = pose(&scenes[i], seed, widest(), 1);
            run_gauss_seidel(&solver, &scenes[i], 20000);
            assert_contact_laws(&solver, 1e-7);
            solver_free(&solver);
        }
    }
}

TEST(gauss_seidel_one_row_at_a_time_converges_to_the_laws_of_contact)
{
    for (long seed = 1; seed <= 8L * SEEDS; seed++) {
        Scene scene = {2, 0, 3, .planar = seed & 1, .slides = seed & 2, .rolls = seed & 4, .extras = true};
        Solver solver = pose(&scene, seed, widest(), 1);
        assert_true(suits_serial(&solver));
        run_serial(&solver, &scene, 20000);
        assert_contact_laws(&solver, 1e-7);
        solver_free(&solver);
    }
}

TEST(the_point_solver_converges_to_the_laws_of_contact)
{
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        for (long seed = 1; seed <= SEEDS; seed++) {
            Solver solver = pose(&scenes[i], seed, widest(), 1);
            run_points(&solver, &scenes[i], 5000);
            for (int s = 1; s < solver.bodies.count; s++)
                memcpy(solver.bodies.items[s].y, solver.bodies.items[s].free, sizeof(double[6]));
            assert_contact_laws(&solver, 1e-3); // floats, whose rounding adds up over so many iterations
            solver_free(&solver);
        }
    }
}

static void run_newton(Solver *solver, double tolerance)
{
    Outcome outcome = {0};
    newton_solve(solver, (Effort){.tolerance = tolerance, .direct = 1e5, .fill = 400}, &outcome);
    assert_true(outcome.direct_solved);
}

TEST(the_point_solver_leaves_a_body_that_has_no_rows_as_it_was)
{
    Solver solver = {.threads = 1, .width = widest()};
    PointSolver points = {.mass = 1};
    assert_true(solver_begin(&solver, 1, 0));
    State state = {.rot = QUAT_IDENTITY, .vel = {1, 2, 3}};
    solver_set_body(&solver, 1, &(Inertia){.moments = {1, 1, 1}, .axes = QUAT_IDENTITY}, 4, &state);
    points_solve(&points, &solver, (PointEffort){.iterations = 4, .depth = 1, .wild = INFINITY});
    solver_get_body(&solver, 1, &state);
    assert_near(vdistance(state.vel, vec(1, 2, 3)), 0, 1e-15);
    points_free(&points);
    solver_free(&solver);
}

// Without friction there is one answer for the velocities. Many rows to a constraint make Newton's method solve for
// those, and few for the impulses.
TEST(newton_agrees_with_gauss_seidel_without_friction)
{
    for (long seed = 1; seed <= 48; seed++) {
        Scene scene = {40, seed % 3 ? 0 : 30, 1 + (int)(seed % CONSTRAINT_ROWS), .planar = seed > 24,
                       .extras = seed % 5 == 0};
        Solver direct = pose(&scene, seed, widest(), 1), iterated = pose(&scene, seed, widest(), 1);
        run_newton(&direct, 1e-9);
        run_gauss_seidel(&iterated, &scene, 50000);
        for (int s = 1; s <= scene.bodies; s++)
            for (int k = 0; k < 6; k++) assert_near(direct.bodies.items[s].y[k], iterated.bodies.items[s].y[k], 1e-6);
        solver_free(&direct);
        solver_free(&iterated);
    }
}

TEST(newton_converges_to_the_laws_of_contact)
{
    for (long seed = 1; seed <= 40; seed++) {
        Scene scene = {10, 0, 2, .planar = seed % 2, .slides = true, .extras = seed % 3 == 0};
        Solver solver = pose(&scene, seed, widest(), 1);
        run_newton(&solver, 1e-6);
        assert_contact_laws(&solver, 2e-4);
        solver_free(&solver);
    }
}

TEST(the_interior_point_method_converges_to_the_laws_of_contact)
{
    for (long seed = 1; seed <= 60; seed++) {
        Scene scene = {20,
                       seed % 4 ? 0 : 15,
                       1 + (int)(seed % 4),
                       .planar = seed % 2,
                       .slides = seed > 20,
                       .extras = seed % 3 == 0};
        Solver solver = pose(&scene, seed, widest(), 1);
        Cholesky matrix = {0};
        Interior interior = {0};
        assert_true(isfinite(cholesky_analyse(&matrix, &solver, INFINITY, true)) && cones_expand(&solver));
        cones_load(&solver);
        assert_true(isfinite(interior_solve(&interior, &(InteriorTask){&solver, &matrix, 1e-6, 1e9, 60})));
        cones_unload(&solver);
        cones_apply(&solver);
        assert_contact_laws(&solver, 2e-4);
        interior_free(&interior);
        cholesky_free(&matrix);
        solver_free(&solver);
    }
}

TEST(admm_converges_to_the_laws_of_contact)
{
    for (long seed = 1; seed <= 24; seed++) {
        Scene scene = {20,
                       0,
                       1 + (int)(seed % 3),
                       .planar = seed % 2,
                       .slides = seed > 8,
                       .rolls = seed > 16,
                       .extras = seed % 3 == 0};
        Solver solver = pose(&scene, seed, widest(), 1);
        Outcome outcome = {0};
        newton_solve(&solver, (Effort){.tolerance = 1e-9, .admm = 50000}, &outcome);
        assert_true(outcome.took_admm);
        cones_apply(&solver);
        assert_contact_laws(&solver, 1e-6);
        solver_free(&solver);
    }
}

/// A body that comes down on the corners of a slanting patch, and is to rebound from it.
static Solver pose_landing(long seed, double aside)
{
    bool planar = seed % 2;
    Solver solver = pose(&(Scene){1, 0, 1, planar}, seed, widest(), 1);
    Vec3 up = vunit(random_vector(1));
    up = planar ? vunit(vec(up.x, up.y, 0)) : up;
    Vec3 along = friction_tangent(up, planar), across = vcross(up, along);
    State state = {.rot = quat_from_turn(random_vector(1)), .vel = vmadd(vscale(up, -1), along, aside)};
    state.spin = random_vector(0.1);
    solver_set_body(&solver, 1, &(Inertia){{0.1, 0.15, 0.2}, QUAT_IDENTITY}, uniform(1, 3), &state);
    int end = (int)(seed / 2 % 2), corners = planar ? 2 : 4;
    solver.constraints.items[0] = (Constraint){{!end, end}, 0, corners, .friction = 0.5};
    solver.rows.count = 0;
    for (int k = 0; k < corners; k++) {
        Vec3 arm = vmadd(vscale(up, -0.2), along, k % 2 ? uniform(0.3, 0.6) : -0.4);
        if (!planar) arm = vmadd(arm, across, k / 2 ? uniform(0.3, 0.6) : -0.4);
        Row row = {{vscale(up, end ? 1 : -1), {arm, arm}}, .offset = -0.3, .high = INFINITY};
        assert_true(array_push(&solver.rows, row));
    }
    return solver;
}

TEST(a_footing_keeps_the_laws_of_contact_and_is_refused_if_it_would_slip)
{
    for (long seed = 1; seed <= 40; seed++) {
        Solver gripped = pose_landing(seed, 0.2), slipping = pose_landing(seed, 0.7); // friction can take out 0.65 m/s
        assert_true(footing_solve(&gripped, 1e-12, &(Outcome){0}));
        assert_true(cones_expand(&gripped));
        cones_load(&gripped);
        cones_apply(&gripped);
        assert_contact_laws(&gripped, 1e-11);
        assert_false(footing_solve(&slipping, 1e-12, &(Outcome){0}));
        solver_free(&gripped);
        solver_free(&slipping);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gauss_seidel_gives_the_same_bits_at_any_width_and_on_any_threads),
        cmocka_unit_test(gauss_seidel_one_row_at_a_time_gives_the_same_bits_at_any_width),
        cmocka_unit_test(the_point_solver_gives_the_same_bits_at_any_width_and_on_any_threads),
        cmocka_unit_test(gauss_seidel_converges_to_the_laws_of_contact),
        cmocka_unit_test(gauss_seidel_one_row_at_a_time_converges_to_the_laws_of_contact),
        cmocka_unit_test(the_point_solver_converges_to_the_laws_of_contact),
        cmocka_unit_test(the_point_solver_leaves_a_body_that_has_no_rows_as_it_was),
        cmocka_unit_test(newton_agrees_with_gauss_seidel_without_friction),
        cmocka_unit_test(newton_converges_to_the_laws_of_contact),
        cmocka_unit_test(the_interior_point_method_converges_to_the_laws_of_contact),
        cmocka_unit_test(admm_converges_to_the_laws_of_contact),
        cmocka_unit_test(a_footing_keeps_the_laws_of_contact_and_is_refused_if_it_would_slip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
