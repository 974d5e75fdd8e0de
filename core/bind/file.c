#include "bind/file.h"

#include "platform/atomic_file.h"

#include <lauxlib.h>

int core_write(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    AtomicFile output;
    if (!atomic_file_open(&output, path)) return luaL_fileresult(L, false, path);
    for (;; lua_pop(L, 1)) {
        lua_pushvalue(L, 2);
        if (lua_pcall(L, 0, 1, 0) != LUA_OK) {
            atomic_file_close(&output, false);
            return lua_error(L);
        }
        if (lua_type(L, -1) != LUA_TSTRING) return luaL_fileresult(L, atomic_file_close(&output, true), path);
        fwrite(lua_tostring(L, -1), 1, lua_rawlen(L, -1), output.file);
    }
}
