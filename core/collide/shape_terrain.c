// Height fields. Each triangle is a prism that reaches below the lowest point.
#include "collide/shape_types.h"

#include <stdlib.h>

bool shape_allocate_terrain(Shape *shape, int columns, int rows)
{
    shape->mesh = mesh_create();
    if (!shape->mesh) return false;
    shape->mesh->terrain = (Terrain){columns, rows, calloc((size_t)columns * (size_t)rows, sizeof(double))};
    if (!shape->mesh->terrain.heights) shape_release(shape);
    return shape->mesh;
}

Vec3 terrain_point(const Shape *shape, int column, int row)
{
    const Terrain *terrain = &shape->mesh->terrain;
    return vmul(shape->size,
                vec((double)column / (terrain->columns - 1) - 0.5, terrain->heights[row * terrain->columns + column],
                    (double)row / (terrain->rows - 1) - 0.5));
}

static bool finish_terrain(Shape *shape)
{
    const Terrain *terrain = &shape->mesh->terrain;
    Bounds bounds = BOUNDS_EMPTY;
    for (int row = 0; row < terrain->rows; row++)
        for (int column = 0; column < terrain->columns; column++)
            bounds = bounds_include(bounds, terrain_point(shape, column, row));
    double skirt = greater(shape->size.x, shape->size.z) / 20;
    bounds.low.y -= skirt;
    finish_fixed(shape, bounds, skirt / 2);
    return true;
}

/// Each cell of the grid is two triangles.
static void terrain_triangle(const Shape *shape, int index, Vec3 top[3])
{
    int cells = shape->mesh->terrain.columns - 1, column = index / 2 % cells, row = index / 2 / cells, odd = index % 2;
    top[0] = terrain_point(shape, column, row);
    top[1] = terrain_point(shape, column + odd, row + 1);
    top[2] = terrain_point(shape, column + 1, row + 1 - odd);
}

static void terrain_part(const Shape *shape, UNUSED const Shape *other, int index, Part *part)
{
    Vec3 top[3];
    terrain_triangle(shape, index, top);
    hull_prism(&part->slab.prism, top, shape->bounds.low.y);
    part_set_hull(part, &part->slab.prism.hull);
    Bounds bounds = bounds_of_points(part->points, part->count);
    part->centre = bounds_centre(bounds);
    part->bounding_radius = vlength(bounds_size(bounds)) / 2;
}

/// The cell, of `count` - 1 across `size`, that holds the coordinate.
static int cell_of(double coordinate, double size, int count)
{
    return (int)clamp(floor((coordinate / size + 0.5) * (count - 1)), 0, count - 2);
}

static void visit_terrain(const Shape *shape, Bounds region, PartVisitor visit, void *context)
{
    const Terrain *terrain = &shape->mesh->terrain;
    int first = cell_of(region.low.x, shape->size.x, terrain->columns),
        last = cell_of(region.high.x, shape->size.x, terrain->columns);
    int last_row = cell_of(region.high.z, shape->size.z, terrain->rows);
    for (int row = cell_of(region.low.z, shape->size.z, terrain->rows); row <= last_row; row++) {
        int base = 2 * row * (terrain->columns - 1);
        for (int index = base + 2 * first; index <= base + 2 * last + 1; index++) {
            Vec3 top[3];
            terrain_triangle(shape, index, top);
            if (greater(top[0].y, greater(top[1].y, top[2].y)) >= region.low.y) visit(context, index);
        }
    }
}

static int count_triangles(const Shape *shape, UNUSED const Shape *other)
{
    return 2 * (shape->mesh->terrain.columns - 1) * (shape->mesh->terrain.rows - 1);
}

static double cell_size(const Shape *shape)
{
    return lesser(shape->size.x / (shape->mesh->terrain.columns - 1), shape->size.z / (shape->mesh->terrain.rows - 1));
}

const ShapeType terrain_type = {.always_static = true,
                                .finish = finish_terrain,
                                .part = terrain_part,
                                .part_count = count_triangles,
                                .visit_parts = visit_terrain,
                                .grain = cell_size};
