// The module "lob.system": what only the program asks of the operating system.
#pragma once

#include <lua.h>

int open_host(lua_State *L);

// These two are safe in a signal handler.
double monotonic_seconds(void);

/// How much of the process is in memory; 0 where that can't be known.
size_t resident_bytes(void);

/// Hands freed memory back to the system.
void release_memory(void);
