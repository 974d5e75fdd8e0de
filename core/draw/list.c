#include "draw/list.h"

#include "math/vec3.h"

#include <string.h>

#define GUARD 64 // points round the picture within which nothing is clipped
#define MOST_CORNERS 512

void list_reset(DrawList *list, double width, double height, Color background)
{
    for (int i = 0; i < list->marks.count; i++) image_release(list->marks.items[i].image);
    list->marks.count = list->points.count = list->text.count = 0;
    list->width = width;
    list->height = height;
    static unsigned pictures;
    list->serial = ++pictures;
    list->backdrop = NULL;
    list->background = background;
    list->tracing = false;
}

void list_free(DrawList *list)
{
    list_reset(list, 0, 0, 0);
    array_free(&list->marks);
    array_free(&list->points);
    array_free(&list->text);
}

static Mark *add_mark(DrawList *list, MarkKind kind, Pen pen, const Point *points, int count)
{
    list->tracing = false;
    Mark mark = {kind, pen, list->points.count, count};
    if (!array_reserve(&list->points, mark.first + count) || !array_push(&list->marks, mark)) return NULL;
    memcpy(list->points.items + mark.first, points, (size_t)count * sizeof *points);
    list->points.count += count;
    return &list->marks.items[list->marks.count - 1];
}

/// How far the point is beyond one side of the guarded picture.
static double beyond(const DrawList *list, int side, Point point)
{
    const double distances[] = {-point.x, point.x - list->width, -point.y, point.y - list->height};
    return distances[side] - GUARD;
}

static bool is_outside(const DrawList *list, Point point, double margin)
{
    for (int side = 0; side < 4; side++)
        if (!(beyond(list, side, point) <= margin)) return true;
    return false;
}

static Point between(Point a, Point b, double share)
{
    return (Point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

void list_move_to(DrawList *list, Point point)
{
    list->tracing = false;
    list->last = point;
}

void list_line_to(DrawList *list, Point point, Pen pen)
{
    Point from = list->last;
    double enter = 0, leave = 1;
    list->last = point;
    for (int side = 0; side < 4; side++) {
        double a = beyond(list, side, from), b = beyond(list, side, point);
        if ((a > 0 && b > 0) || !isfinite(a + b))
            enter = 2;
        else if (a > 0)
            enter = greater(enter, a / (a - b));
        else if (b > 0)
            leave = lesser(leave, a / (a - b));
    }
    Point ends[] = {between(from, point, enter), between(from, point, leave)};
    if (enter > leave || is_outside(list, ends[0], 1) || is_outside(list, ends[1], 1)) {
        list->tracing = false;
        return;
    }
    if (!list->tracing)
        list->tracing = add_mark(list, MARK_LINE, pen, ends, 2);
    else if (array_push(&list->points, ends[1]))
        list->marks.items[list->marks.count - 1].count++;
    list->tracing &= leave == 1;
}

void list_line(DrawList *list, const Point *points, int count, bool closed, Pen pen)
{
    if (count < 2) return;
    list_move_to(list, points[0]);
    for (int i = 1; i < count + closed; i++) list_line_to(list, points[i % count], pen);
}

void list_polygon(DrawList *list, const Point *points, int count, Color color)
{
    Point buffers[2][MOST_CORNERS + 8];
    if (count > MOST_CORNERS) count = MOST_CORNERS;
    for (int side = 0; side < 4; side++) {
        Point *kept = buffers[side % 2];
        int kept_count = 0;
        for (int i = 0; i < count && kept_count < MOST_CORNERS + 6; i++) {
            Point here = points[i], next = points[(i + 1) % count];
            double a = beyond(list, side, here), b = beyond(list, side, next);
            if (a <= 0) kept[kept_count++] = here;
            if ((a <= 0) != (b <= 0)) kept[kept_count++] = between(here, next, a / (a - b));
        }
        points = kept;
        count = kept_count;
    }
    for (int i = 0; i < count; i++)
        if (is_outside(list, points[i], 1e3)) return;
    if (count >= 3) add_mark(list, MARK_POLYGON, (Pen){.color = color}, points, count);
}

int circle_sides(double radius)
{
    return (int)clamp(ceil(7 * sqrt(greater(radius, 0))), 8, MOST_CORNERS);
}

static int circle_points(Point centre, double radius, Point *points)
{
    int sides = circle_sides(radius);
    for (int i = 0; i < sides; i++)
        points[i] = (Point){centre.x + radius * cos(2 * PI * i / sides), centre.y + radius * sin(2 * PI * i / sides)};
    return sides;
}

void list_disc(DrawList *list, Point centre, double radius, Color color)
{
    Point points[MOST_CORNERS];
    if (is_outside(list, centre, radius) || !(radius > 0)) return;
    if (radius < 4 * GUARD)
        add_mark(list, MARK_DISC, (Pen){color, radius, DASH_SOLID}, &centre, 1);
    else
        list_polygon(list, points, circle_points(centre, radius, points), color);
}

void list_circle(DrawList *list, Point centre, double radius, Pen pen)
{
    Point points[MOST_CORNERS];
    if (!is_outside(list, centre, radius) && radius > 0)
        list_line(list, points, circle_points(centre, radius, points), true, pen);
}

void list_image(DrawList *list, Image *image, const Point corners[3], Color tint)
{
    for (int i = 0; i < 3; i++)
        if (is_outside(list, corners[i], 2e4)) return;
    Point last = {corners[1].x + corners[2].x - corners[0].x, corners[1].y + corners[2].y - corners[0].y};
    for (int side = 0; side < 4; side++)
        if (beyond(list, side, corners[0]) > 0 && beyond(list, side, corners[1]) > 0 &&
            beyond(list, side, corners[2]) > 0 && beyond(list, side, last) > 0)
            return;
    Mark *mark = add_mark(list, MARK_IMAGE, (Pen){.color = tint}, corners, 3);
    if (!mark) return;
    mark->image = image;
    image->references++;
}

void list_backdrop(DrawList *list, const DrawList *backdrop, Point top_left, Point bottom_right)
{
    const Point corners[] = {top_left, {bottom_right.x, top_left.y}, {top_left.x, bottom_right.y}};
    if (is_outside(list, top_left, 2e4) || is_outside(list, bottom_right, 2e4) || list->backdrop) return;
    if (add_mark(list, MARK_BACKDROP, (Pen){0}, corners, 3)) list->backdrop = backdrop;
}

void list_clip(DrawList *list, Point top_left, Point bottom_right)
{
    Point corners[] = {top_left, bottom_right};
    for (int i = 0; i < 2; i++)
        corners[i] = (Point){clamp(corners[i].x, i ? corners[0].x : 0, list->width),
                             clamp(corners[i].y, i ? corners[0].y : 0, list->height)};
    add_mark(list, MARK_CLIP, (Pen){0}, corners, 2);
}

void list_text(DrawList *list, Point at, const char *text, double size, bool bold, Color color)
{
    int start = list->text.count, length = (int)strnlen(text, 1000);
    if (length == 0 || is_outside(list, at, list->width) || !array_reserve(&list->text, start + length + 1)) return;
    Mark *mark = add_mark(list, MARK_TEXT, (Pen){color, size, DASH_SOLID}, &at, 1);
    if (!mark) return;
    mark->text = start;
    mark->bold = bold;
    memcpy(list->text.items + start, text, (size_t)length);
    list->text.items[start + length] = 0;
    list->text.count += length + 1;
}

Color color_mix(Color a, Color b, double share)
{
    Color mixed = a & 0xFF;
    for (int shift = 8; shift < 32; shift += 8)
        mixed |= (Color)lround((a >> shift & 0xFF) * (1 - share) + (b >> shift & 0xFF) * share) << shift;
    return mixed;
}
