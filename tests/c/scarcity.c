// Runs a script again and again, refusing a different allocation each time. The linker sends the core's allocations
// here. Under AddressSanitizer this also shows that no failure leaks.
#include "check.h"

#include "bind/module.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

static long countdown;
static bool starved, lasting, for_lua;

static bool refuses(bool is_lua)
{
    if (is_lua != for_lua || countdown <= 0) return lasting && starved;
    return --countdown == 0 && (starved = true);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);

void *__wrap_malloc(size_t size)
{
    return refuses(false) ? NULL : __real_malloc(size);
}
void *__wrap_calloc(size_t count, size_t size)
{
    return refuses(false) ? NULL : __real_calloc(count, size);
}
void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return refuses(false) ? NULL : __real_aligned_alloc(alignment, size);
}
void *__wrap_realloc(void *block, size_t size)
{
    return refuses(false) ? NULL : __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static void *allocate(void *context, void *block, size_t old, size_t size)
{
    (void)context;
    if (size == 0) free(block);
    return size == 0 || ((!block || size > old) && refuses(true)) ? NULL : __real_realloc(block, size);
}

static int run_protected(lua_State *L)
{
    lua_getglobal(L, "scene");
    return lua_pcall(L, 0, 0, 0);
}

/// Returns how many runs met a failure.
static int starve(bool in_lua, bool for_good, long stride)
{
    lua_State *L = lua_newstate(allocate, NULL);
    luaL_openlibs(L);
    luaL_requiref(L, "lob", luaopen_lob, true);
    assert_int_equal(luaL_dofile(L, "tests/lua/everything.lua"), LUA_OK);
    for_lua = in_lua;
    lasting = for_good;
    int runs = 0;
    for (bool failed = true; failed; runs++) {
        countdown = 1 + runs * stride;
        int status = run_protected(L);
        failed = starved;
        countdown = starved = 0;
        if (status != LUA_OK && !strstr(lua_tostring(L, -1), "not enough memory")) fail_msg("%s", lua_tostring(L, -1));
        assert_true(failed || status == LUA_OK);
        assert_int_equal(luaL_dostring(L, "aftermath()"), LUA_OK);
        lua_settop(L, 0);
    }
    lua_close(L);
    return runs;
}

TEST(any_allocation_in_the_core_may_fail)
{
    assert_true(starve(false, false, 1) > 100);
    assert_true(starve(false, true, 3) > 30);
}

TEST(so_may_any_of_luas)
{
    assert_true(starve(true, true, 1) > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_allocation_in_the_core_may_fail),
                                       cmocka_unit_test(so_may_any_of_luas)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
