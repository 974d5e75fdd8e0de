#include "collide/shape_types.h"

#include <stdatomic.h>

Mesh *mesh_create(void)
{
    static _Atomic uint64_t made;
    Mesh *mesh = malloc(sizeof *mesh);
    if (mesh) *mesh = (Mesh){.references = 1, .serial = ++made, .bounds = BOUNDS_EMPTY};
    return mesh;
}

void shape_retain(const Shape *shape)
{
    if (shape->mesh) shape->mesh->references++;
}

void shape_release(Shape *shape)
{
    Mesh *mesh = shape->mesh;
    shape->mesh = NULL;
    if (!mesh || --mesh->references > 0) return;
    hull_free(&mesh->hull);
    free(mesh->terrain.heights);
    for (int i = 0; i < mesh->members.count; i++) shape_release(&mesh->members.items[i].shape);
    for (int i = 0; i < mesh->lumps.count; i++) hull_free(&mesh->lumps.items[i].hull);
    array_free(&mesh->points);
    array_free(&mesh->triangles);
    array_free(&mesh->tiles);
    free(mesh->slabs);
    array_free(&mesh->members);
    array_free(&mesh->lumps);
    tree_free(&mesh->tree);
    free(mesh);
}

bool mesh_add_part(Mesh *mesh, Bounds bounds)
{
    mesh->bounds = bounds_join(mesh->bounds, bounds);
    mesh->sizes += vmost(bounds_size(bounds));
    bounds = bounds_grow(bounds, 1e-9 * vmost(vmax(vabs(bounds.low), vabs(bounds.high))));
    return tree_put(&mesh->tree, mesh->part_count++, bounds);
}

MeshResult mesh_outcome(Shape *shape, bool had_memory, int most_parts)
{
    MeshResult result = !had_memory                            ? MESH_NO_MEMORY
                        : shape->mesh->part_count == 0         ? MESH_EMPTY
                        : shape->mesh->part_count > most_parts ? MESH_TOO_MANY
                                                               : MESH_OK;
    if (result != MESH_OK) shape_release(shape);
    return result;
}

Bounds extruded_bounds(const Shape *shape)
{
    return bounds_sum(shape->mesh->bounds, bounds_around(VEC_ZERO, vec(0, 0, shape->length / 2)));
}

int tree_part_count(const Shape *shape, UNUSED const Shape *other)
{
    return shape->mesh->part_count;
}

typedef struct Visit {
    PartVisitor visit;
    void *context;
} Visit;

static void visit_each(void *context, const int *items, int count)
{
    const Visit *visit = context;
    for (int i = 0; i < count; i++) visit->visit(visit->context, items[i]);
}

static Bounds in_tree(const Shape *shape, Bounds region)
{
    if (shape->kind == SHAPE_POLYGON || shape->kind == SHAPE_CHAIN) region.low.z = region.high.z = 0;
    return region;
}

void tree_visit_parts(const Shape *shape, Bounds region, PartVisitor visit, void *context)
{
    if (shape->mesh->tree.root)
        tree_query(&shape->mesh->tree, in_tree(shape, region), widest(), visit_each, &(Visit){visit, context});
}

bool shape_reaches(const Shape *shape, Bounds region)
{
    return bounds_overlap(region, shape->bounds) &&
           (!shape->mesh || !shape->mesh->tree.root || tree_reaches(&shape->mesh->tree, in_tree(shape, region)));
}

double tree_grain(const Shape *shape)
{
    return shape->mesh->sizes / greater(shape->mesh->part_count, 1);
}
