// The order in which to paint bodies that are seen from an angle.
#pragma once

#include "draw/scene.h"

/// The box round a body, in its own axes.
typedef struct SeenBody {
    Vec3 centre;
    Vec3 axes[3];
    Vec3 half;
    bool is_ball;
} SeenBody;

SeenBody seen_body(const Shape *shape, const State *state);

/// Mends `order`, which goes roughly from far to near. Bodies whose boxes reach well into each other keep their order.
void order_bodies(const Camera *camera, const SeenBody *bodies, Depth *order, int count);
