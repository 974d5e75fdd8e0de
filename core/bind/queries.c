// The methods of a world that find bodies in it.
#include "bind/body.h"

#include "bind/vector.h"
#include "world/query.h"

typedef struct Numbered {
    lua_Integer number;
    int index;
} Numbered;

static int by_number(const void *a, const void *b)
{
    return ((const Numbered *)a)->number < ((const Numbered *)b)->number ? -1 : 1;
}

/// Pushes a list of the bodies with the tag numbered `tag`, or of all if that is 0, oldest first. With `moving`, it
/// leaves out the static ones.
static void push_body_list(lua_State *L, const World *world, bool moving, int tag)
{
    const Layer *layer = &world->broad.layers[LAYER_MOVING];
    int most = moving ? layer->bodies.count : world->model.bodies.count, count = 0;
    Numbered *order = lua_newuserdatauv(L, (size_t)most * sizeof *order, 0);
    lua_createtable(L, most, 0);
    lua_getiuservalue(L, 1, WORLD_BODIES);
    for (int k = 0; k < most; k++, lua_pop(L, 1)) {
        int i = moving ? layer->bodies.items[k] : k;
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

static int world_bodies(lua_State *L)
{
    const World *world = &check_world(L, 1, "bodies")->world;
    int tag = 0;
    if (!lua_isnoneornil(L, 2)) {
        option_store(L, 2, "bodies", &(Option){"tag", OPTION_STRING, .offset = IN_LUA}, NULL);
        lua_getiuservalue(L, 1, WORLD_TAGS);
        tag = option_fetch(L, -1, lua_tostring(L, 2)) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : -1;
    }
    push_body_list(L, world, false, tag);
    return 1;
}

static int world_cast_ray(lua_State *L)
{
    const World *world = &check_world(L, 1, "raycast")->world;
    Vec3 from = check_vector(L, 2, "raycast", "from"), way = vunit(check_vector(L, 3, "raycast", "direction"));
    if (vzero(way)) fail(L, "raycast", "direction must have a length above 0");
    RayHit hit = world_raycast(world, from, way,
                               lua_isnoneornil(L, 4) ? INFINITY : check_number(L, 4, "raycast", "reach", 0, INFINITY));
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

typedef struct Blast {
    Vec3 pos;
    double radius, impulse;
} Blast;

static int world_explode(lua_State *L)
{
    static const Option options[] = {{"pos", OPTION_VECTOR, .offset = AT(Blast, pos)},
                                     {"radius", OPTION_NUMBER, AT(Blast, radius), ABOVE_ZERO},
                                     {"impulse", OPTION_NUMBER, AT(Blast, impulse), ANY_SIGN},
                                     {0}};
    LuaWorld *self = check_world(L, 1, "explode");
    check_idle(L, self, "explode");
    Blast blast = {.radius = 5, .impulse = 10};
    options_read(L, 2, "explode", (OptionGroup[]){{options, &blast}, {0}});
    push_body_list(L, &self->world, true, 0);
    lua_createtable(L, (int)lua_rawlen(L, -1), 0);
    for (int i = 1, count = 0; lua_rawgeti(L, -2, i) == LUA_TUSERDATA || (lua_pop(L, 1), false); i++) {
        int index = check_body(L, -1, "explode").index;
        Vec3 impulse = blast_impulse(&self->world, index, blast.pos, blast.radius, blast.impulse);
        if (vzero(impulse)) {
            lua_pop(L, 1);
            continue;
        }
        body_apply_impulse(&self->world, index, impulse, body_state(&self->world.model, index).pos);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

const luaL_Reg query_methods[] = {
    {"bodies", world_bodies}, {"raycast", world_cast_ray}, {"explode", world_explode}, {NULL, NULL}};
