#include "draw/scene.h"

#define SMALLEST_BALL 3.5 // points: a bullet in a wide view must still show
#define OUTLINE 1.25

Color shaded(const Camera *camera, Color fill, Vec3 normal)
{
    double light = 0.3 * vdot(normal, camera->up) - 0.14 * fabs(vdot(normal, camera->right));
    return color_mix(fill, light > 0 ? 0xFFFFFFFF : 0x000000FF, fabs(light));
}

bool state_at(const World *world, int body, double time, State *state)
{
    *state = body_state(&world->model, body);
    const Trail *trail = &world_body(world, body)->trail;
    return time >= world->model.clock.time || trail->poses.count == 0 || trail_state(trail, time, state);
}

static Vec3 placed(const State *state, Vec3 own)
{
    return vadd(state->pos, rotate(state->rot, own));
}

static void draw_ball(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    Point centre = project(&scene->camera, state->pos);
    double radius = greater(shape->radius * scene->camera.scale, SMALLEST_BALL);
    bool clear = (look->fill & 0xFF) < 0xFF;
    if (!clear) list_disc(scene->list, centre, radius, look->line);
    list_disc(scene->list, centre, clear ? radius : radius - OUTLINE, look->fill);
    if (clear) list_circle(scene->list, centre, radius, (Pen){look->line, OUTLINE, DASH_SOLID});
    for (int i = 0; i < 2 && radius > 7 && !clear; i++) { // a spot shows the spin
        Vec3 way = rotate(state->rot, vec(0.62, 0, i ? -0.785 : 0.785));
        if (vdot(way, toward(&scene->camera)) > 0.35)
            list_disc(scene->list, project(&scene->camera, vmadd(state->pos, way, shape->radius)),
                      lesser(0.13 * radius, 5), look->line);
    }
}

static void draw_capsule(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    enum { ARC = 24 };
    Point ends[2], outline[2 * (ARC + 1)];
    for (int end = 0; end < 2; end++)
        ends[end] = project(&scene->camera, placed(state, vec((end - 0.5) * shape->length, 0, 0)));
    double radius = greater(shape->radius * scene->camera.scale, 1.5),
           heading = atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x);
    for (int i = 0; i < COUNT_OF(outline); i++) {
        int end = i / (ARC + 1);
        double angle = heading + PI / 2 + PI * (i - end) / ARC;
        outline[i] = (Point){ends[end].x + radius * cos(angle), ends[end].y + radius * sin(angle)};
    }
    list_polygon(scene->list, outline, COUNT_OF(outline), look->fill);
    list_line(scene->list, outline, COUNT_OF(outline), true, (Pen){look->line, OUTLINE, DASH_SOLID});
}

static void draw_ring(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    Point points[64];
    for (int i = 0; i < COUNT_OF(points); i++)
        points[i] =
            project(&scene->camera, placed(state, vscale(direction(0, 360.0 * i / COUNT_OF(points)), shape->radius)));
    list_line(scene->list, points, COUNT_OF(points), true,
              (Pen){look->fill, clamp(2 * shape->tube * scene->camera.scale, 2.5, 100), DASH_SOLID});
}

static int project_face(const Scene *scene, const Hull *hull, const Face *face, const State *state, Point *points)
{
    for (int k = 0; k < face->count; k++)
        points[k] = project(&scene->camera, placed(state, hull_corner(hull, face, k)));
    return face->count;
}

static void draw_hull(const Scene *scene, const Hull *hull, const State *state, const Look *look)
{
    Vec3 view = unrotate(state->rot, toward(&scene->camera));
    for (int pass = 0; pass < 2; pass++) { // the fills, then the edges over them
        for (const Face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
            if (vdot(face->normal, view) <= 1e-6) continue;
            Point points[HULL_MAX_POINTS];
            int count = project_face(scene, hull, face, state, points);
            if (pass == 0)
                list_polygon(scene->list, points, count,
                             shaded(&scene->camera, look->fill, rotate(state->rot, face->normal)));
            else
                list_line(scene->list, points, count, true, (Pen){look->line, OUTLINE, DASH_SOLID});
        }
    }
}

/// A picture covers the body's own x-y extent. On a ball it faces the viewer, and turns as the ball does.
static void draw_picture(const Scene *scene, const Shape *shape, const State *state, Image *image)
{
    const Camera *camera = &scene->camera;
    Vec3 across = rotate(state->rot, vec(1, 0, 0)), up = rotate(state->rot, VEC_UP), low = shape->bounds.low,
         high = shape->bounds.high;
    if (shape->kind == SHAPE_SPHERE) {
        across = vunit_or(vreject(across, toward(camera)), camera->right);
        up = vcross(toward(camera), across);
    }
    const Point corners[] = {project(camera, vmadd(vmadd(state->pos, across, low.x), up, high.y)),
                             project(camera, vmadd(vmadd(state->pos, across, high.x), up, high.y)),
                             project(camera, vmadd(vmadd(state->pos, across, low.x), up, low.y))};
    list_image(scene->list, image, corners, 0xFFFFFFFF);
}

void draw_body(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    if (shape->kind == SHAPE_GROUND)
        draw_ground(scene, state, look);
    else if (shape->kind == SHAPE_TERRAIN)
        draw_terrain(scene, shape, state, look);
    else if (look->image)
        draw_picture(scene, shape, state, look->image);
    else if (shape->kind == SHAPE_SPHERE)
        draw_ball(scene, shape, state, look);
    else if (shape->kind == SHAPE_CAPSULE)
        draw_capsule(scene, shape, state, look);
    else if (shape->kind == SHAPE_RING)
        draw_ring(scene, shape, state, look);
    else
        draw_hull(scene, &shape->mesh->hull, state, look);
}

bool draw_face(const Scene *scene, const Shape *shape, const State *state, int code, Color color)
{
    if (shape->kind != SHAPE_BOX && shape->kind != SHAPE_HULL) return false;
    const Hull *hull = &shape->mesh->hull;
    for (const Face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        if (face_code(QUAT_IDENTITY, face->normal) != code) continue;
        Point points[HULL_MAX_POINTS];
        int count = project_face(scene, hull, face, state, points);
        bool hidden = vdot(rotate(state->rot, face->normal), toward(&scene->camera)) < -0.02;
        if (!hidden) list_polygon(scene->list, points, count, (color & ~0xFFU) | (color & 0xFF) / 2);
        for (int k = 0; k < count; k++) // side by side, since a face seen edge on folds back on itself
            list_line(scene->list, (Point[]){points[k], points[(k + 1) % count]}, 2, false,
                      (Pen){color, hidden ? 1.5 : 3.5, hidden ? DASH_DASHED : DASH_SOLID});
    }
    return true;
}
