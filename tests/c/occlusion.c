#include "check.h"

#include "draw/occlusion.h"

#define COLUMNS 8
#define COUNT (2 * COLUMNS * COLUMNS)

/// Toward the viewer, at a place in the picture; -INFINITY where the triangle is not.
static double depth_at(const SeenTriangle *triangle, Vec3 place)
{
    const Vec3 *at = triangle->corners;
    double depth = 0, area = vcross(vsub(at[1], at[0]), vsub(at[2], at[0])).z;
    for (int k = 0; k < 3; k++) {
        double share = vcross(vsub(at[(k + 1) % 3], place), vsub(at[(k + 2) % 3], place)).z / area;
        if (share < 1e-3) return -INFINITY;
        depth += share * at[k].z;
    }
    return depth;
}

/// Jagged hills, of long and narrow triangles, seen from anywhere.
static void make_hills(SeenTriangle *triangles)
{
    Quat turn = quat_about(vunit(random_vector(1)), uniform(0, 360));
    Vec3 grid[COLUMNS + 1][COLUMNS + 1];
    for (int i = 0; i <= COLUMNS; i++)
        for (int k = 0; k <= COLUMNS; k++) grid[i][k] = rotate(turn, vec(i - 4, uniform(-1, 1), 0.2 * (k - 4)));
    for (int i = 0; i < COLUMNS; i++)
        for (int k = 0; k < COLUMNS; k++) {
            *triangles++ = (SeenTriangle){{grid[i][k], grid[i + 1][k], grid[i + 1][k + 1]}};
            *triangles++ = (SeenTriangle){{grid[i][k], grid[i][k + 1], grid[i + 1][k + 1]}};
        }
}

TEST(painting_in_order_agrees_with_a_depth_buffer)
{
    srand48(1);
    for (int trial = 0; trial < 40; trial++) {
        SeenTriangle triangles[COUNT];
        Depth order[COUNT];
        make_hills(triangles);
        for (int i = 0; i < COUNT; i++) order[i] = (Depth){0, i};
        order_by_occlusion(triangles, order, COUNT);
        for (int sample = 0; sample < 400; sample++) {
            Vec3 place = random_vector(2);
            double painted = -INFINITY, nearest = -INFINITY;
            for (int i = 0; i < COUNT; i++) {
                double depth = depth_at(&triangles[order[i].index], place);
                if (isfinite(depth)) painted = depth;
                nearest = greater(nearest, depth_at(&triangles[i], place));
            }
            assert_true(painted == nearest);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(painting_in_order_agrees_with_a_depth_buffer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
