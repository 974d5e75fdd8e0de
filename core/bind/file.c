#include "bind/file.h"

#include "platform/atomic_file.h"
#include "platform/text.h"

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

/// Numbers are ASCII, so in UTF-16 the first or second byte is zero, after any byte order mark.
static const char *encoding_of(const unsigned char *bytes, size_t size, bool is_utf8)
{
    if (size >= 4 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (!bytes[1] && !bytes[3]))) return "UTF-16LE";
    if (size >= 4 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && !bytes[2]))) return "UTF-16BE";
    return is_utf8 ? "UTF-8" : "WINDOWS-1252";
}

int core_text(lua_State *L)
{
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    const char *encoding = encoding_of((const unsigned char *)bytes, size, lua_toboolean(L, 2));
    luaL_Buffer buffer;
    char *text = luaL_buffinitsize(L, &buffer, 3 * size + 1);
    luaL_pushresultsize(&buffer, text_convert(encoding, bytes, size, text));
    return 1;
}
