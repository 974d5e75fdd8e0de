#include "app/host.h"

#include "app/guard.h"
#include "app/watchdog.h"
#include "bind/module.h"
#include "bind/system.h"

#include <editline/readline.h>
#include <fcntl.h>
#include <lauxlib.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <malloc.h>
#include <signal.h>
#include <sys/prctl.h>
#endif

double monotonic_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

size_t resident_bytes(void)
{
    char text[128] = "";
    int file = open("/proc/self/statm", O_RDONLY);
    if (file < 0) return 0;
    const char *second = read(file, text, sizeof text - 1) > 0 ? strchr(text, ' ') : NULL;
    close(file);
    return second ? strtoul(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

void release_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// system.now(): seconds on a clock that never jumps.
static int system_now(lua_State *L)
{
    lua_pushnumber(L, monotonic_seconds());
    return 1;
}

/// system.is_terminal(descriptor)
static int system_is_terminal(lua_State *L)
{
    lua_pushboolean(L, isatty((int)luaL_checkinteger(L, 1)));
    return 1;
}

/// system.make_folder(path): true, or nil and a message, as when it exists already.
static int system_make_folder(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    return luaL_fileresult(L, mkdir(path, 0777) == 0, path);
}

/// system.spawn(fn): calls it in a copy of this process, whose standard output goes nowhere. Returns its id.
static int system_spawn(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) return luaL_fileresult(L, false, NULL);
    if (child == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
        lua_settop(L, 1);
        bool ok = freopen("/dev/null", "w", stdout) && lua_pcall(L, 0, 0, 0) == LUA_OK;
        fflush(NULL);
        _exit(!ok);
    }
    lua_pushinteger(L, child);
    return 1;
}

/// system.wait(): the id of the next spawned process to end.
static int system_wait(lua_State *L)
{
    lua_pushinteger(L, wait(NULL));
    return 1;
}

// libedit's completion takes no context.
static lua_State *prompting;

static char *next_completion(const char *text, int index)
{
    lua_pushvalue(prompting, 2);
    lua_pushstring(prompting, text);
    lua_pushinteger(prompting, index + 1);
    bool found = lua_pcall(prompting, 2, 1, 0) == LUA_OK && lua_type(prompting, -1) == LUA_TSTRING;
    char *word = found ? strdup(lua_tostring(prompting, -1)) : NULL;
    lua_pop(prompting, 1);
    return word;
}

static char **complete(const char *text, int start, int end)
{
    (void)start;
    (void)end;
    rl_attempted_completion_over = true;
    rl_completion_append_character = 0;
    return rl_completion_matches(text, next_completion);
}

/// system.prompt(text, complete, history file): an edited line, or nil at the end of input.
/// complete(word, n) returns the nth completion.
static int system_prompt(lua_State *L)
{
    const char *prompt = luaL_checkstring(L, 1), *history = lua_tostring(L, 3);
    if (!prompting) {
        setlocale(LC_CTYPE, "");
        rl_attempted_completion_function = complete;
        rl_basic_word_break_characters = " \t\"'()[]{},=+-*/<>#;";
        using_history();
        stifle_history(1000);
        if (history) read_history(history);
    }
    prompting = L;
    char *line = readline(prompt);
    if (line && *line) add_history(line);
    if (line && history) write_history(history);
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
    lua_pushinteger(L, core_count());
    lua_setfield(L, -2, "cores");
    lua_newtable(L);
    for (const BuiltInFile *file = built_in_examples; file->name; file++) {
        lua_pushlstring(L, (const char *)file->text, file->size);
        lua_setfield(L, -2, file->name);
    }
    lua_setfield(L, -2, "examples");
    return 1;
}
