#include "app/host.h"

#include "app/guard.h"
#include "app/program.h"
#include "app/watchdog.h"
#include "bind/module.h"
#include "platform/files.h"
#include "platform/line_editor.h"
#include "platform/process.h"
#include "platform/terminal.h"
#include "platform/threads.h"
#include "platform/timer.h"

#include <errno.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

/// system.now(): seconds on a clock that never jumps.
static int system_now(lua_State *L)
{
    lua_pushnumber(L, monotonic_seconds());
    return 1;
}

/// system.is_terminal(descriptor)
static int system_is_terminal(lua_State *L)
{
    lua_pushboolean(L, is_terminal((int)luaL_checkinteger(L, 1)));
    return 1;
}

/// system.make_folder(path): true, or nil and a message, as when it exists already.
static int system_make_folder(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    return luaL_fileresult(L, folder_make(path), path);
}

/// The program's name, the strings of the list at `index`, and NULL. They last while the list and the pushed block do.
static const char **push_words(lua_State *L, int index, int *count)
{
    luaL_checktype(L, index, LUA_TTABLE);
    *count = (int)lua_rawlen(L, index);
    const char **words = lua_newuserdatauv(L, ((size_t)*count + 2) * sizeof *words, 0);
    words[0] = program_name;
    for (int i = 1; i <= *count; i++, lua_pop(L, 1)) {
        luaL_argexpected(L, lua_rawgeti(L, index, i) == LUA_TSTRING, index, "list of strings");
        words[i] = lua_tostring(L, -1);
    }
    words[*count + 1] = NULL;
    return words;
}

static int push_process(lua_State *L, int64_t id)
{
    if (id)
        lua_pushinteger(L, id);
    else
        lua_pushnil(L);
    return 1;
}

/// system.spawn(words, output): starts this program again, writing to that open file. Its id, or nil.
static int system_spawn(lua_State *L)
{
    const luaL_Stream *output = luaL_checkudata(L, 2, LUA_FILEHANDLE);
    luaL_argcheck(L, output->closef, 2, "it is closed");
    int count;
    return push_process(L, process_spawn(push_words(L, 1, &count), output->f));
}

/// system.wait(): the id of the next spawned process to end, or nil if there is none.
static int system_wait(lua_State *L)
{
    return push_process(L, process_wait());
}

/// system.end_with(parent)
static int system_end_with(lua_State *L)
{
    process_end_with(luaL_checkinteger(L, 1));
    return 0;
}

static int copy_result(lua_State *L)
{
    lua_State *other = lua_touserdata(L, 1);
    if (lua_type(other, -1) != LUA_TSTRING) return luaL_error(L, "lob: an isolated run gave no text");
    lua_pushlstring(L, lua_tostring(other, -1), lua_rawlen(other, -1));
    return 1;
}

/// system.run_isolated(module, words): runs it as the program of a new Lua state, with standard output muted, and
/// returns the text that it returns. Not for use inside system.watch.
static int system_run_isolated(lua_State *L)
{
    const char *module = luaL_checkstring(L, 1);
    int count;
    const char **words = push_words(L, 2, &count);
    program_precompile(L);
    if (!mute_output(true)) return luaL_error(L, "lob: can't set standard output aside: %s", strerror(errno));
    lua_State *other = watchdog_state();
    bool ok = other && program_run(other, module, words + 1, count);
    if (other) {
        lua_pushcfunction(L, copy_result);
        lua_pushlightuserdata(L, other);
        ok &= lua_pcall(L, 1, 1, 0) == LUA_OK;
        watchdog_close(other, L);
    }
    mute_output(false);
    if (!other) lua_pushliteral(L, "lob: not enough memory");
    return ok ? 1 : lua_error(L);
}

/// Leaves the word on the stack, above the arguments of system.prompt.
static const char *complete(void *context, const char *word, int index)
{
    lua_State *L = context;
    lua_settop(L, 3);
    lua_pushvalue(L, 2);
    lua_pushstring(L, word);
    lua_pushinteger(L, index + 1);
    return lua_pcall(L, 2, 1, 0) == LUA_OK && lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
}

/// system.prompt(text, complete, history file): an edited line, or nil at the end of input.
/// complete(word, n) returns the nth completion.
static int system_prompt(lua_State *L)
{
    char *line = line_editor_read(luaL_checkstring(L, 1), lua_tostring(L, 3), complete, L);
    lua_pushstring(L, line);
    free(line);
    return 1;
}

int open_host(lua_State *L)
{
    static const luaL_Reg functions[] = {{"now", system_now},
                                         {"is_terminal", system_is_terminal},
                                         {"make_folder", system_make_folder},
                                         {"spawn", system_spawn},
                                         {"wait", system_wait},
                                         {"end_with", system_end_with},
                                         {"run_isolated", system_run_isolated},
                                         {"prompt", system_prompt},
                                         {"guard", system_guard},
                                         {"permit", system_permit},
                                         {"limit", system_limit},
                                         {"watch", system_watch},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_pushliteral(L, LOB_VERSION);
    lua_setfield(L, -2, "version");
    lua_pushstring(L, (const char *)built_in_types[0].text);
    lua_setfield(L, -2, "types");
    lua_newtable(L);
    for (const BuiltInFile *file = built_in_engine_files; file->name; file++) {
        lua_pushstring(L, (const char *)file->text);
        lua_setfield(L, -2, file->name);
    }
    lua_setfield(L, -2, "engine_files");
    lua_pushinteger(L, core_count());
    lua_setfield(L, -2, "cores");
    lua_pushinteger(L, process_id());
    lua_setfield(L, -2, "process_id");
    char path[PATH_SIZE];
    lua_pushstring(L, process_path(path) ? path : program_name);
    lua_setfield(L, -2, "program");
    lua_newtable(L);
    for (const BuiltInFile *file = built_in_examples; file->name; file++) {
        lua_pushlstring(L, (const char *)file->text, file->size);
        lua_setfield(L, -2, file->name);
    }
    lua_setfield(L, -2, "examples");
    return 1;
}
