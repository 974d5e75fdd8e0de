// A canvas's methods for things in a world. Each `time` is the world's, and may be in the past.
#include "app/gfx.h"
#include "draw/body_order.h"

#include "bind/body.h"
#include "bind/path.h"
#include "bind/vector.h"

#define KEEPSAKE "lob.keepsake"

static Scene scene_of(lua_State *L)
{
    Canvas *canvas = check_canvas(L, 1);
    return (Scene){&canvas->list, canvas->camera};
}

static Vec3 read_vector(lua_State *L, int index)
{
    Vec3 value = VEC_ZERO;
    luaL_argexpected(L, to_vector(L, index, &value), index, "vector");
    return value;
}

/// canvas:look(centre, right, up, scale, x, y [, distance, floor])
static int canvas_look(lua_State *L)
{
    check_canvas(L, 1)->camera = (Camera){read_vector(L, 2),
                                          read_vector(L, 3),
                                          read_vector(L, 4),
                                          clamp(luaL_checknumber(L, 5), 1e-15, 1e15),
                                          {luaL_checknumber(L, 6), luaL_checknumber(L, 7)},
                                          clamp(luaL_optnumber(L, 8, 0), 0, 1e18),
                                          !lua_isnoneornil(L, 9),
                                          luaL_optnumber(L, 9, 0)};
    return 0;
}

static int canvas_project(lua_State *L)
{
    Point point = project(&check_canvas(L, 1)->camera, read_vector(L, 2));
    lua_pushnumber(L, point.x);
    lua_pushnumber(L, point.y);
    return 2;
}

/// Reads a list of places into a new userdata.
static const Vec3 *read_places(lua_State *L, int index, int *count)
{
    luaL_checktype(L, index, LUA_TTABLE);
    *count = (int)lesser((double)lua_rawlen(L, index), 1e7);
    Vec3 *places = lua_newuserdatauv(L, (size_t)*count * sizeof *places, 0);
    for (int i = 0; i < *count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, index, i + 1);
        places[i] = read_vector(L, -1);
    }
    return places;
}

/// canvas:wire(places, color, width [, style]) and canvas:flat(places, color): a line and a polygon in the world.
static int canvas_wire(lua_State *L)
{
    Scene scene = scene_of(L);
    Pen pen = read_pen(L, 3);
    int count;
    const Vec3 *places = read_places(L, 2, &count);
    draw_wire(&scene, &(State){.rot = QUAT_IDENTITY}, places, count, false, pen);
    return 0;
}

static int canvas_flat(lua_State *L)
{
    Scene scene = scene_of(L);
    Color color = read_color(L, 3);
    int count;
    const Vec3 *places = read_places(L, 2, &count);
    draw_flat(&scene, &(State){.rot = QUAT_IDENTITY}, places, count, color);
    return 0;
}

static int keepsake_collect(lua_State *L)
{
    Body *body = lua_touserdata(L, 1);
    body_free(body);
    body->alive = false;
    return 0;
}

/// gfx.keepsake(body): a copy of its shape and its trail, which canvas:body and canvas:state take in its place.
int gfx_keepsake(lua_State *L)
{
    lua_settop(L, 1);
    Body *copy = push_holder(L, sizeof *copy, KEEPSAKE, keepsake_collect);
    BodyRef ref = check_body(L, 1, "draw");
    const Body *body = world_body(&ref.owner->world, ref.index);
    *copy = *body;
    copy->alive = body_own(copy) && body_keep_trail(copy) && trail_copy(copy->trail, trail_of(body));
    note_weight(L, (size_t)trail_of(copy)->poses.count * (sizeof(Pose) + 4 * sizeof(Vec3)));
    return 1;
}

/// Reads a body or a keepsake, and a time. NULL if the body was not there then.
static const Body *read_body(lua_State *L, State *state)
{
    const Body *kept = luaL_testudata(L, 2, KEEPSAKE);
    double time = luaL_checknumber(L, 3);
    if (kept && kept->traits.kind == KIND_STATIC) *state = (State){kept->motion.piece.c[0], kept->motion.turn.rot};
    if (kept)
        return kept->alive && (kept->traits.kind == KIND_STATIC || trail_state(trail_of(kept), time, state)) ? kept
                                                                                                             : NULL;
    BodyRef ref = check_body(L, 2, "draw");
    return state_at(&ref.owner->world, ref.index, time, state) ? world_body(&ref.owner->world, ref.index) : NULL;
}

/// canvas:body(body, time, fill, line, grid [, image])
static int canvas_body(lua_State *L)
{
    Scene scene = scene_of(L);
    State state;
    const Body *body = read_body(L, &state);
    if (body)
        draw_body(&scene, &body->collider.shape, &state,
                  &(Look){read_color(L, 4), read_color(L, 5), to_image(L, 7), greater(luaL_checknumber(L, 6), 1e-15),
                          body->traits.kind == KIND_STATIC});
    return 0;
}

/// canvas:face(body, time, code, color)
static int canvas_face(lua_State *L)
{
    Scene scene = scene_of(L);
    State state;
    const Body *body = read_body(L, &state);
    lua_pushboolean(
        L, body && draw_face(&scene, &body->collider.shape, &state, (int)luaL_checkinteger(L, 4), read_color(L, 5)));
    return 1;
}

/// canvas:state(body, time): its position, velocity, rotation and spin, or nothing.
static int canvas_state(lua_State *L)
{
    State state;
    return read_body(L, &state) ? push_state(L, &state) : 0;
}

/// canvas:depth(body, way): how far along that way it is now.
static int canvas_depth(lua_State *L)
{
    BodyRef ref = check_body(L, 2, "draw");
    lua_pushnumber(L, vdot(body_state(&ref.owner->world.model, ref.index).pos, read_vector(L, 3)));
    return 1;
}

/// canvas:order(bodies, time): their places in that list, so that each comes after those that it hides.
static int canvas_order(lua_State *L)
{
    Scene scene = scene_of(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    double time = luaL_checknumber(L, 3);
    int count = (int)lua_rawlen(L, 2);
    SeenBody *bodies = lua_newuserdatauv(L, (size_t)count * sizeof *bodies, 0);
    Depth *order = lua_newuserdatauv(L, (size_t)count * sizeof *order, 0);
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 2, i + 1);
        BodyRef ref = check_body(L, lua_gettop(L), "draw");
        State state;
        if (!state_at(&ref.owner->world, ref.index, time, &state))
            state = body_state(&ref.owner->world.model, ref.index);
        bodies[i] = seen_body(&world_body(&ref.owner->world, ref.index)->collider.shape, &state);
        order[i] = (Depth){0, i};
    }
    order_bodies(&scene.camera, bodies, order, count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(L, order[i].index + 1);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/// canvas:bounds(body or path): the corners of a body as it is now, or of a whole path.
static int canvas_bounds(lua_State *L)
{
    if (!luaL_testudata(L, 2, BODY)) {
        const Path *path = &check_path(L, 2, "draw")->path;
        return push_bounds(L, path_bounds(path, path->start.time, path->end));
    }
    BodyRef ref = check_body(L, 2, "draw");
    State state = body_state(&ref.owner->world.model, ref.index);
    return push_bounds(L, bounds_sum(shape_bounds(&world_body(&ref.owner->world, ref.index)->collider.shape, state.rot),
                                     bounds_around(state.pos, VEC_ZERO)));
}

/// Reads {world = , the static bodies that hide nothing...}. NULL for nil.
static const Cover *read_cover(lua_State *L, int index, Cover *cover)
{
    if (lua_isnoneornil(L, index)) return NULL;
    luaL_checktype(L, index, LUA_TTABLE);
    int count = (int)lua_rawlen(L, index), *bodies = lua_newuserdatauv(L, (size_t)count * sizeof *bodies, 0);
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, index, i + 1);
        bodies[i] = ((const LuaBody *)luaL_checkudata(L, -1, BODY))->index;
    }
    option_fetch(L, index, "world");
    *cover = (Cover){&check_world(L, -1, "draw")->world, {.bodies = bodies, .body_count = count, .moving = true}};
    return cover;
}

/// canvas:trail(body, time, detail, color, width [, style, cover])
static int canvas_trail(lua_State *L)
{
    lua_settop(L, 8);
    Cover room;
    const Cover *cover = read_cover(L, 8, &room);
    Scene scene = scene_of(L);
    BodyRef ref = check_body(L, 2, "draw");
    const Body *body = world_body(&ref.owner->world, ref.index);
    double time = lesser(luaL_checknumber(L, 3), ref.owner->world.model.clock.time);
    double seconds = body->traits.trail; // the usual length keeps up with a world that plays fast
    if (seconds == USUAL_TRAIL) seconds = greater(seconds, ref.owner->world.memory);
    draw_path(&scene, &trail_of(body)->path, time - seconds, time, (int)clamp(luaL_checknumber(L, 4), 1, 1e6),
              read_pen(L, 5), cover);
    return 0;
}

/// canvas:path(path, seconds, color, width [, style, cover]): its first so many seconds.
static int canvas_path(lua_State *L)
{
    lua_settop(L, 7);
    Cover room;
    const Cover *cover = read_cover(L, 7, &room);
    Scene scene = scene_of(L);
    const Path *path = &check_path(L, 2, "draw")->path;
    draw_path(&scene, path, path->start.time, lesser(path->start.time + luaL_checknumber(L, 3), path->end), 20000,
              read_pen(L, 4), cover);
    return 0;
}

/// canvas:joints(world, time, color)
static int canvas_joints(lua_State *L)
{
    Scene scene = scene_of(L);
    draw_joints(&scene, &check_world(L, 2, "draw")->world, luaL_checknumber(L, 3), read_color(L, 4));
    return 0;
}

static int canvas_contacts(lua_State *L)
{
    Scene scene = scene_of(L);
    draw_contacts(&scene, &check_world(L, 2, "draw")->world, read_color(L, 3));
    return 0;
}

const luaL_Reg scene_methods[] = {{"look", canvas_look},         {"project", canvas_project}, {"body", canvas_body},
                                  {"face", canvas_face},         {"state", canvas_state},     {"wire", canvas_wire},
                                  {"flat", canvas_flat},         {"bounds", canvas_bounds},   {"trail", canvas_trail},
                                  {"path", canvas_path},         {"joints", canvas_joints},   {"depth", canvas_depth},
                                  {"contacts", canvas_contacts}, {"order", canvas_order},     {NULL, NULL}};
