// The narrow phase's short cuts, against slow and plain methods.
#include "check.h"

#include "collide/box_pair.h"
#include "collide/planar.h"
#include "collide/time_of_impact.h"

typedef enum Sort { BALL, CAPSULE, BOX, ROCK, BOULDER, PIN, PLANE, SORTS } Sort;

/// Two shapes in the world. It points into itself.
typedef struct Scene {
    Shape shapes[2];
    Part parts[2];
    State states[2];
    Solid solids[2];
} Scene;

static Shape random_shape(Sort sort)
{
    static const ShapeKind kinds[] = {SHAPE_SPHERE, SHAPE_CAPSULE, SHAPE_BOX,   SHAPE_HULL,
                                      SHAPE_HULL,   SHAPE_HULL,    SHAPE_GROUND};
    Shape shape = {.kind = kinds[sort], .radius = uniform(0.05, 0.5)};
    shape.length = uniform(0, 1.5);
    shape.size = vadd(vabs(random_vector(1.5)), vec(0.02, 0.02, 0.02));
    if (shape.kind != SHAPE_HULL) {
        assert_true(shape_finish(&shape));
        return shape;
    }
    Vec3 points[48], centre;
    for (int i = 0; i < 48; i++) {
        int ring = i / 12;
        points[i] = sort == PIN ? vmadd(vscale(direction(0, 30 * i), 0.3 - 0.05 * square(ring - 1)), VEC_UP, 0.3 * ring)
                                : vmul(vunit(random_vector(1)), shape.size);
    }
    assert_int_equal(shape_convex_hull(&shape, points, sort == ROCK ? 10 : 48, &centre), HULL_OK);
    return shape;
}

static void scene_start(Scene *scene, Sort a, Sort b)
{
    scene->shapes[0] = random_shape(a);
    scene->shapes[1] = random_shape(b);
    for (int i = 0; i < 2; i++) shape_part(&scene->shapes[i], &scene->shapes[!i], 0, &scene->parts[i]);
}

static void scene_end(Scene *scene)
{
    for (int i = 0; i < 2; i++) shape_release(&scene->shapes[i]);
}

/// Any rotation or, as in a stack, quarter turns with little or no tilt.
static Quat random_rotation(bool square_on)
{
    if (!square_on) return quat_from_turn(random_vector(3));
    Quat quarters = quat_about(VEC_UP, 90 * (int)uniform(0, 4));
    quarters = quat_mul(quarters, quat_about(vec(1, 0, 0), 90 * (int)uniform(0, 4)));
    return quat_mul(quat_from_turn(random_vector(lrand48() % 2 ? 0.01 : 0)), quarters);
}

/// Scatters the shapes, and then half of the time brings them within a millimetre or so of touching.
static void scene_shuffle(Scene *scene)
{
    bool square_on = lrand48() % 3 == 0;
    for (int i = 0; i < 2; i++) {
        State *state = &scene->states[i];
        *state = (State){.pos = random_vector(1)};
        state->rot = random_rotation(square_on);
        state->vel = random_vector(scene->parts[i].form == FORM_PLANE ? 0 : 2);
        state->spin = random_vector(scene->parts[i].form == FORM_PLANE ? 0 : 5);
        scene->solids[i] = solid_make(&scene->parts[i], state);
    }
    for (int moves = lrand48() % 2 ? 3 : 0; moves > 0; moves--) {
        Separation gap = separation_between(&scene->solids[0], &scene->solids[1]);
        scene->states[1].pos = vmadd(scene->states[1].pos, gap.normal, uniform(-1e-3, 1e-3) - gap.distance);
        scene->solids[1].pos = scene->states[1].pos;
    }
}

static Vec3 world_point(const Solid *solid, int index)
{
    return solid_to_world(solid, solid->part->points[index]);
}

/// The distance between two hulls that are apart: it is across two edges, or from a corner to the other hull.
static double plain_distance(const Solid solids[2])
{
    double least = INFINITY;
    Part tip;
    shape_part(&(Shape){.kind = SHAPE_SPHERE}, NULL, 0, &tip);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < solids[side].part->count; i++) {
            Solid corner = {.part = &tip, .pos = world_point(&solids[side], i), .rot = MAT_IDENTITY};
            least = lesser(least, separation_between(&solids[!side], &corner).distance);
        }
    const Hull *a = solids[0].part->hull, *b = solids[1].part->hull;
    for (const Edge *d = a->edges; d < a->edges + a->edge_count; d++)
        for (const Edge *e = b->edges; e < b->edges + b->edge_count; e++) {
            Vec3 p[] = {world_point(&solids[0], d->tail), world_point(&solids[0], d->head)};
            Vec3 q[] = {world_point(&solids[1], e->tail), world_point(&solids[1], e->head)};
            double s, t;
            closest_fractions(p, q, &s, &t);
            least = lesser(least, vdistance(vlerp(p[0], p[1], s), vlerp(q[0], q[1], t)));
        }
    return least;
}

TEST(parts_are_never_called_farther_apart_than_they_are_and_seldom_much_nearer)
{
    srand48(5);
    for (int kind = 0; kind < SORTS * PLANE; kind++) {
        Scene scene;
        scene_start(&scene, kind / PLANE, kind % PLANE);
        const Solid *a = &scene.solids[0], *b = &scene.solids[1];
        int apart = 0, seen = 0;
        for (int trial = 0; trial < 60; trial++) {
            scene_shuffle(&scene);
            double distance = separation_between(a, b).distance;
            if (distance > 0 && a->part->hull && b->part->hull) distance = plain_distance(scene.solids);
            assert_false(separated_by(a, b, greater(distance + 1e-12, 0)));
            assert_false(separated_by(b, a, greater(distance + 1e-12, 0)));
            apart += distance > 0;
            seen += distance > 0 && separated_by(a, b, 0.8 * distance);
        }
        assert_true(seen >= 0.9 * apart);
        scene_end(&scene);
    }
}

/// How far the solid reaches along `way`, from a look at every point.
static double plain_reach(const Solid *solid, Vec3 way)
{
    Vec3 own = mat_unapply(&solid->rot, way);
    double reach = -INFINITY;
    for (int i = 0; i < solid->part->count; i++) reach = greater(reach, vdot(own, solid->part->points[i]));
    return reach + vdot(way, solid->pos) + solid->part->radius;
}

static double plain_gap(const Solid *a, const Solid *b, Vec3 way)
{
    return -plain_reach(b, vneg(way)) - plain_reach(a, way);
}

static Vec3 face_normal(const Solid *solid, int face)
{
    return mat_apply(&solid->rot, solid->part->hull->faces[face].normal);
}

static Vec3 edge_run(const Solid *solid, const Edge *edge)
{
    return vsub(world_point(solid, edge->head), world_point(solid, edge->tail));
}

/// The widest gap from any face, or across any two edges that are their hulls' farthest along the axis square to both.
static double plain_separation(const Solid *a, const Solid *b)
{
    const Hull *first = a->part->hull, *second = b->part->hull;
    double widest = -INFINITY;
    for (int f = 0; f < first->face_count; f++) widest = greater(widest, plain_gap(a, b, face_normal(a, f)));
    for (int f = 0; f < second->face_count; f++) widest = greater(widest, plain_gap(b, a, face_normal(b, f)));
    for (const Edge *d = first->edges; d < first->edges + first->edge_count; d++)
        for (const Edge *e = second->edges; e < second->edges + second->edge_count; e++) {
            Vec3 axis = vcross(edge_run(a, d), edge_run(b, e));
            if (vlength(axis) < 1e-9) continue;
            axis = vunit(vdot(axis, vsub(world_point(a, d->tail), a->pos)) < 0 ? vneg(axis) : axis);
            double across = vdot(axis, vsub(world_point(b, e->tail), world_point(a, d->tail)));
            if (across > widest && plain_gap(a, b, axis) > across - 1e-12) widest = across;
        }
    return widest;
}

TEST(two_hulls_get_the_widest_gap_of_all_their_faces_and_edges)
{
    srand48(6);
    for (int kind = 0; kind < 16; kind++) {
        Scene scene;
        scene_start(&scene, BOX + kind / 4, BOX + kind % 4);
        const Solid *a = &scene.solids[0], *b = &scene.solids[1];
        for (int trial = 0; trial < (kind == 0 ? 4000 : 60); trial++) {
            scene_shuffle(&scene);
            assert_near(separation_between(a, b).distance, plain_separation(a, b), 1e-11);
        }
        scene_end(&scene);
    }
}

// No direction shows more than the signed distance and no pair of points less, so it is right if the two agree.
TEST(a_ball_or_capsule_gets_its_gap_from_the_nearest_edge_or_face)
{
    srand48(7);
    for (int kind = 0; kind < 8; kind++) {
        Scene scene;
        scene_start(&scene, BOX + kind / 2, kind % 2 ? BALL : CAPSULE);
        const Solid *a = &scene.solids[0], *b = &scene.solids[1];
        for (int trial = 0; trial < 1000; trial++) {
            scene_shuffle(&scene);
            Separation gap = separation_between(a, b);
            assert_near(plain_gap(a, b, gap.normal), gap.distance, 1e-9);
            Vec3 on_a = solid_from_world(a, vmadd(gap.point, gap.normal, -gap.distance / 2));
            for (int f = 0; gap.distance > -b->part->radius && f < a->part->hull->face_count; f++)
                assert_true(height_above(&a->part->hull->faces[f], on_a) < 1e-9);
        }
        scene_end(&scene);
    }
}

/// In any order. One may be `spacing` metres away across its normal.
static void assert_has_points(const Manifold *manifold, const Manifold *wanted, double spacing)
{
    for (const ManifoldPoint *want = wanted->points; want < wanted->points + wanted->count; want++) {
        const ManifoldPoint *got = manifold->points;
        double across = INFINITY;
        for (const ManifoldPoint *other = got; other < manifold->points + manifold->count; other++) {
            if (vdistance(other->point, want->point) < vdistance(got->point, want->point)) got = other;
            across = lesser(vlength(vreject(vsub(other->point, want->point), want->normal)), across);
        }
        if (across > 1e-9 && across < spacing) continue;
        assert_near(got->distance, want->distance, 1e-11);
        assert_near(vdistance(got->point, want->point), 0, 1e-9);
        assert_near(vdistance(got->normal, want->normal), 0, 1e-9);
        assert_int_equal(got->nearest, want->nearest);
    }
}

// A box that is not known to be one takes the path for any hull.
TEST(the_short_cuts_for_boxes_change_nothing)
{
    srand48(8);
    for (int kind = 0; kind < 100 * SORTS; kind++) {
        Scene scene;
        scene_start(&scene, kind % SORTS, BOX);
        Hull hulls[2];
        Part parts[2];
        for (int i = 0; i < 2; i++) {
            shape_part(&scene.shapes[i], &scene.shapes[!i], 0, &parts[i]);
            if (!parts[i].hull) continue;
            hulls[i] = *parts[i].hull;
            hulls[i].is_box = parts[i].is_box = false;
            parts[i].hull = &hulls[i];
        }
        for (int trial = 0; trial < 200; trial++) {
            scene_shuffle(&scene);
            Solid plain[] = {scene.solids[0], scene.solids[1]};
            for (int i = 0; i < 2; i++) plain[i].part = &parts[i];
            Manifold got = {.is_timed = true}, want = {.is_timed = true};
            manifold_sliding(&scene.solids[0], &scene.solids[1], 1e-3, INFINITY, &got);
            manifold_sliding(&plain[0], &plain[1], 1e-3, INFINITY, &want);
            assert_near(vdistance(got.points[0].normal, want.points[0].normal), 0, 1e-9);
            double spacing = 0;
            if (kind % SORTS == BOX) { // an edge that runs within the slop of a side may be cut anywhere along it
                manifold_sliding(&scene.solids[0], &scene.solids[1], 1e-10, INFINITY, &got);
                manifold_sliding(&plain[0], &plain[1], 1e-10, INFINITY, &want);
                // Of two points that back up crossed edges and are this close together, either may be left out.
                if (want.points[0].nearest == NEAR_LINES)
                    spacing = 0.1 * lesser(parts[0].inner_radius, parts[1].inner_radius);
            }
            if (spacing == 0) assert_int_equal(got.count, want.count);
            assert_near(1 / got.lasts, 1 / want.lasts, 1e-7);
            assert_has_points(&got, &want, spacing);
            assert_has_points(&want, &got, spacing);
        }
        scene_end(&scene);
    }
}

TEST(the_kernels_for_boxes_give_the_same_bits_on_any_processor)
{
    srand48(9);
    const BoxKernels *kernels[] = {&boxes_portable, box_kernels()};
    for (int trial = 0; trial < 5000; trial++) {
        Scene scene;
        scene_start(&scene, BOX, BOX);
        scene_shuffle(&scene);
        const Solid *a = &scene.solids[0], *b = &scene.solids[1];
        double answers[2][7 + 4 * MANIFOLD_POINTS] = {{0}};
        for (int k = 0; k < 2; k++) {
            double *answer = answers[k];
            Separation gap = kernels[k]->separation(a, b, 1e-9);
            Manifold manifold = {.is_timed = true, .distance = INFINITY, .lasts = INFINITY};
            *answer++ = kernels[k]->clip(&(FaceContact){a, b, gap.face, false, 1e-3, 1e-4}, a, b, &manifold);
            *answer++ = kernels[k]->least_distance(a, b, 0.1, 1e-14);
            *answer++ = kernels[k]->may_pass(a, b, 1e-3, &a->vel, 0.5);
            *answer++ = gap.distance, *answer++ = gap.normal.x, *answer++ = gap.point.y, *answer++ = manifold.lasts;
            for (const ManifoldPoint *at = manifold.points; at < manifold.points + manifold.count; at++)
                *answer++ = at->distance, *answer++ = at->point.x, *answer++ = at->point.y, *answer++ = at->point.z;
        }
        assert_memory_equal(answers[0], answers[1], sizeof *answers);
        scene_end(&scene);
    }
}

/// Places a shape. The scene is ready once both are placed.
static void scene_place(Scene *scene, int i, Shape shape, Vec3 pos, Quat rot)
{
    scene->shapes[i] = shape;
    assert_true(shape_finish(&scene->shapes[i]));
    shape_part(&scene->shapes[i], &scene->shapes[i], 0, &scene->parts[i]);
    scene->solids[i] = solid_make(&scene->parts[i], &(State){pos, rot});
}

TEST(a_capsule_that_points_at_a_face_is_as_near_as_its_nearer_end)
{
    for (int way = -1; way <= 1; way += 2) {
        Scene scene;
        Manifold manifold = {0};
        scene_place(&scene, 0, (Shape){SHAPE_BOX, .size = {4, 1, 4}}, VEC_ZERO, QUAT_IDENTITY);
        scene_place(&scene, 1, (Shape){SHAPE_CAPSULE, .radius = 0.1, .length = 1}, vec(0, 1.3, 0),
                    quat_about(vec(0, 0, 1), 90 * way));
        manifold_sliding(&scene.solids[0], &scene.solids[1], 1e-4, INFINITY, &manifold);
        assert_near(manifold.distance, 1.3 - 0.5 - 0.5 - 0.1, 1e-12);
        scene_end(&scene);
    }
}

TEST(a_box_on_a_floor_has_two_points_in_a_plane_under_its_middle)
{
    Scene scene;
    Manifold manifold = {0};
    scene_place(&scene, 0, (Shape){SHAPE_BOX, .size = {4, 1, 4}}, VEC_ZERO, QUAT_IDENTITY);
    scene_place(&scene, 1, (Shape){SHAPE_BOX, .size = {1, 1, 1}}, vec(0, 1, 0.25), QUAT_IDENTITY);
    manifold_sliding(&scene.solids[0], &scene.solids[1], 1e-4, INFINITY, &manifold);
    manifold_flatten(&manifold, 1e-4);
    assert_int_equal(manifold.count, 2);
    assert_near(manifold.points[0].point.x * manifold.points[1].point.x, -0.25, 1e-12);
    for (int i = 0; i < 2; i++) assert_near(manifold.points[i].point.z, 0.25, 1e-12);
    scene_end(&scene);
}

TEST(a_spike_that_has_swung_through_a_thin_wall_is_sent_back)
{
    Scene scene;
    Manifold manifold = {0};
    Vec3 centre, corners[] = {{0, -3, 0}, {0.2, 1, 0}, {-0.2, 1, 0.2}, {-0.2, 1, -0.2}};
    Shape spike = {SHAPE_HULL};
    assert_int_equal(shape_convex_hull(&spike, corners, 4, &centre), HULL_OK);
    scene_place(&scene, 0, (Shape){SHAPE_BOX, .size = {40, 0.01, 40}}, VEC_ZERO, QUAT_IDENTITY);
    scene_place(&scene, 1, spike, vec(0, 0.5, 0), QUAT_IDENTITY); // 2.5 m is through, and 1.5 m is not
    manifold_sliding(&scene.solids[0], &scene.solids[1], 1e-4, INFINITY, &manifold);
    assert_near(manifold.points[0].normal.y, 1, 1e-12);
    assert_near(manifold.distance, -2.505, 1e-12);
    scene_end(&scene);
}

static double gap_at(const Scene *scene, const Motion motions[2], double time)
{
    State states[] = {motion_state(&motions[0], time), motion_state(&motions[1], time)};
    Solid a = solid_make(&scene->parts[0], &states[0]), b = solid_make(&scene->parts[1], &states[1]);
    return separation_between(&a, &b).distance;
}

TEST(a_short_sweep_of_near_neighbours_misses_no_touch_that_dense_sampling_sees)
{
    srand48(9);
    int touches = 0, misses = 0;
    for (int trial = 0; trial < 2000; trial++) {
        Scene scene;
        scene_start(&scene, trial % 2 ? BOX : trial / 2 % SORTS, trial % 3 ? BOX : trial / 3 % PLANE);
        scene_shuffle(&scene);
        Separation gap = separation_between(&scene.solids[0], &scene.solids[1]);
        scene.states[1].pos = vmadd(scene.states[1].pos, gap.normal, 0.1 * square(uniform(0.01, 1)) - gap.distance);
        Motion motions[2];
        Tumble tumbles[2];
        double span = 1.0 / 30;
        for (int i = 0; i < 2; i++) {
            motion_coast(&motions[i], 0, &scene.states[i]);
            if (scene.parts[i].form == FORM_PLANE) continue;
            motions[i].piece.c[2] = random_vector(20);
            Inertia inertia = shape_inertia(&scene.shapes[i]);
            if (lrand48() % 2)
                turn_freely(&motions[i].turn, &tumbles[i], &inertia, 0, scene.states[i].rot, scene.states[i].spin,
                            2 * i);
            span = lesser(span, motions[i].turn.span);
        }
        ImpactQuery query = {{&scene.shapes[0], &motions[0]}, {&scene.shapes[1], &motions[1]}, 0, span, 1e-4, 1e-9};
        Touch touch = time_of_impact(&query);
        assert_true(touch.certain);
        for (int k = 0; k <= 50 && k * span / 50 < touch.time; k++)
            assert_true(gap_at(&scene, motions, k * span / 50) > -2e-6);
        if (isfinite(touch.time)) assert_near(gap_at(&scene, motions, touch.time), 0, 1e-11);
        *(isfinite(touch.time) ? &touches : &misses) += 1;
        scene_end(&scene);
    }
    assert_true(touches > 400 && misses > 400);
}

TEST(crossed_edges_that_overlap_are_followed_to_the_end_and_sink_no_deeper)
{
    srand48(10);
    int crossed = 0;
    for (int trial = 0; trial < 1000; trial++) {
        Scene scene;
        scene_start(&scene, BOX, BOX);
        scene_shuffle(&scene);
        Separation gap = separation_between(&scene.solids[0], &scene.solids[1]);
        double depth = uniform(1e-6, 2e-5), parting = uniform(0.002, 0.01), span = 1.0 / 60;
        scene.states[1].pos = vmadd(scene.states[1].pos, gap.normal, -depth - gap.distance);
        for (int i = 0; i < 2; i++) {
            scene.states[i].spin = random_vector(10);
            scene.solids[i] = solid_make(&scene.parts[i], &scene.states[i]);
        }
        gap = separation_between(&scene.solids[0], &scene.solids[1]);
        if (gap.nearest == NEAR_LINES && fabs(gap.distance + depth) < 1e-12) {
            Vec3 approach =
                vsub(solid_velocity(&scene.solids[0], gap.point), solid_velocity(&scene.solids[1], gap.point));
            scene.states[1].vel = vmadd(scene.states[1].vel, gap.normal, vdot(approach, gap.normal) + parting);
            Motion motions[2];
            for (int i = 0; i < 2; i++) motion_coast(&motions[i], 0, &scene.states[i]);
            Touch touch = time_of_impact(
                &(ImpactQuery){{&scene.shapes[0], &motions[0]}, {&scene.shapes[1], &motions[1]}, 0, span, 1e-4, 1e-9});
            assert_true(touch.certain);
            for (int k = 0; k <= 50; k++)
                assert_true(gap_at(&scene, motions, k * lesser(touch.time, span) / 50) > -depth - 2e-6);
            crossed++;
        }
        scene_end(&scene);
    }
    assert_true(crossed > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_are_never_called_farther_apart_than_they_are_and_seldom_much_nearer),
        cmocka_unit_test(two_hulls_get_the_widest_gap_of_all_their_faces_and_edges),
        cmocka_unit_test(a_ball_or_capsule_gets_its_gap_from_the_nearest_edge_or_face),
        cmocka_unit_test(the_short_cuts_for_boxes_change_nothing),
        cmocka_unit_test(the_kernels_for_boxes_give_the_same_bits_on_any_processor),
        cmocka_unit_test(a_capsule_that_points_at_a_face_is_as_near_as_its_nearer_end),
        cmocka_unit_test(a_box_on_a_floor_has_two_points_in_a_plane_under_its_middle),
        cmocka_unit_test(a_spike_that_has_swung_through_a_thin_wall_is_sent_back),
        cmocka_unit_test(a_short_sweep_of_near_neighbours_misses_no_touch_that_dense_sampling_sees),
        cmocka_unit_test(crossed_edges_that_overlap_are_followed_to_the_end_and_sink_no_deeper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
