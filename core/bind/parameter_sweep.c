// lob.sweep.
#include "aim/parameter_sweep.h"
#include "bind/experiment.h"
#include "bind/flight.h"
#include "platform/threads.h"

static const char *const result_names[SWEEP_RESULTS] = {"range", "duration",      "height",       "x",
                                                        "z",     "landing_speed", "landing_angle"};

/// Reads what is on top of the stack: {column, kind, a, b, count, key, axis}.
static Varied read_varied(lua_State *L, Throw *setup, int seed)
{
    static const char *const kinds[] = {"span", "normal", "uniform", NULL};
    int top = lua_gettop(L);
    for (int i = 1; i <= 7; i++) lua_rawgeti(L, top, i);
    const char *key = luaL_checkstring(L, top + 1), *option_key = luaL_checkstring(L, top + 6);
    int axis = (int)clamp(lua_tonumber(L, top + 7), 0, 3); // from 1, in a vector
    const OptionGroup groups[] = {{launch_options, &setup->launch},
                                  {flight_options, &setup->def},
                                  {spinning_options, &setup->def.spinning},
                                  {medium_options, &setup->def.medium},
                                  {projectile_options, &setup->def.projectile},
                                  {0}};
    void *base;
    const Option *option = option_find(groups, option_key, &base);
    OptionType type = option ? option->type : OPTION_ANY;
    bool plain = type == OPTION_NUMBER || type == OPTION_UNSET || type == OPTION_COEFFICIENT;
    bool either = type == OPTION_GRAVITY || type == OPTION_SPIN, vector = type == OPTION_VECTOR || type == OPTION_FORCE;
    if (!either && !(axis > 0 ? vector : plain)) fail(L, "sweep", "%s can't be varied: only a number can", key);
    bool downward = type == OPTION_GRAVITY && axis == 0;
    if (either && axis == 0) axis = downward ? 2 : 3;

    Varied varied = {{(SpreadKind)luaL_checkoption(L, top + 2, NULL, kinds), lua_tonumber(L, top + 3),
                      lua_tonumber(L, top + 4), (int64_t)clamp(lua_tonumber(L, top + 5), 1, 2 * SWEEP_MOST_ROWS), 1,
                      plain ? option->min : -LARGEST, plain ? option->max : LARGEST, spread_stream(seed, key)},
                     (char *)base - (char *)setup + option->offset,
                     downward ? -1 : 1};
    if (!plain) varied.offset += (axis - 1) * (ptrdiff_t)sizeof(double);
    if (varied.spread.kind != SPREAD_NORMAL)
        check_number(L, top + 4, "sweep", key, varied.spread.min, varied.spread.max);
    lua_settop(L, top);
    return varied;
}

static bool may_proceed(void *L)
{
    return let_hook_run(L);
}

int core_sweep(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    double repeats = greater(luaL_checknumber(L, 3), 1);
    int seed = (int)luaL_checkinteger(L, 4), threads = (int)clamp(luaL_checknumber(L, 5), 0, MOST_THREADS);
    ParameterSweep sweep = {.varied_count = (int)lesser((double)lua_rawlen(L, 2), SWEEP_MOST_VARIED)};
    FlightRequest request;
    lua_pushvalue(L, 2);
    lua_setfield(L, LUA_REGISTRYINDEX, "lob.spreads"); // read_launch clears the stack
    read_launch(L, "sweep", &sweep.base.launch, &request);
    sweep.base.def = request.def;
    lua_getfield(L, LUA_REGISTRYINDEX, "lob.spreads");
    for (int i = sweep.varied_count - 1; i >= 0; i--, lua_pop(L, 1)) {
        luaL_argexpected(L, lua_rawgeti(L, 3, i + 1) == LUA_TTABLE, 2, "spread");
        sweep.varied[i] = read_varied(L, &sweep.base, seed);
    }
    double rows = parameter_sweep_lay_out(&sweep, repeats);
    if (rows > SWEEP_MOST_ROWS) fail(L, "sweep", "a sweep may have at most %d rows, got %.0f", SWEEP_MOST_ROWS, rows);

    luaL_checkstack(L, 2 * SWEEP_RESULTS + LUA_MINSTACK, NULL);
    lua_newtable(L);
    for (int i = 0; i < SWEEP_RESULTS; i++) {
        sweep.results[i] = push_column(L, sweep.rows);
        lua_pushvalue(L, -1); // kept on the stack, since a varied duration takes its place in the table
        lua_setfield(L, 4, result_names[i]);
    }
    for (int i = 0; i < sweep.varied_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 3, i + 1);
        lua_rawgeti(L, -1, 1);
        sweep.varied[i].column = push_column(L, sweep.rows);
        lua_rawset(L, 4);
    }
    check_status(L, "sweep", parameter_sweep_run(&sweep, threads, may_proceed, L));
    lua_settop(L, 4);
    return 1;
}
