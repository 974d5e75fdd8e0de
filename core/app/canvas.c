// A canvas: a draw list, and the flat marks that go on it.
#include "app/gfx.h"

#define MOST_POINTS 512

Canvas *check_canvas(lua_State *L, int index)
{
    Canvas *self = luaL_checkudata(L, index, CANVAS);
    if (!self->fonts) luaL_error(L, "this canvas has been collected");
    return self;
}

Color read_color(lua_State *L, int index)
{
    return (Color)luaL_checkinteger(L, index);
}

static double read_size(lua_State *L, int index, double least, double most)
{
    return clamp(luaL_checknumber(L, index), least, most);
}

Pen read_pen(lua_State *L, int index)
{
    static const char *const dashes[] = {"solid", "dashed", "dotted", NULL};
    return (Pen){read_color(L, index), read_size(L, index + 1, 0.1, 200),
                 (Dash)luaL_checkoption(L, index + 2, "solid", dashes)};
}

static Point read_point(lua_State *L, int index)
{
    return (Point){luaL_checknumber(L, index), luaL_checknumber(L, index + 1)};
}

/// Point number `i`, from 0, of a flat list {x1, y1, x2, y2, ...}.
static Point point_of(lua_State *L, int list, int i)
{
    lua_rawgeti(L, list, 2 * i + 1);
    lua_rawgeti(L, list, 2 * i + 2);
    Point point = {lua_tonumber(L, -2), lua_tonumber(L, -1)};
    lua_pop(L, 2);
    return point;
}

static int count_points(lua_State *L, int list)
{
    luaL_checktype(L, list, LUA_TTABLE);
    return (int)lesser((double)lua_rawlen(L, list) / 2, 1e7);
}

static int canvas_clear(lua_State *L)
{
    list_reset(&check_canvas(L, 1)->list, read_size(L, 2, 1, IMAGE_MAX_SIDE), read_size(L, 3, 1, IMAGE_MAX_SIDE),
               read_color(L, 4));
    return 0;
}

static int canvas_line(lua_State *L)
{
    DrawList *list = &check_canvas(L, 1)->list;
    int count = count_points(L, 2);
    Pen pen = read_pen(L, 3);
    list_move_to(list, point_of(L, 2, 0));
    for (int i = 1; i < count; i++) list_line_to(list, point_of(L, 2, i), pen);
    return 0;
}

static int canvas_polygon(lua_State *L)
{
    Point points[MOST_POINTS];
    int count = (int)lesser(count_points(L, 2), MOST_POINTS);
    for (int i = 0; i < count; i++) points[i] = point_of(L, 2, i);
    list_polygon(&check_canvas(L, 1)->list, points, count, read_color(L, 3));
    return 0;
}

/// canvas:panel(x, y, width, height, corner, fill [, edge]): a rectangle with round corners.
static int canvas_panel(lua_State *L)
{
    enum { ARC = 6 };
    DrawList *list = &check_canvas(L, 1)->list;
    Point low = read_point(L, 2), size = read_point(L, 4), points[4 * (ARC + 1)];
    double radius = read_size(L, 6, 0, lesser(size.x, size.y) / 2);
    int arc = radius > 0 ? ARC : 0, count = 0;
    for (int corner = 0; corner < 4; corner++) {
        Point centre = {low.x + (corner == 0 || corner == 3 ? size.x - radius : radius),
                        low.y + (corner < 2 ? size.y - radius : radius)};
        for (int k = 0; k <= arc; k++) {
            double angle = PI / 2 * (corner + (double)k / ARC);
            points[count++] = (Point){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
        }
    }
    list_polygon(list, points, count, read_color(L, 7));
    if (!lua_isnoneornil(L, 8)) list_line(list, points, count, true, (Pen){read_color(L, 8), 1, DASH_SOLID});
    return 0;
}

static int canvas_disc(lua_State *L)
{
    list_disc(&check_canvas(L, 1)->list, read_point(L, 2), luaL_checknumber(L, 4), read_color(L, 5));
    return 0;
}

static int canvas_circle(lua_State *L)
{
    list_circle(&check_canvas(L, 1)->list, read_point(L, 2), luaL_checknumber(L, 4), read_pen(L, 5));
    return 0;
}

/// canvas:text(text, x, baseline, size, color [, bold])
static int canvas_text(lua_State *L)
{
    list_text(&check_canvas(L, 1)->list, read_point(L, 3), luaL_checkstring(L, 2), read_size(L, 5, 4, 200),
              lua_toboolean(L, 7), read_color(L, 6));
    return 0;
}

static int canvas_measure(lua_State *L)
{
    lua_pushnumber(L, fonts_measure(check_canvas(L, 1)->fonts, luaL_checkstring(L, 2), read_size(L, 3, 4, 200),
                                    lua_toboolean(L, 4)));
    return 1;
}

/// canvas:image(image, x, y, width, height [, degrees]): turned anticlockwise about its middle. A negative size mirrors
/// it.
static int canvas_image(lua_State *L)
{
    Image *image = to_image(L, 2);
    Point low = read_point(L, 3), size = read_point(L, 5), corners[3];
    luaL_argexpected(L, image, 2, "image");
    Vec3 way = direction(luaL_optnumber(L, 7, 0), 0);
    for (int i = 0; i < 3; i++) {
        double x = size.x * ((i == 1) - 0.5), y = size.y * ((i == 2) - 0.5);
        corners[i] = (Point){low.x + size.x / 2 + x * way.x + y * way.y, low.y + size.y / 2 + y * way.x - x * way.y};
    }
    list_image(&check_canvas(L, 1)->list, image, corners, 0xFFFFFFFF);
    return 0;
}

/// canvas:backdrop(other, left, top, right, bottom)
static int canvas_backdrop(lua_State *L)
{
    DrawList *list = &check_canvas(L, 1)->list;
    if (list->backdrop) return 0;
    list_backdrop(list, &check_canvas(L, 2)->list, read_point(L, 3), read_point(L, 5));
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, 1);
    return 0;
}

/// canvas:clip(x, y, width, height)
static int canvas_clip(lua_State *L)
{
    Point low = read_point(L, 2), size = read_point(L, 4);
    list_clip(&check_canvas(L, 1)->list, low, (Point){low.x + size.x, low.y + size.y});
    return 0;
}

static int canvas_collect(lua_State *L)
{
    Canvas *self = luaL_checkudata(L, 1, CANVAS);
    list_free(&self->list);
    fonts_close(self->fonts);
    self->fonts = NULL;
    return 0;
}

static int gfx_canvas(lua_State *L)
{
    Canvas *self = lua_newuserdatauv(L, sizeof *self, 1); // that keeps its backdrop alive
    *self = (Canvas){.camera = {.right = {1, 0, 0}, .up = VEC_UP, .scale = 1}, .fonts = fonts_open()};
    luaL_setmetatable(L, CANVAS);
    if (self->fonts) return 1;
    lua_pushliteral(L, "no font was found: install one, such as Debian's fonts-inter");
    return lua_error(L);
}

void open_canvases(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"clear", canvas_clear},       {"line", canvas_line},       {"polygon", canvas_polygon},
        {"panel", canvas_panel},       {"disc", canvas_disc},       {"circle", canvas_circle},
        {"text", canvas_text},         {"measure", canvas_measure}, {"image", canvas_image},
        {"backdrop", canvas_backdrop}, {"clip", canvas_clip},       {NULL, NULL}};
    define_type(L, CANVAS, (const luaL_Reg[]){{"__index", index_methods}, {"__gc", canvas_collect}, {NULL, NULL}},
                methods);
    lua_getfield(L, -1, "canvas_methods");
    luaL_setfuncs(L, scene_methods, 0);
    luaL_setfuncs(L, file_methods, 0);
    lua_pop(L, 1);
    luaL_setfuncs(L, (const luaL_Reg[]){{"canvas", gfx_canvas}, {"keepsake", gfx_keepsake}, {NULL, NULL}}, 0);
}

int open_gfx(lua_State *L)
{
    lua_newtable(L);
    open_canvases(L);
    open_pictures(L);
    open_tones(L);
    open_windows(L);
    open_sounds(L);
#ifndef __EMSCRIPTEN__
    open_movies(L);
#endif
    return 1;
}
