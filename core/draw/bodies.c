#include "collide/mesh.h"
#include "draw/scene.h"

#define SMALLEST_BALL 3.5 // points: a bullet in a wide view must still show

Color shaded(const Camera *camera, Color fill, Vec3 normal)
{
    double light = 0.3 * vdot(normal, camera->up) - 0.14 * fabs(vdot(normal, camera->right));
    return color_mix(fill, light > 0 ? 0xFFFFFFFF : 0x000000FF, fabs(light));
}

bool state_at(const World *world, int body, double time, State *state)
{
    *state = body_state(&world->model, body);
    int root = body;
    while (world_body(world, root)->parent != NONE) root = world_body(world, root)->parent;
    const Trail *trail = trail_of(world_body(world, root));
    if (time >= world->model.clock.time || trail->poses.count == 0) return true;
    if (root == body) return trail_state(trail, time, state);
    State now = body_state(&world->model, root), then;
    if (!trail_state(trail, time, &then)) return false;
    *state =
        compose_state(&then, unrotate(now.rot, vsub(state->pos, now.pos)), quat_mul(quat_inverse(now.rot), state->rot));
    return true;
}

static void draw_ball(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    Point centre = project(&scene->camera, state->pos);
    double radius = greater(shape->radius * scale_at(&scene->camera, state->pos), SMALLEST_BALL);
    bool clear = (look->fill & 0xFF) < 0xFF;
    if (!clear) list_disc(scene->list, centre, radius, look->line);
    list_disc(scene->list, centre, clear ? radius : radius - OUTLINE, look->fill);
    if (clear) list_circle(scene->list, centre, radius, (Pen){look->line, OUTLINE, DASH_SOLID});
    for (int i = 0; i < 2 && radius > 7 && !clear && !look->still; i++) { // a spot shows the spin
        Vec3 way = rotate(state->rot, vec(0.62, 0, i ? -0.785 : 0.785));
        if (vdot(way, toward_from(&scene->camera, state->pos)) > 0.35)
            list_disc(scene->list, project(&scene->camera, vmadd(state->pos, way, shape->radius)),
                      lesser(0.13 * radius, 5), look->line);
    }
}

static void draw_capsule(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    enum { ARC = 24 };
    Point ends[2], outline[2 * (ARC + 1)];
    double radii[2];
    for (int end = 0; end < 2; end++) {
        Vec3 place = vadd(state->pos, rotate(state->rot, vec((end - 0.5) * shape->length, 0, 0)));
        ends[end] = project(&scene->camera, place);
        radii[end] = greater(shape->radius * scale_at(&scene->camera, place), 1.5);
    }
    double heading = atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x);
    for (int i = 0; i < COUNT_OF(outline); i++) {
        int end = i / (ARC + 1);
        double angle = heading + PI / 2 + PI * (i - end) / ARC;
        outline[i] = (Point){ends[end].x + radii[end] * cos(angle), ends[end].y + radii[end] * sin(angle)};
    }
    list_polygon(scene->list, outline, COUNT_OF(outline), look->fill);
    list_line(scene->list, outline, COUNT_OF(outline), true, (Pen){look->line, OUTLINE, DASH_SOLID});
}

/// The end that faces the viewer. A spoke shows the spin, or a spot does on a hollow one.
static void draw_cylinder_end(const Scene *scene, const Shape *shape, const State *state, double z, Point *rim,
                              int sides, const Look *look)
{
    const Camera *camera = &scene->camera;
    Color fill = shaded(camera, look->fill, rotate(state->rot, vec(0, 0, copysign(1, z))));
    Pen pen = {look->line, OUTLINE, DASH_SOLID};
    Point centre = project_own(camera, state, vec(0, 0, z)),
          mark = project_own(camera, state, vec(0.9 * shape->radius, 0, z));
    list_polygon(scene->list, rim, sides, fill);
    list_line(scene->list, rim, sides, true, pen);
    if (!shape->hollow) {
        if (shape->radius * scale_at(camera, state->pos) > 5 && !look->still)
            list_line(scene->list, (Point[]){centre, mark}, 2, false, pen);
        return;
    }
    for (int i = 0; i < sides; i++)
        rim[i] = (Point){centre.x + 0.8 * (rim[i].x - centre.x), centre.y + 0.8 * (rim[i].y - centre.y)};
    list_polygon(scene->list, rim, sides, color_mix(fill, scene->list->background, 0.75));
    list_line(scene->list, rim, sides, true, pen);
    list_disc(scene->list, mark, lesser(0.07 * shape->radius * scale_at(camera, state->pos), 4), look->line);
}

static void draw_cylinder(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    enum { MOST_SIDES = 96 };
    const Camera *camera = &scene->camera;
    Vec3 view = toward_own(camera, state, VEC_ZERO), ahead = vunit_or(vec(view.x, view.y, 0), vec(1, 0, 0)),
         aside = {-ahead.y, ahead.x, 0};
    int half = (int)clamp(circle_sides(shape->radius * scale_at(camera, state->pos)), 12, MOST_SIDES) / 2;
    double near = copysign(shape->length / 2, view.z);
    Point rims[2][MOST_SIDES]; // the near one and the far; the side that shows is the first half of each
    Vec3 ways[MOST_SIDES];
    for (int i = 0; i < 2 * half; i++) {
        ways[i] = vmadd(vscale(aside, cos(PI * i / half)), ahead, sin(PI * i / half));
        for (int end = 0; end < 2; end++)
            rims[end][i] = project_own(camera, state, vmadd(vec(0, 0, end ? -near : near), ways[i], shape->radius));
    }
    Pen pen = {look->line, OUTLINE, DASH_SOLID};
    if (fabs(view.z) < 1 - 1e-9) {
        for (int i = 0; i < half; i++)
            list_polygon(scene->list, (Point[]){rims[0][i], rims[0][i + 1], rims[1][i + 1], rims[1][i]}, 4,
                         shaded(camera, look->fill, rotate(state->rot, vunit(vadd(ways[i], ways[i + 1])))));
        list_line(scene->list, rims[1], half + 1, false, pen);
        for (int i = 0; i <= half; i += half) list_line(scene->list, (Point[]){rims[0][i], rims[1][i]}, 2, false, pen);
    }
    if (fabs(view.z) > 1e-6)
        draw_cylinder_end(scene, shape, state, near, rims[0], 2 * half, look);
    else
        list_line(scene->list, (Point[]){rims[0][0], rims[0][half]}, 2, false, pen);
}

static void draw_ring(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    Vec3 points[64];
    for (int i = 0; i < COUNT_OF(points); i++)
        points[i] = vscale(direction(0, 360.0 * i / COUNT_OF(points)), shape->radius);
    draw_wire(scene, state, points, COUNT_OF(points), true,
              (Pen){look->fill, clamp(2 * shape->tube * scale_at(&scene->camera, state->pos), 2.5, 100), DASH_SOLID});
}

static int corners_of(const Hull *hull, const Face *face, Vec3 *corners)
{
    for (int k = 0; k < face->count; k++) corners[k] = hull_corner(hull, face, k);
    return face->count;
}

static double facing(const Scene *scene, const Hull *hull, const Face *face, const State *state)
{
    return vdot(face->normal, toward_own(&scene->camera, state, hull_corner(hull, face, 0)));
}

static void draw_hull(const Scene *scene, const Hull *hull, const State *state, const Look *look)
{
    Vec3 view = toward_own(&scene->camera, state, VEC_ZERO);
    for (int pass = 0; pass < 2; pass++) { // the fills, then the edges over them
        for (const Face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
            if ((scene->camera.distance > 0 ? facing(scene, hull, face, state) : vdot(face->normal, view)) <= 1e-6)
                continue;
            Vec3 corners[HULL_MAX_POINTS];
            int count = corners_of(hull, face, corners);
            if (pass == 0)
                draw_flat(scene, state, corners, count,
                          shaded(&scene->camera, look->fill, rotate(state->rot, face->normal)));
            else
                draw_wire(scene, state, corners, count, true, (Pen){look->line, OUTLINE, DASH_SOLID});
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

static void draw_compound(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    const Member *members = shape->mesh->members.items;
    int count = shape->mesh->members.count;
    Vec3 view = toward_own(&scene->camera, state, VEC_ZERO);
    Depth *order = malloc((size_t)count * sizeof *order);
    if (!order) return;
    for (int i = 0; i < count; i++)
        order[i] = (Depth){round(vdot(members[i].pos, view) / (1e-3 * shape->bounding_radius)), i};
    sort_by_depth(order, count);
    for (int i = 0; i < count; i++) {
        const Member *member = &members[order[i].index];
        Look own = member->color
                       ? (Look){member->color, color_mix(member->color, 0x000000FF, 0.35), .still = look->still}
                       : *look;
        draw_body(scene, &member->shape,
                  &(State){vadd(state->pos, rotate(state->rot, member->pos)), quat_mul(state->rot, member->rot)}, &own);
    }
    free(order);
}

static void draw_polyhedron(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    draw_hull(scene, &shape->mesh->hull, state, look);
}

void draw_body(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    static void (*const painters[SHAPE_KINDS])(const Scene *, const Shape *, const State *, const Look *) = {
        [SHAPE_GROUND] = draw_ground,   [SHAPE_SPHERE] = draw_ball,       [SHAPE_BOX] = draw_polyhedron,
        [SHAPE_CAPSULE] = draw_capsule, [SHAPE_HULL] = draw_polyhedron,   [SHAPE_RING] = draw_ring,
        [SHAPE_TERRAIN] = draw_terrain, [SHAPE_CYLINDER] = draw_cylinder, [SHAPE_POLYGON] = draw_polygon,
        [SHAPE_CHAIN] = draw_chain,     [SHAPE_MESH] = draw_mesh,         [SHAPE_COMPOUND] = draw_compound};
    bool is_round = shape->kind == SHAPE_SPHERE || shape->kind == SHAPE_CAPSULE || shape->kind == SHAPE_CYLINDER;
    if (is_round && scene->camera.distance > 0 &&
        (depth_of(&scene->camera, state->pos) - NEAREST) * scene->camera.distance < shape->bounding_radius)
        return; // it reaches behind the eye
    if (look->image && shape->kind != SHAPE_GROUND && shape->kind != SHAPE_TERRAIN)
        draw_picture(scene, shape, state, look->image);
    else
        painters[shape->kind](scene, shape, state, look);
}

bool draw_face(const Scene *scene, const Shape *shape, const State *state, int code, Color color)
{
    if (shape->kind != SHAPE_BOX && shape->kind != SHAPE_HULL) return false;
    const Hull *hull = &shape->mesh->hull;
    for (const Face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        if (face_code(QUAT_IDENTITY, face->normal) != code) continue;
        Vec3 corners[HULL_MAX_POINTS];
        int count = corners_of(hull, face, corners);
        bool hidden = facing(scene, hull, face, state) < -0.02;
        if (!hidden) draw_flat(scene, state, corners, count, (color & ~0xFFU) | (color & 0xFF) / 2);
        for (int k = 0; k < count; k++) // side by side, since a face seen edge on folds back on itself
            draw_wire(scene, state, (Vec3[]){corners[k], corners[(k + 1) % count]}, 2, false,
                      (Pen){color, hidden ? 1.5 : 3.5, hidden ? DASH_DASHED : DASH_SOLID});
    }
    return true;
}
