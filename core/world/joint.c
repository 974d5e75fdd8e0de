#include "world/joint.h"

#include "dynamics/contact.h"

#define CENTRAL 0.25 // bounding radii

JointDef default_joint(JointKind kind)
{
    bool sprung = kind == JOINT_WHEEL;
    return (JointDef){kind, .anchors = {{NAN, 0, 0}, {NAN, 0, 0}}, .axis = {kind == JOINT_BALL ? NAN : 0, 0, 1},
                      .along = {!sprung, sprung, 0},
                      .traits = {.length = NAN,
                                 .pull = -1,
                                 .stiffness = sprung ? NAN : 100,
                                 .damping = sprung ? NAN : 0,
                                 .min = -INFINITY,
                                 .max = INFINITY,
                                 .strength = -1}};
}

static void wake_ends(World *world, const Link *link)
{
    for (int end = 0; end < 2; end++)
        if (link->bodies[end] != NONE && world_body(world, link->bodies[end])->traits.kind != KIND_STATIC)
            body_hold_for_change(world, link->bodies[end]);
}

int joint_create(World *world, const JointDef *def)
{
    if (!joint_types[def->kind]->ends_collide && def->bodies[0] != NONE && def->bodies[1] != NONE)
        for (const Link *contact;
             (contact = link_find(&world->model, LINK_CONTACT, def->bodies[0], def->bodies[1], NONE));)
            link_remove(&world->model, link_id(&world->model, contact));
    Link *link = link_create(&world->model, LINK_JOINT, def->bodies[0], def->bodies[1], 0);
    if (!link) return NONE;
    Joint *joint = &link->joint;
    *joint = (Joint){.kind = def->kind, .traits = def->traits, .size = INFINITY, .noted = world->model.clock.time};
    Side sides[2];
    joint_sides(&world->model, link, sides);
    for (int end = 0; end < 2; end++) {
        const State *state = &sides[end].state;
        joint->anchors[end] = unrotate(state->rot, vsub(def->anchors[end], state->pos));
        joint->axes[end] = unrotate(state->rot, def->axis);
        joint->marks[end] = unrotate(state->rot, vperpendicular(def->axis));
        if (def->bodies[end] == NONE) continue;
        Body *body = world_body(world, def->bodies[end]);
        double radius = body->collider.shape.bounding_radius;
        joint->size = lesser(joint->size, radius);
        bool is_axle = def->kind == JOINT_HINGE && vlength(joint->anchors[end]) < CENTRAL * radius;
        body->on_axle = is_axle || (body->on_axle && body->joint_count > 1);
    }
    joint->along = unrotate(sides[0].state.rot, def->along);
    joint->across = unrotate(sides[0].state.rot, vunit_or(vcross(def->along, vec(0, 0, 1)), vec(1, 0, 0)));
    joint_note(joint, sides);
    wake_ends(world, link);
    return link_id(&world->model, link);
}

void joint_remove(World *world, int id)
{
    wake_ends(world, model_link(&world->model, id));
    link_remove(&world->model, id);
}

void joint_set_traits(World *world, int id, const JointTraits *traits)
{
    Link *link = model_link(&world->model, id);
    Side sides[2];
    joint_sides(&world->model, link, sides);
    joint_note(&link->joint, sides);
    link->joint.traits = *traits;
    wake_ends(world, model_link(&world->model, id));
}

static void announce_break(World *world, int id)
{
    Model *model = &world->model;
    const Link *link = model_link(model, id);
    int body = link->bodies[link->bodies[1] != NONE];
    WorldEvent *event = model_notify(model, EVENT_BREAK, body, body);
    if (!event) return;
    Side sides[2];
    joint_sides(model, link, sides);
    event->joint = id;
    event->joint_generation = link->generation;
    event->point = joint_anchor(&link->joint, sides, 1);
    event->force = link->joint.forces[1];
}

void joint_remove_if_broken(World *world, int id)
{
    const Link *link = model_link(&world->model, id);
    if (link->kind != LINK_JOINT || !link->joint.broken) return;
    announce_break(world, id);
    joint_remove(world, id);
}
