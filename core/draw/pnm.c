#include "draw/pnm.h"

#include <ctype.h>
#include <string.h>

/// -1 if there is none.
static int next_number(Pnm *pnm)
{
    for (bool in_comment = false; pnm->at < pnm->end && (in_comment || *pnm->at == '#' || isspace(*pnm->at)); pnm->at++)
        in_comment = *pnm->at == '#' || (in_comment && *pnm->at != '\n' && *pnm->at != '\r');
    int number = -1;
    for (; pnm->at < pnm->end && isdigit(*pnm->at) && number < 100000000; pnm->at++)
        number = (number < 0 ? 0 : 10 * number) + *pnm->at - '0';
    return number;
}

bool pnm_open(Pnm *pnm, const uint8_t *bytes, size_t size)
{
    if (size < 3 || bytes[0] != 'P' || !bytes[1] || !strchr("2356", bytes[1])) return false;
    *pnm = (Pnm){bytes + 2, bytes + size, .coloured = bytes[1] == '3' || bytes[1] == '6', .plain = bytes[1] < '4'};
    pnm->width = next_number(pnm);
    pnm->height = next_number(pnm);
    pnm->white = next_number(pnm);
    if (pnm->white < 1 || pnm->white > UINT16_MAX || pnm->at == pnm->end || !isspace(*pnm->at)) return false;
    size_t wanted = (size_t)pnm->width * (size_t)pnm->height * (pnm->coloured ? 3 : 1) * (pnm->white > 255 ? 2 : 1);
    bool crlf = pnm->at[0] == '\r' && (size_t)(pnm->end - pnm->at) == wanted + 2 && pnm->at[1] == '\n';
    pnm->at += crlf ? 2 : 1;
    return true;
}

static int next_sample(Pnm *pnm)
{
    if (pnm->plain) return next_number(pnm);
    int size = pnm->white > 255 ? 2 : 1;
    if (pnm->end - pnm->at < size) return -1;
    pnm->at += size;
    return size == 2 ? pnm->at[-2] << 8 | pnm->at[-1] : pnm->at[-1];
}

bool pnm_read(Pnm *pnm, uint16_t *samples)
{
    for (size_t i = 0; i < (size_t)pnm->width * (size_t)pnm->height * 4; i++) {
        int sample = i % 4 == 3 ? pnm->white : i % 4 == 0 || pnm->coloured ? next_sample(pnm) : samples[i - 1];
        if (sample < 0 || sample > pnm->white) return false;
        samples[i] = (uint16_t)sample;
    }
    return true;
}
