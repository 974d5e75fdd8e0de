#include "platform/text.h"

#include "platform/web/page.h"

size_t text_convert(const char *encoding, const char *bytes, size_t size, char *text)
{
    return page_decode(encoding, bytes, size, text);
}
