// Of two bodies with a plane between them, only the one on the viewer's side can hide the other.
#include "draw/body_order.h"

#include <stdlib.h>

#define GIVE 0.25 // of the thinner body's half width: so much overlap is still a touch

typedef struct Crowd {
    const Camera *camera;
    const SeenBody *bodies;
} Crowd;

SeenBody seen_body(const Shape *shape, const State *state)
{
    Mat3 axes = quat_matrix(state->rot);
    Vec3 low = shape->bounds.low, high = shape->bounds.high;
    return (SeenBody){vadd(state->pos, mat_apply(&axes, vlerp(low, high, 0.5))),
                      {axes.x, axes.y, axes.z},
                      vscale(vsub(high, low), 0.5),
                      shape->kind == SHAPE_SPHERE};
}

static double reach(const SeenBody *body, Vec3 way)
{
    if (body->is_ball) return body->half.x;
    return body->half.x * fabs(vdot(body->axes[0], way)) + body->half.y * fabs(vdot(body->axes[1], way)) +
           body->half.z * fabs(vdot(body->axes[2], way));
}

/// If two such planes disagree, neither body hides the other.
static int side_of(const void *things, int first, int second)
{
    const Crowd *crowd = things;
    const SeenBody *a = &crowd->bodies[first], *b = &crowd->bodies[second];
    Vec3 apart = vsub(b->centre, a->centre);
    const Vec3 ways[] = {
        a->axes[0], a->axes[1], a->axes[2], b->axes[0], b->axes[1], b->axes[2], vunit_or(apart, VEC_UP)};
    bool before = false, behind = false;
    for (int i = 0; i < COUNT_OF(ways); i++) {
        Vec3 way = vscale(ways[i], copysign(1, vdot(ways[i], apart)));
        double own = reach(a, way), other = reach(b, way), gap = vdot(way, apart) - own - other;
        if (gap < -GIVE * lesser(own, other)) continue;
        double facing = vdot(way, toward_from(crowd->camera, vmadd(a->centre, way, own + gap / 2)));
        before |= facing > -1e-9;
        behind |= facing < 1e-9;
    }
    return before - behind;
}

/// In the picture. One that reaches behind the eye may be anywhere.
static Bounds bounds_of(const Camera *camera, const SeenBody *body)
{
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < 8; i++) {
        Vec3 corner = vmadd(body->centre, body->axes[0], i & 1 ? body->half.x : -body->half.x);
        corner = vmadd(corner, body->axes[1], i & 2 ? body->half.y : -body->half.y);
        corner = vmadd(corner, body->axes[2], i & 4 ? body->half.z : -body->half.z);
        if (depth_of(camera, corner) < NEAREST) return (Bounds){{BEHIND, BEHIND}, {-BEHIND, -BEHIND}};
        Point seen = project(camera, corner);
        bounds = bounds_include(bounds, vec(seen.x, seen.y, 0));
    }
    return bounds;
}

void order_bodies(const Camera *camera, const SeenBody *bodies, Depth *order, int count)
{
    Bounds *bounds = calloc((size_t)count, sizeof *bounds);
    if (!bounds) return;
    for (int i = 0; i < count; i++) bounds[i] = bounds_of(camera, &bodies[i]);
    order_things(&(Things){&(Crowd){camera, bodies}, bounds, side_of, count}, order);
    free(bounds);
}
