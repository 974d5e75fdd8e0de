// The process's memory, as the system sees it.
#pragma once

#include <stddef.h>

/// How much of the process is in memory; 0 where that can't be known. Safe in a signal handler.
size_t resident_bytes(void);

/// Hands freed memory back to the system.
void release_memory(void);
