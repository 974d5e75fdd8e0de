// Bodies as Lua sees them.
#pragma once

#include "bind/world.h"

#define BODY "lob.body"

/// A body's user values.
enum {
    BODY_WORLD = 1,
    BODY_FIELDS, ///< The table of fields that only Lua needs.
    BODY_FORCE,  ///< Its force function again, if it has one, since that is called so often.
};

typedef struct LuaBody {
    LuaWorld *owner;
    int index;
    unsigned generation;
    lua_Integer number; ///< Counts up from 1 as bodies are made.
    ShapeKind shape;
    unsigned edition; ///< Moves on when anything but its motion is changed.
} LuaBody;

typedef struct BodyRef {
    LuaWorld *owner;
    int index;
} BodyRef;

extern const char *const shape_names[];

/// Raises an error if the body was removed.
BodyRef check_body(lua_State *L, int index, const char *what);

/// Pushes WORLD_BODIES of the world that the body at `index` is in, and returns where it is.
int push_bodies_of(lua_State *L, int index);

extern const Option material_options[]; ///< Fill a Material.

#define BODY_GROUPS 6 // with the one that ends them

/// The options of a body of this shape, filling `def`.
void body_option_groups(BodyDef *def, OptionGroup groups[BODY_GROUPS]);

/// Checks the values that only Lua keeps, in the table at `fields`, and brings `def` into line with them.
void body_apply_fields(lua_State *L, const char *what, int world, int fields, BodyDef *def);

/// Sets the values of the body at `index` that only Lua keeps, from the table at `fields`.
void body_keep_fields(lua_State *L, int index, int fields);

/// Among a compound's fields: the name of each part, or its number.
#define PART_NAMES "part names"

void push_part_name(lua_State *L, int body, int member);

/// body:predict, with the body at 1 and the options at 2.
int body_predict(lua_State *L);

/// body:contacts
int method_contacts(lua_State *L);

/// core.remove(body)
int core_remove(lua_State *L);

int body_index(lua_State *L);
int body_assign(lua_State *L);

void open_bodies(lua_State *L);
