// Draws what is in a world, through an orthographic camera.
#pragma once

#include "draw/list.h"
#include "draw/occlusion.h"
#include "world/query.h"

typedef struct Camera {
    Vec3 centre;    ///< The place that appears at `origin`.
    Vec3 right, up; ///< Unit vectors along the screen.
    double scale;   ///< Points in a metre.
    Point origin;
} Camera;

typedef struct Scene {
    DrawList *list;
    Camera camera;
} Scene;

typedef struct Look {
    Color fill, line;
    Image *image; ///< May be NULL.
    double grid;  ///< m between the lines on a ground that is seen from above
    bool still;   ///< It has no spin to show.
} Look;

static inline Point project(const Camera *camera, Vec3 place)
{
    Vec3 offset = vsub(place, camera->centre);
    return (Point){camera->origin.x + vdot(offset, camera->right) * camera->scale,
                   camera->origin.y - vdot(offset, camera->up) * camera->scale};
}

/// The direction from the scene to the viewer.
static inline Vec3 toward(const Camera *camera)
{
    return vcross(camera->right, camera->up);
}

#define OUTLINE 1.25 // points

/// Where a place in a body's axes appears.
static inline Point project_own(const Camera *camera, const State *state, Vec3 own)
{
    return project(camera, vadd(state->pos, rotate(state->rot, own)));
}

/// The fill of a surface with this normal: lighter facing up, darker facing down and aside.
Color shaded(const Camera *camera, Color fill, Vec3 normal);

/// The body's state at `time`, from its trail if that is in the past. False if it was not there then.
bool state_at(const World *world, int body, double time, State *state);

void draw_body(const Scene *scene, const Shape *shape, const State *state, const Look *look);

/// Lights the faces of a box or hull that have this code. Returns false for other shapes.
bool draw_face(const Scene *scene, const Shape *shape, const State *state, int code, Color color);

void draw_ground(const Scene *scene, const Shape *shape, const State *state, const Look *look);
void draw_terrain(const Scene *scene, const Shape *shape, const State *state, const Look *look);

void draw_polygon(const Scene *scene, const Shape *shape, const State *state, const Look *look);
void draw_chain(const Scene *scene, const Shape *shape, const State *state, const Look *look);
void draw_mesh(const Scene *scene, const Shape *shape, const State *state, const Look *look);

/// What can hide an arc: the bodies of a world that are not ignored.
typedef struct Cover {
    const World *world;
    Ignored ignored;
} Cover;

/// The path from `from` to `to`, true to a fifth of a point. Of more than `detail` pieces, only some are visited.
/// It is faint where `cover` hides it, unless that is NULL.
void draw_path(const Scene *scene, const Path *path, double from, double to, int detail, Pen pen, const Cover *cover);

/// Also the attractors.
void draw_joints(const Scene *scene, const World *world, double time, Color color);

/// A dot where a moving body is pressing on another, unless that is hidden, or is in a heap of bodies that look small.
void draw_contacts(const Scene *scene, const World *world, Color color);
