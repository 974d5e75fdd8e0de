// Advancing a world, and the events that come out of it.
#include "bind/body.h"

#include "bind/vector.h"
#include "world/predict.h"

static const char *const event_names[] = {"hit", "enter", "leave", "apex", "rest", "break", NULL};

static const char *face_name(int code)
{
    static const char *const names[] = {"back", "down", "left", "", "right", "up", "front"};
    return names[code + 3];
}

void set_body(lua_State *L, const char *key, int bodies, int index)
{
    lua_rawgeti(L, bodies, index + 1);
    lua_setfield(L, -2, key);
}

void set_face(lua_State *L, const char *key, int code)
{
    lua_pushstring(L, face_name(code));
    lua_setfield(L, -2, key);
}

void push_event(lua_State *L, int bodies, const WorldEvent *event, int end)
{
    lua_createtable(L, 0, event->kind == EVENT_HIT ? 12 : 6);
    luaL_setmetatable(L, "lob.event");
    lua_pushstring(L, event_names[event->kind]);
    lua_setfield(L, -2, "name");
    set_number(L, "time", event->time);
    set_body(L, "body", bodies, event->bodies[end]);
    set_vector(L, "pos", event->pos[end]);
    set_vector(L, "vel", event->vel[end]);
    if (event->bodies[0] != event->bodies[1]) set_body(L, "other", bodies, event->bodies[!end]);
    if (event->kind != EVENT_HIT) return;
    set_vector(L, "point", event->point);
    set_vector(L, "normal", vmadd(VEC_ZERO, event->normal, end ? 1 : -1));
    set_vector(L, "impulse", vmadd(VEC_ZERO, event->impulse, end ? 1 : -1));
    set_number(L, "speed", event->speed);
    set_face(L, "face", event->faces[end]);
    set_face(L, "other_face", event->faces[!end]);
    for (int side = 0; side < 2; side++) {
        if (!event->members[side]) continue;
        lua_rawgeti(L, bodies, event->bodies[side] + 1);
        push_part_name(L, lua_gettop(L), event->members[side]);
        lua_setfield(L, -3, side == end ? "part" : "other_part");
        lua_pop(L, 1);
    }
}

/// core.clock(world, what, seconds [, time, residue]): the clock that many seconds after now, or after the one given.
static int core_clock(lua_State *L)
{
    const char *what = luaL_checkstring(L, 2);
    Clock clock = check_world(L, 1, what)->world.model.clock;
    if (!lua_isnoneornil(L, 4)) clock = (Clock){luaL_checknumber(L, 4), luaL_checknumber(L, 5)};
    clock = clock_add(clock, check_number(L, 3, what, "seconds", 0, 1e9));
    lua_pushnumber(L, clock.time);
    lua_pushnumber(L, clock.residue);
    return 2;
}

/// Pushes an event's name, and what it is to each of its bodies. The first is a dynamic body's, and never a sensor's,
/// where there is that choice. The world is at 1.
static int push_sides(lua_State *L, const World *world, const WorldEvent *event)
{
    lua_getiuservalue(L, 1, WORLD_BODIES);
    int bodies = lua_gettop(L);
    const Body *body = world_body(world, event->bodies[0]);
    int first = event->kind == EVENT_HIT ? body->traits.kind != KIND_DYNAMIC : body->collider.filter.sensor;
    lua_pushstring(L, event_names[event->kind]);
    push_event(L, bodies, event, first);
    if (event->kind == EVENT_BREAK) {
        push_broken_joint(L, 1, event);
        lua_setfield(L, -2, "joint");
        set_vector(L, "point", event->point);
        set_vector(L, "force", event->force);
    }
    if (event->bodies[0] == event->bodies[1]) return 2;
    push_event(L, bodies, event, !first);
    return 3;
}

/// core.part(world, body): ends the body's overlaps, and gives the first "enter" or "leave" that it has yet to hear of.
static int core_part(lua_State *L)
{
    BodyRef ref = check_body(L, 2, "remove");
    check_idle(L, check_world(L, 1, "remove"), "remove");
    body_end_overlaps(&ref.owner->world, ref.index);
    WorldEvent event;
    return world_take_crossing(&ref.owner->world, ref.index, &event) ? push_sides(L, &ref.owner->world, &event) : 0;
}

/// core.advance(world, time, residue): true on arrival, false at a pause, or as push_sides.
static int core_advance(lua_State *L)
{
    LuaWorld *self = check_world(L, 1, "run");
    Clock until = {check_number(L, 2, "run", "the time", 0, LARGEST), check_number(L, 3, "run", "the residue", -1, 1)};
    lua_getiuservalue(L, 1, WORLD_BODIES);
    Caller caller = {L, lua_gettop(L)};
    Stop stop;
    WorldEvent event;
    enter_world(self, &caller, "run");
    Status status = history_advance(&self->history, &self->world, until, &stop, &event);
    leave_world(self);
    check_status(L, "run", status);
    lua_pushboolean(L, stop == STOP_ARRIVED);
    return stop == STOP_EVENT ? push_sides(L, &self->world, &event) : 1;
}

/// core.watch(world or body, name, wanted)
static int core_watch(lua_State *L)
{
    unsigned bit = 1U << luaL_checkoption(L, 2, NULL, event_names);
    BodyRef ref = luaL_testudata(L, 1, WORLD_TYPE) ? (BodyRef){check_world(L, 1, "on"), NONE} : check_body(L, 1, "on");
    World *world = &ref.owner->world;
    unsigned kinds = ref.index == NONE ? world->model.watch : world_body(world, ref.index)->watch;
    if (bit == 1U << EVENT_APEX) check_idle(L, ref.owner, "on");
    world_watch(world, ref.index, lua_toboolean(L, 3) ? kinds | bit : kinds & ~bit);
    return 0;
}

/// core.forecast(world, until, flights_only [, body or world, event]): the corners of where its dynamic bodies will go.
static int core_forecast(lua_State *L)
{
    LuaWorld *self = check_world(L, 1, "forecast");
    Forecast forecast = {luaL_checknumber(L, 2), NONE, find_name(L, 5, event_names), lua_toboolean(L, 3)};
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

void open_running(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"clock", core_clock},       {"advance", core_advance}, {"watch", core_watch}, {"is_still", core_is_still},
        {"forecast", core_forecast}, {"part", core_part},       {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    luaL_newmetatable(L, "lob.event");
    lua_setfield(L, -2, "event_metatable");
}
