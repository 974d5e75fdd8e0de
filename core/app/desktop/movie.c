// GIFs, made from canvases a frame at a time.
#include "app/gfx.h"

#include "draw/desktop/gif.h"
#include "platform/atomic_file.h"

#define MOVIE "lob.movie"

typedef struct Movie {
    AtomicFile output;
    Gif *gif;
    int width, height;
    bool failed;
} Movie;

/// gfx.movie(file): a GIF to add frames to, or nil and a message.
static int gfx_movie(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    Movie *movie = lua_newuserdatauv(L, sizeof *movie, 0);
    *movie = (Movie){0};
    luaL_setmetatable(L, MOVIE);
    return atomic_file_open(&movie->output, path) ? 1 : luaL_fileresult(L, false, path);
}

/// movie:add(canvas, scale, hundredths)
static int movie_add(lua_State *L)
{
    Movie *movie = luaL_checkudata(L, 1, MOVIE);
    int hundredths = (int)clamp(luaL_checknumber(L, 4), 2, 6000);
    Image *frame = paint_canvas(L, 2, 2);
    if (movie->output.file && !movie->gif && !movie->failed) {
        movie->gif = gif_begin(movie->output.file, movie->width = frame->width, movie->height = frame->height);
    }
    movie->failed |= !movie->gif || frame->width != movie->width || frame->height != movie->height;
    if (movie->failed)
        image_release(frame);
    else
        movie->failed = !gif_add(movie->gif, frame, hundredths);
    return 0;
}

static bool end_movie(Movie *movie, bool keep)
{
    keep &= movie->gif && gif_end(movie->gif);
    movie->gif = NULL;
    return movie->output.file && atomic_file_close(&movie->output, keep && !movie->failed);
}

static int movie_finish(lua_State *L)
{
    Movie *movie = luaL_checkudata(L, 1, MOVIE);
    return luaL_fileresult(L, end_movie(movie, true), movie->output.path);
}

static int movie_collect(lua_State *L)
{
    end_movie(luaL_checkudata(L, 1, MOVIE), false);
    return 0;
}

void open_movies(lua_State *L)
{
    define_type(L, MOVIE, (const luaL_Reg[]){{"__index", index_methods}, {"__gc", movie_collect}, {NULL, NULL}},
                (const luaL_Reg[]){{"add", movie_add}, {"finish", movie_finish}, {NULL, NULL}});
    luaL_setfuncs(L, (const luaL_Reg[]){{"movie", gfx_movie}, {NULL, NULL}}, 0);
}
