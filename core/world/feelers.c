#include "world/feelers.h"

#include "collide/mesh.h"
#include "world/body.h"
#include "world/find_pairs.h"
#include "world/overlaps.h"

int feeler_owner(const World *world, int index)
{
    for (int i = 0; world_body(world, index)->traits.is_feeler && i < world->feelers.count; i++)
        if (world->feelers.items[i].body == index) return world->feelers.items[i].sensor;
    return index;
}

int feeler_of(const World *world, int index)
{
    for (int i = 0; world_body(world, index)->parent != NONE && i < world->feelers.count; i++)
        if (world->feelers.items[i].sensor == index) return world->feelers.items[i].body;
    return index;
}

static bool needs_feeler(const Body *body)
{
    return body->parent != NONE && body->collider.filter.sensor;
}

/// Makes a feeler for the sensor as it now is. Its `body` is NONE if memory runs out.
static Feeler feeler_create(World *world, int sensor)
{
    Feeler feeler = {sensor, NONE, sensor};
    while (world_body(world, feeler.carrier)->parent != NONE)
        feeler.carrier = world_body(world, feeler.carrier)->parent;
    BodyDef def = default_body(SHAPE_COMPOUND);
    def.state = body_state(&world->model, feeler.carrier);
    def.traits = (Traits){.projectile = def.traits.projectile, .kind = KIND_KINEMATIC, .is_feeler = true};
    def.collider.filter = world_body(world, sensor)->collider.filter;
    State own = body_state(&world->model, sensor);
    Member member = {world_body(world, sensor)->collider.shape, unrotate(def.state.rot, vsub(own.pos, def.state.pos)),
                     quat_mul(quat_inverse(def.state.rot), own.rot), .mass = 1};
    if (shape_compound(&def.collider.shape, &member, 1, VEC_ZERO, MOST_TRIANGLES) == MESH_OK &&
        shape_finish(&def.collider.shape))
        feeler.body = body_create(world, &def);
    if (!world_check(world, feeler.body != NONE)) {
        shape_release(&def.collider.shape);
        return feeler;
    }
    world_body(world, feeler.body)->carrier = feeler.carrier;
    world_body(world, feeler.carrier)->carries = true;
    return feeler;
}

/// Replaces entry `i`, whose body is the sensor itself if it has had no feeler yet, or takes it out.
static void renew(World *world, int i)
{
    Feeler old = world->feelers.items[i], new = {.body = NONE};
    if (needs_feeler(world_body(world, old.sensor))) new = feeler_create(world, old.sensor);
    overlaps_hand_over(world, old.body, world_body(world, old.sensor)->parent == NONE ? old.sensor : new.body, true);
    world->feelers.items[i] = new.body == NONE ? world->feelers.items[--world->feelers.count] : new;
    if (old.body != old.sensor) body_remove(world, old.body);
}

void feelers_review(World *world, int index)
{
    if (world->model.loan) return; // it can make no bodies, and hears of no sensors
    if (needs_feeler(world_body(world, index)) && feeler_of(world, index) == index)
        world_check(world, array_push(&world->feelers, ((Feeler){index, index, NONE})));
    for (int i = world->feelers.count - 1; i >= 0; i--)
        if (body_rides_on(&world->model, world->feelers.items[i].sensor, index)) renew(world, i);
}

void feelers_follow(World *world, int carrier)
{
    for (int i = 0; i < world->feelers.count; i++)
        if (world->feelers.items[i].carrier == carrier) body_hold(world, world->feelers.items[i].body);
}

void feeler_plan(World *world, int index)
{
    Body *body = world_body(world, index);
    const Body *carrier = world_body(world, body->carrier);
    body->motion = carrier->motion;
    body->window_end = carrier->window_end;
    body->regime = REGIME_FREE;
    body->stamp++;
    find_pairs(world, index);
}
