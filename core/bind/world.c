#include "bind/world.h"

#include "bind/body.h"
#include "bind/flight.h"
#include "bind/measures.h"
#include "bind/profile.h"
#include "bind/vector.h"
#include "platform/threads.h"

static const Option setting_options[] = {
    {"dt", OPTION_NUMBER, AT(Settings, dt), .min = 1e-6, .max = 1e3},
    {"planar", OPTION_BOOLEAN, .offset = AT(Settings, planar)},
    {"sleep", OPTION_BOOLEAN, .offset = AT(Settings, sleep)},
    {"threads", OPTION_INTEGER, AT(Settings, threads), .min = 1, .max = MOST_THREADS},
    {0},
};

#define SETTING_GROUPS(settings)                                                                                       \
    ((OptionGroup[]){{medium_options, &(settings).medium}, {setting_options, &(settings)}, {0}})

LuaWorld *check_world(lua_State *L, int index, const char *what)
{
    LuaWorld *self = check_self(L, index, WORLD_TYPE, what);
    if (self->collected) fail(L, what, "this world has been collected");
    return self;
}

static void check_free(lua_State *L, const LuaWorld *self, const char *what)
{
    if (self->busy)
        fail(L, what,
             "can't be used inside a force, thrust, drag or lift function, which may only read the world's fields");
    // A finalizer may run in the middle of any function that allocates.
    if (lua_gc(L, LUA_GCISRUNNING) < 0)
        fail(L, what, "can't be used inside a __gc metamethod, which may only read the world");
}

void check_idle(lua_State *L, LuaWorld *self, const char *what)
{
    check_free(L, self, what);
    history_expect_change(&self->history, &self->world);
}

static lua_State *push_user_value(const Caller *caller, int body, int which)
{
    lua_State *L = caller->L;
    lua_rawgeti(L, caller->bodies, body + 1);
    lua_getiuservalue(L, -1, which);
    lua_remove(L, -2);
    return L;
}

static lua_State *push_field(const Caller *caller, int body, const char *name)
{
    lua_State *L = push_user_value(caller, body, BODY_FIELDS);
    option_fetch(L, -1, name);
    lua_remove(L, -2);
    return L;
}

static bool force_hook(void *context, int body, double time, Vec3 pos, Vec3 vel, Vec3 *newtons)
{
    return call_force(push_user_value(context, body, BODY_FORCE), time, &pos, vel, newtons);
}

static bool thrust_hook(void *context, int body, double time, Vec3 *newtons)
{
    return call_force(push_field(context, body, "thrust"), time, NULL, VEC_ZERO, newtons);
}

static bool coefficient_hook(void *context, int body, Coefficient which, double airspeed, double ratio, double *value)
{
    return call_coefficient(push_field(context, body, coefficient_names[which]), which, airspeed, ratio, value);
}

static bool carry_on(void *context)
{
    return let_hook_run(((const Caller *)context)->L);
}

static void excuse(void *context)
{
    lua_pop(((const Caller *)context)->L, 1);
}

void enter_world(LuaWorld *self, Caller *caller, const char *what)
{
    check_free(caller->L, self, what);
    self->busy = true;
    self->world.model.hooks =
        (Hooks){force_hook, thrust_hook, coefficient_hook, carry_on, excuse, caller, running_profile(caller->L)};
}

void leave_world(LuaWorld *self)
{
    self->busy = false;
    self->world.model.hooks = (Hooks){0};
}

static int core_world(lua_State *L)
{
    Settings settings = default_settings();
    settings.threads = core_count();
    options_read(L, 1, "world", SETTING_GROUPS(settings));
    LuaWorld *self = lua_newuserdatauv(L, sizeof *self, WORLD_JOINTS);
    *self = (LuaWorld){0};
    world_init(&self->world, &settings);
    luaL_setmetatable(L, WORLD_TYPE);
    for (int value = WORLD_BODIES; value <= WORLD_JOINTS; value++) {
        lua_newtable(L);
        lua_setiuservalue(L, -2, value);
    }
    return 1;
}

enum { TIME, ENERGY, MOMENTUM, CENTER_OF_MASS };
static const char *const world_fields[] = {"time", "energy", "momentum", "center_of_mass", NULL};

static const Option *find_setting(lua_State *L, Settings *settings, void **base)
{
    return check_field(L, "world", world_fields, SETTING_GROUPS(*settings), base);
}

static int world_index(lua_State *L)
{
    if (push_method(L)) return 1;
    const World *world = &check_world(L, 1, "world")->world;
    int field = find_name(L, 2, world_fields);
    Bulk all = field > TIME ? world_bulk(world) : (Bulk){0};
    if (field == TIME) lua_pushnumber(L, world->model.clock.time);
    if (field == ENERGY) push_energy(L, all.energy);
    if (field == MOMENTUM) push_vector(L, vscale(all.vel, all.mass));
    if (field == CENTER_OF_MASS) push_vector(L, all.pos);
    if (field >= 0) return 1;
    Settings settings = world->model.settings;
    void *base;
    const Option *option = find_setting(L, &settings, &base);
    option_push(L, option, base);
    return 1;
}

static int world_assign(lua_State *L)
{
    LuaWorld *self = check_world(L, 1, "world");
    check_idle(L, self, "world");
    int field = find_name(L, 2, world_fields);
    if (field >= 0)
        fail(L, "world", "%s can't be assigned: %s", world_fields[field],
             field == TIME ? "use world:run" : "it is measured from the bodies");
    Settings settings = self->world.model.settings;
    void *base;
    const Option *option = find_setting(L, &settings, &base);
    option_store(L, 3, "world", option, base);
    if (option->type == OPTION_INTEGER) // the threads, which no body need notice
        self->world.model.settings = settings;
    else
        world_set_settings(&self->world, &settings);
    return 0;
}

static int world_tostring(lua_State *L)
{
    char text[64];
    snprintf(text, sizeof text, "world at %.6g s", check_world(L, 1, "tostring")->world.model.clock.time);
    lua_pushstring(L, text);
    return 1;
}

static int world_collect(lua_State *L)
{
    LuaWorld *self = check_self(L, 1, WORLD_TYPE, "collect");
    if (self->collected || self->busy) return 0;
    history_free(&self->history);
    world_free(&self->world);
    self->collected = true;
    return 0;
}

void open_worlds(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__index", world_index},
                                           {"__newindex", world_assign},
                                           {"__tostring", world_tostring},
                                           {"__gc", world_collect},
                                           {NULL, NULL}};
    define_type(L, WORLD_TYPE, metamethods, query_methods);
    luaL_setfuncs(L, (const luaL_Reg[]){{"world", core_world}, {"moving", core_moving}, {NULL, NULL}}, 0);
    lua_getfield(L, -1, "world_methods");
    add_makers(L);
    add_joint_makers(L);
    luaL_setfuncs(L, (const luaL_Reg[]){{"attractor", make_attractor}, {NULL, NULL}}, 0);
    lua_pop(L, 1);
}
