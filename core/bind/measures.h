// What a script can measure, and the history that the window's instruments read.
#pragma once

#include "bind/world.h"

/// As world.energy.
void push_energy(lua_State *L, Energy energy);

/// body:forces
int method_forces(lua_State *L);

extern const luaL_Reg history_functions[];
