#include "bind/options.h"

#include "bind/color.h"
#include "bind/vector.h"

#include <string.h>

static _Noreturn void refuse(lua_State *L, int index, const char *what, const Option *option, const char *allowed)
{
    fail(L, what, "%s must be %s, got %s", option->key, allowed, describe(L, index));
}

static double read_number(lua_State *L, int index, const char *what, const Option *option)
{
    double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN, min = option->min,
           max = option->max;
    bool whole = option->type == OPTION_INTEGER;
    if (value >= min && value <= max && (!whole || value == floor(value))) return value;
    const char *kind = whole ? "a whole number " : isnan(value) ? "a number " : "";
    char allowed[96];
    if (min == SMALLEST && !(value > 0))
        snprintf(allowed, sizeof allowed, "%sabove 0", kind);
    else if (min == -LARGEST && isnan(value))
        snprintf(allowed, sizeof allowed, "a number");
    else if (max == LARGEST && !(value > max))
        snprintf(allowed, sizeof allowed, "%sat least %g", kind, min);
    else
        snprintf(allowed, sizeof allowed, "%sfrom %g to %g", kind, min, max);
    refuse(L, index, what, option, allowed);
}

static Vec3 read_vector(lua_State *L, int index, const char *what, const Option *option)
{
    OptionType type = option->type;
    if (type == OPTION_FORCE && lua_isfunction(L, index)) return VEC_ZERO;
    Vec3 value = {0, 0, type == OPTION_SIZE};
    if ((type == OPTION_GRAVITY || type == OPTION_SPIN) && lua_type(L, index) == LUA_TNUMBER)
        value = type == OPTION_SPIN ? vec(0, 0, lua_tonumber(L, index)) : vec(0, 0.0 - lua_tonumber(L, index), 0);
    else if (!to_vector(L, index, &value))
        value.x = NAN;
    if (!vfinite(value))
        refuse(L, index, what, option,
               type == OPTION_FORCE ? "a vector such as {1, 2}, or a function"
               : type == OPTION_GRAVITY || type == OPTION_SPIN
                   ? "a finite number or a vector"
                   : "a vector of finite numbers, such as {1, 2} or {1, 2, 3}");
    if (vmost(vabs(value)) > LARGEST) refuse(L, index, what, option, "no more than 1e12 in any direction");
    if (type != OPTION_SIZE) return value;
    if (value.z == 0 && lua_isuserdata(L, index)) value.z = 1; // lob.vec(3, 1) never wrote z either
    if (vleast(value) < 1e-6 || vmost(value) > 1e8)
        refuse(L, index, what, option,
               vleast(value) > 0 ? "from 1e-6 to 1e8 in each direction" : "above 0 in each direction");
    return value;
}

int find_name(lua_State *L, int index, const char *const *names)
{
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
    for (int i = 0; name && names[i]; i++)
        if (names[i][0] == name[0] && strcmp(names[i], name) == 0) return i;
    return -1;
}

static int read_choice(lua_State *L, int index, const char *what, const Option *option)
{
    int choice = find_name(L, index, option->choices);
    if (choice >= 0) return choice;
    lua_pushliteral(L, "");
    for (int i = 0; option->choices[i]; i++) {
        lua_pushfstring(L, "%s\"%s\"", i == 0 ? "" : option->choices[i + 1] ? ", " : " or ", option->choices[i]);
        lua_concat(L, 2);
    }
    refuse(L, index, what, option, lua_tostring(L, -1));
}

static void expect(lua_State *L, int index, const char *what, const Option *option, int type, const char *allowed)
{
    if (lua_type(L, index) != type) refuse(L, index, what, option, allowed);
}

void option_store(lua_State *L, int index, const char *what, const Option *option, void *base)
{
    index = lua_absindex(L, index);
    Quat unused;
    void *field = option->offset == IN_LUA ? (void *)&unused : (char *)base + option->offset;
    switch (option->type) {
    case OPTION_UNSET: *(double *)field = lua_isnil(L, index) ? -1 : read_number(L, index, what, option); break;
    case OPTION_NUMBER: *(double *)field = read_number(L, index, what, option); break;
    case OPTION_COEFFICIENT:
        if (lua_isfunction(L, index)) break;
        expect(L, index, what, option, LUA_TNUMBER, "a number, or a function of airspeed and spin ratio");
        *(double *)field = read_number(L, index, what, option);
        break;
    case OPTION_INTEGER: *(int *)field = (int)read_number(L, index, what, option); break;
    case OPTION_CHOICE: *(int *)field = read_choice(L, index, what, option); break;
    case OPTION_BOOLEAN:
        expect(L, index, what, option, LUA_TBOOLEAN, "true or false");
        *(bool *)field = lua_toboolean(L, index);
        break;
    case OPTION_ROTATION:
        if (!to_rotation(L, index, field)) refuse(L, index, what, option, "a finite number of degrees or a lob.rot");
        break;
    case OPTION_COLOR:
        if (!to_color(L, index, field))
            refuse(L, index, what, option, "a name such as \"red\", \"#rrggbb\", or {r, g, b} from 0 to 1");
        break;
    case OPTION_STRING: expect(L, index, what, option, LUA_TSTRING, "a string"); break;
    case OPTION_TABLE: expect(L, index, what, option, LUA_TTABLE, "a table"); break;
    case OPTION_FUNCTION: expect(L, index, what, option, LUA_TFUNCTION, "a function"); break;
    case OPTION_ANY: break;
    case OPTION_SIDE:
        *(Vec3 *)field =
            lua_isboolean(L, index) || lua_isnil(L, index) ? VEC_ZERO : read_vector(L, index, what, option);
        if (lua_toboolean(L, index) && vzero(vunit(*(Vec3 *)field)))
            refuse(L, index, what, option, "a direction such as {0, 1}, or nil");
        break;
    case OPTION_ZEROED: *(Vec3 *)field = lua_isnil(L, index) ? VEC_ZERO : read_vector(L, index, what, option); break;
    default: *(Vec3 *)field = read_vector(L, index, what, option); break;
    }
}

void option_push(lua_State *L, const Option *option, const void *base)
{
    const void *field = (const char *)base + option->offset;
    switch (option->type) {
    case OPTION_UNSET:
        if (*(const double *)field < 0)
            lua_pushnil(L);
        else
            lua_pushnumber(L, *(const double *)field);
        break;
    case OPTION_COEFFICIENT:
    case OPTION_NUMBER: lua_pushnumber(L, *(const double *)field); break;
    case OPTION_INTEGER: lua_pushinteger(L, *(const int *)field); break;
    case OPTION_BOOLEAN: lua_pushboolean(L, *(const bool *)field); break;
    case OPTION_CHOICE: lua_pushstring(L, option->choices[*(const int *)field]); break;
    case OPTION_ROTATION: push_rotation(L, *(const Quat *)field); break;
    default:
        if (option->type == OPTION_SIDE && vzero(*(const Vec3 *)field))
            lua_pushnil(L);
        else
            push_vector(L, *(const Vec3 *)field);
        break;
    }
}

const Option *option_find(const OptionGroup *groups, const char *key, void **base)
{
    for (; key && groups->options; groups++) {
        for (const Option *option = groups->options; option->key; option++) {
            if (option->key[0] != key[0] || strcmp(option->key, key) != 0) continue;
            *base = groups->base;
            return option;
        }
    }
    return NULL;
}

void list_append(lua_State *L, const char *text)
{
    lua_pushstring(L, text);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

void options_list(lua_State *L, const OptionGroup *groups)
{
    for (; groups && groups->options; groups++)
        for (const Option *option = groups->options; option->key; option++) list_append(L, option->key);
}

int option_fetch(lua_State *L, int index, const char *key)
{
    index = lua_absindex(L, index);
    lua_pushstring(L, key);
    return lua_rawget(L, index);
}

bool option_given(lua_State *L, int index, const char *key)
{
    bool given = option_fetch(L, index, key) != LUA_TNIL;
    lua_pop(L, 1);
    return given;
}

void options_read(lua_State *L, int index, const char *what, const OptionGroup *groups)
{
    if (lua_gettop(L) < index) lua_settop(L, index);
    if (lua_isnil(L, index)) {
        lua_newtable(L);
        lua_replace(L, index);
    }
    if (!lua_istable(L, index))
        fail(L, what, "takes a table of options, as in %s{key = value}, got %s", what, describe(L, index));
    lua_pushnil(L);
    while (lua_next(L, index)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            fail(L, what, "options go by name, as in %s{key = value}, but %s has none", what, describe(L, -1));
        void *base;
        const Option *option = option_find(groups, lua_tostring(L, -2), &base);
        if (!option) {
            lua_newtable(L);
            options_list(L, groups);
            fail_unknown(L, what, "key", -3, -1);
        }
        option_store(L, -1, what, option, base);
        lua_pop(L, 1);
    }
}

double check_number(lua_State *L, int index, const char *what, const char *name, double min, double max)
{
    return read_number(L, index, what, &(Option){name, OPTION_NUMBER, .min = min, .max = max});
}

Vec3 check_vector(lua_State *L, int index, const char *what, const char *name)
{
    return read_vector(L, index, what, &(Option){.key = name, .type = OPTION_VECTOR});
}
