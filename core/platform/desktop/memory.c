#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise
#include "platform/memory.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define HUGE_PAGE ((size_t)2 << 20)
#define SPARE_ROOM 4 // times what is asked for: pages cost nothing until they are used, and copying them is slow
#define MOST_SPARED ((size_t)128 << 20)
#define LEAST_RETURNED ((size_t)128 << 10)
#define LEAST_HUGE (4 * HUGE_PAGE) // the processor remembers where this much is, and clearing a huge page takes long
#define LEAST_ROOMY (HUGE_PAGE / 2)
#define SMALL_PAGED (2 * LEAST_HUGE)

/// Else what an array grew out of would stay in memory, as a hole in the heap.
static void return_pages(void *block, size_t bytes)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)block % page;
    madvise((char *)block + skipped, (bytes - skipped) / page * page, MADV_DONTNEED);
}

void *grow_aligned(void *block, size_t kept, size_t *bytes, Growth growth)
{
    size_t small = growth == GROW_IN_FRAME ? SMALL_PAGED : 0;
    if (small > 0 && *bytes >= LEAST_ROOMY && *bytes < LEAST_HUGE) *bytes = LEAST_HUGE;
    size_t unit = *bytes >= LEAST_HUGE ? HUGE_PAGE : CACHE_LINE;
    if (unit == HUGE_PAGE && *bytes < MOST_SPARED) *bytes *= SPARE_ROOM;
    *bytes = (*bytes + unit - 1) / unit * unit;
    char *grown = aligned_alloc(unit, *bytes);
    if (!grown) return NULL;
#ifdef MADV_HUGEPAGE
    if (unit == HUGE_PAGE) madvise(grown + small, *bytes - small, MADV_HUGEPAGE);
#endif
    if (block) memcpy(grown, block, kept);
    if (kept >= LEAST_RETURNED) return_pages(block, kept);
    free(block);
    return grown;
}

size_t resident_bytes(void)
{
    char text[128] = "";
    int file = open("/proc/self/statm", O_RDONLY);
    if (file < 0) return 0;
    const char *second = read(file, text, sizeof text - 1) > 0 ? strchr(text, ' ') : NULL;
    close(file);
    return second ? strtoul(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

void release_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
