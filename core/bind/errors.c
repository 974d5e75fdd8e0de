#include "bind/errors.h"

#include "math/array.h"
#include "platform/timer.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_KEY 32

bool is_library(const char *source)
{
    return strncmp(source, LIBRARY_MARK, strlen(LIBRARY_MARK)) == 0;
}

void script_place(lua_State *L, char *place, size_t size)
{
    lua_Debug frame;
    *place = 0;
    for (int level = 0; level < 200 && !*place && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0 && !is_library(frame.source))
            snprintf(place, size, "%s:%d: ", frame.short_src, frame.currentline);
    }
}

void place_error(lua_State *L, lua_State *thread)
{
    static const char start[] = "attempt to ";
    if (lua_type(L, -1) != LUA_TSTRING || strncmp(lua_tostring(L, -1), start, sizeof start - 1) != 0) return;
    char place[200];
    script_place(thread, place, sizeof place);
    lua_pushstring(L, place);
    lua_insert(L, -2);
    lua_concat(L, 2);
}

bool let_hook_run(lua_State *L)
{
    static const char nothing[] = "return";
    timer_poll();
    if (!lua_gethook(L)) return true;
    return luaL_loadbufferx(L, nothing, sizeof nothing - 1, LIBRARY_MARK "pause", "t") == LUA_OK &&
           lua_pcall(L, 0, 0, 0) == LUA_OK;
}

void fail(lua_State *L, const char *what, const char *format, ...)
{
    char message[1024], place[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_checkstack(L, 3, NULL);
    script_place(L, place, sizeof place);
    lua_pushfstring(L, "%s%s: %s", place, what, message);
    lua_error(L);
    abort(); // lua_error does not return
}

void check_status(lua_State *L, const char *what, Status status)
{
    switch (status) {
    case STATUS_OK:
    case STATUS_NO_ANSWER: return;
    case STATUS_CALLBACK_FAILED: lua_error(L); return;
    case STATUS_NO_MEMORY: fail(L, what, "not enough memory");
    case STATUS_DIVERGED: fail(L, what, "the motion is too violent to follow: check the forces, the drag and the mass");
    case STATUS_TOO_LONG: fail(L, what, "the flight is too long to keep as a path: use a shorter duration");
    }
}

static void describe_list(lua_State *L, int index)
{
    int count = (int)lua_rawlen(L, index);
    if (count == 0 || count > 4) {
        lua_pushliteral(L, "a table");
        return;
    }
    luaL_checkstack(L, 16, NULL);
    for (int i = 1; i <= count; i++) {
        lua_pushstring(L, i == 1 ? "{" : ", ");
        if (lua_rawgeti(L, index, i) == LUA_TTABLE)
            lua_pushliteral(L, "{...}");
        else
            describe(L, -1);
        lua_remove(L, -2);
    }
    lua_pushliteral(L, "}");
    lua_concat(L, 2 * count + 1);
}

const char *describe(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    char text[64];
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return lua_pushliteral(L, "nil");
    case LUA_TNUMBER:
        snprintf(text, sizeof text, "%.14g", lua_tonumber(L, index));
        return lua_pushstring(L, isnan(lua_tonumber(L, index)) ? "NaN" : text);
    case LUA_TSTRING: snprintf(text, sizeof text, "\"%.40s\"", lua_tostring(L, index)); return lua_pushstring(L, text);
    case LUA_TTABLE: describe_list(L, index); return lua_tostring(L, -1);
    case LUA_TBOOLEAN:
    case LUA_TUSERDATA: return luaL_tolstring(L, index, NULL);
    default: return lua_pushfstring(L, "a %s", luaL_typename(L, index));
    }
}

/// Edits between two short words, ignoring case; a swap of neighbours is one edit.
static int edit_distance(const char *a, const char *b)
{
    int rows = (int)strlen(a), columns = (int)strlen(b), cost[LONGEST_KEY + 1][LONGEST_KEY + 1] = {{0}};
    if (rows > LONGEST_KEY || columns > LONGEST_KEY) return LONGEST_KEY;
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = cost[i - 1][j - 1] + (tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]));
                if (cost[i - 1][j] + 1 < best) best = cost[i - 1][j] + 1;
                if (cost[i][j - 1] + 1 < best) best = cost[i][j - 1] + 1;
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] && cost[i - 2][j - 2] + 1 < best)
                best = cost[i - 2][j - 2] + 1;
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

/// True if `key` is what other engines and textbooks call `ours`.
static bool is_synonym(const char *key, const char *ours)
{
    static const char *const synonyms[][2] = {
        {"restitution", "bounce"},
        {"bounciness", "bounce"},
        {"elasticity", "bounce"},
        {"position", "pos"},
        {"position", "from"},
        {"pos", "from"},
        {"start", "from"},
        {"origin", "from"},
        {"target", "to"},
        {"velocity", "vel"},
        {"rotation", "rot"},
        {"angle", "rot"},
        {"acceleration", "accel"},
        {"weight", "mass"},
        {"colour", "color"},
        {"type", "kind"},
        {"static", "kind"},
        {"density", "air"},
        {"cd", "drag"},
        {"angular_velocity", "spin"},
        {"omega", "spin"},
        {"width", "size"},
        {"height", "size"},
        {"height", "apex"},
        {"time", "duration"},
        {"duration", "time"},
        {"diameter", "radius"},
        {"r", "radius"},
        {"g", "gravity"},
        {"collision", "hit"},
        {"collide", "hit"},
        {"contact", "hit"},
        {"exit", "leave"},
        {"sleep", "rest"},
        {"trigger", "sensor"},
        {"destroy", "remove"},
        {"speed", "vel"},
        {"height", "length"},
        {"vertices", "points"},
        {"triangles", "faces"},
        {"conveyor", "surface_vel"},
        {"break_force", "strength"},
        {"torque", "max_force"},
        {"max_force", "torque"},
        {"loop", "closed"},
        {"k", "stiffness"},
        {"m", "mass"},
        {"mu", "friction"},
    };
    for (int i = 0; i < COUNT_OF(synonyms); i++)
        if (strcmp(key, synonyms[i][0]) == 0 && strcmp(ours, synonyms[i][1]) == 0) return true;
    return false;
}

void fail_unknown(lua_State *L, const char *what, const char *noun, int index, int known)
{
    index = lua_absindex(L, index);
    known = lua_absindex(L, known);
    const char *key = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "", *nearest = NULL;
    int least = strlen(key) > 4 ? 3 : strlen(key) > 1 ? 2 : 1;
    char list[800] = "";
    for (int i = 1; lua_rawgeti(L, known, i) == LUA_TSTRING; i++) {
        const char *ours = lua_tostring(L, -1); // the list keeps it alive
        int distance = is_synonym(key, ours) ? -1 : edit_distance(key, ours);
        if (distance < least && *key) {
            least = distance;
            nearest = ours;
        }
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i > 1 ? ", " : "", ours);
        lua_pop(L, 1);
    }
    if (nearest) fail(L, what, "unknown %s %s: use %s", noun, describe(L, index), nearest);
    fail(L, what, "unknown %s %s: use one of %s", noun, describe(L, index), list);
}

static int core_fail(lua_State *L)
{
    fail(L, luaL_checkstring(L, 1), "%s", luaL_checkstring(L, 2));
}

static int core_describe(lua_State *L)
{
    describe(L, 1);
    return 1;
}

static int core_unknown(lua_State *L)
{
    luaL_checktype(L, 4, LUA_TTABLE);
    fail_unknown(L, luaL_checkstring(L, 1), luaL_checkstring(L, 2), 3, 4);
}

static int finish_public(lua_State *L, int status, lua_KContext context)
{
    (void)status;
    (void)context;
    return lua_gettop(L);
}

static int call_public(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, finish_public);
    return lua_gettop(L);
}

/// A tail call to a Lua function drops the caller's line, and one to a C function keeps it.
static int core_public(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_pushcclosure(L, call_public, 1);
    return 1;
}

const luaL_Reg error_functions[] = {
    {"fail", core_fail}, {"describe", core_describe}, {"unknown", core_unknown}, {"public", core_public}, {NULL, NULL}};
