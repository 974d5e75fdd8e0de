#include "bind/measures.h"

#include "bind/body.h"
#include "bind/vector.h"
#include "world/predict.h"

#define GRAPH_POINTS 300

static const char *const force_names[] = {"weight", "drag",  "lift",   "normal",     "friction", "tension",
                                          "spring", "joint", "thrust", "attraction", "applied",  "buoyancy"};

void push_energy(lua_State *L, Energy energy)
{
    lua_createtable(L, 0, 4);
    set_number(L, "kinetic", energy.kinetic);
    set_number(L, "potential", energy.potential + 0);
    set_number(L, "elastic", energy.elastic);
    set_number(L, "total", energy_total(energy));
}

/// Adds to the list on top of the stack. `bodies` is where WORLD_BODIES is.
static void list_force(lua_State *L, const World *world, int bodies, NamedForce force)
{
    lua_createtable(L, 0, 3);
    lua_pushstring(L, force_names[force.name]);
    lua_setfield(L, -2, "name");
    set_vector(L, "force", force.force);
    if (force.other != NONE && body_exists(world, force.other, force.generation))
        set_body(L, "other", bodies, force.other);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int forces_collect(lua_State *L)
{
    NamedForces *forces = lua_touserdata(L, 1);
    array_free(forces);
    return 0;
}

int method_forces(lua_State *L)
{
    check_body(L, 1, "forces");
    Caller caller = {L, push_bodies_of(L, 1)};
    NamedForces *forces = push_holder(L, sizeof *forces, "lob.forces", forces_collect);
    BodyRef ref = check_body(L, 1, "forces");
    enter_world(ref.owner, &caller, "forces");
    Status status = world_forces(&ref.owner->world, ref.index, forces);
    leave_world(ref.owner);
    check_status(L, "forces", status);
    lua_createtable(L, forces->count, 0);
    for (int i = 0; i < forces->count; i++) list_force(L, &ref.owner->world, caller.bodies, forces->items[i]);
    return 1;
}

/// core.keep_history(world, interval, memory, always): with an interval of 0, it is forgotten.
static int core_keep_history(lua_State *L)
{
    LuaWorld *self = check_world(L, 1, "history");
    double interval = check_number(L, 2, "history", "the interval", 0, LARGEST);
    double memory = luaL_optnumber(L, 3, 0);
    if (self->busy) return 0;
    if (interval == 0) history_free(&self->history);
    if (self->history.interval == 0) self->history.warned = -1;
    self->history.interval = interval;
    self->history.memory = memory;
    self->history.always = lua_toboolean(L, 4);
    return 0;
}

/// core.note(world, bodies...): brings the history up to now, and keeps a log of each of those from now on.
static int core_note(lua_State *L)
{
    LuaWorld *self = check_world(L, 1, "history");
    int count = lua_gettop(L);
    if (self->busy) return 0;
    for (int i = 2; i <= count; i++) {
        BodyRef ref = check_body(L, i, "history");
        if (ref.owner != self || history_log(&self->history, world_body(&self->world, ref.index)->generation)) continue;
        history_expect_change(&self->history, &self->world);
        history_follow(&self->history, &self->world, ref.index);
    }
    lua_getiuservalue(L, 1, WORLD_BODIES);
    Caller caller = {L, lua_gettop(L)};
    enter_world(self, &caller, "history");
    Status status = history_note(&self->history, &self->world);
    leave_world(self);
    check_status(L, "history", status);
    return 0;
}

/// The log of the body at 2, which may have been removed; or of the whole world at 1, if that is nil.
static const Log *read_log(lua_State *L)
{
    const History *history = &check_world(L, 1, "history")->history;
    if (lua_isnoneornil(L, 2)) return &history->system;
    return history_log(history, ((const LuaBody *)luaL_checkudata(L, 2, BODY))->generation);
}

/// core.reading(world, body, time): a table of what was read then, or nothing.
static int core_reading(lua_State *L)
{
    const Log *log = read_log(L);
    Reading reading;
    if (!log || !log_at(log, luaL_checknumber(L, 3), &reading)) return 0;
    lua_getiuservalue(L, 1, WORLD_BODIES);
    int bodies = lua_gettop(L);
    push_energy(L, reading.bulk.energy);
    set_number(L, "mass", reading.bulk.mass);
    set_vector(L, "pos", reading.bulk.pos);
    set_vector(L, "vel", reading.bulk.vel);
    set_number(L, "lost", reading.lost);
    set_number(L, "received", reading.received);
    set_number(L, "spin", reading.spin);
    lua_createtable(L, reading.force_count, 0);
    for (const KeptForce *kept = reading.forces; kept < reading.forces + reading.force_count; kept++)
        list_force(L, &check_world(L, 1, "history")->world, bodies,
                   (NamedForce){kept->name, kept->other, kept->generation, from_floats(kept->force)});
    lua_setfield(L, -2, "forces");
    return 1;
}

/// core.reading_times(world, body, from): enough of the times from then on to draw a graph by, with all of the jumps.
static int core_reading_times(lua_State *L)
{
    double from = luaL_checknumber(L, 3), kept = -INFINITY;
    lua_createtable(L, 4 * GRAPH_POINTS, 0); // all the room that it needs, so no finalizer runs while the log is read
    const Log *log = read_log(L);
    int count = log ? log->readings.count : 0, listed = 0;
    for (int i = 0; i < count; i++) {
        const Reading *all = log->readings.items;
        double time = all[i].time, least = (all[count - 1].time - greater(from, all[0].time)) / GRAPH_POINTS;
        bool jumps = i + 1 < count && all[i + 1].time == time && listed < 2 * GRAPH_POINTS;
        if (time < from || time == kept || !(jumps || time - kept >= least || i == count - 1)) continue;
        if (jumps && time > all[0].time) {
            lua_pushnumber(L, nextafter(time, 0));
            lua_rawseti(L, -2, ++listed);
        }
        lua_pushnumber(L, kept = time);
        lua_rawseti(L, -2, ++listed);
    }
    return 1;
}

/// core.took_off(body): when it last left what it was resting, rolling or hanging on; or nothing.
static int core_took_off(lua_State *L)
{
    BodyRef ref = check_body(L, 1, "history");
    const Path *path = &trail_of(world_body(&ref.owner->world, ref.index))->path;
    int first = path->entries.count;
    while (first > 0 && path->entries.items[first - 1].start >= ref.owner->world.model.clock.time) first--;
    int end = first;
    while (first > 0 && !path->entries.items[first - 1].stepped) first--;
    if (first == 0) return 0;
    lua_pushnumber(L, first < end ? path->entries.items[first].start : ref.owner->world.model.clock.time);
    return 1;
}

const luaL_Reg history_functions[] = {{"keep_history", core_keep_history}, {"note", core_note},
                                      {"reading", core_reading},           {"reading_times", core_reading_times},
                                      {"took_off", core_took_off},         {NULL, NULL}};
