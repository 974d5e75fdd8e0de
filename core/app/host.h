// The module "lob.system": what only the program asks of the operating system.
#pragma once

#include <lua.h>

int open_host(lua_State *L);
