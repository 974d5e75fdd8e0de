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

typedef enum Growth {
    GROW_PLAIN,
    GROW_HUGE,     ///< From 8 MB up it gets huge pages, where there are any. They save looking up pages.
    GROW_IN_FRAME, ///< It grows while the world runs, when copying it or clearing a huge page would hold up a frame. So
                   ///< it soon takes far more room than it needs, and only what is past 16 MB has huge pages.
} Growth;

/// As realloc, for a block of `kept` bytes. It begins on a cache line, and `bytes` is raised to the room that it has.
void *grow_aligned(void *block, size_t kept, size_t *bytes, Growth growth);
