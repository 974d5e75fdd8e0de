#include "model/body.h"

void body_free(Body *body)
{
    shape_release(&body->collider.shape);
    trail_free(&body->trail);
    free(body->tumble);
    body->tumble = NULL;
}

bool body_own(Body *copy)
{
    shape_retain(&copy->collider.shape);
    copy->trail = (Trail){0};
    copy->tumble = NULL;
    if (copy->motion.turn.kind != TURN_TUMBLE) return true;
    copy->tumble = malloc(sizeof(Tumble));
    if (copy->tumble) *copy->tumble = *copy->motion.turn.tumble;
    copy->motion.turn.tumble = copy->tumble;
    return copy->tumble;
}

int face_code(Quat rot, Vec3 normal)
{
    Vec3 own = unrotate(rot, normal);
    int best = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabs(vaxis(own, axis)) > fabs(vaxis(own, best)) + 1e-12) best = axis;
    return vaxis(own, best) < 0 ? -(best + 1) : best + 1;
}
