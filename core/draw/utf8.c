#include "draw/utf8.h"

unsigned utf8_next(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    static const unsigned least[] = {0, 0x80, 0x800, 0x10000};
    int extra = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : bytes[0] >= 0xC0;
    unsigned code = extra ? bytes[0] & (0x3FU >> extra) : bytes[0];
    (*text)++;
    if (bytes[0] >= 0xF8 || (bytes[0] & 0xC0) == 0x80) return 0xFFFD;
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0xFFFD;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    *text += extra;
    return code < least[extra] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0xFFFD : code;
}
