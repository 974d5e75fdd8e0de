// All that the program asks of the operating system, apart from SDL.
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdio.h>

/// A file that appears whole or not at all: it is written under another name, and renamed at the end.
typedef struct Draft {
    FILE *file;
    char path[4096], temporary[4112];
} Draft;

/// False, with errno set, on failure.
bool draft_open(Draft *draft, const char *path);

/// Puts the file in place if `keep` and every write worked; else deletes it. False, with errno set, unless it was kept.
bool draft_close(Draft *draft, bool keep);

/// The module "lob.system".
int open_system(lua_State *L);
