#include "app/guard.h"

#include "bind/errors.h"
#include "math/array.h"
#include "platform/files.h"

#include <string.h>

#define GUARDED "lob.guarded" // in the registry of a state whose globals are wrapped

static bool guarding;
static char folders[2][PATH_SIZE];

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_open_place(const char *real)
{
    if (begins(real, "/proc/") || begins(real, "/sys/") || (begins(real, "/dev/") && !begins(real, "/dev/shm/")))
        return false;
    for (int i = 0; i < COUNT_OF(folders); i++) {
        size_t length = strlen(folders[i]);
        if (!length || !begins(real, folders[i])) continue;
        const char *rest = real + (length > 1 ? length : 0);
        if ((!*rest || *rest == '/') && !strstr(rest, "/.")) return true;
    }
    return false;
}

/// Both the name itself and whatever it leads to must be open. What does not exist is judged by its folder.
static bool is_open(const char *file, bool is_last)
{
    char folder[PATH_SIZE], real[PATH_SIZE];
    size_t length = strlen(file);
    if (length >= sizeof folder) return false;
    Resolution found = path_resolve(file, real);
    bool exists = found == PATH_FOUND;
    if (found == PATH_BROKEN_LINK || (exists && !is_open_place(real))) return false;
    if (exists && !is_last) return true;

    memcpy(folder, file, length + 1);
    while (length > 1 && folder[length - 1] == '/') folder[--length] = 0;
    char *slash = strrchr(folder, '/'), *name = slash ? slash + 1 : folder;
    if (*name == '.' || strcmp(folder, "/") == 0) return false;
    *name = 0;
    return is_open(slash ? folder : ".", false);
}

static void permit(lua_State *L, const char *what, int index)
{
    static const char *const harmless[] = {"/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr"};
    const char *file = lua_tostring(L, index);
    for (int i = 0; file && i < COUNT_OF(harmless) && !begins(what, "os."); i++)
        if (strcmp(file, harmless[i]) == 0) return;
    if (guarding && file && !is_open(file, true))
        fail(L, what,
             "%.200s is off limits: a script may use files in its own folder and the working directory, but no dot "
             "files; run it with --trust to allow more",
             file);
}

int system_permit(lua_State *L)
{
    permit(L, luaL_checkstring(L, 1), 2);
    return 0;
}

void wrap_global(lua_State *L, const char *table, const char *name, lua_CFunction wrapper)
{
    lua_getglobal(L, table);
    lua_getfield(L, -1, name);
    if (strcmp(table, "_G") == 0)
        lua_pushstring(L, name);
    else
        lua_pushfstring(L, "%s.%s", table, name);
    lua_pushcclosure(L, wrapper, 2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

// None of Lua's functions that are wrapped has upvalues, so it can run in the wrapper's own frame.
int call_wrapped(lua_State *L)
{
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static const char *wrapped_name(lua_State *L)
{
    return lua_tostring(L, lua_upvalueindex(2));
}

int refuse_wrapped(lua_State *L, const char *deed)
{
    fail(L, wrapped_name(L), "a script may not %s; run it with --trust to allow that", deed);
}

static int start_program(lua_State *L)
{
    return refuse_wrapped(L, "start programs");
}

static int load_library(lua_State *L)
{
    return refuse_wrapped(L, "load native code");
}

static int name_temporary(lua_State *L)
{
    return refuse_wrapped(L, "name files outside its folder, though it may use io.tmpfile");
}

static int use_file(lua_State *L)
{
    permit(L, wrapped_name(L), 1);
    return call_wrapped(L);
}

/// Moving a folder would move its dot files, and put its links in place of files that were checked.
static int move_file(lua_State *L)
{
    if (path_is_folder(luaL_checkstring(L, 1))) return refuse_wrapped(L, "move folders");
    permit(L, wrapped_name(L), 2);
    return use_file(L);
}

/// Leaves the argument at `index` allowing text at most, and any later one absent if it was.
static void allow_only_text(lua_State *L, int index)
{
    bool text = strchr(luaL_optstring(L, index, "t"), 't');
    if (lua_gettop(L) < index) lua_settop(L, index);
    lua_pushstring(L, text ? "t" : "");
    lua_replace(L, index);
}

static int load_text(lua_State *L)
{
    const char *name = lua_tostring(L, lua_isnoneornil(L, 2) ? 1 : 2);
    if (name && is_library(name)) return refuse_wrapped(L, "pass its code off as the library's");
    allow_only_text(L, 3);
    return call_wrapped(L);
}

static int load_text_file(lua_State *L)
{
    allow_only_text(L, 2);
    return use_file(L);
}

static int finish_file(lua_State *L, int status, lua_KContext context)
{
    (void)status;
    (void)context;
    return lua_gettop(L) - 1;
}

static int do_text_file(lua_State *L)
{
    const char *file = luaL_optstring(L, 1, NULL);
    lua_settop(L, 1);
    permit(L, wrapped_name(L), 1);
    if (luaL_loadfilex(L, file, "t") != LUA_OK) return lua_error(L);
    lua_callk(L, 0, LUA_MULTRET, 0, finish_file);
    return lua_gettop(L) - 1;
}

int system_guard(lua_State *L)
{
    static const struct {
        const char *table, *name;
        lua_CFunction wrapper;
    } wrappers[] = {
        {"os", "execute", start_program},  {"io", "popen", start_program}, {"package", "loadlib", load_library},
        {"os", "tmpname", name_temporary}, {"io", "open", use_file},       {"io", "lines", use_file},
        {"io", "input", use_file},         {"io", "output", use_file},     {"os", "remove", use_file},
        {"os", "rename", move_file},       {"_G", "load", load_text},      {"_G", "loadfile", load_text_file},
        {"_G", "dofile", do_text_file}};
    const char *folder = luaL_checkstring(L, 1);
    if (!guarding) { // the first folders hold for every state of the process
        if (path_resolve(folder, folders[0]) != PATH_FOUND) folders[0][0] = 0;
        if (path_resolve(".", folders[1]) != PATH_FOUND) folders[1][0] = 0;
    }
    guarding = true;
    if (lua_getfield(L, LUA_REGISTRYINDEX, GUARDED) != LUA_TNIL) return 0;
    lua_pushboolean(L, true);
    lua_setfield(L, LUA_REGISTRYINDEX, GUARDED);
    for (int i = 0; i < COUNT_OF(wrappers); i++)
        wrap_global(L, wrappers[i].table, wrappers[i].name, wrappers[i].wrapper);
    guard_debug(L);
    luaL_getmetatable(L, LUA_FILEHANDLE); // or a method of the script's could be handed the library's open files
    lua_pushliteral(L, LUA_FILEHANDLE);
    lua_setfield(L, -2, "__metatable");
    return 0;
}
