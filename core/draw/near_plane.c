// Polygons and lines in space, cut off where they pass behind a perspective camera's eye.
#include "draw/scene.h"

#define MOST_CORNERS 510

static Vec3 place_of(const State *state, Vec3 own)
{
    return vadd(state->pos, rotate(state->rot, own));
}

static bool is_before(const Camera *camera, Vec3 place)
{
    return depth_of(camera, place) >= NEAREST;
}

static Point crossing(const Camera *camera, Vec3 from, Vec3 to)
{
    double first = depth_of(camera, from);
    return project(camera, vlerp(from, to, (first - NEAREST) / (first - depth_of(camera, to))));
}

void draw_flat(const Scene *scene, const State *state, const Vec3 *corners, int count, Color color)
{
    const Camera *camera = &scene->camera;
    Point points[MOST_CORNERS + 2];
    int kept = 0;
    Vec3 last = count > 0 ? place_of(state, corners[count - 1]) : VEC_ZERO;
    for (int i = 0; i < count && kept < MOST_CORNERS; i++) {
        Vec3 here = place_of(state, corners[i]);
        if (is_before(camera, here) != is_before(camera, last)) points[kept++] = crossing(camera, last, here);
        if (is_before(camera, here)) points[kept++] = project(camera, here);
        last = here;
    }
    list_polygon(scene->list, points, kept, color);
}

void draw_wire(const Scene *scene, const State *state, const Vec3 *points, int count, bool closed, Pen pen)
{
    const Camera *camera = &scene->camera;
    Vec3 last = VEC_ZERO;
    for (int i = 0; count > 1 && i < count + closed; i++) {
        Vec3 here = place_of(state, points[i % count]);
        bool shows = is_before(camera, here), showed = i > 0 && is_before(camera, last);
        if (shows && !showed) list_move_to(scene->list, i > 0 ? crossing(camera, last, here) : project(camera, here));
        if (i > 0 && (shows || showed))
            list_line_to(scene->list, shows ? project(camera, here) : crossing(camera, last, here), pen);
        last = here;
    }
}
