#include "model/body.h"

#include <string.h>

bool body_keep_trail(Body *body)
{
    if (!body->trail) body->trail = calloc(1, sizeof(Trail));
    return body->trail;
}

void body_drop_trail(Body *body)
{
    if (body->trail) trail_free(body->trail);
    free(body->trail);
    body->trail = NULL;
}

void body_free(Body *body)
{
    shape_release(&body->collider.shape);
    body_drop_trail(body);
    free(body->tumble);
    free(body->surface);
    free(body->applied);
    body->tumble = NULL;
    body->surface = NULL;
    body->applied = NULL;
}

/// NULL for NULL, or if memory runs out.
static void *duplicate(const void *bytes, size_t size)
{
    void *copy = bytes ? malloc(size) : NULL;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

bool body_own(Body *copy)
{
    bool had_surface = copy->surface, had_applied = copy->applied, had_series = turn_is_series(&copy->motion.turn);
    shape_retain(&copy->collider.shape);
    copy->trail = NULL;
    copy->surface = duplicate(copy->surface, sizeof(Surface));
    copy->applied = duplicate(copy->applied, sizeof(AppliedForce));
    copy->motion.turn.tumble = copy->tumble = duplicate(had_series ? copy->motion.turn.tumble : NULL, sizeof(Tumble));
    return (!had_surface || copy->surface) && (!had_applied || copy->applied) && (!had_series || copy->tumble);
}

int face_code(Quat rot, Vec3 normal)
{
    Vec3 own = unrotate(rot, normal);
    int best = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabs(vaxis(own, axis)) > fabs(vaxis(own, best)) + 1e-12) best = axis;
    return vaxis(own, best) < 0 ? -(best + 1) : best + 1;
}
