#include "draw/desktop/font.h"

#include "draw/utf8.h"
#include "math/array.h"
#include "platform/font_lookup.h"

#include <SDL_ttf.h>
#include <fribidi.h>

#define MOST_OPEN 48
#define MOST_RUNS 64
#define MOST_CHARACTERS 1000
#define LONGEST_CHARACTER 4 // bytes of UTF-8
#define MEASURING_SIZE 96   // pixels: large, so that rounding to whole pixels hardly shows

typedef struct Face {
    const SystemFont *source;
    int pixels;
    TTF_Font *font;
} Face;

struct Fonts {
    FontLookup *lookup;
    Face open[MOST_OPEN];
    int open_count;
};

/// Text in the order in which it is read, with what Unicode's bidirectional algorithm makes of it.
typedef struct Line {
    int count, next;
    FriBidiChar codes[MOST_CHARACTERS];
    FriBidiLevel levels[MOST_CHARACTERS];
    FriBidiStrIndex places[MOST_CHARACTERS]; ///< From the left.
} Line;

/// Characters that one font draws in one script and one direction.
typedef struct Run {
    const SystemFont *source;
    int script, place;
    FriBidiLevel level;
    char text[1004];
} Run;

/// Scripts whose letters join or reorder, which the shaper must be told of.
static const struct {
    unsigned first, last;
    const char *tag;
} scripts[] = {{0, 0, "Latn"},           {0x0590, 0x05FF, "Hebr"}, {0x0600, 0x077F, "Arab"}, {0x0900, 0x097F, "Deva"},
               {0x0980, 0x09FF, "Beng"}, {0x0B80, 0x0BFF, "Taml"}, {0x0C00, 0x0C7F, "Telu"}, {0x0E00, 0x0E7F, "Thai"}};

Fonts *fonts_open(void)
{
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (!fonts || TTF_Init() != 0) {
        free(fonts);
        return NULL;
    }
    fonts->lookup = font_lookup_open();
    if (fonts->lookup) return fonts;
    fonts_close(fonts);
    return NULL;
}

static void close_faces(Fonts *fonts)
{
    while (fonts->open_count > 0) TTF_CloseFont(fonts->open[--fonts->open_count].font);
}

void fonts_close(Fonts *fonts)
{
    if (!fonts) return;
    close_faces(fonts);
    font_lookup_close(fonts->lookup);
    TTF_Quit();
    free(fonts);
}

/// Writes a character as UTF-8, and returns how many bytes that took.
static size_t utf8_put(unsigned code, char *out)
{
    static const unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = extra; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(leads[extra] | code);
    return extra + 1;
}

static int script_of(unsigned code)
{
    int script = COUNT_OF(scripts) - 1;
    while (script > 0 && (code < scripts[script].first || code > scripts[script].last)) script--;
    return script;
}

/// Takes as much of `text` as a line holds. It runs the way that its first word does.
static void line_read(Line *line, const char **text)
{
    line->count = line->next = 0;
    while (**text && line->count < MOST_CHARACTERS) {
        unsigned code = utf8_next(text);
        line->codes[line->count++] = code < ' ' ? ' ' : code;
    }
    FriBidiParType way = FRIBIDI_PAR_ON;
    if (!fribidi_log2vis(line->codes, line->count, &way, NULL, line->places, NULL, line->levels)) line->count = 0;
}

/// A space stays in a run that goes on after it.
static void next_run(const Fonts *fonts, bool bold, Line *line, Run *run)
{
    size_t length = 0;
    run->level = line->levels[line->next];
    run->place = line->places[line->next];
    for (; line->next < line->count && length + LONGEST_CHARACTER < sizeof run->text; line->next++) {
        unsigned code = line->codes[line->next];
        unsigned deciding =
            code == ' ' && length > 0 && line->next + 1 < line->count ? line->codes[line->next + 1] : code;
        const SystemFont *source = font_lookup_find(fonts->lookup, deciding, bold);
        bool differs =
            source != run->source || script_of(deciding) != run->script || line->levels[line->next] != run->level;
        if (length > 0 && differs) break;
        run->source = source;
        run->script = script_of(deciding);
        length += utf8_put(code, run->text + length);
    }
    run->text[length] = 0;
}

static TTF_Font *open_face(Fonts *fonts, const SystemFont *source, int pixels)
{
    for (int i = 0; i < fonts->open_count; i++)
        if (fonts->open[i].source == source && fonts->open[i].pixels == pixels) return fonts->open[i].font;
    int index;
    const char *file = system_font_file(source, &index);
    TTF_Font *font = file ? TTF_OpenFontIndex(file, pixels, index) : NULL;
    if (!font) return NULL;
    TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    if (fonts->open_count == MOST_OPEN) close_faces(fonts);
    fonts->open[fonts->open_count++] = (Face){source, pixels, font};
    return font;
}

static TTF_Font *font_of(Fonts *fonts, const Run *run, int pixels)
{
    TTF_Font *font = open_face(fonts, run->source, pixels);
    if (!font) return NULL;
    TTF_SetFontScriptName(font, scripts[run->script].tag);
    TTF_SetFontDirection(font, FRIBIDI_LEVEL_IS_RTL(run->level) ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    return font;
}

double fonts_measure(Fonts *fonts, const char *text, double size, bool bold)
{
    double total = 0;
    Line line;
    while (*text) {
        for (line_read(&line, &text); line.next < line.count;) {
            Run run = {0};
            next_run(fonts, bold, &line, &run);
            TTF_Font *font = font_of(fonts, &run, MEASURING_SIZE);
            int width = 0;
            if (font) TTF_SizeUTF8(font, run.text, &width, NULL);
            total += width;
        }
    }
    return total * size / MEASURING_SIZE;
}

typedef struct Drawn {
    SDL_Surface *surface;
    int ascent, place;
} Drawn;

static int by_place(const void *a, const void *b)
{
    return ((const Drawn *)a)->place - ((const Drawn *)b)->place;
}

SDL_Surface *fonts_render(Fonts *fonts, const char *text, int pixels, bool bold, int *baseline)
{
    Drawn parts[MOST_RUNS];
    int count = 0, width = 0, descent = 0;
    Line line = {0};
    *baseline = 0;
    for (line_read(&line, &text); line.next < line.count && count < MOST_RUNS;) {
        Run run = {0};
        next_run(fonts, bold, &line, &run);
        TTF_Font *font = font_of(fonts, &run, pixels);
        SDL_Surface *part = font ? TTF_RenderUTF8_Blended(font, run.text, (SDL_Color){255, 255, 255, 255}) : NULL;
        if (!part) continue;
        int ascent = TTF_FontAscent(font);
        *baseline = SDL_max(*baseline, ascent);
        descent = SDL_max(descent, part->h - ascent);
        width += part->w;
        parts[count++] = (Drawn){part, ascent, run.place};
    }
    qsort(parts, (size_t)count, sizeof *parts, by_place);
    SDL_Surface *whole = count ? SDL_CreateRGBSurfaceWithFormat(0, SDL_min(width, 8192), *baseline + descent, 32,
                                                                SDL_PIXELFORMAT_ARGB8888)
                               : NULL;
    if (whole) SDL_FillRect(whole, NULL, 0x00FFFFFF);
    for (int i = 0, x = 0; i < count; i++) {
        SDL_SetSurfaceBlendMode(parts[i].surface, SDL_BLENDMODE_NONE);
        if (whole) SDL_BlitSurface(parts[i].surface, NULL, whole, &(SDL_Rect){x, *baseline - parts[i].ascent, 0, 0});
        x += parts[i].surface->w;
        SDL_FreeSurface(parts[i].surface);
    }
    return whole;
}
