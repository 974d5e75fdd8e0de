// Triangle meshes and chains: surfaces with no inside. Each triangle or stretch of wall is a very thin prism.
#include "collide/shape_types.h"

#define THINNESS 1e-11 // of its distance from the centre: enough for rounding to tell its two sides apart
#define FLATTEST 1e-9  // of a triangle's longest side: with less height than this it is a line
#define SHORTEST 1e-9  // m, of a chain's stretch

static void set_sheet(Part *part, const Vec3 *corners, int count)
{
    double size = 0;
    for (int i = 0; i < count; i++) size = greater(size, vmost(vabs(corners[i])));
    slab_build(&part->slab, corners, count, THINNESS * size);
    part_set_slab(part, &part->slab);
    part->is_sheet = true;
}

/// It has no thickness, so its parts' size stands in.
static double sheet_radius(const Shape *shape)
{
    return lesser(0.01, tree_grain(shape) / 10);
}

/// One face, as it is cut into triangles.
typedef struct Cutting {
    Mesh *mesh;
    const int *corners;
} Cutting;

static bool add_triangle(void *context, int a, int b, int c)
{
    const Cutting *cutting = context;
    Mesh *mesh = cutting->mesh;
    Triangle triangle = {{cutting->corners[a], cutting->corners[b], cutting->corners[c]}};
    Vec3 at[3];
    Bounds bounds = BOUNDS_EMPTY;
    for (int k = 0; k < 3; k++) bounds = bounds_include(bounds, at[k] = mesh->points.items[triangle.corners[k]]);
    if (!(vlength(vcross(vsub(at[1], at[0]), vsub(at[2], at[0]))) > FLATTEST * square(vmost(bounds_size(bounds)))))
        return true;
    return array_push(&mesh->triangles, triangle) && mesh_add_part(mesh, bounds);
}

/// A face of more corners may be concave, so it is laid flat and cut there.
static bool add_face(Mesh *mesh, const int *corners, int count)
{
    Cutting cutting = {mesh, corners};
    if (count == 3) return add_triangle(&cutting, 0, 1, 2);
    const Vec3 *points = mesh->points.items, first = points[corners[0]];
    Vec3 normal = VEC_ZERO;
    for (int k = 2; k < count; k++)
        normal = vadd(normal, vcross(vsub(points[corners[k - 1]], first), vsub(points[corners[k]], first)));
    normal = vunit_or(normal, VEC_UP);
    Vec3 x = vperpendicular(normal), y = vcross(normal, x);
    Flat *flat = malloc((size_t)count * sizeof *flat);
    for (int k = 0; flat && k < count; k++) flat[k] = (Flat){vdot(points[corners[k]], x), vdot(points[corners[k]], y)};
    bool added = flat && outline_clip_ears(flat, count, add_triangle, &cutting);
    free(flat);
    return added;
}

MeshResult shape_triangles(Shape *shape, const Vec3 *points, int count, const int *faces, size_t face_numbers)
{
    Mesh *mesh = shape->mesh = mesh_create();
    bool made = mesh && array_resize(&mesh->points, count);
    for (int i = 0; made && i < count; i++) mesh->points.items[i] = points[i];
    for (const int *face = faces; made && face < faces + face_numbers; face += 1 + *face)
        made = add_face(mesh, face + 1, *face);
    return mesh_outcome(shape, made, MOST_TRIANGLES);
}

static bool finish_mesh(Shape *shape)
{
    finish_fixed(shape, shape->mesh->bounds, sheet_radius(shape));
    return true;
}

static void triangle_part(const Shape *shape, UNUSED const Shape *other, int index, Part *part)
{
    const int *corners = shape->mesh->triangles.items[index].corners;
    const Vec3 *points = shape->mesh->points.items;
    set_sheet(part, (Vec3[]){points[corners[0]], points[corners[1]], points[corners[2]]}, 3);
}

MeshResult shape_chain(Shape *shape, const Vec3 *points, int count, bool closed)
{
    Mesh *mesh = shape->mesh = mesh_create();
    bool made = mesh;
    for (int i = 0; made && i < count + closed; i++) {
        Vec3 point = vec(points[i % count].x, points[i % count].y, 0);
        Vec3 last = i > 0 ? mesh->points.items[mesh->points.count - 1] : point;
        if (i > 0 && vdistance(point, last) < SHORTEST) continue;
        made = array_push(&mesh->points, point) &&
               (i == 0 || mesh_add_part(mesh, (Bounds){vmin(point, last), vmax(point, last)}));
    }
    return mesh_outcome(shape, made, MOST_TRIANGLES);
}

static bool finish_chain(Shape *shape)
{
    finish_fixed(shape, extruded_bounds(shape), sheet_radius(shape));
    return true;
}

static void wall_part(const Shape *shape, UNUSED const Shape *other, int index, Part *part)
{
    Vec3 a = shape->mesh->points.items[index], b = shape->mesh->points.items[index + 1],
         half = {0, 0, shape->length / 2};
    set_sheet(part, (Vec3[]){vadd(a, half), vadd(b, half), vsub(b, half), vsub(a, half)}, 4);
}

const ShapeType mesh_type = {.finish = finish_mesh, .part = triangle_part, PARTS_IN_TREE};
const ShapeType chain_type = {.always_static = true, .finish = finish_chain, .part = wall_part, PARTS_IN_TREE};
