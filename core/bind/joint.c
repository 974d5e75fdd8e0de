// Joints as Lua sees them.
#include "bind/body.h"

#include "bind/vector.h"
#include "world/joint.h"

#define JOINT "lob.joint"

typedef struct LuaJoint {
    LuaWorld *owner; ///< Kept alive by the user value.
    int id;
    unsigned generation;
    JointKind kind;
} LuaJoint;

static const char *const joint_names[] = {"rod", "rope", "spring", "hinge"};

#define LENGTH_OPTION(least)                                                                                           \
    {                                                                                                                  \
        "length", OPTION_NUMBER, AT(JointTraits, length), .min = (least), .max = LARGEST                               \
    }

static const Option trait_options[][5] = {
    [JOINT_ROD] = {LENGTH_OPTION(SMALLEST)},
    [JOINT_ROPE] = {LENGTH_OPTION(SMALLEST)},
    [JOINT_SPRING] = {LENGTH_OPTION(0),
                      {"stiffness", OPTION_NUMBER, AT(JointTraits, stiffness), FROM_ZERO},
                      {"damping", OPTION_NUMBER, AT(JointTraits, damping), FROM_ZERO}},
    [JOINT_HINGE] = {{"min", OPTION_NUMBER, AT(JointTraits, min), .min = -180, .max = 180},
                     {"max", OPTION_NUMBER, AT(JointTraits, max), .min = -180, .max = 180},
                     {"motor", OPTION_NUMBER, AT(JointTraits, motor), .min = -1e6, .max = 1e6},
                     {"torque", OPTION_NUMBER, AT(JointTraits, torque), FROM_ZERO}},
};

static const Option line_options[] = {{"a", OPTION_ANY, .offset = IN_LUA},
                                      {"b", OPTION_ANY, .offset = IN_LUA},
                                      {"a_pos", OPTION_VECTOR, .offset = AT(JointDef, anchors[0])},
                                      {"b_pos", OPTION_VECTOR, .offset = AT(JointDef, anchors[1])},
                                      {0}};
static const Option hinge_options[] = {{"a", OPTION_ANY, .offset = IN_LUA},
                                       {"b", OPTION_ANY, .offset = IN_LUA},
                                       {"pos", OPTION_VECTOR, .offset = AT(JointDef, anchors[0])},
                                       {"axis", OPTION_VECTOR, .offset = AT(JointDef, axis)},
                                       {0}};

/// Returns where that end is, or NaN for the world itself.
static Vec3 read_end(lua_State *L, const char *what, const LuaWorld *owner, int end, JointDef *def)
{
    const char *key = end ? "b" : "a";
    Vec3 place = VEC_ZERO;
    bool missing = option_fetch(L, 2, key) == LUA_TNIL;
    def->bodies[end] = NONE;
    if (luaL_testudata(L, -1, BODY)) {
        BodyRef ref = check_body(L, -1, what);
        if (ref.owner != owner) fail(L, what, "%s must be in the same world", key);
        if (world_body(&owner->world, ref.index)->parent != NONE)
            fail(L, what, "%s rides on another body: detach it first", key);
        def->bodies[end] = ref.index;
        place = body_state(&owner->world.model, ref.index).pos;
    } else if (missing && def->kind == JOINT_HINGE) {
        place.x = NAN;
    } else if (!to_vector(L, -1, &place) || !(vlength(place) <= LARGEST)) {
        fail(L, what, "%s must be a body or a fixed point such as {0, 2}, got %s", key, describe(L, -1));
    }
    return place;
}

static void check_limits(lua_State *L, const JointTraits *traits)
{
    if (traits->min > traits->max)
        fail(L, "hinge", "min must be no more than max, %g, got %g", traits->max, traits->min);
}

static int make_joint(lua_State *L, JointKind kind)
{
    const char *what = joint_names[kind];
    LuaWorld *owner = check_world(L, 1, what);
    check_idle(L, owner, what);
    lua_settop(L, 2);
    LuaJoint *self = lua_newuserdatauv(L, sizeof *self, 1);
    JointDef def = {kind, .anchors = {{NAN, 0, 0}, {NAN, 0, 0}}, .axis = {0, 0, 1},
                    .traits = {.length = NAN, .stiffness = 100, .min = -INFINITY, .max = INFINITY}};
    options_read(L, 2, what,
                 (OptionGroup[]){{kind == JOINT_HINGE ? hinge_options : line_options, &def},
                                 {trait_options[kind], &def.traits},
                                 {0}});
    Vec3 places[2];
    for (int end = 0; end < 2; end++) places[end] = read_end(L, what, owner, end, &def);
    if (def.bodies[0] == def.bodies[1])
        fail(L, what,
             def.bodies[0] == NONE ? "a or b must be a body"
                                   : "a and b must be different: a joint can't tie a body to itself");
    check_limits(L, &def.traits);
    joint_types[kind]->place(&def, places);
    if (vzero(def.axis)) fail(L, what, "axis must have a length above 0");
    if (option_given(L, 2, "motor") && !option_given(L, 2, "torque")) def.traits.torque = LARGEST;
    if (kind <= JOINT_ROPE && def.traits.length < SMALLEST)
        fail(L, what, "length must be above 0, but a and b are in the same place");

    int id = joint_create(&owner->world, &def);
    if (id == NONE) check_status(L, what, STATUS_NO_MEMORY);
    *self = (LuaJoint){owner, id, model_link(&owner->world.model, id)->generation, kind};
    lua_settop(L, 3);
    luaL_setmetatable(L, JOINT);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, 3, 1);
    return 1;
}

static bool is_removed(const LuaJoint *self)
{
    return self->owner->collected || self->id >= self->owner->world.model.links.count ||
           model_link(&self->owner->world.model, self->id)->generation != self->generation;
}

static const LuaJoint *check_joint(lua_State *L, const char *what)
{
    const LuaJoint *self = check_self(L, 1, JOINT, what);
    if (is_removed(self)) fail(L, what, "this %s was removed, or one of its bodies was", joint_names[self->kind]);
    return self;
}

enum { REMOVED, ANGLE, A_POS, B_POS };
static const char *const read_only[] = {"removed", "angle", "a_pos", "b_pos", NULL};

static const Option *find_trait(lua_State *L, JointKind kind, JointTraits *traits)
{
    const OptionGroup groups[] = {{trait_options[kind], traits}, {0}};
    void *base;
    const Option *option = option_find(groups, lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL, &base);
    if (!option) fail_field(L, joint_names[kind], read_only, groups);
    return option;
}

static int joint_index(lua_State *L)
{
    if (push_method(L)) return 1;
    int field = find_name(L, 2, read_only);
    if (field == REMOVED) {
        lua_pushboolean(L, is_removed(check_self(L, 1, JOINT, "joint")));
        return 1;
    }
    const LuaJoint *self = check_joint(L, "joint");
    Link *link = model_link(&self->owner->world.model, self->id);
    Side sides[2];
    joint_sides(&self->owner->world.model, link, sides);
    if (field == ANGLE)
        lua_pushnumber(L, to_degrees(joint_angle(&link->joint, sides)));
    else if (field > ANGLE)
        push_vector(L, joint_anchor(&link->joint, sides, field - A_POS));
    else
        option_push(L, find_trait(L, self->kind, &link->joint.traits), &link->joint.traits);
    return 1;
}

static int joint_assign(lua_State *L)
{
    const LuaJoint *self = check_joint(L, "joint");
    const char *what = joint_names[self->kind];
    check_idle(L, self->owner, what);
    if (find_name(L, 2, read_only) >= 0) fail(L, what, "%s can't be assigned", lua_tostring(L, 2));
    JointTraits traits = model_link(&self->owner->world.model, self->id)->joint.traits;
    const Option *option = find_trait(L, self->kind, &traits);
    option_store(L, 3, what, option, &traits);
    if (option->offset == AT(JointTraits, motor) && traits.torque == 0) traits.torque = LARGEST;
    check_limits(L, &traits);
    joint_set_traits(&self->owner->world, self->id, &traits);
    return 0;
}

static int method_remove(lua_State *L)
{
    const LuaJoint *self = check_joint(L, "remove");
    check_idle(L, self->owner, "remove");
    joint_remove(&self->owner->world, self->id);
    return 0;
}

static int joint_tostring(lua_State *L)
{
    lua_pushstring(L, joint_names[((const LuaJoint *)check_self(L, 1, JOINT, "tostring"))->kind]);
    return 1;
}

static int make_rod(lua_State *L)
{
    return make_joint(L, JOINT_ROD);
}
static int make_rope(lua_State *L)
{
    return make_joint(L, JOINT_ROPE);
}
static int make_spring(lua_State *L)
{
    return make_joint(L, JOINT_SPRING);
}
static int make_hinge(lua_State *L)
{
    return make_joint(L, JOINT_HINGE);
}

const luaL_Reg joint_makers[] = {
    {"rod", make_rod}, {"rope", make_rope}, {"spring", make_spring}, {"hinge", make_hinge}, {NULL, NULL}};

void open_joints(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__index", joint_index}, {"__newindex", joint_assign}, {"__tostring", joint_tostring}, {NULL, NULL}};
    define_type(L, JOINT, metamethods, (const luaL_Reg[]){{"remove", method_remove}, {NULL, NULL}});
}
