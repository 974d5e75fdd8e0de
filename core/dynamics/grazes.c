#include "dynamics/grazes.h"

#include "collide/cylinder.h"
#include "dynamics/budget.h"

#define HAIR 0.5 // slops

static bool is_tether(const Model *model, const Link *link, int body)
{
    int other = link_other(link, body);
    return link->kind == LINK_JOINT && joint_types[link->joint.kind]->swings && link->joint.traits.reel == 0 &&
           (other == NONE || model_body(model, other)->traits.kind == KIND_STATIC);
}

/// In metres: how much farther along `way` a tether lets its body's material at `place` go.
static double travel_left(const Model *model, const Link *link, int body, const Solid *solid, Vec3 place, Vec3 way)
{
    const Joint *joint = &link->joint;
    int own = link->bodies[1] == body;
    Side sides[2];
    joint_sides(model, link, sides);
    Vec3 anchor = solid_to_world(solid, joint->anchors[own]), arm = vsub(place, anchor);
    Vec3 line = vsub(anchor, joint_anchor(joint, sides, !own));
    Vec3 axis = model->settings.planar       ? vec(0, 0, 1)
                : joint->kind == JOINT_HINGE ? rotate(sides[!own].state.rot, joint->axes[!own])
                                             : VEC_ZERO;
    way = vreject(way, axis);
    return (joint->traits.length + vlength(vreject(arm, axis))) * vlength(way) - vdot(vadd(line, arm), way);
}

bool only_grazes(const Model *model, const int bodies[2], const Solid solids[2], const Manifold *manifold)
{
    int own = is_dynamic(model, bodies[1]);
    const Body *body = model_body(model, bodies[own]), *wall = model_body(model, bodies[!own]);
    if (!may_graze(body, wall) || vlength(solids[own].vel) <= STANDING) return false;
    double hair = HAIR * pair_slop(body, wall), gap = manifold->distance;
    Vec3 way = vscale(manifold->points[0].normal, own ? -1 : 1);
    Vec3 core = vmadd(manifold_middle(manifold, hair), way, -rolling_radius(&solids[own], way) - gap / 2);
    FOR_EACH_LINK (link, model, bodies[own])
        if (is_tether(model, link, bodies[own]) &&
            travel_left(model, link, bodies[own], &solids[own], core, way) - gap <= hair)
            return true;
    return false;
}
