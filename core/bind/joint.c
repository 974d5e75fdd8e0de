// Joints as Lua sees them.
#include "bind/body.h"

#include "bind/vector.h"
#include "dynamics/joint_force.h"
#include "world/joint.h"

#define JOINT "lob.joint"

typedef struct LuaJoint {
    LuaWorld *owner; ///< Kept alive by the user value.
    int id;
    unsigned generation;
    JointKind kind;
} LuaJoint;

static const char *const joint_names[JOINT_KINDS] = {"rod",  "rope",       "spring", "hinge",
                                                     "weld", "ball_joint", "slider", "wheel"};

// clang-format off
#define TRAIT(key, field, ...) {key, OPTION_NUMBER, AT(JointTraits, field), __VA_ARGS__}
#define PLACE(key, field) {key, OPTION_VECTOR, .offset = AT(JointDef, field)}
// clang-format on
#define MILLION .min = -1e6, .max = 1e6
#define WINCH                                                                                                          \
    TRAIT("length", length, ABOVE_ZERO), TRAIT("reel", reel, MILLION),                                                 \
    {                                                                                                                  \
        "max_force", OPTION_UNSET, AT(JointTraits, pull), ABOVE_ZERO                                                   \
    }
#define SPRING TRAIT("stiffness", stiffness, FROM_ZERO), TRAIT("damping", damping, FROM_ZERO)
#define DRIVE(most)                                                                                                    \
    TRAIT("min", min, MILLION), TRAIT("max", max, MILLION), TRAIT("motor", motor, MILLION),                            \
        TRAIT(most, torque, FROM_ZERO)
#define LINE_ENDS PLACE("a_pos", anchors[0]), PLACE("b_pos", anchors[1])

static const Option trait_options[JOINT_KINDS][7] = {
    [JOINT_ROD] = {WINCH},
    [JOINT_ROPE] = {WINCH},
    [JOINT_SPRING] = {TRAIT("length", length, FROM_ZERO), SPRING},
    [JOINT_HINGE] = {DRIVE("torque")},
    [JOINT_BALL] = {TRAIT("cone", max, .min = SMALLEST, .max = 180)},
    [JOINT_SLIDER] = {DRIVE("max_force")},
    [JOINT_WHEEL] = {DRIVE("torque"), SPRING},
};

static const Option place_options[JOINT_KINDS][4] = {
    [JOINT_ROD] = {LINE_ENDS},
    [JOINT_ROPE] = {LINE_ENDS},
    [JOINT_SPRING] = {LINE_ENDS},
    [JOINT_HINGE] = {PLACE("pos", anchors[0]), PLACE("axis", axis)},
    [JOINT_WELD] = {PLACE("pos", anchors[0])},
    [JOINT_BALL] = {PLACE("pos", anchors[0]), PLACE("axis", axis)},
    [JOINT_SLIDER] = {PLACE("pos", anchors[0]), PLACE("axis", along)},
    [JOINT_WHEEL] = {PLACE("pos", anchors[0]), PLACE("axis", axis), PLACE("up", along)},
};

static const Option end_options[] = {{"a", OPTION_ANY, .offset = IN_LUA}, {"b", OPTION_ANY, .offset = IN_LUA}, {0}};
static const Option strength_options[] = {
    {"strength", OPTION_UNSET, AT(JointTraits, strength), .min = SMALLEST, .max = INFINITY}, {0}};

/// A joint's user values.
enum {
    JOINT_WORLD = 1,
    JOINT_BEFORE, ///< The last joint with its id, if an event about that may still be waiting.
};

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
    } else if (missing && !joint_types[def->kind]->ends_collide) {
        place.x = NAN;
    } else if (!to_vector(L, -1, &place) || !(vlength(place) <= LARGEST)) {
        fail(L, what, "%s must be a body or a fixed point such as {0, 2}, got %s", key, describe(L, -1));
    }
    return place;
}

static void check_limits(lua_State *L, const char *what, const JointTraits *traits)
{
    if (traits->min > traits->max) fail(L, what, "min must be no more than max, %g, got %g", traits->max, traits->min);
}

static void read_joint(lua_State *L, const char *what, const LuaWorld *owner, JointDef *def)
{
    options_read(L, 2, what,
                 (OptionGroup[]){{end_options, def},
                                 {place_options[def->kind], def},
                                 {trait_options[def->kind], &def->traits},
                                 {strength_options, &def->traits},
                                 {0}});
    Vec3 places[2];
    for (int end = 0; end < 2; end++) places[end] = read_end(L, what, owner, end, def);
    if (def->bodies[0] == def->bodies[1])
        fail(L, what,
             def->bodies[0] == NONE ? "a or b must be a body"
                                    : "a and b must be different: a joint can't tie a body to itself");
    check_limits(L, what, &def->traits);
    joint_types[def->kind]->place(&owner->world.model, def, places);
    def->axis = vunit(def->axis);
    def->along = vunit(def->along);
    if (vzero(def->axis) || vzero(def->along))
        fail(L, what, "%s must have a length above 0", vzero(def->along) && def->kind == JOINT_WHEEL ? "up" : "axis");
    if (option_given(L, 2, "motor") && !option_given(L, 2, "torque") && !option_given(L, 2, "max_force"))
        def->traits.torque = UNLIMITED_TORQUE;
    if (def->kind <= JOINT_ROPE && def->traits.length < SMALLEST)
        fail(L, what, "length must be above 0, but a and b are in the same place");
}

static int make_joint(lua_State *L)
{
    JointDef def = default_joint((JointKind)lua_tointeger(L, lua_upvalueindex(1)));
    const char *what = joint_names[def.kind];
    LuaWorld *owner = check_world(L, 1, what);
    check_idle(L, owner, what);
    lua_settop(L, 2);
    LuaJoint *self = lua_newuserdatauv(L, sizeof *self, JOINT_BEFORE);
    read_joint(L, what, owner, &def);
    int id = joint_create(&owner->world, &def);
    if (id == NONE) check_status(L, what, STATUS_NO_MEMORY);
    *self = (LuaJoint){owner, id, model_link(&owner->world.model, id)->generation, def.kind};
    lua_settop(L, 3);
    luaL_setmetatable(L, JOINT);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, 3, JOINT_WORLD);
    lua_getiuservalue(L, 1, WORLD_JOINTS);
    if (owner->world.events_read < owner->world.model.events.count) {
        lua_rawgeti(L, 4, id + 1);
        lua_setiuservalue(L, 3, JOINT_BEFORE);
    }
    lua_pushvalue(L, 3);
    lua_rawseti(L, 4, id + 1);
    lua_settop(L, 3);
    return 1;
}

void push_broken_joint(lua_State *L, int world, const WorldEvent *event)
{
    lua_getiuservalue(L, world, WORLD_JOINTS);
    lua_rawgeti(L, -1, event->joint + 1);
    lua_remove(L, -2);
    for (const LuaJoint *joint; (joint = lua_touserdata(L, -1)) && joint->generation != event->joint_generation;
         lua_remove(L, -2))
        lua_getiuservalue(L, -1, JOINT_BEFORE);
}

static bool is_removed(const LuaJoint *self)
{
    return self->owner->collected || self->id >= self->owner->world.model.links.count ||
           model_link(&self->owner->world.model, self->id)->generation != self->generation;
}

static const LuaJoint *check_joint(lua_State *L, const char *what)
{
    const LuaJoint *self = check_self(L, 1, JOINT, what);
    if (is_removed(self))
        fail(L, what, "this %s was removed, or one of its bodies was, or it broke", joint_names[self->kind]);
    return self;
}

enum { REMOVED, WORLD, ANGLE, TURNED, OFFSET, FORCE, A_POS, B_POS };
static const char *const read_only[] = {"removed", "world", "angle", "turned", "offset",
                                        "force",   "a_pos", "b_pos", NULL};

static const Option *find_trait(lua_State *L, JointKind kind, JointTraits *traits)
{
    return check_field(L, joint_names[kind], read_only,
                       (OptionGroup[]){{trait_options[kind], traits}, {strength_options, traits}, {0}}, NULL);
}

static JointTraits present_traits(const LuaJoint *self)
{
    const Model *model = &self->owner->world.model;
    const Link *link = model_link(model, self->id);
    JointTraits traits = link->joint.traits;
    Side sides[2];
    joint_sides(model, link, sides);
    traits.length = joint_length(&link->joint, sides);
    return traits;
}

static int joint_index(lua_State *L)
{
    if (push_method(L)) return 1;
    int field = find_name(L, 2, read_only);
    bool removed = is_removed(check_self(L, 1, JOINT, "joint"));
    if (field == REMOVED) lua_pushboolean(L, removed);
    if (field == WORLD) lua_getiuservalue(L, 1, JOINT_WORLD);
    if (field == REMOVED || field == WORLD) return 1;
    const LuaJoint *self = check_joint(L, "joint");
    const Link *link = model_link(&self->owner->world.model, self->id);
    const Joint *joint = &link->joint;
    JointTraits traits = present_traits(self);
    Side sides[2];
    joint_sides(&self->owner->world.model, link, sides);
    switch (field) {
    case ANGLE: lua_pushnumber(L, to_degrees(joint_angle(joint, sides))); break;
    case TURNED: lua_pushnumber(L, to_degrees(joint_turned(joint, sides))); break;
    case OFFSET: lua_pushnumber(L, joint_offset(joint, sides)); break;
    case FORCE: push_vector(L, joint_force(&self->owner->world.model, link, sides)); break;
    case A_POS:
    case B_POS: push_vector(L, joint_anchor(joint, sides, field - A_POS)); break;
    default: option_push(L, find_trait(L, self->kind, &traits), &traits); break;
    }
    return 1;
}

static int joint_assign(lua_State *L)
{
    const LuaJoint *self = check_joint(L, "joint");
    const char *what = joint_names[self->kind];
    check_idle(L, self->owner, what);
    if (find_name(L, 2, read_only) >= 0) fail(L, what, "%s can't be assigned", lua_tostring(L, 2));
    JointTraits traits = present_traits(self);
    const Option *option = find_trait(L, self->kind, &traits);
    bool is_motor = option->offset == AT(JointTraits, motor);
    if (is_motor && lua_isnil(L, 3)) {
        traits.motor = traits.torque = 0;
    } else {
        option_store(L, 3, what, option, &traits);
        if (is_motor && traits.torque == 0) traits.torque = UNLIMITED_TORQUE;
    }
    check_limits(L, what, &traits);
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

void add_joint_makers(lua_State *L)
{
    for (int kind = 0; kind < JOINT_KINDS; kind++) {
        lua_pushinteger(L, kind);
        lua_pushcclosure(L, make_joint, 1);
        lua_setfield(L, -2, joint_names[kind]);
    }
}

void open_joints(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__index", joint_index}, {"__newindex", joint_assign}, {"__tostring", joint_tostring}, {NULL, NULL}};
    define_type(L, JOINT, metamethods, (const luaL_Reg[]){{"remove", method_remove}, {NULL, NULL}});
}
