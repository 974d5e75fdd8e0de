#include "world/sticking.h"

#include "dynamics/contact.h"
#include "world/joint.h"
#include "world/probe.h"

#define GRIP 20 // slops: a stuck body that is this near its host still touches it

static bool is_stuck_to(const Link *link, int host)
{
    return link->kind == LINK_JOINT && link->joint.stuck && link->bodies[0] == host;
}

static const Link *find_stuck(const World *world, int index)
{
    FOR_EACH_LINK (link, &world->model, index)
        if (is_stuck_to(link, link_other(link, index))) return link;
    return NULL;
}

// A sticky body that can't move holds all that hits it, as flypaper does.
int sticking_end(const World *world, const int bodies[2])
{
    for (int end = 0; end < 2; end++) {
        const Body *other = world_body(world, bodies[!end]);
        bool sticks = surface_of(world_body(world, bodies[end])).sticky ||
                      (surface_of(other).sticky && other->traits.kind != KIND_DYNAMIC);
        if (sticks && is_dynamic(&world->model, bodies[end]) && !find_stuck(world, bodies[end])) return end;
    }
    return NONE;
}

int joint_stick(World *world, int index, int host, PartId part)
{
    JointDef def = default_joint(JOINT_WELD);
    def.bodies[0] = host;
    def.bodies[1] = index;
    State states[] = {body_state(&world->model, host), body_state(&world->model, index)};
    weld_type.place(&world->model, &def, (Vec3[]){states[0].pos, states[1].pos});
    Meeting meeting;
    meeting_place(&meeting, &world->model, def.bodies, part, &states[0], &states[1]);
    def.along = separation_between(&meeting.solids[0], &meeting.solids[1]).normal;
    int id = joint_create(world, &def);
    if (!world_check(world, id != NONE)) return NONE;
    model_link(&world->model, id)->part = part;
    model_link(&world->model, id)->joint.stuck = true;
    return id;
}

void joints_unstick(World *world, int index)
{
    const Link *link = world_body(world, index)->joint_count > 0 ? find_stuck(world, index) : NULL;
    if (link) joint_remove(world, link_id(&world->model, link));
}

void joints_release(World *world, int host)
{
    for (int id = world_body(world, host)->first_link, next; id != NONE; id = next) {
        const Link *link = model_link(&world->model, id);
        next = link_next(link, host);
        if (is_stuck_to(link, host) && !surface_of(world_body(world, link->bodies[1])).sticky) joint_remove(world, id);
    }
}

static void note_touch(void *context, UNUSED const Proximity *near)
{
    *(bool *)context = true;
}

static const Link *find_loose(const World *world, int index)
{
    FOR_EACH_LINK (link, &world->model, index) {
        if (link->kind != LINK_JOINT || !link->joint.stuck) continue;
        const Body *host = world_body(world, link->bodies[0]), *stuck = world_body(world, link->bodies[1]);
        bool touches = false;
        probe_body(world,
                   &(Probe){&stuck->collider.shape, body_state(&world->model, link->bodies[1]),
                            GRIP * pair_slop(host, stuck), NULL, note_touch, &touches},
                   link->bodies[0]);
        if (!touches) return link;
    }
    return NULL;
}

void joints_drop_loose(World *world, int index)
{
    for (const Link *link; world_body(world, index)->joint_count > 0 && (link = find_loose(world, index));)
        joint_remove(world, link_id(&world->model, link));
}

void joints_take_along(World *world, int index, const State *to)
{
    State from = body_state(&world->model, index);
    Quat turn = quat_mul(to->rot, quat_inverse(from.rot));
    ARRAY(int) stuck = {0};
    for (int k = -1; k < stuck.count; k++) {
        int host = k < 0 ? index : stuck.items[k];
        FOR_EACH_LINK (link, &world->model, host)
            if (is_stuck_to(link, host)) world_check(world, array_push(&stuck, link->bodies[1]));
    }
    for (int k = 0; k < stuck.count; k++) {
        State own = body_state(&world->model, stuck.items[k]);
        body_place(world, stuck.items[k],
                   &(State){vadd(to->pos, rotate(turn, vsub(own.pos, from.pos))), quat_unit(quat_mul(turn, own.rot))});
    }
    array_free(&stuck);
}
