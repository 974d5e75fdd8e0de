#include "bind/experiment.h"

#include "aim/fit.h"

typedef struct Call {
    lua_State *L;
    const Fit *fit;
    const double *values;
    double *out;
} Call;

static void push_numbers(lua_State *L, const double *values, int count)
{
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, values[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static void read_numbers(lua_State *L, int list, double *values, int count)
{
    luaL_checktype(L, list, LUA_TTABLE);
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, list, i + 1);
        values[i] = lua_tonumber(L, -1);
    }
}

static int protected_residuals(lua_State *L)
{
    const Call *call = lua_touserdata(L, 1);
    push_numbers(L, call->values, call->fit->unknowns);
    lua_call(L, 1, 1);
    read_numbers(L, 2, call->out, call->fit->measurements);
    return 0;
}

static bool residuals(void *context, const double *values, double *out)
{
    Call *call = context;
    call->values = values;
    call->out = out;
    lua_pushcfunction(call->L, protected_residuals);
    lua_pushlightuserdata(call->L, call);
    lua_pushvalue(call->L, 1);
    return lua_pcall(call->L, 2, 0, 0) == LUA_OK;
}

int core_least_squares(lua_State *L)
{
    Fit fit = {(int)lesser((double)lua_rawlen(L, 2), FIT_MAX_UNKNOWNS), (int)clamp(luaL_checknumber(L, 4), 0, 1e7),
               .residuals = residuals};
    Call call = {L, &fit};
    fit.context = &call;
    luaL_argcheck(L, fit.measurements > fit.unknowns, 4, "too few measurements");
    read_numbers(L, 2, fit.values, fit.unknowns);
    read_numbers(L, 3, fit.scales, fit.unknowns);
    check_status(L, "fit", fit_solve(&fit));
    push_numbers(L, fit.values, fit.unknowns);
    lua_newtable(L);
    for (int i = 0; i < fit.unknowns; i++) {
        push_numbers(L, fit.covariance[i], fit.unknowns);
        lua_rawseti(L, -2, i + 1);
    }
    lua_pushnumber(L, fit.squares);
    return 3;
}
