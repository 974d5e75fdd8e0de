// The module "lob.system": the parts of platform/ that only the program uses, and what is built into it.
#pragma once

#include <lua.h>

int open_host(lua_State *L);
