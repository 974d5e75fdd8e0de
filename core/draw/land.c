// Grounds and terrains.
#include "collide/mesh.h"
#include "draw/scene.h"

#define MOST_CELLS 6000 // of a terrain; a finer one is drawn coarser
#define HORIZON 1000    // times a perspective camera's distance

static Point at(const Scene *scene, Vec3 origin, Vec3 first, double a, Vec3 second, double b)
{
    return project(&scene->camera, vmadd(vmadd(origin, first, a), second, b));
}

// Seen edge on, a ground is a line with earth below. From any other side it would fill the picture, so a patch of it is
// drawn; but in perspective it runs to the horizon.
void draw_ground(const Scene *scene, UNUSED const Shape *shape, const State *state, const Look *look)
{
    const Camera *camera = &scene->camera;
    Mat3 axes = quat_matrix(state->rot);
    Vec3 offset = vsub(camera->centre, state->pos);
    double facing = vdot(axes.y, toward(camera)), span = (scene->list->width + scene->list->height) / camera->scale;
    if (fabs(facing) < 0.005 && camera->distance == 0) {
        Vec3 near = vadd(state->pos, vreject(offset, axes.y)), along = vunit(vcross(axes.y, toward(camera)));
        double depth = 2 * span + fabs(vdot(offset, axes.y));
        const Point earth[] = {at(scene, near, along, -span, axes.y, 0), at(scene, near, along, span, axes.y, 0),
                               at(scene, near, along, span, axes.y, -depth),
                               at(scene, near, along, -span, axes.y, -depth)};
        list_polygon(scene->list, earth, 4, look->fill);
        list_line(scene->list, earth, 2, false, (Pen){look->line, 1.5, DASH_SOLID});
        return;
    }
    double step = look->grid;
    int long_lines = (int)clamp(ceil(0.5 * span / step), 1, 100),
        deep_lines = (int)clamp(ceil(0.16 * span / step), 1, 100);
    if (camera->distance > 0) deep_lines = long_lines = (int)lesser(2 * long_lines, 100);
    double length = long_lines * step, depth = deep_lines * step;
    State middle = {vmadd(vmadd(state->pos, axes.x, round(vdot(offset, axes.x) / step) * step), axes.z,
                          round(vdot(offset, axes.z) / step) * step),
                    state->rot};
    double x = camera->distance > 0 ? HORIZON * camera->distance : length, z = camera->distance > 0 ? x : depth;
    draw_flat(scene, &middle, (Vec3[]){{-x, 0, -z}, {x, 0, -z}, {x, 0, z}, {-x, 0, z}}, 4, look->fill);
    Pen pen = {color_mix(look->fill, look->line, 0.22), 1, DASH_SOLID};
    for (int i = -long_lines; i <= long_lines; i++)
        draw_wire(scene, &middle, (Vec3[]){{i * step, 0, -depth}, {i * step, 0, depth}}, 2, false, pen);
    for (int i = -deep_lines; i <= deep_lines; i++)
        draw_wire(scene, &middle, (Vec3[]){{-length, 0, i * step}, {length, 0, i * step}}, 2, false, pen);
}

typedef struct Land {
    const Scene *scene;
    const Shape *shape;
    const State *state;
    const Look *look;
} Land;

static bool faces_viewer(const Land *land, Vec3 place, Vec3 normal)
{
    return vdot(normal, toward_own(&land->scene->camera, land->state, place)) > 1e-9;
}

static void draw_top(const Land *land, Vec3 a, Vec3 b, Vec3 c)
{
    Vec3 normal = vunit(vcross(vsub(b, a), vsub(c, a)));
    if (!faces_viewer(land, a, normal)) return;
    Color fill = color_mix(land->look->fill, land->look->line, clamp(0.16 + 0.55 * normal.x - 0.25 * normal.z, 0, 0.8));
    draw_flat(land->scene, land->state, (Vec3[]){a, b, c}, 3, fill);
}

/// The wall under one stretch of the terrain's edge.
static void draw_skirt(const Land *land, Vec3 a, Vec3 b, Vec3 outward)
{
    if (!faces_viewer(land, a, outward)) return;
    double bottom = land->shape->bounds.low.y;
    const Vec3 wall[] = {a, b, {b.x, bottom, b.z}, {a.x, bottom, a.z}};
    draw_flat(land->scene, land->state, wall, 4, land->look->fill);
    draw_wire(land->scene, land->state, wall, 2, false, (Pen){land->look->line, 1.5, DASH_SOLID});
}

/// The `turn`-th of `count` cells along an axis, from both ends inward to the one that is `share` of the way along.
static int far_to_near(int turn, int count, double share)
{
    int nearest = (int)clamp(floor(share * count), 0, count - 1);
    return turn < nearest ? turn : count - 1 - (turn - nearest);
}

// Cell by cell, from the far corners to the viewer.
void draw_terrain(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    Land land = {scene, shape, state, look};
    const Camera *camera = &scene->camera;
    Vec3 eye = unrotate(state->rot, camera->distance > 0
                                        ? vsub(vmadd(camera->centre, toward(camera), camera->distance), state->pos)
                                        : vscale(toward(camera), 1e30));
    int last_column = shape->mesh->terrain.columns - 1, last_row = shape->mesh->terrain.rows - 1;
    double share = lesser(1, sqrt((double)MOST_CELLS / last_column / last_row));
    int columns = (int)ceil(last_column * share), rows = (int)ceil(last_row * share);
    for (int cell = 0; cell < rows * columns; cell++) {
        int i = far_to_near(cell % columns, columns, 0.5 + eye.x / shape->size.x),
            k = far_to_near(cell / columns, rows, 0.5 + eye.z / shape->size.z);
        Vec3 corners[4];
        for (int c = 0; c < 4; c++)
            corners[c] = terrain_point(shape, (i + c % 2) * last_column / columns, (k + c / 2) * last_row / rows);
        draw_top(&land, corners[0], corners[2], corners[3]);
        draw_top(&land, corners[0], corners[3], corners[1]);
        if (k == rows - 1) draw_skirt(&land, corners[2], corners[3], vec(0, 0, 1));
        if (k == 0) draw_skirt(&land, corners[0], corners[1], vec(0, 0, -1));
        if (i == columns - 1) draw_skirt(&land, corners[1], corners[3], vec(1, 0, 0));
        if (i == 0) draw_skirt(&land, corners[0], corners[2], vec(-1, 0, 0));
    }
}
