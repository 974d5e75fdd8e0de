#include "bind/body.h"

#include "bind/measures.h"
#include "bind/path.h"
#include "bind/vector.h"
#include "collide/mesh.h"
#include "model/link.h"
#include "world/predict.h"
#include "world/query.h"
#include "world/sticking.h"

/// Pushes what a message calls the body at `index`.
static const char *push_label(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    const LuaBody *self = lua_touserdata(L, index);
    lua_getiuservalue(L, index, BODY_FIELDS);
    if (option_fetch(L, -1, "name") == LUA_TSTRING) return lua_tostring(L, -1);
    return lua_pushfstring(L, "%s %I", shape_names[self->shape], self->number);
}

BodyRef check_body(lua_State *L, int index, const char *what)
{
    const LuaBody *self = check_self(L, index, BODY, what);
    if (self->owner->collected) fail(L, what, "this body's world has been collected");
    if (!body_exists(&self->owner->world, self->index, self->generation))
        fail(L, what, "this body (%s) was removed from its world", push_label(L, index));
    return (BodyRef){self->owner, self->index};
}

int push_bodies_of(lua_State *L, int index)
{
    lua_getiuservalue(L, index, BODY_WORLD);
    lua_getiuservalue(L, -1, WORLD_BODIES);
    lua_remove(L, -2);
    return lua_gettop(L);
}

static BodyRef check_changeable(lua_State *L, const char *what)
{
    BodyRef ref = check_body(L, 1, what);
    check_idle(L, ref.owner, what);
    return ref;
}

static void check_kind(lua_State *L, BodyRef ref, const char *what, bool kinematic_too)
{
    Kind kind = world_body(&ref.owner->world, ref.index)->traits.kind;
    if (kind == KIND_STATIC || (kind == KIND_KINEMATIC && !kinematic_too))
        fail(L, what, "kind must be \"dynamic\"%s, but %s is %s", kinematic_too ? " or \"kinematic\"" : "",
             push_label(L, 1), kind == KIND_STATIC ? "static" : "kinematic");
}

static int method_launch(lua_State *L)
{
    BodyRef ref = check_changeable(L, "launch");
    check_kind(L, ref, "launch", true);
    if (lua_isnil(L, 2) && lua_type(L, 3) == LUA_TSTRING) fail(L, "launch", "there is no shot: %s", lua_tostring(L, 3));
    bool is_shot = lua_istable(L, 2) && option_fetch(L, 2, "vel") != LUA_TNIL;
    Vec3 vel = check_vector(L, is_shot ? lua_gettop(L) : 2, "launch", "the shot or vel"), spin;
    bool spins = is_shot && option_fetch(L, 2, "spin") == LUA_TUSERDATA && to_vector(L, -1, &spin) && vfinite(spin) &&
                 vmost(vabs(spin)) <= LARGEST;
    body_launch(&ref.owner->world, ref.index, vel, spins ? &spin : NULL);
    return 0;
}

static int push_body(lua_State *L, const char *what, const char *name, void (*apply)(World *, int, Vec3, Vec3))
{
    BodyRef ref = check_changeable(L, what);
    check_kind(L, ref, what, false);
    Vec3 amount = check_vector(L, 2, what, name);
    apply(&ref.owner->world, ref.index, amount,
          lua_isnoneornil(L, 3) ? body_state(&ref.owner->world.model, ref.index).pos : check_vector(L, 3, what, "at"));
    return 0;
}

static int method_apply_impulse(lua_State *L)
{
    return push_body(L, "apply_impulse", "the impulse", body_apply_impulse);
}

static int method_apply_force(lua_State *L)
{
    return push_body(L, "apply_force", "the force", body_apply_force);
}

static int method_attach(lua_State *L)
{
    BodyRef ref = check_changeable(L, "attach");
    if (!luaL_testudata(L, 2, BODY)) fail(L, "attach", "the parent must be a body, got %s", describe(L, 2));
    BodyRef parent = check_body(L, 2, "attach");
    World *world = &ref.owner->world;
    check_kind(L, ref, "attach", true);
    if (parent.owner != ref.owner) fail(L, "attach", "the parent must be in the same world");
    if (body_rides_on(&world->model, parent.index, ref.index))
        fail(L, "attach", "the parent must not be the body itself, or ride on it");
    FOR_EACH_LINK (link, &world->model, ref.index)
        if (link->kind == LINK_JOINT && !link->joint.stuck)
            fail(L, "attach", "a body with joints can't ride on another: remove them first");
    body_attach(world, ref.index, parent.index);
    return 0;
}

static int method_detach(lua_State *L)
{
    BodyRef ref = check_changeable(L, "detach");
    joints_unstick(&ref.owner->world, ref.index);
    body_detach(&ref.owner->world, ref.index);
    return 0;
}

int core_remove(lua_State *L)
{
    BodyRef ref = check_changeable(L, "remove");
    ref.owner->scenery += world_body(&ref.owner->world, ref.index)->traits.kind == KIND_STATIC;
    body_remove(&ref.owner->world, ref.index);
    push_bodies_of(L, 1);
    lua_pushnil(L);
    lua_rawseti(L, -2, ref.index + 1);
    return 0;
}

/// core.extent(body, axis): how far its surface is from its centre, along a unit vector in its own axes.
static int core_extent(lua_State *L)
{
    BodyRef ref = check_body(L, 1, "aim");
    lua_pushnumber(L, body_extent(&ref.owner->world, ref.index, vunit(check_vector(L, 2, "aim", "axis"))));
    return 1;
}

/// core.launched(body): when a script last placed it or set it moving, and its edition; nothing if it was removed.
static int core_launched(lua_State *L)
{
    const LuaBody *self = check_self(L, 1, BODY, "launched");
    if (self->owner->collected || !body_exists(&self->owner->world, self->index, self->generation)) return 0;
    lua_pushnumber(L, world_body(&self->owner->world, self->index)->launched);
    lua_pushinteger(L, self->edition);
    return 2;
}

/// core.number(body): its place in the order in which bodies were made, even if it was removed.
static int core_number(lua_State *L)
{
    lua_pushinteger(L, ((const LuaBody *)check_self(L, 1, BODY, "number"))->number);
    return 1;
}

static int push_hits(lua_State *L)
{
    const WorldEvents *hits = lua_touserdata(L, 2);
    int body = (int)lua_tointeger(L, 3);
    lua_createtable(L, hits->count, 0);
    for (int i = 0; i < hits->count; i++) {
        push_event(L, 1, &hits->items[i], hits->items[i].bodies[1] == body);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

int body_predict(lua_State *L)
{
    static const Option options[] = {
        {"vel", OPTION_VECTOR, .offset = AT(Throw, vel)},
        {"spin", OPTION_SPIN, .offset = AT(Throw, spin)},
        {"duration", OPTION_NUMBER, AT(Throw, duration), .min = 0, .max = 1e9},
        {"hits", OPTION_INTEGER, AT(Throw, hits), .min = 1, .max = 1e9},
        {"frozen", OPTION_BOOLEAN, .offset = AT(Throw, frozen)},
        {0},
    };
    Throw throw = {.body = check_body(L, 1, "predict").index, .duration = 10};
    lua_settop(L, 2);
    options_read(L, 2, "predict", (OptionGroup[]){{options, &throw}, {0}});
    throw.sets_vel = option_given(L, 2, "vel");
    throw.sets_spin = option_given(L, 2, "spin");
    Caller caller = {L, push_bodies_of(L, 1)};
    LuaPath *path = push_path(L);
    BodyRef ref = check_body(L, 1, "predict");
    if (throw.sets_vel || throw.sets_spin) check_kind(L, ref, "predict", true);

    WorldEvents hits = {0};
    enter_world(ref.owner, &caller, "predict");
    Status status = world_predict(&ref.owner->world, &throw, &path->path, &hits);
    leave_world(ref.owner);
    if (status == STATUS_OK) { // protected, so that the hits are freed whatever happens
        lua_pushcfunction(L, push_hits);
        lua_pushvalue(L, caller.bodies);
        lua_pushlightuserdata(L, &hits);
        lua_pushinteger(L, ref.index);
        if (lua_pcall(L, 3, 1, 0) != LUA_OK) status = STATUS_CALLBACK_FAILED;
    }
    bool cut_short = throw.hits > 0 && hits.count == throw.hits;
    array_free(&hits);
    check_status(L, "predict", status);
    lua_setiuservalue(L, -2, PATH_HITS);
    finish_path(L, path, cut_short ? path->path.end - path->path.start.time : throw.duration);
    return 1;
}

/// core.foresee(body, seconds): its position, velocity, rotation and spin then.
static int core_foresee(lua_State *L)
{
    double seconds = check_number(L, 2, "aim", "the time", 0, 1e9);
    BodyRef ref = check_body(L, 1, "aim");
    Caller caller = {L, push_bodies_of(L, 1)};
    State state;
    enter_world(ref.owner, &caller, "aim");
    Status status = world_foresee(&ref.owner->world, ref.index, seconds, &state);
    leave_world(ref.owner);
    check_status(L, "aim", status);
    return push_state(L, &state);
}

typedef struct Hole {
    Vec3 pos;
    double radius;
} Hole;

static int method_carve(lua_State *L)
{
    static const Option options[] = {{"pos", OPTION_VECTOR, .offset = AT(Hole, pos)},
                                     {"radius", OPTION_NUMBER, AT(Hole, radius), .min = 1e-6, .max = 1e8},
                                     {0}};
    BodyRef ref = check_changeable(L, "carve");
    Hole hole = {0};
    options_read(L, 2, "carve", (OptionGroup[]){{options, &hole}, {0}});
    if (!option_given(L, 2, "pos") || !option_given(L, 2, "radius")) fail(L, "carve", "give the hole's pos and radius");
    World *world = &ref.owner->world;
    const Body *body = world_body(world, ref.index);
    if (body->collider.shape.kind != SHAPE_POLYGON || body->traits.kind == KIND_DYNAMIC)
        fail(L, "carve", "the body must be a static or kinematic polygon, but %s is a %s%s", push_label(L, 1),
             body->traits.kind == KIND_DYNAMIC ? "dynamic " : "", shape_names[body->collider.shape.kind]);
    State state = body_state(&world->model, ref.index);
    Vec3 own = unrotate(state.rot, vsub(hole.pos, state.pos));
    Shape shape = body->collider.shape;
    MeshResult result = shape_carve(&shape, &body->collider.shape, (Flat){own.x, own.y}, hole.radius);
    if (result == MESH_TOO_MANY) fail(L, "carve", "a polygon may be cut into at most %d pieces", MOST_TILES);
    if (result != MESH_OK) check_status(L, "carve", STATUS_NO_MEMORY);
    shape_finish(&shape);
    body_set_shape(world, ref.index, &shape);
    ref.owner->scenery++;
    ((LuaBody *)lua_touserdata(L, 1))->edition++;
    return 0;
}

static int body_tostring(lua_State *L)
{
    check_self(L, 1, BODY, "tostring");
    push_label(L, 1);
    return 1;
}

void open_bodies(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__index", body_index}, {"__newindex", body_assign}, {"__tostring", body_tostring}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"launch", method_launch},
                                       {"apply_impulse", method_apply_impulse},
                                       {"apply_force", method_apply_force},
                                       {"attach", method_attach},
                                       {"detach", method_detach},
                                       {"predict", body_predict},
                                       {"carve", method_carve},
                                       {"contacts", method_contacts},
                                       {"forces", method_forces},
                                       {NULL, NULL}};
    define_type(L, BODY, metamethods, methods);
    luaL_getmetatable(L, BODY);
    lua_setfield(L, -2, "body_metatable");
    luaL_setfuncs(L,
                  (const luaL_Reg[]){{"remove", core_remove},
                                     {"extent", core_extent},
                                     {"launched", core_launched},
                                     {"number", core_number},
                                     {"foresee", core_foresee},
                                     {NULL, NULL}},
                  0);
}
