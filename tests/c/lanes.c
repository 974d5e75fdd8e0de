#include "check.h"

// Eight lanes in whatever instructions this processor has, so that the widest code is tried everywhere.
#define LANES 8
#define LANES_ENTRY eight_plain_lanes
#define LANES_TARGET
#include "flight/lanes.h"

static void fill(Batch *batch, bool spatial)
{
    batch_begin(batch, 1e-10, true);
    for (int i = 0; i < BATCH_SIZE; i++) {
        ForceModel forces = {.accel.y = -9.81, .wind.z = uniform(-5, 5), .drag = i % 5 ? uniform(0, 0.1) : 0};
        if (spatial) forces.magnus = random_vector(0.2);
        batch_add(batch, &forces, random_vector(40), i % 3 ? -2 : -INFINITY, i % 3 ? INFINITY : uniform(0, 9));
    }
}

TEST(every_width_gives_the_same_bits)
{
    srand48(1);
    int flown = 0;
    for (int round = 0; round < 100; round++) {
        static Batch given, first, other;
        fill(&given, round % 2);
        first = given;
        eight_plain_lanes(&first);
        for (Width width = WIDTH_PORTABLE; width <= widest(); width++) {
            other = given;
            batch_fly(&other, width);
            for (int i = 0; i < BATCH_SIZE; i++) {
                assert_true(isnan(first.duration[i]) == isnan(other.duration[i]));
                if (isnan(first.duration[i])) continue;
                assert_true(first.duration[i] == other.duration[i] && first.rise[i] == other.rise[i]);
                assert_true(vzero(vsub(batch_vector(first.pos, i), batch_vector(other.pos, i))));
                assert_true(vzero(vsub(batch_vector(first.vel, i), batch_vector(other.vel, i))));
                flown += width == WIDTH_PORTABLE;
            }
        }
    }
    assert_true(flown > 95 * BATCH_SIZE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_width_gives_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
