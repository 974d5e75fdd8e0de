// The C half of world:snapshot and world:restore.
#include "bind/body.h"

#include "bind/path.h"

#define SNAPSHOT "lob.snapshot"

/// A snapshot's user values.
enum { SNAPSHOT_WORLD = 1, SNAPSHOT_BODIES, SNAPSHOT_JOINTS, SNAPSHOT_FIELDS };

typedef struct Snapshot {
    World world;
    bool held;
} Snapshot;

static int core_snapshot(lua_State *L)
{
    LuaWorld *owner = check_world(L, 1, "snapshot");
    check_idle(L, owner, "snapshot");
    lua_settop(L, 1);
    note_weight(L, (size_t)owner->world.model.bodies.count * sizeof(Body));
    Snapshot *self = lua_newuserdatauv(L, sizeof *self, SNAPSHOT_FIELDS);
    self->held = false;
    luaL_setmetatable(L, SNAPSHOT);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, 2, SNAPSHOT_WORLD);
    lua_getiuservalue(L, 1, WORLD_BODIES);
    push_copy(L, 3);
    lua_newtable(L); // a body's table of fields is replaced, never changed, so it need not be copied
    for (lua_pushnil(L); lua_next(L, 4);) {
        lua_getiuservalue(L, -1, BODY_FIELDS);
        lua_rawset(L, 5);
    }
    lua_setiuservalue(L, 2, SNAPSHOT_FIELDS);
    lua_setiuservalue(L, 2, SNAPSHOT_BODIES);
    lua_getiuservalue(L, 1, WORLD_JOINTS);
    push_copy(L, -1);
    lua_setiuservalue(L, 2, SNAPSHOT_JOINTS);
    self->held = world_copy(&self->world, &owner->world);
    if (!self->held) check_status(L, "snapshot", STATUS_NO_MEMORY);
    lua_settop(L, 2);
    return 1;
}

static int core_restore(lua_State *L)
{
    LuaWorld *owner = check_world(L, 1, "restore");
    check_idle(L, owner, "restore");
    const Snapshot *self = luaL_testudata(L, 2, SNAPSHOT);
    lua_settop(L, 2);
    if (!self || !self->held || lua_getiuservalue(L, 2, SNAPSHOT_WORLD) == LUA_TNONE || !lua_rawequal(L, 1, 3))
        fail(L, "restore", "needs a snapshot of this world, got %s", self ? "another world's" : describe(L, 2));
    lua_getiuservalue(L, 2, SNAPSHOT_BODIES);
    push_copy(L, 4);
    lua_getiuservalue(L, 2, SNAPSHOT_JOINTS);
    push_copy(L, 6);
    if (!world_restore(&owner->world, &self->world)) check_status(L, "restore", STATUS_NO_MEMORY);
    owner->scenery++;
    lua_setiuservalue(L, 1, WORLD_JOINTS);
    lua_pop(L, 1);
    lua_setiuservalue(L, 1, WORLD_BODIES);
    lua_getiuservalue(L, 2, SNAPSHOT_FIELDS);
    for (lua_pushnil(L); lua_next(L, 5); lua_pop(L, 1)) body_keep_fields(L, 6, 7);
    return 0;
}

static int snapshot_collect(lua_State *L)
{
    Snapshot *self = check_self(L, 1, SNAPSHOT, "collect");
    if (self->held) world_free(&self->world);
    self->held = false;
    return 0;
}

void open_snapshots(lua_State *L)
{
    define_type(L, SNAPSHOT, (const luaL_Reg[]){{"__gc", snapshot_collect}, {NULL, NULL}},
                (const luaL_Reg[]){{NULL, NULL}});
    luaL_setfuncs(L, (const luaL_Reg[]){{"snapshot", core_snapshot}, {"restore", core_restore}, {NULL, NULL}}, 0);
}
