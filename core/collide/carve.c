// Cuts a disc out of a polygon, tile by tile. What is left of a tile is convex within each wedge of the disc, so no
// outline need be followed, and caves and islands need no care.
#include "collide/shape_types.h"

#define WEDGES 32
#define MOST_CUTS 8 // that one piece goes through

/// A tile in the making.
typedef struct Scrap {
    int count;
    Flat points[PRISM_SIDES + MOST_CUTS];
    bool outer[PRISM_SIDES + MOST_CUTS];
} Scrap;

typedef struct Disc {
    Flat centre, rim[WEDGES + 1];
    double radius; ///< m, to the rim's corners
} Disc;

/// What is left of the line from `a` to `b`. A side that the cut makes is `outer` or not.
static Scrap keep_left(const Scrap *scrap, Flat a, Flat b, bool outer)
{
    Scrap kept = {0};
    for (int k = 0; k < scrap->count && kept.count + 2 <= COUNT_OF(kept.points); k++) {
        Flat here = scrap->points[k], next = scrap->points[(k + 1) % scrap->count];
        double first = flat_turn(a, b, here), second = flat_turn(a, b, next), share = first / (first - second);
        if (first > 0) {
            kept.outer[kept.count] = scrap->outer[k];
            kept.points[kept.count++] = here;
        }
        if ((first > 0) == (second > 0)) continue;
        kept.outer[kept.count] = first > 0 ? outer : scrap->outer[k];
        kept.points[kept.count++] = (Flat){here.x + (next.x - here.x) * share, here.y + (next.y - here.y) * share};
    }
    return kept;
}

/// One with too many sides makes a fan of tiles.
static bool add_scrap(Mesh *mesh, const Scrap *scrap)
{
    for (int first = 1; first + 1 < scrap->count; first += PRISM_SIDES - 2) {
        Tile tile = {1, first == 1 && scrap->outer[0], {scrap->points[0]}};
        for (int k = first; k < scrap->count && tile.count < PRISM_SIDES; k++) {
            bool is_cut = tile.count == PRISM_SIDES - 1 && k + 1 < scrap->count;
            tile.outer |= (unsigned)(scrap->outer[k] && !is_cut) << tile.count;
            tile.points[tile.count++] = scrap->points[k];
        }
        if (!mesh_add_tile(mesh, tile)) return false;
    }
    return true;
}

static Scrap within_wedges(const Scrap *scrap, const Disc *disc, int first, int end)
{
    Scrap half = keep_left(scrap, disc->centre, disc->rim[first], false);
    return keep_left(&half, disc->rim[end], disc->centre, false);
}

/// Neighbouring wedges in which the disc takes nothing stay as one, up to a quarter of the way round.
static bool add_outside(Mesh *mesh, const Scrap *scrap, const Disc *disc)
{
    for (int k = 0, first = 0; k < WEDGES; k++) {
        Scrap wedge = within_wedges(scrap, disc, k, k + 1);
        bool is_bitten = keep_left(&wedge, disc->rim[k], disc->rim[k + 1], false).count > 0;
        if (!is_bitten && (k + 1) % (WEDGES / 4)) continue;
        Scrap whole = first < k + !is_bitten ? within_wedges(scrap, disc, first, k + !is_bitten) : (Scrap){0};
        Scrap rest = is_bitten ? keep_left(&wedge, disc->rim[k + 1], disc->rim[k], true) : (Scrap){0};
        if (!add_scrap(mesh, &whole) || !add_scrap(mesh, &rest)) return false;
        first = k + 1;
    }
    return true;
}

static bool meets_disc(const Scrap *scrap, const Disc *disc)
{
    bool holds_centre = true;
    for (int k = 0; k < scrap->count; k++) {
        Flat a = scrap->points[k], b = scrap->points[(k + 1) % scrap->count];
        Vec3 side = {b.x - a.x, b.y - a.y, 0}, away = {disc->centre.x - a.x, disc->centre.y - a.y, 0};
        if (vdistance(away, vscale(side, clamp(vdot(away, side) / vdot(side, side), 0, 1))) < disc->radius) return true;
        holds_centre &= vcross(side, away).z >= 0;
    }
    return holds_centre;
}

/// What reaches well beyond the disc is first cut off square, so that a small hole leaves no long splinters.
static bool carve_tile(Mesh *mesh, const Tile *tile, const Disc *disc)
{
    Scrap scrap = {tile->count};
    for (int k = 0; k < tile->count; k++) {
        scrap.points[k] = tile->points[k];
        scrap.outer[k] = tile->outer >> k & 1;
    }
    if (!meets_disc(&scrap, disc)) return mesh_add_tile(mesh, *tile);
    for (int side = 0; side < 4; side++) {
        Vec3 way = direction(90 * side, 0);
        Flat a = {disc->centre.x + 1.25 * disc->radius * way.x, disc->centre.y + 1.25 * disc->radius * way.y},
             b = {a.x - way.y, a.y + way.x};
        double farthest = 0;
        for (int k = 0; k < scrap.count; k++) farthest = greater(farthest, flat_turn(b, a, scrap.points[k]));
        if (farthest < disc->radius) continue;
        Scrap beyond = keep_left(&scrap, b, a, false);
        if (!add_scrap(mesh, &beyond)) return false;
        scrap = keep_left(&scrap, a, b, false);
    }
    return add_outside(mesh, &scrap, disc);
}

MeshResult shape_carve(Shape *shape, const Shape *polygon, Flat centre, double radius)
{
    Disc disc = {centre, .radius = 2 * radius / (1 + cos(PI / WEDGES))};
    for (int k = 0; k <= WEDGES; k++) { // with a level floor, and upright walls
        Vec3 way = direction(360.0 * (k % WEDGES + 0.5) / WEDGES, 0);
        disc.rim[k] = (Flat){centre.x + disc.radius * way.x, centre.y + disc.radius * way.y};
    }
    shape->mesh = mesh_create();
    bool made = shape->mesh;
    for (int i = 0; made && i < polygon->mesh->tiles.count; i++)
        made = carve_tile(shape->mesh, &polygon->mesh->tiles.items[i], &disc);
    if (!made || shape->mesh->part_count > 0) return mesh_outcome(shape, made, MOST_TILES);
    shape->mesh->bounds = polygon->mesh->bounds; // nothing is left, and that is no fault
    return MESH_OK;
}
