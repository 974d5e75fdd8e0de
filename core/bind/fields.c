// A body's options, which are also its fields.
#include "bind/body.h"

#include "bind/flight.h"
#include "bind/path.h"
#include "bind/shapes.h"
#include "bind/vector.h"
#include "collide/mesh.h"

#include <string.h>

const char *const shape_names[] = {"ground",   "sphere",  "box",   "capsule", "hull",     "ring", "terrain",
                                   "cylinder", "polygon", "chain", "mesh",    "compound", NULL};

static const char *const kinds[] = {"dynamic", "static", "kinematic", NULL};

static const char *const combines[] = {"min", "average", "multiply", "max", NULL};

const Option material_options[] = {
    {"bounce", OPTION_UNSET, AT(Material, bounce), .min = 0, .max = 1},
    {"friction", OPTION_UNSET, AT(Material, friction), .min = 0, .max = 1000},
    {"rolling", OPTION_NUMBER, AT(Material, rolling), .min = 0, .max = 1000},
    {0},
};

static const Option common_options[] = {
    {"pos", OPTION_VECTOR, .offset = AT(BodyDef, state.pos)},
    {"rot", OPTION_ROTATION, .offset = AT(BodyDef, state.rot)},
    {"vel", OPTION_VECTOR, .offset = AT(BodyDef, state.vel)},
    {"spin", OPTION_SPIN, .offset = AT(BodyDef, state.spin)},
    {"kind", OPTION_CHOICE, AT(BodyDef, traits.kind), .choices = kinds},
    {"gravity_scale", OPTION_NUMBER, AT(BodyDef, traits.gravity_scale), .min = -1e6, .max = 1e6},
    {"thrust", OPTION_FORCE, .offset = AT(BodyDef, traits.thrust)},
    {"combine", OPTION_CHOICE, AT(BodyDef, surface.combine), .choices = combines},
    {"kick", OPTION_NUMBER, AT(BodyDef, surface.kick), .min = 0, .max = 1e6},
    {"one_way", OPTION_SIDE, .offset = AT(BodyDef, surface.one_way)},
    {"surface_vel", OPTION_ZEROED, .offset = AT(BodyDef, surface.vel)},
    {"sticky", OPTION_BOOLEAN, .offset = AT(BodyDef, surface.sticky)},
    {"fixed_rotation", OPTION_BOOLEAN, .offset = AT(BodyDef, traits.fixed_rotation)},
    {"align", OPTION_BOOLEAN, .offset = AT(BodyDef, traits.align)},
    {"sensor", OPTION_BOOLEAN, .offset = AT(BodyDef, collider.filter.sensor)},
    {"trail", OPTION_NUMBER, AT(BodyDef, traits.trail), FROM_ZERO},
    {"name", OPTION_STRING, .offset = IN_LUA},
    {"tag", OPTION_STRING, .offset = IN_LUA},
    {"ignore", OPTION_ANY, .offset = IN_LUA},
    {"color", OPTION_COLOR, .offset = IN_LUA},
    {"image", OPTION_ANY, .offset = IN_LUA},
    {"visible", OPTION_BOOLEAN, .offset = IN_LUA},
    {"data", OPTION_ANY, .offset = IN_LUA},
    {0},
};

void body_option_groups(BodyDef *def, OptionGroup groups[BODY_GROUPS])
{
    groups[0] = (OptionGroup){common_options, def};
    groups[1] = (OptionGroup){shape_options[def->collider.shape.kind], def};
    groups[2] = (OptionGroup){projectile_options, &def->traits.projectile};
    groups[3] = (OptionGroup){material_options, &def->collider.material};
    groups[4] = (OptionGroup){spinning_options, &def->surface.spinning};
    groups[5] = (OptionGroup){0};
}

void push_part_name(lua_State *L, int body, int member)
{
    lua_getiuservalue(L, body, BODY_FIELDS);
    option_fetch(L, -1, PART_NAMES);
    lua_rawgeti(L, -1, member);
    lua_replace(L, -3);
    lua_pop(L, 1);
}

/// The number of the tag on top of the stack, which is popped.
static int number_tag(lua_State *L, const char *what, int world)
{
    if (lua_type(L, -1) != LUA_TSTRING)
        fail(L, what, "ignore must be a tag or a list of tags, got %s", describe(L, -1));
    lua_getiuservalue(L, world, WORLD_TAGS);
    int number = option_fetch(L, -1, lua_tostring(L, -2)) == LUA_TNUMBER ? (int)lua_tointeger(L, -1)
                                                                         : ++check_world(L, world, what)->tag_count;
    lua_pushinteger(L, number);
    lua_setfield(L, -3, lua_tostring(L, -4));
    lua_pop(L, 3);
    return number;
}

static void read_tags(lua_State *L, const char *what, int world, int fields, Filter *filter)
{
    int top = lua_gettop(L);
    filter->tag = option_fetch(L, fields, "tag") == LUA_TNIL ? 0 : number_tag(L, what, world);
    memset(filter->ignored, 0, sizeof filter->ignored);
    int type = option_fetch(L, fields, "ignore"), count = type == LUA_TTABLE ? (int)lua_rawlen(L, -1) : 0;
    if (count > MOST_IGNORED) fail(L, what, "ignore may list at most %d tags, got %d", MOST_IGNORED, count);
    if (type != LUA_TTABLE && type != LUA_TNIL) filter->ignored[0] = number_tag(L, what, world);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, -1, i + 1);
        filter->ignored[i] = number_tag(L, what, world);
    }
    lua_settop(L, top);
}

void body_apply_fields(lua_State *L, const char *what, int world, int fields, BodyDef *def)
{
    ShapeKind shape = def->collider.shape.kind;
    if (def->traits.kind != KIND_STATIC && shape_types[shape]->always_static)
        fail(L, what, "kind must be \"static\" for a %s, got \"%s\"", shape_names[shape], kinds[def->traits.kind]);
    if (def->traits.kind == KIND_DYNAMIC && !shape_types[shape]->inertia)
        fail(L, what,
             "kind must be \"static\" or \"kinematic\" for a %s, which has no inside: a hull or a compound can be "
             "dynamic",
             shape_names[shape]);
    if (def->traits.kind == KIND_DYNAMIC && shape == SHAPE_POLYGON && def->collider.shape.mesh &&
        def->collider.shape.mesh->part_count == 0)
        fail(L, what, "kind can't be \"dynamic\", since all of it was carved away");
    take_radius(L, what, def);
    read_tags(L, what, world, fields, &def->collider.filter);
    def->traits.force_function = option_fetch(L, fields, "force") == LUA_TFUNCTION;
    def->traits.thrust_function = option_fetch(L, fields, "thrust") == LUA_TFUNCTION;
    if (option_fetch(L, fields, "image") != LUA_TNIL && !luaL_testudata(L, -1, "lob.image"))
        fail(L, what, "image must be a lob.image, got %s", describe(L, -1)); // world/bodies.lua loads a named file
    lua_pop(L, 3);
}

void body_keep_fields(lua_State *L, int index, int fields)
{
    lua_pushvalue(L, fields);
    lua_setiuservalue(L, index, BODY_FIELDS);
    option_fetch(L, fields, "force");
    lua_setiuservalue(L, index, BODY_FORCE);
}

enum { ENERGY, MOMENTUM, ANGULAR_MOMENTUM, ASLEEP, PATH, WORLD, PARENT, SHAPE, REMOVED };
static const char *const read_only[] = {"energy", "momentum", "angular_momentum", "asleep", "path", "world",
                                        "parent", "shape",    "removed",          NULL};

static void push_trail(lua_State *L)
{
    LuaPath *path = push_path(L);
    BodyRef ref = check_body(L, 1, "path");
    if (!body_path(&ref.owner->world.model, ref.index, &path->path)) check_status(L, "path", STATUS_NO_MEMORY);
    finish_path(L, path, path->path.end - path->path.start.time);
}

static int push_read_only(lua_State *L, int field)
{
    BodyRef ref = check_body(L, 1, read_only[field]);
    const World *world = &ref.owner->world;
    const Body *body = world_body(world, ref.index);
    State state = body_state(&world->model, ref.index);
    switch (field) {
    case ENERGY: lua_pushnumber(L, kinetic_energy(body, &state)); break;
    case MOMENTUM: push_vector(L, vscale(state.vel, body->traits.projectile.mass)); break;
    case ANGULAR_MOMENTUM: push_vector(L, body_angular_momentum(&world->model, ref.index)); break;
    case ASLEEP: lua_pushboolean(L, body->regime == REGIME_ASLEEP); break;
    case PATH: push_trail(L); break;
    default: lua_rawgeti(L, push_bodies_of(L, 1), body->parent + 1); break;
    }
    return 1;
}

static const Option *find_field(lua_State *L, BodyDef *def, void **base)
{
    OptionGroup groups[BODY_GROUPS];
    body_option_groups(def, groups);
    return check_field(L, shape_names[def->collider.shape.kind], read_only, groups, base);
}

static void describe_body(BodyRef ref, BodyDef *def)
{
    const Body *body = world_body(&ref.owner->world, ref.index);
    *def = (BodyDef){body->collider, surface_of(body), body->traits, body_state(&ref.owner->world.model, ref.index)};
}

int body_index(lua_State *L)
{
    if (push_method(L)) return 1;
    const LuaBody *self = check_self(L, 1, BODY, "body");
    int field = find_name(L, 2, read_only);
    if (field == WORLD) lua_getiuservalue(L, 1, BODY_WORLD);
    if (field == SHAPE) lua_pushstring(L, shape_names[self->shape]);
    if (field == REMOVED)
        lua_pushboolean(L, self->owner->collected || !body_exists(&self->owner->world, self->index, self->generation));
    if (field >= 0) return field == WORLD || field >= SHAPE ? 1 : push_read_only(L, field);

    int derived = find_name(L, 2, (const char *const[]){"speed", "acceleration", NULL});
    if (derived >= 0)
        fail(L, shape_names[self->shape], "unknown field %s: %s", describe(L, 2),
             derived == 0 ? "use vel:length()"
                          : "add up forces() and divide by mass; accel is only what a script adds");

    BodyDef def;
    def.collider.shape.kind = self->shape;
    void *base;
    const Option *option = find_field(L, &def, &base);
    // A removed body keeps its name, tag and data, for handlers that are yet to hear of its last hit.
    if (option->offset != IN_LUA) describe_body(check_body(L, 1, option->key), &def);
    if (option->offset == IN_LUA || option->type == OPTION_FORCE || option->type == OPTION_COEFFICIENT) {
        lua_getiuservalue(L, 1, BODY_FIELDS);
        int type = option_fetch(L, -1, option->key);
        if (type == LUA_TNIL && option->type == OPTION_BOOLEAN) lua_pushboolean(L, strcmp(option->key, "visible") == 0);
        if (option->offset == IN_LUA || type == LUA_TFUNCTION) return 1;
    }
    if (def.traits.projectile.area < 0) def.traits.projectile.area = def.collider.shape.area;
    option_push(L, option, base);
    return 1;
}

/// Pushes a copy of the body's Lua fields with the assignment made, so that a refused one changes nothing.
static void push_changed_fields(lua_State *L)
{
    lua_getiuservalue(L, 1, BODY_FIELDS);
    push_copy(L, -1);
    lua_remove(L, -2);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_rawset(L, -3);
}

static bool is_one_of(lua_State *L, const char *const *names)
{
    return find_name(L, 2, names) >= 0;
}

/// The preset's drag and lift, where it has them, replace any function among the body's fields.
static void take_preset(lua_State *L, const char *what, int fields, Projectile *projectile)
{
    for (int i = 0; i < COEFFICIENTS; i++) {
        bool is_function = push_preset_coefficient(L, fields, i) == LUA_TFUNCTION, is_given = !lua_isnil(L, -1);
        if (!is_function) lua_pushnil(L);
        if (is_given) lua_setfield(L, fields, coefficient_names[i]);
        lua_settop(L, fields + 1);
    }
    read_preset(L, fields, what, projectile, NULL);
}

static void assign_trait(lua_State *L, const char *what, BodyRef ref, BodyDef *def)
{
    push_changed_fields(L);
    lua_getiuservalue(L, 1, BODY_WORLD);
    int coefficient = find_name(L, 2, coefficient_names);
    const Projectile *old = &world_body(&ref.owner->world, ref.index)->traits.projectile;
    bool same = coefficient >= 0 && old->curves[coefficient] != CURVE_FUNCTION && lua_type(L, 3) == LUA_TNUMBER &&
                lua_tonumber(L, 3) == (coefficient == COEFFICIENT_DRAG ? old->drag : old->lift);
    if (coefficient >= 0 && !same) // assigning what it reads leaves a preset's curve
        def->traits.projectile.curves[coefficient] = lua_isfunction(L, 3) ? CURVE_FUNCTION : CURVE_NONE;
    if (is_one_of(L, (const char *const[]){"preset", NULL})) take_preset(L, what, 4, &def->traits.projectile);
    body_apply_fields(L, what, 5, 4, def);
    check_body(L, 1, what);
    if (is_one_of(L, (const char *const[]){"radius", "hollow", "size", "length", "depth", "tube", "preset", "heights",
                                           NULL})) {
        if (is_one_of(L, (const char *const[]){"heights", NULL})) {
            read_heights(L, 3, &def->collider.shape, true);
        } else {
            def->collider.shape.mesh = world_body(&ref.owner->world, ref.index)->collider.shape.mesh;
            shape_retain(&def->collider.shape);
        }
        bool finished = shape_finish(&def->collider.shape);
        if (finished)
            body_set_shape(&ref.owner->world, ref.index, &def->collider.shape);
        else
            shape_release(&def->collider.shape);
        if (!finished) check_status(L, what, STATUS_NO_MEMORY);
    }
    body_keep_fields(L, 1, 4);
    ((LuaBody *)lua_touserdata(L, 1))->edition++;
    // How a body looks, and what it is called, must not change one bit of its motion.
    if (!is_one_of(L, (const char *const[]){"name", "color", "image", "visible", "data", NULL}))
        body_set_traits(&ref.owner->world, ref.index, def);
}

int body_assign(lua_State *L)
{
    BodyRef ref = check_body(L, 1, "body");
    BodyDef def;
    describe_body(ref, &def);
    const char *what = shape_names[def.collider.shape.kind];
    check_idle(L, ref.owner, what);
    if (is_one_of(L, read_only)) fail(L, what, "%s can't be assigned", lua_tostring(L, 2));
    void *base;
    const Option *option = find_field(L, &def, &base);
    if (is_one_of(L, (const char *const[]){"points", "faces", "file", "scale", "closed", "parts", NULL}))
        fail(L, what, "%s can't be assigned: make a new body", option->key);
    bool cleared =
        lua_isnil(L, 3) && option->type != OPTION_TABLE && (option->offset == IN_LUA || option->type == OPTION_FORCE);
    if (!cleared)
        option_store(L, 3, what, option, base);
    else if (option->type == OPTION_FORCE)
        *(Vec3 *)((char *)base + option->offset) = VEC_ZERO;

    bool is_scenery =
        def.traits.kind == KIND_STATIC || world_body(&ref.owner->world, ref.index)->traits.kind == KIND_STATIC;
    ref.owner->scenery += is_scenery && !is_one_of(L, (const char *const[]){"data", NULL});
    if (is_one_of(L, (const char *const[]){"pos", "rot", NULL})) {
        body_set_pose(&ref.owner->world, ref.index, &def.state);
    } else if (is_one_of(L, (const char *const[]){"vel", "spin", NULL})) {
        if (def.traits.kind == KIND_STATIC && !(vzero(def.state.vel) && vzero(def.state.spin)))
            fail(L, what, "%s must be zero for a static body: use kind = \"kinematic\"", option->key);
        body_set_velocity(&ref.owner->world, ref.index, &def.state);
    } else {
        assign_trait(L, what, ref, &def);
    }
    return 0;
}
