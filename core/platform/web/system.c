// What a browser lacks: threads, other processes, a prompt, and any say over its memory.
#include "platform/line_editor.h"
#include "platform/memory.h"
#include "platform/process.h"
#include "platform/threads.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

int core_count(void)
{
    return 1;
}

void run_in_parallel(int64_t count, int64_t block, int threads, RangeFunction work, void *context)
{
    run_in_turn(count, block, work, context);
}

size_t resident_bytes(void)
{
    return 0;
}

void release_memory(void)
{
}

void *grow_aligned(void *block, size_t kept, size_t *bytes, __attribute__((unused)) Growth growth)
{
    return realloc(block, *bytes);
}

int64_t process_id(void)
{
    return 1;
}

bool process_path(char real[PATH_SIZE])
{
    return false;
}

int64_t process_spawn(const char *const *words, FILE *output)
{
    return 0;
}

int64_t process_wait(void)
{
    return 0;
}

// A fault stays inside WebAssembly's memory, and the page reports it.
bool process_apart(bool (*job)(void *context, void *result), void *context, void *result, size_t size)
{
    return job(context, result);
}

void process_end_with(int64_t parent)
{
}

void process_abort(const char *prefix, const char *message)
{
    fflush(stdout);
    fprintf(stderr, "%s%s\n", prefix, message);
    _Exit(1);
}

char *line_editor_read(const char *prompt, const char *history, Completer complete, void *context)
{
    return NULL;
}

// NOLINTEND(misc-unused-parameters)
