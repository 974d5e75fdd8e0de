#include "bind/vector.h"

#define VECTOR "lob.vector"

static const char *const axes[] = {"x", "y", "z", NULL};

void push_vector(lua_State *L, Vec3 value)
{
    *(Vec3 *)lua_newuserdatauv(L, sizeof value, 0) = value;
    luaL_setmetatable(L, VECTOR);
}

int push_state(lua_State *L, const State *state)
{
    push_vector(L, state->pos);
    push_vector(L, state->vel);
    push_rotation(L, state->rot);
    push_vector(L, state->spin);
    return 4;
}

int push_bounds(lua_State *L, Bounds bounds)
{
    if (!vfinite(bounds_size(bounds))) return 0;
    push_vector(L, bounds.low);
    push_vector(L, bounds.high);
    return 2;
}

void set_vector(lua_State *L, const char *key, Vec3 value)
{
    push_vector(L, value);
    lua_setfield(L, -2, key);
}

void set_number(lua_State *L, const char *key, double value)
{
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

bool to_vector(lua_State *L, int index, Vec3 *value)
{
    const Vec3 *ready = luaL_testudata(L, index, VECTOR);
    if (ready) *value = *ready;
    if (ready || !lua_istable(L, index)) return ready;

    index = lua_absindex(L, index);
    double *parts[] = {&value->x, &value->y, &value->z};
    unsigned seen = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        lua_Integer axis = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : find_name(L, -2, axes) + 1;
        if (axis < 1 || axis > 3 || seen & 1U << axis || lua_type(L, -1) != LUA_TNUMBER) {
            lua_pop(L, 2);
            return false;
        }
        *parts[axis - 1] = lua_tonumber(L, -1);
        seen |= 1U << axis;
    }
    return (seen & 6U) == 6U;
}

/// Arithmetic has a wider range than options do: only what would overflow is refused.
static int push_result(lua_State *L, const char *what, Vec3 value)
{
    if (!vfinite(value) || vmost(vabs(value)) > 1e150) fail(L, what, "the result is not a finite vector");
    push_vector(L, vadd(value, VEC_ZERO)); // no negative zeros
    return 1;
}

static Vec3 operand(lua_State *L, int index, const char *what)
{
    const Vec3 *ready = luaL_testudata(L, index, VECTOR);
    return ready ? *ready : check_vector(L, index, what, "the other value");
}

static Vec3 self(lua_State *L, const char *what)
{
    return *(Vec3 *)check_self(L, 1, VECTOR, what);
}

static double any_number(lua_State *L, int index, const char *what, const char *name)
{
    if (lua_type(L, index) != LUA_TNUMBER || !isfinite(lua_tonumber(L, index)))
        fail(L, what, "%s must be a finite number, got %s", name, describe(L, index));
    return lua_tonumber(L, index);
}

/// For * and /, where a number stands for itself in every direction.
static Vec3 factor(lua_State *L, int index, const char *what)
{
    if (lua_istable(L, index) || lua_isuserdata(L, index)) return operand(L, index, what);
    double value = any_number(L, index, what, "the other value");
    return vec(value, value, value);
}

static int push_scalar(lua_State *L, double value)
{
    lua_pushnumber(L, value);
    return 1;
}

static int vector_new(lua_State *L)
{
    if (lua_gettop(L) == 0) return push_result(L, "vec", VEC_ZERO);
    if (lua_gettop(L) == 1 && !lua_isnumber(L, 1))
        return push_result(L, "vec", check_vector(L, 1, "vec", "a single argument"));
    double x = any_number(L, 1, "vec", "x"), y = any_number(L, 2, "vec", "y");
    return push_result(L, "vec", vec(x, y, lua_isnoneornil(L, 3) ? 0 : any_number(L, 3, "vec", "z")));
}

static int vector_direction(lua_State *L)
{
    double angle = any_number(L, 1, "direction", "angle");
    return push_result(L, "direction",
                       direction(angle, lua_isnoneornil(L, 2) ? 0 : any_number(L, 2, "direction", "yaw")));
}

static int vector_index(lua_State *L)
{
    Vec3 value = self(L, "vector");
    lua_Integer axis = lua_isinteger(L, 2) ? lua_tointeger(L, 2) : find_name(L, 2, axes) + 1;
    if (axis >= 1 && axis <= 3) return push_scalar(L, vaxis(value, (int)axis - 1));
    if (lua_islightuserdata(L, 2)) fail_field(L, "vector", axes, NULL);
    return push_method(L);
}

static int vector_add(lua_State *L)
{
    return push_result(L, "vector +", vadd(operand(L, 1, "vector +"), operand(L, 2, "vector +")));
}
static int vector_sub(lua_State *L)
{
    return push_result(L, "vector -", vsub(operand(L, 1, "vector -"), operand(L, 2, "vector -")));
}
static int vector_mul(lua_State *L)
{
    return push_result(L, "vector *", vmul(factor(L, 1, "vector *"), factor(L, 2, "vector *")));
}
static int vector_negate(lua_State *L)
{
    return push_result(L, "vector -", vneg(self(L, "vector -")));
}

static int vector_div(lua_State *L)
{
    Vec3 a = factor(L, 1, "vector /"), b = factor(L, 2, "vector /");
    if (b.x == 0 || b.y == 0 || b.z == 0) fail(L, "vector /", "can't divide by zero");
    return push_result(L, "vector /", vec(a.x / b.x, a.y / b.y, a.z / b.z));
}

static int vector_equal(lua_State *L)
{
    const Vec3 *a = luaL_testudata(L, 1, VECTOR), *b = luaL_testudata(L, 2, VECTOR);
    lua_pushboolean(L, a && b && a->x == b->x && a->y == b->y && a->z == b->z);
    return 1;
}

static int vector_tostring(lua_State *L)
{
    Vec3 value = vadd(self(L, "tostring"), VEC_ZERO);
    char text[96];
    snprintf(text, sizeof text, "(%.14g, %.14g, %.14g)", value.x, value.y, value.z);
    lua_pushstring(L, text);
    return 1;
}

static int vector_concat(lua_State *L)
{
    luaL_tolstring(L, 1, NULL);
    luaL_tolstring(L, 2, NULL);
    lua_concat(L, 2);
    return 1;
}

static int vector_length(lua_State *L)
{
    return push_scalar(L, vlength(self(L, "length")));
}
static int vector_unit(lua_State *L)
{
    return push_result(L, "unit", vunit(self(L, "unit")));
}
static int vector_dot(lua_State *L)
{
    return push_scalar(L, vdot(self(L, "dot"), operand(L, 2, "dot")));
}
static int vector_cross(lua_State *L)
{
    return push_result(L, "cross", vcross(self(L, "cross"), operand(L, 2, "cross")));
}
static int vector_distance(lua_State *L)
{
    return push_scalar(L, vdistance(self(L, "distance"), operand(L, 2, "distance")));
}
static int vector_angle(lua_State *L)
{
    return push_scalar(L, vangle(self(L, "angle")));
}
static int vector_yaw(lua_State *L)
{
    return push_scalar(L, vyaw(self(L, "yaw")));
}

static int vector_lerp(lua_State *L)
{
    Vec3 from = self(L, "lerp"), to = operand(L, 2, "lerp");
    double t = any_number(L, 3, "lerp", "t");
    return push_result(L, "lerp", t == 1 ? to : vlerp(from, to, t));
}

static int vector_with(lua_State *L)
{
    static const Option options[] = {{"x", OPTION_NUMBER, AT(Vec3, x), ANY_SIGN},
                                     {"y", OPTION_NUMBER, AT(Vec3, y), ANY_SIGN},
                                     {"z", OPTION_NUMBER, AT(Vec3, z), ANY_SIGN},
                                     {0}};
    Vec3 value = self(L, "with");
    options_read(L, 2, "with", (OptionGroup[]){{options, &value}, {0}});
    return push_result(L, "with", value);
}

static int vector_unpack(lua_State *L)
{
    Vec3 value = self(L, "unpack");
    return push_scalar(L, value.x) + push_scalar(L, value.y) + push_scalar(L, value.z);
}

void open_vectors(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__index", vector_index},
                                           {"__newindex", refuse_assignment},
                                           {"__add", vector_add},
                                           {"__sub", vector_sub},
                                           {"__mul", vector_mul},
                                           {"__div", vector_div},
                                           {"__unm", vector_negate},
                                           {"__eq", vector_equal},
                                           {"__tostring", vector_tostring},
                                           {"__concat", vector_concat},
                                           {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"length", vector_length},     {"unit", vector_unit}, {"dot", vector_dot},   {"cross", vector_cross},
        {"distance", vector_distance}, {"lerp", vector_lerp}, {"with", vector_with}, {"unpack", vector_unpack},
        {"angle", vector_angle},       {"yaw", vector_yaw},   {NULL, NULL}};
    static const luaL_Reg functions[] = {{"vec", vector_new}, {"direction", vector_direction}, {NULL, NULL}};
    define_type(L, VECTOR, metamethods, methods);
    luaL_setfuncs(L, functions, 0);
}
