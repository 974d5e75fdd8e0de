// Starting this program again, and ending it. A process's id is above 0.
#pragma once

#include "platform/files.h"

#include <stdint.h>
#include <stdio.h>

int64_t process_id(void);

/// Starts this program with `output` as its standard output. `words` ends with NULL, and begins with the name that this
/// process was started by. Returns its id, or 0 if it can't be started, as on a platform with no processes.
int64_t process_spawn(const char *const *words, FILE *output);

/// Waits for the next of those to end, and returns its id; 0 if there is none.
int64_t process_wait(void);

/// Calls `job` where a crash or an endless loop in it can't harm this process, and brings back the `size` bytes that it
/// leaves in `result`. False if it returned false, or did not return.
bool process_apart(bool (*job)(void *context, void *result), void *context, void *result, size_t size);

/// Makes this process end when `parent`, which started it, does.
void process_end_with(int64_t parent);

/// Calls `clean_up` when the process exits, or is ended by Ctrl-C or the like. It must be safe in a signal handler.
void process_on_end(void (*clean_up)(void));

/// Cleans up, writes a line to standard error, and ends at once with status 1. For use from the timer's tick.
_Noreturn void process_abort(const char *prefix, const char *message);

/// The absolute path of this program. False if that can't be known.
bool process_path(char real[PATH_SIZE]);
