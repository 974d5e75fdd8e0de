#include "world/joint.h"

static void wake_ends(World *world, const Link *link)
{
    for (int end = 0; end < 2; end++)
        if (link->bodies[end] != NONE && world_body(world, link->bodies[end])->traits.kind != KIND_STATIC)
            body_hold(world, link->bodies[end]);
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
    *joint = (Joint){.kind = def->kind, .traits = def->traits, .size = INFINITY};
    Side sides[2];
    joint_sides(&world->model, link, sides);
    for (int end = 0; end < 2; end++) {
        const State *state = &sides[end].state;
        joint->anchors[end] = unrotate(state->rot, vsub(def->anchors[end], state->pos));
        joint->axes[end] = unrotate(state->rot, def->axis);
        joint->marks[end] = unrotate(state->rot, vperpendicular(def->axis));
        if (def->bodies[end] != NONE)
            joint->size = lesser(joint->size, world_body(world, def->bodies[end])->collider.shape.bounding_radius);
    }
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
    model_link(&world->model, id)->joint.traits = *traits;
    wake_ends(world, model_link(&world->model, id));
}
