// The window: it shows canvases and reports input. What the input means is Lua's business.
#include "app/gfx.h"

#include "bind/vector.h"
#include "draw/desktop/painter.h"

#include <ctype.h>

#define WINDOW "lob.window"

typedef struct Window {
    SDL_Window *window;
    Painter painter;
    bool started; ///< SDL's video is initialised.
} Window;

static Window *check_window(lua_State *L)
{
    Window *self = luaL_checkudata(L, 1, WINDOW);
    if (!self->window) luaL_error(L, "the window is closed");
    return self;
}

static int window_close(lua_State *L)
{
    Window *self = luaL_checkudata(L, 1, WINDOW);
    painter_free(&self->painter);
    if (self->painter.renderer) SDL_DestroyRenderer(self->painter.renderer);
    if (self->window) SDL_DestroyWindow(self->window);
    if (self->started) SDL_Quit();
    *self = (Window){0};
    return 0;
}

/// With no display SDL falls back on drivers that show nothing, unless one was asked for by name.
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") || (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0);
}

/// gfx.window(title, width, height): a window, or nil and a message.
static int gfx_window(lua_State *L)
{
    const char *title = luaL_checkstring(L, 1);
    int width = (int)clamp(luaL_checknumber(L, 2), 64, IMAGE_MAX_SIDE),
        height = (int)clamp(luaL_checknumber(L, 3), 64, IMAGE_MAX_SIDE);
    Window *self = lua_newuserdatauv(L, sizeof *self, 0);
    *self = (Window){0};
    luaL_setmetatable(L, WINDOW);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // so that Ctrl-C ends even a script that never yields
    SDL_SetHint("SDL_RENDER_LINE_METHOD", "2");    // the driver's own lines
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef __linux__
    bool possible = SDL_getenv("DISPLAY") || SDL_getenv("WAYLAND_DISPLAY") || SDL_getenv("SDL_VIDEODRIVER");
#else
    bool possible = true;
#endif
    self->started = possible && SDL_Init(SDL_INIT_VIDEO) == 0;
    bool shown = self->started && has_display();
    if (shown)
        self->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (self->window) self->painter.renderer = SDL_CreateRenderer(self->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (self->painter.renderer) {
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // there may be none
        SDL_SetWindowMinimumSize(self->window, 480, 320);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, shown ? SDL_GetError() : "there is no display");
    return 2;
}

/// window:size(): its width and height in the units of pointer events, and the display's dots per inch in those units.
static int window_size(lua_State *L)
{
    const Window *self = check_window(L);
    int width, height, pixels;
    float dpi = 96;
    SDL_GetWindowSize(self->window, &width, &height);
    SDL_GetRendererOutputSize(self->painter.renderer, &pixels, NULL);
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(self->window), NULL, &dpi, NULL);
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    lua_pushnumber(L, pixels > width ? 96 : dpi);
    return 3;
}

/// window:show(canvas): stretches it over the whole window.
static int window_show(lua_State *L)
{
    Window *self = check_window(L);
    const Canvas *canvas = check_canvas(L, 2);
    int pixels;
    SDL_GetRendererOutputSize(self->painter.renderer, &pixels, NULL);
    self->painter.fonts = canvas->fonts;
    self->painter.live = true;
    painter_paint(&self->painter, &canvas->list, pixels / greater(canvas->list.width, 1));
    SDL_RenderPresent(self->painter.renderer);
    return 0;
}

static int window_title(lua_State *L)
{
    SDL_SetWindowTitle(check_window(L)->window, luaL_checkstring(L, 2));
    return 0;
}

static int window_toggle_fullscreen(lua_State *L)
{
    SDL_Window *window = check_window(L)->window;
    SDL_SetWindowFullscreen(window,
                            SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    return 0;
}

/// window:forget_accent(): a dead key that was just pressed will not join the next letter.
static int window_forget_accent(lua_State *L)
{
    check_window(L);
    SDL_StopTextInput();
    SDL_StartTextInput();
    return 0;
}

static void set_text(lua_State *L, const char *key, const char *text)
{
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool flag)
{
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

static void set_key(lua_State *L, const char *field, const char *key)
{
    char name[32];
    SDL_strlcpy(name, key, sizeof name);
    for (char *c = name; *c; c++) *c = (char)tolower((unsigned char)*c);
    set_text(L, field, name);
}

/// Its `place` is what a US keyboard has there.
static void describe_key(lua_State *L, const SDL_KeyboardEvent *event)
{
    set_text(L, "type", event->type == SDL_KEYDOWN ? "key" : "keyup");
    set_key(L, "key", SDL_GetKeyName(event->keysym.sym));
    set_key(L, "place", SDL_GetScancodeName(event->keysym.scancode));
    set_flag(L, "repeated", event->repeat);
    set_flag(L, "shift", event->keysym.mod & KMOD_SHIFT);
    set_flag(L, "ctrl", event->keysym.mod & (KMOD_CTRL | KMOD_GUI));
}

static void describe_pointer(lua_State *L, const char *type, int x, int y)
{
    set_text(L, "type", type);
    set_number(L, "x", x);
    set_number(L, "y", y);
    set_flag(L, "shift", SDL_GetModState() & KMOD_SHIFT);
}

static void describe_event(lua_State *L, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT: set_text(L, "type", "quit"); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: describe_key(L, &event->key); break;
    case SDL_TEXTINPUT:
        set_text(L, "type", "text");
        set_text(L, "text", event->text.text);
        break;
    case SDL_MOUSEMOTION: describe_pointer(L, "move", event->motion.x, event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        describe_pointer(L, event->type == SDL_MOUSEBUTTONDOWN ? "press" : "release", event->button.x, event->button.y);
        set_text(L, "button",
                 event->button.button == SDL_BUTTON_LEFT    ? "left"
                 : event->button.button == SDL_BUTTON_RIGHT ? "right"
                                                            : "middle");
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        set_text(L, "type", "other");
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_text(L, "type", event->type == SDL_CONTROLLERBUTTONDOWN ? "key" : "keyup");
        lua_pushfstring(L, "pad %s", SDL_GameControllerGetStringForButton(event->cbutton.button));
        lua_setfield(L, -2, "key");
        break;
    case SDL_CONTROLLERAXISMOTION:
        set_text(L, "type", "axis");
        set_text(L, "name", SDL_GameControllerGetStringForAxis(event->caxis.axis));
        set_number(L, "value", greater(event->caxis.value / 32767.0, -1));
        break;
    case SDL_MOUSEWHEEL:
        set_text(L, "type", "wheel");
        set_number(L, "amount", event->wheel.preciseY);
        break;
    default: set_text(L, "type", event->type == SDL_WINDOWEVENT ? "expose" : "other"); break;
    }
}

/// window:event(seconds): the next event, waiting for at most that long; nil if there is none.
static int window_event(lua_State *L)
{
    Window *self = check_window(L);
    int milliseconds = (int)clamp(ceil(1000 * luaL_checknumber(L, 2)), 0, 1e6);
    SDL_Event event;
    if (!SDL_WaitEventTimeout(&event, milliseconds)) return 0;
    if (event.type == SDL_RENDER_TARGETS_RESET) self->painter.backdrop_serial = 0;
    lua_newtable(L);
    describe_event(L, &event);
    return 1;
}

void open_windows(lua_State *L)
{
    static const luaL_Reg methods[] = {{"size", window_size},
                                       {"show", window_show},
                                       {"title", window_title},
                                       {"toggle_fullscreen", window_toggle_fullscreen},
                                       {"forget_accent", window_forget_accent},
                                       {"event", window_event},
                                       {"close", window_close},
                                       {NULL, NULL}};
    define_type(L, WINDOW, (const luaL_Reg[]){{"__index", index_methods}, {"__gc", window_close}, {NULL, NULL}},
                methods);
    luaL_setfuncs(L, (const luaL_Reg[]){{"window", gfx_window}, {NULL, NULL}}, 0);
}
