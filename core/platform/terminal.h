// The standard streams.
#pragma once

#include <stdbool.h>

/// `stream` is 0 for standard input, 1 for output and 2 for errors.
bool is_terminal(int stream);

/// Sends standard output nowhere, until it is called again with false. False, with errno set, on failure.
bool mute_output(bool muted);
