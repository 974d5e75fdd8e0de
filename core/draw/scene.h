// Draws what is in a world, through an orthographic or a perspective camera.
#pragma once

#include "draw/list.h"
#include "draw/occlusion.h"
#include "world/query.h"

typedef struct Camera {
    Vec3 centre;    ///< The place that appears at `origin`.
    Vec3 right, up; ///< Unit vectors along the screen.
    double scale;   ///< Points in a metre.
    Point origin;
    double distance; ///< m from the eye to `centre`, where `scale` holds; 0 with no perspective
    bool flattens;   ///< Everything is drawn at the height `floor`, as a shadow is.
    double floor;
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

#define NEAREST 0.01  // of the camera's distance: nothing nearer to the eye is drawn
#define BEHIND (-1e6) // points

/// The direction from the middle of the scene to the viewer.
static inline Vec3 toward(const Camera *camera)
{
    return vcross(camera->right, camera->up);
}

/// The same from any place.
static inline Vec3 toward_from(const Camera *camera, Vec3 place)
{
    if (camera->distance == 0) return toward(camera);
    return vunit_or(vsub(vmadd(camera->centre, toward(camera), camera->distance), place), toward(camera));
}

static inline Vec3 offset_of(const Camera *camera, Vec3 place)
{
    if (camera->flattens) place.y = camera->floor;
    return vsub(place, camera->centre);
}

/// How far before the eye a place is, as a share of the camera's distance; 1 with no perspective.
static inline double depth_of(const Camera *camera, Vec3 place)
{
    return camera->distance == 0 ? 1 : 1 - vdot(offset_of(camera, place), toward(camera)) / camera->distance;
}

/// Points in a metre there.
static inline double scale_at(const Camera *camera, Vec3 place)
{
    return camera->distance == 0 ? camera->scale : camera->scale / greater(depth_of(camera, place), NEAREST);
}

/// A place that is behind the eye comes out far outside the picture.
static inline Point project(const Camera *camera, Vec3 place)
{
    Vec3 offset = offset_of(camera, place);
    double scale = scale_at(camera, place);
    if (depth_of(camera, place) < NEAREST / 2) return (Point){BEHIND, BEHIND};
    return (Point){camera->origin.x + vdot(offset, camera->right) * scale,
                   camera->origin.y - vdot(offset, camera->up) * scale};
}

/// A convex polygon and a line, in a body's axes, less what is behind the eye.
void draw_flat(const Scene *scene, const State *state, const Vec3 *corners, int count, Color color);
void draw_wire(const Scene *scene, const State *state, const Vec3 *points, int count, bool closed, Pen pen);

/// The direction to the viewer from a place in a body's axes, in those axes.
static inline Vec3 toward_own(const Camera *camera, const State *state, Vec3 own)
{
    return unrotate(state->rot, camera->distance == 0 ? toward(camera)
                                                      : toward_from(camera, vadd(state->pos, rotate(state->rot, own))));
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
