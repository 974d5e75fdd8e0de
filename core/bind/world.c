#include "bind/world.h"

#include "bind/body.h"
#include "bind/flight.h"
#include "bind/path.h"
#include "bind/system.h"
#include "bind/vector.h"
#include "world/query.h"

#define WORLD "lob.world"

static const char *const notice_names[] = {"hit", "enter", "leave", "apex", "rest", NULL};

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
    LuaWorld *self = check_self(L, index, WORLD, what);
    if (self->collected) fail(L, what, "this world has been collected");
    return self;
}

void check_idle(lua_State *L, const LuaWorld *self, const char *what)
{
    if (self->busy) fail(L, what, "can't be used inside a force or thrust function, which may only read the world");
    // A finalizer may run in the middle of any function that allocates.
    if (lua_gc(L, LUA_GCISRUNNING) < 0)
        fail(L, what, "can't be used inside a __gc metamethod, which may only read the world");
}

static bool call_body_function(const Caller *caller, int body, int which, double time, const Vec3 *pos, Vec3 vel,
                               Vec3 *newtons)
{
    lua_State *L = caller->L;
    lua_rawgeti(L, caller->bodies, body + 1);
    lua_getiuservalue(L, -1, which);
    lua_remove(L, -2);
    return call_force(L, time, pos, vel, newtons);
}

static bool force_hook(void *context, int body, double time, Vec3 pos, Vec3 vel, Vec3 *newtons)
{
    return call_body_function(context, body, BODY_FORCE, time, &pos, vel, newtons);
}

static bool thrust_hook(void *context, int body, double time, Vec3 *newtons)
{
    return call_body_function(context, body, BODY_THRUST, time, NULL, VEC_ZERO, newtons);
}

static bool carry_on(void *context)
{
    return let_hook_run(((const Caller *)context)->L);
}

void enter_world(LuaWorld *self, Caller *caller, const char *what)
{
    check_idle(caller->L, self, what);
    self->busy = true;
    self->world.hooks = (Hooks){force_hook, thrust_hook, carry_on, caller, run_in_parallel};
}

void leave_world(LuaWorld *self)
{
    self->busy = false;
    self->world.hooks = (Hooks){0};
}

const char *face_name(int code)
{
    static const char *const names[] = {"back", "down", "left", "", "right", "up", "front"};
    return names[code + 3];
}

static void set_body(lua_State *L, const char *key, int bodies, int index)
{
    lua_rawgeti(L, bodies, index + 1);
    lua_setfield(L, -2, key);
}

static void set_face(lua_State *L, const char *key, int code)
{
    lua_pushstring(L, face_name(code));
    lua_setfield(L, -2, key);
}

void push_event(lua_State *L, int bodies, const Notice *notice, int end)
{
    lua_createtable(L, 0, notice->kind == NOTICE_HIT ? 11 : 5);
    luaL_setmetatable(L, "lob.event");
    set_number(L, "time", notice->time);
    set_body(L, "body", bodies, notice->bodies[end]);
    set_vector(L, "pos", notice->pos[end]);
    set_vector(L, "vel", notice->vel[end]);
    if (notice->bodies[0] != notice->bodies[1]) set_body(L, "other", bodies, notice->bodies[!end]);
    if (notice->kind != NOTICE_HIT) return;
    set_vector(L, "point", notice->point);
    set_vector(L, "normal", vmadd(VEC_ZERO, notice->normal, end ? 1 : -1));
    set_vector(L, "impulse", vmadd(VEC_ZERO, notice->impulse, end ? 1 : -1));
    set_number(L, "speed", notice->speed);
    set_face(L, "face", notice->faces[end]);
    set_face(L, "other_face", notice->faces[!end]);
}

static int core_world(lua_State *L)
{
    Settings settings = default_settings();
    settings.threads = core_count();
    options_read(L, 1, "world", SETTING_GROUPS(settings));
    LuaWorld *self = lua_newuserdatauv(L, sizeof *self, 2);
    *self = (LuaWorld){0};
    world_init(&self->world, &settings);
    luaL_setmetatable(L, WORLD);
    for (int value = WORLD_BODIES; value <= WORLD_TAGS; value++) {
        lua_newtable(L);
        lua_setiuservalue(L, -2, value);
    }
    return 1;
}

static const char *const world_fields[] = {"time", NULL};

static const Option *find_setting(lua_State *L, Settings *settings, void **base)
{
    const Option *option =
        option_find(SETTING_GROUPS(*settings), lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL, base);
    if (!option) fail_field(L, "world", world_fields, SETTING_GROUPS(*settings));
    return option;
}

static int world_index(lua_State *L)
{
    if (push_method(L)) return 1;
    const World *world = &check_world(L, 1, "world")->world;
    if (find_name(L, 2, world_fields) == 0) {
        lua_pushnumber(L, world->clock.time);
        return 1;
    }
    Settings settings = world->settings;
    void *base;
    const Option *option = find_setting(L, &settings, &base);
    option_push(L, option, base);
    return 1;
}

static int world_assign(lua_State *L)
{
    LuaWorld *self = check_world(L, 1, "world");
    check_idle(L, self, "world");
    if (find_name(L, 2, world_fields) == 0) fail(L, "world", "time can't be assigned: use world:run");
    Settings settings = self->world.settings;
    void *base;
    const Option *option = find_setting(L, &settings, &base);
    option_store(L, 3, "world", option, base);
    if (option->type == OPTION_INTEGER) // the threads, which no body need notice
        self->world.settings = settings;
    else
        world_set_settings(&self->world, &settings);
    return 0;
}

static int world_tostring(lua_State *L)
{
    char text[64];
    snprintf(text, sizeof text, "world at %.6g s", check_world(L, 1, "tostring")->world.clock.time);
    lua_pushstring(L, text);
    return 1;
}

static int world_collect(lua_State *L)
{
    LuaWorld *self = check_self(L, 1, WORLD, "collect");
    if (self->collected || self->busy) return 0;
    world_free(&self->world);
    self->collected = true;
    return 0;
}

typedef struct Numbered {
    lua_Integer number;
    int index;
} Numbered;

static int by_number(const void *a, const void *b)
{
    return ((const Numbered *)a)->number < ((const Numbered *)b)->number ? -1 : 1;
}

/// Pushes a list of the bodies with the tag numbered `tag`, or of all if that is 0, oldest first.
static void push_body_list(lua_State *L, const World *world, int tag)
{
    int most = world->bodies.count, count = 0;
    Numbered *order = lua_newuserdatauv(L, (size_t)most * sizeof *order, 0);
    lua_createtable(L, most, 0);
    lua_getiuservalue(L, 1, WORLD_BODIES);
    for (int i = 0; i < most; i++, lua_pop(L, 1)) {
        const LuaBody *body = lua_rawgeti(L, -1, i + 1) == LUA_TUSERDATA ? lua_touserdata(L, -1) : NULL;
        if (body && (tag == 0 || world_body(world, i)->traits.tag == tag)) order[count++] = (Numbered){body->number, i};
    }
    qsort(order, (size_t)count, sizeof *order, by_number);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, -1, order[i].index + 1);
        lua_rawseti(L, -3, i + 1);
    }
    lua_pop(L, 1);
}

static int world_bodies(lua_State *L)
{
    const World *world = &check_world(L, 1, "bodies")->world;
    int tag = 0;
    if (!lua_isnoneornil(L, 2)) {
        option_store(L, 2, "bodies", &(Option){"tag", OPTION_STRING, .offset = IN_LUA}, NULL);
        lua_getiuservalue(L, 1, WORLD_TAGS);
        tag = option_fetch(L, -1, lua_tostring(L, 2)) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : -1;
    }
    push_body_list(L, world, tag);
    return 1;
}

static int world_cast_ray(lua_State *L)
{
    const World *world = &check_world(L, 1, "raycast")->world;
    Vec3 from = check_vector(L, 2, "raycast", "from"), way = vunit(check_vector(L, 3, "raycast", "direction"));
    if (vzero(way)) fail(L, "raycast", "direction must have a length above 0");
    RayHit hit = world_raycast(world, from, way,
                               lua_isnoneornil(L, 4) ? INFINITY : check_number(L, 4, "raycast", "reach", 0, INFINITY));
    if (hit.body == NONE) {
        lua_pushnil(L);
        return 1;
    }
    lua_getiuservalue(L, 1, WORLD_BODIES);
    lua_createtable(L, 0, 5);
    set_body(L, "body", lua_gettop(L) - 1, hit.body);
    set_vector(L, "point", hit.point);
    set_vector(L, "normal", vadd(hit.normal, VEC_ZERO));
    set_face(L, "face", hit.face);
    set_number(L, "distance", hit.distance);
    return 1;
}

typedef struct Blast {
    Vec3 pos;
    double radius, impulse;
} Blast;

static int world_explode(lua_State *L)
{
    static const Option options[] = {{"pos", OPTION_VECTOR, .offset = AT(Blast, pos)},
                                     {"radius", OPTION_NUMBER, AT(Blast, radius), ABOVE_ZERO},
                                     {"impulse", OPTION_NUMBER, AT(Blast, impulse), ANY_SIGN},
                                     {0}};
    LuaWorld *self = check_world(L, 1, "explode");
    check_idle(L, self, "explode");
    Blast blast = {.radius = 5, .impulse = 10};
    options_read(L, 2, "explode", (OptionGroup[]){{options, &blast}, {0}});
    push_body_list(L, &self->world, 0);
    lua_createtable(L, (int)lua_rawlen(L, -1), 0);
    for (int i = 1, count = 0; lua_rawgeti(L, -2, i) == LUA_TUSERDATA || (lua_pop(L, 1), false); i++) {
        int index = check_body(L, -1, "explode").index;
        Vec3 impulse = blast_impulse(&self->world, index, blast.pos, blast.radius, blast.impulse);
        if (vzero(impulse)) {
            lua_pop(L, 1);
            continue;
        }
        body_apply_impulse(&self->world, index, impulse, body_state(&self->world, index).pos);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

/// core.clock(world, what, seconds [, time, residue]): the clock that many seconds after now, or after the one given.
static int core_clock(lua_State *L)
{
    const char *what = luaL_checkstring(L, 2);
    Clock clock = check_world(L, 1, what)->world.clock;
    if (!lua_isnoneornil(L, 4)) clock = (Clock){luaL_checknumber(L, 4), luaL_checknumber(L, 5)};
    clock = clock_add(clock, check_number(L, 3, what, "seconds", 0, 1e9));
    lua_pushnumber(L, clock.time);
    lua_pushnumber(L, clock.residue);
    return 2;
}

/// core.advance(world, time, residue): true on arrival, false at a pause, or a notice's name and its events.
/// The first event is a dynamic body's, and never a sensor's, where there is that choice.
static int core_advance(lua_State *L)
{
    LuaWorld *self = check_world(L, 1, "run");
    Clock until = {check_number(L, 2, "run", "the time", 0, LARGEST), check_number(L, 3, "run", "the residue", -1, 1)};
    lua_getiuservalue(L, 1, WORLD_BODIES);
    Caller caller = {L, lua_gettop(L)};
    Stop stop;
    Notice notice;
    enter_world(self, &caller, "run");
    Status status = world_advance(&self->world, until, &stop, &notice);
    leave_world(self);
    check_status(L, "run", status);
    lua_pushboolean(L, stop == STOP_ARRIVED);
    if (stop != STOP_NOTICE) return 1;
    const Traits *traits = &world_body(&self->world, notice.bodies[0])->traits;
    int first = notice.kind == NOTICE_HIT ? traits->kind != KIND_DYNAMIC : traits->sensor;
    lua_pushstring(L, notice_names[notice.kind]);
    push_event(L, caller.bodies, &notice, first);
    if (notice.bodies[0] == notice.bodies[1]) return 2;
    push_event(L, caller.bodies, &notice, !first);
    return 3;
}

/// core.watch(world or body, name, wanted)
static int core_watch(lua_State *L)
{
    unsigned bit = 1U << luaL_checkoption(L, 2, NULL, notice_names);
    BodyRef ref = luaL_testudata(L, 1, WORLD) ? (BodyRef){check_world(L, 1, "on"), NONE} : check_body(L, 1, "on");
    World *world = &ref.owner->world;
    unsigned kinds = ref.index == NONE ? world->watch : world_body(world, ref.index)->watch;
    if (bit == 1U << NOTICE_APEX) check_idle(L, ref.owner, "on");
    world_watch(world, ref.index, lua_toboolean(L, 3) ? kinds | bit : kinds & ~bit);
    return 0;
}

/// core.forecast(world, until, flights_only [, body or world, event]): the corners of where its dynamic bodies will go.
static int core_forecast(lua_State *L)
{
    LuaWorld *self = check_world(L, 1, "forecast");
    Forecast forecast = {luaL_checknumber(L, 2), NONE, find_name(L, 5, notice_names), lua_toboolean(L, 3)};
    if (luaL_testudata(L, 4, BODY)) forecast.body = check_body(L, 4, "forecast").index;
    lua_getiuservalue(L, 1, WORLD_BODIES);
    Caller caller = {L, lua_gettop(L)};
    enter_world(self, &caller, "forecast");
    Bounds bounds = world_forecast(&self->world, &forecast);
    leave_world(self);
    return push_bounds(L, bounds);
}

static int core_is_still(lua_State *L)
{
    lua_pushboolean(L, world_is_still(&check_world(L, 1, "still")->world));
    return 1;
}

void open_worlds(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__index", world_index},
                                           {"__newindex", world_assign},
                                           {"__tostring", world_tostring},
                                           {"__gc", world_collect},
                                           {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"bodies", world_bodies}, {"raycast", world_cast_ray}, {"explode", world_explode}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"world", core_world}, {"clock", core_clock},       {"advance", core_advance},
        {"watch", core_watch}, {"is_still", core_is_still}, {"forecast", core_forecast},
        {NULL, NULL}};
    define_type(L, WORLD, metamethods, methods);
    luaL_newmetatable(L, "lob.event");
    lua_setfield(L, -2, "event_metatable");
    luaL_setfuncs(L, functions, 0);
    lua_getfield(L, -1, "world_methods");
    luaL_setfuncs(L, maker_methods, 0);
    luaL_setfuncs(L, joint_makers, 0);
    lua_pop(L, 1);
}
