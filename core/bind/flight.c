#include "bind/flight.h"

#include "aim/engine.h"
#include "bind/path.h"
#include "bind/vector.h"

const Option medium_options[] = {
    {"gravity", OPTION_GRAVITY, .offset = AT(Medium, gravity)},
    {"air", OPTION_NUMBER, AT(Medium, air), FROM_ZERO},
    {"wind", OPTION_VECTOR, .offset = AT(Medium, wind)},
    {0},
};

const Option projectile_options[] = {
    {"mass", OPTION_NUMBER, AT(Projectile, mass), ABOVE_ZERO},
    {"radius", OPTION_NUMBER, AT(Projectile, radius), .min = SMALLEST, .max = 1e8},
    {"area", OPTION_UNSET, AT(Projectile, area), FROM_ZERO},
    {"drag", OPTION_COEFFICIENT, AT(Projectile, drag), FROM_ZERO},
    {"lift", OPTION_COEFFICIENT, AT(Projectile, lift), ANY_SIGN},
    {"damping", OPTION_NUMBER, AT(Projectile, damping), FROM_ZERO},
    {"accel", OPTION_VECTOR, .offset = AT(Projectile, accel)},
    {"force", OPTION_FORCE, .offset = AT(Projectile, force)},
    {"buoyancy", OPTION_BOOLEAN, .offset = AT(Projectile, buoyancy)},
    {"preset", OPTION_STRING, .offset = IN_LUA},
    {0},
};

const Option spinning_options[] = {
    {"backspin", OPTION_NUMBER, AT(Spinning, backspin), ANY_SIGN},
    {"sidespin", OPTION_NUMBER, AT(Spinning, sidespin), ANY_SIGN},
    {"spin_damping", OPTION_NUMBER, AT(Spinning, damping), .min = 0, .max = 1e4},
    {0},
};

typedef struct ForceCall {
    double time;
    const Vec3 *pos;
    Vec3 vel, newtons;
} ForceCall;

static int protected_force(lua_State *L)
{
    ForceCall *call = lua_touserdata(L, 2);
    lua_pushvalue(L, 1);
    lua_pushnumber(L, call->time);
    if (call->pos) {
        push_vector(L, *call->pos);
        push_vector(L, call->vel);
    }
    lua_call(L, call->pos ? 3 : 1, 1);
    if (to_vector(L, -1, &call->newtons) && vfinite(call->newtons)) return 0;
    const char *got = describe(L, -1);
    lua_Debug source;
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">S", &source);
    lua_pushfstring(L, "%s:%d: %s: the function must return a vector of finite newtons, got %s at t = %f",
                    source.short_src, source.linedefined, call->pos ? "force" : "thrust", got, call->time);
    return lua_error(L);
}

bool call_force(lua_State *L, double time, const Vec3 *pos, Vec3 vel, Vec3 *newtons)
{
    ForceCall call = {time, pos, vel, VEC_ZERO};
    lua_pushcfunction(L, protected_force);
    lua_insert(L, -2);
    lua_pushlightuserdata(L, &call);
    bool ok = lua_pcall(L, 2, 0, 0) == LUA_OK;
    *newtons = call.newtons;
    return ok;
}

static bool request_force(void *context, double time, Vec3 pos, Vec3 vel, Vec3 *newtons)
{
    const FlightRequest *request = context;
    lua_pushvalue(request->L, request->force);
    return call_force(request->L, time, &pos, vel, newtons);
}

static bool request_coefficient(void *context, Coefficient which, double airspeed, double ratio, double *value)
{
    lua_State *L = ((const FlightRequest *)context)->L;
    push_coefficient(L, 1, which);
    return call_coefficient(L, which, airspeed, ratio, value);
}

static void use_engine(lua_State *L, const char *what, FlightDef *def)
{
    static const char *const air_keys[] = {"air",    "wind",     "drag",     "lift",         "spin",    "area",
                                           "preset", "backspin", "sidespin", "spin_damping", "buoyancy"};
    const char *name = engine_names[def->engine];
    for (int i = 0; i < COUNT_OF(air_keys); i++)
        if (option_given(L, 1, air_keys[i]))
            fail(L, what, "%s can't go with engine = \"%s\", which has no air: use damping", air_keys[i], name);
    if (def->force) fail(L, what, "force must be a vector with engine = \"%s\", got a function", name);

    EngineDefaults defaults = engine_defaults((Engine)def->engine);
    if (!option_given(L, 1, "damping")) def->projectile.damping = defaults.damping;
    if (def->projectile.damping > defaults.most_damping)
        fail(L, what, "damping must be from 0 to %g with engine = \"%s\", got %g", defaults.most_damping, name,
             def->projectile.damping);
    if (!option_given(L, 1, "gravity")) def->medium.gravity = vec(0, -defaults.gravity, 0);
    if (def->dt == 0) def->dt = defaults.dt;
}

const Option flight_options[] = {
    {"from", OPTION_VECTOR, .offset = AT(FlightDef, from)},
    {"spin", OPTION_SPIN, .offset = AT(FlightDef, spin)},
    {"engine", OPTION_CHOICE, AT(FlightDef, engine), .choices = engine_names},
    {"dt", OPTION_NUMBER, AT(FlightDef, dt), .min = 1e-5, .max = 10},
    {"max_speed", OPTION_NUMBER, AT(FlightDef, max_speed), ABOVE_ZERO},
    {0},
};

void read_flight(lua_State *L, const char *what, OptionGroup own, FlightRequest *request)
{
    *request = (FlightRequest){.def = default_flight_def(), .L = L, .force = 2};
    FlightDef *def = &request->def;
    lua_settop(L, 1);
    read_preset(L, 1, what, &def->projectile, NULL);
    options_read(L, 1, what,
                 (OptionGroup[]){own,
                                 {flight_options, def},
                                 {spinning_options, &def->spinning},
                                 {medium_options, &def->medium},
                                 {projectile_options, &def->projectile},
                                 {0}});
    def->context = request;
    def->coefficient = request_coefficient;
    if (option_fetch(L, 1, "force") == LUA_TFUNCTION) def->force = request_force;
    if (def->engine != NO_ENGINE)
        use_engine(L, what, def);
    else if (def->dt > 0)
        fail(L, what, "dt goes with engine: true flight has no time step");
    else if (def->max_speed > 0)
        fail(L, what, "max_speed goes with engine: true flight has no limit");
    request->flight = flight_make(def);
}

int no_answer(lua_State *L, const char *format, ...)
{
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    lua_pushnil(L);
    lua_pushstring(L, message);
    return 2;
}

const Option launch_options[] = {
    {"vel", OPTION_VECTOR, .offset = AT(Launch, vel)},
    {"speed", OPTION_NUMBER, AT(Launch, speed), FROM_ZERO},
    {"angle", OPTION_NUMBER, AT(Launch, angle), ANY_SIGN},
    {"yaw", OPTION_NUMBER, AT(Launch, yaw), ANY_SIGN},
    {"floor", OPTION_NUMBER, AT(Launch, floor), ANY_SIGN},
    {"duration", OPTION_NUMBER, AT(Launch, duration), .min = 0, .max = 1e9},
    {0},
};

void read_launch(lua_State *L, const char *what, Launch *launch, FlightRequest *request)
{
    *launch = (Launch){.speed = NAN, .duration = NAN};
    read_flight(L, what, (OptionGroup){launch_options, launch}, request);
    bool aimed = option_given(L, 1, "angle") || option_given(L, 1, "yaw");
    if ((aimed || !isnan(launch->speed)) && option_given(L, 1, "vel"))
        fail(L, what, "give vel, or speed with angle and yaw, but not both");
    if (aimed && isnan(launch->speed)) fail(L, what, "angle and yaw need a speed");
}

static int lob_fly(lua_State *L)
{
    Launch launch;
    FlightRequest request;
    read_launch(L, "fly", &launch, &request);
    LuaPath *self = push_path(L);
    Status status = fly_launch(&request.flight, &launch, &self->path);
    check_status(L, "fly", status);
    finish_path(L, self, self->path.end);
    if (status == STATUS_OK) return 1;
    return no_answer(L, "it never comes down through the floor at %g m: give another floor, or a duration",
                     launch.floor);
}

void open_flights(lua_State *L)
{
    luaL_setfuncs(L, (const luaL_Reg[]){{"fly", lob_fly}, {NULL, NULL}}, 0);
    open_presets(L);
}
