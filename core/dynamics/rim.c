#include "dynamics/rim.h"

#include "dynamics/rows.h"

#define LOWEST 0.9999 // a cosine

/// The spoke turns with the face and with the axis, and runs round the rim as the axis swings aside.
static Vec3 spoke_rate(const Rim *rim)
{
    Vec3 face_spin = rim->face->start.spin, tilting = vcross(vsub(rim->wheel->start.spin, face_spin), rim->axis);
    Vec3 lowest = vreject(rim->down, rim->axis), along = vcross(rim->axis, vunit(lowest));
    double running = -vdot(rim->down, rim->axis) * vdot(tilting, along) / vlength(lowest); // rad/s
    return vmadd(vcross(vadd(face_spin, vcross(rim->axis, tilting)), rim->spoke), along, running * vlength(rim->spoke));
}

bool rim_find(const Island *island, int64_t k, int i, Rim *rim)
{
    const Link *link = island_link(island, k);
    const ManifoldPoint *gap = &link->contact.manifold.points[i];
    int rider = gap->nearest == NEAR_FACE_OF_A;
    if (!link->contact.has_rim || gap->nearest == NEAR_LINES || rider != link->contact.smaller) return false;
    Part part;
    shape_part(&model_body(island->model, link->bodies[rider])->collider.shape,
               &model_body(island->model, link->bodies[!rider])->collider.shape, link->part, &part);
    const State *state = &island_end(island, k, rider)->start;
    *rim = (Rim){island_end(island, k, rider), island_end(island, k, !rider), rider ? vneg(gap->normal) : gap->normal,
                 rotate(state->rot, part_axis(&part))};
    Vec3 arm = vsub(gap->point, state->pos), lowest = vreject(rim->down, rim->axis);
    rim->spoke = vreject(vsub(arm, rotate(state->rot, part.ends[0])), rim->axis);
    rim->hub = vsub(arm, rim->spoke);
    if (!(vdot(rim->spoke, lowest) > LOWEST * vlength(rim->spoke) * vlength(lowest))) return false;
    Vec3 running = spoke_rate(rim);
    rim->rate = vadd(vcross(state->spin, rim->hub), running);
    return vlength(running) * island_seconds(island) <= STEADY_TURN * vlength(rim->spoke);
}

static Vec3 turned_with(const StepState *step, Vec3 vector)
{
    return rotate(step->end.rot, unrotate(step->start.rot, vector));
}

double rim_rise(const Rim *rim)
{
    const StepState *wheel = rim->wheel, *face = rim->face;
    Vec3 point = vadd(wheel->start.pos, vadd(rim->hub, rim->spoke)), down = turned_with(face, rim->down);
    Vec3 on_face = vadd(face->end.pos, turned_with(face, vsub(point, face->start.pos)));
    return vdot(vsub(on_face, vadd(wheel->end.pos, turned_with(wheel, rim->hub))), down) -
           vlength(rim->spoke) * vlength(vreject(down, turned_with(wheel, rim->axis)));
}
