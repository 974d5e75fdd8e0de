// Files that appear whole.
#pragma once

#include <lua.h>

/// core.write(file, next): writes what `next` returns until that is nil. True, or nil and a message.
int core_write(lua_State *L);
