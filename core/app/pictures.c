// Images, and the files that canvases are saved as.
#include "app/gfx.h"

#include "bind/path.h"
#include "draw/image_file.h"
#include "draw/svg.h"
#include "platform/atomic_file.h"

#define IMAGE "lob.image"

Image *to_image(lua_State *L, int index)
{
    Image **slot = luaL_testudata(L, index, IMAGE);
    return slot ? *slot : NULL;
}

static Image **push_image(lua_State *L)
{
    Image **slot = lua_newuserdatauv(L, sizeof(Image *), 0);
    *slot = NULL;
    luaL_setmetatable(L, IMAGE);
    return slot;
}

static const Image *check_image(lua_State *L, const char *what)
{
    const Image *image = *(Image **)check_self(L, 1, IMAGE, what);
    if (!image) fail(L, what, "this image has been collected");
    return image;
}

static int gfx_load_image(lua_State *L)
{
    const char *file = luaL_checkstring(L, 1), *problem = NULL;
    Image **slot = push_image(L);
    *slot = image_load(file, &problem);
    if (*slot) {
        note_weight(L, (size_t)(*slot)->width * (size_t)(*slot)->height * 4);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, problem);
    return 2;
}

static int image_index(lua_State *L)
{
    static const char *const fields[] = {"width", "height", NULL};
    if (push_method(L)) return 1;
    int field = find_name(L, 2, fields);
    if (field < 0) fail_field(L, "image", fields, NULL);
    lua_pushinteger(L, field ? check_image(L, "image")->height : check_image(L, "image")->width);
    return 1;
}

/// image:heights(): rows of brightness, from 0 for black to 1 for white.
static int image_heights(lua_State *L)
{
    const Image *image = check_image(L, "heights");
    const uint8_t *pixel = image->pixels;
    lua_createtable(L, image->height, 0);
    for (int y = 1; y <= image->height; y++) {
        lua_createtable(L, image->width, 0);
        for (int x = 1; x <= image->width; x++, pixel += 4) {
            lua_pushnumber(L, image->levels ? image->levels[(pixel - image->pixels) / 4] / (3.0 * image->white)
                                            : (pixel[0] + pixel[1] + pixel[2]) / (3 * 255.0));
            lua_rawseti(L, -2, x);
        }
        lua_rawseti(L, -2, y);
    }
    return 1;
}

static int image_collect(lua_State *L)
{
    Image **slot = luaL_checkudata(L, 1, IMAGE);
    image_release(*slot);
    *slot = NULL;
    return 0;
}

// Large pictures are supersampled less.
Image *paint_canvas(lua_State *L, int index, int finest)
{
    const Canvas *canvas = check_canvas(L, index);
    double side = greater(canvas->list.width, canvas->list.height),
           scale = clamp(luaL_checknumber(L, index + 1), 0.05, IMAGE_MAX_SIDE / greater(side, 1));
    Image *image =
        side > 0 ? paint_image(&canvas->list, canvas->fonts, scale, (int)clamp(floor(6000 / (side * scale)), 1, finest))
                 : NULL;
    if (!image) luaL_error(L, "not enough memory for the picture");
    return image;
}

/// canvas:snapshot(scale): an image of it.
static int canvas_snapshot(lua_State *L)
{
    Image **slot = push_image(L);
    *slot = paint_canvas(L, 1, 2);
    return 1;
}

/// canvas:save_png(scale, file) and canvas:save_svg(scale, file): true, or nil and a message.
static int canvas_save_png(lua_State *L)
{
    const char *path = luaL_checkstring(L, 3);
    Image *image = paint_canvas(L, 1, 3);
    AtomicFile output;
    bool saved = atomic_file_open(&output, path) && atomic_file_close(&output, image_write_png(image, output.file));
    image_release(image);
    return luaL_fileresult(L, saved, path);
}

static int canvas_save_svg(lua_State *L)
{
    const Canvas *canvas = check_canvas(L, 1);
    double scale = luaL_checknumber(L, 2);
    const char *path = luaL_checkstring(L, 3);
    AtomicFile output;
    return luaL_fileresult(
        L, atomic_file_open(&output, path) && atomic_file_close(&output, svg_write(&canvas->list, scale, output.file)),
        path);
}

const luaL_Reg file_methods[] = {
    {"snapshot", canvas_snapshot}, {"save_png", canvas_save_png}, {"save_svg", canvas_save_svg}, {NULL, NULL}};

void open_pictures(lua_State *L)
{
    define_type(L, IMAGE,
                (const luaL_Reg[]){
                    {"__index", image_index}, {"__newindex", refuse_assignment}, {"__gc", image_collect}, {NULL, NULL}},
                (const luaL_Reg[]){{"heights", image_heights}, {NULL, NULL}});
    luaL_setfuncs(L, (const luaL_Reg[]){{"load_image", gfx_load_image}, {NULL, NULL}}, 0);
}
