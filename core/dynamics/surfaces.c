#include "dynamics/surfaces.h"

#include "collide/clip.h"

#include "collide/mesh.h"

#define LANDING 0.05 // the least cosine between a normal and the side on which a one-way body stops things
#define HALFWAY 0.5  // inner radii: a body that is deeper than this did not land

static Material material_at(const Body *body, const Body *other, PartId part)
{
    const Member *member = shape_member(&body->collider.shape, &other->collider.shape, part);
    Material own = body->collider.material;
    if (!member) return own;
    if (member->material.bounce >= 0) own.bounce = member->material.bounce;
    if (member->material.friction >= 0) own.friction = member->material.friction;
    if (member->material.rolling >= 0) own.rolling = member->material.rolling;
    return own;
}

static double combine(Combine rule, double a, double b, double otherwise)
{
    if (a < 0 || b < 0 || rule == COMBINE_MIN) return smaller_of_those_set(a, b, otherwise);
    return rule == COMBINE_AVERAGE ? (a + b) / 2 : rule == COMBINE_MULTIPLY ? a * b : greater(a, b);
}

Material combine_materials(const Body *a, const Body *b, PartId part)
{
    Material first = material_at(a, b, part), second = material_at(b, a, part);
    Combine own = surface_of(a).combine, its = surface_of(b).combine, rule = own > its ? own : its;
    return (Material){combine(rule, first.bounce, second.bounce, 0),
                      combine(rule, first.friction, second.friction, USUAL_FRICTION),
                      greater(first.rolling, second.rolling)};
}

Vec3 belt_slip(const Body *a, Quat rot_a, const Body *b, Quat rot_b, Vec3 normal)
{
    return vreject(vsub(rotate(rot_b, surface_of(b).vel), rotate(rot_a, surface_of(a).vel)), normal);
}

bool lets_through(const Body *a, const Body *b, const Solid solids[2], Vec3 normal, double depth)
{
    for (int end = 0; end < 2; end++) {
        const Body *body = end ? b : a;
        if (!is_one_way(body)) continue;
        double cosine = vdot(mat_apply(&solids[end].rot, vunit(body->surface->one_way)), normal);
        if ((end ? -cosine : cosine) <= LANDING || depth > HALFWAY) return true;
    }
    return false;
}

bool is_level_with_ledge(const Body *a, const Body *b, const Solid solids[2], double slop)
{
    int end = is_one_way(b);
    const Part *ledge = solids[end].part;
    if (is_one_way(a) == is_one_way(b) || !ledge->hull) return false;
    int face = facing(ledge, (end ? b : a)->surface->one_way);
    return fabs(separation_from_face(&solids[end], face, &solids[!end]).distance) <= slop;
}
