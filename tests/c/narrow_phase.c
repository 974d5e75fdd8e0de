// The narrow phase's short cuts, against slow and plain methods.
#include "check.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_are_never_called_farther_apart_than_they_are_and_seldom_much_nearer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
