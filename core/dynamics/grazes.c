#include "dynamics/grazes.h"

#include "collide/cylinder.h"
#include "dynamics/budget.h"

#define HAIR 0.5         // slops
#define LEAST_PULL 1e-12 // N

static bool is_tether(const Model *model, const Link *link, int body)
{
    int other = link_other(link, body);
    return link->kind == LINK_JOINT && joint_types[link->joint.kind]->swings && link->joint.traits.reel == 0 &&
           (other == NONE || model_body(model, other)->traits.kind == KIND_STATIC);
}

/// In metres: how much farther along `way` the end of `arm` can swing. `axis` is all that it turns about, or zero.
static double swing_left(Vec3 arm, Vec3 axis, Vec3 way)
{
    way = vreject(way, axis);
    return vlength(vreject(arm, axis)) * vlength(way) - vdot(arm, way);
}

/// A body's rods and ropes, each weighted by its pull. Together they hold it back at least as one line would.
typedef struct Lines {
    double pull;  ///< N
    Vec3 way;     ///< From their fixed ends.
    Vec3 anchor;  ///< m
    double bend;  ///< 1/m: the inverse of their lengths
    double slack; ///< m
} Lines;

static void add_line(Lines *lines, const Joint *joint, Vec3 fixed, Vec3 anchor)
{
    double pull = greater(joint->loads[0], LEAST_PULL);
    Vec3 line = vsub(anchor, fixed);
    lines->pull += pull;
    lines->way = vmadd(lines->way, vunit(line), pull);
    lines->anchor = vmadd(lines->anchor, anchor, pull);
    lines->bend += pull / joint->traits.length;
    lines->slack += pull * (joint->traits.length - vlength(line));
}

/// In metres: how much farther along `way` its tethers let the body's material at `place` go.
static double travel_left(const Model *model, int body, const Solid *solid, Vec3 place, Vec3 way)
{
    Vec3 axis = vec(0, 0, model->settings.planar);
    Lines lines = {0};
    double least = INFINITY;
    FOR_EACH_LINK (link, model, body) {
        if (!is_tether(model, link, body)) continue;
        const Joint *joint = &link->joint;
        int own = link->bodies[1] == body;
        Side sides[2];
        joint_sides(model, link, sides);
        Vec3 anchor = solid_to_world(solid, joint->anchors[own]);
        Vec3 axle = joint->kind == JOINT_HINGE ? rotate(sides[!own].state.rot, joint->axes[!own]) : axis;
        if (joint->traits.length > 0)
            add_line(&lines, joint, joint_anchor(joint, sides, !own), anchor);
        else
            least = lesser(swing_left(vsub(place, anchor), axle, way), least);
    }
    if (vzero(lines.way)) return least;
    return lesser(lines.slack / vlength(lines.way) + swing_left(vdiv(lines.way, lines.bend), axis, way) +
                      swing_left(vsub(place, vdiv(lines.anchor, lines.pull)), axis, way),
                  least);
}

bool only_grazes(const Model *model, const int bodies[2], const Solid solids[2], const Manifold *manifold)
{
    int own = is_dynamic(model, bodies[1]);
    const Body *body = model_body(model, bodies[own]), *wall = model_body(model, bodies[!own]);
    if (!may_graze(body, wall) || vlength(solids[own].vel) <= STANDING) return false;
    double hair = HAIR * pair_slop(body, wall), gap = manifold->distance;
    Vec3 way = vscale(manifold->points[0].normal, own ? -1 : 1);
    Vec3 core = vmadd(manifold_middle(manifold, hair), way, -rolling_radius(&solids[own], way) - gap / 2);
    return travel_left(model, bodies[own], &solids[own], core, way) - gap <= hair;
}
