// Grounds and terrains.
#include "collide/mesh.h"
#include "draw/scene.h"

#define MOST_CELLS 6000 // of a terrain; a finer one is drawn coarser

static Point at(const Scene *scene, Vec3 origin, Vec3 first, double a, Vec3 second, double b)
{
    return project(&scene->camera, vmadd(vmadd(origin, first, a), second, b));
}

// Seen edge on, a ground is a line with earth below. From any other side it would fill the picture, so a patch of it is
// drawn.
void draw_ground(const Scene *scene, UNUSED const Shape *shape, const State *state, const Look *look)
{
    const Camera *camera = &scene->camera;
    Mat3 axes = quat_matrix(state->rot);
    Vec3 offset = vsub(camera->centre, state->pos);
    double facing = vdot(axes.y, toward(camera)), span = (scene->list->width + scene->list->height) / camera->scale;
    if (fabs(facing) < 0.005) {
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
    double length = long_lines * step, depth = deep_lines * step;
    Vec3 middle = vmadd(vmadd(state->pos, axes.x, round(vdot(offset, axes.x) / step) * step), axes.z,
                        round(vdot(offset, axes.z) / step) * step);
    const Point patch[] = {
        at(scene, middle, axes.x, -length, axes.z, -depth), at(scene, middle, axes.x, length, axes.z, -depth),
        at(scene, middle, axes.x, length, axes.z, depth), at(scene, middle, axes.x, -length, axes.z, depth)};
    list_polygon(scene->list, patch, 4, look->fill);
    Pen pen = {color_mix(look->fill, look->line, 0.22), 1, DASH_SOLID};
    for (int i = -long_lines; i <= long_lines; i++)
        list_line(scene->list,
                  (Point[]){at(scene, middle, axes.x, i * step, axes.z, -depth),
                            at(scene, middle, axes.x, i * step, axes.z, depth)},
                  2, false, pen);
    for (int i = -deep_lines; i <= deep_lines; i++)
        list_line(scene->list,
                  (Point[]){at(scene, middle, axes.x, -length, axes.z, i * step),
                            at(scene, middle, axes.x, length, axes.z, i * step)},
                  2, false, pen);
}

typedef struct Land {
    const Scene *scene;
    const Shape *shape;
    const State *state;
    const Look *look;
    Vec3 view; ///< Toward the viewer, in the terrain's axes.
} Land;

static Point land_point(const Land *land, Vec3 own)
{
    return project(&land->scene->camera, vadd(land->state->pos, rotate(land->state->rot, own)));
}

static void draw_top(const Land *land, Vec3 a, Vec3 b, Vec3 c)
{
    Vec3 normal = vunit(vcross(vsub(b, a), vsub(c, a)));
    if (vdot(normal, land->view) <= 1e-9) return;
    Color fill = color_mix(land->look->fill, land->look->line, clamp(0.16 + 0.55 * normal.x - 0.25 * normal.z, 0, 0.8));
    list_polygon(land->scene->list, (Point[]){land_point(land, a), land_point(land, b), land_point(land, c)}, 3, fill);
}

/// The wall under one stretch of the terrain's edge.
static void draw_skirt(const Land *land, Vec3 a, Vec3 b, Vec3 outward)
{
    if (vdot(outward, land->view) <= 1e-9) return;
    double bottom = land->shape->bounds.low.y;
    const Point wall[] = {land_point(land, a), land_point(land, b), land_point(land, vec(b.x, bottom, b.z)),
                          land_point(land, vec(a.x, bottom, a.z))};
    list_polygon(land->scene->list, wall, 4, land->look->fill);
    list_line(land->scene->list, wall, 2, false, (Pen){land->look->line, 1.5, DASH_SOLID});
}

// Cell by cell, from the far corner to the near one.
void draw_terrain(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    Land land = {scene, shape, state, look, unrotate(state->rot, toward(&scene->camera))};
    int last_column = shape->mesh->terrain.columns - 1, last_row = shape->mesh->terrain.rows - 1;
    double share = lesser(1, sqrt((double)MOST_CELLS / last_column / last_row));
    int columns = (int)ceil(last_column * share), rows = (int)ceil(last_row * share);
    for (int cell = 0; cell < rows * columns; cell++) {
        int i = land.view.x >= 0 ? cell % columns : columns - 1 - cell % columns,
            k = land.view.z >= 0 ? cell / columns : rows - 1 - cell / columns;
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
