// A file that appears whole or not at all: it is written under another name, and renamed at the end.
#pragma once

#include "platform/files.h"

#include <stdio.h>

typedef struct AtomicFile {
    FILE *file;
    char path[PATH_SIZE], temporary[PATH_SIZE + 16];
} AtomicFile;

/// False, with errno set, on failure.
bool atomic_file_open(AtomicFile *self, const char *path);

/// Puts the file in place if `keep` and every write worked; else deletes it. False, with errno set, unless it was kept.
bool atomic_file_close(AtomicFile *self, bool keep);

/// Deletes every one that is open, for a process that is about to end. Safe in a signal handler.
void atomic_files_abandon(void);
