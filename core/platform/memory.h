// The process's memory, as the system sees it.
#pragma once

#include <stddef.h>

/// How much of the process is in memory; 0 where that can't be known. Safe in a signal handler.
size_t resident_bytes(void);

/// Hands freed memory back to the system.
void release_memory(void);

/// As realloc, for a block of `kept` bytes. From 2 MB up it gets huge pages, where there are any. They save
/// looking up pages, and `bytes` is rounded up to fill them.
void *grow_in_huge_pages(void *block, size_t kept, size_t *bytes);
