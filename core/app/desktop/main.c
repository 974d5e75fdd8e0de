// Starts Lua, and hands the command line to the Lua half of the program.
#include "app/program.h"
#include "app/watchdog.h"
#include "platform/atomic_file.h"
#include "platform/process.h"

int main(int count, char **words)
{
    if (count > 0) program_name = words[0];
    process_on_end(atomic_files_abandon);
    lua_State *L = watchdog_state();
    if (!L) {
        fputs("lob: not enough memory\n", stderr);
        return 1;
    }
    int status = 1;
    if (program_run(L, "lob.cli.main", (const char *const *)words + 1, count - 1))
        status = (int)lua_tointeger(L, -1);
    else
        fprintf(stderr, "lob: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "unknown error");
    watchdog_close(L, NULL);
    return fflush(stdout) == 0 ? status : 1;
}
