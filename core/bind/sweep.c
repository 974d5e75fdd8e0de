#include "bind/experiment.h"

#include "bind/flight.h"
#include "bind/system.h"
#include "flight/batch.h"
#include "math/spread.h"

#include <stdatomic.h>

#define TOLERANCE 2e-10 // m/s in each step, which keeps ranges within 1e-9 m
#define BLOCK (16L * BATCH_SIZE)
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

typedef struct Table {
    Setup setup;
    Varied varied[MOST_VARIED];
    int varied_count;
    bool law_varies;
    long first; ///< The rows go in slabs, between which a script can be stopped.
    double *results[RESULTS];
    _Atomic Status status;
} Table;

static void set_up(const Table *table, long row, Setup *setup)
{
    for (const Varied *varied = table->varied; varied < table->varied + table->varied_count; varied++) {
        varied->column[row] = spread_value(&varied->spread, row);
        *(double *)((char *)setup + varied->offset) = varied->sign * varied->column[row];
    }
    if (table->law_varies) finish_flight(&setup->request);
}

static void record(Table *table, long row, Vec3 from, Vec3 last, double duration, double height)
{
    const double values[RESULTS] = {vground(vsub(last, from)), duration, height, last.x, last.z};
    for (int i = 0; i < RESULTS; i++) table->results[i][row] = values[i];
}

static void fly_alone(Table *table, long row, Setup *setup, Path *path)
{
    set_up(table, row, setup);
    const Flight *flight = &setup->request.flight;
    Status status = fly_launch(flight, &setup->launch, path);
    if (status == STATUS_OK)
        record(table, row, flight->from, path_at(path, path->end, NULL), path->end,
               path_at(path, path_apex_time(path), NULL).y);
    else
        record(table, row, flight->from, vec(NAN, NAN, NAN), NAN, NAN);
    if (status != STATUS_OK && status != STATUS_NO_ANSWER) table->status = status;
}

static void fly_together(Table *table, long first, int count, Setup *setup, Path *path)
{
    const Flight *flight = &setup->request.flight;
    const Launch *launch = &setup->launch;
    Batch batch;
    batch_begin(&batch, TOLERANCE, true);
    Vec3 way = VEC_ZERO;
    double angle = NAN, yaw = NAN;
    for (int i = 0; i < count; i++) {
        set_up(table, first + i, setup);
        if (launch->angle != angle || launch->yaw != yaw) way = direction(angle = launch->angle, yaw = launch->yaw);
        bool lands = isnan(launch->duration);
        batch_add(&batch, &flight->forces, isnan(launch->speed) ? launch->vel : vscale(way, launch->speed),
                  lands ? launch->floor - flight->from.y : -INFINITY, lands ? INFINITY : launch->duration);
    }
    batch_fly(&batch, widest());
    for (int i = 0; i < count && table->status == STATUS_OK; i++) {
        if (isnan(batch.duration[i]))
            fly_alone(table, first + i, setup, path);
        else
            record(table, first + i, flight->from, vadd(flight->from, batch_vector(batch.pos, i)), batch.duration[i],
                   flight->from.y + batch.rise[i]);
    }
}

/// Blocks begin at multiples of BATCH_SIZE, so a row has the same company on any number of threads.
static void fly_rows(void *context, long first, long end)
{
    Table *table = context;
    Setup setup = table->setup;
    Path path = {0};
    first += table->first;
    end += table->first;
    bool alone = setup.request.has_function || setup.request.engine >= 0;
    for (long row = first; row < end && table->status == STATUS_OK; row += alone ? 1 : BATCH_SIZE) {
        if (alone)
            fly_alone(table, row, &setup, &path);
        else
            fly_together(table, row, (int)(end - row < BATCH_SIZE ? end - row : BATCH_SIZE), &setup, &path);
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
    Table table = {.varied_count = (int)lesser((double)lua_rawlen(L, 2), MOST_VARIED)};
    lua_pushvalue(L, 2);
    lua_setfield(L, LUA_REGISTRYINDEX, "lob.spreads"); // read_launch clears the stack
    read_launch(L, "sweep", &table.setup.launch, &table.setup.request);
    lua_getfield(L, LUA_REGISTRYINDEX, "lob.spreads");
    for (int i = table.varied_count - 1; i >= 0; i--, lua_pop(L, 1)) {
        luaL_argexpected(L, lua_rawgeti(L, 3, i + 1) == LUA_TTABLE, 2, "spread");
        table.varied[i] = read_varied(L, &table.setup, seed);
        table.law_varies |= table.varied[i].offset < AT(Setup, launch);
        Spread *spread = &table.varied[i].spread;
        spread->stride = (long)lesser(rows, MOST_ROWS);
        if (spread->kind == SPREAD_SPAN) rows *= (double)spread->count;
    }
    if (rows > MOST_ROWS) fail(L, "sweep", "a sweep may have at most %d rows, got %.0f", MOST_ROWS, rows);

    lua_newtable(L);
    for (int i = 0; i < RESULTS; i++) {
        table.results[i] = push_column(L, (long)rows);
        lua_pushvalue(L, -1); // kept on the stack, since a varied duration takes its place in the table
        lua_setfield(L, 4, result_names[i]);
    }
    for (int i = 0; i < table.varied_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 3, i + 1);
        lua_rawgeti(L, -1, 1);
        table.varied[i].column = push_column(L, (long)rows);
        lua_rawset(L, 4);
    }
    for (threads = table.setup.request.has_function ? 1
                   : threads                        ? threads
                                                    : core_count();
         table.first < (long)rows && table.status == STATUS_OK;) {
        long count = (long)lesser(rows - (double)table.first, 64.0 * BLOCK * threads);
        run_in_parallel(count, BLOCK, threads, fly_rows, &table);
        table.first += count;
        if (table.status == STATUS_OK && !let_hook_run(L)) table.status = STATUS_CALLBACK_FAILED;
    }
    check_status(L, "sweep", table.status);
    lua_settop(L, 4);
    return 1;
}
