// The parts of world:compound.
#include "bind/body.h"
#include "bind/shapes.h"
#include "collide/mesh.h"

#define MOST_MEMBERS 1000

static const char *const member_names[] = {"sphere", "box", "capsule", "cylinder", "hull", "polygon", "ring", NULL};

static const Option member_options[] = {
    {"shape", OPTION_CHOICE, IN_LUA, .choices = member_names},
    {"pos", OPTION_VECTOR, .offset = AT(BodyDef, state.pos)},
    {"rot", OPTION_ROTATION, .offset = AT(BodyDef, state.rot)},
    {"mass", OPTION_NUMBER, AT(BodyDef, traits.projectile.mass), ABOVE_ZERO},
    {"radius", OPTION_NUMBER, AT(BodyDef, traits.projectile.radius), .min = SMALLEST, .max = 1e8},
    {"name", OPTION_STRING, .offset = IN_LUA},
    {0},
};

static const Option color_options[] = {{"color", OPTION_COLOR, .offset = AT(Member, color)}, {0}};

/// A userdata, so that an error in a later part frees the earlier ones.
typedef struct Members {
    int count;
    Member items[];
} Members;

static int members_collect(lua_State *L)
{
    Members *self = lua_touserdata(L, 1);
    while (self->count > 0) shape_release(&self->items[--self->count].shape);
    return 0;
}

static Member read_member(lua_State *L, const char *what, int options)
{
    if (!lua_istable(L, options))
        fail(L, what, "must be a table such as {shape = \"box\"}, got %s", describe(L, options));
    option_fetch(L, options, "shape");
    option_store(L, -1, what, member_options, NULL);
    BodyDef def = default_body((ShapeKind)find_name(L, -1, shape_names));
    Member member = {0};
    def.traits.kind = KIND_DYNAMIC; // so that it is centred
    def.collider.material.rolling = -1;
    options_read(L, options, what,
                 (OptionGroup[]){{member_options, &def},
                                 {shape_options[def.collider.shape.kind], &def},
                                 {material_options, &def.collider.material},
                                 {color_options, &member},
                                 {0}});
    take_radius(L, what, &def);
    read_shape(L, what, options, 0, &def);
    return (Member){def.collider.shape,         def.state.pos, def.state.rot, def.collider.material,
                    def.traits.projectile.mass, member.color};
}

// If no part has a mass, the body's is shared by volume.
void read_compound(lua_State *L, int options, BodyDef *def)
{
    size_t count = option_fetch(L, options, "parts") == LUA_TTABLE ? lua_rawlen(L, -1) : 0;
    if (count == 0 || count > MOST_MEMBERS)
        fail(L, "compound", "parts must list from 1 to %d tables such as {shape = \"box\", pos = {1, 0}}, got %zu",
             MOST_MEMBERS, count);
    int list = lua_gettop(L);
    Members *members = push_holder(L, sizeof *members + count * sizeof(Member), "lob.members", members_collect);
    lua_createtable(L, (int)count, 0);
    int names = lua_gettop(L);
    bool weighed = false;
    for (int i = 1; i <= (int)count; i++, lua_settop(L, names)) {
        lua_rawgeti(L, list, i);
        members->items[i - 1] = read_member(L, lua_pushfstring(L, "compound: parts[%d]", i), names + 1);
        members->count = i;
        weighed |= option_given(L, names + 1, "mass");
        if (option_fetch(L, names + 1, "name") == LUA_TNIL) lua_pushinteger(L, i);
        lua_rawseti(L, names, i);
    }
    double mass = 0;
    for (Member *member = members->items; member < members->items + count; member++) {
        mass += member->mass;
        if (!weighed) member->mass = shape_volume(&member->shape);
    }
    if (weighed && !option_given(L, options, "mass")) def->traits.projectile.mass = mass;
    MeshResult result = shape_compound(&def->collider.shape, members->items, members->count, VEC_ZERO, MOST_LUMPS);
    if (result == MESH_TOO_MANY)
        fail(L, "compound",
             "parts must come to at most %d convex pieces: a ring is 64, and a concave polygon about half as many as "
             "its points",
             MOST_LUMPS);
    if (result != MESH_OK) check_status(L, "compound", STATUS_NO_MEMORY);
}
