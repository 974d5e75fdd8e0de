// The methods of a world that find bodies in it.
#include "bind/body.h"

#include "bind/vector.h"
#include "world/query.h"

static const Option ignore_options[] = {{"ignore", OPTION_ANY, .offset = IN_LUA}, {0}};

typedef struct Numbered {
    lua_Integer number;
    int index;
} Numbered;

static int by_number(const void *a, const void *b)
{
    return ((const Numbered *)a)->number < ((const Numbered *)b)->number ? -1 : 1;
}

/// Pushes a list of the bodies with these indexes, or with the first `most` if that is NULL, oldest first. It has only
/// those with the tag numbered `tag`, unless that is 0.
static void push_body_list(lua_State *L, const World *world, const int *indexes, int most, int tag)
{
    int count = 0;
    Numbered *order = lua_newuserdatauv(L, (size_t)most * sizeof *order, 0);
    lua_createtable(L, most, 0);
    lua_getiuservalue(L, 1, WORLD_BODIES);
    for (int k = 0; k < most; k++, lua_pop(L, 1)) {
        int i = indexes ? indexes[k] : k;
        const LuaBody *body = lua_rawgeti(L, -1, i + 1) == LUA_TUSERDATA ? lua_touserdata(L, -1) : NULL;
        if (body && (tag == 0 || world_body(world, i)->collider.filter.tag == tag))
            order[count++] = (Numbered){body->number, i};
    }
    qsort(order, (size_t)count, sizeof *order, by_number);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, -1, order[i].index + 1);
        lua_rawseti(L, -3, i + 1);
    }
    lua_pop(L, 1);
}

/// Reads the `ignore` of the options at `index`: a tag, a body, or a list of those.
static Ignored read_ignored(lua_State *L, int index, const char *what)
{
    int type = option_fetch(L, index, "ignore"), list = lua_gettop(L);
    size_t count = type == LUA_TTABLE ? lua_rawlen(L, list) : type != LUA_TNIL;
    int *tags = lua_newuserdatauv(L, 2 * count * sizeof *tags, 0), *bodies = tags + count;
    Ignored ignored = {tags, bodies};
    lua_getiuservalue(L, 1, WORLD_TAGS);
    for (size_t i = 1; i <= count; i++, lua_settop(L, list + 2)) {
        if (type == LUA_TTABLE)
            lua_rawgeti(L, list, (lua_Integer)i);
        else
            lua_pushvalue(L, list);
        const LuaBody *body = luaL_testudata(L, -1, BODY);
        if (!body && lua_type(L, -1) != LUA_TSTRING)
            fail(L, what, "ignore must be a tag, a body or a list of those, got %s", describe(L, -1));
        if (body && body->owner != lua_touserdata(L, 1)) fail(L, what, "ignore must have bodies of the same world");
        if (body && body_exists(&body->owner->world, body->index, body->generation))
            bodies[ignored.body_count++] = body->index;
        if (!body && lua_rawget(L, list + 2) == LUA_TNUMBER) tags[ignored.tag_count++] = (int)lua_tointeger(L, -1);
    }
    return ignored;
}

static int world_bodies(lua_State *L)
{
    const World *world = &check_world(L, 1, "bodies")->world;
    int tag = 0;
    if (!lua_isnoneornil(L, 2)) {
        option_store(L, 2, "bodies", &(Option){"tag", OPTION_STRING, .offset = IN_LUA}, NULL);
        lua_getiuservalue(L, 1, WORLD_TAGS);
        tag = option_fetch(L, -1, lua_tostring(L, 2)) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : -1;
    }
    push_body_list(L, world, NULL, world->model.bodies.count, tag);
    return 1;
}

int core_moving(lua_State *L)
{
    const LuaWorld *self = check_world(L, 1, "bodies");
    const Layer *moving = &self->world.broad.layers[LAYER_MOVING];
    push_body_list(L, &self->world, moving->bodies.items, moving->bodies.count, 0);
    lua_pushinteger(L, self->scenery);
    return 2;
}

static int world_cast_ray(lua_State *L)
{
    const World *world = &check_world(L, 1, "raycast")->world;
    Vec3 from = check_vector(L, 2, "raycast", "from"), way = vunit(check_vector(L, 3, "raycast", "direction"));
    if (vzero(way)) fail(L, "raycast", "direction must have a length above 0");
    double reach = lua_isnoneornil(L, 4) ? INFINITY : check_number(L, 4, "raycast", "reach", 0, INFINITY);
    bool has_options = !lua_isnoneornil(L, 5);
    if (has_options && (!lua_istable(L, 5) || lua_rawlen(L, 5) > 0))
        fail(L, "raycast", "what follows reach must be options, such as {ignore = body}, got %s", describe(L, 5));
    if (has_options) options_read(L, 5, "raycast", (OptionGroup[]){{ignore_options, NULL}, {0}});
    RayHit hit = world_raycast(world, from, way, reach, has_options ? read_ignored(L, 5, "raycast") : (Ignored){0});
    if (hit.body == NONE) {
        lua_pushnil(L);
        return 1;
    }
    lua_getiuservalue(L, 1, WORLD_BODIES);
    lua_createtable(L, 0, 5);
    set_body(L, "body", lua_gettop(L) - 1, hit.body);
    set_vector(L, "point", hit.point);
    set_vector(L, "normal", vadd(hit.normal, VEC_ZERO));
    set_face(L, "face", hit.face);
    set_number(L, "distance", hit.distance);
    return 1;
}

/// What a query has found. Lua frees it, since pushing it may raise an error.
typedef struct Found {
    BodyList bodies;
    Touchpoints touchpoints;
} Found;

static int found_collect(lua_State *L)
{
    Found *self = lua_touserdata(L, 1);
    array_free(&self->bodies);
    array_free(&self->touchpoints);
    return 0;
}

static Found *push_found(lua_State *L)
{
    return push_holder(L, sizeof(Found), "lob.found", found_collect);
}

static int world_find_overlap(lua_State *L)
{
    static const Option options[] = {
        {"pos", OPTION_VECTOR, .offset = AT(BodyDef, state.pos)},
        {"radius", OPTION_NUMBER, AT(BodyDef, collider.shape.radius), .min = 0, .max = 1e8},
        {"size", OPTION_SIZE, .offset = AT(BodyDef, collider.shape.size)},
        {"rot", OPTION_ROTATION, .offset = AT(BodyDef, state.rot)},
        {0}};
    const World *world = &check_world(L, 1, "overlap")->world;
    BodyDef def = default_body(SHAPE_SPHERE);
    Shape *shape = &def.collider.shape;
    options_read(L, 2, "overlap", (OptionGroup[]){{options, &def}, {ignore_options, NULL}, {0}});
    if (option_given(L, 2, "size") == option_given(L, 2, "radius"))
        fail(L, "overlap", "give either a ball's radius or a box's size");
    if (option_given(L, 2, "size")) shape->kind = SHAPE_BOX;
    Ignored ignored = read_ignored(L, 2, "overlap");
    Found *found = push_found(L);
    bool had_memory = shape_finish(shape) && world_overlap(world, shape, &def.state, ignored, &found->bodies);
    shape_release(shape);
    if (!had_memory) check_status(L, "overlap", STATUS_NO_MEMORY);
    push_body_list(L, world, found->bodies.items, found->bodies.count, 0);
    return 1;
}

static int by_other(const void *a, const void *b)
{
    const Touchpoint *first = a, *second = b;
    if (first->other != second->other) return first->other - second->other;
    double order = vdot(vsub(first->normal, second->normal), vec(1, 1e-3, 1e-6));
    return (order > 0) - (order < 0);
}

int method_contacts(lua_State *L)
{
    BodyRef ref = check_body(L, 1, "contacts");
    int bodies = push_bodies_of(L, 1);
    Touchpoints *all = &push_found(L)->touchpoints;
    if (!body_touchpoints(&ref.owner->world, ref.index, all)) check_status(L, "contacts", STATUS_NO_MEMORY);
    if (all->count > 0) qsort(all->items, (size_t)all->count, sizeof *all->items, by_other);
    lua_createtable(L, all->count, 0);
    for (int i = 0; i < all->count; i++) {
        lua_createtable(L, 0, 4);
        set_body(L, "other", bodies, all->items[i].other);
        set_vector(L, "point", all->items[i].point);
        set_vector(L, "normal", vadd(all->items[i].normal, VEC_ZERO));
        set_vector(L, "force", all->items[i].force);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int world_explode(lua_State *L)
{
    static const char *const measures[] = {"center", "surface", NULL};
    static const Option options[] = {{"pos", OPTION_VECTOR, .offset = AT(Blast, pos)},
                                     {"radius", OPTION_NUMBER, AT(Blast, radius), ABOVE_ZERO},
                                     {"impulse", OPTION_NUMBER, AT(Blast, impulse), ANY_SIGN},
                                     {"by", OPTION_CHOICE, AT(Blast, by_surface), .choices = measures},
                                     {0}};
    LuaWorld *self = check_world(L, 1, "explode");
    check_idle(L, self, "explode");
    Blast blast = {.radius = 5, .impulse = 10};
    options_read(L, 2, "explode", (OptionGroup[]){{options, &blast}, {0}});
    const Layer *moving = &self->world.broad.layers[LAYER_MOVING];
    push_body_list(L, &self->world, moving->bodies.items, moving->bodies.count, 0);
    lua_createtable(L, (int)lua_rawlen(L, -1), 0);
    for (int i = 1, count = 0; lua_rawgeti(L, -2, i) == LUA_TUSERDATA || (lua_pop(L, 1), false); i++) {
        int index = check_body(L, -1, "explode").index;
        Vec3 at, impulse = blast_impulse(&self->world, index, &blast, &at);
        if (vzero(impulse)) {
            lua_pop(L, 1);
            continue;
        }
        body_apply_impulse(&self->world, index, impulse, at);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

const luaL_Reg query_methods[] = {{"bodies", world_bodies},
                                  {"raycast", world_cast_ray},
                                  {"overlap", world_find_overlap},
                                  {"explode", world_explode},
                                  {NULL, NULL}};
