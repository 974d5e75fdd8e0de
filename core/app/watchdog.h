// Stops a script that runs too long or takes too much memory, and lets the window attend to its user meanwhile.
// A timer's signal sets a Lua hook, so a script pays nothing between ticks.
#pragma once

#include <lua.h>

/// A state whose memory is counted, or NULL. From now on it is the one that is watched.
lua_State *watchdog_state(void);

/// Closes the state, with any finalizers of the script's still under its limits. `next` is the thread to watch
/// afterwards, or NULL.
void watchdog_close(lua_State *L, lua_State *next);

/// Makes the global `coroutine` table tell the watchdog which thread is running.
void watchdog_follow_coroutines(lua_State *L);

/// system.limit(seconds, megabytes)
int system_limit(lua_State *L);

/// system.watch(attend, fn, ...): as pcall, under the limits. If the call is slow, `attend`, which may be nil, is
/// called many times a second, and stops it by returning a reason.
int system_watch(lua_State *L);
