#include "draw/svg.h"

#include <locale.h>

#include "draw/back_end.h"
#include "draw/utf8.h"

static void write_paint(FILE *out, const char *role, Color color)
{
    fprintf(out, " %s=\"#%06x\"", role, color >> 8);
    if ((color & 0xFF) < 0xFF) fprintf(out, " %s-opacity=\"%.3g\"", role, (color & 0xFF) / 255.0);
}

static void write_points(FILE *out, const char *element, const Point *points, int count)
{
    fprintf(out, "<%s points=\"", element);
    for (int i = 0; i < count; i++) fprintf(out, "%s%.2f,%.2f", i ? " " : "", points[i].x, points[i].y);
    fputc('"', out);
}

/// Escapes what XML would read as markup, and replaces what it does not allow at all.
static void write_text(FILE *out, const char *text)
{
    while (*text) {
        const char *start = text;
        unsigned code = utf8_next(&text);
        if (code == '&' || code == '<' || code == '>')
            fputs(code == '&' ? "&amp;" : code == '<' ? "&lt;" : "&gt;", out);
        else if (code < ' ')
            fputc(' ', out);
        else if (code >= 0xFFFD && code <= 0xFFFF)
            fputs("\xEF\xBF\xBD", out);
        else
            fwrite(start, 1, (size_t)(text - start), out);
    }
}

/// A line in a right-to-left script is isolated, so that it runs the way that its first word does.
static void write_line(FILE *out, const char *text)
{
    bool leftward = false;
    for (const char *rest = text; *rest && !leftward;) {
        unsigned code = utf8_next(&rest);
        leftward = code >= 0x590 && code <= 0x8FF;
    }
    fputs(leftward ? "&#x2068;" : "", out);
    write_text(out, text);
    fputs(leftward ? "&#x2069;" : "", out);
}

static void write_base64(void *out, void *data, int count)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *bytes = data;
    for (int i = 0; i < count; i += 3) {
        unsigned group =
            (unsigned)bytes[i] << 16 | (i + 1 < count ? bytes[i + 1] << 8U : 0) | (i + 2 < count ? bytes[i + 2] : 0);
        for (int k = 0; k < 4; k++) fputc(i + k <= count ? digits[group >> (18 - 6 * k) & 63] : '=', out);
    }
}

static bool write_mark(FILE *out, const DrawList *list, const Mark *mark)
{
    const Point *p = list->points.items + mark->first;
    double width = mark->pen.width;
    switch (mark->kind) {
    case MARK_LINE:
        write_points(out, "polyline", p, mark->count);
        write_paint(out, "stroke", mark->pen.color);
        fprintf(out, " fill=\"none\" stroke-width=\"%.2f\"", width);
        if (mark->pen.dash == DASH_DASHED) fprintf(out, " stroke-dasharray=\"%.2f %.2f\"", 3.5 * width, 2.5 * width);
        if (mark->pen.dash == DASH_DOTTED)
            fprintf(out, " stroke-dasharray=\"0.01 %.2f\" stroke-linecap=\"round\"", 3 * width);
        break;
    case MARK_POLYGON:
        write_points(out, "polygon", p, mark->count);
        write_paint(out, "fill", mark->pen.color);
        if ((mark->pen.color & 0xFF) == 0xFF)
            fprintf(out, " stroke=\"#%06x\" stroke-width=\"0.6\"", mark->pen.color >> 8); // no seams
        break;
    case MARK_DISC:
        fprintf(out, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"", p->x, p->y, width);
        write_paint(out, "fill", mark->pen.color);
        break;
    case MARK_IMAGE:
        fprintf(out,
                "<image%s width=\"1\" height=\"1\" preserveAspectRatio=\"none\" transform=\"matrix(%.3f %.3f %.3f %.3f "
                "%.2f %.2f)\" "
                "href=\"data:image/png;base64,",
                mark->image->blocky ? " style=\"image-rendering:pixelated\"" : "", p[1].x - p->x, p[1].y - p->y,
                p[2].x - p->x, p[2].y - p->y, p->x, p->y);
        if (!image_encode(mark->image, write_base64, out)) return false;
        fputc('"', out);
        break;
    case MARK_BACKDROP: return true;
    case MARK_CLIP:
        return fprintf(
                   out,
                   "</g><clipPath id=\"clip%d\"><rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\"/></clipPath>"
                   "<g clip-path=\"url(#clip%d)\">\n",
                   mark->first, p->x, p->y, p[1].x - p->x, p[1].y - p->y, mark->first) >= 0;
    case MARK_TEXT:
        fprintf(out, "<text x=\"%.2f\" y=\"%.2f\" font-size=\"%.3g\" xml:space=\"preserve\"%s", p->x, p->y, width,
                mark->bold ? " font-weight=\"600\"" : "");
        write_paint(out, "fill", mark->pen.color);
        fputc('>', out);
        write_line(out, list->text.items + mark->text);
        return fputs("</text>\n", out) >= 0;
    }
    return fputs("/>\n", out) >= 0;
}

static bool write_document(const DrawList *list, double scale, FILE *out)
{
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" "
            "height=\"%.0f\" "
            "viewBox=\"0 0 %.6g %.6g\" font-family=\"" FONT_FAMILIES "\" stroke-linejoin=\"round\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n<g>\n",
            list->width * scale, list->height * scale, list->width, list->height, list->background >> 8);
    for (int i = 0; i < list->marks.count; i++)
        if (!write_mark(out, list, &list->marks.items[i])) return false;
    return fputs("</g>\n</svg>\n", out) >= 0;
}

/// A script may have set a locale with decimal commas.
bool svg_write(const DrawList *list, double scale, FILE *out)
{
    char before[256];
    snprintf(before, sizeof before, "%s", setlocale(LC_NUMERIC, NULL));
    setlocale(LC_NUMERIC, "C");
    bool written = write_document(list, scale, out);
    setlocale(LC_NUMERIC, before);
    return written;
}
