// Worlds as Lua sees them.
#pragma once

#include "bind/types.h"
#include "world/body.h"
#include "world/history.h"

#define WORLD_TYPE "lob.world"

/// A world's user values.
enum {
    WORLD_BODIES = 1, ///< Each body's userdata, by its index plus one.
    WORLD_TAGS,       ///< Each tag's number, by its name.
    WORLD_JOINTS,     ///< Each joint's userdata, by its link's id plus one.
};

typedef struct LuaWorld {
    World world;
    History history; ///< Kept only while the world is shown.
    bool collected;
    bool busy; ///< The core is running, so a force function must not change anything.
    int tag_count;
    lua_Integer made;    ///< How many bodies there have been.
    lua_Integer scenery; ///< Moves on when a static body comes, goes or changes.
} LuaWorld;

/// Who is running the core, for its hooks to call back to.
typedef struct Caller {
    lua_State *L;
    int bodies; ///< Where WORLD_BODIES is on the stack.
} Caller;

LuaWorld *check_world(lua_State *L, int index, const char *what);

/// Raises an error if the world may not be changed just now. Every change begins with this.
void check_idle(lua_State *L, LuaWorld *self, const char *what);

/// Brackets any call into the core that may call force functions. Nothing between the two may raise.
void enter_world(LuaWorld *self, Caller *caller, const char *what);
void leave_world(LuaWorld *self);

/// Pushes the event that `event` is to the body at one `end` of it. `bodies` is where WORLD_BODIES is.
void push_event(lua_State *L, int bodies, const WorldEvent *event, int end);

/// Set a field of the table on top of the stack.
void set_body(lua_State *L, const char *key, int bodies, int index);
void set_face(lua_State *L, const char *key, int code);

void open_worlds(lua_State *L);
void open_running(lua_State *L);

extern const luaL_Reg query_methods[];

/// core.moving(world): the bodies that are not static, and a number that changes when the others do.
int core_moving(lua_State *L);

// These add to the world's methods, which are on top of the stack.
void add_makers(lua_State *L);
void add_joint_makers(lua_State *L);
int make_attractor(lua_State *L);

/// Pushes the joint that broke, in the world at `world`.
void push_broken_joint(lua_State *L, int world, const WorldEvent *event);

void open_attractors(lua_State *L);
void open_joints(lua_State *L);
void open_snapshots(lua_State *L);
