#include "platform/font_lookup.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

// A SystemFont is one of the patterns in `choices`.
struct FontLookup {
    FcConfig *config;
    FcFontSet *choices[2]; ///< Regular and bold, best first.
};

static FcFontSet *sort_fonts(FcConfig *config, bool bold)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)"Inter,Noto Sans,DejaVu Sans,sans\\-serif");
    if (!wanted) return NULL;
    FcPatternAddInteger(wanted, FC_WEIGHT, bold ? FC_WEIGHT_SEMIBOLD : FC_WEIGHT_REGULAR);
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *set = FcFontSort(config, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    return set;
}

FontLookup *font_lookup_open(void)
{
    FontLookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup) return NULL;
    lookup->config = FcInitLoadConfigAndFonts();
    for (int bold = 0; bold < 2; bold++) {
        lookup->choices[bold] = lookup->config ? sort_fonts(lookup->config, bold) : NULL;
        if (lookup->choices[bold] && lookup->choices[bold]->nfont > 0) continue;
        font_lookup_close(lookup);
        return NULL;
    }
    return lookup;
}

void font_lookup_close(FontLookup *lookup)
{
    if (!lookup) return;
    for (int bold = 0; bold < 2; bold++)
        if (lookup->choices[bold]) FcFontSetDestroy(lookup->choices[bold]);
    if (lookup->config) FcConfigDestroy(lookup->config);
    free(lookup);
}

const SystemFont *font_lookup_find(const FontLookup *lookup, unsigned code, bool bold)
{
    const FcFontSet *choices = lookup->choices[bold];
    for (int i = 0; i < choices->nfont; i++) {
        FcCharSet *characters;
        if (FcPatternGetCharSet(choices->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, code))
            return (const SystemFont *)choices->fonts[i];
    }
    return (const SystemFont *)choices->fonts[0];
}

const char *system_font_file(const SystemFont *font, int *index)
{
    const FcPattern *pattern = (const FcPattern *)font;
    FcChar8 *file;
    *index = 0;
    FcPatternGetInteger(pattern, FC_INDEX, 0, index);
    return FcPatternGetString(pattern, FC_FILE, 0, &file) == FcResultMatch ? (const char *)file : NULL;
}
