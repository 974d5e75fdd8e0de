// The process's memory, as the system sees it.
#pragma once

#include <stddef.h>

#define CACHE_LINE 64 // bytes

/// Asks the cache for the bytes from `from` up to `to` of something that begins on a cache line.
static inline void prefetch_bytes(const void *base, size_t from, size_t to)
{
    for (size_t offset = from / CACHE_LINE * CACHE_LINE; offset < to; offset += CACHE_LINE)
        __builtin_prefetch((const char *)base + offset);
    __asm__ volatile(""); // else GCC finds that its caller has no effect, and drops the call
}

/// How much of the process is in memory; 0 where that can't be known. Safe in a signal handler.
size_t resident_bytes(void);

/// Hands freed memory back to the system.
void release_memory(void);

/// As realloc, for a block of `kept` bytes. It begins on a cache line, and from 8 MB up it gets huge pages, where
/// there are any. They save looking up pages, and `bytes` is raised to fill them and more.
void *grow_in_huge_pages(void *block, size_t kept, size_t *bytes);
