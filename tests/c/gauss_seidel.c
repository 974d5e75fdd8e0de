#include "check.h"

#include "solver/gauss_seidel.h"

enum { BODIES = 60 };

/// Random contacts with friction. Body 1 touches more others than there are colours.
static void pose(Solver *solver, long seed)
{
    srand48(seed);
    Inertia ball = {{0.1, 0.1, 0.1}, QUAT_IDENTITY};
    Side sides[BODIES + 1] = {{0}};
    assert_true(solver_begin(solver, BODIES));
    for (int slot = 1; slot <= BODIES; slot++) {
        sides[slot] = (Side){slot, {.rot = QUAT_IDENTITY, .vel = random_vector(1), .spin = random_vector(1)}};
        solver_set_body(solver, slot, &ball, uniform(1, 3), false, &sides[slot].state);
    }
    for (int i = 2; i <= BODIES; i++) {
        const Side *a = &sides[i < 40 ? 1 : lrand48() % i], *b = &sides[i];
        Vec3 normal = vunit(random_vector(1)), along = vperpendicular(normal);
        for (long points = 1 + lrand48() % 2; points > 0; points--) {
            Vec3 at = random_vector(0.5);
            int row = solver_add_row(solver, a, b, jacobian_along(a, at, b, at, normal), 0, INFINITY);
            const Jacobian tangents[] = {jacobian_along(a, at, b, at, along),
                                         jacobian_along(a, at, b, at, vcross(normal, along))};
            if (i % 3) solver_add_friction(solver, a, b, tangents, 2, row, 0.2);
        }
    }
}

TEST(every_width_gives_the_same_bits_and_stops_what_was_closing)
{
    for (long seed = 1; seed <= 20; seed++) {
        Solver narrow = {0}, wide = {0};
        pose(&narrow, seed);
        pose(&wide, seed);
        gauss_seidel_in_lanes(&narrow, 2000, 1e-10, WIDTH_PORTABLE);
        gauss_seidel_in_lanes(&wide, 2000, 1e-10, widest());
        for (int slot = 0; slot <= BODIES; slot++)
            assert_memory_equal(narrow.slots.items[slot].y, wide.slots.items[slot].y, sizeof(double[6]));
        for (const Block *block = wide.blocks.items; block < wide.blocks.items + wide.blocks.count; block++) {
            double speed = solver_speed(&wide, block, block->row), impulse = wide.rows.items[block->row].impulse;
            if (block->normal < 0) assert_near(lesser(speed, impulse), 0, 1e-7); // Signorini's condition
        }
        solver_free(&narrow);
        solver_free(&wide);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_width_gives_the_same_bits_and_stops_what_was_closing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
