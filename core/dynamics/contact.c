#include "dynamics/contact.h"

#include <string.h>

static double smaller_of_those_set(double a, double b, double otherwise)
{
    if (a < 0) return b < 0 ? otherwise : b;
    return b < 0 ? a : lesser(a, b);
}

bool is_overrun(const Model *model, const Body *body)
{
    return body->debt > model->clock.time + CROWD_CREDIT;
}

double pair_bounce(const Model *model, const Body *a, const Body *b)
{
    if ((is_overrun(model, a) || a->traits.kind != KIND_DYNAMIC) &&
        (is_overrun(model, b) || b->traits.kind != KIND_DYNAMIC))
        return 0;
    return smaller_of_those_set(a->collider.material.bounce, b->collider.material.bounce, 0);
}

double pair_friction(const Body *a, const Body *b)
{
    return smaller_of_those_set(a->collider.material.friction, b->collider.material.friction, 0.5);
}

double pair_slop(const Body *a, const Body *b)
{
    double first = a->traits.kind == KIND_DYNAMIC ? a->collider.shape.inner_radius : INFINITY;
    double second = b->traits.kind == KIND_DYNAMIC ? b->collider.shape.inner_radius : INFINITY;
    return clamp(5e-4 * lesser(first, second), 1e-8, 1e-3);
}

void meeting_place(Meeting *meeting, const Model *model, const int bodies[2], int part, const State *a, const State *b)
{
    for (int end = 0; end < 2; end++) {
        shape_part(&model_body(model, bodies[end])->collider.shape, &model_body(model, bodies[!end])->collider.shape,
                   part, &meeting->parts[end]);
        meeting->solids[end] = solid_make(&meeting->parts[end], end ? b : a);
    }
}

Link *contact_create(Model *model, int a, int b, int part)
{
    Link *link = link_create(model, LINK_CONTACT, a, b, part);
    if (!model_check(model, link)) return NULL;
    link->contact.slop = pair_slop(model_body(model, a), model_body(model, b));
    link->contact.stepped_until = -1;
    link->contact.touching = true;
    return link;
}

void contact_update(const Model *model, Link *link, const State *a, const State *b)
{
    Contact *contact = &link->contact;
    ContactPoint old[MANIFOLD_POINTS];
    int old_count = contact->manifold.count;
    memcpy(old, contact->points, (size_t)old_count * sizeof(ContactPoint));

    Meeting meeting;
    meeting_place(&meeting, model, link->bodies, link->part, a, b);
    manifold_sliding(&meeting.solids[0], &meeting.solids[1], contact->slop, &contact->manifold);
    contact->radii[0] = meeting.parts[0].radius;
    contact->radii[1] = meeting.parts[1].radius;
    double approach = manifold_closing(&meeting.solids[0], &meeting.solids[1], &contact->manifold, contact->slop);
    if (contact->touching || contact->manifold.distance > contact->slop) contact->approach = approach;

    int smaller = contact->smaller = meeting.parts[1].bounding_radius < meeting.parts[0].bounding_radius;
    for (int i = 0; i < contact->manifold.count; i++) {
        Vec3 place = vsub(contact->manifold.points[i].point, meeting.solids[smaller].pos);
        int match = NONE;
        double nearest = square(0.3 * meeting.parts[smaller].bounding_radius);
        for (int k = 0; k < old_count; k++) {
            Vec3 moved = vsub(place, old[k].place);
            if (vdot(moved, moved) >= nearest) continue;
            nearest = vdot(moved, moved);
            match = k;
        }
        contact->points[i] = match == NONE ? (ContactPoint){0} : old[match];
        contact->points[i].place = place;
        contact->points[i].row = NONE;
        if (match != NONE) old[match] = old[--old_count];
    }
}

void contact_add_point(Solver *solver, const Model *model, Link *link, int index, const Side sides[2], bool friction)
{
    const Body *a = model_body(model, link->bodies[0]), *b = model_body(model, link->bodies[1]);
    const Separation *gap = &link->contact.manifold.points[index];
    ContactPoint *point = &link->contact.points[index];
    point->row = solver_add_row(solver, &sides[0], &sides[1],
                                jacobian_along(&sides[0], gap->point, &sides[1], gap->point, gap->normal), 0, INFINITY);
    point->friction_row = point->rolling_row = NONE;
    if (!friction) return;

    double coefficient = pair_friction(a, b);
    if (coefficient > 0) {
        Vec3 along = vperpendicular(gap->normal);
        const Jacobian tangents[] = {
            jacobian_along(&sides[0], gap->point, &sides[1], gap->point, along),
            jacobian_along(&sides[0], gap->point, &sides[1], gap->point, vcross(gap->normal, along))};
        point->friction_row = solver_add_friction(solver, &sides[0], &sides[1], tangents, 2, point->row, coefficient);
    }
    double rolling = greater(a->collider.material.rolling, b->collider.material.rolling);
    double r = greater(sides[0].slot ? link->contact.radii[0] : 0, sides[1].slot ? link->contact.radii[1] : 0);
    if (rolling > 0 && r > 0) {
        const Jacobian axes[] = {
            {VEC_ZERO, {r, 0, 0}, {r, 0, 0}}, {VEC_ZERO, {0, r, 0}, {0, r, 0}}, {VEC_ZERO, {0, 0, r}, {0, 0, r}}};
        point->rolling_row = solver_add_friction(solver, &sides[0], &sides[1], axes, 3, point->row, rolling);
    }
}

void contact_warm_point(Solver *solver, const Contact *contact, int index, double seconds)
{
    const ContactPoint *point = &contact->points[index];
    Row *rows = solver->rows.items;
    rows[point->row].impulse = point->load * seconds;
    if (point->friction_row != NONE) {
        Vec3 normal = contact->manifold.points[index].normal, along = vperpendicular(normal);
        rows[point->friction_row].impulse = vdot(point->friction, along) * seconds;
        rows[point->friction_row + 1].impulse = vdot(point->friction, vcross(normal, along)) * seconds;
    }
    for (int axis = 0; axis < 3 && point->rolling_row != NONE; axis++)
        rows[point->rolling_row + axis].impulse = vaxis(point->rolling, axis) * seconds;
}

Vec3 contact_collect(const Solver *solver, Contact *contact, double seconds)
{
    const Row *rows = solver->rows.items;
    Vec3 total = VEC_ZERO;
    for (int i = 0; i < contact->manifold.count; i++) {
        ContactPoint *point = &contact->points[i];
        point->load = 0;
        point->friction = point->rolling = VEC_ZERO;
        if (point->row == NONE) continue;
        Vec3 normal = contact->manifold.points[i].normal;
        point->load = rows[point->row].impulse / seconds;
        if (point->friction_row != NONE) {
            Vec3 along = vperpendicular(normal);
            const Row *pair = rows + point->friction_row;
            point->friction =
                vdiv(vmadd(vscale(along, pair[0].impulse), vcross(normal, along), pair[1].impulse), seconds);
        }
        if (point->rolling_row != NONE) {
            const Row *axes = rows + point->rolling_row;
            point->rolling = vdiv(vec(axes[0].impulse, axes[1].impulse, axes[2].impulse), seconds);
        }
        total = vadd(total, vmadd(point->friction, normal, point->load));
    }
    return vscale(total, seconds);
}

WorldEvent *contact_announce(Model *model, const int bodies[2], const Manifold *manifold, double margin, double speed)
{
    WorldEvent *event = model_notify(model, EVENT_HIT, bodies[0], bodies[1]);
    if (!event) return NULL;
    int count = 0;
    for (const Separation *gap = manifold->points; gap < manifold->points + manifold->count; gap++) {
        if (gap->distance > manifold->distance + margin) continue;
        if (count++ == 0) event->normal = gap->normal;
        event->point = vadd(event->point, gap->point);
    }
    event->point = vdiv(event->point, count);
    event->speed = greater(speed, 0);
    event->faces[0] = face_code(body_state(model, bodies[0]).rot, event->normal);
    event->faces[1] = face_code(body_state(model, bodies[1]).rot, vneg(event->normal));
    return event;
}
