#include "bind/mesh_file.h"

#include "bind/types.h"
#include "collide/mesh.h"

#include <ctype.h>
#include <string.h>

#define LONGEST_WORD 64
#define STL_HEADER 84 // bytes, with the count of triangles
#define STL_FACET 50

static int surfaces_collect(lua_State *L)
{
    Surfaces *self = lua_touserdata(L, 1);
    array_free(&self->points);
    array_free(&self->faces);
    return 0;
}

Surfaces *push_surfaces(lua_State *L)
{
    return push_holder(L, sizeof(Surfaces), "lob.surfaces", surfaces_collect);
}

void surfaces_add_point(lua_State *L, Surfaces *surfaces, Vec3 point)
{
    if (surfaces->points.count >= 3 * MOST_TRIANGLES)
        fail(L, "mesh", "it may have at most %d triangles", MOST_TRIANGLES);
    if (!array_push(&surfaces->points, point)) check_status(L, "mesh", STATUS_NO_MEMORY);
}

void surfaces_add_number(lua_State *L, Surfaces *surfaces, int number)
{
    if (surfaces->faces.count >= 4 * MOST_TRIANGLES)
        fail(L, "mesh", "it may have at most %d triangles", MOST_TRIANGLES);
    if (!array_push(&surfaces->faces, number)) check_status(L, "mesh", STATUS_NO_MEMORY);
}

/// Text, a word at a time.
typedef struct Reader {
    lua_State *L;
    const char *name, *at, *end;
    int line;
    char word[LONGEST_WORD + 1]; ///< The last, cut short if need be; empty at the end of a line.
    Surfaces *surfaces;
} Reader;

static _Noreturn void refuse(const Reader *reader, const char *wanted)
{
    const char *got = *reader->word               ? lua_pushfstring(reader->L, "\"%s\"", reader->word)
                      : reader->at == reader->end ? "the end of the file"
                                                  : "the end of the line";
    fail(reader->L, "mesh", "%s:%d: expected %s, got %s", reader->name, reader->line, wanted, got);
}

static bool is_line_end(const Reader *reader, const char *at)
{
    return at == reader->end || *at == '\n' || *at == '\r';
}

static void next_line(Reader *reader)
{
    while (!is_line_end(reader, reader->at)) reader->at++;
    if (reader->end - reader->at > 1 && reader->at[0] == '\r' && reader->at[1] == '\n') reader->at++;
    reader->at += reader->at < reader->end;
    reader->line++;
}

/// False at the end of the line, or at a comment. A backslash carries a line on.
static bool next_word(Reader *reader)
{
    while (reader->at < reader->end &&
           (*reader->at == ' ' || *reader->at == '\t' || (*reader->at == '\\' && is_line_end(reader, reader->at + 1))))
        if (*reader->at++ == '\\') next_line(reader);
    size_t length = 0;
    for (; !is_line_end(reader, reader->at) && !strchr(" \t#", *reader->at); reader->at++) {
        if (*reader->at == '\\' && is_line_end(reader, reader->at + 1)) break;
        if (length < LONGEST_WORD) reader->word[length++] = (unsigned char)*reader->at < ' ' ? '?' : *reader->at;
    }
    reader->word[length] = 0;
    return length > 0;
}

/// `word` is in lower case, and `text` need not be.
static bool spells(const char *text, const char *word)
{
    while (*word && tolower((unsigned char)*text) == *word) text++, word++;
    return !*text && !*word;
}

static bool word_is(const Reader *reader, const char *word)
{
    return spells(reader->word, word);
}

static double word_as_number(const Reader *reader, const char *wanted)
{
    if (strlen(reader->word) == LONGEST_WORD || !lua_stringtonumber(reader->L, reader->word)) refuse(reader, wanted);
    double value = lua_tonumber(reader->L, -1);
    lua_pop(reader->L, 1);
    return value;
}

static void read_point(Reader *reader)
{
    double values[3];
    for (int i = 0; i < 3; i++) {
        next_word(reader);
        if (strchr(reader->word, ',')) refuse(reader, "a number with a decimal point, not a comma");
        values[i] = word_as_number(reader, "a number");
        if (!(fabs(values[i]) <= LARGEST)) refuse(reader, "a number no larger than 1e12");
    }
    surfaces_add_point(reader->L, reader->surfaces, vec(values[0], values[1], values[2]));
}

/// A corner is its vertex, counted from 1 or back from -1, and perhaps more after a slash.
static void read_face(Reader *reader, int vertices)
{
    Surfaces *surfaces = reader->surfaces;
    int first = surfaces->faces.count, count = 0;
    surfaces_add_number(reader->L, surfaces, 0);
    for (; next_word(reader) || count < 3; count++) {
        reader->word[strcspn(reader->word, "/")] = 0;
        double number = word_as_number(reader, count < 3 ? "at least three vertex numbers" : "a vertex number");
        if (number != floor(number) || number == 0 || number > vertices || number < -surfaces->points.count)
            refuse(reader, lua_pushfstring(reader->L, "one of the %d vertices",
                                           number < 0 ? surfaces->points.count : vertices));
        if (count == MOST_OUTLINE) refuse(reader, lua_pushfstring(reader->L, "no more than %d corners", MOST_OUTLINE));
        surfaces_add_number(reader->L, surfaces, (int)(number < 0 ? surfaces->points.count + number : number - 1));
    }
    surfaces->faces.items[first] = count;
}

/// True for what says nothing about where the faces are.
static bool is_other_statement(const Reader *reader)
{
    static const char *const words[] = {"",    "vt",    "vn",       "vp",       "o",          "g",         "s",
                                        "l",   "p",     "mg",       "mtllib",   "usemtl",     "maplib",    "usemap",
                                        "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj", "cstype",
                                        "deg", "curv",  "parm",     "end",      "ctech",      "stech"};
    for (int i = 0; i < COUNT_OF(words); i++)
        if (word_is(reader, words[i])) return true;
    return false;
}

static void read_obj(Reader *reader)
{
    int vertices = 0; // a face may come before them
    for (Reader scout = *reader; scout.at < scout.end; next_line(&scout))
        vertices += next_word(&scout) && word_is(&scout, "v");
    for (; reader->at < reader->end; next_line(reader)) {
        next_word(reader);
        if (word_is(reader, "v"))
            read_point(reader);
        else if (word_is(reader, "f"))
            read_face(reader, vertices);
        else if (word_is(reader, "surf") || word_is(reader, "curv2"))
            refuse(reader, "polygons (export it as a mesh, not as NURBS)");
        else if (!is_other_statement(reader))
            refuse(reader, "an OBJ statement such as v or f");
        while (next_word(reader)) continue; // the rest may be carried on
    }
}

/// Makes a face of the last three points.
static void add_facet(lua_State *L, Surfaces *surfaces)
{
    surfaces_add_number(L, surfaces, 3);
    for (int back = 3; back > 0; back--) surfaces_add_number(L, surfaces, surfaces->points.count - back);
}

/// Goes on over the ends of lines.
static bool next_stl_word(Reader *reader)
{
    while (!next_word(reader) && reader->at < reader->end) next_line(reader);
    return *reader->word;
}

static void expect(Reader *reader, const char *word)
{
    next_stl_word(reader);
    if (!word_is(reader, word)) refuse(reader, word);
}

static void read_text_stl(Reader *reader)
{
    while (next_stl_word(reader)) {
        if (!word_is(reader, "solid")) refuse(reader, "solid");
        next_line(reader);
        while (next_stl_word(reader) && word_is(reader, "facet")) {
            while (next_word(reader) && !word_is(reader, "outer")) continue; // its normal
            if (!word_is(reader, "outer")) expect(reader, "outer");
            expect(reader, "loop");
            for (int k = 0; k < 3; k++) {
                expect(reader, "vertex");
                read_point(reader);
            }
            expect(reader, "endloop");
            expect(reader, "endfacet");
            add_facet(reader->L, reader->surfaces);
        }
        if (!word_is(reader, "endsolid") && !word_is(reader, "end")) refuse(reader, "facet or endsolid");
        next_line(reader);
    }
}

static uint32_t little_endian(const char *bytes)
{
    uint32_t value = 0;
    for (int i = 3; i >= 0; i--) value = value << 8 | (unsigned char)bytes[i];
    return value;
}

static void read_binary_stl(lua_State *L, const char *name, const char *bytes, size_t size, Surfaces *surfaces)
{
    if (size < STL_HEADER) fail(L, "mesh", "%s is cut off, or is not an STL file: it has only %zu bytes", name, size);
    size_t count = little_endian(bytes + STL_HEADER - 4), room = (size - STL_HEADER) / STL_FACET;
    if (room != count)
        fail(L, "mesh", "%s is damaged, or is not an STL file: it says that it has %zu triangles, but has room for %zu",
             name, count, room);
    for (size_t i = 0; i < count; i++) {
        float values[12]; // its normal, and then its corners
        for (size_t k = 0; k < 12; k++) {
            uint32_t bits = little_endian(bytes + STL_HEADER + i * STL_FACET + 4 * k);
            memcpy(&values[k], &bits, sizeof bits);
            if (k >= 3 && !(fabsf(values[k]) <= LARGEST))
                fail(L, "mesh", "%s is damaged: triangle %zu has a corner at %g", name, i + 1, values[k]);
        }
        for (int k = 3; k < 12; k += 3) surfaces_add_point(L, surfaces, from_floats(&values[k]));
        add_facet(L, surfaces);
    }
}

static bool starts_with(const char *bytes, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

void read_mesh_file(lua_State *L, const char *name, const char *bytes, size_t size, Surfaces *surfaces)
{
    const char *format = strrchr(name, '.') ? strrchr(name, '.') : "";
    bool is_stl = spells(format, ".stl"), is_text = !memchr(bytes, 0, size);
    if (!is_stl && !spells(format, ".obj")) fail(L, "mesh", "file must end in .obj or .stl, got \"%s\"", name);
    if (starts_with(bytes, size, "\xFF\xFE") || starts_with(bytes, size, "\xFE\xFF"))
        fail(L, "mesh", "%s is in UTF-16: save it as UTF-8", name);
    Reader reader = {
        L, name, bytes + (starts_with(bytes, size, "\xEF\xBB\xBF") ? 3 : 0), bytes + size, 1, .surfaces = surfaces};
    if (is_text)
        (is_stl ? read_text_stl : read_obj)(&reader);
    else if (is_stl)
        read_binary_stl(L, name, bytes, size, surfaces);
    else
        fail(L, "mesh", "%s is not an OBJ file, which is text: it has a zero byte", name);
    if (surfaces->faces.count == 0) fail(L, "mesh", "%s has no faces", name);
}
