// Deep polygons and boxes that turn about z, as in a planar world, against the geometry of their outlines.
#include "check.h"

#include "collide/mesh.h"
#include "collide/time_of_impact.h"

#define MOST_CORNERS 10

typedef struct Token {
    Shape shape;
    Motion motion;
    int count;
    Vec3 corners[MOST_CORNERS];
} Token;

/// A box, a convex polygon or a star, a few centimetres across and far deeper.
static void make_token(Token *token, int sort)
{
    token->shape = (Shape){sort == 0 ? SHAPE_BOX : SHAPE_POLYGON, .length = uniform(0.5, 1)};
    token->shape.size = vec(uniform(0.02, 0.1), uniform(0.02, 0.1), token->shape.length);
    token->count = sort == 0 ? 4 : sort == 1 ? (int)uniform(3, 9) : MOST_CORNERS;
    Flat outline[MOST_CORNERS];
    for (int k = 0; k < token->count; k++) {
        Vec3 corner =
            vscale(direction(360 * (k + uniform(0, 0.4)) / token->count, 0), sort == 2 && k % 2 ? 0.02 : 0.05);
        if (sort == 0) corner = vmul(token->shape.size, vec(k % 3 ? 0.5 : -0.5, k / 2 ? 0.5 : -0.5, 0));
        token->corners[k] = corner;
        outline[k] = (Flat){corner.x, corner.y};
    }
    if (sort > 0) assert_int_equal(shape_polygon(&token->shape, outline, token->count), MESH_OK);
    Vec3 centre = lrand48() % 2 ? shape_centre(&token->shape) : VEC_ZERO;
    for (int k = 0; k < token->count; k++) token->corners[k] = vsub(token->corners[k], centre);
    if (sort > 0 && lrand48() % 4 == 0) token->shape.length = 0.4; // as a script may, once it is made
    assert_true(shape_finish(&token->shape));
}

static void set_off(Token *token, Vec3 pos)
{
    Vec3 vel = vmadd(vec(uniform(-1, 1), uniform(-1, 1), 0), vec(pos.x, pos.y, 0), -8);
    motion_coast(&token->motion, 0,
                 &(State){pos, quat_about(vec(0, 0, 1), uniform(0, 360)), vel, {0, 0, uniform(-40, 40)}});
    token->motion.piece.c[2] = vec(uniform(-5, 5), uniform(-5, 5), 0);
}

static Vec3 corner_at(const Token *token, const State *state, int k)
{
    Vec3 corner = vadd(state->pos, rotate(state->rot, token->corners[k % token->count]));
    return vec(corner.x, corner.y, 0);
}

/// The least distance between the outlines, which is 0 once they cross.
static double outline_gap(const Token tokens[2], double time)
{
    State a = motion_state(&tokens[0].motion, time), b = motion_state(&tokens[1].motion, time);
    double least = INFINITY;
    for (int i = 0; i < tokens[0].count; i++)
        for (int k = 0; k < tokens[1].count; k++) {
            Vec3 p[] = {corner_at(&tokens[0], &a, i), corner_at(&tokens[0], &a, i + 1)};
            Vec3 q[] = {corner_at(&tokens[1], &b, k), corner_at(&tokens[1], &b, k + 1)};
            double s, t;
            closest_fractions(p, q, &s, &t);
            least = lesser(least, vdistance(vlerp(p[0], p[1], s), vlerp(q[0], q[1], t)));
        }
    return least;
}

TEST(spinning_prisms_first_touch_when_their_outlines_do)
{
    srand48(1);
    int touches = 0, misses = 0;
    for (int trial = 0; trial < 900; trial++) {
        Token tokens[2];
        for (int i = 0; i < 2; i++) {
            make_token(&tokens[i], i ? trial % 3 : trial / 3 % 3);
            set_off(&tokens[i], vec(i ? 0.08 : -0.08, 0, uniform(-0.1, 0.1)));
        }
        double span = uniform(0.01, 0.1);
        Touch touch = time_of_impact(&(ImpactQuery){
            {&tokens[0].shape, &tokens[0].motion}, {&tokens[1].shape, &tokens[1].motion}, 0, span, 1e-5, 1e-9});
        assert_true(touch.certain);
        for (int k = 0; k <= 40 && k * span / 40 < touch.time; k++)
            assert_true(outline_gap(tokens, k * span / 40) > 1e-12);
        if (isfinite(touch.time)) assert_near(outline_gap(tokens, touch.time), 0, 1e-11);
        *(isfinite(touch.time) ? &touches : &misses) += 1;
        for (int i = 0; i < 2; i++) shape_release(&tokens[i].shape);
    }
    assert_true(touches > 200 && misses > 200);
}

TEST(the_bounds_of_a_spinning_prism_hold_it_and_are_no_wider_for_its_depth)
{
    srand48(2);
    for (int trial = 0; trial < 300; trial++) {
        Token token;
        make_token(&token, trial % 3);
        set_off(&token, VEC_ZERO);
        double span = 0.02 * uniform(0, 1),
               half = token.shape.kind == SHAPE_BOX ? token.shape.size.z / 2 : token.shape.length / 2;
        Bounds bounds = bounds_grow(motion_bounds(&token.motion, &token.shape, 0, span), 1e-15);
        for (int k = 0; k <= 10; k++) {
            State state = motion_state(&token.motion, k * span / 10);
            for (int i = 0; i < token.count; i++)
                assert_true(bounds_contain(bounds, bounds_around(corner_at(&token, &state, i), vec(0, 0, half))));
        }
        assert_true(bounds_size(bounds).x < 0.25);
        shape_release(&token.shape);
    }
}

TEST(prisms_that_lie_end_to_end_are_as_far_apart_as_their_ends)
{
    srand48(3);
    for (int trial = 0; trial < 100; trial++) {
        Token tokens[2];
        Part parts[2];
        Solid solids[2];
        double gap = uniform(-1e-3, 0.1), side = trial % 2 ? 1 : -1;
        for (int i = 0; i < 2; i++) make_token(&tokens[i], i || trial % 3);
        for (int i = 0; i < 2; i++) {
            double z = (i ? side : -side) * (tokens[i].shape.bounds.high.z + gap / 2);
            shape_part(&tokens[i].shape, &tokens[!i].shape, 0, &parts[i]);
            solids[i] = solid_make(&parts[i], &(State){{0, 0, z}, quat_about(vec(0, 0, 1), uniform(0, 360))});
        }
        Separation found = separation_between(&solids[0], &solids[1]);
        assert_near(found.distance, gap, 1e-14);
        assert_near(found.normal.z, side, 1e-14);
        assert_near(least_distance(&solids[0], &solids[1], 0, 1), gap, 1e-13);
        for (int i = 0; i < 2; i++) shape_release(&tokens[i].shape);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spinning_prisms_first_touch_when_their_outlines_do),
        cmocka_unit_test(the_bounds_of_a_spinning_prism_hold_it_and_are_no_wider_for_its_depth),
        cmocka_unit_test(prisms_that_lie_end_to_end_are_as_far_apart_as_their_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
