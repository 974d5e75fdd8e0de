// The triangles of world:mesh.
#include "collide/mesh.h"
#include "bind/mesh_file.h"
#include "bind/shapes.h"

static void read_face(lua_State *L, int face, int number, Surfaces *surfaces)
{
    size_t count = lua_istable(L, face) ? lua_rawlen(L, face) : 0;
    if (count < 3 || count > MOST_OUTLINE)
        fail(L, "mesh", "faces[%d] must list from 3 to %d points by number, as in {1, 2, 3}, got %s", number,
             MOST_OUTLINE, describe(L, face));
    surfaces_add_number(L, surfaces, (int)count);
    for (int k = 1; k <= (int)count; k++, lua_pop(L, 1)) {
        lua_Integer corner = lua_rawgeti(L, face, k) == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
        if (corner < 1 || corner > surfaces->points.count)
            fail(L, "mesh", "faces[%d][%d] must be a whole number from 1 to %d, got %s", number, k,
                 surfaces->points.count, describe(L, -1));
        surfaces_add_number(L, surfaces, (int)corner - 1);
    }
}

static void read_lists(lua_State *L, int options, Surfaces *surfaces)
{
    int count;
    const Vec3 *points = read_points(L, "mesh", options, 3, 3 * MOST_TRIANGLES, &count);
    for (int i = 0; i < count; i++) surfaces_add_point(L, surfaces, points[i]);
    if (option_fetch(L, options, "faces") != LUA_TTABLE || lua_rawlen(L, -1) == 0)
        fail(L, "mesh", "faces is missing: it must be a list such as {{1, 2, 3}, {1, 3, 4}}");
    int list = lua_gettop(L);
    for (int i = 1; (size_t)i <= lua_rawlen(L, list); i++, lua_pop(L, 1)) {
        lua_rawgeti(L, list, i);
        read_face(L, list + 1, i, surfaces);
    }
}

static Vec3 read_scale(lua_State *L, int options)
{
    Vec3 scale = {1, 1, 1};
    int type = option_fetch(L, options, "scale");
    if (type == LUA_TNUMBER) return vscale(scale, check_number(L, lua_gettop(L), "mesh", "scale", SMALLEST, 1e8));
    if (type != LUA_TNIL) option_store(L, -1, "mesh", &(Option){"scale", OPTION_SIZE, .offset = 0}, &scale);
    return scale;
}

void read_mesh(lua_State *L, int options, int bytes, BodyDef *def)
{
    Vec3 scale = read_scale(L, options);
    Surfaces *surfaces = push_surfaces(L);
    bool listed = option_given(L, options, "points") || option_given(L, options, "faces");
    if ((option_fetch(L, options, "file") != LUA_TNIL) == listed)
        fail(L, "mesh", "give either points and faces, or an OBJ or STL file");
    if (listed)
        read_lists(L, options, surfaces);
    else
        read_mesh_file(L, lua_tostring(L, -1), luaL_checkstring(L, bytes), lua_rawlen(L, bytes), surfaces);
    for (Vec3 *point = surfaces->points.items; point < surfaces->points.items + surfaces->points.count; point++) {
        *point = vmul(*point, scale);
        if (vmost(vabs(*point)) > LARGEST) fail(L, "mesh", "scale must keep every point within 1e12 m");
    }
    MeshResult result = shape_triangles(&def->collider.shape, surfaces->points.items, surfaces->points.count,
                                        surfaces->faces.items, (size_t)surfaces->faces.count);
    array_free(&surfaces->points);
    array_free(&surfaces->faces);
    if (result == MESH_EMPTY) fail(L, "mesh", "no face has any area");
    if (result == MESH_TOO_MANY) fail(L, "mesh", "it may have at most %d triangles", MOST_TRIANGLES);
    if (result != MESH_OK) check_status(L, "mesh", STATUS_NO_MEMORY);
}
