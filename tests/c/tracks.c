// The expected answers come from sampling the two parabolas, in doubles.
#include "check.h"

#include "collide/track.h"

#define COUNT 7 // which leaves a lane empty

static Piece random_flight(double start, Vec3 through, double when, double speed)
{
    Vec3 vel = random_vector(speed), accel = vec(0, -9.81, 0);
    double t = when - start;
    Piece piece;
    piece_quadratic(&piece, start, vmadd(through, vmadd(vel, accel, t / 2), -t), vel, accel);
    return piece;
}

static Vec3 position_at(const Piece *piece, double time)
{
    return piece_position(piece, time - piece->start);
}

TEST(flights_that_graze_are_kept_at_any_speed_place_time_and_width)
{
    const int items[COUNT] = {6, 5, 4, 3, 2, 1, 0};
    for (int trial = 0; trial < 20000; trial++) {
        double now = pow(10, uniform(0, 5)), speed = pow(10, uniform(-1, 3.5)), radius = pow(10, uniform(-3, 0));
        double when = now + uniform(0, 2);
        Piece own = random_flight(now, random_vector(pow(10, uniform(0, 6))), when, speed);
        Track track = track_make(&own, now, when + uniform(0, 1), radius), tracks[COUNT];
        for (int i = 0; i < COUNT; i++) {
            Vec3 beside = vmadd(position_at(&own, when), vunit(random_vector(1)), 2 * radius);
            Piece other = random_flight(now - uniform(0, 1), beside, when, speed);
            tracks[i] = track_make(&other, other.start, when + uniform(0, 1), radius);
        }
        int kept[COUNT + 1];
        assert_int_equal(tracks_sift(&track, tracks, items, COUNT, kept), COUNT);
        assert_memory_equal(kept, items, sizeof items);
        for (int i = 0; i < COUNT; i++) tracks[i].reach *= (float)uniform(0.99, 1); // so that rounding decides some
        int narrow[COUNT + 1], found = tracks_sift(&track, tracks, items, COUNT, kept);
        assert_int_equal(tracks_portable(&track, tracks, items, COUNT, narrow), found);
        assert_memory_equal(kept, narrow, (size_t)found * sizeof *kept);
    }
}

TEST(flights_that_stay_well_apart_are_dropped)
{
    int dropped = 0;
    for (int trial = 0; trial < 2000; trial++) {
        Piece own = random_flight(1, random_vector(3), 1.5, 5), other = random_flight(0.5, random_vector(3), 1.5, 5);
        double least = INFINITY;
        for (int i = 0; i <= 1000; i++)
            least = lesser(vdistance(position_at(&own, 1 + i / 1000.0), position_at(&other, 1 + i / 1000.0)), least);
        Track track = track_make(&own, 1, 2, 0.5), its = track_make(&other, 0.5, 3, 0.5);
        int found = tracks_sift(&track, &its, &(int){0}, 1, (int[2]){0});
        if (fabs(least - 1) > 0.02) assert_int_equal(found, least < 1);
        dropped += !found;
    }
    assert_in_range(dropped, 100, 1900);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flights_that_graze_are_kept_at_any_speed_place_time_and_width),
        cmocka_unit_test(flights_that_stay_well_apart_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
