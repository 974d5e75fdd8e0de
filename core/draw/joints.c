// Joints and attractors.
#include "draw/scene.h"
#include "dynamics/joint.h"

/// A slack rope hangs in a parabola, and a spring zigzags between straight ends.
static void draw_line_joint(const Scene *scene, JointKind kind, double length, const Vec3 ends[2], Color color)
{
    enum { STEPS = 24 };
    double apart = vdistance(ends[0], ends[1]), slack = kind == JOINT_ROPE ? greater(length - apart, 0) : 0;
    double sag = lesser(sqrt(3 * apart * slack / 8) + slack / 4, length / 2),
           coil = clamp(0.04 * length * scene->camera.scale, 4, 9);
    Vec3 side = vunit(vcross(toward(&scene->camera), vsub(ends[1], ends[0])));
    Vec3 points[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        double share = (double)i / STEPS,
               zig = kind == JOINT_SPRING && i > 2 && i < STEPS - 2 ? (i % 2 ? coil : -coil) : 0;
        Vec3 place = vmadd(vlerp(ends[0], ends[1], share), VEC_UP, -4 * sag * share * (1 - share));
        points[i] = vmadd(place, side, zig / scene->camera.scale);
    }
    draw_wire(scene, &(State){.rot = QUAT_IDENTITY}, points, STEPS + 1, false,
              (Pen){color, kind == JOINT_ROD ? 2.5 : 1.5, DASH_SOLID});
}

static void draw_pivot(const Scene *scene, Point at, bool is_open, Color color)
{
    list_disc(scene->list, at, 5, color);
    if (is_open) list_disc(scene->list, at, 2.5, scene->list->background);
}

static void draw_square(const Scene *scene, Point at, Color color)
{
    list_polygon(scene->list,
                 (Point[]){{at.x - 4, at.y - 4}, {at.x + 4, at.y - 4}, {at.x + 4, at.y + 4}, {at.x - 4, at.y + 4}}, 4,
                 color);
}

/// As far as its limits, or else a little beyond where it has been made and where it is.
static void draw_track(const Scene *scene, const Joint *joint, const Side sides[2], Color color)
{
    Vec3 origin = joint_anchor(joint, sides, 0), along = rotate(sides[0].state.rot, joint->along);
    double offset = joint_offset(joint, sides), low = joint->traits.min, high = joint->traits.max;
    const Point ends[] = {
        project(&scene->camera, vmadd(origin, along, isinf(low) ? lesser(offset, 0) - 3 * joint->size : low)),
        project(&scene->camera, vmadd(origin, along, isinf(high) ? greater(offset, 0) + 3 * joint->size : high))};
    list_line(scene->list, ends, 2, false, (Pen){color, 1.5, DASH_DASHED});
    for (int end = 0; end < 2; end++)
        if (isfinite(end ? high : low)) list_disc(scene->list, ends[end], 2.5, color);
}

/// A body that does not reach its pivot hangs from it on an arm.
static void draw_arms(const Scene *scene, const World *world, const Link *link, const Side sides[2], Color color)
{
    for (int end = 0; end < 2; end++) {
        if (link->bodies[end] == NONE) continue;
        Vec3 pivot = joint_anchor(&link->joint, sides, end), centre = sides[end].state.pos;
        double radius = world_body(world, link->bodies[end])->collider.shape.bounding_radius;
        if (vdistance(pivot, centre) > 1.5 * radius)
            list_line(scene->list, (Point[]){project(&scene->camera, pivot), project(&scene->camera, centre)}, 2, false,
                      (Pen){color, 2.5, DASH_SOLID});
    }
}

static void draw_joint(const Scene *scene, const Link *link, const Side sides[2], Color color)
{
    const Joint *joint = &link->joint;
    Vec3 ends[] = {joint_anchor(joint, sides, 0), joint_anchor(joint, sides, 1)};
    Point at = project(&scene->camera, ends[1]);
    switch (joint->kind) {
    case JOINT_WHEEL:
        ends[0] = vmadd(ends[0], rotate(sides[0].state.rot, joint->along), joint->size);
        draw_line_joint(scene, JOINT_SPRING, joint->size, ends, color);
        draw_pivot(scene, at, true, color);
        break;
    case JOINT_HINGE:
    case JOINT_BALL: draw_pivot(scene, at, joint->kind == JOINT_HINGE, color); break;
    case JOINT_SLIDER:
        draw_track(scene, joint, sides, color);
        draw_square(scene, at, color);
        break;
    case JOINT_WELD:
        if (!joint->stuck) draw_square(scene, at, color);
        break;
    default:
        draw_line_joint(scene, joint->kind, joint_length(joint, sides), ends, color);
        for (int end = 0; end < 2; end++)
            list_disc(scene->list, project(&scene->camera, ends[end]), link->bodies[end] == NONE ? 4 : 2.5, color);
        break;
    }
}

void draw_joints(const Scene *scene, const World *world, double time, Color color)
{
    for (int i = 0; i < world->model.links.count; i++) {
        const Link *link = &world->model.links.items[i];
        if (link->kind != LINK_JOINT) continue;
        Side sides[2];
        joint_sides(&world->model, link, sides);
        for (int end = 0; end < 2; end++)
            if (link->bodies[end] != NONE) state_at(world, link->bodies[end], time, &sides[end].state);
        if (link->joint.kind == JOINT_HINGE || link->joint.kind == JOINT_BALL)
            draw_arms(scene, world, link, sides, color);
        draw_joint(scene, link, sides, color);
    }
    for (int i = 0; i < world->model.attractors.count; i++) {
        Point at = project(&scene->camera, world->model.attractors.items[i].pos);
        list_disc(scene->list, at, 2.5, color);
        list_circle(scene->list, at, 7, (Pen){color, 1.5, DASH_SOLID});
    }
}
