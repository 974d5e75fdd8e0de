// Reading UTF-8.
#pragma once

/// The next character, and U+FFFD for a byte that is not UTF-8. Moves `text` on.
unsigned utf8_next(const char **text);
