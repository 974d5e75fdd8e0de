// Attractors as Lua sees them.
#include "bind/world.h"

#define ATTRACTOR "lob.attractor"

typedef struct LuaAttractor {
    LuaWorld *owner; ///< Kept alive by the user value.
    unsigned generation;
} LuaAttractor;

// The Sun's strength is 1.3e20.
static const Option options[] = {{"pos", OPTION_VECTOR, .offset = AT(Attractor, pos)},
                                 {"strength", OPTION_NUMBER, AT(Attractor, strength), .min = -1e24, .max = 1e24},
                                 {0}};

static const char *const read_only[] = {"removed", NULL};

int make_attractor(lua_State *L)
{
    LuaWorld *owner = check_world(L, 1, "attractor");
    check_idle(L, owner, "attractor");
    Attractor attractor = {0};
    options_read(L, 2, "attractor", (OptionGroup[]){{options, &attractor}, {0}});
    if (!option_given(L, 2, "strength"))
        fail(L, "attractor", "strength is missing: it must be the acceleration at 1 m, or G times a planet's mass");
    LuaAttractor *self = lua_newuserdatauv(L, sizeof *self, 1);
    attractor.generation = ++owner->world.model.generations;
    *self = (LuaAttractor){owner, attractor.generation};
    luaL_setmetatable(L, ATTRACTOR);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    if (!attractor_put(&owner->world, attractor)) check_status(L, "attractor", STATUS_NO_MEMORY);
    return 1;
}

static const Attractor *find(const LuaAttractor *self)
{
    return self->owner->collected ? NULL : attractor_find(&self->owner->world, self->generation);
}

static Attractor check_attractor(lua_State *L, const char *what)
{
    const Attractor *attractor = find(check_self(L, 1, ATTRACTOR, what));
    if (!attractor) fail(L, what, "this attractor was removed");
    return *attractor;
}

static int attractor_index(lua_State *L)
{
    if (push_method(L)) return 1;
    if (find_name(L, 2, read_only) >= 0) {
        lua_pushboolean(L, !find(check_self(L, 1, ATTRACTOR, "attractor")));
        return 1;
    }
    Attractor attractor = check_attractor(L, "attractor");
    option_push(L, check_field(L, "attractor", read_only, (OptionGroup[]){{options, &attractor}, {0}}, NULL),
                &attractor);
    return 1;
}

static int attractor_assign(lua_State *L)
{
    Attractor attractor = check_attractor(L, "attractor");
    LuaWorld *owner = ((LuaAttractor *)lua_touserdata(L, 1))->owner;
    check_idle(L, owner, "attractor");
    if (find_name(L, 2, read_only) >= 0) fail(L, "attractor", "removed can't be assigned");
    option_store(L, 3, "attractor",
                 check_field(L, "attractor", read_only, (OptionGroup[]){{options, &attractor}, {0}}, NULL), &attractor);
    attractor_put(&owner->world, attractor);
    return 0;
}

static int method_remove(lua_State *L)
{
    Attractor attractor = check_attractor(L, "remove");
    LuaWorld *owner = ((LuaAttractor *)lua_touserdata(L, 1))->owner;
    check_idle(L, owner, "remove");
    attractor_remove(&owner->world, attractor.generation);
    return 0;
}

static int attractor_tostring(lua_State *L)
{
    lua_pushliteral(L, "attractor");
    return 1;
}

void open_attractors(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__index", attractor_index},
                                           {"__newindex", attractor_assign},
                                           {"__tostring", attractor_tostring},
                                           {NULL, NULL}};
    define_type(L, ATTRACTOR, metamethods, (const luaL_Reg[]){{"remove", method_remove}, {NULL, NULL}});
}
