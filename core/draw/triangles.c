// Triangle meshes, painted from far to near, with a line along each border and crease.
#include "collide/mesh.h"
#include "draw/scene.h"

#define MOST_DRAWN 12000 // triangles; of more, neighbouring corners are merged, after Rossignac and Borrel
#define CELLS (1 << 16)  // in the table of merged corners
#define CREASE 0.87      // the cosine between two triangles below which the edge between them is drawn
#define EDGE_ON 0.02     // the cosine below which a triangle shows only as a line

typedef struct Facet {
    Vec3 corners[3], normal; ///< The normal faces the viewer.
    unsigned lined;          ///< A bit for each side that is drawn.
} Facet;

typedef struct Drawing {
    const Scene *scene;
    const State *state;
    Vec3 view; ///< Toward the viewer, in the mesh's axes.
    ARRAY(Facet) facets;
} Drawing;

static Vec3 view_from(const Drawing *drawing, Vec3 own)
{
    const Camera *camera = &drawing->scene->camera;
    return camera->distance == 0 ? drawing->view : toward_own(camera, drawing->state, own);
}

/// A corner as the viewer has it. In perspective, one over the depth keeps planes flat.
static Vec3 as_seen(const Drawing *drawing, const Mat3 *axes, Vec3 own)
{
    const Camera *camera = &drawing->scene->camera;
    if (camera->distance == 0) return mat_unapply(axes, own);
    Vec3 place = vadd(drawing->state->pos, rotate(drawing->state->rot, own)), offset = offset_of(camera, place);
    return vdiv(vec(vdot(offset, camera->right), vdot(offset, camera->up), camera->distance),
                greater(depth_of(camera, place), NEAREST));
}

/// Of a triangle that is at least partly in the picture; else 0.
static double shown_area(const Drawing *drawing, const Vec3 corners[3])
{
    const DrawList *list = drawing->scene->list;
    unsigned beyond = 15, behind = 0;
    for (int k = 0; k < 3; k++) {
        Point at = project_own(&drawing->scene->camera, drawing->state, corners[k]);
        if (at.x == BEHIND && at.y == BEHIND) {
            behind++;
            beyond = 0;
        }
        beyond &= (unsigned)((at.x < 0) | (at.x > list->width) << 1 | (at.y < 0) << 2 | (at.y > list->height) << 3);
    }
    return beyond || behind == 3 ? 0 : vlength(vcross(vsub(corners[1], corners[0]), vsub(corners[2], corners[0]))) / 2;
}

static void corners_of(const Mesh *mesh, int index, Vec3 corners[3])
{
    for (int k = 0; k < 3; k++) corners[k] = mesh->points.items[mesh->triangles.items[index].corners[k]];
}

static Vec3 cell_of(Vec3 point, double size)
{
    return vec(floor(point.x / size), floor(point.y / size), floor(point.z / size));
}

/// The first corner that was seen in the same cell of a grid. `firsts` starts as NaN.
static Vec3 merge(Vec3 *firsts, Vec3 point, double size)
{
    Vec3 cell = cell_of(point, size);
    unsigned place = (unsigned)fmod(fabs(cell.x * 7393 + cell.y * 19349 + cell.z * 83491), CELLS);
    for (int tries = 0; tries < 16; tries++, place = (place + 1) % CELLS) {
        if (isnan(firsts[place].x)) firsts[place] = point;
        if (vzero(vsub(cell_of(firsts[place], size), cell))) return firsts[place];
    }
    return point;
}

/// The size of cell that leaves about MOST_DRAWN triangles; 0 if there are no more than that.
static double merging_size(const Drawing *drawing, const Mesh *mesh)
{
    double count = 0, sizes = 0;
    for (int i = 0; i < mesh->triangles.count; i++) {
        Vec3 corners[3];
        corners_of(mesh, i, corners);
        double area = shown_area(drawing, corners);
        count += area > 0;
        sizes += sqrt(2 * area);
    }
    return count > MOST_DRAWN ? sizes / sqrt(count * MOST_DRAWN) : 0;
}

/// Returns true if corners were merged.
static bool gather_facets(Drawing *drawing, const Mesh *mesh)
{
    double size = merging_size(drawing, mesh);
    Vec3 *firsts = size > 0 ? malloc(CELLS * sizeof *firsts) : NULL;
    for (int i = 0; firsts && i < CELLS; i++) firsts[i].x = NAN;
    for (int i = 0; i < mesh->triangles.count; i++) {
        Facet facet = {0};
        Vec3 *at = facet.corners;
        corners_of(mesh, i, at);
        if (shown_area(drawing, at) == 0) continue;
        facet.normal = vunit(vcross(vsub(at[1], at[0]), vsub(at[2], at[0])));
        if (vdot(facet.normal, view_from(drawing, at[0])) < 0) facet.normal = vneg(facet.normal);
        for (int k = 0; firsts && k < 3; k++) at[k] = merge(firsts, at[k], size);
        if (!vzero(vcross(vsub(at[1], at[0]), vsub(at[2], at[0]))) && !array_push(&drawing->facets, facet)) break;
    }
    free(firsts);
    return size > 0;
}

/// A side is known by its middle, since a file may give each triangle corners of its own.
typedef struct FacetSide {
    Vec3 middle;
    int facet, side;
} FacetSide;

static int by_middle(const void *a, const void *b)
{
    Vec3 apart = vsub(((const FacetSide *)a)->middle, ((const FacetSide *)b)->middle);
    double order = apart.x != 0 ? apart.x : apart.y != 0 ? apart.y : apart.z;
    return (order > 0) - (order < 0);
}

/// True at a fold that is sharp, or over which the surface turns out of sight.
static bool is_crease(const Drawing *drawing, const FacetSide sides[2])
{
    const Facet *a = &drawing->facets.items[sides[0].facet], *b = &drawing->facets.items[sides[1].facet];
    Vec3 along = vsub(a->corners[(sides[0].side + 1) % 3], a->corners[sides[0].side]),
         across = vcross(along, view_from(drawing, a->corners[sides[0].side]));
    double first = vdot(vsub(a->corners[(sides[0].side + 2) % 3], a->corners[sides[0].side]), across),
           second = vdot(vsub(b->corners[(sides[1].side + 2) % 3], a->corners[sides[0].side]), across);
    return first * second > 0 || fabs(vdot(a->normal, b->normal)) < CREASE;
}

static void find_lines(Drawing *drawing)
{
    Facet *facets = drawing->facets.items;
    int count = 3 * drawing->facets.count;
    FacetSide *sides = malloc((size_t)count * sizeof *sides);
    if (!sides) return;
    for (int i = 0; i < count; i++)
        sides[i] = (FacetSide){vadd(facets[i / 3].corners[i % 3], facets[i / 3].corners[(i + 1) % 3]), i / 3, i % 3};
    qsort(sides, (size_t)count, sizeof *sides, by_middle);
    for (int first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && by_middle(&sides[first], &sides[end]) == 0;) end++;
        if (end - first == 2 && !is_crease(drawing, &sides[first])) continue;
        for (int i = first; i < end; i++) facets[sides[i].facet].lined |= 1U << sides[i].side;
    }
    free(sides);
}

static void draw_facet(const Drawing *drawing, const Facet *facet, const Look *look)
{
    const Scene *scene = drawing->scene;
    const Vec3 at[] = {facet->corners[0], facet->corners[1], facet->corners[2], facet->corners[0]};
    Vec3 normal = rotate(drawing->state->rot, facet->normal);
    double slant = 0.15 + 0.45 * vdot(normal, scene->camera.right) - 0.2 * vdot(normal, scene->camera.up);
    bool edge_on = scene->camera.distance == 0 && vdot(facet->normal, drawing->view) < EDGE_ON;
    draw_flat(scene, drawing->state, at, 3,
              color_mix(shaded(&scene->camera, look->fill, normal), look->line, clamp(slant, 0, 0.7)));
    for (int k = 0; k < 3; k++)
        if (edge_on || facet->lined >> k & 1)
            draw_wire(scene, drawing->state, at + k, 2, false, (Pen){look->line, OUTLINE, DASH_SOLID});
}

/// Fills `order` from far to near.
static void order_facets(const Drawing *drawing, Depth *order, bool merged)
{
    int count = drawing->facets.count;
    Vec3 across = vperpendicular(drawing->view);
    Mat3 axes = {across, vcross(drawing->view, across), drawing->view};
    SeenTriangle *seen = merged ? NULL : malloc((size_t)count * sizeof *seen);
    for (int i = 0; i < count; i++) {
        const Vec3 *at = drawing->facets.items[i].corners;
        // By its farthest corner, so that a floor comes before what stands on it.
        Vec3 depths = {vdot(at[0], drawing->view), vdot(at[1], drawing->view), vdot(at[2], drawing->view)};
        order[i] = (Depth){vleast(depths) + 1e-3 * (depths.x + depths.y + depths.z), i};
        for (int k = 0; seen && k < 3; k++) seen[i].corners[k] = as_seen(drawing, &axes, at[k]);
    }
    sort_by_depth(order, count);
    if (seen) order_by_occlusion(seen, order, count);
    free(seen);
}

void draw_mesh(const Scene *scene, const Shape *shape, const State *state, const Look *look)
{
    Drawing drawing = {scene, state, unrotate(state->rot, toward(&scene->camera))};
    bool merged = gather_facets(&drawing, shape->mesh);
    int count = drawing.facets.count;
    Depth *order = count > 0 ? malloc((size_t)count * sizeof *order) : NULL;
    if (order && !merged) find_lines(&drawing);
    if (order) order_facets(&drawing, order, merged);
    for (int i = 0; order && i < count; i++) draw_facet(&drawing, &drawing.facets.items[order[i].index], look);
    free(order);
    array_free(&drawing.facets);
}
