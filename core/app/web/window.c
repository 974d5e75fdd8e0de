// A browser's window is the page's. The program paints a canvas for it, and tells it what else to show.
#include "app/gfx.h"

#include "draw/web/painter.h"
#include "platform/web/page.h"

/// gfx.show(canvas)
static int gfx_show(lua_State *L)
{
    paint_window(&check_canvas(L, 1)->list);
    return 0;
}

/// gfx.post(json)
static int gfx_post(lua_State *L)
{
    page_post(luaL_checkstring(L, 1));
    return 0;
}

void open_windows(lua_State *L)
{
    luaL_setfuncs(L, (const luaL_Reg[]){{"show", gfx_show}, {"post", gfx_post}, {NULL, NULL}}, 0);
}
