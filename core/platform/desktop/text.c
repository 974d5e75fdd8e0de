#include "platform/text.h"

#include <iconv.h>
#include <stdint.h>

size_t text_convert(const char *encoding, const char *bytes, size_t size, char *text)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return 0;
    char *from = (char *)bytes, *to = text;
    size_t room = 3 * size;
    while (iconv(converter, &from, &size, &to, &room) == (size_t)-1 && size > 0) from++, size--;
    iconv_close(converter);
    return (size_t)(to - text);
}
