// The flight keys, and lob.fly.
#pragma once

#include "aim/flight_def.h"
#include "bind/presets.h"

extern const Option medium_options[];     ///< Fill a Medium.
extern const Option projectile_options[]; ///< Fill a Projectile.
extern const Option spinning_options[];   ///< Fill a Spinning.

/// Calls the function on top of the stack, popping it, with the time and, if `pos` is given, the position and
/// velocity. On failure returns false and leaves the error there instead. Never raises.
bool call_force(lua_State *L, double time, const Vec3 *pos, Vec3 vel, Vec3 *newtons);

/// A flight and the options that it came from. It points into itself, so it is never copied.
typedef struct FlightRequest {
    FlightDef def;
    Flight flight;
    lua_State *L;
    int force; ///< Where the force function is on the stack.
} FlightRequest;

/// Reads the options at 1: the flight keys, `from`, the engine's keys, and the caller's own.
void read_flight(lua_State *L, const char *what, OptionGroup own, FlightRequest *request);

extern const Option flight_options[]; ///< Fill a FlightDef.
extern const Option launch_options[]; ///< Fill a Launch.

/// As read_flight, with the keys of lob.fly.
void read_launch(lua_State *L, const char *what, Launch *launch, FlightRequest *request);

/// Returns nil and the message.
int no_answer(lua_State *L, const char *format, ...) __attribute__((format(printf, 2, 3)));

void open_flights(lua_State *L);
void open_solver(lua_State *L);
