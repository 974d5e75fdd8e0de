#include "platform/line_editor.h"

#include <editline/readline.h>
#include <locale.h>
#include <stdbool.h>
#include <string.h>

// libedit's completion takes no context.
static Completer completer;
static void *completer_context;

static char *next_completion(const char *text, int index)
{
    const char *word = completer(completer_context, text, index);
    return word ? strdup(word) : NULL;
}

static char **list_completions(const char *text, int start, int end)
{
    (void)start;
    (void)end;
    rl_attempted_completion_over = true;
    rl_completion_append_character = 0;
    return rl_completion_matches(text, next_completion);
}

char *line_editor_read(const char *prompt, const char *history, Completer complete, void *context)
{
    if (!completer) {
        setlocale(LC_CTYPE, "");
        rl_attempted_completion_function = list_completions;
        rl_basic_word_break_characters = " \t\"'()[]{},=+-*/<>#;";
        using_history();
        stifle_history(1000);
        if (history) read_history(history);
    }
    completer = complete;
    completer_context = context;
    char *line = readline(prompt);
    if (line && *line) add_history(line);
    if (line && history) write_history(history);
    return line;
}
