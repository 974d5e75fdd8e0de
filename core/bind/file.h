// Files that appear whole, and the text in a file's bytes.
#pragma once

#include <lua.h>

/// core.write(file, next): writes what `next` returns until that is nil. True, or nil and a message.
int core_write(lua_State *L);

/// core.text(bytes, is_utf8): them as UTF-8.
int core_text(lua_State *L);
