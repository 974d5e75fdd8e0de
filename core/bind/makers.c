// world:sphere{...} and its kin.
#include "bind/body.h"

#include "bind/flight.h"
#include "bind/path.h"
#include "bind/vector.h"

#define MOST_HULL_INPUT 100000
#define MOST_TERRAIN_SIDE 4097

// On the stack. IMAGE_HEIGHTS is what world/bodies.lua has read from a terrain's image.
enum { WORLD = 1, OPTIONS, IMAGE_HEIGHTS, FIELDS };

static void read_hull(lua_State *L, BodyDef *def)
{
    if (option_fetch(L, FIELDS, "points") != LUA_TTABLE)
        fail(L, "hull", "points is missing: it must be a list of at least 4 vectors");
    int list = lua_gettop(L);
    size_t count = lua_rawlen(L, list);
    if (count < 3 || count > MOST_HULL_INPUT)
        fail(L, "hull", "points must list from 4 to %d vectors, got %zu", MOST_HULL_INPUT, count);
    Vec3 *points = lua_newuserdatauv(L, count * sizeof *points, 0), centre;
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        char name[32];
        snprintf(name, sizeof name, "points[%zu]", i + 1);
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        points[i] = check_vector(L, lua_gettop(L), "hull", name);
    }
    switch (shape_convex_hull(&def->collider.shape, points, (int)count, &centre)) {
    case HULL_OK: def->state.pos = vadd(def->state.pos, rotate(def->state.rot, centre)); break;
    case HULL_FLAT:
        fail(L, "hull",
             "points must enclose a volume, but these lie in one plane: give at least 4, with some depth in z");
    case HULL_TOO_MANY: fail(L, "hull", "points must make a hull of at most %d corners", HULL_MAX_POINTS);
    case HULL_NO_MEMORY: check_status(L, "hull", STATUS_NO_MEMORY);
    }
}

/// Copies the row on top of the stack, popping it. `row` is 0 if it is the only one.
static void read_row(lua_State *L, int row, int columns, double *heights)
{
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) != (size_t)columns)
        fail(L, "terrain", "heights must have rows of equal length, but row 1 has %d numbers and row %d has %d",
             columns, row, lua_istable(L, -1) ? (int)lua_rawlen(L, -1) : 0);
    for (int i = 0; i < columns; i++, lua_pop(L, 1)) {
        heights[i] = lua_rawgeti(L, -1, i + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (fabs(heights[i]) <= 1e8) continue;
        int value = lua_gettop(L);
        check_number(L, value, "terrain",
                     row ? lua_pushfstring(L, "heights[%d][%d]", row, i + 1) : lua_pushfstring(L, "heights[%d]", i + 1),
                     -1e8, 1e8);
    }
    lua_pop(L, 1);
}

static void push_heights(lua_State *L)
{
    bool pictured = option_given(L, FIELDS, "image");
    if (option_given(L, FIELDS, "heights") == pictured)
        fail(L, "terrain", "give either heights (a row, or rows, of numbers) or a grey image");
    if (pictured)
        lua_pushvalue(L, IMAGE_HEIGHTS);
    else
        option_fetch(L, FIELDS, "heights");
    luaL_checktype(L, -1, LUA_TTABLE);
}

static void read_terrain(lua_State *L, BodyDef *def)
{
    push_heights(L);
    int list = lua_gettop(L);
    bool nested = lua_rawgeti(L, list, 1) == LUA_TTABLE;
    size_t rows = nested ? lua_rawlen(L, list) : 1, columns = lua_rawlen(L, nested ? -1 : list);
    if (columns < 2 || columns > MOST_TERRAIN_SIDE || rows > MOST_TERRAIN_SIDE)
        fail(L, "terrain",
             "heights must have from 2 to %d numbers in a row, and no more rows than that, got %zu by %zu",
             MOST_TERRAIN_SIDE, columns, rows);
    double *heights = lua_newuserdatauv(L, rows * columns * sizeof *heights, 0);
    for (size_t row = 0; row < rows; row++) {
        if (nested)
            lua_rawgeti(L, list, (lua_Integer)row + 1);
        else
            lua_pushvalue(L, list);
        read_row(L, nested ? (int)row + 1 : 0, (int)columns, heights + row * columns);
    }
    size_t kept = rows > 1 ? rows : 2; // one row runs the whole depth
    if (!option_given(L, OPTIONS, "size")) def->collider.shape.size = vec((double)columns - 1, 1, (double)kept - 1);
    if (!shape_allocate_terrain(&def->collider.shape, (int)columns, (int)kept))
        check_status(L, "terrain", STATUS_NO_MEMORY);
    for (size_t i = 0; i < kept * columns; i++)
        def->collider.shape.mesh->terrain.heights[i] = heights[rows > 1 || i < columns ? i : i - columns];
}

/// Pushes a table of those options that only Lua keeps.
static void push_fields(lua_State *L, const OptionGroup *groups)
{
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, OPTIONS); lua_pop(L, 1)) {
        void *base;
        const Option *option = option_find(groups, lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : NULL, &base);
        if (!option || (option->offset != IN_LUA && !lua_isfunction(L, -1))) continue;
        lua_pushvalue(L, -1);
        lua_setfield(L, FIELDS, option->key);
    }
}

static int make(lua_State *L, ShapeKind shape)
{
    const char *what = shape_names[shape];
    LuaWorld *owner = check_world(L, WORLD, what);
    check_idle(L, owner, what);
    if (owner->world.free_body == NONE && owner->world.model.bodies.count >= MOST_BODIES)
        fail(L, what, "a world may have at most %d bodies: remove some first", MOST_BODIES);
    BodyDef def = default_body(shape);
    OptionGroup groups[4];
    body_option_groups(&def, groups);
    lua_settop(L, IMAGE_HEIGHTS);
    read_preset(L, OPTIONS, what, &def.traits.projectile, shape == SHAPE_SPHERE ? &def.collider.shape.hollow : NULL);
    options_read(L, OPTIONS, what, groups);
    if (def.traits.kind == KIND_STATIC && !(vzero(def.state.vel) && vzero(def.state.spin)))
        fail(L, what, "vel and spin must be zero for a static body: use kind = \"kinematic\"");
    push_fields(L, groups);
    body_apply_fields(L, what, WORLD, FIELDS, &def);
    note_weight(L, sizeof(Body));

    LuaBody *self = lua_newuserdatauv(L, sizeof *self, BODY_THRUST);
    int made = lua_gettop(L);
    lua_pushvalue(L, WORLD);
    lua_setiuservalue(L, made, BODY_WORLD);
    body_keep_fields(L, made, FIELDS);
    if (shape == SHAPE_HULL) read_hull(L, &def);
    if (shape == SHAPE_TERRAIN) read_terrain(L, &def);
    int index = shape_finish(&def.collider.shape) ? body_create(&owner->world, &def) : NONE;
    if (index == NONE) {
        shape_release(&def.collider.shape);
        check_status(L, what, STATUS_NO_MEMORY);
    }
    *self = (LuaBody){owner, index, world_body(&owner->world, index)->generation, ++owner->made, shape};
    lua_settop(L, made);
    luaL_setmetatable(L, BODY);
    lua_getiuservalue(L, WORLD, WORLD_BODIES);
    lua_pushvalue(L, made);
    lua_rawseti(L, -2, index + 1);
    lua_pop(L, 1);
    return 1;
}

static int make_ground(lua_State *L)
{
    return make(L, SHAPE_GROUND);
}
static int make_sphere(lua_State *L)
{
    return make(L, SHAPE_SPHERE);
}
static int make_box(lua_State *L)
{
    return make(L, SHAPE_BOX);
}
static int make_capsule(lua_State *L)
{
    return make(L, SHAPE_CAPSULE);
}
static int make_hull(lua_State *L)
{
    return make(L, SHAPE_HULL);
}
static int make_ring(lua_State *L)
{
    return make(L, SHAPE_RING);
}
static int make_terrain(lua_State *L)
{
    return make(L, SHAPE_TERRAIN);
}

const luaL_Reg maker_methods[] = {
    {"ground", make_ground}, {"sphere", make_sphere}, {"box", make_box},         {"capsule", make_capsule},
    {"hull", make_hull},     {"ring", make_ring},     {"terrain", make_terrain}, {NULL, NULL}};
