// A prompt with editing, history and completion. Only the program has it.
#pragma once

/// The completion of `word` with that number, from 0, or NULL after the last. It need only last until the next call.
typedef const char *(*Completer)(void *context, const char *word, int index);

/// A line for the caller to free, or NULL at the end of input. `history` names a file, or is NULL.
char *line_editor_read(const char *prompt, const char *history, Completer complete, void *context);
