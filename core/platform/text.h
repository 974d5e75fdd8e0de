// Bytes as text.
#pragma once

#include <stddef.h>

/// Writes `size` bytes of an encoding as UTF-8, passing over any that mean nothing in it, and returns the length.
/// `text` has room for three times `size`.
size_t text_convert(const char *encoding, const char *bytes, size_t size, char *text);
