// world:sphere{...} and its kin.
#include "bind/body.h"

#include "bind/flight.h"
#include "bind/path.h"
#include "bind/shapes.h"
#include "bind/vector.h"

// On the stack. EXTRA is what world/bodies.lua has read from a terrain's image or a mesh's file.
enum { WORLD = 1, OPTIONS, EXTRA, FIELDS };

/// Pushes a table of those options that only Lua keeps.
static void push_fields(lua_State *L, const OptionGroup *groups)
{
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, OPTIONS); lua_pop(L, 1)) {
        void *base;
        const Option *option = option_find(groups, lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : NULL, &base);
        if (!option || (option->offset != IN_LUA && !lua_isfunction(L, -1))) continue;
        lua_pushvalue(L, -1);
        lua_setfield(L, FIELDS, option->key);
    }
    for (int i = 0; i < COEFFICIENTS; i++, lua_settop(L, FIELDS))
        if (push_coefficient(L, OPTIONS, i) == LUA_TFUNCTION) lua_setfield(L, FIELDS, coefficient_names[i]);
}

/// `more` are options besides those of a body, or NULL.
static int make(lua_State *L, const char *what, ShapeKind shape, const Option *more)
{
    LuaWorld *owner = check_world(L, WORLD, what);
    check_idle(L, owner, what);
    if (owner->world.free_body == NONE && owner->world.model.bodies.count >= MOST_BODIES)
        fail(L, what, "a world may have at most %d bodies: remove some first", MOST_BODIES);
    BodyDef def = default_body(shape);
    OptionGroup groups[BODY_GROUPS + 1] = {0};
    body_option_groups(&def, groups);
    groups[BODY_GROUPS - 1] = (OptionGroup){more, &def};
    lua_settop(L, EXTRA);
    read_preset(L, OPTIONS, what, &def.traits.projectile, shape == SHAPE_SPHERE ? &def.collider.shape.hollow : NULL);
    options_read(L, OPTIONS, what, groups);
    if (def.traits.kind == KIND_STATIC && !(vzero(def.state.vel) && vzero(def.state.spin)))
        fail(L, what, "vel and spin must be zero for a static body: use kind = \"kinematic\"");
    if (!vzero(def.state.vel)) def.state.spin = vadd(def.state.spin, launch_spin(&def.surface.spinning, def.state.vel));
    push_fields(L, groups);
    body_apply_fields(L, what, WORLD, FIELDS, &def);
    note_weight(L, sizeof(Body));

    LuaBody *self = lua_newuserdatauv(L, sizeof *self, BODY_FORCE);
    int made = lua_gettop(L);
    lua_pushvalue(L, WORLD);
    lua_setiuservalue(L, made, BODY_WORLD);
    body_keep_fields(L, made, FIELDS);
    lua_pushboolean(L, false);
    if (shape == SHAPE_COMPOUND) lua_setfield(L, FIELDS, PART_NAMES); // so that setting it below can't fail
    read_shape(L, what, OPTIONS, EXTRA, &def);
    if (shape == SHAPE_COMPOUND) lua_setfield(L, FIELDS, PART_NAMES);
    int index = body_create(&owner->world, &def);
    if (index == NONE) {
        shape_release(&def.collider.shape);
        check_status(L, what, STATUS_NO_MEMORY);
    }
    owner->scenery += def.traits.kind == KIND_STATIC;
    *self = (LuaBody){owner, index, world_body(&owner->world, index)->generation, ++owner->made, shape};
    lua_settop(L, made);
    luaL_setmetatable(L, BODY);
    lua_getiuservalue(L, WORLD, WORLD_BODIES);
    lua_pushvalue(L, made);
    lua_rawseti(L, -2, index + 1);
    lua_pop(L, 1);
    return 1;
}

static int make_body(lua_State *L)
{
    ShapeKind shape = (ShapeKind)lua_tointeger(L, lua_upvalueindex(1));
    return make(L, shape_names[shape], shape, NULL);
}

/// world:predict. The ball is really made, and then taken away with no trace.
static int predict_ball(lua_State *L)
{
    static const Option options[] = {{"from", OPTION_VECTOR, .offset = AT(BodyDef, state.pos)},
                                     {"duration", OPTION_ANY, .offset = IN_LUA},
                                     {"hits", OPTION_ANY, .offset = IN_LUA},
                                     {"frozen", OPTION_ANY, .offset = IN_LUA},
                                     {0}};
    LuaWorld *owner = check_world(L, WORLD, "predict");
    World *world = &owner->world;
    int listed = world->unplanned.count;
    if (lua_istable(L, OPTIONS) && (option_given(L, OPTIONS, "speed") || option_given(L, OPTIONS, "angle")))
        fail(L, "predict", "takes vel, such as {3, 4}, in place of speed and angle");
    make(L, "predict", SHAPE_SPHERE, options);
    int ball = lua_gettop(L);
    lua_pushcfunction(L, body_predict);
    lua_pushvalue(L, ball);
    lua_createtable(L, 0, 3);
    for (const Option *option = options + 1; option->key; option++) {
        option_fetch(L, OPTIONS, option->key);
        lua_setfield(L, -2, option->key);
    }
    int status = lua_pcall(L, 2, 1, 0);
    lua_pushcfunction(L, core_remove);
    lua_pushvalue(L, ball);
    lua_call(L, 1, 0);
    while (world->unplanned.count > listed)
        world_body(world, world->unplanned.items[--world->unplanned.count])->listed = false;
    owner->made--;
    return status == LUA_OK ? 1 : lua_error(L);
}

void add_makers(lua_State *L)
{
    for (int shape = 0; shape < SHAPE_KINDS; shape++) {
        lua_pushinteger(L, shape);
        lua_pushcclosure(L, make_body, 1);
        lua_setfield(L, -2, shape_names[shape]);
    }
    luaL_setfuncs(L, (const luaL_Reg[]){{"predict", predict_ball}, {NULL, NULL}}, 0);
}
