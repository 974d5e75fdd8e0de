#include "bind/vector.h"

#define ROTATION "lob.rotation"

typedef struct Angles {
    double angle, yaw, roll;
} Angles;

static const Option angle_options[] = {{"angle", OPTION_NUMBER, AT(Angles, angle), ANY_SIGN},
                                       {"yaw", OPTION_NUMBER, AT(Angles, yaw), ANY_SIGN},
                                       {"roll", OPTION_NUMBER, AT(Angles, roll), ANY_SIGN},
                                       {0}};

void push_rotation(lua_State *L, Quat value)
{
    *(Quat *)lua_newuserdatauv(L, sizeof value, 0) = value;
    luaL_setmetatable(L, ROTATION);
}

bool to_rotation(lua_State *L, int index, Quat *value)
{
    const Quat *ready = luaL_testudata(L, index, ROTATION);
    bool degrees = lua_type(L, index) == LUA_TNUMBER && isfinite(lua_tonumber(L, index));
    if (ready) *value = *ready;
    if (degrees) *value = quat_about(vec(0, 0, 1), lua_tonumber(L, index));
    return ready || degrees;
}

static int rotation_new(lua_State *L)
{
    Quat value;
    if (lua_gettop(L) >= 2) {
        Vec3 axis = vunit(check_vector(L, 1, "rot", "axis"));
        if (vzero(axis)) fail(L, "rot", "axis must have a length above 0");
        value = quat_about(axis, check_number(L, 2, "rot", "degrees", -LARGEST, LARGEST));
    } else if (!to_rotation(L, 1, &value)) {
        Angles angles = {0};
        options_read(L, 1, "rot", (OptionGroup[]){{angle_options, &angles}, {0}});
        value = quat_aim(angles.angle, angles.yaw, angles.roll);
    }
    push_rotation(L, value);
    return 1;
}

/// A turn in the x-y plane is all `angle`, from -180 to 180, so that a 2D script reads back what it wrote.
static Angles angles_of(Quat rot)
{
    if (rot.v.x == 0 && rot.v.y == 0) return (Angles){to_degrees(quat_to_turn(rot).z) + 0.0, 0, 0};
    Vec3 ahead = rotate(rot, vec(1, 0, 0));
    Angles angles = {vangle(ahead), vyaw(ahead), 0};
    angles.roll = to_degrees(quat_to_turn(quat_mul(quat_inverse(quat_aim(angles.angle, angles.yaw, 0)), rot)).x) + 0.0;
    return angles;
}

static int rotation_index(lua_State *L)
{
    Angles angles = angles_of(*(Quat *)check_self(L, 1, ROTATION, "rotation"));
    void *base;
    const Option *option = option_find((OptionGroup[]){{angle_options, &angles}, {0}},
                                       lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL, &base);
    if (!option) return push_method(L);
    option_push(L, option, base);
    return 1;
}

static int rotation_mul(lua_State *L)
{
    Quat left, right;
    if (!to_rotation(L, 1, &left))
        fail(L, "rotation *", "the rotation goes on the left, as in r * v, got %s there", describe(L, 1));
    if (to_rotation(L, 2, &right))
        push_rotation(L, quat_unit(quat_mul(left, right)));
    else
        push_vector(L, vadd(rotate(left, check_vector(L, 2, "rotation *", "the other value")), VEC_ZERO));
    return 1;
}

static int rotation_equal(lua_State *L)
{
    const Quat *a = luaL_testudata(L, 1, ROTATION), *b = luaL_testudata(L, 2, ROTATION);
    lua_pushboolean(L, a && b &&
                           ((a->w == b->w && vzero(vsub(a->v, b->v))) || (a->w == -b->w && vzero(vadd(a->v, b->v)))));
    return 1;
}

static int rotation_tostring(lua_State *L)
{
    Angles angles = angles_of(*(Quat *)check_self(L, 1, ROTATION, "tostring"));
    char text[128];
    snprintf(text, sizeof text, "rot{angle = %.12g, yaw = %.12g, roll = %.12g}", angles.angle, angles.yaw, angles.roll);
    lua_pushstring(L, text);
    return 1;
}

static int rotation_inverse(lua_State *L)
{
    push_rotation(L, quat_inverse(*(Quat *)check_self(L, 1, ROTATION, "inverse")));
    return 1;
}

void open_rotations(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__index", rotation_index},       {"__newindex", refuse_assignment},
                                           {"__mul", rotation_mul},           {"__eq", rotation_equal},
                                           {"__tostring", rotation_tostring}, {NULL, NULL}};
    define_type(L, ROTATION, metamethods, (const luaL_Reg[]){{"inverse", rotation_inverse}, {NULL, NULL}});
    luaL_setfuncs(L, (const luaL_Reg[]){{"rot", rotation_new}, {NULL, NULL}}, 0);
}
