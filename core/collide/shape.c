#include "collide/shape.h"

#include <stdlib.h>

#define RING_PARTS 64 // against anything but a sphere, a ring is a polygon of capsules

static Mesh *mesh_create(void)
{
    Mesh *mesh = calloc(1, sizeof *mesh);
    if (mesh) mesh->references = 1;
    return mesh;
}

void shape_retain(const Shape *shape)
{
    if (shape->mesh) shape->mesh->references++;
}

void shape_release(Shape *shape)
{
    if (shape->mesh && --shape->mesh->references == 0) {
        hull_free(&shape->mesh->hull);
        free(shape->mesh->terrain.heights);
        free(shape->mesh);
    }
    shape->mesh = NULL;
}

HullResult shape_convex_hull(Shape *shape, const Vec3 *points, int count, Vec3 *centre)
{
    shape->mesh = mesh_create();
    HullResult result = shape->mesh ? convex_hull(&shape->mesh->hull, points, count) : HULL_NO_MEMORY;
    if (result == HULL_OK) {
        *centre = hull_mass(&shape->mesh->hull).centre;
        hull_shift(&shape->mesh->hull, vneg(*centre));
        shape_finish(shape);
        if (!(shape->inner_radius > 1e-7 * shape->bounding_radius)) result = HULL_FLAT;
    }
    if (result != HULL_OK) shape_release(shape);
    return result;
}

bool shape_allocate_terrain(Shape *shape, int columns, int rows)
{
    shape->mesh = mesh_create();
    if (!shape->mesh) return false;
    shape->mesh->terrain = (Terrain){columns, rows, calloc((size_t)columns * (size_t)rows, sizeof(double))};
    if (!shape->mesh->terrain.heights) shape_release(shape);
    return shape->mesh;
}

static void finish_round(Shape *shape, double length)
{
    // A cylinder and two half balls, weighted by volume.
    double r = shape->radius, tube = length / (length + 4 * r / 3), caps = 1 - tube;
    double along = tube * r * r / 2 + caps * r * r * (shape->hollow ? 2.0 / 3 : 0.4);
    double across =
        tube * (r * r / 4 + length * length / 12) + caps * (0.4 * r * r + length * length / 4 + 3 * length * r / 8);
    shape->inertia = length > 0 ? vec(along, across, across) : vec(along, along, along);
    shape->bounding_radius = r + length / 2;
    shape->inner_radius = r;
    shape->area = PI * r * (r + length / 2);
    shape->bounds = bounds_around(VEC_ZERO, vec(shape->bounding_radius, r, r));
}

static bool finish_box(Shape *shape)
{
    Vec3 size = shape->size, half = vscale(size, 0.5), squares = vmul(size, size);
    Mesh *mesh = mesh_create();
    if (!mesh || !hull_box(&mesh->hull, half)) {
        free(mesh);
        return false;
    }
    shape_release(shape);
    shape->mesh = mesh;
    shape->inertia = vdiv(vec(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y), 12);
    shape->bounding_radius = vlength(half);
    shape->inner_radius = vleast(half);
    shape->area = (size.x * size.y + size.y * size.z + size.z * size.x) / 2;
    shape->bounds = bounds_around(VEC_ZERO, half);
    return true;
}

static void finish_hull(Shape *shape)
{
    const Hull *hull = &shape->mesh->hull;
    HullMass mass = hull_mass(hull);
    shape->inertia = mat_principal(&mass.inertia, &shape->axes);
    shape->area = mass.area / 4;
    shape->bounding_radius = 0;
    shape->inner_radius = INFINITY;
    shape->bounds = BOUNDS_EMPTY;
    for (int i = 0; i < hull->point_count; i++) {
        shape->bounding_radius = greater(shape->bounding_radius, vlength(hull->points[i]));
        shape->bounds = bounds_include(shape->bounds, hull->points[i]);
    }
    for (int f = 0; f < hull->face_count; f++) shape->inner_radius = lesser(shape->inner_radius, hull->faces[f].offset);
}

/// Shapes that are always static need a size, but no real inertia.
static void finish_fixed(Shape *shape, Bounds bounds, double inner_radius)
{
    shape->bounds = bounds;
    shape->bounding_radius = vlength(vmax(vabs(bounds.low), vabs(bounds.high)));
    shape->inner_radius = inner_radius;
    shape->inertia = vec(1, 1, 1);
}

static void finish_terrain(Shape *shape)
{
    const Terrain *terrain = &shape->mesh->terrain;
    Bounds bounds = BOUNDS_EMPTY;
    for (int row = 0; row < terrain->rows; row++)
        for (int column = 0; column < terrain->columns; column++)
            bounds = bounds_include(bounds, terrain_point(shape, column, row));
    double skirt = greater(shape->size.x, shape->size.z) / 20;
    bounds.low.y -= skirt;
    finish_fixed(shape, bounds, skirt / 2);
}

bool shape_finish(Shape *shape)
{
    shape->axes = QUAT_IDENTITY;
    double outer = shape->radius + shape->tube;
    switch (shape->kind) {
    case SHAPE_GROUND: finish_fixed(shape, bounds_grow((Bounds){0}, PLANE_SIZE), PLANE_SIZE); break;
    case SHAPE_SPHERE: finish_round(shape, 0); break;
    case SHAPE_CAPSULE: finish_round(shape, shape->length); break;
    case SHAPE_BOX: return finish_box(shape);
    case SHAPE_HULL: finish_hull(shape); break;
    case SHAPE_RING: finish_fixed(shape, bounds_around(VEC_ZERO, vec(outer, shape->tube, outer)), shape->tube); break;
    case SHAPE_TERRAIN: finish_terrain(shape); break;
    }
    return true;
}

bool shape_is_isotropic(const Shape *shape)
{
    return vmost(shape->inertia) - vleast(shape->inertia) <= 1e-14 * shape->inertia.x;
}

Bounds shape_bounds(const Shape *shape, Quat rot)
{
    if (shape->kind == SHAPE_SPHERE) return shape->bounds;
    Mat3 m = quat_matrix(rot), sizes = {vabs(m.x), vabs(m.y), vabs(m.z)};
    return bounds_around(mat_apply(&m, bounds_centre(shape->bounds)),
                         mat_apply(&sizes, vscale(bounds_size(shape->bounds), 0.5)));
}

Vec3 terrain_point(const Shape *shape, int column, int row)
{
    const Terrain *terrain = &shape->mesh->terrain;
    return vmul(shape->size,
                vec((double)column / (terrain->columns - 1) - 0.5, terrain->heights[row * terrain->columns + column],
                    (double)row / (terrain->rows - 1) - 0.5));
}

bool shape_is_compound(const Shape *shape, const Shape *other)
{
    return shape->kind == SHAPE_TERRAIN || (shape->kind == SHAPE_RING && other->kind != SHAPE_SPHERE);
}

static Vec3 ring_point(const Shape *shape, int index)
{
    return vscale(direction(0, index * 360.0 / RING_PARTS), shape->radius);
}

/// Each cell of the grid is two triangles.
static void terrain_triangle(const Shape *shape, int index, Vec3 top[3])
{
    int cells = shape->mesh->terrain.columns - 1, column = index / 2 % cells, row = index / 2 / cells, odd = index % 2;
    top[0] = terrain_point(shape, column, row);
    top[1] = terrain_point(shape, column + odd, row + 1);
    top[2] = terrain_point(shape, column + 1, row + 1 - odd);
}

static void set_segment(Part *part, Vec3 from, Vec3 to, double radius)
{
    part->form = FORM_SEGMENT;
    part->count = 2;
    part->ends[0] = from;
    part->ends[1] = to;
    part->radius = radius;
    part->centre = vlerp(from, to, 0.5);
    part->bounding_radius = vdistance(from, to) / 2 + radius;
}

static void set_hull(Part *part, const Hull *hull)
{
    part->form = FORM_HULL;
    part->hull = hull;
    part->count = hull->point_count;
    part->points = hull->points;
}

static void set_terrain_part(Part *part, const Shape *shape, int index)
{
    Vec3 top[3];
    terrain_triangle(shape, index, top);
    hull_prism(&part->prism, top, shape->bounds.low.y);
    set_hull(part, &part->prism.hull);
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < part->count; i++) bounds = bounds_include(bounds, part->points[i]);
    part->centre = bounds_centre(bounds);
    part->bounding_radius = vlength(bounds_size(bounds)) / 2;
}

void shape_part(const Shape *shape, const Shape *other, int index, Part *part)
{
    part->form = FORM_POINT;
    part->count = 1;
    part->points = part->ends;
    part->hull = NULL;
    part->radius = part->ring = 0;
    part->centre = part->ends[0] = part->ends[1] = VEC_ZERO;
    part->bounding_radius = shape->bounding_radius;
    part->inner_radius = shape->inner_radius;
    switch (shape->kind) {
    case SHAPE_GROUND: part->form = FORM_PLANE; break;
    case SHAPE_SPHERE: part->radius = shape->radius; break;
    case SHAPE_CAPSULE:
        set_segment(part, vec(-shape->length / 2, 0, 0), vec(shape->length / 2, 0, 0), shape->radius);
        break;
    case SHAPE_BOX:
    case SHAPE_HULL: set_hull(part, &shape->mesh->hull); break;
    case SHAPE_TERRAIN: set_terrain_part(part, shape, index); break;
    case SHAPE_RING:
        if (shape_is_compound(shape, other)) {
            set_segment(part, ring_point(shape, index), ring_point(shape, index + 1), shape->tube);
        } else {
            part->form = FORM_RING;
            part->ring = shape->radius;
            part->radius = shape->tube;
        }
        break;
    }
}

/// The cell, of `count` - 1 across `size`, that holds the coordinate.
static int cell_of(double coordinate, double size, int count)
{
    return (int)clamp(floor((coordinate / size + 0.5) * (count - 1)), 0, count - 2);
}

static void visit_terrain(const Shape *shape, Bounds region, void (*visit)(void *, int), void *context)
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

void shape_visit_parts(const Shape *shape, Bounds region, void (*visit)(void *context, int index), void *context)
{
    if (shape->kind == SHAPE_TERRAIN) {
        visit_terrain(shape, region, visit, context);
        return;
    }
    for (int i = 0; i < RING_PARTS; i++)
        if (bounds_overlap(
                region, bounds_grow(bounds_around(ring_point(shape, i), VEC_ZERO), shape->tube + shape_grain(shape))))
            visit(context, i);
}

double shape_grain(const Shape *shape)
{
    if (shape->kind == SHAPE_RING) return 2 * PI * shape->radius / RING_PARTS;
    return lesser(shape->size.x / (shape->mesh->terrain.columns - 1), shape->size.z / (shape->mesh->terrain.rows - 1));
}
