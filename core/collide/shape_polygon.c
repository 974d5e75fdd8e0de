// Polygons: an outline in x and y, cut into convex tiles and given a depth.
#include "collide/shape_types.h"

#define THINNEST 1e-9 // m, and as much again for each metre from the centre: a thinner tile is rounding
#define MOST_SLABS 256
#define NO_TILE (-1)

static double perimeter_of(const Tile *tile, unsigned sides)
{
    double sum = 0;
    for (int k = 0; k < tile->count; k++) {
        Flat a = tile->points[k], b = tile->points[(k + 1) % tile->count];
        if (sides >> k & 1) sum += sqrt(square(b.x - a.x) + square(b.y - a.y));
    }
    return sum;
}

static Bounds tile_bounds(const Tile *tile)
{
    Bounds bounds = BOUNDS_EMPTY;
    for (int k = 0; k < tile->count; k++) bounds = bounds_include(bounds, vec(tile->points[k].x, tile->points[k].y, 0));
    return bounds;
}

/// Drops corners that are all but straight, or all but on the next, since a prism needs a plane for each side.
static void tidy(Tile *tile, double thinnest)
{
    for (int k = 0; k < tile->count && tile->count >= 3; k++) {
        int before = (k + tile->count - 1) % tile->count;
        Flat a = tile->points[before], b = tile->points[k], c = tile->points[(k + 1) % tile->count];
        if (flat_turn(a, b, c) > thinnest * (fabs(c.x - a.x) + fabs(c.y - a.y))) continue;
        bool second_is_longer = fabs(c.x - b.x) + fabs(c.y - b.y) > fabs(b.x - a.x) + fabs(b.y - a.y);
        unsigned outer = tile->outer;
        if (second_is_longer) outer = (outer & ~(1U << before)) | (outer >> k & 1) << before;
        tile->outer = (outer & ((1U << k) - 1)) | outer >> (k + 1) << k;
        for (int i = k; i + 1 < tile->count; i++) tile->points[i] = tile->points[i + 1];
        tile->count--;
        k = -1;
    }
}

bool mesh_add_tile(Mesh *mesh, Tile tile)
{
    tidy(&tile, THINNEST * (1 + fabs(tile.points[0].x) + fabs(tile.points[0].y)));
    return tile.count < 3 || (array_push(&mesh->tiles, tile) && mesh_add_part(mesh, tile_bounds(&tile)));
}

/// Triangles are joined to their neighbours while that stays convex, after Hertel and Mehlhorn.
typedef struct Tiling {
    const Flat *points;
    int count;
    ARRAY(Tile) tiles; ///< The last side of each is the cut that made it.
    int *beyond;       ///< For each point: the tile across the side that begins there, or NO_TILE.
} Tiling;

/// Puts `other` in place of side `k` of `tile`, if the two make one.
static void absorb(Tile *tile, int k, Tile *other)
{
    int extra = other->count - 2, n = tile->count;
    if (n + extra > PRISM_SIDES || flat_turn(tile->points[(k + n - 1) % n], tile->points[k], other->points[1]) < 0 ||
        flat_turn(other->points[extra], tile->points[k + 1], tile->points[(k + 2) % n]) < 0)
        return;
    for (int i = n - 1; i > k; i--) tile->points[i + extra] = tile->points[i];
    for (int i = 1; i <= extra; i++) tile->points[k + i] = other->points[i];
    tile->outer = (tile->outer & ((1U << k) - 1)) | other->outer << k | tile->outer >> (k + 1) << (k + 1 + extra);
    tile->count += extra;
    other->count = 0;
}

static bool add_ear(void *context, int before, int corner, int after)
{
    Tiling *tiling = context;
    const int starts[] = {before, corner};
    Tile tile = {3, 0, {tiling->points[before], tiling->points[corner], tiling->points[after]}};
    for (int k = 0; k < 2; k++) tile.outer |= (unsigned)(tiling->beyond[starts[k]] == NO_TILE) << k;
    tile.outer |= (unsigned)((after + 1) % tiling->count == before) << 2;
    for (int k = 1; k >= 0; k--)
        if (tiling->beyond[starts[k]] != NO_TILE) absorb(&tile, k, &tiling->tiles.items[tiling->beyond[starts[k]]]);
    tiling->beyond[before] = tiling->tiles.count;
    return array_push(&tiling->tiles, tile);
}

static bool is_convex(const Flat *points, int count)
{
    for (int i = 0; i < count; i++)
        if (flat_turn(points[i], points[(i + 1) % count], points[(i + 2) % count]) < 0) return false;
    return true;
}

MeshResult shape_polygon(Shape *shape, const Flat *outline, int count)
{
    Tiling tiling = {outline, count, .beyond = malloc((size_t)count * sizeof(int))};
    bool made = (shape->mesh = mesh_create()) && tiling.beyond;
    for (int i = 0; made && i < count; i++) tiling.beyond[i] = NO_TILE;
    if (made && count <= PRISM_SIDES && is_convex(outline, count)) {
        Tile whole = {count, (1U << count) - 1};
        for (int i = 0; i < count; i++) whole.points[i] = outline[i];
        made = array_push(&tiling.tiles, whole);
    } else if (made) {
        made = outline_clip_ears(outline, count, add_ear, &tiling);
    }
    for (int i = 0; made && i < tiling.tiles.count; i++) made = mesh_add_tile(shape->mesh, tiling.tiles.items[i]);
    free(tiling.beyond);
    array_free(&tiling.tiles);
    return mesh_outcome(shape, made, MOST_TILES);
}

static double polygon_area(const Shape *shape)
{
    double area = 0;
    for (int i = 0; i < shape->mesh->tiles.count; i++)
        area += outline_area(shape->mesh->tiles.items[i].points, shape->mesh->tiles.items[i].count, NULL);
    return area;
}

static bool finish_polygon(Shape *shape)
{
    double area = polygon_area(shape), perimeter = 0;
    for (int i = 0; i < shape->mesh->tiles.count; i++)
        perimeter += perimeter_of(&shape->mesh->tiles.items[i], shape->mesh->tiles.items[i].outer);
    finish_fixed(shape, extruded_bounds(shape), lesser(perimeter > 0 ? area / perimeter : INFINITY, shape->length / 2));
    shape->area = (2 * area + perimeter * shape->length) / 4;
    return true;
}

static void build_tile(const Shape *shape, int index, Slab *slab)
{
    const Tile *tile = &shape->mesh->tiles.items[index];
    Vec3 corners[PRISM_SIDES];
    for (int k = 0; k < tile->count; k++) corners[k] = vec(tile->points[k].x, tile->points[k].y, 0);
    slab_build(slab, corners, tile->count, shape->length / 2);
}

/// A polygon in a heap is asked for its parts many times in each step. False if memory runs out.
static bool keep_slabs(const Shape *shape)
{
    Mesh *mesh = shape->mesh;
    if (mesh->tiles.count == 0 || mesh->tiles.count > MOST_SLABS) return true;
    if (!(mesh->slabs = malloc((size_t)mesh->tiles.count * sizeof(Slab)))) return false;
    for (int i = 0; i < mesh->tiles.count; i++) build_tile(shape, i, &mesh->slabs[i]);
    mesh->slab_depth = shape->length;
    return true;
}

static MeshResult centre_polygon(Shape *shape, const Shape *old, Vec3 *centre)
{
    const Tile *tiles = old->mesh->tiles.items;
    double whole = polygon_area(old);
    *centre = VEC_ZERO;
    for (int i = 0; i < old->mesh->tiles.count; i++) {
        Flat own;
        double area = outline_area(tiles[i].points, tiles[i].count, &own);
        *centre = vmadd(*centre, vec(own.x, own.y, 0), area / whole);
    }
    shape->mesh = mesh_create();
    bool made = shape->mesh;
    for (int i = 0; made && i < old->mesh->tiles.count; i++) {
        Tile tile = tiles[i];
        for (int k = 0; k < tile.count; k++)
            tile.points[k] = (Flat){tile.points[k].x - centre->x, tile.points[k].y - centre->y};
        made = mesh_add_tile(shape->mesh, tile);
    }
    return mesh_outcome(shape, made && keep_slabs(shape), MOST_TILES);
}

static double polygon_volume(const Shape *shape)
{
    return polygon_area(shape) * shape->length;
}

// For a triangle with corners 0, a and b, and s = a + b, the integral of x·xᵀ is area · (a·aᵀ + b·bᵀ + s·sᵀ) / 12.
static Inertia polygon_inertia(const Shape *shape)
{
    Mat3 spread = {0};
    double area = polygon_area(shape);
    if (!(area > 0)) return (Inertia){{1, 1, 1}, QUAT_IDENTITY};
    for (const Tile *tile = shape->mesh->tiles.items; tile < shape->mesh->tiles.items + shape->mesh->tiles.count;
         tile++)
        for (int k = 0; k < tile->count; k++) {
            Flat first = tile->points[k], second = tile->points[(k + 1) % tile->count];
            Vec3 a = {first.x, first.y, 0}, b = {second.x, second.y, 0}, terms[] = {a, b, vadd(a, b)};
            for (int i = 0; i < 3; i++) mat_add_outer(&spread, terms[i], vcross(a, b).z / (24 * area));
        }
    spread.z.z = square(shape->length) / 12;
    return inertia_from_spread(&spread);
}

static void tile_part(const Shape *shape, UNUSED const Shape *other, int index, Part *part)
{
    const Mesh *mesh = shape->mesh;
    bool kept = mesh->slabs && mesh->slab_depth == shape->length;
    if (!kept) build_tile(shape, index, &part->slab);
    part_set_slab(part, kept ? &mesh->slabs[index] : &part->slab);
    part->half_depth = shape->length / 2;
}

const ShapeType polygon_type = {.finish = finish_polygon,
                                .inertia = polygon_inertia,
                                .volume = polygon_volume,
                                .centre = centre_polygon,
                                .part = tile_part,
                                PARTS_IN_TREE};
