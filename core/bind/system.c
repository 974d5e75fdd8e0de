#include "bind/system.h"

#include "math/array.h"

#include <errno.h>
#include <lauxlib.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Draft *_Atomic open_drafts[16];

static void replace_draft(Draft *old, Draft *draft)
{
    for (int i = 0; i < COUNT_OF(open_drafts); i++) {
        Draft *expected = old;
        if (atomic_compare_exchange_strong(&open_drafts[i], &expected, draft)) return;
    }
}

void drafts_abandon(void)
{
    for (int i = 0; i < COUNT_OF(open_drafts); i++) {
        const Draft *draft = open_drafts[i];
        if (draft && draft->temporary[0]) unlink(draft->temporary);
    }
}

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
    replace_draft(NULL, draft);
    draft->file = fopen(special ? draft->path : draft->temporary, special ? "wb" : "wbx");
    if (!draft->file) replace_draft(draft, NULL);
    return draft->file;
}

bool draft_close(Draft *draft, bool keep)
{
    keep &= !ferror(draft->file);
    keep &= fclose(draft->file) == 0;
    draft->file = NULL;
    keep = keep && (!draft->temporary[0] || rename(draft->temporary, draft->path) == 0);
    int error = errno;
    if (!keep && draft->temporary[0]) remove(draft->temporary);
    replace_draft(draft, NULL);
    errno = error;
    return keep;
}

int write_file(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    Draft draft;
    if (!draft_open(&draft, path)) return luaL_fileresult(L, false, path);
    for (;; lua_pop(L, 1)) {
        lua_pushvalue(L, 2);
        if (lua_pcall(L, 0, 1, 0) != LUA_OK) {
            draft_close(&draft, false);
            return lua_error(L);
        }
        if (lua_type(L, -1) != LUA_TSTRING) return luaL_fileresult(L, draft_close(&draft, true), path);
        fwrite(lua_tostring(L, -1), 1, lua_rawlen(L, -1), draft.file);
    }
}
