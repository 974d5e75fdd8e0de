#include "app/system.h"

#include "bind/module.h"

#include <errno.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool draft_open(Draft *draft, const char *path)
{
    struct stat status;
    draft->file = NULL;
    errno = ENAMETOOLONG;
    if (strlen(path) >= sizeof draft->path) return false;
    if (!realpath(path, draft->path))
        snprintf(draft->path, sizeof draft->path, "%s", path);                  // through a link, not over it
    bool special = stat(draft->path, &status) == 0 && !S_ISREG(status.st_mode); // a pipe or a device is not replaced
    if (special)
        draft->temporary[0] = 0;
    else
        snprintf(draft->temporary, sizeof draft->temporary, "%s.%d~", draft->path, (int)getpid());
    draft->file = fopen(special ? draft->path : draft->temporary, special ? "wb" : "wbx");
    return draft->file;
}

bool draft_close(Draft *draft, bool keep)
{
    keep &= !ferror(draft->file);
    keep &= fclose(draft->file) == 0;
    draft->file = NULL;
    if (!draft->temporary[0] || (keep && rename(draft->temporary, draft->path) == 0)) return keep;
    int error = errno;
    remove(draft->temporary);
    errno = error;
    return false;
}

/// system.write(file, text): true, or nil and a message.
static int system_write(lua_State *L)
{
    size_t size;
    const char *path = luaL_checkstring(L, 1), *text = luaL_checklstring(L, 2, &size);
    Draft draft;
    return luaL_fileresult(
        L, draft_open(&draft, path) && draft_close(&draft, fwrite(text, 1, size, draft.file) == size), path);
}

/// system.now(): seconds on a clock that never jumps.
static int system_now(lua_State *L)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    lua_pushnumber(L, (double)now.tv_sec + 1e-9 * (double)now.tv_nsec);
    return 1;
}

int open_system(lua_State *L)
{
    static const luaL_Reg functions[] = {{"write", system_write}, {"now", system_now}, {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_pushliteral(L, LOB_VERSION);
    lua_setfield(L, -2, "version");
    lua_newtable(L);
    for (const BuiltInFile *file = built_in_examples; file->name; file++) {
        lua_pushlstring(L, (const char *)file->text, file->size);
        lua_setfield(L, -2, file->name);
    }
    lua_setfield(L, -2, "examples");
    return 1;
}
