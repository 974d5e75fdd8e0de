#include "draw/web/painter.h"

#include "platform/web/page.h"

#include <math.h>

struct Fonts {
    char unused;
};

Fonts *fonts_open(void)
{
    static Fonts browsers;
    return &browsers;
}

void fonts_close(Fonts *fonts)
{
    (void)fonts;
}

double fonts_measure(Fonts *fonts, const char *text, double size, bool bold)
{
    (void)fonts;
    return page_measure(text, size, bold);
}

static void paint_marks(const DrawList *list)
{
    for (int i = 0; i < list->marks.count; i++) {
        const Mark *mark = &list->marks.items[i];
        const Point *at = &list->points.items[mark->first];
        const Image *image = mark->image;
        Pen pen = mark->pen;
        switch (mark->kind) {
        case MARK_LINE: page_line(&at->x, mark->count, pen.color, pen.width, pen.dash); break;
        case MARK_POLYGON: page_polygon(&at->x, mark->count, pen.color); break;
        case MARK_DISC: page_disc(at->x, at->y, pen.width, pen.color); break;
        case MARK_IMAGE:
            page_image(&at->x, image->pixels, image->width, image->height, image->serial, image->blocky);
            break;
        case MARK_BACKDROP:
            if (list->backdrop && !list->backdrop->backdrop &&
                page_begin_backdrop(list->backdrop->width, list->backdrop->height, list->backdrop->serial))
                paint_marks(list->backdrop);
            page_end_backdrop(&at->x);
            break;
        case MARK_CLIP: page_clip(&at->x); break;
        case MARK_TEXT: page_text(list->text.items + mark->text, at->x, at->y, pen.width, mark->bold, pen.color); break;
        }
    }
}

void paint_window(const DrawList *list)
{
    page_begin(list->width, list->height, list->background, 0);
    paint_marks(list);
    page_end(NULL, 0, 0);
}

Image *paint_image(const DrawList *list, Fonts *fonts, double scale, int supersampling)
{
    (void)fonts;
    (void)supersampling; // a canvas smooths its own edges
    Image *image = image_create((int)lround(list->width * scale), (int)lround(list->height * scale));
    if (!image) return NULL;
    page_begin(list->width, list->height, list->background, scale);
    paint_marks(list);
    page_end(image->pixels, image->width, image->height);
    return image;
}
