// What the library asks of the operating system: files that appear whole, and threads.
#pragma once

#include "platform/threads.h"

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

/// Deletes every open draft, for a process that is about to end. Safe in a signal handler.
void drafts_abandon(void);

/// core.write(file, next): writes what `next` returns until that is nil. True, or nil and a message.
int write_file(lua_State *L);
