#include "bind/experiment.h"

#include "aim/statistics.h"

#include <inttypes.h>
#include <string.h>

#define COLUMN "lob.column"

typedef struct Column {
    int64_t count;
    double values[];
} Column;

double *push_column(lua_State *L, int64_t count)
{
    Column *self = lua_newuserdatauv(L, sizeof *self + (size_t)count * sizeof(double), 0);
    self->count = count;
    luaL_setmetatable(L, COLUMN);
    return self->values;
}

static int push_value(lua_State *L, double value)
{
    if (isfinite(value))
        lua_pushnumber(L, value);
    else
        lua_pushnil(L);
    return 1;
}

static int column_index(lua_State *L)
{
    const Column *self = check_self(L, 1, COLUMN, "column");
    if (lua_type(L, 2) != LUA_TNUMBER) return push_method(L);
    lua_Integer row = lua_tointeger(L, 2);
    return push_value(L, row >= 1 && row <= self->count ? self->values[row - 1] : NAN);
}

static int column_length(lua_State *L)
{
    lua_pushinteger(L, ((const Column *)check_self(L, 1, COLUMN, "column"))->count);
    return 1;
}

static Summary check_summary(lua_State *L, const char *what)
{
    const Column *self = check_self(L, 1, COLUMN, what);
    return summarise(self->values, self->count);
}

static int column_min(lua_State *L)
{
    return push_value(L, check_summary(L, "min").min);
}

static int column_max(lua_State *L)
{
    return push_value(L, check_summary(L, "max").max);
}

static int column_mean(lua_State *L)
{
    return push_value(L, check_summary(L, "mean").mean);
}

static int column_sd(lua_State *L)
{
    return push_value(L, check_summary(L, "sd").sd);
}

static int push_quantile(lua_State *L, const Column *self, double share)
{
    double *copy = push_column(L, self->count);
    memcpy(copy, self->values, (size_t)self->count * sizeof *copy);
    return push_value(L, quantile(copy, self->count, share));
}

static int column_median(lua_State *L)
{
    return push_quantile(L, check_self(L, 1, COLUMN, "median"), 0.5);
}

static int column_percentile(lua_State *L)
{
    const Column *self = check_self(L, 1, COLUMN, "percentile");
    return push_quantile(L, self, check_number(L, 2, "percentile", "percent", 0, 100) / 100);
}

static int column_tostring(lua_State *L)
{
    const Column *self = check_self(L, 1, COLUMN, "tostring");
    Summary sum = summarise(self->values, self->count);
    char text[128];
    if (sum.count == 0)
        snprintf(text, sizeof text, "column: %" PRId64 " rows, all nil", self->count);
    else
        snprintf(text, sizeof text, "column: %" PRId64 " rows, from %.6g to %.6g, mean %.6g", self->count, sum.min,
                 sum.max, sum.mean);
    lua_pushstring(L, text);
    return 1;
}

/// core.column(list)
static int core_column(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    int64_t count = (int64_t)lua_rawlen(L, 1);
    double *values = push_column(L, count);
    for (int64_t i = 0; i < count; i++, lua_pop(L, 1))
        values[i] = lua_rawgeti(L, 1, i + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    return 1;
}

void open_columns(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__index", column_index},
                                           {"__newindex", refuse_assignment},
                                           {"__len", column_length},
                                           {"__tostring", column_tostring},
                                           {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"min", column_min}, {"max", column_max},       {"mean", column_mean},
        {"sd", column_sd},   {"median", column_median}, {"percentile", column_percentile},
        {NULL, NULL}};
    define_type(L, COLUMN, metamethods, methods);
    luaL_setfuncs(L, (const luaL_Reg[]){{"column", core_column}, {NULL, NULL}}, 0);
}
