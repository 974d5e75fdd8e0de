#include "check.h"

#include "math/clock.h"
#include "math/roots.h"

/// The monic polynomial with these roots.
static void expand(const double *roots, int count, double *c)
{
    c[0] = 1;
    for (int i = 0; i < count; i++) {
        c[i + 1] = 0;
        for (int k = i + 1; k >= 0; k--) c[k] = (k ? c[k - 1] : 0) - roots[i] * c[k];
    }
}

TEST(a_polynomial_gives_back_the_roots_it_was_made_from)
{
    srand48(1);
    for (int trial = 0; trial < 2000; trial++) {
        double roots[6], c[7], found[6];
        int count = 1 + trial % 6;
        for (int i = 0; i < count; i++) roots[i] = i + uniform(0.1, 0.9);
        expand(roots, count, c);
        assert_int_equal(poly_roots(c, count, INFINITY, found), count);
        for (int i = 0; i < count; i++) assert_near(found[i], roots[i], 1e-10);
    }
}

TEST(two_roots_a_millionth_apart_are_both_found)
{
    double c[5], found[4];
    expand((const double[]){-2, 0.5, 0.500001, 7}, 4, c);
    assert_int_equal(poly_roots(c, 4, 1, found), 2);
    assert_near(found[1] - found[0], 1e-6, 1e-9);
}

TEST(a_parabola_first_descends_where_the_formula_says)
{
    assert_near(first_descent(5, 0, -10), 1, 1e-15);  // a drop of 5 m
    assert_near(first_descent(0, 10, -10), 2, 1e-15); // up and back
    assert_near(first_descent(3, -4, 2), 1, 1e-15);   // (x - 1)(x - 3)
    assert_true(isinf(first_descent(3, -2, 2)));
}

TEST(a_clock_sums_small_steps_without_drift)
{
    Clock clock = {0};
    for (int i = 0; i < 216000; i++) clock = clock_add(clock, 1.0 / 60);
    assert_true(clock.time == 3600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_polynomial_gives_back_the_roots_it_was_made_from),
                                       cmocka_unit_test(two_roots_a_millionth_apart_are_both_found),
                                       cmocka_unit_test(a_parabola_first_descends_where_the_formula_says),
                                       cmocka_unit_test(a_clock_sums_small_steps_without_drift)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
