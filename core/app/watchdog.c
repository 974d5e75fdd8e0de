#include "app/watchdog.h"

#include "app/guard.h"
#include "bind/errors.h"
#include "platform/memory.h"
#include "platform/process.h"
#include "platform/timer.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#define TICK 50000       // µs
#define SLOW 0.4         // s before a call is attended to
#define GRACE 0.7        // s past a limit, for a script that no hook can reach, before the process ends
#define WEIGH_EVERY 0.25 // s
#define ATTEND "lob.attend"

static struct {
    lua_State *volatile running;
    atomic_int depth, stopping, in_hook, heavy, due, attended;
    volatile double began, doomed; ///< s; `doomed` is when it was first seen past a limit
    double seconds, weighed;
    size_t most, used, refused; ///< Bytes: the limit, Lua's own, and a request over the limit that still stands.
    size_t baseline;            ///< The process's size before any script ran.
    char too_long[96], too_big[96], reason[400];
} dog = {.seconds = INFINITY, .most = (size_t)-1};

static void hook(lua_State *L, lua_Debug *event);

static void alert(void)
{
    dog.due = true;
    if (dog.running) lua_sethook(dog.running, hook, LUA_MASKCOUNT, 1);
}

static bool is_heavy(void)
{
    size_t size = resident_bytes();
    return size > dog.baseline && size - dog.baseline > dog.most;
}

static void stop(lua_State *L, const char *why)
{
    char place[200];
    script_place(L, place, sizeof place);
    snprintf(dog.reason, sizeof dog.reason, "%s%s", *place ? place : "lob: ", why);
    dog.stopping = true;
}

static void judge(lua_State *L)
{
    if (dog.heavy) {
        lua_gc(L, LUA_GCCOLLECT);
        release_memory();
        dog.heavy = is_heavy();
    }
    double spent = monotonic_seconds() - dog.began;
    if (dog.heavy || dog.refused) {
        stop(L, dog.too_big);
    } else if (spent > dog.seconds) {
        stop(L, dog.too_long);
    } else if (spent > SLOW) {
        if (lua_getfield(L, LUA_REGISTRYINDEX, ATTEND) == LUA_TFUNCTION && lua_pcall(L, 0, 1, 0) == LUA_OK &&
            lua_isstring(L, -1))
            stop(L, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
}

// Once stopping, every instruction raises an error, so no pcall helps. Lua takes this message for a failed
// allocation, and so calls no message handler, where a loop would be out of any hook's reach.
static void hook(lua_State *L, lua_Debug *event)
{
    (void)event;
    dog.in_hook = true;
    if (dog.depth > 0 && !dog.stopping) judge(L);
    dog.in_hook = false;
    if (dog.depth > 0 && dog.stopping) {
        lua_pushliteral(L, "not enough memory");
        lua_error(L);
    }
    dog.due = false;
    dog.doomed = 0;
    lua_sethook(L, NULL, 0, 0);
}

static void on_tick(void)
{
    if (dog.depth == 0 || dog.in_hook) return;
    double now = monotonic_seconds();
    dog.heavy = is_heavy();
    bool late = now - dog.began > dog.seconds, over = late || dog.heavy || dog.stopping;
    dog.doomed = !over ? 0 : dog.doomed > 0 ? dog.doomed : now;
    if (over && now - dog.doomed > GRACE)
        process_abort(dog.stopping ? "" : "lob: ", dog.stopping ? dog.reason : late ? dog.too_long : dog.too_big);
    if (over || (dog.attended && now - dog.began > SLOW)) alert();
}

/// Lua collects its garbage and asks again before it gives up.
static void *allocate(void *context, void *block, size_t old, size_t size)
{
    (void)context;
    if (!block) old = 0;
    if (size > old && dog.depth > 0 && (size > dog.most || dog.used - old > dog.most - size)) {
        dog.refused = size;
        alert();
        return NULL;
    }
    if (size == 0) free(block);
    void *moved = size ? realloc(block, size) : NULL;
    if (moved || !size) dog.used += size - old;
    if (size == dog.refused) dog.refused = 0;
    return moved;
}

lua_State *watchdog_state(void)
{
    timer_on_tick(on_tick);
    lua_State *L = lua_newstate(allocate, NULL);
    if (L) dog.running = L;
    return L;
}

static void switch_to(lua_State *thread)
{
    if (dog.running) dog.running = thread;
    if (dog.due) alert();
}

/// Calls the first upvalue, which runs the thread that is the second, or else the first argument.
static int run_thread(lua_State *L)
{
    bool bound = lua_isthread(L, lua_upvalueindex(2));
    if (!bound) luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(L, bound ? lua_upvalueindex(2) : 1);
    if (!bound) lua_pushvalue(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_rotate(L, 1, bound ? 1 : 2); // the thread stays below the call, so that it can't be collected meanwhile
    switch_to(thread);
    int status = lua_pcall(L, lua_gettop(L) - (bound ? 1 : 2), LUA_MULTRET, 0);
    if (dog.depth > 0 && dog.refused && !dog.stopping) stop(thread, dog.too_big); // while its line can be told
    switch_to(L);
    if (status == LUA_OK && !bound && lua_gettop(L) == 3 && !lua_toboolean(L, 2)) place_error(L, thread);
    if (status == LUA_OK) return lua_gettop(L) - !bound;
    if (status != LUA_ERRMEM && lua_type(L, -1) == LUA_TSTRING) { // the caller's line, which the wrapper hid
        luaL_where(L, 1);
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    return lua_error(L);
}

static int wrap_thread(lua_State *L)
{
    call_wrapped(L);
    lua_getupvalue(L, -1, 1);
    lua_pushcclosure(L, run_thread, 2);
    return 1;
}

void watchdog_follow_coroutines(lua_State *L)
{
    wrap_global(L, "coroutine", "resume", run_thread);
    wrap_global(L, "coroutine", "close", run_thread);
    wrap_global(L, "coroutine", "wrap", wrap_thread);
}

int system_limit(lua_State *L)
{
    double megabytes = luaL_checknumber(L, 2);
    dog.seconds = luaL_checknumber(L, 1);
    dog.most = (size_t)(megabytes * 1024 * 1024);
    snprintf(dog.too_long, sizeof dog.too_long, "stopped at the time limit of %g s (--time-limit)", dog.seconds);
    snprintf(dog.too_big, sizeof dog.too_big, "stopped at the memory limit of %g MB (--memory-limit)", megabytes);
    return 0;
}

static void begin_watch(lua_State *L)
{
    lua_pushvalue(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, ATTEND);
    dog.attended = lua_isfunction(L, 1);
    if (!dog.baseline) dog.baseline = resident_bytes();
    dog.began = monotonic_seconds();
    dog.doomed = 0;
    dog.heavy = false;
    if (dog.began > dog.weighed + WEIGH_EVERY) { // calls too short for any tick may still add up
        dog.weighed = dog.began;
        dog.heavy = is_heavy();
        if (dog.heavy) alert();
    }
    timer_set_period(TICK);
}

static int handle_error(lua_State *L)
{
    place_error(L, L);
    return 1;
}

int system_watch(lua_State *L)
{
    luaL_checkany(L, 2);
    if (dog.depth == 0) begin_watch(L);
    dog.depth++;
    lua_pushcfunction(L, handle_error);
    lua_insert(L, 2);
    bool ok = lua_pcall(L, lua_gettop(L) - 3, LUA_MULTRET, 2) == LUA_OK;
    lua_remove(L, 2);
    if (--dog.depth == 0) {
        timer_set_period(0);
        if (dog.refused && !dog.stopping) stop(L, dog.too_big);
        ok &= !dog.stopping;
        if (dog.stopping) {
            lua_settop(L, 1);
            lua_pushstring(L, dog.reason);
        }
        dog.stopping = false;
        dog.refused = 0;
    }
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, ok);
    lua_replace(L, 1);
    return lua_gettop(L);
}

void watchdog_close(lua_State *L, lua_State *next)
{
    dog.running = NULL;
    dog.began = monotonic_seconds();
    dog.doomed = 0;
    dog.depth = 1;
    timer_set_period(TICK);
    lua_close(L);
    timer_set_period(0);
    dog.depth = 0;
    dog.due = false;
    dog.refused = 0;
    dog.running = next;
}
