#include "dynamics/rim.h"

#define LOWEST 0.9999 // a cosine

static Vec3 axis_of(const State *cylinder)
{
    return rotate(cylinder->rot, vec(0, 0, 1));
}

bool rim_find(const Island *island, int64_t k, int i, Rim *rim)
{
    const Contact *contact = &island_link(island, k)->contact;
    const ManifoldPoint *gap = &contact->manifold.points[i];
    int rider = gap->nearest == NEAR_FACE_OF_A;
    if (!contact->has_rim || gap->nearest == NEAR_LINES || rider != contact->smaller) return false;
    const StepState *cylinder = island_end(island, k, rider);
    if (model_body(island->model, cylinder->body)->collider.shape.kind != SHAPE_CYLINDER) return false;
    *rim = (Rim){cylinder, island_end(island, k, !rider), rider ? vneg(gap->normal) : gap->normal,
                 vsub(gap->point, cylinder->start.pos)};
    Vec3 axis = axis_of(&cylinder->start), radial = vreject(rim->arm, axis), lowest = vreject(rim->down, axis);
    return vdot(radial, lowest) > LOWEST * vlength(radial) * vlength(lowest);
}

// It turns with the face and with the axis, and runs round the rim as the axis swings aside.
Vec3 rim_arm_rate(const Rim *rim)
{
    Vec3 axis = axis_of(&rim->cylinder->start), lowest = vreject(rim->down, axis), along = vcross(axis, vunit(lowest));
    Vec3 tilting = vcross(vsub(rim->cylinder->start.spin, rim->face->start.spin), axis);
    double running = -vdot(rim->down, axis) * vdot(tilting, along) / vlength(lowest); // rad/s
    return vmadd(vcross(vadd(rim->face->start.spin, vcross(axis, tilting)), rim->arm), along,
                 running * vlength(vreject(rim->arm, axis)));
}

double rim_rise(const Rim *rim)
{
    const StepState *cylinder = rim->cylinder, *face = rim->face;
    Quat turn = quat_mul(face->end.rot, quat_inverse(face->start.rot));
    Vec3 first = axis_of(&cylinder->start), last = axis_of(&cylinder->end), down = rotate(turn, rim->down);
    Vec3 on_face = vadd(face->end.pos, rotate(turn, vsub(vadd(cylinder->start.pos, rim->arm), face->start.pos)));
    return vdot(vsub(on_face, cylinder->end.pos), down) - vdot(rim->arm, first) * vdot(down, last) -
           vlength(vreject(rim->arm, first)) * vlength(vreject(down, last));
}
