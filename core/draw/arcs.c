// Paths and contacts.
#include "draw/scene.h"

#include "model/link.h"

#define SAG 0.2 // points that a chord may stray from its arc

#define COVERED_CHORD 5 // points: about the longest, where something may hide it
#define DOT_RADIUS 2.25 // points
#define ROOMY 14        // points of inner radius: several dots would clutter a smaller body
#define EDGE_ON 0.05    // rad: a contact seen this nearly from the side lies on both bodies' outlines
#define VIEWER 1e4      // m: how far off a line of sight starts

static double to_viewer(const Camera *camera, Vec3 place)
{
    return camera->distance > 0 ? vdistance(place, vmadd(camera->centre, toward(camera), camera->distance)) : VIEWER;
}

static bool is_hidden(const Scene *scene, const Cover *cover, Vec3 place)
{
    Vec3 back = toward_from(&scene->camera, place);
    return world_raycast(cover->world, vmadd(place, back, 1 / scene->camera.scale), back,
                         to_viewer(&scene->camera, place), cover->ignored)
               .body != NONE;
}

/// The pen for a stretch that ends at `place`. If that is not the pen of the last, the line is begun again.
static Pen pen_at(const Scene *scene, const Cover *cover, Vec3 place, Pen pen, bool *was_hidden)
{
    bool hidden = cover && is_hidden(scene, cover, place);
    if (hidden != *was_hidden) list_move_to(scene->list, scene->list->last);
    *was_hidden = hidden;
    if (hidden) pen.color = (pen.color & ~0xFFU) | (pen.color & 0xFF) / 4;
    return pen;
}

void draw_path(const Scene *scene, const Path *path, double from, double to, int detail, Pen pen, const Cover *cover)
{
    bool hidden = false;
    if (path->entries.count == 0) return;
    from = greater(from, path->entries.items[0].start);
    if (!(from < to)) return;
    int first = path_find(path, from), last = path_find(path, to), stride = 1 + (last - first) / detail;
    double sag = detail < 100 ? 3 * SAG : SAG;
    Point drawn = project(&scene->camera, path_at(path, from, NULL));
    list_move_to(scene->list, drawn);
    for (int i = first; i <= last; i++) {
        const PathEntry *entry = &path->entries.items[i];
        if (i % stride != 0 && i < last && entry[1].start - entry->start < 0.05) continue;
        Piece piece;
        path_piece(path, i, &piece);
        double start = greater(from - piece.start, 0), end = i == last ? to - piece.start : piece.span,
               span = end - start;
        double bend = vlength(piece_acceleration(&piece, start)) + piece_jerk_bound(&piece, end) * span;
        int chords = (int)clamp(ceil(span * sqrt(bend * scene->camera.scale / (8 * sag))), 1, 4000);
        if (scene->camera.distance > 0)
            chords = (int)clamp(vlength(piece_slope(&piece, start)) * span / (2 * NEAREST * scene->camera.distance),
                                chords, greater(chords, 400));
        if (cover)
            chords = (int)clamp(vlength(piece_slope(&piece, start)) * span * scene->camera.scale / COVERED_CHORD,
                                chords, greater(chords, 400));
        for (int k = stride > 1 ? 0 : 1; k <= chords; k++) {
            Vec3 place = piece_position(&piece, start + span * k / chords);
            Point point = project(&scene->camera, place);
            bool is_end = i == last && k == chords;
            if (fabs(point.x - drawn.x) + fabs(point.y - drawn.y) < (is_end ? 0.01 : 1)) continue;
            if (point.x == BEHIND || drawn.x == BEHIND)
                list_move_to(scene->list, point);
            else
                list_line_to(scene->list, point, pen_at(scene, cover, place, pen, &hidden));
            drawn = point;
        }
    }
}

/// True if one of its bodies is awake, and neither would be cluttered by dots.
static bool is_worth_dots(const Scene *scene, const World *world, const Link *link)
{
    bool awake = false;
    for (int end = 0; end < 2; end++) {
        const Body *body = world_body(world, link->bodies[end]);
        if (body->traits.kind != KIND_DYNAMIC) continue;
        bool alone = body->link_count - body->joint_count == 1;
        if (!alone && body->collider.shape.inner_radius * scene->camera.scale < ROOMY) return false;
        awake |= body->regime != REGIME_ASLEEP;
    }
    return awake;
}

static bool is_in_sight(const Scene *scene, const World *world, const Link *link, Vec3 place, Vec3 normal)
{
    Vec3 back = toward_from(&scene->camera, place);
    double far = to_viewer(&scene->camera, place), reach = far - 2 * DOT_RADIUS / scene->camera.scale;
    int cover = world_raycast(world, vmadd(place, back, far), vneg(back), greater(reach, 0), (Ignored){0}).body;
    bool own = cover == link->bodies[0] || cover == link->bodies[1];
    return cover == NONE || (own && fabs(vdot(normal, back)) < EDGE_ON);
}

void draw_contacts(const Scene *scene, const World *world, Color color)
{
    for (const Link *link = world->model.links.items; link < world->model.links.items + world->model.links.count;
         link++) {
        if (link->kind != LINK_CONTACT || !is_worth_dots(scene, world, link)) continue;
        // The points were found for the end of the step, so they are placed by a body's centre.
        const Contact *contact = &link->contact;
        Vec3 centre = body_state(&world->model, link->bodies[contact->smaller]).pos;
        for (int i = 0; i < contact->manifold.count; i++) {
            Vec3 place = vadd(centre, from_floats(contact->points[i].place));
            if (contact->points[i].load > 0 &&
                is_in_sight(scene, world, link, place, contact->manifold.points[i].normal))
                list_disc(scene->list, project(&scene->camera, place), DOT_RADIUS, color);
        }
    }
}
