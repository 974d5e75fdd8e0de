#include "bind/presets.h"

#include "bind/flight.h"
#include "flight/presets.h"

#include <string.h>

#define PRESETS "lob.presets"

const char *const coefficient_names[] = {"drag", "lift", NULL};

/// The built-in curve, unless the script has changed that number in lob.presets.
static unsigned char curve_of(const char *name, Coefficient which, double number)
{
    for (const Preset *preset = presets; preset->name; preset++) {
        bool unchanged = which == COEFFICIENT_DRAG ? preset->drag_curve.base > 0 && preset->drag == number
                                                   : preset->lift_curve.offset > 0 && preset->lift == number;
        if (unchanged && strcmp(preset->name, name) == 0) return (unsigned char)(preset - presets + 1);
    }
    return CURVE_NONE;
}

/// `name` is the preset's, if the table is one.
static void read_curves(lua_State *L, int table, const char *name, Projectile *projectile)
{
    for (int i = 0; i < COEFFICIENTS; i++, lua_pop(L, 1)) {
        int type = option_fetch(L, table, coefficient_names[i]);
        if (type == LUA_TFUNCTION) projectile->curves[i] = CURVE_FUNCTION;
        if (type == LUA_TNUMBER) projectile->curves[i] = name ? curve_of(name, i, lua_tonumber(L, -1)) : CURVE_NONE;
    }
}

void read_preset(lua_State *L, int index, const char *what, Projectile *projectile, bool *hollow)
{
    int top = lua_gettop(L);
    if (!lua_istable(L, index)) return;
    if (option_fetch(L, index, "preset") == LUA_TSTRING && lua_getfield(L, LUA_REGISTRYINDEX, PRESETS) == LUA_TTABLE) {
        if (option_fetch(L, top + 2, lua_tostring(L, top + 1)) != LUA_TTABLE)
            fail_unknown(L, what, "preset", top + 1, top + 2);
        for (const Option *option = projectile_options; option->key; option++, lua_pop(L, 1))
            if (option_fetch(L, top + 3, option->key) != LUA_TNIL) option_store(L, -1, what, option, projectile);
        if (hollow) *hollow = option_given(L, top + 3, "hollow");
        read_curves(L, top + 3, lua_tostring(L, top + 1), projectile);
    }
    lua_settop(L, top);
    read_curves(L, index, NULL, projectile);
}

int push_preset_coefficient(lua_State *L, int index, Coefficient which)
{
    int top = lua_gettop(L);
    bool found =
        option_fetch(L, index, "preset") == LUA_TSTRING && lua_getfield(L, LUA_REGISTRYINDEX, PRESETS) == LUA_TTABLE;
    if (found) lua_pushvalue(L, -2);
    if (found && lua_rawget(L, -2) == LUA_TTABLE)
        option_fetch(L, -1, coefficient_names[which]);
    else
        lua_pushnil(L);
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
    return lua_type(L, -1);
}

int push_coefficient(lua_State *L, int index, Coefficient which)
{
    index = lua_absindex(L, index);
    if (option_fetch(L, index, coefficient_names[which]) != LUA_TNIL) return lua_type(L, -1);
    lua_pop(L, 1);
    return push_preset_coefficient(L, index, which);
}

typedef struct CoefficientCall {
    Coefficient which;
    double airspeed, ratio, value;
} CoefficientCall;

static int protected_coefficient(lua_State *L)
{
    CoefficientCall *call = lua_touserdata(L, 2);
    const char *name = coefficient_names[call->which];
    if (!lua_isfunction(L, 1)) fail(L, name, "the function was taken away during the flight");
    lua_pushvalue(L, 1);
    lua_pushnumber(L, call->airspeed);
    lua_pushnumber(L, call->ratio);
    lua_call(L, 2, 1);
    call->value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (isfinite(call->value) && (call->which == COEFFICIENT_LIFT || call->value >= 0)) return 0;
    const char *got = describe(L, -1);
    lua_Debug source;
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">S", &source);
    char where[96];
    snprintf(where, sizeof where, "at an airspeed of %.6g m/s and a spin ratio of %.6g", call->airspeed, call->ratio);
    lua_pushfstring(L, "%s:%d: %s: the function must return a finite number%s, got %s %s", source.short_src,
                    source.linedefined, name, call->which == COEFFICIENT_DRAG ? ", at least 0" : "", got, where);
    return lua_error(L);
}

bool call_coefficient(lua_State *L, Coefficient which, double airspeed, double ratio, double *value)
{
    CoefficientCall call = {which, airspeed, ratio, 0};
    lua_pushcfunction(L, protected_coefficient);
    lua_insert(L, -2);
    lua_pushlightuserdata(L, &call);
    bool ok = lua_pcall(L, 2, 0, 0) == LUA_OK;
    *value = ok ? call.value : 0;
    return ok;
}

/// A whole number is set as an integer, so that it prints with no ".0", and 0 is left out.
static void set_published(lua_State *L, const char *key, double value)
{
    if (value == 0) return;
    if (value == floor(value))
        lua_pushinteger(L, (lua_Integer)value);
    else
        lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

/// lob.presets, which lists the names and maps each to its flight keys. A script may add to it.
static void push_presets(lua_State *L)
{
    lua_newtable(L);
    for (const Preset *preset = presets; preset->name; preset++) {
        list_append(L, preset->name);
        lua_newtable(L);
        set_published(L, "mass", preset->mass);
        set_published(L, "radius", preset->radius);
        set_published(L, "drag", preset->drag);
        set_published(L, "lift", preset->lift);
        if (preset->hollow) {
            lua_pushboolean(L, true);
            lua_setfield(L, -2, "hollow");
        }
        lua_setfield(L, -2, preset->name);
    }
}

void open_presets(lua_State *L)
{
    push_presets(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, PRESETS);
    lua_setfield(L, -2, "presets");
}
