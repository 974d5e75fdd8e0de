// The endless plane.
#include "collide/shape_types.h"

static bool finish_ground(Shape *shape)
{
    finish_fixed(shape, bounds_grow((Bounds){0}, PLANE_SIZE), PLANE_SIZE);
    return true;
}

static void ground_part(UNUSED const Shape *shape, UNUSED const Shape *other, UNUSED int index, Part *part)
{
    part->form = FORM_PLANE;
}

const ShapeType ground_type = {.always_static = true, .finish = finish_ground, .part = ground_part};
