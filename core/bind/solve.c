// lob.solve, and the same from a body. The Lua half adds what is built from many solves.
#include "aim/aim.h"
#include "bind/body.h"
#include "bind/flight.h"
#include "bind/path.h"
#include "bind/vector.h"
#include "world/plan.h"

typedef struct AimRequest {
    Aim aim;
    double above, overshoot;
    int arc;
} AimRequest;

static const char *const arcs[] = {"low", "high", NULL};

// The keys that pick the arc come first, in the order of `picks`.
static const Pick picks[] = {PICK_SPEED, PICK_ANGLE, PICK_TIME, PICK_APEX, PICK_APEX, PICK_GROUND_SPEED, PICK_ENTRY};
static const Option aim_options[] = {
    {"speed", OPTION_NUMBER, AT(AimRequest, aim.value), .min = SMALLEST, .max = 1e8},
    {"angle", OPTION_NUMBER, AT(AimRequest, aim.value), .min = -90, .max = 90},
    {"time", OPTION_NUMBER, AT(AimRequest, aim.value), .min = SMALLEST, .max = 1e7},
    {"apex", OPTION_NUMBER, AT(AimRequest, aim.value), ANY_SIGN},
    {"above", OPTION_NUMBER, AT(AimRequest, above), FROM_ZERO},
    {"ground_speed", OPTION_NUMBER, AT(AimRequest, aim.value), .min = 0, .max = 1e8},
    {"entry", OPTION_NUMBER, AT(AimRequest, aim.value), .min = -90, .max = 90},
    {"to", OPTION_VECTOR, .offset = AT(AimRequest, aim.target.pos)},
    {"arc", OPTION_CHOICE, AT(AimRequest, arc), .choices = arcs},
    {"overshoot", OPTION_NUMBER, AT(AimRequest, overshoot), ANY_SIGN},
    {"target_vel", OPTION_VECTOR, .offset = AT(AimRequest, aim.target.vel)},
    {"target_accel", OPTION_VECTOR, .offset = AT(AimRequest, aim.target.accel)},
    {"forgiving", OPTION_NUMBER, IN_LUA, ABOVE_ZERO},
    {0},
};

static void finish_aim(lua_State *L, int options, const char *what, Vec3 from, AimRequest *request)
{
    Aim *aim = &request->aim;
    if (!option_given(L, options, "to")) fail(L, what, "to is missing: it must be a vector such as {10, 0}");
    const char *picked = NULL;
    for (int i = 0; i < COUNT_OF(picks); i++) {
        if (!option_given(L, options, aim_options[i].key)) continue;
        if (picked)
            fail(
                L, what,
                "%s and %s both pick the arc: give just one of speed, angle, time, apex, above, ground_speed and entry",
                picked, aim_options[i].key);
        picked = aim_options[i].key;
        aim->pick = picks[i];
    }
    if (aim->pick != PICK_SPEED && option_given(L, options, "arc"))
        fail(L, what, "arc goes with speed, which is what leaves a choice of two");
    if (option_given(L, options, "above")) aim->value = apex_above(from, aim->target.pos, request->above);
    aim->latest = request->arc == 1;
    aim->target.pos = point_beyond(from, aim->target.pos, request->overshoot);
}

/// The path is on top of the stack.
static int push_shot(lua_State *L, const char *what, Status status, const Flight *flight, const Shot *shot,
                     LuaPath *path)
{
    check_status(L, what, status);
    if (status == STATUS_NO_ANSWER) return no_answer(L, "%s", shot->reason);
    finish_path(L, path, shot->time);
    lua_createtable(L, 0, 7);
    set_vector(L, "from", flight->from);
    if (spins_at_launch(&flight->spinning))
        set_vector(L, "spin", vadd(flight->spin, launch_spin(&flight->spinning, shot->vel)));
    set_vector(L, "vel", shot->vel);
    set_number(L, "speed", vlength(shot->vel));
    set_number(L, "angle", vangle(shot->vel));
    set_number(L, "yaw", vyaw(shot->vel));
    set_number(L, "time", shot->time);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "path");
    return 1;
}

static int core_solve(lua_State *L)
{
    AimRequest aim = {0};
    FlightRequest request;
    read_flight(L, "solve", (OptionGroup){aim_options, &aim}, &request);
    finish_aim(L, 1, "solve", request.flight.from, &aim);
    LuaPath *path = push_path(L);
    push_copy(L, 1);
    lua_setiuservalue(L, -2, PATH_OPTIONS);
    Shot shot;
    return push_shot(L, "solve", aim_solve(&request.flight, &aim.aim, &shot, &path->path), &request.flight, &shot,
                     path);
}

/// core.solved_for(path): the options of the lob.solve that made it, as they then were.
static int core_solved_for(lua_State *L)
{
    check_path(L, 1, "margin");
    lua_getiuservalue(L, 1, PATH_OPTIONS);
    return 1;
}

/// core.engine_settings(options of lob.solve): the dt, damping and gravity that the engine must be given.
static int core_engine_settings(lua_State *L)
{
    AimRequest aim = {0};
    FlightRequest request;
    read_flight(L, "solve", (OptionGroup){aim_options, &aim}, &request);
    lua_pushnumber(L, request.flight.stepping.dt);
    lua_pushnumber(L, request.def.projectile.damping);
    push_vector(L, request.flight.forces.accel);
    return 3;
}

/// A body's flight, with any keys that the script gave in place of its own. Its law points into it.
typedef struct BodyFlight {
    LuaWorld *owner;
    Flight flight;
    Turn turn;
    Pull pull;
} BodyFlight;

static void read_body_flight(lua_State *L, const char *what, OptionGroup own, BodyFlight *out)
{
    static const Option options[] = {{"from", OPTION_VECTOR, .offset = AT(State, pos)},
                                     {"spin", OPTION_SPIN, .offset = AT(State, spin)},
                                     {"avoid", OPTION_BOOLEAN, .offset = IN_LUA},
                                     {"bounces", OPTION_ANY, .offset = IN_LUA},
                                     {"face", OPTION_ANY, .offset = IN_LUA},
                                     {0}};
    BodyRef ref = check_body(L, 1, what);
    const World *world = &ref.owner->world;
    State state = body_state(&world->model, ref.index);
    Medium medium = world->model.settings.medium;
    Projectile projectile = world_body(world, ref.index)->traits.projectile;
    Spinning spinning = surface_of(world_body(world, ref.index)).spinning;
    lua_settop(L, 2);
    read_preset(L, 2, what, &projectile, NULL);
    options_read(L, 2, what,
                 (OptionGroup[]){own,
                                 {options, &state},
                                 {spinning_options, &spinning},
                                 {medium_options, &medium},
                                 {projectile_options, &projectile},
                                 {0}});
    const Body *body = world_body(world, ref.index);
    if (world->model.settings.planar) spinning.sidespin = 0;
    if (body->traits.align || body->traits.fixed_rotation) spinning.backspin = spinning.sidespin = 0;
    if (body_aligns(body) || (spins_at_launch(&spinning) && !option_given(L, 2, "spin"))) state.spin = VEC_ZERO;
    for (int i = 0; i < COEFFICIENTS; i++)
        if (push_coefficient(L, 2, i) == LUA_TFUNCTION)
            fail(L, what, "%s must be a number here: a function goes on the body itself", coefficient_names[i]);
    if (option_fetch(L, 2, "force") == LUA_TFUNCTION)
        fail(L, what, "force must be a vector here: a function goes on the body itself");
    out->owner = ref.owner;
    turn_slowing(&out->turn, world->model.clock.time, state.rot, state.spin, spinning.damping);
    out->pull = (Pull){&world->model, ref.index, &out->turn, body_aligns(world_body(world, ref.index))};
    out->flight =
        (Flight){.forces = body_force_model_with(&out->pull, state.spin, spinning.damping, medium, projectile),
                 .spin = state.spin,
                 .spinning = spinning,
                 .from = state.pos,
                 .start = world->model.clock.time};
    spin_for_launch(&out->flight, vec(1, 0, 0), &out->flight.forces);
}

static int core_aim(lua_State *L)
{
    AimRequest aim = {0};
    BodyFlight body;
    read_body_flight(L, "aim", (OptionGroup){aim_options, &aim}, &body);
    finish_aim(L, 2, "aim", body.flight.from, &aim);
    Caller caller = {L, push_bodies_of(L, 1)};
    LuaPath *path = push_path(L);
    Shot shot;
    check_body(L, 1, "aim");
    enter_world(body.owner, &caller, "aim");
    Status status = aim_solve(&body.flight, &aim.aim, &shot, &path->path);
    leave_world(body.owner);
    return push_shot(L, "aim", status, &body.flight, &shot, path);
}

/// core.fly_body(body, {vel, duration}): its flight if nothing were in the way.
static int core_fly_body(lua_State *L)
{
    static const Option options[] = {
        {"vel", OPTION_VECTOR, .offset = AT(Shot, vel)}, {"duration", OPTION_NUMBER, AT(Shot, time), FROM_ZERO}, {0}};
    Shot shot = {0};
    BodyFlight body;
    read_body_flight(L, "aim", (OptionGroup){options, &shot}, &body);
    Caller caller = {L, push_bodies_of(L, 1)};
    LuaPath *path = push_path(L);
    check_body(L, 1, "aim");
    enter_world(body.owner, &caller, "aim");
    Status status = fly_for(&body.flight, shot.vel, shot.time, &path->path);
    leave_world(body.owner);
    check_status(L, "aim", status);
    finish_path(L, path, shot.time);
    return 1;
}

void open_solver(lua_State *L)
{
    luaL_setfuncs(L,
                  (const luaL_Reg[]){{"solve", core_solve},
                                     {"engine_settings", core_engine_settings},
                                     {"solved_for", core_solved_for},
                                     {"aim", core_aim},
                                     {"fly_body", core_fly_body},
                                     {NULL, NULL}},
                  0);
}
