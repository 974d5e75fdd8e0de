#include "bind/path.h"

#include "bind/vector.h"

#define PATH "lob.path"

LuaPath *push_path(lua_State *L)
{
    LuaPath *self = lua_newuserdatauv(L, sizeof *self, PATH_OPTIONS);
    *self = (LuaPath){0};
    luaL_setmetatable(L, PATH);
    return self;
}

void note_weight(lua_State *L, size_t bytes)
{
    if (bytes >= 1024 && lua_gc(L, LUA_GCISRUNNING) == 1) lua_gc(L, LUA_GCSTEP, (int)(bytes / 1024));
}

void finish_path(lua_State *L, LuaPath *self, double duration)
{
    self->duration = duration;
    note_weight(L, (size_t)self->path.coefficients.capacity * sizeof(Vec3));
}

LuaPath *check_path(lua_State *L, int index, const char *what)
{
    LuaPath *self = check_self(L, index, PATH, what);
    if (self->path.entries.count == 0) fail(L, what, "this path has been collected");
    return self;
}

/// `t` seconds after the start, summed as world:run sums it.
static Vec3 position(const LuaPath *self, double t, Vec3 *vel)
{
    return path_at(&self->path, t >= self->duration ? self->path.end : clock_add(self->path.start, t).time, vel);
}

static int path_index(lua_State *L)
{
    enum { DURATION, RANGE, APEX, APEX_TIME, HITS };
    static const char *const fields[] = {"duration", "range", "apex", "apex_time", "hits", NULL};
    if (push_method(L)) return 1;
    const LuaPath *self = check_path(L, 1, "path");
    switch (find_name(L, 2, fields)) {
    case DURATION: lua_pushnumber(L, self->duration); break;
    case RANGE: lua_pushnumber(L, vground(vsub(position(self, self->duration, NULL), position(self, 0, NULL)))); break;
    case APEX: push_vector(L, path_at(&self->path, path_apex_time(&self->path), NULL)); break;
    case APEX_TIME:
        lua_pushnumber(L, lesser(path_apex_time(&self->path) - self->path.start.time, self->duration));
        break;
    case HITS:
        if (lua_getiuservalue(L, 1, PATH_HITS) != LUA_TTABLE) lua_newtable(L);
        break;
    default: fail_field(L, "path", fields, NULL);
    }
    return 1;
}

static int path_state(lua_State *L)
{
    const LuaPath *self = check_path(L, 1, "at");
    // A time worked out another way may land a rounding past either end.
    double t = lua_tonumber(L, 2), slack = 1e-9 * (1 + self->duration);
    if (lua_type(L, 2) != LUA_TNUMBER || !(t >= -slack && t <= self->duration + slack))
        check_number(L, 2, "at", "t", 0, self->duration);
    Vec3 vel, pos = position(self, greater(t, 0), &vel);
    push_vector(L, pos);
    push_vector(L, vel);
    return 2;
}

static int path_points(lua_State *L)
{
    const LuaPath *self = check_path(L, 1, "points");
    int count = 0;
    option_store(L, 2, "points", &(Option){"n", OPTION_INTEGER, 0, .min = 1, .max = 1e6}, &count);
    double duration = lua_isnoneornil(L, 3)
                          ? self->duration
                          : lesser(check_number(L, 3, "points", "duration", 0, LARGEST), self->duration);
    lua_createtable(L, count + 1, 0);
    for (int i = 0; i <= count; i++) {
        push_vector(L, position(check_path(L, 1, "points"), i == count ? duration : duration * i / count, NULL));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int path_tostring(lua_State *L)
{
    const LuaPath *self = check_path(L, 1, "tostring");
    char text[160];
    snprintf(text, sizeof text, "path: %.6g s, range %.6g m, apex %.6g m", self->duration,
             vground(vsub(position(self, self->duration, NULL), position(self, 0, NULL))),
             path_at(&self->path, path_apex_time(&self->path), NULL).y);
    lua_pushstring(L, text);
    return 1;
}

static int path_collect(lua_State *L)
{
    path_free(&((LuaPath *)check_self(L, 1, PATH, "collect"))->path);
    return 0;
}

void open_paths(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__index", path_index},
                                           {"__newindex", refuse_assignment},
                                           {"__tostring", path_tostring},
                                           {"__gc", path_collect},
                                           {NULL, NULL}};
    define_type(L, PATH, metamethods, (const luaL_Reg[]){{"at", path_state}, {"points", path_points}, {NULL, NULL}});
}
