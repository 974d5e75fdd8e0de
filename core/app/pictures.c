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

/// gfx.load_image(file [, blocky])
static int gfx_load_image(lua_State *L)
{
    const char *file = luaL_checkstring(L, 1), *problem = NULL;
    Image **slot = push_image(L);
    *slot = image_load(file, &problem);
    if (*slot) {
        (*slot)->blocky = lua_toboolean(L, 2);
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
    size_t at = 0;
    lua_createtable(L, image->height, 0);
    for (int y = 1; y <= image->height; y++) {
        lua_createtable(L, image->width, 0);
        for (int x = 1; x <= image->width; x++, at++) {
            const uint8_t *pixel = image->pixels + 4 * at;
            lua_pushnumber(L, image->levels ? image->levels[at] / (3.0 * image->white)
                                            : (pixel[0] + pixel[1] + pixel[2]) / (3 * 255.0));
            lua_rawseti(L, -2, x);
        }
        lua_rawseti(L, -2, y);
    }
    return 1;
}

static int keep_made(lua_State *L, const char *what, Image **slot, Image *made)
{
    if (!(*slot = made)) fail(L, what, "not enough memory");
    note_weight(L, (size_t)made->width * (size_t)made->height * 4);
    return 1;
}

static int check_pixels(lua_State *L, int index, const char *what, const char *name, int min, int max)
{
    int value;
    option_store(L, index, what, &(Option){name, OPTION_INTEGER, 0, min, max}, &value);
    return value;
}

/// image:crop(x, y, width, height)
static int image_crop(lua_State *L)
{
    lua_settop(L, 5);
    Image **slot = push_image(L);
    const Image *image = check_image(L, "crop");
    Crop region = {check_pixels(L, 2, "crop", "x", 0, image->width - 1),
                   check_pixels(L, 3, "crop", "y", 0, image->height - 1)};
    region.width = check_pixels(L, 4, "crop", "width", 1, IMAGE_MAX_SIDE);
    region.height = check_pixels(L, 5, "crop", "height", 1, IMAGE_MAX_SIDE);
    if (region.x + region.width > image->width || region.y + region.height > image->height)
        fail(L, "crop", "{%d, %d, %d, %d} reaches outside the image, which is %d by %d", region.x, region.y,
             region.width, region.height, image->width, image->height);
    return keep_made(L, "crop", slot, image_part(image, region, 0));
}

/// image:flip(axis)
static int image_flip(lua_State *L)
{
    static const char *const axes[] = {"x", "y", "xy", "diagonal", NULL}; // in the order of their bits
    int axis;
    lua_settop(L, 2);
    option_store(L, 2, "flip", &(Option){"the axis", OPTION_CHOICE, .choices = axes}, &axis);
    Image **slot = push_image(L);
    const Image *image = check_image(L, "flip");
    return keep_made(L, "flip", slot, image_part(image, (Crop){0, 0, image->width, image->height}, (unsigned)axis + 1));
}

/// gfx.mosaic(width, height, {image, x, y, image, x, y, ...}, opacity)
static int gfx_mosaic(lua_State *L)
{
    int width = check_pixels(L, 1, "map", "width", 1, IMAGE_MAX_SIDE),
        height = check_pixels(L, 2, "map", "height", 1, IMAGE_MAX_SIDE);
    luaL_checktype(L, 3, LUA_TTABLE);
    double opacity = clamp(luaL_checknumber(L, 4), 0, 1);
    Image **slot = push_image(L);
    keep_made(L, "map", slot, image_create(width, height));
    for (lua_Integer i = 1; i < (lua_Integer)lua_rawlen(L, 3); i += 3, lua_pop(L, 3)) {
        for (int k = 0; k < 3; k++) lua_rawgeti(L, 3, i + k);
        const Image *part = to_image(L, -3);
        if (!part) continue;
        image_lay(*slot, part, (int)clamp(lua_tonumber(L, -2), -1e6, 1e6), (int)clamp(lua_tonumber(L, -1), -1e6, 1e6),
                  opacity);
        (*slot)->blocky |= part->blocky;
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
    define_type(
        L, IMAGE,
        (const luaL_Reg[]){
            {"__index", image_index}, {"__newindex", refuse_assignment}, {"__gc", image_collect}, {NULL, NULL}},
        (const luaL_Reg[]){{"heights", image_heights}, {"crop", image_crop}, {"flip", image_flip}, {NULL, NULL}});
    luaL_setfuncs(L, (const luaL_Reg[]){{"load_image", gfx_load_image}, {"mosaic", gfx_mosaic}, {NULL, NULL}}, 0);
}
