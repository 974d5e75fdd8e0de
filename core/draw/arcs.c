// Paths, joints and contacts.
#include "draw/scene.h"

#include "dynamics/joint.h"
#include "world/query.h"

#define SAG 0.2 // points that a chord may stray from its arc

#define DOT_RADIUS 2.25 // points
#define ROOMY 14        // points of inner radius: several dots would clutter a smaller body
#define EDGE_ON 0.05    // rad: a contact seen this nearly from the side lies on both bodies' outlines
#define VIEWER 1e4      // m: how far off a line of sight starts

void draw_path(const Scene *scene, const Path *path, double from, double to, int detail, Pen pen)
{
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
        for (int k = stride > 1 ? 0 : 1; k <= chords; k++) {
            Point point = project(&scene->camera, piece_position(&piece, start + span * k / chords));
            bool is_end = i == last && k == chords;
            if (fabs(point.x - drawn.x) + fabs(point.y - drawn.y) < (is_end ? 0.01 : 1)) continue;
            list_line_to(scene->list, point, pen);
            drawn = point;
        }
    }
}

/// A slack rope hangs in a parabola, and a spring zigzags between straight ends.
static void draw_line_joint(const Scene *scene, const Joint *joint, const Vec3 ends[2], Color color)
{
    enum { STEPS = 24 };
    double apart = vdistance(ends[0], ends[1]),
           slack = joint->kind == JOINT_ROPE ? greater(joint->traits.length - apart, 0) : 0;
    double sag = lesser(sqrt(3 * apart * slack / 8) + slack / 4, joint->traits.length / 2),
           coil = clamp(0.04 * joint->traits.length * scene->camera.scale, 4, 9);
    Vec3 side = vunit(vcross(toward(&scene->camera), vsub(ends[1], ends[0])));
    Point points[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        double share = (double)i / STEPS,
               zig = joint->kind == JOINT_SPRING && i > 2 && i < STEPS - 2 ? (i % 2 ? coil : -coil) : 0;
        Vec3 place = vmadd(vlerp(ends[0], ends[1], share), VEC_UP, -4 * sag * share * (1 - share));
        points[i] = project(&scene->camera, vmadd(place, side, zig / scene->camera.scale));
    }
    list_line(scene->list, points, STEPS + 1, false, (Pen){color, joint->kind == JOINT_ROD ? 2.5 : 1.5, DASH_SOLID});
}

void draw_joints(const Scene *scene, const World *world, double time, Color color)
{
    for (const Link *link = world->model.links.items; link < world->model.links.items + world->model.links.count;
         link++) {
        if (link->kind != LINK_JOINT) continue;
        Side sides[2];
        joint_sides(&world->model, link, sides);
        for (int end = 0; end < 2; end++)
            if (link->bodies[end] != NONE) state_at(world, link->bodies[end], time, &sides[end].state);
        const Vec3 ends[] = {joint_anchor(&link->joint, sides, 0), joint_anchor(&link->joint, sides, 1)};
        if (link->joint.kind == JOINT_HINGE) {
            list_disc(scene->list, project(&scene->camera, ends[0]), 5, color);
            list_disc(scene->list, project(&scene->camera, ends[0]), 2.5, scene->list->background);
            continue;
        }
        draw_line_joint(scene, &link->joint, ends, color);
        for (int end = 0; end < 2; end++)
            list_disc(scene->list, project(&scene->camera, ends[end]), link->bodies[end] == NONE ? 4 : 2.5, color);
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
    Vec3 back = toward(&scene->camera);
    double reach = VIEWER - 2 * DOT_RADIUS / scene->camera.scale;
    int cover = world_raycast(world, vmadd(place, back, VIEWER), vneg(back), greater(reach, 0)).body;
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
