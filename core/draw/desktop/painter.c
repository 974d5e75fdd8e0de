#include "draw/desktop/painter.h"

#include "math/bounds.h"

#include <math.h>
#include <string.h>

#define BUSY 8000 // points in a list

static void flush(Painter *painter)
{
    Triangles *mesh = &painter->mesh;
    if (mesh->indices.count > 0)
        SDL_RenderGeometry(painter->renderer, NULL, mesh->vertices.items, mesh->vertices.count, mesh->indices.items,
                           mesh->indices.count);
    mesh->vertices.count = mesh->indices.count = 0;
}

static void sprite_free(Sprite *sprite)
{
    if (sprite->texture) SDL_DestroyTexture(sprite->texture);
    image_release(sprite->image);
    free(sprite->text);
}

/// Takes over `surface`, which may be NULL.
static const Sprite *keep_sprite(Painter *painter, Sprite sprite, SDL_Surface *surface)
{
    if (surface) {
        sprite.texture = SDL_CreateTextureFromSurface(painter->renderer, surface);
        sprite.width = surface->w;
        sprite.height = surface->h;
        SDL_FreeSurface(surface);
    }
    sprite.used = true;
    if (sprite.texture && (sprite.text || sprite.image) && array_push(&painter->sprites, sprite))
        return &painter->sprites.items[painter->sprites.count - 1];
    sprite_free(&sprite);
    return NULL;
}

static const Sprite *find_sprite(Painter *painter, const char *text, Image *image, int pixels, bool bold)
{
    for (Sprite *sprite = painter->sprites.items; sprite < painter->sprites.items + painter->sprites.count; sprite++) {
        if (sprite->image != image || sprite->pixels != pixels || sprite->bold != bold ||
            (!image && strcmp(sprite->text, text) != 0))
            continue;
        sprite->used = true;
        return sprite;
    }
    Sprite sprite = {.text = image ? NULL : strdup(text), .image = image, .pixels = pixels, .bold = bold};
    if (!image) {
        SDL_Surface *surface = fonts_render(painter->fonts, text, pixels, bold, &sprite.baseline);
        return keep_sprite(painter, sprite, surface);
    }
    image->references++;
    return keep_sprite(painter, sprite,
                       SDL_CreateRGBSurfaceWithFormatFrom(image->pixels, image->width, image->height, 32,
                                                          4 * image->width, SDL_PIXELFORMAT_RGBA32));
}

static void paint_text(Painter *painter, const Mark *mark, Point at, const char *text, double scale)
{
    const Sprite *sprite = find_sprite(painter, text, NULL, (int)(mark->pen.width * scale + 0.05), mark->bold);
    if (!sprite) return;
    SDL_Color color = sdl_color(mark->pen.color);
    SDL_SetTextureColorMod(sprite->texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(sprite->texture, color.a);
    SDL_Rect place = {(int)lround(at.x * scale), (int)lround(at.y * scale) - sprite->baseline, sprite->width,
                      sprite->height};
    SDL_RenderCopy(painter->renderer, sprite->texture, NULL, &place);
}

/// SDL's software renderer stretches a texture by a pixel, which takes tiles off their collision shapes, and gets a
/// large one wrong. So it is given the picture ready made.
static void paint_picture_by_hand(Painter *painter, const Image *image, const Point *corners, double scale)
{
    SDL_Rect place;
    SDL_RenderGetViewport(painter->renderer, &place);
    Vec3 at[3];
    for (int i = 0; i < 3; i++) at[i] = vec(corners[i].x * scale, corners[i].y * scale, 0);
    Bounds bounds = bounds_include(bounds_include(bounds_include(bounds_around(at[0], VEC_ZERO), at[1]), at[2]),
                                   vsub(vadd(at[1], at[2]), at[0]));
    Crop crop = {(int)clamp(floor(bounds.low.x), 0, place.w), (int)clamp(floor(bounds.low.y), 0, place.h)};
    crop.width = (int)clamp(ceil(bounds.high.x), 0, place.w) - crop.x;
    crop.height = (int)clamp(ceil(bounds.high.y), 0, place.h) - crop.y;
    Image *turned = crop.width > 0 && crop.height > 0 ? image_warp(image, at, crop) : NULL;
    SDL_Texture *texture = turned ? SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_RGBA32,
                                                      SDL_TEXTUREACCESS_STATIC, crop.width, crop.height)
                                  : NULL;
    if (texture) {
        SDL_UpdateTexture(texture, NULL, turned->pixels, 4 * crop.width);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        SDL_RenderCopy(painter->renderer, texture, NULL, &(SDL_Rect){crop.x, crop.y, crop.width, crop.height});
        SDL_DestroyTexture(texture);
    }
    image_release(turned);
}

static void paint_picture(Painter *painter, const Mark *mark, const Point *corners, double scale)
{
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(painter->renderer, &info) == 0 && info.flags & SDL_RENDERER_SOFTWARE) {
        paint_picture_by_hand(painter, mark->image, corners, scale);
        return;
    }
    const Sprite *sprite = find_sprite(painter, "", mark->image, 0, false);
    if (!sprite) return;
    SDL_SetTextureScaleMode(sprite->texture, mark->image->blocky ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        int across = i % 2, down = i / 2;
        double x = corners[0].x + across * (corners[1].x - corners[0].x) + down * (corners[2].x - corners[0].x);
        double y = corners[0].y + across * (corners[1].y - corners[0].y) + down * (corners[2].y - corners[0].y);
        vertices[i] = (SDL_Vertex){
            {(float)(x * scale), (float)(y * scale)}, sdl_color(mark->pen.color), {(float)across, (float)down}};
    }
    SDL_RenderGeometry(painter->renderer, sprite->texture, vertices, 4, (const int[]){0, 1, 2, 1, 3, 2}, 6);
}

static void paint_hairline(Painter *painter, const Mark *mark, const Point *points, double scale)
{
    SDL_Color color = sdl_color(mark->pen.color);
    SDL_SetRenderDrawColor(painter->renderer, color.r, color.g, color.b, color.a);
    SDL_FPoint places[256];
    for (int first = 0; first + 1 < mark->count; first += COUNT_OF(places) - 1) {
        int count = 0;
        for (; count < COUNT_OF(places) && first + count < mark->count; count++)
            places[count] =
                (SDL_FPoint){(float)(points[first + count].x * scale), (float)(points[first + count].y * scale)};
        SDL_RenderDrawLinesF(painter->renderer, places, count);
    }
}

static void drop_unused_sprites(Painter *painter)
{
    int kept = 0;
    for (int i = 0; i < painter->sprites.count; i++) {
        Sprite *sprite = &painter->sprites.items[i];
        if (!sprite->used)
            sprite_free(sprite);
        else
            painter->sprites.items[kept++] = *sprite;
    }
    painter->sprites.count = kept;
    for (int i = 0; i < kept; i++) painter->sprites.items[i].used = false;
}

static void paint_marks(Painter *painter, const DrawList *list, double scale);

/// The pixels that a list's marks may touch.
static SDL_Rect inked_pixels(const DrawList *list, double scale, SDL_Rect whole)
{
    SDL_Rect inked = {0};
    for (const Mark *mark = list->marks.items; mark < list->marks.items + list->marks.count; mark++) {
        int reach = (int)(2 * mark->pen.width * scale) + 4;
        for (const Point *at = list->points.items + mark->first; at < list->points.items + mark->first + mark->count;
             at++)
            SDL_UnionRect(&inked,
                          &(SDL_Rect){(int)(at->x * scale) - reach, (int)(at->y * scale) - reach, 2 * reach, 2 * reach},
                          &inked);
    }
    return SDL_IntersectRect(&inked, &whole, &inked) ? inked : (SDL_Rect){0};
}

/// Paints the backdrop on its texture, unless it is there already.
static void keep_backdrop(Painter *painter, const DrawList *backdrop, double scale)
{
    if (painter->backdrop_serial == backdrop->serial && painter->backdrop_scale == scale) return;
    int width = (int)lround(backdrop->width * scale), height = (int)lround(backdrop->height * scale), had[2] = {0};
    if (painter->backdrop) SDL_QueryTexture(painter->backdrop, NULL, NULL, &had[0], &had[1]);
    if (had[0] != width || had[1] != height) {
        if (painter->backdrop) SDL_DestroyTexture(painter->backdrop);
        painter->backdrop =
            SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, width, height);
    }
    painter->backdrop_serial = 0;
    if (!painter->backdrop || SDL_SetRenderTarget(painter->renderer, painter->backdrop) != 0) return;
    // Painting on nothing multiplies each colour by its alpha. A renderer that can't blend those gets the background
    // under its soft edges instead.
    SDL_BlendMode multiplied =
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                   SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    bool exact = SDL_SetTextureBlendMode(painter->backdrop, multiplied) == 0;
    if (!exact) SDL_SetTextureBlendMode(painter->backdrop, SDL_BLENDMODE_BLEND);
    SDL_Color clear = sdl_color(exact ? 0 : backdrop->background);
    SDL_SetRenderDrawColor(painter->renderer, clear.r, clear.g, clear.b, 0);
    SDL_RenderClear(painter->renderer);
    paint_marks(painter, backdrop, scale);
    SDL_SetRenderTarget(painter->renderer, NULL);
    painter->backdrop_serial = backdrop->serial;
    painter->backdrop_scale = scale;
    painter->backdrop_ink = inked_pixels(backdrop, scale, (SDL_Rect){0, 0, width, height});
}

/// With no texture for it, its marks are painted afresh.
static void paint_backdrop(Painter *painter, const DrawList *backdrop, const Point *corners, double scale)
{
    SDL_Rect place = {(int)lround(corners[0].x * scale), (int)lround(corners[0].y * scale),
                      (int)lround((corners[1].x - corners[0].x) * scale),
                      (int)lround((corners[2].y - corners[0].y) * scale)};
    if (painter->backdrop_serial == backdrop->serial) {
        const SDL_Rect *ink = &painter->backdrop_ink;
        float stretch = (float)(place.w / round(backdrop->width * scale));
        SDL_SetTextureScaleMode(painter->backdrop, stretch == 1 ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
        SDL_RenderCopyF(painter->renderer, painter->backdrop, ink,
                        &(SDL_FRect){(float)place.x + stretch * (float)ink->x, (float)place.y + stretch * (float)ink->y,
                                     stretch * (float)ink->w, stretch * (float)ink->h});
        return;
    }
    SDL_RenderSetViewport(painter->renderer, &place);
    paint_marks(painter, backdrop, place.w / backdrop->width);
    SDL_RenderSetViewport(painter->renderer, NULL);
}

static void paint_marks(Painter *painter, const DrawList *list, double scale)
{
    for (int i = 0; i < list->marks.count; i++) {
        const Mark *mark = &list->marks.items[i];
        const Point *points = list->points.items + mark->first;
        painter->mesh.scale = scale;
        painter->mesh.feather = 1 / scale;
        painter->mesh.hasty = painter->live && list->points.count > BUSY;
        bool hairline =
            painter->mesh.hasty && mark->kind == MARK_LINE && mark->pen.width <= 1 && mark->pen.dash == DASH_SOLID;
        if (hairline || mark->kind >= MARK_IMAGE || painter->mesh.vertices.count > 30000) flush(painter);
        if (hairline)
            paint_hairline(painter, mark, points, scale);
        else if (mark->kind == MARK_TEXT)
            paint_text(painter, mark, points[0], list->text.items + mark->text, scale);
        else if (mark->kind == MARK_IMAGE)
            paint_picture(painter, mark, points, scale);
        else if (mark->kind == MARK_CLIP)
            SDL_RenderSetClipRect(painter->renderer,
                                  &(SDL_Rect){(int)lround(points[0].x * scale), (int)lround(points[0].y * scale),
                                              (int)lround((points[1].x - points[0].x) * scale),
                                              (int)lround((points[1].y - points[0].y) * scale)});
        else if (mark->kind != MARK_BACKDROP)
            triangles_add(&painter->mesh, mark, points);
        else if (painter->live && list->backdrop && !list->backdrop->backdrop)
            paint_backdrop(painter, list->backdrop, points, scale);
    }
    flush(painter);
}

void painter_paint(Painter *painter, const DrawList *list, double scale)
{
    SDL_SetRenderDrawBlendMode(painter->renderer, SDL_BLENDMODE_BLEND);
    if (list->backdrop && painter->live) keep_backdrop(painter, list->backdrop, scale);
    SDL_Color background = sdl_color(list->background);
    SDL_SetRenderDrawColor(painter->renderer, background.r, background.g, background.b, 255);
    SDL_RenderClear(painter->renderer);
    paint_marks(painter, list, scale);
    SDL_RenderSetClipRect(painter->renderer, NULL);
    SDL_RenderFlush(painter->renderer);
    drop_unused_sprites(painter);
}

void painter_free(Painter *painter)
{
    if (painter->backdrop) SDL_DestroyTexture(painter->backdrop);
    drop_unused_sprites(painter);
    array_free(&painter->sprites);
    array_free(&painter->mesh.vertices);
    array_free(&painter->mesh.indices);
}

// SDL's software renderer snaps corners to whole pixels, so it paints large and the result is shrunk.
Image *paint_image(const DrawList *list, Fonts *fonts, double scale, int supersampling)
{
    Image *large = image_create((int)lround(list->width * scale) * supersampling,
                                (int)lround(list->height * scale) * supersampling),
          *image = NULL;
    SDL_Surface *surface = large ? SDL_CreateRGBSurfaceWithFormatFrom(large->pixels, large->width, large->height, 32,
                                                                      4 * large->width, SDL_PIXELFORMAT_RGBA32)
                                 : NULL;
    Painter painter = {surface ? SDL_CreateSoftwareRenderer(surface) : NULL, fonts};
    if (painter.renderer) {
        painter_paint(&painter, list, scale * supersampling);
        painter_free(&painter);
        SDL_DestroyRenderer(painter.renderer);
        image = image_shrink(large, supersampling);
    }
    for (size_t i = 0; image && i < (size_t)image->width * (size_t)image->height; i++) image->pixels[4 * i + 3] = 255;
    SDL_FreeSurface(surface);
    image_release(large);
    return image;
}
