// The flight keys, and lob.fly.
#pragma once

#include "bind/types.h"
#include "flight/fly.h"

extern const Option medium_options[];     ///< Fill a Medium.
extern const Option projectile_options[]; ///< Fill a Projectile.

/// Fills in a preset's values, if the options at `index` name one. Call it before reading the rest.
void read_preset(lua_State *L, int index, const char *what, Projectile *projectile, bool *hollow);

/// Calls the function on top of the stack, popping it, with the time and, if `pos` is given, the position and
/// velocity. On failure returns false and leaves the error there instead. Never raises.
bool call_force(lua_State *L, double time, const Vec3 *pos, Vec3 vel, Vec3 *newtons);

/// A flight as a script described it. Its law points into it, so it is never copied.
typedef struct FlightRequest {
    Flight flight;
    Medium medium;
    Projectile projectile;
    Vec3 spin;
    int engine; ///< -1 for none.
    double dt;
    bool has_function;
    lua_State *L;
    int force; ///< Where the force function is on the stack.
} FlightRequest;

/// Reads the options at 1: the flight keys, `from`, the engine's keys, and the caller's own.
void read_flight(lua_State *L, const char *what, OptionGroup own, FlightRequest *request);

extern const Option flight_options[]; ///< Fill a FlightRequest.
extern const Option launch_options[]; ///< Fill a Launch.

/// Works out the request's flight from its keys.
void finish_flight(FlightRequest *request);

/// As read_flight, with the keys of lob.fly.
void read_launch(lua_State *L, const char *what, Launch *launch, FlightRequest *request);

/// Returns nil and the message.
int no_answer(lua_State *L, const char *format, ...) __attribute__((format(printf, 2, 3)));

void open_flights(lua_State *L);
void open_solver(lua_State *L);
