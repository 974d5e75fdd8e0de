#include "check.h"

#include "collide/time_of_impact.h"
#include "collide/tree.h"

static Shape random_shape(bool or_cylinder)
{
    static const ShapeKind kinds[] = {SHAPE_SPHERE, SHAPE_BOX,      SHAPE_CAPSULE,
                                      SHAPE_HULL,   SHAPE_CYLINDER, SHAPE_CYLINDER};
    Shape shape = {.kind = kinds[lrand48() % (or_cylinder ? 6 : 4)], .radius = uniform(0.05, 0.5)};
    if (shape.kind == SHAPE_CYLINDER) shape.radius *= 3;
    shape.length = uniform(0, 1.5);
    shape.size = vadd(vabs(random_vector(1.5)), vec(0.02, 0.02, 0.02));
    Vec3 points[10], centre;
    for (int i = 0; i < 10; i++) points[i] = random_vector(0.7);
    assert_true(shape.kind == SHAPE_HULL ? shape_convex_hull(&shape, points, 10, &centre) == HULL_OK
                                         : shape_finish(&shape));
    return shape;
}

static State random_state(double spread)
{
    State state = {.pos = random_vector(spread)};
    state.rot = quat_from_turn(random_vector(3));
    state.vel = vmadd(random_vector(1.5), state.pos, -2);
    state.spin = random_vector(lrand48() % 2 ? 12 : 0);
    return state;
}

/// The gap along one direction, from the parts' farthest points alone.
static double separation_along(const Solid *a, const Solid *b, Vec3 way)
{
    Vec3 from = solid_to_world(a, part_farthest(a->part, mat_unapply(&a->rot, way))),
         to = solid_to_world(b, part_farthest(b->part, mat_unapply(&b->rot, vneg(way))));
    return vdot(way, vsub(to, from)) - a->part->radius - b->part->radius;
}

// The signed distance of convex shapes is the widest gap along any direction.
TEST(no_direction_shows_a_wider_gap_than_the_one_found)
{
    srand48(2);
    for (int trial = 0; trial < 1500; trial++) {
        Shape shapes[2];
        Part parts[2];
        Solid solids[2];
        for (int i = 0; i < 2; i++) {
            shapes[i] = random_shape(false);
            State state = random_state(0.7);
            shape_part(&shapes[i], &shapes[i], 0, &parts[i]);
            solids[i] = solid_make(&parts[i], &state);
        }
        Separation gap = separation_between(&solids[0], &solids[1]);
        assert_near(separation_along(&solids[0], &solids[1], gap.normal), gap.distance, 1e-9);
        bool exact = gap.distance <= 0 || !parts[0].hull || !parts[1].hull;
        for (int k = 0; k < 300 && exact; k++)
            assert_true(separation_along(&solids[0], &solids[1], vunit(vmadd(random_vector(1), gap.normal, k % 20))) <=
                        gap.distance + 1e-9);
        for (int i = 0; i < 2; i++) shape_release(&shapes[i]);
    }
}

/// The widest gap that a random climb from `way` finds.
static double climb_gap(const Solid solids[2], Vec3 way)
{
    double best = separation_along(&solids[0], &solids[1], way);
    for (int k = 0; k < 400; k++) {
        Vec3 next = vunit(vadd(way, random_vector(pow(0.96, k))));
        if (separation_along(&solids[0], &solids[1], next) > best)
            best = separation_along(&solids[0], &solids[1], way = next);
    }
    return best;
}

TEST(coins_and_rods_that_touch_show_no_wider_gap_in_any_direction)
{
    srand48(5);
    int touching = 0;
    for (int trial = 0; trial < 600; trial++) {
        Shape shapes[2];
        Part parts[2];
        Solid solids[2];
        for (int i = 0; i < 2; i++) {
            bool is_coin = trial >> i & 1;
            shapes[i] = (Shape){SHAPE_CYLINDER, .radius = uniform(0.5, 1) * (is_coin ? 1 : 0.1)};
            shapes[i].length = uniform(0.5, 1) * (is_coin ? 0.2 : 3);
            assert_true(shape_finish(&shapes[i]));
            shape_part(&shapes[i], &shapes[i], 0, &parts[i]);
            solids[i] =
                solid_make(&parts[i], &(State){random_vector(1), quat_from_turn(random_vector(trial % 3 ? 3 : 0.1))});
        }
        Separation gap = separation_between(&solids[0], &solids[1]);
        assert_true(least_distance(&solids[0], &solids[1], 0, 9) <= greater(climb_gap(solids, gap.normal), 0) + 1e-3);
        for (int moves = 0; moves < 30; moves++) {
            solids[1].pos = vmadd(solids[1].pos, gap.normal, -gap.distance);
            gap = separation_between(&solids[0], &solids[1]);
        }
        if (fabs(gap.distance) > 1e-12) continue;
        touching++;
        assert_near(separation_along(&solids[0], &solids[1], gap.normal), 0, 1e-9);
        assert_true(climb_gap(solids, gap.normal) < 1e-9);
        assert_true(least_distance(&solids[0], &solids[1], 0, 9) < 1e-9);
    }
    assert_true(touching > 500);
}

static double gap_at(const Shape shapes[2], const Motion motions[2], double time)
{
    Part parts[2];
    Solid solids[2];
    for (int i = 0; i < 2; i++) {
        State state = motion_state(&motions[i], time);
        shape_part(&shapes[i], &shapes[!i], 0, &parts[i]);
        solids[i] = solid_make(&parts[i], &state);
    }
    return separation_between(&solids[0], &solids[1]).distance;
}

TEST(a_sweep_finds_the_first_touch_that_dense_sampling_sees)
{
    srand48(3);
    int touches = 0;
    for (int trial = 0; trial < 2000; trial++) {
        Shape shapes[2];
        Motion motions[2];
        for (int i = 0; i < 2; i++) {
            shapes[i] = random_shape(true);
            State state = random_state(3);
            motion_coast(&motions[i], 0, &state);
            motions[i].piece.c[2] = random_vector(2);
        }
        ImpactQuery query = {{&shapes[0], &motions[0]}, {&shapes[1], &motions[1]}, 0, 1, 1e-4, 1e-9};
        Touch touch = {0};
        for (bool apart = gap_at(shapes, motions, 0) > 0; apart && !touch.certain; query.from = touch.time)
            touch = time_of_impact(&query);
        for (int k = 0; touch.certain && k <= 400 && k / 400.0 < touch.time; k++)
            assert_true(gap_at(shapes, motions, k / 400.0) > -2e-6);
        if (touch.certain && isfinite(touch.time)) {
            assert_near(gap_at(shapes, motions, touch.time), 0, 1e-11);
            touches++;
        }
        for (int i = 0; i < 2; i++) shape_release(&shapes[i]);
    }
    assert_true(touches > 500);
}

static void count_items(void *context, const int *items, int count)
{
    for (int i = 0; i < count; i++) ((int *)context)[items[i]]++;
}

TEST(the_tree_finds_what_a_search_of_every_box_finds)
{
    enum { COUNT = 300 };
    Tree tree = {0};
    Bounds boxes[COUNT];
    bool held[COUNT] = {0};
    srand48(4);
    for (int turn = 0; turn < 12000; turn++) { // it fills and empties twice
        int item = (int)(lrand48() % COUNT), seen[COUNT] = {0};
        boxes[item] = bounds_grow(bounds_around(random_vector(10), VEC_ZERO), uniform(0, 4));
        held[item] = turn % 5 && turn / 3000 % 2 == 0;
        if (held[item])
            assert_true(tree_put(&tree, item, boxes[item]));
        else
            tree_remove(&tree, item);
        tree_query(&tree, boxes[item], turn % 2 ? widest() : WIDTH_PORTABLE, count_items, seen);
        for (int i = 0; i < COUNT; i++) assert_int_equal(seen[i], held[i] && bounds_overlap(boxes[i], boxes[item]));
    }
    tree_free(&tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_direction_shows_a_wider_gap_than_the_one_found),
                                       cmocka_unit_test(coins_and_rods_that_touch_show_no_wider_gap_in_any_direction),
                                       cmocka_unit_test(a_sweep_finds_the_first_touch_that_dense_sampling_sees),
                                       cmocka_unit_test(the_tree_finds_what_a_search_of_every_box_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
