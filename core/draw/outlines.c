// Polygons and chains: outlines in x and y that are given a depth.
#include "collide/mesh.h"
#include "draw/scene.h"

#define CHAIN_WIDTH 3 // points

/// The wall that a side makes, through the depth.
typedef struct Wall {
    Vec3 from, to;
} Wall;

typedef struct Walls {
    ARRAY(Wall) all;
    ARRAY(Depth) order;
} Walls;

static bool is_face_on(const Camera *camera, Vec3 view)
{
    return camera->distance == 0 && fabs(view.z) > 1 - 1e-9;
}

static void add_wall(Walls *walls, Wall wall, Vec3 view)
{
    if (array_push(&walls->all, wall))
        (void)array_push(&walls->order, ((Depth){vdot(vadd(wall.from, wall.to), view), walls->all.count - 1}));
}

/// Paints them from far to near, and frees them.
static void draw_walls(const Scene *scene, const Shape *shape, const State *state, const Look *look, Walls *walls,
                       Pen edge)
{
    Vec3 view = toward_own(&scene->camera, state, VEC_ZERO), near = {0, 0, copysign(shape->length / 2, view.z)};
    if (walls->order.count > 0) sort_by_depth(walls->order.items, walls->order.count);
    for (int i = 0; i < walls->order.count; i++) {
        Wall wall = walls->all.items[walls->order.items[i].index];
        Vec3 normal = vunit(vcross(vsub(wall.to, wall.from), near));
        const Vec3 places[] = {vadd(wall.from, near), vadd(wall.to, near), vsub(wall.to, near), vsub(wall.from, near)};
        draw_flat(
            scene, state, places, 4,
            shaded(&scene->camera, look->fill,
                   rotate(state->rot,
                          vscale(normal, copysign(1, vdot(normal, toward_own(&scene->camera, state, wall.from)))))));
        draw_wire(scene, state, places + 2, 2, false, (Pen){look->line, OUTLINE, DASH_SOLID});
        if (edge.width > 0) draw_wire(scene, state, places, 2, false, edge);
    }
    array_free(&walls->all);
    array_free(&walls->order);
}

static Vec3 tile_corner(const Tile *tile, int k, double z)
{
    Flat point = tile->points[k < tile->count ? k : 0];
    return vec(point.x, point.y, z);
}

void draw_polygon(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    const Camera *camera = &scene->camera;
    const Tile *tiles = shape->mesh->tiles.items;
    int count = shape->mesh->tiles.count;
    Vec3 view = toward_own(camera, state, VEC_ZERO);
    Walls walls = {0};
    for (int i = 0; i < count && !is_face_on(&scene->camera, view); i++)
        for (int k = 0; k < tiles[i].count; k++) {
            Wall wall = {tile_corner(&tiles[i], k, 0), tile_corner(&tiles[i], k + 1, 0)};
            if (tiles[i].outer >> k & 1 && vcross(toward_own(camera, state, wall.from), vsub(wall.to, wall.from)).z > 0)
                add_wall(&walls, wall, view);
        }
    draw_walls(scene, shape, state, look, &walls, (Pen){0});
    double z = copysign(shape->length / 2, view.z);
    Color fill = shaded(camera, look->fill, rotate(state->rot, vec(0, 0, copysign(1, z))));
    for (int pass = 0; pass < 2; pass++) // the fills, then the edges over them
        for (int i = 0; i < count; i++) {
            Vec3 corners[PRISM_SIDES + 1];
            for (int k = 0; k <= tiles[i].count; k++) corners[k] = tile_corner(&tiles[i], k, z);
            if (pass == 0) draw_flat(scene, state, corners, tiles[i].count, fill);
            for (int k = 0; pass == 1 && k < tiles[i].count; k++)
                if (tiles[i].outer >> k & 1)
                    draw_wire(scene, state, corners + k, 2, false, (Pen){look->line, OUTLINE, DASH_SOLID});
        }
}

/// A stretch that is less than a point long is joined to the next.
void draw_chain(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    const Vec3 *points = shape->mesh->points.items;
    int count = shape->mesh->points.count;
    Vec3 view = toward_own(&scene->camera, state, VEC_ZERO);
    Pen pen = {look->line, is_face_on(&scene->camera, view) ? CHAIN_WIDTH : OUTLINE, DASH_SOLID};
    Walls walls = {0};
    list_move_to(scene->list, project_own(&scene->camera, state, points[0]));
    for (int i = 1, last = 0; i < count; i++) {
        if (vdistance(points[i], points[last]) *
                    scale_at(&scene->camera, vadd(state->pos, rotate(state->rot, points[i]))) <
                1 &&
            i + 1 < count)
            continue;
        if (is_face_on(&scene->camera, view))
            list_line_to(scene->list, project_own(&scene->camera, state, points[i]), pen);
        else
            add_wall(&walls, (Wall){points[last], points[i]}, view);
        last = i;
    }
    draw_walls(scene, shape, state, look, &walls, pen);
}
