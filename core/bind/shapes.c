#include "bind/shapes.h"

#include "bind/vector.h"
#include "collide/mesh.h"

#define MOST_HULL_INPUT 100000
#define MOST_TERRAIN_SIDE 4097

// clang-format off
#define SIZE {"size", OPTION_SIZE, .offset = AT(BodyDef, collider.shape.size)}
#define HOLLOW {"hollow", OPTION_BOOLEAN, .offset = AT(BodyDef, collider.shape.hollow)}
#define LENGTH(key, least) {key, OPTION_NUMBER, AT(BodyDef, collider.shape.length), .min = (least), .max = 1e8}
#define LIST(key) {key, OPTION_TABLE, .offset = IN_LUA}
// clang-format on

const Option shape_options[SHAPE_KINDS][5] = {
    [SHAPE_SPHERE] = {HOLLOW},
    [SHAPE_BOX] = {SIZE},
    [SHAPE_CAPSULE] = {LENGTH("length", 0)},
    [SHAPE_HULL] = {LIST("points")},
    [SHAPE_RING] = {LENGTH("tube", SMALLEST)},
    [SHAPE_TERRAIN] = {SIZE, LIST("heights")},
    [SHAPE_CYLINDER] = {LENGTH("length", 1e-6), HOLLOW},
    [SHAPE_POLYGON] = {LIST("points"), LENGTH("depth", 1e-6)},
    [SHAPE_CHAIN] = {LIST("points"), LENGTH("depth", 1e-6), {"closed", OPTION_BOOLEAN, .offset = IN_LUA}},
    [SHAPE_MESH] = {LIST("points"),
                    LIST("faces"),
                    {"file", OPTION_STRING, .offset = IN_LUA},
                    {"scale", OPTION_ANY, .offset = IN_LUA}},
    [SHAPE_COMPOUND] = {LIST("parts")},
};

void take_radius(lua_State *L, const char *what, BodyDef *def)
{
    Shape *shape = &def->collider.shape;
    shape->radius = def->traits.projectile.radius;
    if (shape->kind == SHAPE_RING && shape->tube >= shape->radius)
        fail(L, what, "tube must be below the radius, %g, got %g", shape->radius, shape->tube);
}

Vec3 *read_points(lua_State *L, const char *what, int options, int fewest, int most, int *count)
{
    if (option_fetch(L, options, "points") != LUA_TTABLE)
        fail(L, what, "points is missing: it must be a list of at least %d vectors", fewest);
    int list = lua_gettop(L);
    size_t length = lua_rawlen(L, list);
    if (length < (size_t)(fewest > 3 ? 3 : fewest) || length > (size_t)most) // three make no hull, but a better message
        fail(L, what, "points must list from %d to %d vectors, got %zu", fewest, most, length);
    Vec3 *points = lua_newuserdatauv(L, length * sizeof *points, 0);
    *count = (int)length;
    for (int i = 0; i < *count; i++, lua_pop(L, 1)) {
        points[i] = VEC_ZERO;
        lua_rawgeti(L, list, i + 1);
        if (!to_vector(L, -1, &points[i]) || !vfinite(points[i]) || vmost(vabs(points[i])) > LARGEST)
            check_vector(L, list + 2, what, lua_pushfstring(L, "points[%d]", i + 1));
    }
    return points;
}

static void move_centre(BodyDef *def, Vec3 centre)
{
    def->state.pos = vadd(def->state.pos, rotate(def->state.rot, centre));
}

static void read_hull(lua_State *L, const char *what, int options, BodyDef *def)
{
    int count;
    Vec3 *points = read_points(L, what, options, 4, MOST_HULL_INPUT, &count), centre;
    switch (shape_convex_hull(&def->collider.shape, points, count, &centre)) {
    case HULL_OK: move_centre(def, centre); break;
    case HULL_FLAT:
        fail(L, what,
             "points must enclose a volume, but these lie in one plane: give at least 4, with some depth in z, or make "
             "a polygon");
    case HULL_TOO_MANY: fail(L, what, "points must make a hull of at most %d corners", HULL_MAX_POINTS);
    case HULL_NO_MEMORY: check_status(L, what, STATUS_NO_MEMORY);
    }
}

static bool is_same_place(Vec3 a, Vec3 b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y) <= 1e-12 * (fabs(a.x) + fabs(a.y));
}

/// A point that repeats the one before it, or the last one the first, is left out.
static void read_polygon(lua_State *L, const char *what, int options, BodyDef *def)
{
    int given, count = 0, sides[2];
    const Vec3 *points = read_points(L, what, options, 3, MOST_OUTLINE, &given);
    Flat *outline = lua_newuserdatauv(L, (size_t)given * (sizeof *outline + sizeof(int)), 0);
    int *numbers = (int *)(outline + given);
    for (int i = 0; i < given; i++) {
        if (is_same_place(points[i], points[(i + 1) % given])) continue;
        numbers[count] = i + 1;
        outline[count++] = (Flat){points[i].x, points[i].y};
    }
    double area = count >= 3 ? outline_area(outline, count, NULL) : 0;
    if (count > 3 && outline_crosses(outline, count, sides))
        fail(L, what,
             "points must make an outline that never meets itself, but the side from points[%d] meets the side from "
             "points[%d]",
             numbers[sides[0]], numbers[sides[1]]);
    for (int i = 0; area < 0 && i < count / 2; i++) {
        Flat swap = outline[i];
        outline[i] = outline[count - 1 - i];
        outline[count - 1 - i] = swap;
    }
    MeshResult result = area == 0 ? MESH_EMPTY : shape_polygon(&def->collider.shape, outline, count);
    if (result == MESH_EMPTY)
        fail(L, what, "points must enclose an area in x and y, but these lie on a line: a chain needs none");
    if (result != MESH_OK) check_status(L, what, STATUS_NO_MEMORY);
}

static void read_chain(lua_State *L, const char *what, int options, BodyDef *def)
{
    int count;
    const Vec3 *points = read_points(L, what, options, 2, MOST_TRIANGLES, &count);
    option_fetch(L, options, "closed");
    MeshResult result = shape_chain(&def->collider.shape, points, count, lua_toboolean(L, -1));
    if (result == MESH_EMPTY) fail(L, what, "points must not all have the same x and y");
    if (result != MESH_OK) check_status(L, what, STATUS_NO_MEMORY);
}

/// Copies the row on top of the stack, popping it. `row` is 0 if it is the only one.
static void read_row(lua_State *L, int row, int columns, double *heights)
{
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) != (size_t)columns)
        fail(L, "terrain", "heights must have rows of equal length, but row 1 has %d numbers and row %d has %d",
             columns, row, lua_istable(L, -1) ? (int)lua_rawlen(L, -1) : 0);
    for (int i = 0; i < columns; i++, lua_pop(L, 1)) {
        heights[i] = lua_rawgeti(L, -1, i + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (fabs(heights[i]) <= 1e8) continue;
        int value = lua_gettop(L);
        check_number(L, value, "terrain",
                     row ? lua_pushfstring(L, "heights[%d][%d]", row, i + 1) : lua_pushfstring(L, "heights[%d]", i + 1),
                     -1e8, 1e8);
    }
    lua_pop(L, 1);
}

void read_heights(lua_State *L, int list, Shape *shape, bool sized)
{
    luaL_checktype(L, list, LUA_TTABLE);
    bool nested = lua_rawgeti(L, list, 1) == LUA_TTABLE;
    size_t rows = nested ? lua_rawlen(L, list) : 1, columns = lua_rawlen(L, nested ? -1 : list);
    if (columns < 2 || columns > MOST_TERRAIN_SIDE || rows > MOST_TERRAIN_SIDE)
        fail(L, "terrain",
             "heights must have from 2 to %d numbers in a row, and no more rows than that, got %zu by %zu",
             MOST_TERRAIN_SIDE, columns, rows);
    double *heights = lua_newuserdatauv(L, rows * columns * sizeof *heights, 0);
    for (size_t row = 0; row < rows; row++) {
        if (nested)
            lua_rawgeti(L, list, (lua_Integer)row + 1);
        else
            lua_pushvalue(L, list);
        read_row(L, nested ? (int)row + 1 : 0, (int)columns, heights + row * columns);
    }
    size_t kept = rows > 1 ? rows : 2; // one row runs the whole depth
    if (!sized) shape->size = vec((double)columns - 1, 1, (double)kept - 1);
    if (!shape_allocate_terrain(shape, (int)columns, (int)kept)) check_status(L, "terrain", STATUS_NO_MEMORY);
    for (size_t i = 0; i < kept * columns; i++)
        shape->mesh->terrain.heights[i] = heights[rows > 1 || i < columns ? i : i - columns];
    lua_pop(L, 2);
}

static void read_terrain(lua_State *L, int options, int pictured_heights, BodyDef *def)
{
    bool pictured = option_given(L, options, "image");
    if ((option_fetch(L, options, "heights") != LUA_TNIL) == pictured)
        fail(L, "terrain", "give either heights (a row, or rows, of numbers) or a grey image");
    read_heights(L, pictured ? pictured_heights : lua_gettop(L), &def->collider.shape,
                 option_given(L, options, "size"));
}

void read_shape(lua_State *L, const char *what, int options, int extra, BodyDef *def)
{
    Shape *shape = &def->collider.shape;
    switch (shape->kind) {
    case SHAPE_HULL: read_hull(L, what, options, def); break;
    case SHAPE_POLYGON: read_polygon(L, what, options, def); break;
    case SHAPE_CHAIN: read_chain(L, what, options, def); break;
    case SHAPE_TERRAIN: read_terrain(L, options, extra, def); break;
    case SHAPE_MESH: read_mesh(L, options, extra, def); break;
    case SHAPE_COMPOUND: read_compound(L, options, def); break;
    default: break;
    }
    bool had_mesh = shape->mesh;
    if (def->traits.kind == KIND_DYNAMIC) move_centre(def, shape_centre(shape));
    if ((had_mesh && !shape->mesh) || !shape_finish(shape)) check_status(L, what, STATUS_NO_MEMORY);
}
