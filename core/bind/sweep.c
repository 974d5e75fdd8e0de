#include "bind/experiment.h"

#include "bind/flight.h"
#include "bind/system.h"
#include "math/spread.h"

#include <stdatomic.h>

#define MOST_VARIED 16
#define MOST_ROWS 50000000

typedef struct Setup {
    FlightRequest request;
    Launch launch;
} Setup;

typedef struct Varied {
    Spread spread;
    ptrdiff_t offset; ///< Of its number in a Setup.
    double sign;
    double *column;
} Varied;

enum { RANGE, DURATION, HEIGHT, X, Z, RESULTS };
static const char *const result_names[] = {"range", "duration", "height", "x", "z"};

typedef struct Batch {
    Setup setup;
    Varied varied[MOST_VARIED];
    int varied_count;
    double *results[RESULTS];
    _Atomic Status status;
} Batch;

static void fly_rows(void *context, long first, long end)
{
    Batch *batch = context;
    Setup setup = batch->setup;
    Path path = {0};
    for (long row = first; row < end && batch->status == STATUS_OK; row++) {
        for (const Varied *varied = batch->varied; varied < batch->varied + batch->varied_count; varied++) {
            varied->column[row] = spread_value(&varied->spread, row);
            *(double *)((char *)&setup + varied->offset) = varied->sign * varied->column[row];
        }
        finish_flight(&setup.request);
        Status status = fly_launch(&setup.request.flight, &setup.launch, &path);
        double values[RESULTS] = {NAN, NAN, NAN, NAN, NAN};
        if (status == STATUS_OK) {
            Vec3 last = path_at(&path, path.end, NULL);
            values[RANGE] = vground(vsub(last, setup.request.flight.from));
            values[DURATION] = path.end;
            values[HEIGHT] = path_at(&path, path_apex_time(&path), NULL).y;
            values[X] = last.x;
            values[Z] = last.z;
        } else if (status != STATUS_NO_ANSWER) {
            batch->status = status;
        }
        for (int i = 0; i < RESULTS; i++) batch->results[i][row] = values[i];
    }
    path_free(&path);
}

/// Reads the spread on top of the stack.
static Varied read_varied(lua_State *L, Setup *setup, int seed)
{
    static const char *const kinds[] = {"span", "normal", "uniform", NULL};
    int top = lua_gettop(L);
    for (int i = 1; i <= 5; i++) lua_rawgeti(L, top, i);
    const char *key = luaL_checkstring(L, top + 1);
    FlightRequest *request = &setup->request;
    const OptionGroup groups[] = {{launch_options, &setup->launch},
                                  {flight_options, request},
                                  {medium_options, &request->medium},
                                  {projectile_options, &request->projectile},
                                  {0}};
    void *base;
    const Option *option = option_find(groups, key, &base);
    bool plain = option && (option->type == OPTION_NUMBER || option->type == OPTION_UNSET);
    if (!plain && !(option && (option->type == OPTION_GRAVITY || option->type == OPTION_SPIN)))
        fail(L, "sweep", "%s can't be varied: only a number can", key);

    Varied varied = {{(SpreadKind)luaL_checkoption(L, top + 2, NULL, kinds), lua_tonumber(L, top + 3),
                      lua_tonumber(L, top + 4), (long)clamp(lua_tonumber(L, top + 5), 1, 2 * MOST_ROWS), 1,
                      plain ? option->min : -LARGEST, plain ? option->max : LARGEST, spread_stream(seed, key)},
                     (char *)base - (char *)setup + option->offset,
                     option->type == OPTION_GRAVITY ? -1 : 1};
    if (!plain) varied.offset += option->type == OPTION_GRAVITY ? AT(Vec3, y) : AT(Vec3, z);
    if (varied.spread.kind != SPREAD_NORMAL)
        check_number(L, top + 4, "sweep", key, varied.spread.min, varied.spread.max);
    lua_settop(L, top);
    return varied;
}

int core_sweep(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    double rows = greater(luaL_checknumber(L, 3), 1);
    int seed = (int)luaL_checkinteger(L, 4), threads = (int)clamp(luaL_checknumber(L, 5), 0, MOST_THREADS);
    Batch batch = {.varied_count = (int)lesser((double)lua_rawlen(L, 2), MOST_VARIED)};
    lua_pushvalue(L, 2);
    lua_setfield(L, LUA_REGISTRYINDEX, "lob.spreads"); // read_launch clears the stack
    read_launch(L, "sweep", &batch.setup.launch, &batch.setup.request);
    lua_getfield(L, LUA_REGISTRYINDEX, "lob.spreads");
    for (int i = batch.varied_count - 1; i >= 0; i--, lua_pop(L, 1)) {
        luaL_argexpected(L, lua_rawgeti(L, 3, i + 1) == LUA_TTABLE, 2, "spread");
        batch.varied[i] = read_varied(L, &batch.setup, seed);
        Spread *spread = &batch.varied[i].spread;
        spread->stride = (long)lesser(rows, MOST_ROWS);
        if (spread->kind == SPREAD_SPAN) rows *= (double)spread->count;
    }
    if (rows > MOST_ROWS) fail(L, "sweep", "a sweep may have at most %d rows, got %.0f", MOST_ROWS, rows);

    lua_newtable(L);
    for (int i = 0; i < RESULTS; i++) {
        batch.results[i] = push_column(L, (long)rows);
        lua_pushvalue(L, -1); // kept on the stack, since a varied duration takes its place in the table
        lua_setfield(L, 4, result_names[i]);
    }
    for (int i = 0; i < batch.varied_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 3, i + 1);
        lua_rawgeti(L, -1, 1);
        batch.varied[i].column = push_column(L, (long)rows);
        lua_rawset(L, 4);
    }
    run_in_parallel((long)rows, batch.setup.request.has_function ? 1 : threads, fly_rows, &batch);
    check_status(L, "sweep", batch.status);
    lua_settop(L, 4);
    return 1;
}
