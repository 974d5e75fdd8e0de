#include "app/program.h"

#include "app/gfx.h"
#include "app/host.h"
#include "app/watchdog.h"
#include "bind/module.h"

#include <lualib.h>
#include <string.h>

const char *program_name = "lob";

typedef struct Invocation {
    const char *module;
    const char *const *words;
    int count;
} Invocation;

static const BuiltInFile *scripts = built_in_scripts;

typedef ARRAY(unsigned char) Bytes;

static int append(lua_State *L, const void *block, size_t size, void *context)
{
    (void)L;
    Bytes *bytes = context;
    if (!array_resize(bytes, bytes->count + (int)size)) return 1;
    memcpy(bytes->items + bytes->count - size, block, size);
    return 0;
}

/// The file as bytecode, or as it is if memory is short.
static BuiltInFile compile(lua_State *L, BuiltInFile file)
{
    char source[128];
    snprintf(source, sizeof source, LIBRARY_MARK "%s", file.name);
    Bytes bytes = {0};
    if (luaL_loadbufferx(L, (const char *)file.text, file.size, source, "t") == LUA_OK &&
        lua_dump(L, append, &bytes, false) == 0)
        file = (BuiltInFile){file.name, bytes.items, (size_t)bytes.count};
    else
        array_free(&bytes);
    lua_pop(L, 1);
    return file;
}

void program_precompile(lua_State *L)
{
    if (scripts != built_in_scripts) return;
    size_t count = 0;
    while (built_in_scripts[count].name) count++;
    BuiltInFile *compiled = calloc(count + 1, sizeof *compiled);
    if (!compiled) return;
    for (size_t i = 0; i < count; i++) compiled[i] = compile(L, built_in_scripts[i]);
    scripts = compiled;
}

static int open_lob(lua_State *L)
{
    return open_library(L, scripts);
}

static int run(lua_State *L)
{
    const Invocation *invocation = lua_touserdata(L, 1);
    luaL_openlibs(L);
    watchdog_follow_coroutines(L);
    luaL_requiref(L, "lob", open_lob, false);
    luaL_requiref(L, "lob.system", open_host, false);
    luaL_requiref(L, "lob.gfx", open_gfx, false);
    lua_getglobal(L, "require");
    lua_pushstring(L, invocation->module);
    lua_call(L, 1, 1);
    lua_newtable(L);
    for (int i = 0; i < invocation->count; i++) list_append(L, invocation->words[i]);
    lua_call(L, 1, 1);
    return 1;
}

bool program_run(lua_State *L, const char *module, const char *const *words, int count)
{
    Invocation invocation = {module, words, count};
    lua_pushcfunction(L, run);
    lua_pushlightuserdata(L, &invocation);
    return lua_pcall(L, 1, 1, 0) == LUA_OK;
}
