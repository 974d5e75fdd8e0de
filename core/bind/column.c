#include "bind/experiment.h"

#define COLUMN "lob.column"

typedef struct Column {
    long count;
    double values[];
} Column;

double *push_column(lua_State *L, long count)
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

typedef struct Summary {
    long count; ///< Of the values that are there.
    double min, max, mean, squares;
} Summary;

/// Welford's method, which keeps its precision when the spread is small beside the mean.
static Summary summarise(const Column *self)
{
    Summary sum = {.min = INFINITY, .max = -INFINITY};
    for (long i = 0; i < self->count; i++) {
        double value = self->values[i], off = value - sum.mean;
        if (isnan(value)) continue;
        sum.min = lesser(sum.min, value);
        sum.max = greater(sum.max, value);
        sum.mean += off / (double)++sum.count;
        sum.squares += off * (value - sum.mean);
    }
    return sum;
}

static int column_min(lua_State *L)
{
    return push_value(L, summarise(check_self(L, 1, COLUMN, "min")).min);
}
static int column_max(lua_State *L)
{
    return push_value(L, summarise(check_self(L, 1, COLUMN, "max")).max);
}

static int column_mean(lua_State *L)
{
    Summary sum = summarise(check_self(L, 1, COLUMN, "mean"));
    return push_value(L, sum.count ? sum.mean : NAN);
}

static int column_sd(lua_State *L)
{
    Summary sum = summarise(check_self(L, 1, COLUMN, "sd"));
    return push_value(L, sum.count ? sqrt(sum.squares / greater((double)sum.count - 1, 1)) : NAN);
}

static int column_tostring(lua_State *L)
{
    const Column *self = check_self(L, 1, COLUMN, "tostring");
    Summary sum = summarise(self);
    char text[128];
    if (sum.count == 0)
        snprintf(text, sizeof text, "column: %ld rows, all nil", self->count);
    else
        snprintf(text, sizeof text, "column: %ld rows, from %.6g to %.6g, mean %.6g", self->count, sum.min, sum.max,
                 sum.mean);
    lua_pushstring(L, text);
    return 1;
}

/// core.column(list)
static int core_column(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    long count = (long)lua_rawlen(L, 1);
    double *values = push_column(L, count);
    for (long i = 0; i < count; i++, lua_pop(L, 1))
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
        {"min", column_min}, {"max", column_max}, {"mean", column_mean}, {"sd", column_sd}, {NULL, NULL}};
    define_type(L, COLUMN, metamethods, methods);
    luaL_setfuncs(L, (const luaL_Reg[]){{"column", core_column}, {NULL, NULL}}, 0);
}
