// Finds an installed font for each character. Only the program has it.
#pragma once

#include <stdbool.h>

typedef struct FontLookup FontLookup;

/// One font. It lasts as long as its lookup, and the same font is always the same pointer.
typedef struct SystemFont SystemFont;

/// NULL if there are no fonts or no memory.
FontLookup *font_lookup_open(void);
void font_lookup_close(FontLookup *lookup);

/// The best font that has this character, or else the best of all.
const SystemFont *font_lookup_find(const FontLookup *lookup, unsigned code, bool bold);

/// Its file, or NULL, and which of that file's faces it is.
const char *system_font_file(const SystemFont *font, int *index);
