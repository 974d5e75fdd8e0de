// A picture as a list of marks, in points from the top left. The back ends paint it or write it out.
#pragma once

#include "draw/image.h"
#include "math/array.h"

/// 0xRRGGBBAA
typedef unsigned Color;

typedef struct Point {
    double x, y;
} Point;

typedef enum Dash { DASH_SOLID, DASH_DASHED, DASH_DOTTED } Dash;

typedef struct Pen {
    Color color;
    double width;
    Dash dash;
} Pen;

typedef enum MarkKind { MARK_LINE, MARK_POLYGON, MARK_DISC, MARK_IMAGE, MARK_TEXT, MARK_BACKDROP, MARK_CLIP } MarkKind;

typedef struct Mark {
    MarkKind kind;
    Pen pen;          ///< Its width is a disc's radius, or the size of text.
    int first, count; ///< Its points. An image or a backdrop has its top left, top right and bottom left corners.
    int text;         ///< Where its text starts.
    bool bold;
    Image *image;
} Mark;

/// Marks that don't fit in memory are left out.
typedef struct DrawList {
    double width, height;
    Color background;
    unsigned serial; ///< Tells this picture from every other.
    const struct DrawList *backdrop;
    ARRAY(Mark) marks;
    ARRAY(Point) points;
    ARRAY(char) text;
    bool tracing; ///< A line is open, and `last` is where it has got to.
    Point last;
} DrawList;

void list_reset(DrawList *list, double width, double height, Color background);
void list_free(DrawList *list);

/// Lifts the pen and puts it down at `point`.
void list_move_to(DrawList *list, Point point);

/// Carries the line on to `point`, leaving out what is far outside the picture.
void list_line_to(DrawList *list, Point point, Pen pen);

void list_line(DrawList *list, const Point *points, int count, bool closed, Pen pen);

/// The polygon must be convex, with at most 512 corners.
void list_polygon(DrawList *list, const Point *points, int count, Color color);

void list_disc(DrawList *list, Point centre, double radius, Color color);
void list_circle(DrawList *list, Point centre, double radius, Pen pen);
void list_image(DrawList *list, Image *image, const Point corners[3], Color tint);

/// Shows another list of lines, polygons and discs, upright between those corners and with no background. A window
/// keeps its pixels until it changes; a file leaves it out. It must outlive this picture, which may have only one.
void list_backdrop(DrawList *list, const DrawList *backdrop, Point top_left, Point bottom_right);

/// The marks from here to the next clip show only between these corners.
void list_clip(DrawList *list, Point top_left, Point bottom_right);

/// One line of UTF-8, with its baseline starting at `at`.
void list_text(DrawList *list, Point at, const char *text, double size, bool bold, Color color);

/// How many sides make a polygon look like a circle of this radius.
int circle_sides(double radius);

/// `a` moved a share of the way toward `b`, keeping its own alpha.
Color color_mix(Color a, Color b, double share);
