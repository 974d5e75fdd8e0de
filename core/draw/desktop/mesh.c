#include "draw/desktop/mesh.h"

#include "math/vec3.h"

SDL_Color sdl_color(Color color)
{
    return (SDL_Color){color >> 24, color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF};
}

static bool make_room(Triangles *mesh, int vertices, int triangles)
{
    return array_reserve(&mesh->vertices, mesh->vertices.count + vertices) &&
           array_reserve(&mesh->indices, mesh->indices.count + 3 * triangles);
}

static void add_vertex(Triangles *mesh, Point at, Point way, double distance, Color color)
{
    SDL_FPoint place = {(float)((at.x + way.x * distance) * mesh->scale),
                        (float)((at.y + way.y * distance) * mesh->scale)};
    mesh->vertices.items[mesh->vertices.count++] = (SDL_Vertex){place, sdl_color(color), {0, 0}};
}

static void add_triangle(Triangles *mesh, int a, int b, int c)
{
    int *indices = mesh->indices.items + mesh->indices.count;
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
    mesh->indices.count += 3;
}

/// Joins vertices a and a + 1 to b and b + 1.
static void add_quad(Triangles *mesh, int a, int b)
{
    add_triangle(mesh, a, a + 1, b);
    add_triangle(mesh, a + 1, b + 1, b);
}

static double distance_between(Point a, Point b)
{
    return sqrt(square(b.x - a.x) + square(b.y - a.y));
}

static Point normal_of(Point from, Point to)
{
    double length = distance_between(from, to);
    return length > 1e-9 ? (Point){(to.y - from.y) / length, (from.x - to.x) / length} : (Point){0, 0};
}

/// The offset that keeps both sides of a corner at unit distance, cut short at a sharp one.
static Point mitre(Point before, Point after)
{
    Point sum = {before.x + after.x, before.y + after.y};
    double weight = greater(square(sum.x) + square(sum.y), 1);
    double scale = (before.x == 0 && before.y == 0) || (after.x == 0 && after.y == 0) ? 1 : 2 / weight;
    return (Point){sum.x * scale, sum.y * scale};
}

/// Four vertices across the line, joined to the four before if there are any.
static void add_rib(Triangles *mesh, Point at, Point way, Pen pen, bool joined)
{
    double core = greater(pen.width - mesh->feather, 0) / 2;
    Color clear = pen.color & ~0xFFU, ink = clear | (Color)((pen.color & 0xFF) * lesser(1, pen.width / mesh->feather));
    int base = mesh->vertices.count;
    add_vertex(mesh, at, way, core + mesh->feather, clear);
    add_vertex(mesh, at, way, core, ink);
    add_vertex(mesh, at, way, -core, ink);
    add_vertex(mesh, at, way, -core - mesh->feather, clear);
    for (int strip = 0; strip < 3 && joined; strip++)
        if (strip != 1 || core > 0) add_quad(mesh, base - 4 + strip, base + strip);
}

static void add_stroke(Triangles *mesh, const Point *points, int count, Pen pen)
{
    if (!make_room(mesh, 8 * count, 12 * count)) return;
    bool closed = count > 2 && distance_between(points[0], points[count - 1]) < 1e-6;
    Point first = normal_of(points[0], points[1]),
          before = closed ? normal_of(points[count - 2], points[count - 1]) : first;
    for (int i = 0; i < count; i++) {
        Point after = i + 1 < count ? normal_of(points[i], points[i + 1]) : closed ? first : before;
        bool sharp = before.x * after.x + before.y * after.y < -0.2; // too sharp to mitre
        add_rib(mesh, points[i], sharp ? before : mitre(before, after), pen, i > 0);
        if (sharp) add_rib(mesh, points[i], after, pen, false);
        before = after;
    }
}

/// `inset` is how far inside the outline the fade begins.
static void add_fill(Triangles *mesh, const Point *points, int count, double inset, Color color)
{
    double area = 0;
    for (int i = 0; i < count; i++)
        area += points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x;
    if (fabs(area) < 1e-6 || !make_room(mesh, 2 * count, 3 * count)) return;
    int base = mesh->vertices.count;
    for (int i = 0; i < count; i++) {
        Point way =
            mitre(normal_of(points[(i + count - 1) % count], points[i]), normal_of(points[i], points[(i + 1) % count]));
        add_vertex(mesh, points[i], way, copysign(1, area) * -inset, color);
        add_vertex(mesh, points[i], way, copysign(1, area) * (mesh->feather - inset), color & ~0xFFU);
        add_quad(mesh, base + 2 * i, base + 2 * ((i + 1) % count));
        if (i >= 2) add_triangle(mesh, base, base + 2 * i - 2, base + 2 * i);
    }
}

static void add_octagon(Triangles *mesh, Point centre, double radius, Color color)
{
    static const Point corners[] = {{1, 0.41},   {0.41, 1},   {-0.41, 1}, {-1, 0.41},
                                    {-1, -0.41}, {-0.41, -1}, {0.41, -1}, {1, -0.41}};
    if (!make_room(mesh, 8, 6)) return;
    int base = mesh->vertices.count;
    for (int i = 0; i < 8; i++) add_vertex(mesh, centre, corners[i], radius, color);
    for (int i = 2; i < 8; i++) add_triangle(mesh, base, base + i - 1, base + i);
}

static void add_disc(Triangles *mesh, Point centre, double radius, Color color)
{
    if (mesh->hasty && radius < 4) {
        add_octagon(mesh, centre, radius, color);
        return;
    }
    Point points[128], arm = {radius, 0};
    int sides = (int)lesser(circle_sides(radius), COUNT_OF(points));
    Point turn = {cos(2 * PI / sides), sin(2 * PI / sides)};
    for (int i = 0; i < sides; i++) {
        points[i] = (Point){centre.x + arm.x, centre.y + arm.y};
        arm = (Point){arm.x * turn.x - arm.y * turn.y, arm.x * turn.y + arm.y * turn.x};
    }
    add_fill(mesh, points, sides, lesser(radius, mesh->feather / 2), color);
}

static Point along(Point a, Point b, double share)
{
    return (Point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/// The pattern's lengths, in widths of the pen, match the SVG back end's.
static void add_pattern(Triangles *mesh, const Point *points, int count, Pen pen)
{
    double period = pen.width * (pen.dash == DASH_DOTTED ? 3 : 6),
           start = 0; // of the next dash, from this segment's start
    for (int i = 0; i + 1 < count; i++) {
        double length = distance_between(points[i], points[i + 1]);
        while (start < length) {
            double end = start + 3.5 * pen.width;
            if (pen.dash == DASH_DOTTED)
                add_disc(mesh, along(points[i], points[i + 1], start / length), pen.width / 2, pen.color);
            else if (length > 0)
                add_stroke(mesh,
                           (Point[]){along(points[i], points[i + 1], greater(start, 0) / length),
                                     along(points[i], points[i + 1], lesser(end, length) / length)},
                           2, pen);
            if (pen.dash == DASH_DASHED && end > length) break;
            start += period;
        }
        start -= length;
    }
}

void triangles_add(Triangles *mesh, const Mark *mark, const Point *points)
{
    if (mark->kind == MARK_DISC)
        add_disc(mesh, points[0], mark->pen.width, mark->pen.color);
    else if (mark->kind == MARK_POLYGON)
        add_fill(mesh, points, mark->count, 0, mark->pen.color); // no inset, so neighbours leave no seam
    else if (mark->pen.dash == DASH_SOLID)
        add_stroke(mesh, points, mark->count, mark->pen);
    else
        add_pattern(mesh, points, mark->count, mark->pen);
}
