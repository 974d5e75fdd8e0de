#include "world/free_body.h"

#include "dynamics/joint_force.h"
#include "model/forces.h"

#define SAME_FACING 0.95 // a cosine
#define NEGLIGIBLE 1e-6  // of the largest force: what a solver leaves of one that is not there

typedef struct Diagram {
    const Model *model, *linked;
    int body;
    NamedForces *forces;
    Status status;
} Diagram;

static void add_force(Diagram *diagram, ForceName name, int other, Vec3 force, Vec3 facing)
{
    if (diagram->model->settings.planar) force.z = 0;
    if (vzero(force)) return;
    for (int i = 0; i < diagram->forces->count; i++) {
        NamedForce *old = &diagram->forces->items[i];
        if (old->name != name || old->other != other || vdot(old->facing, facing) < SAME_FACING) continue;
        old->force = vadd(old->force, force);
        return;
    }
    unsigned generation = other == NONE ? 0 : model_body(diagram->model, other)->generation;
    NamedForce new = {name, other, generation, vadd(force, VEC_ZERO), facing};
    if (!array_push(diagram->forces, new)) diagram->status = STATUS_NO_MEMORY;
}

static void add_own_forces(Diagram *diagram)
{
    const Model *model = diagram->model;
    const Body *body = model_body(model, diagram->body);
    const Hooks *hooks = &model->hooks;
    State state = body_state(model, diagram->body);
    ForceTerms terms;
    Vec3 push = VEC_ZERO, thrust = body->traits.thrust;
    if (!body_force_terms(model, diagram->body, &state, &terms) ||
        (body->traits.force_function &&
         !hooks->force(hooks->context, diagram->body, model->clock.time, state.pos, state.vel, &push)) ||
        (body->traits.thrust_function && !hooks->thrust(hooks->context, diagram->body, model->clock.time, &thrust)))
        diagram->status = STATUS_CALLBACK_FAILED;
    const Vec3 forces[] = {[FORCE_WEIGHT] = terms.weight,
                           [FORCE_DRAG] = terms.drag,
                           [FORCE_LIFT] = terms.lift,
                           [FORCE_THRUST] = rotate(state.rot, thrust),
                           [FORCE_ATTRACTION] =
                               vscale(attraction(model, body, state.pos), body->traits.projectile.mass),
                           [FORCE_APPLIED] = vadd(terms.applied, push),
                           [FORCE_BUOYANCY] = terms.buoyancy};
    for (int name = 0; name < COUNT_OF(forces); name++) add_force(diagram, name, NONE, forces[name], VEC_ZERO);
}

static void add_contact(Diagram *diagram, const Link *link)
{
    double sign = link->bodies[1] == diagram->body ? 1 : -1;
    int other = link_other(link, diagram->body);
    for (int i = 0; i < link->contact.manifold.count; i++) {
        const ContactPoint *point = &link->contact.points[i];
        Vec3 normal = vscale(link->contact.manifold.points[i].normal, sign);
        add_force(diagram, FORCE_NORMAL, other, vscale(normal, point->load), normal);
        add_force(diagram, FORCE_FRICTION, other, vscale(point->friction, sign), normal);
    }
}

static void add_joint(Diagram *diagram, const Link *link)
{
    const Joint *joint = &link->joint;
    double sign = link->bodies[1] == diagram->body ? 1 : -1;
    int other = link_other(link, diagram->body);
    Side sides[2];
    joint_sides(diagram->model, link, sides);
    Vec3 held = joint_held_force(diagram->linked, link, sides);
    bool is_line = joint->kind == JOINT_ROD || joint->kind == JOINT_ROPE;
    Vec3 out = rotate(sides[0].state.rot, joint->along);
    if (joint->stuck &&
        vdot(held, out) > 0) { // what has stuck and presses on its host feels just what a resting body does
        add_force(diagram, FORCE_NORMAL, other, vscale(out, sign * vdot(held, out)), out);
        add_force(diagram, FORCE_FRICTION, other, vscale(vreject(held, out), sign), out);
        return;
    }
    add_force(diagram, is_line ? FORCE_TENSION : FORCE_JOINT, other, vscale(held, sign), VEC_ZERO);
    add_force(diagram, FORCE_SPRING, other, vscale(joint_spring_force(joint, sides), sign), VEC_ZERO);
}

static void add_all(Diagram *diagram)
{
    diagram->forces->count = 0;
    if (is_dynamic(diagram->model, diagram->body)) add_own_forces(diagram);
    FOR_EACH_LINK (link, diagram->linked, diagram->body)
        if (link->kind != LINK_OVERLAP) (link->kind == LINK_JOINT ? add_joint : add_contact)(diagram, link);
}

static Vec3 net_force(const NamedForces *forces)
{
    Vec3 sum = VEC_ZERO;
    for (int i = 0; i < forces->count; i++) sum = vadd(sum, forces->items[i].force);
    return sum;
}

/// The acceleration of an attached body: that of what it rides on, and what steady turning adds.
static Vec3 carried_accel(Diagram *diagram)
{
    const Model *model = diagram->model;
    Diagram root = *diagram;
    while (model_body(model, root.body)->parent != NONE) root.body = model_body(model, root.body)->parent;
    add_all(&root);
    diagram->status = root.status;
    State own = body_state(model, diagram->body), its = body_state(model, root.body);
    Vec3 turning = vcross(its.spin, vcross(its.spin, vsub(own.pos, its.pos)));
    if (!is_dynamic(model, root.body)) return turning;
    return vmadd(turning, net_force(root.forces), 1 / model_body(model, root.body)->traits.projectile.mass);
}

Status body_forces(const Model *model, const Model *linked, int index, NamedForces *forces)
{
    Diagram diagram = {model, linked, index, forces, STATUS_OK};
    const Body *body = model_body(model, index);
    bool rides = body->parent != NONE && is_dynamic(model, index);
    Vec3 accel = rides ? carried_accel(&diagram) : VEC_ZERO;
    if (diagram.status == STATUS_OK) add_all(&diagram);
    if (rides)
        add_force(&diagram, FORCE_JOINT, body->parent,
                  vsub(vscale(accel, body->traits.projectile.mass), net_force(forces)), VEC_ZERO);
    double largest = 0;
    int kept = 0;
    for (int i = 0; i < forces->count; i++) largest = greater(largest, vlength(forces->items[i].force));
    for (int i = 0; i < forces->count; i++) {
        const NamedForce *each = &forces->items[i];
        bool is_solved = each->name >= FORCE_NORMAL && each->name <= FORCE_JOINT;
        if (vlength(each->force) > (is_solved ? NEGLIGIBLE : square(NEGLIGIBLE)) * largest)
            forces->items[kept++] = *each;
    }
    forces->count = kept;
    return diagram.status;
}
