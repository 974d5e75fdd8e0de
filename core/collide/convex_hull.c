// Convex hulls of point clouds, by Qhull.
#include "collide/hull.h"

#include "math/bounds.h"

#include <libqhull_r/qhull_ra.h>

/// Lists each facet's corners, numbering the points as they are met. With no hull it only counts.
static int copy_facets(qhT *qh, const Vec3 *points, int *numbers, Hull *hull)
{
    int corners = 0, faces = 0, used = 0;
    for (facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        setT *loop = qh_facet3vertex(qh, facet);
        int count = qh_setsize(qh, loop);
        for (int k = 0; hull && k < count; k++) {
            // Qhull goes round a facet clockwise.
            int id = qh_pointid(qh, SETelemt_(loop, count - 1 - k, vertexT)->point);
            if (!numbers[id]) {
                numbers[id] = ++used;
                hull->points[used - 1] = points[id];
            }
            hull->corners[corners + k] = numbers[id] - 1;
        }
        if (hull) hull->faces[faces++] = (Face){.first = corners, .count = count};
        corners += count;
        qh_settempfree(qh, &loop);
    }
    return corners;
}

static HullResult copy_hull(qhT *qh, const Vec3 *points, int *numbers, Hull *hull)
{
    if (qh->num_vertices > HULL_MAX_POINTS) return HULL_TOO_MANY;
    if (!hull_allocate(hull, qh->num_vertices, qh->num_facets, copy_facets(qh, points, numbers, NULL)))
        return HULL_NO_MEMORY;
    copy_facets(qh, points, numbers, hull);
    if (hull_link(hull)) return HULL_OK;
    hull_free(hull);
    return HULL_FLAT;
}

static HullResult run_qhull(Hull *hull, const Vec3 *points, int count, coordT *scaled, int *numbers, FILE *complaints)
{
    Bounds bounds = bounds_of_points(points, count);
    double size = vmost(bounds_size(bounds));
    if (count < 4 || !(size > 0)) return HULL_FLAT;
    for (int i = 0; i < 3 * count; i++) scaled[i] = vaxis(vsub(points[i / 3], bounds_centre(bounds)), i % 3) / size;

    qhT qh;
    char options[] = "qhull Pp C-1e-10"; // merge facets that are coplanar but for rounding
    qh_zero(&qh, complaints);
    int code = qh_new_qhull(&qh, 3, count, scaled, False, options, NULL, complaints);
    HullResult result = code == qh_ERRmem ? HULL_NO_MEMORY : code ? HULL_FLAT : copy_hull(&qh, points, numbers, hull);
    int long_blocks, long_bytes;
    qh_freeqhull(&qh, !qh_ALL);
    qh_memfreeshort(&qh, &long_blocks, &long_bytes);
    return result;
}

HullResult convex_hull(Hull *hull, const Vec3 *points, int count)
{
    char ignored[16];
    FILE *complaints = fmemopen(ignored, sizeof ignored, "w"); // Qhull insists on somewhere to print
    coordT *scaled = malloc(sizeof *scaled * 3 * ((size_t)count + 1));
    int *numbers = calloc((size_t)count + 1, sizeof *numbers);
    HullResult result = HULL_NO_MEMORY;
    if (complaints && scaled && numbers) result = run_qhull(hull, points, count, scaled, numbers, complaints);
    if (complaints) fclose(complaints);
    free(scaled);
    free(numbers);
    return result;
}
