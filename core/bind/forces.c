// The forces on a body, one by one, for the view's arrows.
#include "bind/body.h"
#include "bind/flight.h"
#include "bind/vector.h"

static Vec3 read_vector(lua_State *L, int index)
{
    Vec3 value = VEC_ZERO;
    luaL_argexpected(L, to_vector(L, index, &value), index, "vector");
    return value;
}

int core_forces(lua_State *L)
{
    Vec3 vel = read_vector(L, 2), spin = read_vector(L, 3), force = read_vector(L, 4);
    BodyRef ref = check_body(L, 1, "forces");
    const Body *body = world_body(&ref.owner->world, ref.index);
    Projectile projectile = body->traits.projectile;
    projectile.force = force;
    if (projectile.area < 0) projectile.area = body->collider.shape.area;
    ForceTerms terms =
        force_terms(&ref.owner->world.model.settings.medium, &projectile, body->traits.gravity_scale, spin, vel);
    push_vector(L, terms.weight);
    push_vector(L, terms.drag);
    push_vector(L, terms.lift);
    push_vector(L, terms.applied);
    return 4;
}
