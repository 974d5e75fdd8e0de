// The profile that all of a Lua state's worlds add to, once it is asked for.
#pragma once

#include "model/profile.h"

#include <lua.h>

/// NULL unless core.profile has been called. Never raises.
Profile *running_profile(lua_State *L);

void open_profile(lua_State *L);
